//! The colours of scroll views and tables.

use thumbtack_paint::Color;

/// How a [`ScrollView`](super::ScrollView) and a [`TableView`](crate::TableView) look. The default suits light and
/// dark grounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScrollStyle {
    /// The width of a scrollbar's thumb.
    pub thumb_width: f64,
    /// A thumb at rest.
    pub thumb: Color,
    /// A thumb that is under the mouse or being dragged.
    pub active_thumb: Color,
    /// The ring that shows the keyboard focus.
    pub focus_ring: Color,
    /// Behind a table's selected rows.
    pub selection: Color,
    /// Behind every other row of a striped table.
    pub stripe: Color,
}

impl Default for ScrollStyle {
    fn default() -> Self {
        let (grey, accent) = (Color::hex(0x7b8496), Color::hex(0x3563e9));
        Self {
            thumb_width: 6.0,
            thumb: grey.with_alpha(0.55),
            active_thumb: grey.with_alpha(0.95),
            focus_ring: accent.with_alpha(0.7),
            selection: accent.with_alpha(0.18),
            stripe: grey.with_alpha(0.08),
        }
    }
}
