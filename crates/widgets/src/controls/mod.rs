//! Buttons, fields and the other controls of a form. [`ControlState`] is what they share.

mod state;

pub use state::ControlState;
