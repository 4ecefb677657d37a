//! What controls emit. Each tells of something that the user did: a setter emits nothing.

/// The user ticked or cleared a [`Checkbox`](super::Checkbox), or flipped a [`Switch`](super::Switch).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Toggled(pub bool);

/// The user chose this option of a [`RadioGroup`](super::RadioGroup).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OptionChosen(pub usize);

/// The user changed the value of a [`Slider`](super::Slider) or a [`NumberField`](super::NumberField).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ValueChanged(pub f64);

/// The user changed the text of a [`TextField`](super::TextField).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextChanged(pub String);

/// The user pressed Enter in a [`TextField`](super::TextField), which holds this text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Submitted(pub String);

/// The user changed the text of a [`TextArea`](super::TextArea). The text may be long, so read it from the node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextEdited;
