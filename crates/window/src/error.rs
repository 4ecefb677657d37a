//! Why an app could not run.

use std::fmt;

use thumbtack_render::GpuError;
use winit::error::{EventLoopError, OsError};

/// Why an app could not start, or could not go on.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum WindowError {
    /// There is no desktop to put a window on.
    #[error(
        "there is no display to open a window on. Run this in a desktop session (DISPLAY or WAYLAND_DISPLAY must \
         name one) or under `xvfb-run`, or draw to an image instead"
    )]
    NoDisplay(#[source] OsError),
    /// The event loop failed, or this process has already run one.
    #[error("the event loop failed: {0}")]
    EventLoop(#[from] EventLoopError),
    /// The desktop refused to make a window.
    #[error("cannot open a window: {0}")]
    Window(#[from] OsError),
    /// No driver can draw to the window.
    #[error(
        "no graphics driver can draw to the window: {0}. Install a Vulkan driver (on Debian or Ubuntu, \
         mesa-vulkan-drivers), or choose another backend with WGPU_BACKEND"
    )]
    Surface(String),
    /// There is no adapter, or it gave no device.
    #[error(transparent)]
    Gpu(#[from] GpuError),
    /// The device refused a frame, or ran out of memory.
    #[error("drawing failed: {0}")]
    Drawing(String),
}

/// The same as `Display`, because this is what a `main` that returns the error prints.
impl fmt::Debug for WindowError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
