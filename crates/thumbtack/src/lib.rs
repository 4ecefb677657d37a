//! A retained-mode scene-graph UI toolkit on wgpu: any widget under any transform, and a frame that costs only
//! what changed.
//!
//! | Feature, on by default | Adds |
//! |---|---|
//! | `window` | `run`, `App`, and the winit methods of [`Embedded`] |
//! | `load` | SVG and scene files |
//! | `harness` | `Harness`, for tests. It needs `window`. |

mod embedded;
mod error;
#[cfg(feature = "harness")]
mod harness;
mod headless;
mod inspector;
#[cfg(doctest)]
mod manual;

pub use embedded::Embedded;
pub use error::Error;
pub use glam;
#[cfg(feature = "harness")]
pub use harness::{Accessible, By, Harness};
pub use headless::Headless;
pub use inspector::Inspector;
#[cfg(feature = "load")]
pub use thumbtack_load::*;
pub use thumbtack_paint::*;
pub use thumbtack_render::*;
pub use thumbtack_text::*;
pub use thumbtack_tree::*;
pub use thumbtack_widgets::*;
#[cfg(feature = "window")]
pub use thumbtack_window::*;
pub use wgpu;
#[cfg(feature = "window")]
pub use winit;

/// Opens a window, and returns when the last one has closed. `set_up` fills the scene and returns the [`App`], which
/// is `()` if it has no state. If it can fail, use [`try_run`].
///
/// A process can call this once, and must do so from its main thread on any system but Linux.
#[cfg(feature = "window")]
pub fn run<A: App>(
    options: impl Into<WindowOptions>,
    set_up: impl FnOnce(&mut Scene, Sender<A::Message>) -> A,
) -> Result<(), Error> {
    Ok(thumbtack_window::run(options, set_up)?)
}

/// What most programs use: `use thumbtack::prelude::*;`.
///
/// It leaves out [`Error`], which would hide the standard library's trait, and the parts of a
/// [`DisplayList`], which only a renderer reads.
pub mod prelude {
    pub use glam::{DAffine2, DVec2};
    #[cfg(feature = "load")]
    pub use thumbtack_load::*;
    pub use thumbtack_paint::{
        AnyColor, BoxStyle, Brush, Canvas, Color, Corner, CornerRadii, ExtendMode, FillRule, Gradient, GradientShape,
        Image, ImageError, LineCap, LineJoin, Path, PathBuilder, Pattern, Producer, Rect, Sampling, Segment, Shadow,
        Stroke, Theme, ThemeSizes, Token, Triangles, TrianglesError, Wgsl, YAxis,
    };
    pub use thumbtack_render::*;
    pub use thumbtack_text::*;
    pub use thumbtack_tree::*;
    pub use thumbtack_widgets::*;
    #[cfg(feature = "window")]
    pub use thumbtack_window::*;

    #[cfg(feature = "harness")]
    pub use crate::{Accessible, By, Harness};
    pub use crate::{Embedded, Headless, Inspector, glam, wgpu};
    #[cfg(feature = "window")]
    pub use crate::{run, winit};
}
