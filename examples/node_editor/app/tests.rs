//! The editor, driven as a user would drive it, on one patch of ten blocks.

use std::{fs, path::Path as FilePath};

use thumbtack::prelude::*;

use super::{
    NodeEditor,
    block::{BlockId, Inlet, Kind, Socket},
    file,
    graph::Graph,
    sample,
};

type Ui = Harness<NodeEditor>;
type Outcome = Result<(), Box<dyn std::error::Error>>;

const CARRIER: BlockId = 0;
const ENVELOPE: BlockId = 1;
const OFFSET: BlockId = 2;
const SHAPE: BlockId = 3;
const DRY: BlockId = 5;
const MONITOR: BlockId = 8;
const INTO_DRY: Inlet = Inlet { block: DRY, index: 0 };

fn editor() -> Ui {
    Harness::with_app([1280.0, 720.0], |scene, sender| NodeEditor::new(scene, sender, sample::patches(1)))
}

fn graph(ui: &Ui) -> Graph {
    ui.app.board.graph().clone()
}

fn in_window(ui: &mut Ui, point: impl Into<DVec2>) -> [f64; 2] {
    ui.scene.node_mut(ui.app.board.overlay).to_window().transform_point2(point.into()).into()
}

fn drag_between(ui: &mut Ui, from: impl Into<DVec2>, to: impl Into<DVec2>) {
    let (from, to) = (in_window(ui, from), in_window(ui, to));
    ui.drag_to(from, to);
}

fn connect(ui: &mut Ui, source: BlockId, inlet: Inlet) {
    drag_between(ui, ui.app.board.point_of(Socket::Out(source)), ui.app.board.point_of(Socket::In(inlet)));
}

fn look_at(ui: &mut Ui, point: DVec2, zoom: f64) {
    let mut view = ui.scene.node_mut(ui.app.board.view);
    view.zoom_to(zoom, false);
    view.center_on(point, false);
    ui.frame();
}

fn answer_with_path(ui: &mut Ui, key: char, path: &FilePath) {
    ui.press(Shortcut::command(key));
    ui.type_text(&path.to_string_lossy());
    ui.press(Key::Enter);
}

#[test]
fn each_edit_is_one_step_of_undo_and_redo() {
    let mut ui = editor();
    let mut states = vec![graph(&ui)];

    ui.drag("drag me", [30.0, -20.0]);
    assert_eq!(graph(&ui).blocks()[&SHAPE].position, [315.0, 100.0]);
    states.push(graph(&ui));

    connect(&mut ui, CARRIER, INTO_DRY);
    assert_eq!(graph(&ui).wires()[&INTO_DRY], CARRIER);
    states.push(graph(&ui));

    let carrier = ui.find((Role::Group, "Carrier 1"));
    ui.drag(By::role(Role::Slider).within(carrier), [200.0, 0.0]);
    assert_eq!(graph(&ui).value(MONITOR), 1.0);
    states.push(graph(&ui));

    drag_between(&mut ui, [10.0, 200.0], [100.0, 450.0]);
    assert_eq!(ui.app.board.selection().blocks, [ENVELOPE, OFFSET].into());
    ui.press(Shortcut::command('d'));
    states.push(graph(&ui));
    ui.press(Shortcut::command('a'));
    assert!(ui.exists("12 nodes  ·  10 wires  ·  12 selected"));
    ui.press(Key::Delete);
    assert_eq!(graph(&ui), Graph::default());

    for state in states.iter().rev() {
        ui.press(Shortcut::command('z'));
        assert_eq!(&graph(&ui), state);
    }
    assert!(ui.exists("Untitled graph"));
    for state in &states[1..] {
        ui.press(Shortcut::command('z').shift());
        assert_eq!(&graph(&ui), state);
    }
    assert_eq!(ui.scene.take_problems(), []);
}

#[test]
fn a_loop_is_refused_and_a_wire_pulled_out_is_removed() {
    let mut ui = editor();
    connect(&mut ui, DRY, Inlet { block: SHAPE, index: 0 });
    assert_eq!(graph(&ui), sample::patches(1));
    let inlet = ui.app.board.point_of(Socket::In(INTO_DRY));
    drag_between(&mut ui, inlet, [400.0, 20.0]);
    assert_eq!((graph(&ui).wires().get(&INTO_DRY), graph(&ui).value(MONITOR)), (None, 0.0));
}

#[test]
fn escape_abandons_a_drag() {
    let mut ui = editor();
    ui.mouse_down("drag me");
    ui.input(Input::PointerMoved(PointerId::Mouse, DVec2::new(600.0, 600.0)));
    assert_ne!(graph(&ui), sample::patches(1));
    ui.press(Key::Escape);
    ui.mouse_up();
    assert_eq!((graph(&ui), ui.app.history.can_undo()), (sample::patches(1), false));
}

#[test]
fn a_wire_is_picked_within_four_pixels_at_any_zoom() {
    let mut ui = editor();
    // One level wire, far from the rest.
    let (from, to) = (DVec2::new(0.0, 1500.0), DVec2::new(1500.0, 1500.0));
    for (id, place) in [(SHAPE, from), (DRY, to)] {
        ui.app.revise(&mut ui.scene, id, None, |block| block.position = place.into());
    }
    let middle = ui.app.board.point_of(Socket::In(INTO_DRY)) - DVec2::X * 600.0;
    for (zoom, half_width) in [(0.05, 5.0), (1.0, 1.25), (20.0, 1.25)] {
        look_at(&mut ui, middle, zoom);
        let [x, y] = in_window(&mut ui, middle + DVec2::Y * half_width);
        for (beside, picked) in [(3.8, Some(INTO_DRY)), (20.0, None), (4.2, None)] {
            ui.click([x, y + beside]);
            assert_eq!(ui.app.board.selection().wire, picked, "{beside} pixels away at zoom {zoom}");
        }
    }
}

