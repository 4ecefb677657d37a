//! Cursors, roles and shortcuts.

use thumbtack_tree::{CursorIcon, Key, Modifiers, Role, Shortcut};

use crate::{FieldValue, Spelling};

words! {
    CursorIcon: Default ContextMenu Help Pointer Progress Wait Cell Crosshair Text VerticalText Alias Copy Move NoDrop
        NotAllowed Grab Grabbing EResize NResize NeResize NwResize SResize SeResize SwResize WResize EwResize NsResize
        NeswResize NwseResize ColResize RowResize AllScroll ZoomIn ZoomOut;
    Role: Alert AlertDialog Application Article Banner Blockquote Button Canvas Caption Cell CheckBox Code ColorWell
        ColumnHeader ComboBox Complementary ContentInfo DefaultButton Definition Details Dialog Document Emphasis Feed
        Figure FigureCaption Footer Form GenericContainer GraphicsDocument GraphicsObject GraphicsSymbol Grid GridCell
        Group Header Heading Image Label Legend Link List ListBox ListBoxOption ListItem Log Main Marquee Math Menu
        MenuBar MenuItem MenuItemCheckBox MenuItemRadio Meter MultilineTextInput Navigation Note Pane Paragraph
        ProgressIndicator RadioButton RadioGroup Region Row RowGroup RowHeader ScrollBar ScrollView Search SearchInput
        Section Slider SpinButton Splitter Status Strong Switch Tab TabList TabPanel Table Term Terminal TextInput Time
        Timer TitleBar Toolbar Tooltip Tree TreeGrid TreeItem Video Window;
}

/// The first name of a modifier is the one that is saved, so a shortcut suits the system that loads it.
const MODIFIERS: [(&str, Modifiers); 5] = [
    ("Command", Modifiers::COMMAND),
    ("Ctrl", Modifiers::CONTROL),
    ("Super", Modifiers::META),
    ("Alt", Modifiers::ALT),
    ("Shift", Modifiers::SHIFT),
];

/// Modifiers and a key, such as `"Command+Shift+S"`.
impl FieldValue for Shortcut {
    fn spelling() -> Spelling<Self> {
        Spelling::new().parsed(|text: String| parse(&text), print)
    }
}

fn parse(text: &str) -> Result<Shortcut, String> {
    let (mut rest, mut modifiers) = (text, Modifiers::empty());
    while let Some((word, after)) = rest.split_once('+')
        && let Some((_, modifier)) = MODIFIERS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word))
    {
        (rest, modifiers) = (after, modifiers | *modifier);
    }
    use Key::*;
    let named = [Space, Enter, Tab, Escape, Backspace, Delete, Insert, Home, End, PageUp, PageDown, ContextMenu];
    let mut named = named.into_iter().chain([ArrowLeft, ArrowRight, ArrowUp, ArrowDown]).chain((1..=35).map(F));
    let key =
        rest.parse::<char>().ok().map(Key::from).or_else(|| named.find(|key| name(*key).eq_ignore_ascii_case(rest)));
    key.map(|key| Shortcut::new(modifiers, key)).ok_or_else(|| {
        format!("{text:?} is not a shortcut: write it like \"Command+Shift+S\", \"Alt+Enter\" or \"F5\"")
    })
}

fn print(shortcut: &Shortcut) -> Option<String> {
    let (mut text, mut left) = (String::new(), shortcut.modifiers());
    for (name, modifier) in MODIFIERS {
        if left.contains(modifier) {
            left -= modifier;
            text = text + name + "+";
        }
    }
    Some(text + &name(shortcut.key()))
}

fn name(key: Key) -> String {
    match key {
        Key::Char(letter) => letter.to_ascii_uppercase().into(),
        Key::F(number) => format!("F{number}"),
        key => format!("{key:?}"),
    }
}
