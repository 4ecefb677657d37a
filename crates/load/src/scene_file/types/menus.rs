//! Menus and tooltips. A menu from a file has strings for its commands.

use thumbtack_widgets::{ContextMenu, Menu, MenuBar, MenuEntry, MenuItem, Side, Tooltip};

use crate::{FieldValue, NodeType, NodeTypes, Spelling, scene_file::record::Record};

words! { Side: Below Above Right Left; }

pub fn add(types: NodeTypes) -> NodeTypes {
    types.with(menu_bar()).with(context_menu()).with(tooltip())
}

fn menu_bar() -> NodeType<MenuBar<String>> {
    let menus = |bar: &MenuBar<String>| bar.menus().iter().map(|(label, items)| Titled::new(label, items)).collect();
    let with_menus =
        |bar, menus: Vec<Titled>| menus.into_iter().fold(bar, |bar: MenuBar<_>, it| bar.menu(it.label, it.items));
    NodeType::new("menu_bar", "A row of menus.", MenuBar::new).field("menus", "From the left.", menus, with_menus)
}

fn context_menu() -> NodeType<ContextMenu<String>> {
    let new = || ContextMenu::<String>::new(Menu::new());
    public!(NodeType::new("context_menu", "Gives its parent a menu.", new); menu as "items": "From the top.";)
}

fn tooltip() -> NodeType<Tooltip> {
    NodeType::new("tooltip", "Gives its parent a hint.", || Tooltip::new(""))
        .field("text", "What it says.", |it| it.text().to_owned(), |_, text| Tooltip::new(text))
        .field("side", "Where it shows.", Tooltip::current_side, Tooltip::side)
        .field("delay", "How many seconds it waits.", Tooltip::current_delay, Tooltip::delay)
}

/// A list of items, submenus and `"separator"`.
impl FieldValue for Menu<String> {
    fn spelling() -> Spelling<Self> {
        let add = |menu: Self, entry| match entry {
            MenuEntry::Item(item) => menu.item(item),
            MenuEntry::Separator => menu.separator(),
            MenuEntry::Submenu(label, items) => menu.submenu(label, items),
        };
        Spelling::new()
            .converted(
                None,
                move |rows: Vec<_>, _| Ok(rows.into_iter().fold(Self::new(), add)),
                |it, _| Some(it.entries().to_vec()),
            )
            .named("Menu")
    }
}

impl FieldValue for MenuEntry<String> {
    fn spelling() -> Spelling<Self> {
        Spelling::new()
            .like(|Line::Separator| Self::Separator, when!(Self::Separator => Line::Separator))
            .case(
                "submenu",
                |it: Titled| Self::Submenu(it.label, it.items),
                when!(Self::Submenu(label, items) => Titled::new(label, items)),
            )
            .like(Self::Item, when!(Self::Item(item) => item.clone()))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Line {
    Separator,
}

words! { Line: Separator; }

impl FieldValue for MenuItem<String> {
    fn spelling() -> Spelling<Self> {
        let labelled = |_, label: String| Self::new(label.clone(), label);
        let fields = Record::new(|| Self::new("", String::new()));
        let fields = public!(fields.field("label", "What it says.", |it| it.label.clone(), labelled).required();
            command: "What `MenuChosen<String>` carries. The default is its label.";
            shortcut: "The keys that choose it, such as \"Command+S\".";
            checked: "Whether it is ticked, if it can be.";
            enabled: "Whether it can be chosen.";
        );
        fields.into_spelling()
    }
}

/// A menu with a label.
#[derive(Clone, Default)]
struct Titled {
    label: String,
    items: Menu<String>,
}

impl Titled {
    fn new(label: &str, items: &Menu<String>) -> Self {
        Self { label: label.to_owned(), items: items.clone() }
    }
}

impl FieldValue for Titled {
    fn spelling() -> Spelling<Self> {
        public!(Record::new(Self::default); label: "What it says.", required; items: "From the top.";).into_spelling()
    }
}
