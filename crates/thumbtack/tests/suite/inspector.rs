//! The inspector, driven as a user drives it.

use std::{cell::Cell, rc::Rc, time::Duration};

use thumbtack::prelude::*;

use crate::pictures::{GPU, attachment};

const F12: Key = Key::F(12);
const PIN: Color = Color::hex(0xd92c78);
const ANCHORS: Color = Color::hex(0xd2600a);
const GREEN: Color = Color::hex(0x20a040);

/// A parent of 400 by 300 at (100, 100), and in it a child of 100 by 60 whose middle is at (80, 50) from the parent's.
fn fill(scene: &mut Scene) -> [NodeId; 2] {
    Inspector::enable(scene);
    let mut parent = scene.add(Scene::ROOT, Panel::new().fill(Token::Track));
    let parent = parent.set_name("parent").set_pivot([0.5, 0.5]).set_frame([100.0, 100.0, 400.0, 300.0]).handle();
    let mut child = scene.add(parent, Panel::new().fill(GREEN));
    child.set_name("child").set_size([100.0, 60.0]).dock(Anchors::CENTER).set_position([80.0, 50.0]);
    [parent.id(), child.handle().id()]
}

fn app() -> (Harness, [NodeId; 2]) {
    let mut ui = Harness::new([1000.0, 1100.0]);
    let nodes = fill(&mut ui.scene);
    (ui, nodes)
}

fn inspect(ui: &mut Harness, node: impl Into<NodeId>) {
    Inspector::inspect(&mut ui.scene, node);
    ui.settle();
}

fn enter(ui: &mut Harness, field: &str, text: &str) {
    ui.focus(field);
    ui.press(Shortcut::command('a'));
    ui.type_text(text);
}

#[track_caller]
fn assert_says(ui: &mut Harness, texts: &[&str]) {
    let outline = ui.outline();
    texts.iter().for_each(|text| assert!(outline.contains(text), "no {text:?} in\n{outline}"));
}

#[track_caller]
fn assert_near(actual: DVec2, expected: impl Into<DVec2>, tolerance: f64) {
    let expected = expected.into();
    assert!(actual.distance(expected) <= tolerance, "{actual} is not {expected}");
}

/// Draws as a window does until nothing more is due, and returns how many frames that took.
fn draw_until_rest(ui: &mut Harness) -> usize {
    let mut frames = 0;
    for _ in 0..100 {
        if ui.scene.has_changes() {
            ui.picture();
            frames += 1;
        }
        match ui.scene.next_wake() {
            Some(time) => ui.advance((time - ui.scene.now()).max(Duration::from_millis(16))),
            None if ui.scene.has_changes() => {}
            None => return frames,
        }
    }
    panic!("it never comes to rest");
}

#[test]
fn f12_makes_room_for_it_and_closing_leaves_nothing_behind() {
    let (mut ui, [_, child]) = app();
    Inspector::enable(&mut ui.scene);
    let count = ui.scene.node_count();
    for close in [|ui: &mut Harness| _ = ui.press(F12), |ui: &mut Harness| ui.click("Close the inspector")] {
        ui.press(F12);
        assert!(Inspector::is_open(&ui.scene));
        assert_eq!(ui.scene.node_mut(Scene::ROOT).size().x, 660.0);
        inspect(&mut ui, child);
        close(&mut ui);
        assert_eq!(ui.scene.node_mut(Scene::ROOT).size().x, 1000.0);
        assert_eq!((ui.scene.node_count(), ui.scene.frame_observer()), (count, None));
    }
    ui.press(F12);
    ui.scene.remove_children(Scene::ROOT);
    assert_eq!(ui.scene.node_mut(Scene::ROOT).size().x, 1000.0);
    assert_eq!(ui.scene.node_count(), 1);
}

#[test]
fn the_tree_shows_the_apps_nodes_and_none_of_its_own() {
    let (mut ui, [_, child]) = app();
    ui.press(F12);
    let rows = |ui: &mut Harness| ui.find_all(Role::TreeItem).into_iter().map(|row| row.label).collect::<Vec<_>>();
    assert_eq!(rows(&mut ui), ["Root", "Panel parent"]);
    ui.double_click((Role::TreeItem, "Panel parent"));
    ui.click((Role::TreeItem, "Panel child"));
    assert_eq!(Inspector::selected(&ui.scene), Some(child));
    ui.scene.remove(child);
    ui.advance(Duration::from_secs(1));
    assert_eq!(rows(&mut ui), ["Root", "Panel parent"]);
    assert_eq!(Inspector::selected(&ui.scene), None);
}

