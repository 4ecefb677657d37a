//! The one error type that a program needs.

use std::fmt;

/// Anything that can go wrong in Thumbtack. Returned from `main`, it prints as its message.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The GPU could not be used.
    #[error(transparent)]
    Gpu(#[from] thumbtack_render::GpuError),
    /// A window could not be opened.
    #[cfg(feature = "window")]
    #[error(transparent)]
    Window(#[from] thumbtack_window::WindowError),
    /// An SVG or scene file could not be loaded.
    #[cfg(feature = "load")]
    #[error(transparent)]
    Load(#[from] thumbtack_load::LoadError),
    /// A scene could not be saved.
    #[cfg(feature = "load")]
    #[error(transparent)]
    Save(#[from] thumbtack_load::SaveError),
    /// An image could not be made.
    #[error(transparent)]
    Image(#[from] thumbtack_paint::ImageError),
    /// Path data could not be read.
    #[error(transparent)]
    Path(#[from] thumbtack_tessellate::Error),
    /// A colour could not be read.
    #[error(transparent)]
    Color(#[from] thumbtack_paint::ParseColorError),
    /// A node could not be given a new parent.
    #[error(transparent)]
    Reparent(#[from] thumbtack_tree::ReparentError),
    /// A file could not be read or written.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// An image to render would be empty or too large.
    #[error("cannot render {width} by {height} pixels: an image has from 1 pixel to 16,384 by 16,384 in all")]
    ImageSize {
        /// The width asked for.
        width: f64,
        /// The height asked for.
        height: f64,
    },
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
