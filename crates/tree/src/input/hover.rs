//! What the mouse is over.

use glam::DVec2;

use super::{dispatch::shared_length, missing_from};
use crate::{CursorIcon, NodeId, Pointer, PointerEntered, PointerId, PointerLeft, Scene, slot::Flags};

#[derive(Default)]
pub(crate) struct Hover {
    /// Where the mouse is, or was last.
    position: DVec2,
    in_window: bool,
    route: Vec<NodeId>,
    /// Whether anything has moved or been painted since the route was found.
    pub stale: bool,
}

/// What is under a point.
pub(super) struct Hit {
    /// From the root to the deepest enabled node. Over nothing, it is the root alone.
    pub route: Vec<NodeId>,
    pub over_node: bool,
    pub over_disabled: bool,
}

impl Scene {
    /// Where the mouse is, if it is in the window.
    pub fn mouse_position(&self) -> Option<DVec2> {
        self.input.hover.in_window.then_some(self.input.hover.position)
    }

    /// Whether the mouse is over the node or a descendant. During a press only the nodes in the gesture can be.
    pub fn is_hovered(&self, node: impl Into<NodeId>) -> bool {
        self.input.hover.route.contains(&node.into())
    }

    /// The cursor to show: that of the deepest node that has one, among those pressed or else those hovered.
    pub fn cursor(&self) -> CursorIcon {
        let route = self.press(PointerId::Mouse).map_or(&self.input.hover.route, |press| &press.route);
        let cursor = route.iter().rev().find_map(|&id| self.nodes[self.nodes.key(id)?].extras.as_ref()?.cursor);
        cursor.unwrap_or_default()
    }

    pub(super) fn hit_route(&mut self, at: DVec2) -> Hit {
        let hit = self.hit_test(at);
        let mut route = self.route_to(hit.unwrap_or(Self::ROOT.id()));
        let full_length = route.len();
        route.retain(|id| !self.nodes[id.index].has(Flags::DISABLED));
        Hit { over_node: hit.is_some(), over_disabled: route.len() < full_length, route }
    }

    pub(super) fn under_mouse(&mut self) -> (Pointer, Hit) {
        let at = self.input.hover.position;
        (self.pointer_at(PointerId::Mouse, at), self.hit_route(at))
    }

    /// Notes where a pointer is, and returns what is under it.
    pub(super) fn track(&mut self, id: PointerId, at: DVec2) -> Hit {
        if id != PointerId::Mouse {
            return self.hit_route(at);
        }
        (self.input.hover.position, self.input.hover.in_window) = (at, true);
        self.refresh_hover()
    }

    pub(super) fn mouse_left(&mut self) {
        self.input.hover.in_window = false;
        self.set_hover(Vec::new());
    }

    pub(crate) fn hover_is_stale(&self) -> bool {
        let hover = &self.input.hover;
        hover.in_window && (hover.stale || !self.layout_queue.is_empty() || !self.paint_queue.is_empty())
    }

    pub(super) fn refresh_hover(&mut self) -> Hit {
        let hit = self.under_mouse().1;
        self.input.hover.stale = false;
        let route = match self.press(PointerId::Mouse) {
            Some(press) if press.claimed => &press.route[..],
            Some(press) => &hit.route[..shared_length(&hit.route, &press.route)],
            None => &hit.route[..],
        };
        self.set_hover(route.to_vec());
        self.deliver_queued();
        hit
    }

    pub(super) fn prune_hover(&mut self) {
        if let Some(kept) = self.surviving(&self.input.hover.route) {
            self.set_hover(kept);
        }
    }

    fn set_hover(&mut self, route: Vec<NodeId>) {
        let old = &self.input.hover.route;
        let (left, entered) = (missing_from(old, &route), missing_from(&route, old));
        let pointer = self.pointer_at(PointerId::Mouse, self.input.hover.position);
        self.input.hover.route = route;
        self.notify(left, PointerLeft(pointer));
        self.notify(entered, PointerEntered(pointer));
    }
}
