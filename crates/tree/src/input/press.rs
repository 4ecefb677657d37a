//! One pointer from its press to its release, and who owns it.

use std::{collections::VecDeque, time::Duration};

use glam::DVec2;

use super::missing_from;
use crate::{Drag, DragEnded, NodeId, Pointer, PointerCancelled, PointerId, Scene, TimerId};

/// How far back the moves that make up a drag's velocity go.
const VELOCITY_WINDOW: Duration = Duration::from_millis(100);
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(400);

pub(super) struct Press {
    pub pointer: Pointer,
    /// From the root to the pressed node, or to the owner. Empty once the owner is gone.
    pub route: Vec<NodeId>,
    /// Whether the last node of the route owns the gesture.
    pub claimed: bool,
    pub consumed: bool,
    pub may_click: bool,
    pub dragging: bool,
    pub pinching: bool,
    pub long_press: Option<TimerId>,
    pub origin: DVec2,
    /// Where it was at the last drag event.
    pub reported: DVec2,
    pub trail: VecDeque<(Duration, DVec2)>,
}

impl Press {
    pub fn owner(&self) -> Option<NodeId> {
        self.route.last().copied().filter(|_| self.claimed)
    }

    /// The nodes that get its events.
    pub fn audience(&self) -> &[NodeId] {
        &self.route[if self.claimed { self.route.len().saturating_sub(1) } else { 0 }..]
    }

    pub fn is_past_threshold(&self) -> bool {
        self.pointer.window_position.distance(self.origin) > drag_threshold(self.pointer.id)
    }

    pub fn move_to(&mut self, at: DVec2, now: Duration) {
        (self.pointer.position, self.pointer.window_position) = (at, at);
        self.trail.retain(|&(time, _)| now - time <= VELOCITY_WINDOW);
        // One sample a moment keeps the trail short, but the first is where the stretch began.
        if self.trail.len() > 1 && self.trail.back().is_some_and(|sample| sample.0 == now) {
            self.trail.pop_back();
        }
        self.trail.push_back((now, at));
    }

    /// The drag so far, in the window's space.
    pub fn drag(&self, now: Duration) -> Drag {
        let at = self.pointer.window_position;
        let oldest = self.trail.iter().find(|&&(time, _)| time < now && now - time <= VELOCITY_WINDOW);
        let velocity = oldest.map_or(DVec2::ZERO, |&(time, from)| (at - from) / (now - time).as_secs_f64());
        let delta = at - self.reported;
        let (pointer, offset) = (self.pointer, at - self.origin);
        Drag { pointer, offset, delta, parent_delta: delta, window_delta: delta, velocity, cancelled: false }
    }
}

/// In the window's logical pixels, so that it feels the same at any zoom.
fn drag_threshold(pointer: PointerId) -> f64 {
    if pointer == PointerId::Mouse { 4.0 } else { 7.0 }
}

/// The last press, which the next may repeat.
pub(super) struct LastClick {
    pub pointer: Pointer,
    pub time: Duration,
}

impl LastClick {
    pub fn is_repeated_by(&self, pointer: &Pointer, now: Duration) -> bool {
        let is_mouse = |pointer: &Pointer| pointer.id == PointerId::Mouse;
        (is_mouse(pointer), pointer.button) == (is_mouse(&self.pointer), self.pointer.button)
            && now - self.time <= DOUBLE_CLICK_TIME
            && pointer.window_position.distance(self.pointer.window_position) <= 2.0 * drag_threshold(pointer.id)
    }
}

impl Scene {
    /// Whether a pointer was pressed on the node or a descendant, and the node is still in that gesture.
    pub fn is_pressed(&self, node: impl Into<NodeId>) -> bool {
        let node = node.into();
        self.input.presses.iter().any(|press| press.audience().contains(&node))
    }

    /// The node that has [claimed](crate::EventContext::claim) a pointer's gesture.
    pub fn gesture_owner(&self, pointer: PointerId) -> Option<NodeId> {
        self.press(pointer)?.owner()
    }

    /// Hands a pressed pointer's gesture to any node, even if another owns it. Returns false if the pointer is not
    /// pressed, or the node is hidden, detached or disabled.
    pub fn capture_pointer(&mut self, pointer: PointerId, node: impl Into<NodeId>) -> bool {
        let node = node.into();
        let Some(index) = self.press_index(pointer).filter(|_| self.is_reachable(node)) else { return false };
        if self.input.presses[index].owner() != Some(node) {
            let (route, press) = (self.route_to(node), &mut self.input.presses[index]);
            let losers = press.audience().iter().copied().filter(|&other| other != node).collect();
            press.may_click &= press.audience().contains(&node) && !press.is_past_threshold();
            self.cancel_for(index, losers);
            let press = &mut self.input.presses[index];
            (press.route, press.claimed, press.consumed) = (route, true, true);
            self.input.hover.stale = true;
        }
        true
    }

    /// Ends a pointer's gesture without a click, and returns whether it had begun over a node.
    pub fn cancel_gesture(&mut self, pointer: PointerId) -> bool {
        let Some(index) = self.press_index(pointer) else { return false };
        self.cancel_for(index, self.input.presses[index].audience().to_vec());
        self.end_press(index).consumed
    }

    pub(super) fn claim(&mut self, pointer: PointerId, node: NodeId) -> bool {
        self.press(pointer).is_some_and(|press| !press.claimed || press.owner() == Some(node))
            && self.capture_pointer(pointer, node)
    }

    pub(super) fn press(&self, pointer: PointerId) -> Option<&Press> {
        Some(&self.input.presses[self.press_index(pointer)?])
    }

    pub(super) fn press_mut(&mut self, pointer: PointerId) -> Option<&mut Press> {
        self.input.presses.iter_mut().find(|press| press.pointer.id == pointer)
    }

    pub(super) fn press_index(&self, pointer: PointerId) -> Option<usize> {
        self.input.presses.iter().position(|press| press.pointer.id == pointer)
    }

    pub(super) fn end_press(&mut self, index: usize) -> Press {
        let press = self.input.presses.remove(index);
        if let Some(timer) = press.long_press {
            self.cancel_timer(timer);
        }
        self.input.hover.stale = true;
        press
    }

    /// Queues the end of the owner's drag, if it has one, and a cancel for each of `losers`.
    pub(super) fn cancel_for(&mut self, index: usize, losers: Vec<NodeId>) {
        let (now, press) = (self.now(), &mut self.input.presses[index]);
        let drag = Drag { velocity: DVec2::ZERO, cancelled: true, ..press.drag(now) };
        let dragged = if std::mem::take(&mut press.dragging) { press.audience().to_vec() } else { Vec::new() };
        self.notify(dragged, DragEnded(drag));
        self.notify(losers, PointerCancelled(drag.pointer));
    }

    pub(super) fn prune_presses(&mut self) {
        for index in 0..self.input.presses.len() {
            let press = &self.input.presses[index];
            let Some(kept) = self.surviving(&press.route) else { continue };
            let target_survives = kept.last() == press.route.last();
            if !press.claimed {
                self.cancel_for(index, missing_from(&press.route, &kept));
            } else if !target_survives {
                self.cancel_for(index, press.audience().to_vec());
            }
            let press = &mut self.input.presses[index];
            press.may_click &= target_survives;
            press.route = if press.claimed && !target_survives { Vec::new() } else { kept };
        }
    }
}
