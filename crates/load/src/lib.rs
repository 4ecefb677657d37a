//! Loads SVG and scene files into a Thumbtack scene, as ordinary nodes, and saves scene files.
//!
//! ```
//! use thumbtack_load::Document;
//! use thumbtack_paint::Color;
//! use thumbtack_tree::Scene;
//! use thumbtack_widgets::Shape;
//!
//! // `Document::open` reads the same from a file.
//! let drawing = Document::from_svg(r#"<svg viewBox="0 0 20 20"><circle id="sun" cx="10" cy="10" r="8"/></svg>"#)?;
//! let mut scene = Scene::new([200.0, 200.0]);
//! drawing.add_to(&mut scene, Scene::ROOT);
//!
//! if let Some(sun) = scene.find_as::<Shape>("sun") {
//!     scene.node_mut(sun).set_fill(Color::hex(0xfacc15));
//! }
//! assert_eq!(scene.hit_test([10.0, 10.0]), scene.find("sun"));
//! # Ok::<(), thumbtack_load::LoadError>(())
//! ```

mod document;
mod error;
mod input;
mod limits;
mod live;
mod output;
mod scene_file;
mod svg;

pub use document::{Document, Loaded};
pub use error::LoadError;
pub use live::{LiveFile, LiveView};
pub use output::replace_file;
pub use scene_file::{
    FieldValue, NodeType, NodeTypes, SaveError, Spelling, TextList, TextTable, TextTree, TextTreeItem,
};
pub use schemars;
pub use svg::Svg;
