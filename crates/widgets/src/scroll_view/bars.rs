//! The scrollbars and the focus ring, which lie over the content.

use glam::DVec2;
use thumbtack_paint::{Rect, YAxis};
use thumbtack_tree::{EventContext, Handle, NodeId, Pointer, PointerButton, PointerId, Scene};

use super::{ScrollView, Viewport, gestures::Grip};
use crate::Panel;

/// Between a thumb and the view's edge.
const MARGIN: f64 = 3.0;
const SHORTEST_THUMB: f64 = 28.0;

#[derive(Debug, Default)]
pub(super) struct Bars {
    pub are_off: bool,
    pub hovered: Option<usize>,
    pub shows_ring: bool,
    /// The thumb of each axis, then the ring.
    panels: Vec<Handle<Panel>>,
}

impl Bars {
    pub fn add_to(&mut self, scene: &mut Scene, parent: NodeId) {
        let add = |_| scene.add(parent, Panel::new()).set_visible(false).set_ignores_hits(true).handle();
        self.panels = (0..3).map(add).collect();
    }
}

/// One scrollbar, in the view's space.
struct Bar {
    axis: usize,
    /// Where the thumb is at the least end of the content.
    first: Rect,
    /// How far it goes from there.
    travel: f64,
    /// How much of that way it has gone.
    fraction: f64,
}

impl Bar {
    fn thumb_at(&self, fraction: f64) -> Rect {
        self.first.translate(DVec2::AXES[self.axis] * self.travel * fraction)
    }

    /// The mouse can press anywhere along the bar. A finger must find the thumb, as it may mean to drag the content.
    fn is_under(&self, pointer: &Pointer) -> bool {
        let whole = self.first.union(self.thumb_at(1.0));
        let area = if pointer.id == PointerId::Mouse { whole } else { self.thumb_at(self.fraction) };
        area.inflate(MARGIN).contains(pointer.position)
    }
}

impl ScrollView {
    fn bar(&self, axis: usize) -> Option<Bar> {
        let Viewport { size, offset, .. } = self.viewport;
        let (overflow, width) = (self.along_axes(self.viewport.overflow()), self.style.thumb_width);
        let corner = if overflow[1 - axis] > 0.5 { width + MARGIN } else { 0.0 };
        let track = size[axis] - 2.0 * MARGIN - corner;
        if self.bars.are_off || overflow[axis] <= 0.5 || track <= 0.0 {
            return None;
        }
        let length = (track * size[axis] / (size[axis] + overflow[axis])).max(SHORTEST_THUMB.min(track / 2.0));
        let is_up = self.y_axis == YAxis::Up;
        let first = match axis {
            0 => Rect::new(MARGIN, if is_up { MARGIN } else { size.y - MARGIN - width }, length, width),
            _ => Rect::new(size.x - MARGIN - width, if is_up { MARGIN + corner } else { MARGIN }, width, length),
        };
        let fraction = match self.grip {
            // It stays under the pointer, even if the content's size is an estimate that changes.
            Some(Grip::Thumb { axis: held, fraction, .. }) if held == axis => fraction,
            _ => ((self.limits(self.viewport).max[axis] - offset[axis]) / overflow[axis]).clamp(0.0, 1.0),
        };
        Some(Bar { axis, first, travel: track - length, fraction })
    }

    fn bar_under(&self, pointer: &Pointer) -> Option<Bar> {
        (0..2).filter_map(|axis| self.bar(axis)).find(|bar| bar.is_under(pointer))
    }

    pub(super) fn show_bars(&self, scene: &mut Scene) {
        let style = &self.style;
        let active = if let Some(Grip::Thumb { axis, .. }) = self.grip { Some(axis) } else { self.bars.hovered };
        let thumb = |axis| {
            let (bar, color) = (self.bar(axis)?, if active == Some(axis) { style.active_thumb } else { style.thumb });
            Some((bar.thumb_at(bar.fraction), Panel::new().fill(color).radius(style.thumb_width / 2.0)))
        };
        let bounds = Rect::from_origin_size(DVec2::ZERO, self.viewport.size);
        let ring = self.bars.shows_ring.then(|| (bounds, Panel::new().border(2.0, style.focus_ring)));
        for (&panel, wanted) in self.bars.panels.iter().zip([thumb(0), thumb(1), ring]) {
            let Some(mut panel) = scene.get_mut(panel) else { continue };
            panel.set_visible(wanted.is_some());
            let Some((frame, look)) = wanted else { continue };
            // Rounding keeps the last digit of the size from changing as it moves, which would paint it again.
            panel.set_position(frame.min).set_size((frame.size() * 256.0).round() / 256.0);
            if *panel != look {
                *panel = look;
            }
        }
    }

    /// Takes a press that is on a bar. One beside the thumb brings the thumb to it.
    pub(super) fn press_bar(&mut self, pointer: &Pointer, cx: &mut EventContext<'_>) -> bool {
        let is_free = pointer.button == Some(PointerButton::Primary) && self.grip.is_none() && self.fingers.is_empty();
        let Some(bar) = self.bar_under(pointer).filter(|_| is_free && cx.claim(pointer.id)) else { return false };
        let Bar { axis, fraction, .. } = bar;
        let (thumb, at) = (bar.thumb_at(fraction), pointer.position[axis]);
        let is_on_thumb = (thumb.min[axis]..=thumb.max[axis]).contains(&at);
        let grabbed = if is_on_thumb { at - thumb.min[axis] } else { thumb.size()[axis] / 2.0 };
        self.grip = Some(Grip::Thumb { pointer: pointer.id, axis, grabbed, fraction });
        self.go_to(self.viewport, false);
        if !is_on_thumb {
            self.move_over_bars(pointer, cx);
        }
        true
    }

    /// Drags or lights a thumb, and returns whether anything changed.
    pub(super) fn move_over_bars(&mut self, pointer: &Pointer, cx: &mut EventContext<'_>) -> bool {
        let hovered = self.bar_under(pointer).filter(|_| pointer.button.is_none()).map(|bar| bar.axis);
        let was_hovered = std::mem::replace(&mut self.bars.hovered, hovered);
        match self.grip {
            Some(Grip::Thumb { pointer: id, axis, grabbed, .. }) if id == pointer.id => {
                let Some(bar) = self.bar(axis) else { return false };
                let fraction = ((pointer.position[axis] - grabbed - bar.first.min[axis]) / bar.travel).clamp(0.0, 1.0);
                self.slide_thumb(axis, bar.fraction, fraction);
                self.grip = Some(Grip::Thumb { pointer: id, axis, grabbed, fraction });
                cx.set_handled();
                true
            }
            _ => hovered != was_hovered,
        }
    }

    /// The content covers the same share of its way to an end as the thumb does. So it never moves against the thumb,
    /// and they reach the end together, however its size changes meanwhile.
    fn slide_thumb(&mut self, axis: usize, from: f64, to: f64) {
        let (limits, mut moved) = (self.limits(self.viewport), self.viewport);
        if from != to {
            let (end, left) = if to > from { (limits.min, (1.0 - to) / (1.0 - from)) } else { (limits.max, to / from) };
            moved.offset[axis] = end[axis] + (moved.offset[axis] - end[axis]) * left;
            self.go_to(moved, false);
        }
    }
}
