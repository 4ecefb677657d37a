//! The colours of scroll views and tables.

use thumbtack_paint::{AnyColor, Token};

/// How a [`ScrollView`](super::ScrollView) and a [`TableView`](crate::TableView) look. The default follows the theme.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScrollStyle {
    /// The width of a scrollbar's thumb.
    pub thumb_width: f64,
    /// A thumb at rest.
    pub thumb: AnyColor,
    /// A thumb that is under the mouse or being dragged.
    pub active_thumb: AnyColor,
    /// The ring that shows the keyboard focus.
    pub focus_ring: AnyColor,
    /// Behind a table's selected rows.
    pub selection: AnyColor,
    /// Behind every other row of a striped table.
    pub stripe: AnyColor,
}

impl Default for ScrollStyle {
    fn default() -> Self {
        Self {
            thumb_width: 6.0,
            thumb: Token::DisabledText.into(),
            active_thumb: Token::MutedText.into(),
            focus_ring: Token::FocusRing.into(),
            selection: Token::Selection.into(),
            stripe: Token::Hover.into(),
        }
    }
}
