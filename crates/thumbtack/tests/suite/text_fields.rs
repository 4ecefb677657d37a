//! Text fields, text areas and number fields.

use std::time::Duration;

use thumbtack::{
    accesskit::{Action, ActionData},
    prelude::*,
};

use crate::{
    controls::{column, listen, painted},
    poses::in_every_pose,
};

/// From a field's left edge to its text.
const PADDING: f64 = 10.0;

fn add<T: Node>(ui: &mut Harness, parent: NodeId, label: &str, field: T) -> Handle<T> {
    ui.scene.add(parent, field).set_accessible_label(label).handle()
}

/// The point of a one-line field that lies just after this text.
fn after(label: &str, text: &str) -> By {
    By::label(label).at([PADDING + TextLayout::new(text, TextStyle::new()).measure(None).x, 16.0])
}

fn shifted(key: Key) -> Shortcut {
    Shortcut::from(key).shift()
}

/// The middle of the input method's box, in a node's own space.
fn caret_in<T: ?Sized>(ui: &mut Harness, node: Handle<T>) -> DVec2 {
    let caret = ui.scene.ime_area().unwrap().center();
    ui.scene.node_mut(node).to_window().inverse().transform_point2(caret)
}

#[test]
fn typing_edits_the_text_and_enter_submits_it() {
    in_every_pose(|ui, stage| {
        let form = column(ui, stage);
        let field = add(ui, form, "Name", TextField::new().placeholder("Who?"));
        let (changes, submits) = (listen::<TextChanged>(ui, form), listen::<Submitted>(ui, form));
        ui.click((Role::TextInput, "Name"));
        ui.type_text("Ad b");
        ui.press(Key::Backspace);
        ui.press(Key::ArrowLeft);
        ui.press(Shortcut::command('s'));
        ui.type_text("a\n");
        assert_eq!(changes(), ["A", "Ad", "Ad ", "Ad b", "Ad ", "Ada "].map(|text| TextChanged(text.into())));
        assert_eq!(submits(), [Submitted("Ada ".into())]);
        ui.press(Shortcut::command('z'));
        assert_eq!(ui.accessible("Name").value, "Ad ");
        ui.press(Shortcut::command('z').shift());
        assert_eq!(ui.scene.node(field).text(), "Ada ");
        assert_eq!(ui.accessible(field).placeholder(), Some("Who?"));
    });
}

#[test]
fn the_mouse_selects_letters_words_and_everything() {
    in_every_pose(|ui, stage| {
        let field = add(ui, stage, "Words", TextField::new().with_text("one two three"));
        let selected = |ui: &Harness| ui.scene.node(field).editor().selection();
        ui.click(after("Words", "on"));
        assert_eq!(selected(ui), 2..2);
        ui.holding(Modifiers::SHIFT, |ui| ui.click(after("Words", "one two t")));
        assert_eq!(selected(ui), 2..9);
        ui.double_click(after("Words", "one tw"));
        assert_eq!(selected(ui), 4..7);
        ui.drag_to(after("Words", "one two thr"), after("Words", "o"));
        ui.hover(after("Words", "one t"));
        assert_eq!(selected(ui), 1..11);
        ui.click_with("Words", PointerButton::Primary, 3);
        assert_eq!(selected(ui), 0..13);
        ui.tap(after("Words", "one t"));
        assert_eq!(selected(ui), 5..5);
    });
}

#[test]
fn text_goes_through_the_clipboard_but_a_password_does_not() {
    in_every_pose(|ui, stage| {
        let form = column(ui, stage);
        add(ui, form, "From", TextField::new().with_text("pin it"));
        let secret = add(ui, form, "Secret", TextField::password());
        add(ui, form, "Fixed", TextField::new().with_text("as is").read_only());
        ui.press(Key::Tab);
        ui.press(Shortcut::command('x'));
        ui.press(Key::Tab);
        ui.press(Shortcut::command('v'));
        ui.type_text("!");
        for key in ['a', 'c', 'x'] {
            ui.press(Shortcut::command(key));
        }
        assert_eq!((ui.scene.clipboard().text().as_deref(), ui.scene.ime_area()), (Some("pin it"), None));
        assert_eq!(ui.scene.node(secret).text(), "pin it!");
        ui.type_text("\tno");
        for key in ['v', 'x', 'c'] {
            ui.press(Shortcut::command(key));
        }
        assert_eq!(["From", "Secret", "Fixed"].map(|label| ui.accessible(label).value), ["", "•••••••", "as is"]);
        assert_eq!(ui.scene.clipboard().text().as_deref(), Some("as is"));
    });
}

#[test]
fn fields_and_sliders_give_way_in_a_narrow_grid() {
    let mut ui = Harness::new([300.0, 300.0]);
    let grid =
        ui.scene.add(Scene::ROOT, Group).set_width(300.0).set_layout(Grid::columns([Track::Share(1.0); 3])).handle();
    ui.scene.add(grid, TextField::new());
    ui.scene.add(grid, TextArea::new());
    let last = ui.scene.add(grid, Slider::new(0.0..=1.0)).handle();
    assert_eq!(ui.scene.node_mut(last).frame().to_array()[0], 200.0);
}

