//! What each key means in a text field, on Apple systems and elsewhere.

use thumbtack_text::CaretMotion;
use thumbtack_tree::{Key, Modifiers};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    Move(CaretMotion),
    Extend(CaretMotion),
    Delete(CaretMotion),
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
            (Key::Backspace, NONE, _) => Command::Delete(CaretMotion::Backward),
            (Key::Delete, NONE, _) => Command::Delete(CaretMotion::Forward),
            (Key::Backspace, ..) if chord == word => Command::Delete(CaretMotion::WordBackward),
            (Key::Delete, ..) if chord == word => Command::Delete(CaretMotion::WordForward),
            (Key::Backspace, Modifiers::META, _) if self.is_apple => Command::Delete(CaretMotion::LineStart),
            (Key::Char('h'), Modifiers::CONTROL, false) if self.is_apple => Command::Delete(CaretMotion::Backward),
            (Key::Char('d'), Modifiers::CONTROL, false) if self.is_apple => Command::Delete(CaretMotion::Forward),
            (Key::Char('k'), Modifiers::CONTROL, false) if self.is_apple => Command::Delete(CaretMotion::ParagraphEnd),
            (Key::Enter, NONE, _) if self.page.is_some() => Command::BreakLine,
            _ => return None,
        })
    }

    fn motion(&self, key: Key, chord: Modifiers) -> Option<CaretMotion> {
        let (command, word) = self.command_and_word();
        Some(match (key, chord) {
            (Key::ArrowLeft, NONE) => CaretMotion::Left,
            (Key::ArrowRight, NONE) => CaretMotion::Right,
            (Key::ArrowLeft, _) if chord == word => CaretMotion::WordLeft,
            (Key::ArrowRight, _) if chord == word => CaretMotion::WordRight,
            (Key::ArrowUp, NONE) if self.page.is_some() => CaretMotion::Up,
            (Key::ArrowDown, NONE) if self.page.is_some() => CaretMotion::Down,
            (Key::PageUp, NONE) => CaretMotion::PageUp(self.page?),
            (Key::PageDown, NONE) => CaretMotion::PageDown(self.page?),
            (Key::Home, NONE) => CaretMotion::LineStart,
            (Key::End, NONE) => CaretMotion::LineEnd,
            (Key::Home, _) if chord == command => CaretMotion::Start,
            (Key::End, _) if chord == command => CaretMotion::End,
            _ if !self.is_apple => return None,
            (Key::ArrowLeft, Modifiers::META) => CaretMotion::LineStart,
            (Key::ArrowRight, Modifiers::META) => CaretMotion::LineEnd,
            (Key::ArrowUp, Modifiers::META) => CaretMotion::Start,
            (Key::ArrowDown, Modifiers::META) => CaretMotion::End,
            (Key::ArrowUp, Modifiers::ALT) | (Key::Char('a'), Modifiers::CONTROL) => CaretMotion::ParagraphStart,
            (Key::ArrowDown, Modifiers::ALT) | (Key::Char('e'), Modifiers::CONTROL) => CaretMotion::ParagraphEnd,
            (Key::Char('b'), Modifiers::CONTROL) => CaretMotion::Backward,
            (Key::Char('f'), Modifiers::CONTROL) => CaretMotion::Forward,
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
            (Key::Char('a'), control, Some(Move(CaretMotion::ParagraphStart)), Some(SelectAll)),
            (Key::Char('a'), meta, Some(SelectAll), None),
            (Key::Char('Z'), meta | shift, Some(Redo), None),
            (Key::Char('y'), control, None, Some(Redo)),
            (Key::ArrowLeft, alt | shift, Some(Extend(CaretMotion::WordLeft)), None),
            (Key::ArrowLeft, control, None, Some(Move(CaretMotion::WordLeft))),
            (Key::Backspace, meta, Some(Delete(CaretMotion::LineStart)), None),
            (Key::Delete, shift, Some(Delete(CaretMotion::Forward)), Some(Cut)),
            // AltGr, which types.
            (Key::Char('z'), control | alt, None, None),
        ] {
            let meanings = [true, false].map(|is_apple| Keymap { is_apple, page: None }.command(key, modifiers));
            assert_eq!(meanings, [on_apple, elsewhere], "{modifiers:?} {key:?}");
        }
    }
}
