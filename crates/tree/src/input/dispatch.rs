//! Takes events along their routes.

use std::any::{Any, TypeId};

use glam::DAffine2;
use smallvec::SmallVec;

use super::handlers::Handler;
use crate::{
    DragEnded, DragStarted, Dragged, Event, EventContext, Input, LongPressed, NodeId, PointerButton, Scene,
    scene::invert, slot::Flags,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    Capture,
    Bubble,
}

/// Work that waits until no node or handler is running.
pub(super) enum Job {
    /// The emitter's handlers are told, but not the node itself.
    Bubble {
        route: Vec<NodeId>,
        event: Event,
        emitter: Option<NodeId>,
    },
    /// Each node is told, whatever the others do.
    Notify(Vec<NodeId>, Event),
    Input(Input),
}

/// A node on a route, and the ways from the window to its own space and its parent's.
struct Stop {
    id: NodeId,
    to_own: DAffine2,
    to_parent: DAffine2,
}

impl Scene {
    /// Sends a value of any type to a node and then up through its ancestors. If an event or a layout is under way,
    /// it waits its turn.
    pub fn emit<E: Any>(&mut self, node: impl Into<NodeId>, event: E) {
        let route = self.route_to(node.into());
        self.input.queue.push_back(Job::Bubble { route, event: Event::new(event), emitter: None });
        self.deliver_queued();
    }

    /// Queues an event for each of these nodes alone.
    pub(crate) fn notify(&mut self, nodes: Vec<NodeId>, event: impl Any) {
        if !nodes.is_empty() {
            self.input.queue.push_back(Job::Notify(nodes, Event::new(event)));
        }
    }

    /// Whether the caller is inside a node's method or a handler.
    pub(crate) fn is_busy(&self) -> bool {
        self.input.dispatching || self.in_layout
    }

    pub(crate) fn deliver_queued(&mut self) {
        if self.is_busy() {
            return;
        }
        while let Some(job) = self.input.queue.pop_front() {
            match job {
                Job::Bubble { route, event, emitter } => drop(self.propagate(&route, &event, emitter)),
                Job::Notify(nodes, event) => {
                    for stop in self.stops(&nodes) {
                        self.tell(&stop, stop.id, &event, Phase::Bubble, true);
                    }
                }
                Job::Input(input) => drop(self.interpret(input)),
            }
        }
    }

    /// Takes an event down a route and up again, and returns the node that handled it.
    pub(crate) fn dispatch(&mut self, route: &[NodeId], event: impl Any) -> Option<NodeId> {
        self.propagate(route, &Event::new(event), None)
    }

    fn propagate(&mut self, route: &[NodeId], event: &Event, emitter: Option<NodeId>) -> Option<NodeId> {
        let (&target, stops) = (route.last()?, self.stops(route));
        let down = stops.iter().map(|stop| (stop, Phase::Capture));
        let mut visits = down.chain(stops.iter().rev().map(|stop| (stop, Phase::Bubble)));
        let handler = visits.find(|(stop, phase)| self.tell(stop, target, event, *phase, Some(stop.id) != emitter));
        handler.map(|(stop, _)| stop.id)
    }

    /// The node's ancestors from the top, then the node. Empty if it was removed.
    pub(super) fn route_to(&self, node: NodeId) -> Vec<NodeId> {
        let ancestry = self.nodes.key(node).into_iter().flat_map(|key| self.nodes.ancestry(key));
        let mut route: Vec<_> = ancestry.map(|key| self.nodes.id(key)).collect();
        route.reverse();
        route
    }

    /// Fixes the spaces beforehand, so that what one handler moves does not change what the next is told.
    fn stops(&mut self, route: &[NodeId]) -> Vec<Stop> {
        self.flush_layout();
        // In a node that is scaled to nothing, every point is its origin.
        let from_window = |to_window| invert(to_window).unwrap_or(DAffine2::ZERO);
        let mut last = (None, DAffine2::IDENTITY);
        let stops = route.iter().filter_map(|&id| {
            let key = self.nodes.key(id)?;
            let above = match self.nodes[key].parent() {
                None => DAffine2::IDENTITY,
                parent if parent == last.0 => last.1,
                Some(parent) => self.window_transform(parent),
            };
            last = (Some(key), above * self.nodes[key].to_parent());
            Some(Stop { id, to_own: from_window(last.1), to_parent: from_window(above) })
        });
        stops.collect()
    }

    /// Tells one node and its handlers, and returns whether they handled the event.
    fn tell(&mut self, stop: &Stop, target: NodeId, event: &Event, phase: Phase, tells_node: bool) -> bool {
        let Some(key) = self.nodes.key(stop.id) else { return false };
        let (id, event) = (stop.id, &event.localized(stop.to_own, stop.to_parent));
        self.input.dispatching = true;
        let mut handled = false;
        if tells_node {
            let unchanged;
            (handled, unchanged) = self.lend(key, |node, scene| {
                let mut cx = EventContext { scene, id, target, handled: false, unchanged: false };
                match phase {
                    Phase::Capture => node.intercept(event, &mut cx),
                    Phase::Bubble => node.event(event, &mut cx),
                }
                (cx.handled, cx.unchanged)
            });
            if !unchanged && self.contains(id) {
                let passing = !handled && matches!(event, Event::PointerMoved(_));
                self.mark(key, if passing { Flags::NEEDS_PAINT } else { Flags::VALUE_CHANGED });
            }
        }
        let wanted = |handler: &&Handler| handler.phase == phase && handler.event == event.payload().type_id();
        let mut handlers: SmallVec<[Handler; 2]> = self.handlers(id).iter().filter(wanted).cloned().collect();
        handled |= phase == Phase::Bubble && self.listening_handles(id, event);
        // A drag of another button is offered at every move. Handlers hear of it only if it is their node's.
        if let (Event::DragStarted(drag), Phase::Bubble, false) = (event, phase, handled)
            && self.gesture_owner(drag.pointer.id) != Some(id)
        {
            handlers.clear();
        }
        let mut cx = EventContext { scene: self, id, target, handled, unchanged: false };
        for handler in handlers {
            if cx.scene.contains(id) && cx.scene.contains(handler.owner) {
                (handler.call.borrow_mut())(event, &mut cx);
            }
        }
        cx.scene.input.dispatching = false;
        cx.handled
    }

    pub(crate) fn has_handler<E: Any>(&self, node: NodeId) -> bool {
        self.handlers(node).iter().any(|handler| handler.phase == Phase::Bubble && handler.event == TypeId::of::<E>())
    }

    fn handlers(&self, node: NodeId) -> &[Handler] {
        let extras = self.nodes.key(node).and_then(|key| self.nodes[key].extras.as_ref());
        extras.map_or(&[], |extras| &extras.handlers)
    }

    /// Whether the event starts a gesture that the node takes just by having a handler for it.
    fn listening_handles(&self, node: NodeId, event: &Event) -> bool {
        let family: &[TypeId] = match event {
            Event::LongPressed(_) => &[TypeId::of::<LongPressed>()],
            Event::DragStarted(drag) if drag.pointer.button == Some(PointerButton::Primary) => {
                &[TypeId::of::<DragStarted>(), TypeId::of::<Dragged>(), TypeId::of::<DragEnded>()]
            }
            _ => return false,
        };
        let mut live = self.handlers(node).iter().filter(|handler| self.contains(handler.owner));
        live.any(|handler| handler.phase == Phase::Bubble && family.contains(&handler.event))
    }
}

/// How many nodes two routes share before they part.
pub(super) fn shared_length(a: &[NodeId], b: &[NodeId]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}
