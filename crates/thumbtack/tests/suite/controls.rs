//! Buttons, toggles, sliders and progress, found as a screen reader finds them and used as a person uses them.

use std::{sync::mpsc, time::Duration};

use thumbtack::{
    Item,
    accesskit::{Action, ActionData},
    drawing::{DrawnNode, Reader},
    prelude::*,
};

use crate::poses::in_every_pose;

/// Listens on a node, and returns a way to take the events of one type that it has heard since.
pub fn listen<E: Clone + 'static>(ui: &mut Harness, node: impl Into<NodeId>) -> impl Fn() -> Vec<E> + 'static {
    let (sender, heard) = mpsc::channel();
    ui.scene.node_mut(node.into()).on(move |event: &E, _| _ = sender.send(event.clone()));
    move || heard.try_iter().collect()
}

pub fn column(ui: &mut Harness, stage: NodeId) -> NodeId {
    let layout = Flex::column().gap(10.0).align(Align::Start);
    ui.scene.add(stage, Group).set_position([40.0, 30.0]).set_layout(layout).handle().id()
}

pub fn painted(ui: &mut Harness, node: impl Into<NodeId>) -> Vec<Item> {
    Reader::default().read(&mut ui.scene);
    DrawnNode::get(&ui.scene, node.into()).unwrap().display_list().items().to_vec()
}

#[test]
fn a_button_is_clicked_by_mouse_finger_keys_and_screen_reader() {
    in_every_pose(|ui, stage| {
        let form = column(ui, stage);
        let button = ui.scene.add(form, Button::new("Save")).handle();
        let (clicks, leaked) = (listen::<Clicked>(ui, button), listen::<Clicked>(ui, form));
        ui.click((Role::Button, "Save"));
        ui.press(Key::Space);
        ui.press(Key::Enter);
        ui.tap("Save");
        ui.act("Save", Action::Click, None);
        assert_eq!((clicks().len(), leaked().len()), (5, 0));

        ui.drag("Save", [0.0, 100.0]);
        ui.input(Input::KeyDown { key: Key::Enter, text: None, repeat: true });
        ui.input(Input::KeyUp(Key::Space));
        ui.scene.node_mut(form).set_enabled(false);
        ui.click("Save");
        assert_eq!(clicks(), []);
        assert!(ui.accessible("Save").is_disabled());
    });
}

#[test]
fn every_control_has_its_own_look_for_each_state() {
    type Add = fn(&mut Scene, NodeId) -> NodeId;
    let controls: [Add; 12] = [
        |scene, form| scene.add(form, Button::new("It")).handle().id(),
        |scene, form| scene.add(form, Button::new("It").primary()).handle().id(),
        |scene, form| scene.add(form, Button::new("It").destructive()).handle().id(),
        |scene, form| scene.add(form, Button::new("It").look(ButtonLook::Quiet)).handle().id(),
        |scene, form| scene.add(form, Checkbox::new("It")).handle().id(),
        |scene, form| scene.add(form, Checkbox::new("It").checked(true)).handle().id(),
        |scene, form| scene.add(form, Switch::new("It")).handle().id(),
        |scene, form| scene.add(form, RadioGroup::new(["It"])).option(0).unwrap(),
        |scene, form| scene.add(form, Slider::new(-1.0..=1.0)).handle().id(),
        |scene, form| scene.add(form, TextField::new()).handle().id(),
        |scene, form| scene.add(form, TextArea::new()).handle().id(),
        |scene, form| scene.add(form, NumberField::new(0.0..=9.0)).handle().id(),
    ];
    for (index, add) in controls.into_iter().enumerate() {
        let mut ui = Harness::new([400.0, 300.0]);
        let form = column(&mut ui, Scene::ROOT.id());
        let control = add(&mut ui.scene, form);
        let mut looks = vec![painted(&mut ui, control)];
        ui.hover(control);
        looks.push(painted(&mut ui, control));
        ui.mouse_down(control);
        looks.push(painted(&mut ui, control));
        ui.input(Input::PointerCancelled(PointerId::Mouse));
        ui.input(Input::PointerLeft);
        ui.scene.clear_focus();
        assert_eq!(painted(&mut ui, control), looks[0], "control {index} did not come back to rest");
        ui.press(Key::Tab);
        assert_eq!(ui.scene.focused(), Some(control));
        let focused = painted(&mut ui, control);
        let is_ring = |item: &Item| matches!(item, Item::Box(it) if it.border == Theme::light().focus_ring && it.border_width == 2.0);
        assert!(focused.iter().any(is_ring), "control {index} has no focus ring");
        ui.scene.node_mut(form).set_enabled(false);
        ui.frame();
        looks.push(painted(&mut ui, control));
        assert!((1..looks.len()).all(|i| !looks[..i].contains(&looks[i])), "two states of control {index} look alike");
    }
}

#[test]
fn a_checkbox_and_a_switch_toggle_and_say_so() {
    in_every_pose(|ui, stage| {
        let form = column(ui, stage);
        let checkbox = ui.scene.add(form, Checkbox::new("Mute")).handle();
        let switch = ui.scene.add(form, Switch::new("Wi-Fi")).handle();
        let toggles = listen::<Toggled>(ui, form);
        for control in [(Role::CheckBox, "Mute"), (Role::Switch, "Wi-Fi")] {
            ui.click(control);
            assert!(ui.accessible(control).is_checked());
            ui.press(Key::Space);
            assert!(!ui.press(Key::Enter), "Enter is left for a form's main button");
            assert!(!ui.accessible(control).is_checked());
            ui.act(control, Action::Click, None);
            assert_eq!(toggles(), [true, false, true].map(Toggled));
        }
        ui.settle();
        let slid = painted(ui, switch);
        ui.scene.node_mut(checkbox).set_checked(false);
        ui.scene.node_mut(switch).set_on(false);
        assert!(!ui.accessible("Mute").is_checked() && !ui.accessible("Wi-Fi").is_checked());
        ui.scene.node_mut(switch).set_on(true);
        assert!(painted(ui, switch) == slid, "the knob did not slide all the way");
        ui.settle();
        assert_eq!((toggles(), ui.scene.next_wake()), (vec![], None));
    });
}

