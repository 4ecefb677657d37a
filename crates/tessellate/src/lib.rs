//! Paths, strokes and fill rules, turned into triangle meshes.

mod builder;
mod curve;
mod error;
mod path;
mod rect;
mod style;
mod svg;

pub use builder::PathBuilder;
pub use error::Error;
pub use glam::{DAffine2, DVec2, IVec2, UVec2};
pub use path::{Path, Segment};
pub use rect::{CornerRadii, Rect};
pub use style::{FillRule, LineCap, LineJoin, Projection, Stroke, Style};