#[test]
fn one_of_a_million_siblings_is_shown_among_a_few_hundred_rows() {
    let (mut ui, [parent, _]) = app();
    let siblings: Vec<_> = (1..1_000_000).map(|_| ui.scene.add(parent, Group).handle()).collect();
    let count = ui.scene.node_count();
    ui.scene.node_mut(siblings[765_399]).set_name("needle");
    Inspector::inspect(&mut ui.scene, siblings[765_399]);
    // A screen reader's copy of the tree would cost far more than the inspector does.
    ui.scene.node_mut(parent).set_accessible_hidden(true);
    ui.settle();
    assert!(ui.scene.node_count() - count < 400);
    assert_says(&mut ui, &["765400 … 765499", "Group needle"]);
}

#[test]
fn picking_selects_what_is_clicked_and_keeps_the_click_from_the_app() {
    let (mut ui, [parent, child]) = app();
    let heard = Rc::new(Cell::new(0));
    for node in [Scene::ROOT.id(), parent, child] {
        let (downs, clicks) = (heard.clone(), heard.clone());
        let mut node = ui.scene.node_mut(node);
        node.on(move |_: &PointerDown, _| downs.set(downs.get() + 1));
        node.on(move |_: &Clicked, _| clicks.set(clicks.get() + 1));
    }
    ui.press(F12);
    ui.click("Pick");
    ui.click([360.0, 290.0]);
    assert_eq!((Inspector::selected(&ui.scene), heard.get()), (Some(child), 0));
    ui.click("Pick");
    ui.press(Key::Escape);
    ui.click([120.0, 120.0]);
    assert_eq!((Inspector::selected(&ui.scene), heard.get()), (Some(child), 4));
}

#[test]
fn every_field_changes_the_node_as_it_is_typed() {
    let (mut ui, [_, child]) = app();
    inspect(&mut ui, child);
    ui.click("Stay in place when anchors or pivot change");
    type Read = fn(&mut NodeMut) -> f64;
    let fields: [(&str, &str, Read); 15] = [
        ("Position x", "-12.5", |node| node.placement().position().x),
        ("Anchor min y", "0.25", |node| node.placement().anchor_min().y),
        ("Anchor max x", "0.75", |node| node.placement().anchor_max().x),
        ("Anchor point y", "1", |node| node.placement().anchor_point().y),
        ("Size x", "150", |node| node.size().x),
        ("Size delta y", "7", |node| node.placement().size_delta().y),
        ("Offset min x", "3", |node| node.offset_min().x),
        ("Offset max y", "-4", |node| node.offset_max().y),
        ("Rotation", "30", |node| node.placement().rotation().to_degrees()),
        ("Scale y", "2", |node| node.placement().scale().y),
        ("Skew x", "10", |node| node.placement().skew().x.to_degrees()),
        ("Bounds origin y", "9", |node| node.placement().bounds_origin().y),
        ("Extra x axis y", "0.5", |node| node.placement().transform().x_axis.y),
        ("Extra y axis y", "3", |node| node.placement().transform().y_axis.y),
        ("Extra shift x", "6", |node| node.placement().transform().translation.x),
    ];
    for (field, text, read) in fields {
        enter(&mut ui, field, text);
        let value = read(&mut ui.scene.node_mut(child));
        assert!((value - text.parse::<f64>().unwrap()).abs() < 1e-9, "{field} is {value}");
    }
    ui.holding(Modifiers::SHIFT, |ui| ui.press(Key::ArrowUp));
    assert_eq!(ui.accessible("Extra shift x").value, "16");
    enter(&mut ui, "Extra shift x", "inf");
    ui.press(Key::Enter);
    assert_eq!(ui.accessible("Extra shift x").value, "16");
    ui.click("Position ignores the anchor point");
    assert!(ui.scene.node(child).placement().ignore_anchor_point_for_position());
    assert_eq!(ui.scene.take_problems(), []);
}

#[test]
fn a_preset_names_the_side_as_it_looks_and_keeps_the_node_in_place() {
    let (mut ui, [parent, child]) = app();
    ui.scene.node_mut(parent).set_y_axis(YAxis::Up);
    let before = ui.scene.node_mut(child).frame();
    inspect(&mut ui, child);
    ui.click("Anchor top, whole width");
    let mut child = ui.scene.node_mut(child);
    assert_eq!([child.placement().anchor_min(), child.placement().anchor_max()], [DVec2::Y, DVec2::ONE]);
    assert_eq!(child.frame(), before);
}

