//! How much a file may ask for. Each limit is far above what real files need, and stops a bad one early.

/// The size of a file, also once it is decompressed or its entities are expanded.
pub const FILE_BYTES: usize = 128 << 20;
/// How deep nodes or elements may nest, counting what they refer to.
pub const DEPTH: usize = 1024;
/// The nodes of a scene file, or the elements and letters of an SVG once its references are expanded.
pub const NODES: usize = 1_000_000;
/// The keys and values of a scene file, or the attributes of an SVG.
pub const VALUES: usize = 10_000_000;
/// How deep the objects within one field of a scene file may nest.
pub const VALUE_DEPTH: usize = 64;
/// How deep scene files may include one another.
pub const INCLUDES: usize = 16;
/// The letters of one SVG text element, which usvg lays out in quadratic time.
pub const LETTERS: usize = 50_000;
/// The pixels of all the images in an SVG or a scene file together.
pub const IMAGE_PIXELS: usize = 100_000_000;
/// How deep SVG images may be embedded in one another.
pub const EMBEDDING: usize = 4;
