//! Editing on one line, which slides sideways to keep the caret in view.

use glam::DVec2;
use thumbtack_paint::{BoxStyle, Canvas, Rect};
use thumbtack_tree::{Clip, LayoutContext};

use super::{CARET_WIDTH, Editing};

/// What [`Editing`] needs besides to be a field of one line.
#[derive(Clone, Copy, Debug, Default)]
pub struct Line {
    /// How much of the text's start is out of view.
    scroll: f64,
    /// Most fields never overflow, and go without the cost of a clip.
    clip_radius: Option<f64>,
}

impl Line {
    pub fn size(editing: &Editing, widths: f64) -> DVec2 {
        let (sizes, text_height) = (editing.sizes, (1.3 * editing.editor.style().font_size()).ceil());
        DVec2::new(widths * sizes.control_height, sizes.control_height.max(text_height + sizes.spacing))
    }

    /// Places the text against the side that it reads from, leaving `trailing` free at the right.
    pub fn layout(&mut self, editing: &mut Editing, trailing: f64, cx: &mut LayoutContext<'_>) {
        let (id, bounds, padding) = (cx.id(), cx.bounds(), editing.padding());
        let room = (bounds.size().x - padding - trailing - CARET_WIDTH).max(0.0);
        let (text, is_rtl) = (editing.editor.size(0.0..0.0), editing.editor.is_rtl());
        if !editing.state.is_focused() && !editing.state.is_pressed() {
            self.scroll = 0.0;
        } else if text.x > room || self.scroll > 0.0 {
            let caret = editing.editor.caret_rect().min.x;
            let caret = if is_rtl { text.x - caret } else { caret };
            self.scroll = self.scroll.min(text.x - room).max(caret - room).min(caret).max(0.0);
        }
        let left = if is_rtl { room - text.x + self.scroll } else { -self.scroll };
        let origin = DVec2::new(bounds.min.x + padding + left, bounds.center().y - text.y / 2.0);
        let overflows = text.x > room || self.scroll > 0.0 || text.y > bounds.size().y;
        let clip_radius = overflows.then_some(editing.sizes.radius);
        if std::mem::replace(&mut self.clip_radius, clip_radius) != clip_radius {
            cx.scene().node_mut(id).set_clip(clip_radius.map(Clip::rounded));
            cx.repaint();
        }
        if std::mem::replace(&mut editing.origin, origin) != origin {
            cx.repaint();
        }
    }

    pub fn paint(self, editing: &Editing, trailing: f64, canvas: &mut Canvas) {
        editing.paint_inside(canvas);
        if self.clip_radius.is_some() {
            let (Rect { min, max }, fill) = (canvas.bounds(), editing.ground(&canvas.theme()).into());
            let cover = BoxStyle { fill, ..BoxStyle::default() };
            canvas.draw_box(Rect { min, max: max.with_x(min.x + editing.padding() - CARET_WIDTH) }, &cover);
            canvas.draw_box(Rect { min: min.with_x(max.x - trailing), max }, &cover);
        }
        editing.paint_outline(canvas);
    }
}