#[test]
fn coming_back_to_the_window_keeps_the_selection() {
    let mut ui = Harness::new([300.0, 100.0]);
    add(&mut ui, Scene::ROOT.id(), "Name", TextField::new());
    ui.type_text("\tAd");
    ui.input(Input::WindowFocused(false));
    ui.input(Input::WindowFocused(true));
    ui.type_text("a");
    assert_eq!(ui.accessible("Name").value, "Ada");
}

#[test]
fn an_input_method_composes_at_the_caret_and_commits_once() {
    in_every_pose(|ui, stage| {
        let form = column(ui, stage);
        let field = add(ui, form, "Word", TextField::new().with_text("caf"));
        add(ui, form, "Other", TextField::new());
        let changes = listen::<TextChanged>(ui, form);
        ui.click("Word");
        ui.input(Input::Ime(Ime::Enabled));
        ui.ime_preedit("e");
        ui.press(Key::Backspace);
        let end = DVec2::new(PADDING + TextLayout::new("cafe", TextStyle::new()).measure(None).x, 16.0);
        assert!(caret_in(ui, field).distance(end) < 1.0, "{} is not at {end}", caret_in(ui, field));
        assert_eq!((ui.accessible("Word").value.as_str(), changes()), ("caf", vec![]));

        for ime in [Ime::Preedit(String::new(), None), Ime::Commit("한".into()), Ime::Disabled] {
            ui.scene.handle_input(Input::Ime(ime));
        }
        ui.click("Word");
        ui.input(Input::Ime(Ime::Enabled));
        ui.press(Key::Backspace);
        ui.ime_preedit("x");
        ui.click("Other");
        assert_eq!(changes(), ["caf한", "caf"].map(|text| TextChanged(text.into())));
        assert_eq!(ui.scene.node(field).editor().preedit(), None);
    });
}

#[test]
fn a_long_line_slides_to_keep_the_caret_in_view() {
    in_every_pose(|ui, stage| {
        let field = add(ui, stage, "Long", TextField::new());
        ui.click("Long");
        ui.type_text(&"wide ".repeat(20));
        let width = ui.scene.node_mut(field).size().x;
        assert!((caret_in(ui, field).x - (width - PADDING)).abs() < 2.0 && ui.scene.node(field).clip().is_some());
        ui.press(Key::Home);
        assert!((caret_in(ui, field).x - PADDING).abs() < 2.0);

        ui.mouse_down(after("Long", ""));
        let beyond = ui.scene.node_mut(field).to_window().transform_point2([width + 20.0, 16.0].into());
        ui.hover(beyond);
        ui.advance(Duration::from_secs(2));
        ui.mouse_up();
        assert_eq!(ui.scene.node(field).editor().selection(), 0..100, "a held mouse goes on selecting");
        ui.press(Key::Delete);
        assert!((caret_in(ui, field).x - PADDING).abs() < 2.0 && ui.scene.node(field).clip().is_none());
    });
}

#[test]
fn the_caret_blinks_for_a_while_and_then_lets_the_loop_sleep() {
    let mut ui = Harness::new([300.0, 100.0]);
    let field = add(&mut ui, Scene::ROOT.id(), "Name", TextField::new());
    ui.click("Name");
    let lit = painted(&mut ui, field);
    ui.advance(Duration::from_millis(600));
    assert_eq!(painted(&mut ui, field).len(), lit.len() - 1);
    ui.press(Key::End);
    assert_eq!(painted(&mut ui, field), lit);
    ui.advance(Duration::from_secs(10));
    assert_eq!((painted(&mut ui, field), ui.scene.next_wake()), (lit, None));
    ui.press(Key::End);
    ui.scene.clear_focus();
    ui.settle();
    assert_eq!(ui.scene.next_wake(), None);
}

#[test]
fn a_screen_reader_reads_selects_and_replaces_text() {
    let (mut ui, text) = (Harness::new([400.0, 200.0]), format!("{}\nnaïve\n", "long ".repeat(120)));
    let area = add(&mut ui, Scene::ROOT.id(), "Notes", TextArea::new().with_text(&text));
    assert_eq!(ui.accessible((Role::MultilineTextInput, "Notes")).value, text);
    ui.scene.node_mut(area).editor_mut().select(595, 605);
    let selection = *ui.accessible("Notes").text_selection().unwrap();
    ui.scene.node_mut(area).editor_mut().select(0, 0);
    ui.act("Notes", Action::SetTextSelection, ActionData::SetTextSelection(selection));
    assert_eq!(ui.scene.node(area).editor().selected_text(), Some("long \nnaï"));
    ui.act("Notes", Action::ReplaceSelectedText, ActionData::Value("gi".into()));
    assert!(ui.scene.node(area).text().ends_with("long give\n"));
    ui.act("Notes", Action::SetValue, ActionData::Value("".into()));
    assert_eq!(ui.scene.node(area).text(), "");
}

