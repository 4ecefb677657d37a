//! What the renderer keeps between frames for the part of the scene that is in or near the view.
//!
//! A node that has many descendants, a clip or an effect is a [`Space`](space::Space): it has a transform slot
//! on the GPU, so moving it touches nothing below it. A space's children are its members, kept in paint order in
//! [`Chunk`](chunk::Chunk)s. A small member is flattened into its chunk's quads; a large one is a space itself.

pub mod basis;
mod batch;
mod brush;
pub mod chunk;
pub mod clip;
mod clip_tiles;
mod flatten;
pub mod images;
pub mod masks;
pub mod picture;
mod quads;
pub mod record;
pub mod region;
pub mod space;
mod stamp;

pub use flatten::NODE_LIMIT;
