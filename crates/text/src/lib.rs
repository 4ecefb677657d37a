//! Fonts, shaping, line breaking and text editing for Thumbtack.
//!
//! A [`TextLayout`] measures and paints text, and needs no context: fonts belong to the process. An [`Editor`]
//! is the model behind a text field.
//!
//! ```
//! use thumbtack_paint::{Canvas, Color, Rect};
//! use thumbtack_text::{TextLayout, TextStyle};
//!
//! let text = TextLayout::new("Hello, world", TextStyle::new().size(20.0).bold());
//! let mut canvas = Canvas::new(Rect::from_origin_size([0.0, 0.0], text.measure(None)));
//! let bounds = canvas.bounds();
//! text.paint(&mut canvas, bounds, Color::BLACK);
//! ```

mod editor;
mod ellipsis;
mod fonts;
mod glyphs;
mod layout;
mod line;
mod shape;
mod style;
mod styled_text;
#[cfg(test)]
mod tests;

pub use editor::{CaretMotion, Editor, SelectionUnit};
pub use fonts::{FontError, register_font};
pub use layout::{TextAlign, TextLayout, VerticalAlign};
pub use style::{FontWeight, TextStyle};
pub use styled_text::StyledText;
