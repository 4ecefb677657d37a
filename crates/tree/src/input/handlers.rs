//! How an app attaches behaviour to any node.

use std::{
    any::{Any, TypeId},
    cell::RefCell,
    rc::Rc,
};

use super::dispatch::Phase;
use crate::{CursorIcon, Event, EventContext, KeyDown, NodeId, NodeMut, NodeRef, Shortcut, slot::Flags};

type Call = dyn FnMut(&Event, &mut EventContext<'_>);

#[derive(Clone)]
pub(crate) struct Handler {
    pub(super) event: TypeId,
    pub(super) phase: Phase,
    /// The node that it ends with.
    pub(super) owner: NodeId,
    /// Shared, so that a handler can remove itself or its node while it runs.
    pub(super) call: Rc<RefCell<Call>>,
}

impl<T: ?Sized> NodeMut<'_, T> {
    /// Calls `handler` for each event of type `E` that is for this node or bubbles up to it: a built-in one such as
    /// [`Clicked`](crate::Clicked), or any value that a node emits. It may add, move and remove any node.
    ///
    /// Handlers run in the order they were added, after the node's own [`Node::event`](crate::Node::event). They stay
    /// while the node is detached and are dropped when it is removed.
    pub fn on<E: Any>(&mut self, handler: impl FnMut(&E, &mut EventContext<'_>) + 'static) -> &mut Self {
        self.on_for(self.handle().id(), handler)
    }

    /// Like [`NodeMut::on`], but in the capture phase: on the way down, before any descendant is told.
    #[doc(alias = "on_capture")]
    pub fn intercept<E: Any>(&mut self, handler: impl FnMut(&E, &mut EventContext<'_>) + 'static) -> &mut Self {
        self.intercept_for(self.handle().id(), handler)
    }

    /// Like [`NodeMut::on`], but only until `owner` is removed. It lets one node listen on another, such as the root.
    pub fn on_for<E: Any>(
        &mut self,
        owner: NodeId,
        handler: impl FnMut(&E, &mut EventContext<'_>) + 'static,
    ) -> &mut Self {
        self.add_handler(owner, Phase::Bubble, handler)
    }

    /// Like [`NodeMut::intercept`], but only until `owner` is removed.
    pub fn intercept_for<E: Any>(
        &mut self,
        owner: NodeId,
        handler: impl FnMut(&E, &mut EventContext<'_>) + 'static,
    ) -> &mut Self {
        self.add_handler(owner, Phase::Capture, handler)
    }

    /// Calls `handler` for a shortcut while the focus is within this node, unless a deeper node handles the key. On
    /// the root it works everywhere.
    pub fn on_shortcut(
        &mut self,
        shortcut: impl Into<Shortcut>,
        mut handler: impl FnMut(&mut EventContext<'_>) + 'static,
    ) -> &mut Self {
        let shortcut = shortcut.into();
        self.on(move |down: &KeyDown, cx| {
            if !cx.is_handled() && shortcut.matches(down.key, down.modifiers) {
                cx.set_handled();
                handler(cx);
            }
        })
    }

    /// Drops all of its handlers for events of type `E`.
    pub fn off<E: Any>(&mut self) -> &mut Self {
        if let Some(extras) = &mut self.slot_mut().extras {
            extras.handlers.retain(|handler| handler.event != TypeId::of::<E>());
        }
        self.scene.redescribe(self.key);
        self
    }

    fn add_handler<E: Any>(
        &mut self,
        owner: NodeId,
        phase: Phase,
        mut handler: impl FnMut(&E, &mut EventContext<'_>) + 'static,
    ) -> &mut Self {
        let call = Rc::new(RefCell::new(move |event: &Event, cx: &mut EventContext<'_>| {
            if let Some(event) = event.get() {
                handler(event, cx);
            }
        }));
        let mut handlers = std::mem::take(&mut self.slot_mut().extras_mut().handlers);
        handlers.retain(|handler| self.scene.contains(handler.owner));
        handlers.push(Handler { event: TypeId::of::<E>(), phase, owner, call });
        self.slot_mut().extras_mut().handlers = handlers;
        self.scene.redescribe(self.key);
        self
    }

    /// The cursor to show over it and over descendants that have none of their own.
    pub fn set_cursor(&mut self, cursor: impl Into<Option<CursorIcon>>) -> &mut Self {
        self.slot_mut().extras_mut().cursor = cursor.into();
        self
    }

    /// Lets pointers and hit tests pass through its whole subtree to whatever is behind.
    #[doc(alias("pointer-events", "raycastTarget", "blocksRaycasts"))]
    pub fn set_ignores_hits(&mut self, ignores: bool) -> &mut Self {
        self.switch(Flags::IGNORES_HITS, ignores, Flags::NEEDS_REACH);
        self
    }

    /// A disabled subtree takes no input and no focus, though it still covers what is behind it. Each of its nodes
    /// gets [`EnabledChanged`](crate::EnabledChanged).
    #[doc(alias("interactable", "set_disabled"))]
    pub fn set_enabled(&mut self, enabled: bool) -> &mut Self {
        if self.switch(Flags::OWN_DISABLED, !enabled, Flags::NEEDS_REACH) {
            self.scene.inherit(self.key);
            self.scene.release_unreachable();
        }
        self
    }
}

impl<T: ?Sized> NodeRef<'_, T> {
    /// Whether neither it nor any ancestor is disabled.
    pub fn is_enabled(&self) -> bool {
        !self.slot().has(Flags::DISABLED)
    }

    /// Whether it was not disabled itself. An ancestor may still disable it.
    pub fn is_enabled_itself(&self) -> bool {
        !self.slot().has(Flags::OWN_DISABLED)
    }

    /// The cursor that it was given.
    pub fn cursor(&self) -> Option<CursorIcon> {
        self.slot().extras.as_ref()?.cursor
    }

    /// Whether it lets hits pass through its subtree.
    pub fn ignores_hits(&self) -> bool {
        self.slot().has(Flags::IGNORES_HITS)
    }
}
