//! How a window starts out.

use glam::DVec2;
use winit::{
    dpi::LogicalSize,
    window::{Fullscreen, Window, WindowAttributes},
};

/// How a window starts out. Anything that takes `impl Into<WindowOptions>` also takes just a title.
#[derive(Clone, Debug)]
pub struct WindowOptions {
    pub(crate) size: DVec2,
    pub(crate) attributes: WindowAttributes,
}

impl WindowOptions {
    /// A resizable window of 800 by 600 logical pixels.
    pub fn new(title: impl Into<String>) -> Self {
        Self { size: DVec2::new(800.0, 600.0), attributes: Window::default_attributes().with_title(title) }
    }

    /// With a scene of this size, in logical pixels. The window opens at whatever size the scene has once it is
    /// set up, or as near as the screen and the device allow.
    #[must_use]
    pub fn size(self, size: impl Into<DVec2>) -> Self {
        Self { size: size.into(), ..self }
    }

    /// With a size that the user cannot shrink it below, in logical pixels.
    #[must_use]
    pub fn min_size(self, size: impl Into<DVec2>) -> Self {
        self.with_winit(|attributes| attributes.with_min_inner_size(logical_size(size.into())))
    }

    /// With or without a border that the user can drag.
    #[must_use]
    pub fn resizable(self, resizable: bool) -> Self {
        self.with_winit(|attributes| attributes.with_resizable(resizable))
    }

    /// Covering the whole screen, or not.
    #[must_use]
    pub fn fullscreen(self, fullscreen: bool) -> Self {
        self.with_winit(|attributes| attributes.with_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None))))
    }

    /// With anything else that winit offers, such as an icon or a position.
    #[must_use]
    pub fn with_winit(self, edit: impl FnOnce(WindowAttributes) -> WindowAttributes) -> Self {
        Self { attributes: edit(self.attributes), ..self }
    }
}

impl<T: Into<String>> From<T> for WindowOptions {
    fn from(title: T) -> Self {
        Self::new(title)
    }
}

/// The nearest size that every desktop accepts for a window.
pub(crate) fn logical_size(size: DVec2) -> LogicalSize<f64> {
    const LONGEST_SIDE: f64 = 8192.0;
    size.map(|side| if side >= 1.0 { side.min(LONGEST_SIDE) } else { 1.0 }).to_array().into()
}
