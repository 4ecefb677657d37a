//! Everything that opens above the page.

use thumbtack::prelude::*;

use super::Page;
use crate::kit::*;

pub const PAGE: Page = Page {
    name: "menus",
    title: "Menus and popups",
    summary: "Popups escape clips, stay in the window, and take the theme and the pose of what opened them.",
    build,
};

fn build(scene: &mut Scene, page: NodeId) {
    in_both_themes(scene, page, |scene, column| {
        menus(scene, column);
        dropdowns(scene, column);
        buttons(scene, column);
        turned(scene, column);
    });
}

fn item(label: &'static str) -> MenuItem<&'static str> {
    MenuItem::new(label, label)
}

fn edit_menu() -> Menu<&'static str> {
    let arrange = Menu::new().item(item("Bring to front")).item(item("Send to back"));
    Menu::new()
        .item(item("Cut").shortcut(Shortcut::command('x')))
        .item(item("Copy").shortcut(Shortcut::command('c')))
        .item(item("Paste").shortcut(Shortcut::command('v')).enabled(false))
        .separator()
        .submenu("Arrange", arrange)
}

fn menus(scene: &mut Scene, column: NodeId) {
    let recent = Menu::new().item(item("Floor plan.svg")).item(item("Wiring.svg")).separator().item(item("Clear list"));
    let file = Menu::new()
        .item(item("New").shortcut(Shortcut::command('n')))
        .item(item("Open…").shortcut(Shortcut::command('o')))
        .submenu("Open recent", recent)
        .separator()
        .item(item("Save").shortcut(Shortcut::command('s')).enabled(false))
        .item(item("Save as…").shortcut(Shortcut::command('s').shift()))
        .separator()
        .item(item("Save automatically").checked(true));
    let view = Menu::new().item(item("Rulers").checked(true)).item(item("Grid").checked(false));

    let section = section(scene, column, "Menu bar and context menu");
    let mut window = scene.add(section, Panel::new().fill(BACKDROP).radius(8.0).border(1.0, LINE));
    let window = window.set_height(130.0).handle();
    let inside = add_in(scene, window.id(), Group, cell(0, [1, 1]), 1.0);
    scene.node_mut(inside).set_clip(Clip::rounded(7.0));
    let bar = MenuBar::new().menu("File", file).menu("Edit", edit_menu()).menu("View", view);
    scene.add(inside, bar).dock(Anchors::STRETCH_TOP);
    let status =
        scene.add(inside, caption("Right-click here")).dock(Anchors::CENTER).set_position([0.0, 18.0]).handle();
    scene.add(window, ContextMenu::new(edit_menu()));
    scene.node_mut(window).on(move |chosen: &MenuChosen<&str>, cx| {
        cx.scene().node_mut(status).set_text(format!("You chose “{}”", chosen.command));
    });
}

fn dropdowns(scene: &mut Scene, column: NodeId) {
    let section = section(scene, column, "Dropdowns");
    let row = row(scene, section);
    labelled(scene, row, "Paper", Dropdown::new(["A3", "A4", "A5", "Letter", "Tabloid"]).with_chosen(1));
    labelled(
        scene,
        row,
        "One of 10,000",
        Dropdown::new((1..=10_000).map(|n| format!("Room {n}"))).placeholder("Choose…"),
    );
    labelled(scene, row, "Disabled", Dropdown::new(["Portrait"]).with_chosen(0)).set_enabled(false);
}

fn buttons(scene: &mut Scene, column: NodeId) {
    let section = section(scene, column, "Tooltip, popover and dialog");
    let row = row(scene, section);
    let help = scene.add(row, Button::new("Rest here")).handle();
    scene.add(help, Tooltip::new("A tooltip shows for the mouse, and for the keyboard too."));

    scene.add(row, Button::new("Filters")).on(|_: &Clicked, cx| {
        let (button, scene) = (cx.id(), cx.scene());
        let layout = Flex::column().padding(14.0).gap(8.0);
        let card = Popup::new().open(scene, button, PopupPanel).set_layout(layout).set_width(200.0).handle();
        scene.add(card, Checkbox::new("Unread only").checked(true));
        scene.add(card, Checkbox::new("With attachments"));
        labelled(scene, card.id(), "From the last", Dropdown::new(["Day", "Week", "Month"]).with_chosen(1));
    });

    scene.add(row, Button::new("Rename…")).on(|_: &Clicked, cx| {
        let (button, scene) = (cx.id(), cx.scene());
        let dialog = Dialog::new("Rename the drawing")
            .message("Links to it will keep working. People you have shared it with will see the new name.")
            .button(Button::new("Cancel"), false)
            .default_button(Button::new("Rename").primary(), true);
        let body = dialog.open(scene, button).body();
        scene.add(body, TextField::new().with_text("Floor plan")).set_accessible_label("Name");
    });
}

fn turned(scene: &mut Scene, column: NodeId) {
    let section = section(scene, column, "Under a transform");
    let stage = scene.add(section, Group).set_height(90.0).handle();
    let mut dropdown = scene.add(stage, Dropdown::new(["Turned", "And zoomed", "With its list"]).with_chosen(0));
    dropdown.dock(Anchors::CENTER).set_rotation(-0.2).set_scale(1.3).set_accessible_label("Pose");
}
