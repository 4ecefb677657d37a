//! Keys and input methods.

use thumbtack_tree::{Ime, Input, Key, Modifiers, Shortcut};
use thumbtack_window::App;

use super::{By, Harness};

impl<A: App> Harness<A> {
    /// Gives a node the keyboard focus.
    ///
    /// # Panics
    /// If it cannot have it.
    #[track_caller]
    pub fn focus(&mut self, target: impl Into<By>) {
        let target = target.into();
        let node = self.locate(&target).node;
        assert!(self.scene.set_focus(node), "{target} is not focusable, or is hidden, disabled or behind a dialog");
        self.catch_up();
    }

    /// Presses and releases a [`Key`] or a [`Shortcut`], and returns whether the scene consumed it.
    pub fn press(&mut self, keys: impl Into<Shortcut>) -> bool {
        let keys = keys.into();
        let modifiers = self.scene.modifiers() | keys.modifiers();
        let key = match keys.key() {
            Key::Char(letter) if modifiers.contains(Modifiers::SHIFT) => Key::Char(letter.to_ascii_uppercase()),
            key => key,
        };
        self.holding(modifiers, |ui| ui.stroke(key))
    }

    /// Types text a key at a time. A line break presses Enter, and a tab presses Tab.
    pub fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            self.stroke(match character {
                '\n' => Key::Enter,
                '\t' => Key::Tab,
                other => other.into(),
            });
        }
    }

    /// Holds modifier keys while `act` runs, as for a Shift+click.
    pub fn holding<R>(&mut self, modifiers: Modifiers, act: impl FnOnce(&mut Self) -> R) -> R {
        let before = self.scene.modifiers();
        self.input(Input::Modifiers(before | modifiers));
        let result = act(self);
        self.input(Input::Modifiers(before));
        result
    }

    /// Shows text that an input method is composing, with its caret at the end.
    ///
    /// # Panics
    /// If the focused node takes no text, so that an input method would be off.
    #[track_caller]
    pub fn ime_preedit(&mut self, text: &str) {
        self.catch_up();
        assert!(self.scene.ime_area().is_some(), "the input method is off, as no focused node has an `ime_area`");
        let caret = (!text.is_empty()).then_some(text.len()..text.len());
        self.input(Input::Ime(Ime::Preedit(text.into(), caret)));
    }

    /// Ends the composition with this text. It panics as [`Harness::ime_preedit`] does.
    #[track_caller]
    pub fn ime_commit(&mut self, text: &str) {
        self.ime_preedit("");
        self.input(Input::Ime(Ime::Commit(text.into())));
    }

    fn stroke(&mut self, key: Key) -> bool {
        let text = match key {
            Key::Char(character) => Some(character.into()),
            Key::Space => Some(" ".into()),
            _ => None,
        };
        let consumed = self.input(Input::KeyDown { key, text, repeat: false });
        self.input(Input::KeyUp(key));
        consumed
    }
}
