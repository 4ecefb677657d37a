//! The test harness itself.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    time::Duration,
};

use thumbtack::prelude::*;

use crate::poses::in_every_pose;

/// Writes down what it is told.
#[derive(Default)]
struct Recorder {
    log: Vec<String>,
    zoom: f64,
}

impl Node for Recorder {
    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        let round = |vector: DVec2| vector.round() + 0.0;
        self.log.push(match event {
            Event::Clicked(click) => format!("click {} at {}", click.clicks, round(click.position)),
            Event::SecondaryClicked(click) => format!("menu {:?}", click.modifiers.contains(Modifiers::SHIFT)),
            Event::LongPressed(_) => "long press".into(),
            Event::DragEnded(drag) => format!("drag {}, flung {}", round(drag.offset), drag.velocity != DVec2::ZERO),
            Event::Wheel(wheel) => format!("wheel {}", round(wheel.delta)),
            Event::KeyDown(stroke) => format!("{:?} types {:?}", stroke.key, stroke.text),
            Event::Ime(ime) => format!("{ime:?}"),
            Event::Pinched(pinch) => {
                self.zoom += pinch.factor.log2();
                return cx.set_handled();
            }
            Event::DragStarted(drag) if drag.offset.y.abs() > 1.0 => return cx.set_handled(),
            _ => return,
        });
        cx.set_handled();
    }

    fn hit(&self, point: DVec2, cx: &HitContext<'_>) -> bool {
        cx.bounds().contains(point)
    }

    fn focusable(&self) -> bool {
        true
    }

    fn ime_area(&self) -> Option<Rect> {
        Some(Rect::new(0.0, 0.0, 1.0, 10.0))
    }
}

fn add_recorder(ui: &mut Harness, parent: NodeId) -> Handle<Recorder> {
    ui.scene.add(parent, Recorder::default()).set_frame([100.0, 50.0, 200.0, 100.0]).set_name("pad").handle()
}

fn failure<R>(ui: &mut Harness, act: impl FnOnce(&mut Harness) -> R) -> String {
    let panic = catch_unwind(AssertUnwindSafe(|| drop(act(ui)))).expect_err("it did not fail");
    *panic.downcast::<String>().unwrap()
}

#[track_caller]
fn assert_mentions(message: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}

#[test]
fn pointers_act_in_the_nodes_own_space() {
    in_every_pose(|ui, parent| {
        let pad = add_recorder(ui, parent);
        ui.click("pad");
        ui.click("pad");
        ui.double_click(By::name("pad").at([10.0, 20.0]));
        ui.holding(Modifiers::SHIFT, |ui| ui.right_click(pad));
        ui.tap(pad);
        ui.long_press(pad);
        ui.drag(pad, [30.0, 40.0]);
        ui.swipe(pad, [0.0, -40.0]);
        ui.drag_to(pad, By::node(pad).at([20.0, 10.0]));
        ui.scroll(pad, [0.0, 25.0]);
        let expected = [
            "click 1 at [100, 50]",
            "click 1 at [100, 50]",
            "click 1 at [10, 20]",
            "click 2 at [10, 20]",
            "menu true",
            "click 1 at [100, 50]",
            "long press",
            "drag [30, 40], flung false",
            "drag [0, -40], flung true",
            "drag [-80, -40], flung false",
            "wheel [0, -25]",
        ];
        assert_eq!(ui.scene.node(pad).log, expected);
    });
}

#[test]
fn a_trackpad_and_two_fingers_pinch() {
    let mut ui = Harness::new([400.0, 200.0]);
    let pad = add_recorder(&mut ui, Scene::ROOT.id());
    ui.pinch(pad, 2.0);
    ui.spread(pad, 40.0, 160.0);
    assert!((ui.scene.node(pad).zoom - 3.0).abs() < 1e-9, "{}", ui.scene.node(pad).zoom);
}

#[test]
fn keys_and_input_methods_go_to_the_focus() {
    let mut ui = Harness::new([400.0, 200.0]);
    let pad = add_recorder(&mut ui, Scene::ROOT.id());
    ui.focus(pad);
    ui.type_text("É \n");
    assert!(ui.press(Shortcut::command('z').shift()));
    ui.ime_preedit("に");
    ui.ime_commit("日");
    let expected = [
        r#"Char('É') types Some("É")"#,
        r#"Space types Some(" ")"#,
        "Enter types None",
        "Char('Z') types None",
        r#"Preedit("に", Some(3..3))"#,
        r#"Preedit("", None)"#,
        r#"Commit("日")"#,
    ];
    assert_eq!(ui.scene.node(pad).log, expected);
    assert_eq!(ui.scene.modifiers(), Modifiers::empty());
}

#[test]
fn a_failed_search_lists_what_there_is() {
    let mut ui = Harness::new([200.0, 100.0]);
    let first = ui.scene.add(Scene::ROOT, Label::new("Save")).set_name("caption").handle();
    let group = ui.scene.add(Scene::ROOT, Group).handle();
    let second = ui.scene.add(group, Label::new("Save")).handle();
    assert_mentions(&failure(&mut ui, |ui| ui.find("Sav")), &["cannot find", "\"Sav\"", "Label \"Save\"", "caption"]);
    assert_mentions(&failure(&mut ui, |ui| ui.find("Save")), &["2 nodes match", "By::nth"]);
    assert_mentions(&failure(&mut ui, |ui| ui.find_as::<Panel>("caption")), &["is a Label"]);
    assert_eq!(ui.find_as::<Label>(By::label("Save").nth(0)), first);
    assert_eq!(ui.find(By::role(Role::Label).within(group)), second);
    let field = ui.scene.add(Scene::ROOT, Panel::new()).set_labelled_by(first).handle();
    assert_eq!(ui.find("Save"), field);
}

