//! Menu bars, context menus and submenus.

use std::time::Duration;

use thumbtack::{accesskit::Action, prelude::*};

use crate::{controls::listen, popups::add_button, poses::in_every_pose};

fn item(label: &'static str) -> MenuItem<&'static str> {
    MenuItem::new(label, label)
}

fn file_menu() -> Menu<&'static str> {
    let recent = Menu::new().item(item("One")).item(item("Two").shortcut(Shortcut::command('2')));
    Menu::new()
        .item(item("New").shortcut(Shortcut::command('n')))
        .item(item("Save").shortcut(Shortcut::command('s')).enabled(false))
        .separator()
        .submenu("Recent", recent)
        .item(item("Wrap").checked(false))
}

/// Adds a bar and a focused button, and returns what has been chosen since it was last asked.
fn set_up(ui: &mut Harness, stage: NodeId) -> impl Fn() -> Vec<(&'static str, bool)> + 'static {
    let bar = MenuBar::new().menu("File", file_menu()).menu("Edit", Menu::new().item(item("Undo")));
    ui.scene.add(stage, bar).dock(Anchors::STRETCH_TOP);
    add_button(ui, stage, "Other", [500.0, 400.0]);
    ui.focus("Other");
    let heard = listen::<MenuChosen<&str>>(ui, stage);
    move || heard().iter().map(|chosen| (chosen.command, chosen.checked)).collect()
}

#[test]
fn a_menu_bar_is_worked_by_mouse_and_leaves_the_focus_where_it_was() {
    in_every_pose(|ui, stage| {
        let (chosen, node_count) = (set_up(ui, stage), ui.scene.node_count());
        ui.hover("File");
        assert!(!ui.exists(Role::Menu));
        ui.click("Edit");
        ui.hover("File");
        assert!(ui.exists("New") && !ui.exists("Undo"));
        ui.click("Save");
        ui.hover("Recent");
        ui.advance(Duration::from_millis(300));
        // Cutting across another row does not lose the submenu.
        ui.hover("Wrap");
        ui.hover("Two");
        ui.advance(Duration::from_millis(300));
        ui.click("Two");
        assert_eq!(chosen(), [("Two", false)]);

        ui.mouse_down("File");
        ui.hover("Wrap");
        ui.mouse_up();
        assert_eq!(chosen(), [("Wrap", true)]);
        ui.click("File");
        assert!(ui.accessible((Role::MenuItemCheckBox, "Wrap")).is_checked());
        ui.click("Recent");
        ui.hover("New");
        ui.advance(Duration::from_millis(300));
        assert!(!ui.exists("One"));
        ui.click("File");
        assert!(ui.accessible("Other").focused);
        assert_eq!(ui.scene.node_count(), node_count);
    });
}

#[test]
fn a_menu_bar_is_worked_by_keys() {
    in_every_pose(|ui, stage| {
        let chosen = set_up(ui, stage);
        let steps = [
            (Key::F(10), "New"),
            (Key::ArrowDown, "Recent"),
            (Key::ArrowRight, "One"),
            (Key::ArrowUp, "Two"),
            (Key::ArrowLeft, "Recent"),
            (Key::Enter, "One"),
            (Key::Escape, "Recent"),
            (Key::Char('w'), "Wrap"),
            (Key::ArrowDown, "New"),
            (Key::ArrowRight, "Undo"),
            (Key::ArrowRight, "New"),
            (Key::Escape, "Other"),
            (Key::Tab, "File"),
            (Key::ArrowRight, "Edit"),
            (Key::ArrowDown, "Undo"),
            (Key::Enter, "Edit"),
        ];
        for (key, focused) in steps {
            ui.press(key);
            assert!(ui.accessible(focused).focused, "{key:?} should go to {focused}\n{}", ui.outline());
        }
        assert_eq!(chosen(), [("Undo", false)]);
    });
}

#[test]
fn shortcuts_choose_enabled_items_unless_a_dialog_is_open_or_the_bar_is_gone() {
    in_every_pose(|ui, stage| {
        let chosen = set_up(ui, stage);
        let bar = ui.find_as::<MenuBar<&str>>(Role::MenuBar);
        ui.scene.clear_focus();
        "ns2".chars().for_each(|key| _ = ui.press(Shortcut::command(key)));
        assert_eq!(chosen(), [("New", false), ("Two", false)]);
        ui.scene.node_mut(bar).item_mut(&"Save").unwrap().enabled = true;
        ui.press(Shortcut::command('s'));
        assert_eq!(chosen(), [("Save", false)]);

        Dialog::<()>::new("Wait").open(&mut ui.scene, stage);
        ui.press(Shortcut::command('n'));
        ui.press(Key::Escape);
        ui.act("File", Action::Click, None);
        assert_eq!(ui.accessible("New").keyboard_shortcut(), Some(Shortcut::command('n').to_string().as_str()));
        ui.scene.remove(bar);
        ui.settle();
        assert!(!ui.press(Shortcut::command('n')) && chosen().is_empty());
    });
}

#[test]
fn a_context_menu_opens_upright_at_the_pointer_and_by_key_and_finger() {
    in_every_pose(|ui, stage| {
        let area = ui.scene.add(stage, Panel::new()).set_frame([20.0, 20.0, 500.0, 300.0]).handle();
        let button = add_button(ui, area, "Card", [20.0, 20.0]);
        let menu = ui.scene.add(area, ContextMenu::new(file_menu())).handle();
        ui.scene.node_mut(menu).on(move |opening: &ContextMenuOpening, cx| {
            cx.scene().node_mut(menu).menu.item_mut(&"Save").unwrap().enabled = opening.target == button;
        });
        let chosen = listen::<MenuChosen<&str>>(ui, area);
        for (place, can_save) in [(By::from("Card"), true), (By::node(area).at([400.0, 20.0]), false)] {
            let at = ui.point_of(place.clone());
            ui.right_click(place);
            assert!(ui.accessible(Role::Menu).window_bounds.min.abs_diff_eq(at + DVec2::new(0.0, 2.0), 1e-6));
            assert_eq!(ui.accessible("Save").is_disabled(), !can_save);
        }
        ui.click("New");
        ui.focus("Card");
        ui.press(Key::ContextMenu);
        ui.press(Key::End);
        ui.press(Key::Space);
        ui.press(Shortcut::command('2'));
        ui.long_press("Card");
        ui.tap("Wrap");
        let heard: Vec<_> = chosen().iter().map(|chosen| (chosen.command, chosen.checked)).collect();
        assert_eq!(heard, [("New", false), ("Wrap", true), ("Two", false), ("Wrap", false)]);
    });
}

#[test]
fn a_menu_taller_than_the_window_scrolls() {
    in_every_pose(|ui, stage| {
        let button = add_button(ui, stage, "More", [100.0, 100.0]);
        let chosen = listen::<MenuChosen<u32>>(ui, button);
        let menu = (0..200_u32).fold(Menu::new(), |menu, n| menu.item(MenuItem::new(format!("Item {n}"), n)));
        menu.open(&mut ui.scene, button, Popup::new());
        assert!(Rect::from_origin_size([0.0; 2], ui.scene.size()).encloses(ui.accessible(Role::Menu).window_bounds));
        ui.press(Key::End);
        ui.click("Item 198");
        assert_eq!(chosen()[0].command, 198);
    });
}

#[test]
fn menus_and_the_dialogs_they_open_take_no_room_in_a_flex_root() {
    let mut ui = Harness::new([600.0, 400.0]);
    ui.scene.node_mut(Scene::ROOT).set_layout(Flex::column().gap(10.0));
    ui.scene.add(Scene::ROOT, MenuBar::new().menu("File", file_menu())).on(|_: &MenuChosen<&str>, cx| {
        Dialog::new("Sure?").default_button(Button::new("Yes"), ()).open(cx.scene(), Scene::ROOT);
    });
    let tabs = ui.scene.add(Scene::ROOT, Tabs::new()).handle();
    let page = ui.scene.add(tabs, TabPage::new("Page")).set_layout(Flex::column().padding(5.0)).handle();
    ui.scene.add(page, Button::new("Work"));
    ui.scene.add(page, Tooltip::new("Help"));
    ui.focus("Work");
    ui.click("File");
    ui.click("New");
    ui.frame();
    assert_eq!(ui.scene.node_mut(tabs).frame().to_array(), [0.0, 46.0, 600.0, 82.0]);
    assert!(ui.accessible(Role::Dialog).window_bounds.center().abs_diff_eq([300.0, 200.0].into(), 1e-9));
    ui.press(Key::Enter);
    assert!(ui.accessible("Work").focused && !ui.exists(Role::Dialog));
    assert_eq!(ui.scene.take_problems(), []);
}