#[test]
fn it_edits_the_content_of_a_modal_dialog() {
    let (mut ui, [_, child]) = app();
    ui.scene.push_focus_scope(child);
    ui.press(F12);
    inspect(&mut ui, child);
    ui.click("Position x");
    ui.press(Key::ArrowUp);
    assert_eq!(ui.scene.node(child).placement().position().x, 81.0);
}

#[test]
fn the_explanation_gives_the_formula_with_the_nodes_numbers_or_says_what_overruled_it() {
    let (mut ui, [parent, child]) = app();
    ui.scene.node_mut(child).set_anchors(Anchors::new([0.25, 0.5], [1.0, 0.5])).set_size_delta([-40.0, 60.0]);
    inspect(&mut ui, child);
    ui.click("Explanation");
    assert_says(&mut ui, &["stretches from 25% to 100% of that width", "(1 − 0.25) × 400 + (−40) = 260"]);
    assert_says(&mut ui, &["80 − 0.5 × (−40) = 100", "0.25 × 400 + 100 + 0.5 × 260 = 330"]);

    let label = ui.scene.add(parent, Label::new("Measure me")).set_width(200.0).handle();
    inspect(&mut ui, label);
    assert_says(&mut ui, &["Its width is size_delta alone", "Its height is measured from its content"]);
    ui.scene.node_mut(parent).set_layout(Grid::columns([Track::Fixed(220.0)]).padding(12.0));
    ui.advance(Duration::from_secs(1));
    assert_says(&mut ui, &["Each side is decided by the grid", "Its position is not used"]);
}

#[test]
fn gizmos_are_drawn_and_dragged_under_any_transform_and_either_axis() {
    let (mut ui, [parent, child]) = app();
    ui.scene.node_mut(Scene::ROOT).set_y_axis(YAxis::Up).set_scale(0.9);
    ui.scene.node_mut(parent).set_rotation(0.5).set_scale_xy([1.2, -0.9]).set_skew([0.2, 0.0]);
    for (parent_axis, own_axis) in [(YAxis::Down, YAxis::Down), (YAxis::Up, YAxis::Down), (YAxis::Down, YAxis::Up)] {
        ui.scene.node_mut(parent).set_y_axis(parent_axis);
        let mut node = ui.scene.node_mut(child);
        node.dock(Anchors::CENTER).set_size([100.0, 60.0]).set_position([80.0, 50.0]);
        node.set_rotation(-0.3).set_y_axis(own_axis);
        inspect(&mut ui, child);
        let space = ui.scene.node_mut(parent).to_window();
        let at = |x: f64, y: f64| space.transform_point2(DVec2::new(x, y));
        let arrowhead = (space.x_axis.normalize() + space.y_axis.normalize()).normalize() * 12.0;
        let picture = ui.picture();
        let pixel = |point: DVec2| picture.pixel(point.x as u32, point.y as u32);
        assert_eq!([pixel(at(280.0, 200.0) + DVec2::X * 3.8), pixel(at(200.0, 150.0) + arrowhead)], [PIN, ANCHORS]);

        ui.drag_to(at(280.0, 200.0), at(300.0, 90.0));
        assert_near(ui.scene.node(child).placement().position(), [100.0, -60.0], 1e-9);

        let corners = ui.scene.node_mut(child).world_corners();
        let target = ui.scene.node_mut(child).to_window().transform_point2(DVec2::new(130.0, 80.0));
        ui.drag_to(corners[2], target);
        let corners_now = ui.scene.node_mut(child).world_corners();
        assert_near(corners_now[0], corners[0], 1e-9);
        assert_near(corners_now[2], target, 1e-9);

        ui.drag_to(at(200.0, 150.0) + arrowhead, at(397.0, 240.0) + arrowhead);
        assert_eq!(ui.scene.node(child).placement().anchor_max(), DVec2::new(1.0, 0.8));

        let own = ui.scene.node_mut(child).to_window();
        let [pin, quarter] = [[65.0, 40.0], [32.5, 20.0]].map(|point| own.transform_point2(point.into()));
        ui.holding(Modifiers::SHIFT, |ui| ui.drag_to(pin, quarter));
        let pivot = [0.25, if own_axis == parent_axis { 0.25 } else { 0.75 }];
        assert_near(ui.scene.node(child).placement().anchor_point(), pivot, 1e-9);
        assert_near(ui.scene.node_mut(child).world_corners()[2], target, 1e-9);
    }
    ui.scene.node_mut(parent).set_scale(1e7);
    ui.picture();
    ui.scene.node_mut(parent).set_scale(0.0);
    ui.picture();
    assert_eq!(ui.scene.take_problems(), []);
}

