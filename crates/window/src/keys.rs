//! Winit's keys and modifiers as the scene's.

use thumbtack_tree::{Key, Modifiers};
use winit::keyboard::{self, KeyCode, ModifiersState, NamedKey, PhysicalKey};

#[rustfmt::skip]
const FUNCTION_KEYS: [NamedKey; 24] = {
    use NamedKey::*;
    [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, F13, F14, F15, F16, F17, F18, F19, F20, F21, F22, F23, F24]
};

#[rustfmt::skip]
const LETTER_KEYS: [KeyCode; 26] = {
    use KeyCode::*;
    [
        KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM,
        KeyN, KeyO, KeyP, KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
    ]
};

pub(crate) fn modifiers(state: ModifiersState) -> Modifiers {
    let mut modifiers = Modifiers::empty();
    modifiers.set(Modifiers::CONTROL, state.control_key());
    modifiers.set(Modifiers::ALT, state.alt_key());
    modifiers.set(Modifiers::SHIFT, state.shift_key());
    modifiers.set(Modifiers::META, state.super_key());
    modifiers
}

pub(crate) fn key(logical: &keyboard::Key, physical: PhysicalKey, held: Modifiers) -> Key {
    match logical {
        keyboard::Key::Named(named) => named_key(*named),
        keyboard::Key::Character(text) => {
            // A Greek or Russian layout has no "c" to copy with, so its shortcuts go by the key's place.
            let needs_latin = held.contains(Modifiers::COMMAND) && !text.is_ascii();
            let by_place = LETTER_KEYS.into_iter().zip('a'..).find(|&(code, _)| needs_latin && physical == code);
            by_place.map(|(_, letter)| letter).or(text.chars().next()).map_or(Key::Other, Key::from)
        }
        keyboard::Key::Dead(_) | keyboard::Key::Unidentified(_) => Key::Other,
    }
}

fn named_key(named: NamedKey) -> Key {
    match named {
        NamedKey::Space => Key::Space,
        NamedKey::Enter => Key::Enter,
        NamedKey::Tab => Key::Tab,
        NamedKey::Escape => Key::Escape,
        NamedKey::Backspace => Key::Backspace,
        NamedKey::Delete => Key::Delete,
        NamedKey::Insert => Key::Insert,
        NamedKey::ArrowLeft => Key::ArrowLeft,
        NamedKey::ArrowRight => Key::ArrowRight,
        NamedKey::ArrowUp => Key::ArrowUp,
        NamedKey::ArrowDown => Key::ArrowDown,
        NamedKey::Home => Key::Home,
        NamedKey::End => Key::End,
        NamedKey::PageUp => Key::PageUp,
        NamedKey::PageDown => Key::PageDown,
        NamedKey::ContextMenu => Key::ContextMenu,
        NamedKey::Shift => Key::Shift,
        NamedKey::Control => Key::Control,
        NamedKey::Alt => Key::Alt,
        NamedKey::Super | NamedKey::Meta => Key::Meta,
        _ => FUNCTION_KEYS.into_iter().zip(1..).find(|&(key, _)| key == named).map_or(Key::Other, |(_, n)| Key::F(n)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shortcuts_follow_the_layout_unless_it_has_no_latin_letter() {
        let on_c_key = |text: &str, held| key(&keyboard::Key::Character(text.into()), KeyCode::KeyC.into(), held);
        assert_eq!(on_c_key("j", Modifiers::COMMAND), Key::Char('j'));
        assert_eq!(on_c_key("ψ", Modifiers::COMMAND), Key::Char('c'));
        assert_eq!(on_c_key("ψ", Modifiers::empty()), Key::Char('ψ'));
    }

    #[test]
    fn function_keys_count_from_one() {
        assert_eq!([NamedKey::F1, NamedKey::F12, NamedKey::Copy].map(named_key), [Key::F(1), Key::F(12), Key::Other]);
    }
}
