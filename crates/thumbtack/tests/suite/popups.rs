//! Popups, dropdowns, tooltips and dialogs, found as a screen reader finds them and used as a person uses them.

use std::time::Duration;

use thumbtack::{accesskit::Action, prelude::*};

use crate::{controls::listen, poses::in_every_pose};

pub fn add_button(ui: &mut Harness, parent: impl Into<NodeId>, text: &str, at: [f64; 2]) -> NodeId {
    ui.scene.add(parent, Button::new(text)).set_frame([at[0], at[1], 100.0, 30.0]).handle().id()
}

pub fn frame_in(ui: &mut Harness, node: NodeId, space: impl Into<NodeId>) -> [f64; 4] {
    let bounds = ui.scene.node_mut(node).bounds();
    ui.scene.convert_rect(bounds, node, space).unwrap().to_array().map(|side| (side * 1e6).round() / 1e6)
}

fn open_card(ui: &mut Harness, opener: NodeId) -> NodeId {
    let card = Popup::new().open(&mut ui.scene, opener, PopupPanel).set_size([160.0, 120.0]).handle().id();
    add_button(ui, card, "First", [10.0, 10.0]);
    add_button(ui, card, "Second", [10.0, 60.0]);
    ui.frame();
    card
}

#[test]
fn a_popup_escapes_clips_and_keeps_its_openers_pose_and_theme() {
    in_every_pose(|ui, stage| {
        let mut clip = ui.scene.add(stage, Group);
        let clip = clip.set_frame([50.0, 50.0, 120.0, 40.0]).set_clip(Clip::BOUNDS).set_theme(Theme::dark()).handle();
        let opener = add_button(ui, clip, "Open", [0.0, 0.0]);
        let card = open_card(ui, opener);
        assert_eq!(frame_in(ui, card, stage), [50.0, 84.0, 160.0, 120.0]);
        assert!(ui.scene.node(card).theme().is_dark);
        ui.click("Second");

        ui.scene.node_mut(clip).set_position([70.0, 100.0]).set_theme(None);
        assert_eq!(frame_in(ui, card, stage), [70.0, 134.0, 160.0, 120.0]);
        assert!(!ui.scene.node(card).theme().is_dark);
        ui.settle();
        assert_eq!(ui.scene.next_wake(), None);
    });
}

#[test]
fn a_popup_opens_under_a_y_up_opener_and_stays_in_a_shrinking_window() {
    let mut ui = Harness::new([400.0, 400.0]);
    ui.scene.node_mut(Scene::ROOT).set_y_axis(YAxis::Up);
    let opener = ui.scene.add(Scene::ROOT, Panel::new()).set_frame([200.0, 150.0, 40.0, 20.0]).handle().id();
    let card = open_card(&mut ui, opener);
    assert_eq!(ui.scene.node_mut(card).world_corners()[0].to_array(), [200.0, 254.0]);
    ui.scene.node_mut(opener).set_position([200.0, 50.0]);
    ui.scene.set_size([300.0, 400.0]);
    assert_eq!(ui.scene.node_mut(card).world_corners()[0].to_array(), [134.0, 206.0]);
}

#[test]
fn a_popup_closes_for_each_reason_and_gives_the_focus_back() {
    type Reason = fn(&mut Harness, NodeId);
    let reasons: [Reason; 8] = [
        |ui, _| _ = ui.press(Key::Escape),
        |ui, _| ui.click("Elsewhere"),
        |ui, _| [false, true].into_iter().for_each(|has| _ = ui.input(Input::WindowFocused(has))),
        |ui, opener| ui.scene.remove(opener),
        |ui, opener| _ = ui.scene.node_mut(opener).set_visible(false),
        |ui, opener| _ = ui.scene.node_mut(opener).set_enabled(false),
        |ui, opener| _ = ui.scene.node_mut(opener).set_scale(0.0),
        |ui, opener| _ = ui.scene.node_mut(opener).set_position([0.0, 250.0]),
    ];
    for (index, reason) in reasons.into_iter().enumerate() {
        in_every_pose(|ui, stage| {
            let clip = ui.scene.add(stage, Group).set_size([200.0, 60.0]).set_clip(Clip::BOUNDS).handle();
            let (opener, other) =
                (add_button(ui, clip, "Open", [0.0; 2]), add_button(ui, stage, "Elsewhere", [400.0; 2]));
            let (closed, clicks) = (listen::<PopupClosed>(ui, opener), listen::<Clicked>(ui, other));
            ui.focus(other);
            let node_count = ui.scene.node_count();
            let card = open_card(ui, opener);
            assert!(ui.accessible("First").focused);
            reason(ui, opener);
            ui.settle();
            let is_kept = ui.scene.contains(opener);
            assert_eq!(ui.scene.node_count(), node_count - usize::from(!is_kept), "reason {index}");
            assert_eq!(closed(), Vec::from_iter(is_kept.then_some(PopupClosed(card))), "reason {index}");
            assert_eq!((ui.scene.focused(), clicks().len()), (Some(other), 0), "reason {index}");
        });
    }
}

