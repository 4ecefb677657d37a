//! Keys, modifiers and shortcuts.

use std::fmt;

/// A key, by what it means in the user's layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Key {
    /// A key that stands for a character, other than a space.
    Char(char),
    /// A function key, from 1.
    F(u8),
    /// The space bar.
    Space,
    /// Enter or Return.
    Enter,
    /// Tab.
    Tab,
    /// Escape.
    Escape,
    /// Deletes backward.
    Backspace,
    /// Deletes forward.
    Delete,
    /// Insert.
    Insert,
    /// The left arrow.
    ArrowLeft,
    /// The right arrow.
    ArrowRight,
    /// The up arrow.
    ArrowUp,
    /// The down arrow.
    ArrowDown,
    /// Home.
    Home,
    /// End.
    End,
    /// Page Up.
    PageUp,
    /// Page Down.
    PageDown,
    /// The key that opens a context menu.
    ContextMenu,
    /// Either Shift key.
    Shift,
    /// Either Control key.
    Control,
    /// Alt, or Option.
    Alt,
    /// Command, or the Windows key.
    Meta,
    /// Any other key.
    Other,
}

impl Key {
    fn lowercase(self) -> Self {
        match self {
            Self::Char(letter) => Self::Char(letter.to_lowercase().next().unwrap_or(letter)),
            key => key,
        }
    }
}

impl From<char> for Key {
    fn from(character: char) -> Self {
        if character == ' ' { Self::Space } else { Self::Char(character) }
    }
}

const APPLE: bool = cfg!(target_vendor = "apple");

bitflags::bitflags! {
    /// The modifier keys that are held.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Modifiers: u8 {
        /// Control.
        const CONTROL = 1;
        /// Alt, or Option.
        const ALT = 1 << 1;
        /// Shift.
        const SHIFT = 1 << 2;
        /// Command, or the Windows key.
        const META = 1 << 3;
    }
}

impl Modifiers {
    /// The platform's key for shortcuts: Command on Apple systems, and Control elsewhere.
    pub const COMMAND: Self = if APPLE { Self::META } else { Self::CONTROL };
}

/// A key with modifiers, for [`NodeMut::on_shortcut`](crate::NodeMut::on_shortcut). It displays as a menu shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shortcut {
    key: Key,
    modifiers: Modifiers,
}

impl Shortcut {
    /// A key with exactly these modifiers. The case of a letter does not matter.
    pub fn new(modifiers: Modifiers, key: impl Into<Key>) -> Self {
        Self { key: key.into().lowercase(), modifiers }
    }

    /// A key with the platform's [command key](Modifiers::COMMAND).
    pub fn command(key: impl Into<Key>) -> Self {
        Self::new(Modifiers::COMMAND, key)
    }

    /// With Shift as well.
    #[must_use]
    pub fn shift(self) -> Self {
        Self { modifiers: self.modifiers | Modifiers::SHIFT, ..self }
    }

    /// Its key, with a letter in lower case.
    pub fn key(self) -> Key {
        self.key
    }

    /// Its modifiers.
    pub fn modifiers(self) -> Modifiers {
        self.modifiers
    }

    /// Whether a key press is this shortcut. Digits and signs also match with Shift, as some layouts need it to
    /// type them.
    pub fn matches(self, key: Key, modifiers: Modifiers) -> bool {
        let may_need_shift = matches!(key, Key::Char(sign) if !sign.is_alphabetic());
        key.lowercase() == self.key
            && (modifiers == self.modifiers || may_need_shift && modifiers == self.shift().modifiers)
    }
}

impl From<Key> for Shortcut {
    fn from(key: Key) -> Self {
        Self::new(Modifiers::empty(), key)
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = if APPLE { ["⌃", "⌥", "⇧", "⌘"] } else { ["Ctrl+", "Alt+", "Shift+", "Super+"] };
        for (modifier, name) in Modifiers::all().iter().zip(names) {
            if self.modifiers.contains(modifier) {
                f.write_str(name)?;
            }
        }
        match self.key {
            Key::Char(letter) => write!(f, "{}", letter.to_uppercase()),
            Key::F(number) => write!(f, "F{number}"),
            key => write!(f, "{key:?}"),
        }
    }
}
