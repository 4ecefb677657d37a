//! The wheel and the trackpad.

use std::time::Duration;

use glam::DVec2;

use crate::{Modifiers, NodeId, Pinched, Scene, Wheel, WheelDelta};

/// A pause this long ends a run of wheel events.
const LATCH_TIME: Duration = Duration::from_millis(300);
/// So does moving the mouse this many logical pixels.
const LATCH_DISTANCE: f64 = 8.0;
/// The growth for one line of a zooming wheel.
const ZOOM_PER_LINE: f64 = 1.2;

/// The node that took the last wheel event. It is asked first for the rest of the run, so that a view that scrolls
/// under the mouse cannot take over.
pub(super) struct Latch {
    node: NodeId,
    time: Duration,
    position: DVec2,
}

impl Scene {
    pub(super) fn wheel(&mut self, raw: WheelDelta) -> bool {
        let (pointer, hit) = self.under_mouse();
        let (delta, position, time) = (raw.pixels(), pointer.window_position, self.now());
        if pointer.modifiers.intersects(Modifiers::CONTROL | Modifiers::COMMAND) && delta.y != 0.0 {
            let factor = ZOOM_PER_LINE.powf((delta.y / WheelDelta::LINE).clamp(-100.0, 100.0));
            if self.dispatch(&hit.route, Pinched { pointer, factor, delta: DVec2::ZERO }).is_some() {
                return true;
            }
        }
        let latch = self.input.latch.as_ref().filter(|latch| {
            time - latch.time < LATCH_TIME
                && latch.position.distance(position) < LATCH_DISTANCE
                && self.is_reachable(latch.node)
        });
        let route = latch.map_or(hit.route, |latch| self.route_to(latch.node));
        let Some(node) = self.dispatch(&route, Wheel { pointer, delta, raw }) else { return hit.over_node };
        self.input.latch = Some(Latch { node, time, position });
        true
    }

    pub(super) fn pinch(&mut self, factor: f64) -> bool {
        let (pointer, hit) = self.under_mouse();
        self.dispatch(&hit.route, Pinched { pointer, factor, delta: DVec2::ZERO }).is_some() || hit.over_node
    }
}