#[test]
fn the_overlay_flashes_only_the_apps_damage_and_then_all_rests() {
    let (mut ui, [parent, child]) = app();
    inspect(&mut ui, parent);
    ui.click("Frames");
    ui.click("Flash what is redrawn");
    draw_until_rest(&mut ui);
    let probe = |ui: &mut Harness| {
        let picture = ui.picture();
        [picture.pixel(360, 290), picture.pixel(320, 290)]
    };
    let at_rest = probe(&mut ui);
    let mut areas = Vec::new();
    for step in 1..=8 {
        ui.scene.node_mut(child).set_position([80.0 + f64::from(step % 2), 50.0]);
        ui.picture();
        ui.advance(Duration::from_millis(260));
        let figures = ui.find_all(Role::Label);
        areas.push(figures[figures.iter().position(|it| it.label == "Pixels redrawn").unwrap() + 1].label.clone());
    }
    // The child's 101 by 60, and a pixel all round.
    assert_eq!(areas, vec![(103 * 62).to_string(); 8]);
    let [inside, beside] = probe(&mut ui);
    assert!(inside != at_rest[0] && beside == at_rest[1]);
    assert!(draw_until_rest(&mut ui) < 8);
    assert_eq!(probe(&mut ui), at_rest);
}

#[test]
fn it_opens_beside_an_embedded_scene_and_keeps_its_input_from_the_host() {
    let mut ui = Embedded::new(&GPU.device, &GPU.queue);
    let target = attachment([800, 600], wgpu::TextureFormat::Rgba8Unorm, 1);
    fill(ui.scene());
    ui.render(&target);
    for is_open in [true, false] {
        assert!(ui.handle_input(Input::KeyDown { key: F12, text: None, repeat: false }));
        ui.handle_input(Input::KeyUp(F12));
        assert!(ui.render(&target).damaged_area > 0);
        assert_eq!(ui.handle_input(Input::PointerMoved(PointerId::Mouse, DVec2::new(700.0, 20.0))), is_open);
    }
    assert_eq!(ui.scene().take_problems(), []);
}

#[cfg(target_os = "linux")]
#[test]
fn it_opens_picks_edits_and_rests_in_a_real_window() {
    use std::{env, process::Command};

    use crate::{
        desktop::Desktop,
        window::{IS_APP, RunningApp, report},
    };

    struct Counter(usize);

    impl App for Counter {
        type Message = ();

        fn update(&mut self, _: &mut Scene, (): ()) {
            report(self.0);
        }

        fn frame_drawn(&mut self, _: &mut Scene, _: FrameStats) {
            self.0 += 1;
        }
    }

    if env::var_os(IS_APP).is_some() {
        let ended = thumbtack::run(WindowOptions::new("Probe").size([800.0, 600.0]), |scene, sender| {
            let [parent, _] = fill(scene);
            scene.node_mut(parent).set_position([220.0, 250.0]);
            scene.node_mut(Scene::ROOT).on_shortcut(Key::F(1), move |_| sender.send(()));
            Counter(0)
        });
        return ended.unwrap();
    }
    let desktop = Desktop::start();
    let app = RunningApp::start(&[("DISPLAY", &desktop.display), ("WINIT_X11_SCALE_FACTOR", "1")]);
    // With no window named, xdotool presses real keys. They go to the window under the mouse.
    let act = |commands: &str| {
        let mut xdotool = Command::new("xdotool");
        assert!(xdotool.env("DISPLAY", &desktop.display).args(commands.split(' ')).status().unwrap().success());
    };
    desktop.wait_for_pixel([300, 300], GREEN);
    desktop.xdotool("windowfocus --sync %1");
    act("mousemove 280 290 key F12");
    desktop.wait_for_pixel([600, 4], Theme::light().surface);
    act("mousemove 730 21 click 1 mousemove 280 290 click 1");
    desktop.wait_for_pixel([303, 300], PIN);
    act("mousemove 300 300 mousedown 1 mousemove 200 350 mousemove 120 350 mouseup 1");
    desktop.wait_for_pixel([123, 350], PIN);
    // A click on the app gives it the keyboard back.
    act("mousemove 10 10 click 1");
    let frames = || {
        act("key F1 sleep 1");
        app.next_report()
    };
    assert!((0..10).any(|_| frames() == frames()), "it keeps drawing frames");
    act("key F12");
    desktop.wait_for_pixel([123, 350], GREEN);
    desktop.wait_for_pixel([600, 4], Theme::light().background);
}
