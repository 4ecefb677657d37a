//! What a menu holds.

use thumbtack_tree::{Keystroke, NodeId, Scene, Shortcut};

use super::{Popup, menu_list::MenuList};

/// What a menu's items stand for: usually an enum of your own.
pub trait MenuCommand: Clone + PartialEq + 'static {}

impl<T: Clone + PartialEq + 'static> MenuCommand for T {}

/// Items, separators and submenus, for a [`MenuBar`](crate::MenuBar), a [`ContextMenu`](crate::ContextMenu) or
/// [`Menu::open`].
///
/// ```
/// # use thumbtack_tree::Shortcut;
/// # use thumbtack_widgets::{Menu, MenuItem};
/// #[derive(Clone, PartialEq)]
/// enum Action { Save, Wrap, Zoom(u32) }
///
/// let menu = Menu::new()
///     .item(MenuItem::new("Save", Action::Save).shortcut(Shortcut::command('s')))
///     .separator()
///     .item(MenuItem::new("Wrap lines", Action::Wrap).checked(true))
///     .submenu("Zoom", Menu::new().item(MenuItem::new("200%", Action::Zoom(200))));
/// ```
#[derive(Clone, Debug)]
pub struct Menu<T> {
    pub(super) entries: Vec<Entry<T>>,
}

/// One row of a [`Menu`].
#[derive(Clone, Debug)]
pub enum Entry<T> {
    /// Something to choose.
    Item(MenuItem<T>),
    /// A line.
    Separator,
    /// A label that opens another menu.
    Submenu(String, Menu<T>),
}

/// One line of a [`Menu`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MenuItem<T> {
    /// What it says.
    pub label: String,
    /// What [`MenuChosen`] carries.
    pub command: T,
    /// The keys that choose it while the menu is closed. They are shown beside it.
    pub shortcut: Option<Shortcut>,
    /// Whether it has a tick, if it is the kind that can. Choosing it switches that.
    pub checked: Option<bool>,
    /// Whether it can be chosen.
    pub enabled: bool,
}

/// The user chose an item of a menu, or pressed its shortcut.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MenuChosen<T> {
    /// The item's command.
    pub command: T,
    /// Whether the item now has a tick.
    pub checked: bool,
}

impl<T: MenuCommand> MenuItem<T> {
    /// An item that is enabled, with no tick and no shortcut.
    pub fn new(label: impl Into<String>, command: T) -> Self {
        Self { label: label.into(), command, shortcut: None, checked: None, enabled: true }
    }

    /// With a shortcut.
    #[must_use]
    pub fn shortcut(self, shortcut: impl Into<Shortcut>) -> Self {
        Self { shortcut: Some(shortcut.into()), ..self }
    }

    /// With a tick that choosing it switches on and off, and that starts like this.
    #[must_use]
    pub fn checked(self, checked: bool) -> Self {
        Self { checked: Some(checked), ..self }
    }

    /// Enabled, or greyed out.
    #[must_use]
    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    pub(super) fn chosen(&self) -> MenuChosen<T> {
        MenuChosen { command: self.command.clone(), checked: self.checked == Some(false) }
    }
}

impl<T> Default for Menu<T> {
    fn default() -> Self {
        Self { entries: Vec::new() }
    }
}

impl<T: MenuCommand> Menu<T> {
    /// An empty menu.
    pub fn new() -> Self {
        Self::default()
    }

    /// With one more item.
    #[must_use]
    pub fn item(self, item: MenuItem<T>) -> Self {
        self.with(Entry::Item(item))
    }

    /// With a line under what it has so far.
    #[must_use]
    pub fn separator(self) -> Self {
        self.with(Entry::Separator)
    }

    /// With an item that opens another menu. It is greyed out if that is empty.
    #[must_use]
    pub fn submenu(self, label: impl Into<String>, menu: Self) -> Self {
        self.with(Entry::Submenu(label.into(), menu))
    }

    /// The item that has this command, at any depth, to change it. A menu that is open shows that when it next opens.
    pub fn item_mut(&mut self, command: &T) -> Option<&mut MenuItem<T>> {
        let mut waiting: Vec<_> = self.entries.iter_mut().collect();
        while let Some(entry) = waiting.pop() {
            match entry {
                Entry::Item(item) if item.command == *command => return Some(item),
                Entry::Submenu(_, menu) => waiting.extend(&mut menu.entries),
                _ => {}
            }
        }
        None
    }

    /// Shows it as it is now, as a menu button does, and returns its node. [`MenuChosen`] is sent to `opener`.
    ///
    /// # Panics
    /// If `opener` was removed.
    #[track_caller]
    pub fn open(&self, scene: &mut Scene, opener: impl Into<NodeId>, popup: Popup) -> NodeId {
        let opener = opener.into();
        MenuList::open(scene, self.clone(), popup, opener, opener)
    }

    /// Its rows, from the top.
    pub fn entries(&self) -> &[Entry<T>] {
        &self.entries
    }

    /// What a key chooses, if it is the shortcut of an enabled item.
    pub(super) fn chosen_by(&self, stroke: &Keystroke) -> Option<MenuChosen<T>> {
        let is_pressed = |shortcut: Shortcut| shortcut.matches(stroke.key, stroke.modifiers);
        let mut waiting: Vec<_> = self.entries.iter().rev().collect();
        while let Some(entry) = waiting.pop() {
            match entry {
                Entry::Item(item) if item.enabled && item.shortcut.is_some_and(is_pressed) => {
                    return Some(item.chosen());
                }
                Entry::Submenu(_, menu) => waiting.extend(menu.entries.iter().rev()),
                _ => {}
            }
        }
        None
    }

    /// Switches the tick of an item that was chosen.
    pub(super) fn note(&mut self, chosen: &MenuChosen<T>) {
        if let Some(checked) = self.item_mut(&chosen.command).and_then(|item| item.checked.as_mut()) {
            *checked = chosen.checked;
        }
    }

    fn with(mut self, entry: Entry<T>) -> Self {
        self.entries.push(entry);
        self
    }
}

impl<T> Entry<T> {
    /// Its label, if the user can go to it.
    pub(super) fn enabled_label(&self) -> Option<&str> {
        match self {
            Self::Item(item) if item.enabled => Some(&item.label),
            Self::Submenu(label, menu) if !menu.entries.is_empty() => Some(label),
            _ => None,
        }
    }
}
