//! What a window, a host or a test tells the scene.

use std::path::PathBuf;

use glam::DVec2;

use crate::{Ime, Key, Modifiers};

/// One thing that the user did, for [`Scene::handle_input`](crate::Scene::handle_input). Positions are in the
/// window's logical pixels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// The mouse, or a finger that is down, moved here.
    PointerMoved(PointerId, DVec2),
    /// A button was pressed here. A finger presses [`PointerButton::Primary`].
    PointerDown(PointerId, DVec2, PointerButton),
    /// A button was released here.
    PointerUp(PointerId, DVec2, PointerButton),
    /// The system took the pointer away, so its gesture ends without a click.
    PointerCancelled(PointerId),
    /// The mouse left the window. A drag goes on.
    PointerLeft,
    /// The wheel turned, or two fingers slid on a trackpad, where the mouse is.
    Wheel(WheelDelta),
    /// A trackpad pinch grew by this factor where the mouse is. 1 is no change.
    Pinch(f64),
    /// These modifiers are now held.
    Modifiers(Modifiers),
    /// A key was pressed.
    KeyDown {
        /// The key.
        key: Key,
        /// What it types, if anything.
        text: Option<String>,
        /// Whether this is a repeat of a held key.
        repeat: bool,
    },
    /// A key was released.
    KeyUp(Key),
    /// An input method did something.
    Ime(Ime),
    /// The window gained or lost the keyboard.
    WindowFocused(bool),
    /// Files were dropped from the desktop, where the mouse is.
    FilesDropped(Vec<PathBuf>),
}

/// The mouse, or one finger.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PointerId {
    /// The mouse.
    #[default]
    Mouse,
    /// A finger, by a number that stays the same while it is down.
    Touch(u64),
}

/// A button of a pointer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PointerButton {
    /// Usually the left button. A finger counts as this.
    #[default]
    Primary,
    /// Usually the right button.
    Secondary,
    /// The wheel's button.
    Middle,
    /// Back.
    Back,
    /// Forward.
    Forward,
    /// Any other, by the system's number.
    Other(u16),
}

/// How far a wheel asks content to move: right and down are positive, so turning toward the top of a page gives a
/// positive y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WheelDelta {
    /// Notches of a wheel.
    Lines(DVec2),
    /// Logical pixels, from a trackpad.
    Pixels(DVec2),
}

impl WheelDelta {
    /// The logical pixels in one line.
    pub const LINE: f64 = 48.0;

    /// The distance in logical pixels.
    pub fn pixels(self) -> DVec2 {
        match self {
            Self::Lines(lines) => lines * Self::LINE,
            Self::Pixels(pixels) => pixels,
        }
    }
}

impl Input {
    pub(super) fn is_valid(&self) -> bool {
        match self {
            Self::PointerMoved(_, at) | Self::PointerDown(_, at, _) | Self::PointerUp(_, at, _) => at.is_finite(),
            Self::Wheel(delta) => delta.pixels().is_finite(),
            Self::Pinch(factor) => factor.is_finite() && *factor > 0.0,
            _ => true,
        }
    }
}
