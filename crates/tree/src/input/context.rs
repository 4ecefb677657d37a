//! What code that is told of an event can do.

use std::{any::Any, time::Duration};

use thumbtack_paint::Rect;

use super::dispatch::Job;
use crate::{CursorIcon, Event, NodeId, NodeMut, PointerId, Scene, TimerId, slot::Flags};

/// What [`Node::event`](crate::Node::event) and [handlers](NodeMut::on) work with.
pub struct EventContext<'a> {
    pub(super) scene: &'a mut Scene,
    pub(super) id: NodeId,
    pub(super) target: NodeId,
    pub(super) handled: bool,
    pub(super) unchanged: bool,
}

impl EventContext<'_> {
    /// The node that is being told.
    pub fn id(&self) -> NodeId {
        self.id
    }

    /// The deepest node that the event is for: the one that was hit, has the focus or emitted it.
    pub fn target(&self) -> NodeId {
        self.target
    }

    /// The scene, to change in any way. Within [`Node::event`](crate::Node::event) the node's own value is lent out
    /// as `self`, so reach the node only by its [`EventContext::id`].
    pub fn scene(&mut self) -> &mut Scene {
        self.scene
    }

    /// The node that is being told, to place or restyle.
    ///
    /// # Panics
    /// If this same call has removed it.
    #[track_caller]
    pub fn node(&mut self) -> NodeMut<'_> {
        self.scene.node_mut(self.id)
    }

    /// The node's rectangle, in its own space.
    pub fn bounds(&mut self) -> Rect {
        self.scene.get_mut(self.id).map_or(Rect::default(), |mut node| node.bounds())
    }

    /// The scene's clock.
    pub fn now(&self) -> Duration {
        self.scene.now()
    }

    /// Consumes the event: after this node's other handlers, it goes to no other node.
    #[doc(alias("stop", "stopPropagation", "preventDefault"))]
    pub fn set_handled(&mut self) {
        self.handled = true;
    }

    /// Whether the node or one of its earlier handlers has handled the event.
    pub fn is_handled(&self) -> bool {
        self.handled
    }

    /// Makes this node the one owner of a pressed pointer's gesture, and handles the event. Every other node gets
    /// [`PointerCancelled`](crate::PointerCancelled) and nothing more. Returns false, and does nothing, if the pointer
    /// is not pressed or another node claimed it first.
    pub fn claim(&mut self, pointer: PointerId) -> bool {
        let claimed = self.scene.claim(pointer, self.id);
        self.handled |= claimed;
        claimed
    }

    /// Sends a value of any type to this node's handlers and then up through its ancestors, once the present event
    /// is over.
    pub fn emit<E: Any>(&mut self, event: E) {
        let route = self.scene.route_to(self.id);
        self.scene.input.queue.push_back(Job::Bubble { route, event: Event::new(event), emitter: Some(self.id) });
    }

    /// Promises that this call of [`Node::event`](crate::Node::event) changed nothing that the node's size, layout or
    /// paint depend on, which spares running them again.
    pub fn unchanged(&mut self) {
        self.unchanged = true;
    }

    /// Measures, lays out and paints the node again. That follows every call of
    /// [`Node::event`](crate::Node::event) anyway, except that an unhandled pointer move only paints.
    pub fn repaint(&mut self) {
        if let Some(key) = self.scene.nodes.key(self.id) {
            self.scene.mark(key, Flags::VALUE_CHANGED);
        }
    }

    /// Gives this node the keyboard focus, as [`Scene::set_focus`] does.
    pub fn focus(&mut self) -> bool {
        self.scene.set_focus(self.id)
    }

    /// Sets this node's cursor, as [`NodeMut::set_cursor`] does.
    pub fn set_cursor(&mut self, cursor: impl Into<Option<CursorIcon>>) {
        if let Some(mut node) = self.scene.get_mut(self.id) {
            node.set_cursor(cursor);
        }
    }

    /// Asks for one [`Tick`](crate::Tick) on the next frame.
    pub fn request_tick(&mut self) {
        self.scene.request_tick(self.id);
    }

    /// Asks for one [`TimerFired`](crate::TimerFired) after a delay.
    pub fn start_timer(&mut self, delay: Duration) -> TimerId {
        self.scene.start_timer(self.id, delay, None)
    }
}