#[test]
fn a_text_area_of_ten_thousand_lines_scrolls_and_paints_only_what_shows() {
    let lines: Vec<_> = (0..10_000).map(|line| format!("{line} {}", "wraps or not ".repeat(line % 7))).collect();
    in_every_pose(|ui, stage| {
        let area = add(ui, stage, "Log", TextArea::new().rows(8).with_text(&lines.join("\n")));
        let (edits, bounds) = (listen::<TextEdited>(ui, stage), ui.scene.node_mut(area).bounds());
        let caret = |ui: &Harness| ui.scene.node(area).editor().caret();
        ui.click(By::node(area).at([PADDING, 12.0]));
        assert_eq!(caret(ui), 0);
        ui.press(Shortcut::command(Key::End));
        ui.type_text("\nlast");
        assert!(ui.scene.node(area).text().ends_with("not \nlast") && edits().len() == 5);
        assert!(bounds.contains(caret_in(ui, area)) && painted(ui, area).len() < 16);

        // Lines above were only estimated, and the text must not jump as they settle.
        let start = caret_in(ui, area).y;
        for step in 1..=12 {
            ui.scroll(area, [0.0, -100.0]);
            assert!((caret_in(ui, area).y - start - 100.0 * f64::from(step)).abs() < 0.01, "step {step}");
        }
        for key in [Key::ArrowUp, Key::PageUp, Key::PageUp, Key::PageDown] {
            let before = caret(ui);
            ui.press(shifted(key));
            assert!(caret(ui) != before && bounds.contains(caret_in(ui, area)), "{key:?}");
        }
        ui.scene.node_mut(area).set_text("short");
        assert!(bounds.contains(caret_in(ui, area)));
        assert_eq!(ui.scene.take_problems(), []);
    });
}

#[test]
fn a_number_field_steps_and_takes_only_numbers_in_its_range() {
    in_every_pose(|ui, stage| {
        let form = column(ui, stage);
        let field = add(ui, form, "Price", NumberField::new(0.0..=50.0).with_value(2.5).step(0.25));
        assert_eq!(ui.scene.node(field).value(), 2.5);
        ui.scene.add(form, Button::new("Next"));
        let values = listen::<ValueChanged>(ui, form);
        let retype = |ui: &mut Harness, text: &str| {
            ui.focus(field);
            ui.press(Shortcut::command('a'));
            ui.type_text(text);
            ui.accessible((Role::SpinButton, "Price")).value
        };
        assert_eq!(retype(ui, "7.3\n"), "7.25");
        assert_eq!(retype(ui, "1e9\t"), "50.00");
        assert_eq!(retype(ui, "NaN\n"), "50.00");
        assert_eq!(retype(ui, "ten"), "ten");
        assert!(ui.accessible(field).invalid().is_some() && ui.press(Key::Escape) && !ui.press(Key::Escape));
        retype(ui, "3");
        ui.press(Key::ArrowUp);
        ui.act(field, Action::Decrement, None);
        let right = ui.scene.node_mut(field).size().x - 10.0;
        ui.click(By::node(field).at([right, 24.0]));
        assert_eq!(values(), [7.25, 50.0, 3.25, 3.0, 2.75].map(ValueChanged));

        ui.mouse_down(By::node(field).at([right, 8.0]));
        ui.advance(Duration::from_millis(490));
        ui.mouse_up();
        ui.advance(Duration::from_secs(1));
        assert_eq!(values(), [3.0, 3.25, 3.5].map(ValueChanged), "a held arrow repeats until it is let go");
    });
}

#[test]
fn right_to_left_text_sits_at_the_right_where_the_caret_and_clicks_follow_it() {
    let mut ui = Harness::new([400.0, 100.0]);
    let field = add(&mut ui, Scene::ROOT.id(), "Name", TextField::new().with_text("שלום עולם"));
    ui.scene.node_mut(field).set_width(200.0);
    let width = |text: &str| TextLayout::new(text, TextStyle::new()).measure(None).x;
    let assert_caret = |ui: &mut Harness, x: f64| {
        let caret = caret_in(ui, field).x;
        assert!((caret - x).abs() < 2.0, "the caret is at {caret}, not {x}");
    };
    let right = 200.0 - PADDING;
    for (before, x) in [("", right), ("שלום עולם", right - width("שלום עולם")), ("שלום", right - width("שלום"))]
    {
        ui.advance(Duration::from_secs(1));
        ui.click(By::label("Name").at([x, 16.0]));
        assert_eq!(ui.scene.node(field).editor().caret(), before.len());
        assert_caret(&mut ui, x);
    }
    // Text that is too long slides to keep the caret in view.
    ui.press(Key::End);
    ui.type_text(&" שלום".repeat(12));
    assert_caret(&mut ui, PADDING);
    ui.press(Key::Home);
    assert_caret(&mut ui, right);
    ui.press(Shortcut::command('a'));
    ui.type_text("abc");
    assert_caret(&mut ui, PADDING + width("abc"));
}
