//! The WGSL that the Thumbtack renderer runs, one job a file.
//!
//! Each constant is a whole module with the entry points `vertex` and `fragment`. Pipelines specialise a module
//! through its `override` constants, so that none carries a branch that it never takes.

macro_rules! module {
    ($($file:literal),+) => { concat!($(include_str!(concat!("../", $file, ".wgsl"))),+) };
}

/// Rounded, bordered boxes with analytic edges.
pub const BOX: &str = module!("instance", "coverage", "clip", "brush", "box");
/// Paths and glyphs, from their coverage in the atlas.
pub const MASK: &str = module!("instance", "coverage", "clip", "brush", "mask");
/// Blurred boxes.
pub const SHADOW: &str = module!("instance", "coverage", "clip", "shadow");
/// A layer onto the picture under it, with its shadow, opacity and blend mode.
pub const COMPOSITE: &str = module!("instance", "coverage", "clip", "blend", "composite");
/// One axis of a Gaussian blur.
pub const BLUR: &str = module!("instance", "blur");
/// The finished picture onto a target of any format.
pub const PRESENT: &str = module!("present");
