//! Paths, strokes and fill rules, turned into triangle meshes or anti-aliased coverage.
//!
//! ```
//! use thumbtack_tessellate::{DVec2, FillRule, Path, Projection, Rasterizer, Rect, Stroke, Style, Tessellator};
//!
//! let frame = Path::from_svg("M0 0 H40 V40 H0 Z M10.5 10 H30 V30 H10.5 Z")?;
//! let (style, projection) = (Style::from(FillRule::EvenOdd), Projection::default());
//!
//! // Triangles, ready to upload.
//! let mesh = Tessellator::default().stroke(&frame, &Stroke::new(2.0).dashes([4.0, 2.0]))?;
//! let bytes: &[u8] = bytemuck::cast_slice(&mesh.vertices);
//! assert_eq!(bytes.len(), mesh.vertices.len() * 8);
//!
//! // Pixels: the hole begins halfway across this one.
//! let coverage = Rasterizer::default().cover(&frame, &style, &projection, Rect::new(0.0, 0.0, 64.0, 64.0))?;
//! assert_eq!(coverage.alpha_at([10, 20]), 128);
//!
//! // Hit tests.
//! assert!(frame.contains(&style, DVec2::new(5.0, 5.0), &projection));
//! assert!(!frame.contains(&style, DVec2::new(20.0, 20.0), &projection));
//! # Ok::<(), thumbtack_tessellate::Error>(())
//! ```
//!
//! A [`Path`] is the geometry, a [`Style`] fills or strokes it, and a [`Projection`] places it on the output.
//! [`Tessellator`], [`Rasterizer`] and [`Path::contains`] all work from the same outline, so they agree. Geometry is
//! `f64` throughout, and the last two skip what does not show, so they stay quick and smooth under deep zoom.

mod builder;
mod curve;
mod dash;
mod error;
mod hit;
mod mesh;
mod outline;
mod path;
mod raster;
mod rect;
mod stroker;
mod style;
mod svg;
#[cfg(test)]
mod tests;
mod view;

pub use builder::PathBuilder;
pub use error::Error;
pub use glam::{DAffine2, DVec2, IVec2, UVec2, Vec2};
pub use mesh::{Mesh, Tessellator, Vertex};
pub use path::{Path, Segment};
pub use raster::{Coverage, Patch, Rasterizer};
pub use rect::{CornerRadii, Rect};
pub use style::{FillRule, LineCap, LineJoin, Projection, Stroke, Style};
