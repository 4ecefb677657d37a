//! SVG, through usvg.
//!
//! [`reader`] turns text into usvg's tree, once [`expansion`] has found it safe to. [`convert`] turns that into a
//! [`Drawing`], which lists the nodes to make. usvg recurses, and so do these: they run on a stack of their own, and
//! depth is limited first.

mod brushes;
mod convert;
mod drawing;
mod expansion;
mod filters;
mod fonts;
mod geometry;
mod icon;
mod patterns;
mod reader;
#[cfg(test)]
mod tests;
mod tile;

use std::path::{Path, PathBuf};

pub use drawing::Drawing;
pub use icon::Svg;

use crate::error::Result;

/// Parses an SVG. If it comes from `file`, it may use the images in that file's folder, which are added to `files`.
pub fn parse(text: &str, file: Option<&Path>, warnings: &mut Vec<String>, files: &mut Vec<PathBuf>) -> Result<Drawing> {
    let (tree, mut notes) = reader::read(text, file, files)?;
    let mut drawing = convert::convert(&tree, &mut notes.warnings)?;
    for part in &mut drawing.parts {
        part.label = notes.labels.remove(&part.name);
    }
    warnings.extend(notes.warnings);
    Ok(drawing)
}