#[test]
fn a_radio_group_is_one_stop_for_tab_and_its_arrows_skip_what_is_disabled() {
    in_every_pose(|ui, stage| {
        let form = column(ui, stage);
        let group = ui.scene.add(form, RadioGroup::new(["Red", "Green", "Blue", "Black"]).with_chosen(1)).handle();
        ui.scene.add(form, Button::new("Next"));
        let (choices, blue) = (listen::<OptionChosen>(ui, form), ui.find("Blue"));
        ui.scene.node_mut(blue).set_enabled(false);
        ui.press(Key::Tab);
        assert!(ui.accessible("Green").focused);
        for key in [Key::ArrowDown, Key::ArrowRight, Key::ArrowUp, Key::Tab] {
            ui.press(key);
        }
        assert!(ui.accessible("Next").focused);
        ui.click("Black");
        ui.click("Green");
        assert_eq!(choices(), [3, 0, 3, 1].map(OptionChosen));
        let checked: Vec<_> = ui.find_all(Role::RadioButton).iter().map(Accessible::is_checked).collect();
        assert_eq!((checked, ui.scene.node(group).chosen()), (vec![false, true, false, false], Some(1)));

        let green = ui.find("Green");
        ui.scene.node_mut(green).set_enabled(false);
        ui.frame();
        ui.press(Key::Tab);
        assert!(ui.accessible("Red").focused, "the group must stay in reach when its choice is disabled");
    });
}

#[test]
fn a_slider_follows_the_pointer_the_keys_and_a_screen_reader() {
    in_every_pose(|ui, stage| {
        let form = column(ui, stage);
        // The knob is 20 wide, so it travels 2 for each unit.
        let mut slider = ui.scene.add(form, Slider::new(0.0..=100.0).step(1.0).with_value(50.0));
        let slider = slider.set_width(220.0).set_accessible_label("Volume").handle();
        let values = listen::<ValueChanged>(ui, form);
        ui.click(By::label("Volume").at([116.0, 12.0]));
        assert_eq!(values(), [], "a press on the knob does not move it");
        ui.drag(By::label("Volume").at([116.0, 12.0]), [40.0, 90.0]);
        assert_eq!(values().last(), Some(&ValueChanged(70.0)));
        ui.click(By::label("Volume").at([50.0, 12.0]));
        ui.hover(By::label("Volume").at([150.0, 12.0]));
        for key in [Key::ArrowRight, Key::PageUp, Key::ArrowDown, Key::End, Key::ArrowUp, Key::Home] {
            assert!(ui.press(key));
        }
        ui.act("Volume", Action::SetValue, ActionData::NumericValue(41.7));
        ui.act("Volume", Action::Decrement, None);
        assert_eq!(values(), [20.0, 21.0, 31.0, 30.0, 100.0, 0.0, 42.0, 41.0].map(ValueChanged));
        ui.scene.node_mut(slider).set_value(f64::NAN);
        assert_eq!(ui.accessible((Role::Slider, "Volume")).numeric_value(), Some(41.0));
    });
}

#[test]
fn progress_is_read_as_a_percentage_and_moves_only_while_it_is_indeterminate() {
    for progress in [Progress::bar(0.25), Progress::ring(0.25)] {
        let mut ui = Harness::new([300.0, 100.0]);
        let progress = ui.scene.add(Scene::ROOT, progress).handle();
        assert_eq!((ui.accessible(Role::ProgressIndicator).numeric_value(), ui.scene.next_wake()), (Some(25.0), None));
        ui.scene.node_mut(progress).set_indeterminate();
        ui.advance(Duration::from_millis(200));
        let before = painted(&mut ui, progress);
        ui.advance(Duration::from_millis(200));
        assert_ne!(painted(&mut ui, progress), before);
        assert_eq!(ui.accessible(progress).numeric_value(), None);
        ui.scene.node_mut(progress).set_fraction(7.0);
        ui.settle();
        assert_eq!((ui.accessible(progress).numeric_value(), ui.scene.next_wake()), (Some(100.0), None));
    }
}

#[test]
fn a_hover_or_a_keystroke_in_a_long_form_paints_one_node() {
    let (mut ui, mut reader) = (Harness::new([400.0, 300.0]), Reader::default());
    let form = column(&mut ui, Scene::ROOT.id());
    let field = ui.scene.add(form, TextField::new()).handle();
    let buttons: Vec<_> = (0..200).map(|_| ui.scene.add(form, Button::new("One of many")).handle()).collect();
    assert_eq!(ui.scene.node_count(), 203);
    ui.focus(field);
    reader.read(&mut ui.scene);
    ui.hover(buttons[2]);
    let hover = reader.read(&mut ui.scene).0;
    ui.type_text("a");
    for work in [hover, reader.read(&mut ui.scene).0] {
        assert!(work.nodes_painted == 1 && work.items_arranged == 0, "{work:?}");
    }
}