#[test]
fn a_click_goes_round_a_partial_cover_and_says_what_stops_it() {
    in_every_pose(|ui, parent| {
        let pad = add_recorder(ui, parent);
        let lid = ui.scene.add(parent, Panel::new().fill(Color::BLACK)).set_name("lid").handle();
        ui.scene.node_mut(lid).set_frame([0.0, 0.0, 250.0, 200.0]);
        ui.click(pad);
        assert_eq!(ui.scene.node(pad).log.len(), 1);
        ui.scene.node_mut(lid).set_width(400.0);
        assert_mentions(&failure(ui, |ui| ui.click("pad")), &["covered by the Panel \"lid\""]);
        ui.scene.node_mut(lid).set_width(10.0).set_clip(Clip::BOUNDS);
        ui.scene.reparent(pad, lid).unwrap();
        assert_mentions(&failure(ui, |ui| ui.click("pad")), &["clipped"]);
        ui.scene.node_mut(pad).set_position([9000.0, 0.0]);
        assert_mentions(&failure(ui, |ui| ui.click("pad")), &["outside the window"]);
        ui.scene.node_mut(lid).set_visible(false);
        assert_mentions(&failure(ui, |ui| ui.click("pad")), &["hidden"]);
    });
}

struct Tally(u32);

impl App for Tally {
    type Message = u32;

    fn update(&mut self, _: &mut Scene, amount: u32) {
        self.0 += amount;
    }
}

#[test]
fn an_app_gets_messages_from_input_and_from_timers() {
    let mut ui = Harness::with_app([200.0, 100.0], |scene, sender| {
        let from_timer = sender.clone();
        scene.every(Duration::from_secs(1), move |_, _| from_timer.send(10));
        scene.add(Scene::ROOT, Label::new("Add")).on(move |_: &Clicked, _| sender.send(1));
        Tally(0)
    });
    ui.click("Add");
    ui.send(100);
    assert_eq!((ui.app.0, ui.scene.now()), (101, Duration::ZERO));
    ui.advance(Duration::from_millis(3500));
    assert_eq!((ui.app.0, ui.scene.now()), (131, Duration::from_millis(3500)));
}

#[test]
fn settling_waits_for_motion_and_gives_up_on_endless_motion() {
    let mut ui = Harness::new([200.0, 100.0]);
    let slide = || Animation::by(Property::POSITION, [50.0, 0.0], Duration::from_millis(100));
    let node = ui.scene.add(Scene::ROOT, Group).handle();
    ui.scene.node_mut(node).animate(slide());
    assert_eq!(ui.settle(), Duration::from_millis(7 * 16));
    ui.scene.node_mut(node).animate(slide().forever());
    let never = catch_unwind(AssertUnwindSafe(|| ui.settle())).unwrap_err();
    assert_mentions(never.downcast_ref::<&str>().unwrap(), &["never comes to rest"]);
}

#[test]
fn a_snapshot_that_differs_leaves_the_picture_and_a_diff() {
    let (mut ui, folder) = (Harness::new([20.0, 10.0]), tempfile::tempdir().unwrap());
    ui.updates_snapshots = false;
    let file = |name: &str| folder.path().join("new").join(name);
    let path = file("box.png");
    let panel = ui.scene.add(Scene::ROOT, Panel::new().fill(Color::BLACK)).set_size([4.0, 5.0]).handle();
    assert_mentions(&failure(&mut ui, |ui| ui.assert_snapshot(&path)), &["box.actual.png", "UPDATE_SNAPSHOTS=1"]);
    ui.updates_snapshots = true;
    ui.assert_snapshot(&path);
    ui.updates_snapshots = false;

    ui.scene.node_mut(panel).set_width(6.0);
    assert_mentions(&failure(&mut ui, |ui| ui.assert_snapshot(&path)), &["10 pixels differ", "box.diff.png"]);
    let read = |name: &str| Image::decode(&std::fs::read(file(name)).unwrap()).unwrap();
    let is_red = |x| read("box.diff.png").pixel(x, 0) == Color::rgb(255, 0, 0);
    assert_eq!([3, 4, 5, 6].map(is_red), [false, true, true, false]);
    assert_eq!(read("box.actual.png").pixel(5, 0), Color::BLACK);

    ui.scene.node_mut(panel).set_width(4.0).set_fill(Color::rgb(2, 2, 2));
    ui.assert_snapshot(&path);
    assert_eq!(std::fs::read_dir(file("")).unwrap().count(), 1);
    ui.scale_factor = 2.0;
    assert_mentions(&failure(&mut ui, |ui| ui.assert_snapshot(&path)), &["[20, 10]", "[40, 20]"]);
}

#[test]
fn the_background_follows_the_theme_as_a_windows_does() {
    let mut ui = Harness::new([10.0, 10.0]);
    assert_eq!(ui.scene.background(), Theme::light().background);
    ui.scene.set_system_dark(true);
    assert_eq!(ui.scene.background(), Theme::dark().background);
}
