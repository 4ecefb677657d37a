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
mod custom;
mod display_list;
mod glyphs;
mod image;
mod theme;
mod triangles;

pub use brush::{Brush, ExtendMode, Gradient, GradientShape, Pattern, Sampling, Source};
pub use canvas::{BoxStyle, Canvas, NonFinite, Shadow, YAxis};
pub use color::{Color, ParseColorError};
pub use custom::{Produced, Producer, Wgsl};
pub use display_list::{BoxItem, DisplayList, Item};
pub use glyphs::{Glyph, GlyphRun};
pub use image::{Image, ImageError};
pub use theme::{AnyColor, Theme, ThemeSizes, Token};
pub use thumbtack_tessellate::{
    CornerRadii, FillRule, LineCap, LineJoin, Path, PathBuilder, Projection, Rect, Segment, Stroke, Style,
};
pub use triangles::{Corner, Triangles, TrianglesError};

/// A number that nothing else in the process has.
fn next_id() -> u64 {
    static NEXT: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(0);
    NEXT.fetch_add(1, std::sync::atomic::Ordering::Relaxed)
}
