//! Colours, brushes, the [`Canvas`] that a Thumbtack node paints on, and the [`DisplayList`] that it records.
//!
//! Nothing here touches a GPU.
//!
//! ```
//! use thumbtack_paint::{Canvas, Color, FillRule, Path, Rect};
//!
//! let mut canvas = Canvas::new(Rect::new(0.0, 0.0, 40.0, 40.0));
//! canvas.fill(&Path::circle([20.0, 20.0], 10.0), FillRule::NonZero, Color::hex(0x3b82f6));
//! let list = canvas.finish()?;
//! assert_eq!(list.items().len(), 1);
//! # Ok::<(), thumbtack_paint::NonFinite>(())
//! ```

mod brush;
mod canvas;
mod color;
mod display_list;
mod glyphs;
mod image;
mod theme;

pub use brush::{Brush, Extend, Gradient, GradientShape, Pattern, Sampling, Source};
pub use canvas::{BoxStyle, Canvas, NonFinite, Shadow, YAxis};
pub use color::{Color, ParseColorError};
pub use display_list::{BoxItem, DisplayList, Item};
pub use glyphs::{Glyph, GlyphRun};
pub use image::{Image, ImageError};
pub use theme::{AnyColor, Sizes, Theme, Token};
pub use thumbtack_tessellate::{
    CornerRadii, FillRule, LineCap, LineJoin, Path, PathBuilder, Projection, Rect, Stroke, Style,
};
