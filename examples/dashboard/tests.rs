//! The dashboard as a user works it, over a short history and with its real worker.

use std::{thread, time::Duration};

use thumbtack::prelude::*;

use crate::{SIZE, app::Dashboard};

type Ui = Harness<Dashboard>;

fn wait_until(ui: &mut Ui, is_done: impl Fn(&mut Ui) -> bool) {
    let is_done_soon = (0..6000).any(|_| {
        thread::sleep(Duration::from_millis(5));
        ui.frame();
        is_done(ui)
    });
    assert!(is_done_soon, "the worker never answered");
}

fn wait_for_worker(ui: &mut Ui) {
    wait_until(ui, |ui| ui.app.is_ready());
}

fn open() -> Ui {
    let mut ui = Harness::with_app(SIZE, |scene, sender| Dashboard::new(scene, sender, 5000));
    wait_for_worker(&mut ui);
    ui
}

fn text_of(ui: &mut Ui, name: &str) -> String {
    let label = ui.find_as::<Label>(By::name(name));
    ui.scene.node(label).text().into()
}

/// What each row in view says, and where it is.
fn rows(ui: &mut Ui) -> Vec<(String, Rect)> {
    let rows = ui.find_all(Role::Row).into_iter().filter(|row| row.row_index().is_some());
    rows.map(|row| (row.label, row.window_bounds)).collect()
}

fn assert_rows_hold_still_while_more_arrive(ui: &mut Ui) {
    let before = rows(ui);
    for _ in 0..12 {
        let count = text_of(ui, "row count");
        wait_until(ui, |ui| text_of(ui, "row count") != count);
        assert_eq!(rows(ui), before);
    }
}

#[test]
fn the_table_sorts_filters_and_holds_still_as_rows_arrive() {
    let mut ui = open();
    assert_rows_hold_still_while_more_arrive(&mut ui);
    let top = rows(&mut ui).swap_remove(0).0;
    ui.click(By::name("show new"));
    ui.frame();
    assert!(rows(&mut ui)[0].0 > top, "a row starts with its time");

    ui.click("Latency");
    wait_for_worker(&mut ui);
    let latency = |row: &(String, Rect)| row.0.split(", ").find_map(|cell| cell.strip_suffix(" ms")?.parse().ok());
    let latencies: Vec<f64> = rows(&mut ui).iter().filter_map(latency).collect();
    assert!(latencies.len() > 5 && latencies.is_sorted());

    ui.click("Errors only");
    ui.click("Filter");
    ui.type_text("SYDNEY post");
    wait_for_worker(&mut ui);
    let found = rows(&mut ui);
    assert!(found.len() > 5);
    assert!(found.iter().all(|(row, _)| row.contains("Sydney") && row.contains("POST") && !row.contains("200 OK")));
    ui.type_text("x");
    wait_for_worker(&mut ui);
    assert_eq!((rows(&mut ui), text_of(&mut ui, "row count")), (vec![], "0 rows".into()));
}

#[test]
fn rows_that_belong_among_those_in_view_wait() {
    let mut ui = Harness::with_app(SIZE, |scene, sender| Dashboard::new(scene, sender, 12));
    ui.click("Latency");
    wait_for_worker(&mut ui);
    assert_rows_hold_still_while_more_arrive(&mut ui);
}

#[test]
fn the_charts_zoom_pan_and_read_out_and_all_rests_when_paused() {
    let mut ui = open();
    ui.click("Pause");
    // The worker answers in order, so nothing follows this answer.
    ui.click("Size");
    wait_for_worker(&mut ui);

    ui.focus("Charts");
    ui.press(Key::Home);
    ui.hover("drag me");
    let time = |ui: &mut Ui| text_of(ui, "time under the mouse");
    assert!(text_of(&mut ui, "Response time under the mouse").contains(" to "));
    ui.pinch("drag me", 20.0);
    let before = time(&mut ui);
    ui.pinch("drag me", 4.0);
    assert_eq!(time(&mut ui), before, "a zoom is about the mouse");
    assert!(text_of(&mut ui, "Response time under the mouse").ends_with(" ms"));
    ui.drag("drag me", [-200.0, 0.0]);
    assert_eq!(time(&mut ui), before, "the samples follow a drag");
    ui.hover("drag me");
    assert!(time(&mut ui) > before);

    ui.advance(Duration::from_secs(3));
    assert_eq!((ui.scene.next_wake(), ui.scene.take_problems()), (None, vec![]));
}
