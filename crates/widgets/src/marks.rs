//! The small things that menus, lists and tabs all paint.

use glam::{DAffine2, DVec2};
use thumbtack_paint::{Canvas, Color, Rect, Theme};
use thumbtack_text::{StyledText, TextLayout, TextStyle, VerticalAlign};

use crate::controls::{DOWN, TICK, paint_icon, rounded};

/// One line of text in the middle of its box's height, which ends in an ellipsis if the box is too narrow.
pub(crate) fn one_line(text: impl Into<StyledText>) -> TextLayout {
    let mut layout = TextLayout::new(text, TextStyle::new());
    layout.set_wrap(false);
    layout.set_max_lines(Some(1));
    layout.set_vertical_align(VerticalAlign::Center);
    layout
}

/// The rows of menus and trees are a little tighter than controls.
pub(crate) fn row_height(theme: &Theme) -> f64 {
    theme.sizes.control_height - 4.0
}

/// A rectangle less some room at its left and its right.
pub(crate) fn between(rect: Rect, left: f64, right: f64) -> Rect {
    let min = rect.min + DVec2::new(left, 0.0);
    Rect { min, max: rect.max.with_x((rect.max.x - right).max(min.x)) }
}

/// An arrowhead that points along a unit vector.
pub(crate) fn paint_chevron(canvas: &mut Canvas, center: DVec2, toward: DVec2, color: Color) {
    let turn = DAffine2::from_cols(-toward.perp(), toward, center);
    canvas.with_transform(turn, |canvas| paint_icon(canvas, &DOWN, Rect::default().inflate(9.0), 2.0, color));
}

pub(crate) fn paint_tick(canvas: &mut Canvas, center: DVec2, color: Color) {
    paint_icon(canvas, &TICK, Rect::default().inflate(11.0).translate(center), 2.0, color);
}

/// A box with the corners of a control. The focus ring lies inside it, where no neighbour or clip can cover it.
pub(crate) fn paint_highlight(canvas: &mut Canvas, rect: Rect, fill: Color, shows_focus: bool) {
    let theme = canvas.theme();
    let ring = if shows_focus { theme.sizes.focus_ring_width } else { 0.0 };
    canvas.draw_box(rect, &rounded(theme.sizes.radius, fill, ring, theme.focus_ring));
}
