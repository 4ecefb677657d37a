//! Dragging typed payloads between nodes, and files from the desktop.

use std::path::PathBuf;

use thumbtack::prelude::*;

use crate::{
    controls::{listen, painted},
    popups::frame_in,
    poses::in_every_pose,
};

fn add_box(ui: &mut Harness, parent: NodeId, name: &str, frame: [f64; 4]) -> NodeId {
    ui.scene.add(parent, Panel::new()).set_frame(frame).set_name(name).handle().id()
}

/// A card that carries 7, and a bin for numbers that holds one for even numbers and one for text.
fn set_up(ui: &mut Harness, stage: NodeId) -> (NodeId, NodeId, NodeId) {
    let card = add_box(ui, stage, "card", [20.0, 20.0, 80.0, 40.0]);
    let source = DragSource::new(7_u32, "Seven").preview(|scene, parent| {
        scene.add(parent, Panel::new()).dock(Anchors::STRETCH).set_name("preview");
    });
    ui.scene.add(card, source);
    let bin = add_box(ui, stage, "bin", [300.0, 100.0, 200.0, 300.0]);
    let target = ui.scene.add(bin, DropTarget::<u32>::new()).handle().id();
    let (even, text) =
        (add_box(ui, bin, "even", [0.0, 0.0, 200.0, 50.0]), add_box(ui, bin, "text", [0.0, 250.0, 200.0, 50.0]));
    ui.scene.add(even, DropTarget::new().accepts(|number: &u32| number.is_multiple_of(2)));
    ui.scene.add(text, DropTarget::<String>::new());
    (card, bin, target)
}

#[test]
fn a_drag_shows_its_preview_lights_the_target_that_accepts_it_and_drops() {
    in_every_pose(|ui, stage| {
        let (card, bin, target) = set_up(ui, stage);
        let (drops, ends) = (listen::<Dropped<u32>>(ui, bin), listen::<DragFinished>(ui, card));
        let node_count = ui.scene.node_count();
        ui.mouse_down(By::node(card).at([10.0, 10.0]));
        for (to, is_lit) in
            [([150.0, 200.0], false), ([400.0, 120.0], true), ([200.0, 30.0], false), ([350.0, 370.0], true)]
        {
            let at = ui.scene.node_mut(stage).to_window().transform_point2(to.into());
            ui.input(Input::PointerMoved(PointerId::Mouse, at));
            let preview = ui.find("preview");
            assert_eq!(frame_in(ui, preview, stage), [to[0] - 10.0, to[1] - 10.0, 80.0, 40.0]);
            assert_eq!(painted(ui, target).is_empty(), !is_lit, "at {to:?}");
        }
        ui.mouse_up();
        let [dropped] = &drops()[..] else { panic!("expected one drop") };
        assert_eq!((dropped.payload, dropped.source), (7, Some(card)));
        assert!(dropped.position.abs_diff_eq([50.0, 270.0].into(), 1e-6));
        assert_eq!((ends()[0].target, ui.scene.node_count()), (Some(bin), node_count));
        assert!(painted(ui, target).is_empty());
    });
}

#[test]
fn escape_or_losing_the_window_cancels_a_drag_but_losing_its_source_does_not() {
    in_every_pose(|ui, stage| {
        let (card, bin, target) = set_up(ui, stage);
        let (drops, ends) = (listen::<Dropped<u32>>(ui, bin), listen::<DragFinished>(ui, card));
        for cancel in [Input::KeyDown { key: Key::Escape, text: None, repeat: false }, Input::WindowFocused(false)] {
            ui.mouse_down("card");
            ui.hover("bin");
            ui.input(cancel);
            assert!(!ui.exists("preview") && painted(ui, target).is_empty());
            ui.mouse_up();
            assert_eq!(ends().iter().map(|end| end.target).collect::<Vec<_>>(), [None]);
            assert_eq!(drops(), []);
        }
        ui.mouse_down("card");
        ui.hover("bin");
        ui.scene.remove(card);
        ui.mouse_up();
        assert_eq!(drops().len(), 1);
    });
}

#[test]
fn the_keyboard_carries_a_payload_through_the_targets_that_accept_it() {
    in_every_pose(|ui, stage| {
        let (_, bin, _) = set_up(ui, stage);
        let other = add_box(ui, stage, "other", [100.0, 300.0, 100.0, 100.0]);
        ui.scene.add(other, DropTarget::<u32>::new());
        let drops = [listen::<Dropped<u32>>(ui, bin), listen::<Dropped<u32>>(ui, other)];
        ui.focus("Seven");
        for (keys, expected) in [(&[Key::Tab][..], [1, 0]), (&[Key::Tab, Key::ArrowRight], [0, 1]), (&[], [0, 0])] {
            [Key::Space].iter().chain(keys).chain(&[Key::Enter]).for_each(|&key| _ = ui.press(key));
            assert_eq!(drops.each_ref().map(|heard| heard().len()), expected);
            assert!(ui.accessible("Seven").focused && !ui.exists("preview"));
        }
    });
}

#[test]
fn a_target_for_paths_takes_files_from_the_desktop() {
    in_every_pose(|ui, stage| {
        let (_, bin, _) = set_up(ui, stage);
        let only_pictures = |paths: &Vec<PathBuf>| paths.iter().all(|path| path.extension() == Some("png".as_ref()));
        ui.scene.add(bin, DropTarget::new().accepts(only_pictures));
        let drops = listen::<Dropped<Vec<PathBuf>>>(ui, bin);
        ui.hover("text");
        ["a.txt", "b.png"].into_iter().for_each(|file| _ = ui.input(Input::FilesDropped(vec![file.into()])));
        assert_eq!(
            drops().into_iter().flat_map(|dropped| dropped.payload).collect::<Vec<_>>(),
            [PathBuf::from("b.png")]
        );
    });
}