#[test]
fn text_is_edited_while_zoomed() {
    let mut ui = editor();
    look_at(&mut ui, DVec2::new(890.0, 130.0), 5.0);
    let title = in_window(&mut ui, [890.0, 95.0]);
    ui.double_click(title);
    ui.type_text("Booth");
    ui.press(Key::Enter);
    let card = ui.find((Role::Group, "Booth"));
    ui.click(By::label("Note").within(card));
    ui.press(Key::End);
    ui.type_text(" 2");
    let monitor = &graph(&ui).blocks()[&MONITOR].clone();
    assert_eq!((monitor.title.as_str(), &monitor.kind), ("Booth", &Kind::Meter("Headphones 2".into())));
}

#[test]
fn context_menus_suit_what_was_clicked_and_the_minimap_moves_the_view() {
    let mut ui = editor();
    let empty = in_window(&mut ui, [300.0, 20.0]);
    ui.right_click(empty);
    ui.click("Add Gate");
    assert_eq!(graph(&ui).blocks()[&10].position, [300.0, 20.0]);
    ui.right_click("drag me");
    ui.click((Role::MenuItem, "Disconnect"));
    assert_eq!(graph(&ui).wires_at(SHAPE).count(), 0);

    ui.click(By::name("minimap").at([20.0, 80.0]));
    assert!(ui.scene.node_mut(ui.app.board.view).viewport().visible_rect().center().x < 0.0);
}

#[test]
fn a_saved_graph_opens_the_same_and_a_bad_file_loses_nothing() -> Outcome {
    let (mut ui, folder) = (editor(), tempfile::tempdir()?);
    let (good, bad) = (folder.path().join("good.json"), folder.path().join("bad.json"));
    ui.drag("drag me", [30.0, 0.0]);
    answer_with_path(&mut ui, 's', &good);
    let saved = graph(&ui);
    assert_eq!(fs::read_dir(&folder)?.count(), 1, "a draft was left behind");

    ui.drag("drag me", [30.0, 0.0]);
    let edited = graph(&ui);
    fs::write(&bad, &fs::read(&good)?[..200])?;
    answer_with_path(&mut ui, 'o', &bad);
    ui.click("Discard and open");
    assert!(ui.exists((Role::Dialog, "Cannot open bad.json")));
    ui.click("OK");
    assert_eq!((graph(&ui), ui.app.history.can_undo(), ui.exists("good.json (edited)")), (edited, true, true));

    answer_with_path(&mut ui, 'o', &good);
    ui.click("Discard and open");
    assert_eq!(graph(&ui), saved);
    Ok(())
}

#[test]
fn an_unsound_file_is_refused_with_its_fault() -> Outcome {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("graph.json");
    let wire = |from, to, input| format!(r#"{{"from": {from}, "to": {to}, "input": {input}}}"#);
    for (kind, wires, fault) in [
        (r#"{"gate": true}"#, wire(0, 7, 0), "Wire 0 names node 7, which is missing"),
        (r#"{"gate": true}"#, wire(0, 0, 1), "Wire 0 enters node 0, which has no input 1"),
        (r#"{"gate": true}"#, wire(0, 0, 0), "form a loop"),
        (r#"{"gate": true}"#, [wire(0, 0, 0), wire(0, 0, 0)].join(","), "already has a wire"),
        (r#"{"meter": ""}"#, wire(0, 0, 0), "has no output"),
        (r#"{"mix": 2}"#, String::new(), "Node 0 holds 2, not 0 to 1"),
        (r#"{"flanger": 2}"#, String::new(), "unknown variant `flanger`"),
    ] {
        let node = format!(r#"{{"title": "A", "position": [0, 0], "kind": {kind}}}"#);
        fs::write(&path, format!(r#"{{"nodes": [{node}], "wires": [{wires}]}}"#))?;
        let error = file::open(&path).err().ok_or(fault)?.to_string();
        assert!(error.contains(fault), "{error}");
    }
    Ok(())
}

#[test]
fn at_full_size_a_gesture_costs_only_what_it_changes() -> Outcome {
    let (mut ui, mut headless) = (Harness::with_app([1280.0, 720.0], super::build), Headless::on(Harness::<()>::gpu()));
    assert!(ui.app.is_ready());
    headless.render(&mut ui.scene, 1.0)?;
    let (card, empty) = (DVec2::from(in_window(&mut ui, [375.0, 180.0])), DVec2::new(500.0, 60.0));
    let to = |point| Input::PointerMoved(PointerId::Mouse, point);
    let press = |point| Input::PointerDown(PointerId::Mouse, point, PointerButton::Primary);
    let release = |point| Input::PointerUp(PointerId::Mouse, point, PointerButton::Primary);
    for (gesture, inputs, most_damage) in [
        ("hover", vec![to(card + DVec2::new(0.0, 40.0))], 0.02),
        ("drag", vec![press(card), to(card + 10.0), to(card + 20.0), release(card + 20.0)], 0.3),
        ("pan", vec![to(empty), Input::Wheel(WheelDelta::Pixels(DVec2::new(0.0, -10.0)))], 1.0),
        ("zoom", vec![Input::Pinch(0.95)], 1.0),
    ] {
        for input in inputs {
            ui.input(input);
            headless.render(&mut ui.scene, 1.0)?;
            let stats = headless.stats();
            assert!(stats.nodes_laid_out < 50 && stats.nodes_painted < 20, "{gesture}: {stats:?}");
            assert!(stats.damaged_area as f64 <= most_damage * 1280.0 * 720.0, "{gesture}: {stats:?}");
        }
    }
    Ok(())
}
