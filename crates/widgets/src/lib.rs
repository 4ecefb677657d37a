//! The built-in Thumbtack node types. They use only the public API, so whatever they do, your own nodes can.

mod controls;
mod label;
mod marks;
mod panel;
mod picture;
mod popups;
mod scroll_view;
mod shape;
mod table_view;
mod type_ahead;
mod views;

pub use controls::*;
pub use label::Label;
pub use panel::Panel;
pub use picture::{ImageFit, Picture};
pub use popups::*;
pub use scroll_view::{ScrollDirection, ScrollStyle, ScrollView, Scrolled, Scrolling, Viewport, Zoomed};
pub use shape::Shape;
pub use table_view::*;
pub use views::*;
