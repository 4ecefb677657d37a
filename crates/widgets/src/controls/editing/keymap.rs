//! What each key means in a text field, on Apple systems and elsewhere.

use thumbtack_text::Motion;
use thumbtack_tree::{Key, Modifiers};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    Move(Motion),
    Extend(Motion),
    Delete(Motion),
    BreakLine,
    SelectAll,
    Copy,
    Cut,
    Paste,
    Undo,
    Redo,
}

pub(super) struct Keymap {
    pub is_apple: bool,
    /// How far a page key moves. A single line has none, and leaves Enter and the keys for up and down to others.
    pub page: Option<f64>,
}

const NONE: Modifiers = Modifiers::empty();

impl Keymap {
    pub fn command(&self, key: Key, modifiers: Modifiers) -> Option<Command> {
        let key = if let Key::Char(letter) = key { Key::Char(letter.to_ascii_lowercase()) } else { key };
        let (shift, chord) = (modifiers.contains(Modifiers::SHIFT), modifiers - Modifiers::SHIFT);
        if let Some(motion) = self.motion(key, chord) {
            return Some(if shift { Command::Extend(motion) } else { Command::Move(motion) });
        }
        let (command, word) = self.command_and_word();
        Some(match (key, chord, shift) {
            (Key::Char('a'), _, false) if chord == command => Command::SelectAll,
            (Key::Char('c'), _, false) if chord == command => Command::Copy,
            (Key::Char('x'), _, false) if chord == command => Command::Cut,
            (Key::Char('v'), ..) if chord == command => Command::Paste,
            (Key::Char('z'), _, false) if chord == command => Command::Undo,
            (Key::Char('z'), _, true) if chord == command => Command::Redo,
            (Key::Char('y'), Modifiers::CONTROL, false) if !self.is_apple => Command::Redo,
            (Key::Insert, Modifiers::CONTROL, false) if !self.is_apple => Command::Copy,
            (Key::Insert, NONE, true) if !self.is_apple => Command::Paste,
            (Key::Delete, NONE, true) if !self.is_apple => Command::Cut,
            (Key::Backspace, NONE, _) => Command::Delete(Motion::Backward),
            (Key::Delete, NONE, _) => Command::Delete(Motion::Forward),
            (Key::Backspace, ..) if chord == word => Command::Delete(Motion::WordBackward),
            (Key::Delete, ..) if chord == word => Command::Delete(Motion::WordForward),
            (Key::Backspace, Modifiers::META, _) if self.is_apple => Command::Delete(Motion::LineStart),
            (Key::Char('h'), Modifiers::CONTROL, false) if self.is_apple => Command::Delete(Motion::Backward),
            (Key::Char('d'), Modifiers::CONTROL, false) if self.is_apple => Command::Delete(Motion::Forward),
            (Key::Char('k'), Modifiers::CONTROL, false) if self.is_apple => Command::Delete(Motion::ParagraphEnd),
            (Key::Enter, NONE, _) if self.page.is_some() => Command::BreakLine,
            _ => return None,
        })
    }

    fn motion(&self, key: Key, chord: Modifiers) -> Option<Motion> {
        let (command, word) = self.command_and_word();
        Some(match (key, chord) {
            (Key::ArrowLeft, NONE) => Motion::Left,
            (Key::ArrowRight, NONE) => Motion::Right,
            (Key::ArrowLeft, _) if chord == word => Motion::WordLeft,
            (Key::ArrowRight, _) if chord == word => Motion::WordRight,
            (Key::ArrowUp, NONE) if self.page.is_some() => Motion::Up,
            (Key::ArrowDown, NONE) if self.page.is_some() => Motion::Down,
            (Key::PageUp, NONE) => Motion::PageUp(self.page?),
            (Key::PageDown, NONE) => Motion::PageDown(self.page?),
            (Key::Home, NONE) => Motion::LineStart,
            (Key::End, NONE) => Motion::LineEnd,
            (Key::Home, _) if chord == command => Motion::Start,
            (Key::End, _) if chord == command => Motion::End,
            _ if !self.is_apple => return None,
            (Key::ArrowLeft, Modifiers::META) => Motion::LineStart,
            (Key::ArrowRight, Modifiers::META) => Motion::LineEnd,
            (Key::ArrowUp, Modifiers::META) => Motion::Start,
            (Key::ArrowDown, Modifiers::META) => Motion::End,
            (Key::ArrowUp, Modifiers::ALT) | (Key::Char('a'), Modifiers::CONTROL) => Motion::ParagraphStart,
            (Key::ArrowDown, Modifiers::ALT) | (Key::Char('e'), Modifiers::CONTROL) => Motion::ParagraphEnd,
            (Key::Char('b'), Modifiers::CONTROL) => Motion::Backward,
            (Key::Char('f'), Modifiers::CONTROL) => Motion::Forward,
            _ => return None,
        })
    }

    /// The modifier for shortcuts, and the one that makes a key act on a word.
    fn command_and_word(&self) -> (Modifiers, Modifiers) {
        if self.is_apple { (Modifiers::META, Modifiers::ALT) } else { (Modifiers::CONTROL, Modifiers::CONTROL) }
    }
}

#[cfg(test)]
mod tests {
    use super::{Command::*, *};

    #[test]
    fn each_platform_has_its_own_shortcuts() {
        let (control, alt, meta, shift) = (Modifiers::CONTROL, Modifiers::ALT, Modifiers::META, Modifiers::SHIFT);
        for (key, modifiers, on_apple, elsewhere) in [
            (Key::Char('a'), control, Some(Move(Motion::ParagraphStart)), Some(SelectAll)),
            (Key::Char('a'), meta, Some(SelectAll), None),
            (Key::Char('Z'), meta | shift, Some(Redo), None),
            (Key::Char('y'), control, None, Some(Redo)),
            (Key::ArrowLeft, alt | shift, Some(Extend(Motion::WordLeft)), None),
            (Key::ArrowLeft, control, None, Some(Move(Motion::WordLeft))),
            (Key::Backspace, meta, Some(Delete(Motion::LineStart)), None),
            (Key::Delete, shift, Some(Delete(Motion::Forward)), Some(Cut)),
            // AltGr, which types.
            (Key::Char('z'), control | alt, None, None),
        ] {
            let meanings = [true, false].map(|is_apple| Keymap { is_apple, page: None }.command(key, modifiers));
            assert_eq!(meanings, [on_apple, elsewhere], "{modifiers:?} {key:?}");
        }
    }
}
