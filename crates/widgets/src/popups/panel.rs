//! The raised box that popups show.

use thumbtack_paint::Canvas;
use thumbtack_tree::Node;

use crate::controls::rounded;

/// A raised box in the theme's colours, to hold a [`Popup`](crate::Popup)'s content.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PopupPanel;

impl Node for PopupPanel {
    fn paint(&self, canvas: &mut Canvas) {
        let theme = canvas.theme();
        let (bounds, radius) = (canvas.bounds(), theme.sizes.large_radius);
        canvas.box_shadow(bounds, radius, &theme.popup_shadow);
        canvas.draw_box(bounds, &rounded(radius, theme.raised, theme.sizes.border_width, theme.divider));
    }
}
