//! Every command, and the menus that offer them.

use thumbtack::prelude::*;

use super::{block::Kind, board::block_around, wire::Wire};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Open,
    Save,
    SaveAs,
    Undo,
    Redo,
    /// At a point of the window, or else in the middle of the view.
    Add(Kind, Option<DVec2>),
    Rename,
    Duplicate,
    Disconnect,
    Delete,
    SelectAll,
    /// Abandons a drag, or else clears the selection.
    Cancel,
    ZoomToSelection,
    ActualSize,
    Theme {
        dark: bool,
    },
}

pub fn menu_bar() -> MenuBar<Action> {
    let item = |label, action, key| MenuItem::new(label, action).shortcut(Shortcut::command(key));
    let file = Menu::new()
        .item(item("Open…", Action::Open, 'o'))
        .item(item("Save", Action::Save, 's'))
        .item(MenuItem::new("Save as…", Action::SaveAs).shortcut(Shortcut::command('s').shift()));
    let edit = Menu::new()
        .item(item("Undo", Action::Undo, 'z'))
        .item(MenuItem::new("Redo", Action::Redo).shortcut(Shortcut::command('z').shift()))
        .separator();
    let edit = with_block_items(edit).separator().item(item("Select all", Action::SelectAll, 'a'));
    let view = Menu::new()
        .item(item("Zoom to fit", Action::ZoomToSelection, 'f'))
        .item(MenuItem::new("Actual size", Action::ActualSize))
        .separator()
        .item(MenuItem::new("Light theme", Action::Theme { dark: false }))
        .item(MenuItem::new("Dark theme", Action::Theme { dark: true }));
    MenuBar::new().menu("File", file).menu("Edit", edit).menu("View", view)
}

fn with_block_items(menu: Menu<Action>) -> Menu<Action> {
    menu.item(MenuItem::new("Rename", Action::Rename).shortcut(Key::F(2)))
        .item(MenuItem::new("Duplicate", Action::Duplicate).shortcut(Shortcut::command('d')))
        .item(MenuItem::new("Disconnect", Action::Disconnect))
        .item(MenuItem::new("Delete", Action::Delete).shortcut(Key::Delete))
}

/// One menu serves the whole surface, and takes the items that suit what was clicked.
pub fn add_context_menu(scene: &mut Scene, surface: Handle<ScrollView>) {
    let menu = scene.add(surface, ContextMenu::new(Menu::<Action>::new())).handle();
    scene.node_mut(menu).on(move |opening: &ContextMenuOpening, cx| {
        let scene = cx.scene();
        scene.node_mut(menu).menu = if scene.typed::<Wire>(opening.target).is_some() {
            Menu::new().item(MenuItem::new("Delete wire", Action::Delete))
        } else if block_around(scene, opening.target).is_some() {
            with_block_items(Menu::new())
        } else {
            let at = Some(opening.window_position);
            let add = |kind: Kind| MenuItem::new(format!("Add {}", kind.name()), Action::Add(kind, at));
            let menu = Kind::ALL.map(add).into_iter().fold(Menu::new(), Menu::item);
            menu.separator().item(MenuItem::new("Zoom to fit", Action::ZoomToSelection))
        };
    });
}
