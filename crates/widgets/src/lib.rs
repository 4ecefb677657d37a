//! The built-in Thumbtack node types. They use only the public API, so whatever they do, your own nodes can.

mod label;
mod panel;
mod picture;
mod shape;

pub use label::Label;
pub use panel::Panel;
pub use picture::{ImageFit, Picture};
pub use shape::Shape;