#[test]
fn a_dropdown_in_a_popup_closes_before_the_popup_does() {
    in_every_pose(|ui, stage| {
        let opener = add_button(ui, stage, "Open", [50.0, 50.0]);
        let card = Popup::new().open(&mut ui.scene, opener, PopupPanel).set_size([200.0, 60.0]).handle();
        ui.scene.add(card, Dropdown::new(["Day", "Week"])).set_position([10.0, 10.0]).set_accessible_label("Span");
        ui.click("Span");
        ui.click("Week");
        assert_eq!(ui.accessible("Span").value, "Week");
        ui.click("Span");
        ui.press(Key::Escape);
        assert!(!ui.exists(Role::ListBox) && ui.accessible("Span").focused);
        ui.press(Key::Escape);
        assert!(!ui.exists("Span"));
    });
}

#[test]
fn a_dropdown_is_worked_by_mouse_keys_typing_and_screen_reader() {
    in_every_pose(|ui, stage| {
        let dropdown = Dropdown::new(["Apple", "Banana", "Blackberry", "Blue plum", "Cherry"]).placeholder("Fruit");
        let dropdown = ui.scene.add(stage, dropdown).set_position([40.0, 40.0]).set_accessible_label("Fruit").handle();
        let chosen = listen::<OptionChosen>(ui, dropdown);
        ui.click("Fruit");
        assert_eq!(ui.accessible("Fruit").is_expanded(), Some(true));
        ui.click("Fruit");
        assert!(!ui.exists(Role::ListBox));
        ui.click("Fruit");
        ui.click((Role::ListBoxOption, "Cherry"));
        assert_eq!((chosen(), ui.accessible("Fruit").value.as_str()), (vec![OptionChosen(4)], "Cherry"));

        ui.press(Key::ArrowUp);
        ui.type_text("bb");
        assert_eq!(chosen(), [3, 1, 2].map(OptionChosen));
        ui.advance(Duration::from_secs(2));
        ui.press(Key::Space);
        ui.type_text("blue p");
        assert!(ui.accessible("Blue plum").focused && chosen().is_empty());
        ui.press(Key::Escape);
        assert!(ui.accessible("Fruit").focused && chosen().is_empty());

        ui.act("Fruit", Action::Expand, None);
        ui.press(Key::Home);
        ui.press(Key::Enter);
        assert_eq!(chosen(), [OptionChosen(0)]);
        ui.click("Fruit");
        ui.scene.node_mut(dropdown).set_options(["Kiwi", "Apple"]);
        assert!(!ui.exists(Role::ListBox));
        assert_eq!(ui.scene.node(dropdown).chosen(), Some(1));
    });
}

#[test]
fn a_long_dropdown_opens_at_its_choice_with_nodes_only_for_what_shows() {
    in_every_pose(|ui, stage| {
        let dropdown = Dropdown::new((0..100_000).map(|n| format!("Room {n}"))).with_chosen(70_000);
        ui.scene.add(stage, dropdown).set_position([40.0, 40.0]).set_accessible_label("Room");
        ui.click("Room");
        ui.hover("Room 70002");
        assert!(ui.scene.node_count() < 60 && ui.accessible("Room 70002").focused);
        ui.press(Key::PageUp);
        assert!(ui.find_all(Role::ListBoxOption).is_sorted_by_key(|option| option.position_in_set()));
        ui.press(Key::End);
        ui.click("Room 99998");
        assert_eq!(ui.accessible("Room").value, "Room 99998");
    });
}

#[test]
fn a_tooltip_shows_upright_after_a_rest_and_only_the_innermost() {
    in_every_pose(|ui, stage| {
        let panel = ui.scene.add(stage, Panel::new()).set_frame([20.0, 20.0, 400.0, 300.0]).handle();
        let button = add_button(ui, panel, "Save", [100.0, 100.0]);
        ui.scene.add(panel, Tooltip::new("Outer"));
        let tip = ui.scene.add(button, Tooltip::new("Write the file")).handle();
        assert_eq!(ui.accessible("Save").description(), Some("Write the file"));
        ui.hover("Save");
        ui.advance(Duration::from_millis(400));
        assert!(!ui.exists(Role::Tooltip));
        ui.advance(Duration::from_millis(200));
        let (shown, under) = (ui.accessible(Role::Tooltip), ui.accessible("Save").window_bounds);
        assert_eq!(
            (shown.label.as_str(), ui.scene.node_mut(shown.node).to_window().matrix2),
            ("Write the file", glam::DMat2::IDENTITY)
        );
        assert!((shown.window_bounds.center().x - under.center().x).abs() < 1e-6);
        assert!((shown.window_bounds.min.y - under.max.y - 6.0).abs() < 1e-6);

        let clicks = listen::<Clicked>(ui, button);
        ui.click("Save");
        assert!(!ui.exists(Role::Tooltip) && clicks().len() == 1);
        ui.input(Input::PointerLeft);
        for dismiss in
            [&(|ui: &mut Harness| _ = ui.press(Key::Escape)) as &dyn Fn(&mut Harness), &|ui| ui.scene.remove(tip)]
        {
            ui.scene.clear_focus();
            ui.press(Key::Tab);
            ui.advance(Duration::from_millis(600));
            assert!(ui.exists(Role::Tooltip));
            dismiss(ui);
            assert!(!ui.exists(Role::Tooltip));
        }
    });
}

