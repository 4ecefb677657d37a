//! Which theme each node has.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use thumbtack_paint::{AnyColor, Theme};

use crate::{
    EventContext, LayoutContext, NodeId, NodeMut, NodeRef, Scene,
    arena::{Key, ROOT},
    slot::Flags,
};

pub(crate) struct Themes {
    light: Rc<Theme>,
    dark: Rc<Theme>,
    is_system_dark: bool,
    /// The nodes that were given a theme.
    own: FxHashMap<Key, Rc<Theme>>,
    /// Those and their descendants, so that no lookup climbs the tree.
    inherited: FxHashMap<Key, Rc<Theme>>,
}

impl Default for Themes {
    fn default() -> Self {
        let (light, dark) = (Theme::light().into(), Theme::dark().into());
        Self { light, dark, is_system_dark: false, own: FxHashMap::default(), inherited: FxHashMap::default() }
    }
}

impl Themes {
    #[inline]
    fn of_scene(&self) -> &Rc<Theme> {
        if self.is_system_dark { &self.dark } else { &self.light }
    }

    #[inline]
    pub fn of(&self, key: Key) -> &Rc<Theme> {
        self.inherited.get(&key).unwrap_or(self.of_scene())
    }

    #[inline]
    pub fn forget(&mut self, key: Key) {
        if !self.inherited.is_empty() {
            self.own.remove(&key);
            self.inherited.remove(&key);
        }
    }

    /// Passes a parent's theme to its child, and returns whether that is a change.
    #[inline]
    pub fn inherit(&mut self, key: Key, parent: Option<Key>) -> bool {
        if self.own.is_empty() && self.inherited.is_empty() {
            return false;
        }
        match self.own.get(&key).or_else(|| self.inherited.get(&parent?)).cloned() {
            Some(theme) => self.inherited.insert(key, theme.clone()).is_none_or(|old| !Rc::ptr_eq(&old, &theme)),
            None => self.inherited.remove(&key).is_some(),
        }
    }
}

impl Scene {
    /// The theme of every node that is not under one with [its own](NodeMut::set_theme).
    pub fn theme(&self) -> Rc<Theme> {
        self.themes.of_scene().clone()
    }

    /// Uses this theme, whatever the system prefers.
    pub fn set_theme(&mut self, theme: Theme) {
        self.follow_system(theme.clone(), theme);
    }

    /// Uses one of these themes, as the system prefers. A scene starts so, with [`Theme::light`] and [`Theme::dark`].
    pub fn follow_system(&mut self, light: Theme, dark: Theme) {
        self.change_themes(|themes| (themes.light, themes.dark) = (light.into(), dark.into()));
    }

    /// Says whether the system prefers a dark theme. A window does this for you.
    pub fn set_system_dark(&mut self, is_dark: bool) {
        if self.themes.is_system_dark != is_dark {
            self.change_themes(|themes| themes.is_system_dark = is_dark);
        }
    }

    fn change_themes(&mut self, change: impl FnOnce(&mut Themes)) {
        let old = self.theme();
        change(&mut self.themes);
        if self.theme() != old {
            for key in self.nodes.keys() {
                if self.nodes[key].stamp.is_some() && !self.themes.inherited.contains_key(&key) {
                    self.restyle(key);
                }
            }
        }
    }

    /// Tells a node its theme, and queues whatever of it has read one.
    #[inline]
    pub(crate) fn restyle(&mut self, key: Key) {
        if key == ROOT && matches!(self.background, AnyColor::Token(_)) {
            self.mark(ROOT, Flags::RECOMPOSED);
        }
        let slot = &mut self.nodes[key];
        if !slot.defers() && slot.node.restyle(self.themes.of(key)) {
            self.mark(key, Flags::VALUE_CHANGED);
        } else if slot.has(Flags::READS_THEME) {
            self.mark(key, Flags::NEEDS_LAYOUT | Flags::NEEDS_PAINT);
        }
    }

    fn read_theme(&mut self, node: NodeId) -> Rc<Theme> {
        let Some(key) = self.nodes.key(node) else { return self.theme() };
        self.nodes[key].flags |= Flags::READS_THEME;
        self.themes.of(key).clone()
    }
}

impl<T: ?Sized> NodeMut<'_, T> {
    /// Gives it and its descendants a theme of their own, or with `None` their parent's again.
    pub fn set_theme(&mut self, theme: impl Into<Option<Theme>>) -> &mut Self {
        match theme.into() {
            Some(theme) => self.scene.themes.own.insert(self.key, theme.into()),
            None => self.scene.themes.own.remove(&self.key),
        };
        self.scene.inherit(self.key);
        self
    }
}

impl<T: ?Sized> NodeRef<'_, T> {
    /// The theme that it has now: its own, its nearest ancestor's or the scene's.
    pub fn theme(&self) -> Rc<Theme> {
        self.scene.themes.of(self.key).clone()
    }

    /// The theme that it was [given](NodeMut::set_theme) itself.
    pub fn own_theme(&self) -> Option<&Theme> {
        Some(self.scene.themes.own.get(&self.key)?)
    }
}

impl LayoutContext<'_> {
    /// The node's theme. Once it has asked, it is laid out again whenever that changes.
    pub fn theme(&mut self) -> Rc<Theme> {
        self.scene.read_theme(self.id)
    }
}

impl EventContext<'_> {
    /// The node's theme.
    pub fn theme(&mut self) -> Rc<Theme> {
        let id = self.id();
        self.scene().read_theme(id)
    }
}
