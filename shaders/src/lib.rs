//! The WGSL that the Thumbtack renderer runs, one job a file.
//!
//! Each module has the entry points `vertex` and `fragment`. Pipelines specialise a module through its `override`
//! constants, so that none carries a branch that it never takes.

macro_rules! wgsl {
    ($($file:literal),+) => { concat!($(include_str!(concat!("../", $file, ".wgsl"))),+) };
}

/// Rounded, bordered boxes with analytic edges. It needs a brush.
pub const BOX: &str = wgsl!("instance", "coverage", "clip", "box");
/// Paths and glyphs, from their coverage in the atlas. It needs a brush.
pub const MASK: &str = wgsl!("instance", "coverage", "clip", "mask");
/// Triangles of a mesh. It needs a brush.
pub const TRIANGLE: &str = wgsl!("instance", "coverage", "clip", "triangle");
/// The brush for colours, gradients and images.
pub const BRUSH: &str = wgsl!("brush");
/// Blurred boxes.
pub const SHADOW: &str = wgsl!("instance", "coverage", "clip", "shadow");
/// A layer onto the picture under it, with its shadow, opacity and blend mode.
pub const COMPOSITE: &str = wgsl!("instance", "coverage", "clip", "blend", "composite");
/// One axis of a Gaussian blur.
pub const BLUR: &str = wgsl!("instance", "blur");
/// The finished picture onto a target of any format.
pub const PRESENT: &str = wgsl!("present");

/// A module that needs a brush, with an app's code as that brush.
///
/// The app's code comes first, so that errors give its own line numbers. Our names get a prefix, so that it may use
/// any but `Pixel`, `vertex`, `fragment`, `LEVEL` and `CLIPPED`.
pub fn with_custom_brush(module: &str, code: &str) -> String {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let ours = [module, wgsl!("custom")].concat();
    let declared = ours.lines().filter_map(|line| match line.split_once(' ')? {
        ("fn" | "const" | "struct", rest) => rest.split(|c| !is_word(c)).next(),
        (first, rest) if first.starts_with("@group") => rest.split_once(':')?.0.rsplit(' ').next(),
        _ => None,
    });
    let private: Vec<_> = declared.filter(|name| !["Pixel", "vertex", "fragment"].contains(name)).collect();
    let mut whole = format!("{code}\n");
    for piece in ours.split_inclusive(|c| !is_word(c)) {
        if private.contains(&piece.trim_end_matches(|c| !is_word(c))) {
            whole.push_str("thumbtack_");
        }
        whole.push_str(piece);
    }
    whole
}