fn ask(ui: &mut Harness, opener: NodeId) -> Handle<Dialog<bool>> {
    let dialog = Dialog::new("Rename").button(Button::new("No"), false).default_button(Button::new("Yes"), true);
    dialog.open(&mut ui.scene, opener).handle()
}

#[test]
fn a_dialog_traps_the_focus_and_blocks_what_is_beneath() {
    in_every_pose(|ui, stage| {
        let opener = add_button(ui, stage, "Open", [10.0, 10.0]);
        let (clicks, keys) = (listen::<Clicked>(ui, opener), listen::<KeyDown>(ui, Scene::ROOT));
        let (beneath, answers) = (ui.point_of(opener), listen::<DialogClosed<bool>>(ui, Scene::ROOT));
        ui.focus(opener);
        ask(ui, opener);
        ui.frame();
        let dialog = ui.accessible(Role::Dialog);
        assert!(dialog.is_modal() && dialog.window_bounds.center().abs_diff_eq(ui.scene.size() / 2.0, 1e-9));
        for expected in ["Yes", "No", "Yes"] {
            assert!(ui.accessible(expected).focused);
            ui.press(Key::Tab);
        }
        ui.click(beneath);
        ui.press(Shortcut::command('s'));
        ui.input(Input::WindowFocused(false));
        ui.input(Input::WindowFocused(true));
        assert!(clicks().is_empty() && keys().is_empty() && ui.accessible("No").focused);
        ui.press(Key::Escape);
        assert_eq!((answers(), ui.scene.focused()), (vec![DialogClosed(None)], Some(opener)));

        ask(ui, opener);
        ui.click("No");
        assert_eq!(answers(), [DialogClosed(Some(false))]);
        assert!(!ui.exists(Role::Dialog));
    });
}

#[test]
fn enter_in_a_dialogs_field_answers_while_the_field_can_still_be_read() {
    in_every_pose(|ui, stage| {
        let result = ui.scene.add(stage, Label::new("")).handle();
        let dialog = ask(ui, stage);
        let body = ui.scene.node(dialog).body();
        let field = ui.scene.add(body, TextField::new()).handle();
        ui.scene.node_mut(dialog).on(move |closed: &DialogClosed<bool>, cx| {
            let text = format!("{:?} {}", closed.0, cx.scene().node(field).text());
            cx.scene().node_mut(result).set_text(text);
        });
        ui.frame();
        ui.type_text("plan\n");
        assert!(ui.exists("Some(true) plan") && !ui.scene.contains(dialog));
    });
}

#[test]
fn a_dialog_closes_the_popup_that_it_opens_over() {
    in_every_pose(|ui, stage| {
        let opener = add_button(ui, stage, "Open", [10.0, 10.0]);
        ui.focus(opener);
        let card = open_card(ui, opener);
        ask(ui, card);
        ui.frame();
        assert!(!ui.scene.contains(card));
        ui.click("Yes");
        assert!(!ui.exists(Role::Dialog) && ui.accessible("Open").focused);
    });
}

#[test]
fn neither_a_screen_reader_nor_a_shortcut_reaches_under_a_dialog() {
    let mut ui = Harness::new([600.0, 400.0]);
    let opener = add_button(&mut ui, Scene::ROOT, "Open", [10.0, 10.0]);
    let clicks = listen::<Clicked>(&mut ui, opener);
    ui.scene.node_mut(Scene::ROOT).on_shortcut(Shortcut::command('o'), move |cx| cx.scene().click(opener));
    let try_both = |ui: &mut Harness| {
        ui.act(opener, Action::Click, None);
        ui.press(Shortcut::command('o'));
        clicks().len()
    };
    let dialog = ask(&mut ui, opener);
    assert_eq!(try_both(&mut ui), 0);
    ui.scene.clear_focus();
    assert_eq!(try_both(&mut ui), 0);

    // Nor does a popup over the dialog open the way.
    let card = open_card(&mut ui, dialog.id());
    assert_eq!(try_both(&mut ui), 0);
    ui.scene.remove(card);
    ui.act("No", Action::Click, None);
    assert_eq!(try_both(&mut ui), 2);
}
