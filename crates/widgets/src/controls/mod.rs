//! Buttons, fields and the other controls of a form. [`ControlState`] is what they share.

#[macro_use]
mod macros;

mod button;
mod caption;
mod checkbox;
mod editing;
mod events;
mod icons;
mod number;
mod number_field;
mod progress;
mod radio;
mod slider;
mod state;
mod switch;
mod text_area;
mod text_field;

pub use button::{Button, ButtonLook};
pub use checkbox::Checkbox;
pub use events::*;
pub(crate) use icons::{DOWN, TICK, paint_icon};
pub use number_field::NumberField;
pub use progress::Progress;
pub use radio::RadioGroup;
pub use slider::Slider;
pub use state::ControlState;
pub(crate) use state::rounded;
pub use switch::Switch;
pub use text_area::TextArea;
pub use text_field::TextField;

/// How far a container may squeeze a control whose width does not come from its content.
const LEAST_WIDTH: f64 = 64.0;
