//! Which node has the keyboard.

use rustc_hash::FxHashSet;
use thumbtack_paint::Rect;

use super::{dispatch::Job, missing_from};
use crate::{
    Event, FocusEntered, FocusGained, FocusLeft, FocusLost, NodeId, NodeMut, NodeRef, Reveal, Scene, drawing::Order,
    slot::Flags,
};

#[derive(Default)]
pub(crate) struct Focus {
    /// From the root to the focused node, or empty.
    route: Vec<NodeId>,
    visible: bool,
    /// Whether the user last worked by keyboard.
    by_keyboard: bool,
    /// The node that gets the focus back when the window does.
    suspended: Option<NodeId>,
    /// Innermost last.
    scopes: Vec<Scope>,
    /// Kept so that Tab need not walk the whole tree.
    pub focusable: FxHashSet<NodeId>,
}

#[derive(Clone, Copy)]
struct Scope {
    node: NodeId,
    /// What had the focus before it.
    previous: Option<NodeId>,
    is_modal: bool,
}

impl Scene {
    /// The node that has the keyboard focus. It loses it with the window, and gets it back with the window.
    pub fn focused(&self) -> Option<NodeId> {
        self.input.focus.route.last().copied()
    }

    /// Whether the focused node should show a ring, because the user is working by keyboard.
    pub fn is_focus_visible(&self) -> bool {
        self.focused().is_some() && self.input.focus.visible
    }

    /// Gives a node the focus and [reveals](Scene::reveal) it. Returns false, and does nothing, if it is not
    /// focusable, is hidden, detached or disabled, or is outside the present [scope](Scene::push_focus_scope).
    pub fn set_focus(&mut self, node: impl Into<NodeId>) -> bool {
        let node = node.into();
        let can_focus = self.can_focus(node);
        if can_focus {
            self.move_focus(Some(node));
            let bounds = self.node_mut(node).bounds();
            self.reveal(node, bounds);
        }
        can_focus
    }

    /// Leaves no node with the focus.
    pub fn clear_focus(&mut self) {
        self.move_focus(None);
        self.deliver_queued();
    }

    /// Moves the focus as Tab does, and returns whether there was anywhere to move it.
    pub fn focus_next(&mut self) -> bool {
        self.step_focus(true)
    }

    /// Moves the focus as Shift+Tab does, and returns whether there was anywhere to move it.
    pub fn focus_previous(&mut self) -> bool {
        self.step_focus(false)
    }

    /// Keeps the focus within a node's subtree, as a menu does, and moves it there. The scope ends when it is
    /// popped or its node is removed, detached, hidden or disabled, and the focus then goes back to where it was.
    pub fn push_focus_scope(&mut self, node: impl Into<NodeId>) {
        self.push_scope(node.into(), false);
    }

    /// Begins a [focus scope](Scene::push_focus_scope) for a dialog: while it lasts, a screen reader cannot act on
    /// anything outside it either.
    pub fn push_modal_scope(&mut self, node: impl Into<NodeId>) {
        self.push_scope(node.into(), true);
    }

    /// Whether a modal scope shuts a node out. One that is within a later scope lies over it.
    pub(crate) fn is_shut_out(&self, node: NodeId) -> bool {
        let scopes = &self.input.focus.scopes;
        scopes.iter().rposition(|scope| scope.is_modal).is_some_and(|modal| {
            !self.route_to(node).iter().any(|&node| scopes[modal..].iter().any(|scope| scope.node == node))
        })
    }

    fn push_scope(&mut self, node: NodeId, is_modal: bool) {
        if !self.is_reachable(node) || self.input.focus.scopes.iter().any(|scope| scope.node == node) {
            return;
        }
        let previous = self.focused().or(self.input.focus.suspended);
        self.input.focus.scopes.push(Scope { node, previous, is_modal });
        if !self.input.focus.route.contains(&node) {
            self.move_focus(None);
            self.focus_next();
        }
        self.deliver_queued();
    }

    /// Ends the scope that [`Scene::push_focus_scope`] or [`Scene::push_modal_scope`] began on this node.
    pub fn pop_focus_scope(&mut self, node: impl Into<NodeId>) {
        self.end_scope(node.into());
        self.deliver_queued();
    }

    /// Asks the scroll views around a node to show a rectangle of its own space.
    #[doc(alias = "scrollIntoView")]
    pub fn reveal(&mut self, node: impl Into<NodeId>, rect: impl Into<Rect>) {
        let node = node.into();
        let event = Event::Reveal(Reveal { node, rect: rect.into() });
        self.input.queue.push_back(Job::Bubble { route: self.route_to(node), event, emitter: Some(node) });
        self.deliver_queued();
    }

    /// The box in the window around the focused node's [`Node::ime_area`](crate::Node::ime_area). An input method
    /// should be on exactly while there is one.
    pub fn ime_area(&mut self) -> Option<Rect> {
        let node = self.focused()?;
        let to_window = self.node_mut(node).to_window();
        let area = self.get(node)?.slot().node.ime_area()?;
        Some(area.transform(&to_window)).filter(|area| area.is_finite())
    }

    /// Keys go to the focused node, or else to the scope's.
    pub(super) fn keyboard_route(&self) -> Vec<NodeId> {
        self.route_to(self.focused().unwrap_or(self.scope()))
    }

    fn scope(&self) -> NodeId {
        self.input.focus.scopes.last().map_or(Self::ROOT.id(), |scope| scope.node)
    }

    fn can_focus(&self, node: NodeId) -> bool {
        self.input.focus.focusable.contains(&node)
            && self.is_reachable(node)
            && self.nodes.ancestry(node.index).any(|key| key == self.scope().index)
    }

    fn move_focus(&mut self, node: Option<NodeId>) {
        let (old, route) = (self.focused(), node.map_or_else(Vec::new, |node| self.route_to(node)));
        let focus = &mut self.input.focus;
        let (left, entered) = (missing_from(&focus.route, &route), missing_from(&route, &focus.route));
        let (visible, was_visible) = (focus.by_keyboard, focus.visible);
        (focus.route, focus.visible, focus.suspended) = (route, visible, None);
        self.notify(old.filter(|_| old != node).into_iter().collect(), FocusLost);
        self.notify(left, FocusLeft);
        self.notify(entered, FocusEntered);
        let gained = node.filter(|_| old != node || visible != was_visible);
        self.notify(gained.into_iter().collect(), FocusGained { visible });
    }

    pub(super) fn step_focus(&mut self, forward: bool) -> bool {
        let here = self.focused().map(|node| self.tab_place(node));
        let stops = self.input.focus.focusable.iter().copied();
        let stops = stops.filter(|&node| self.node(node).tab_index().is_some() && self.can_focus(node));
        // Those on the wrong side of the focused node come after the wrap.
        let ranked = stops.map(|node| {
            let place = self.tab_place(node);
            let behind = here.as_ref().is_some_and(|here| if forward { place <= *here } else { place < *here });
            ((behind, place), node)
        });
        let by_rank = |a: &(_, NodeId), b: &(_, NodeId)| Ord::cmp(&a.0, &b.0);
        let next = if forward { ranked.min_by(by_rank) } else { ranked.max_by(by_rank) };
        next.is_some_and(|(_, node)| self.set_focus(node))
    }

    /// Sorts by tab index, then as the tree is drawn, with a parent before its children.
    fn tab_place(&self, node: NodeId) -> (i32, Vec<Order>) {
        let orders = self.route_to(node).into_iter().filter_map(|id| Some(self.entry(id.index)?.order()));
        (self.node(node).tab_index().unwrap_or_default(), orders.collect())
    }

    /// Notes that the user is working by keyboard.
    pub(crate) fn show_focus(&mut self) {
        self.input.focus.by_keyboard = true;
        if let Some(node) = self.focused() {
            self.move_focus(Some(node));
            self.deliver_queued();
        }
    }

    /// Notes that the user is working by pointer, and returns what has the focus.
    pub(super) fn begin_pointer_focus(&mut self) -> Option<NodeId> {
        self.input.focus.by_keyboard = false;
        self.focused()
    }

    /// Focuses the deepest focusable node of a route. With none, a press that nothing handled clears the focus.
    pub(super) fn focus_by_pointer(&mut self, route: &[NodeId], handled: bool) {
        let node = route.iter().rev().copied().find(|&node| self.can_focus(node));
        if node.is_some() || !handled && route.contains(&self.scope()) {
            self.move_focus(node);
        }
    }

    pub(super) fn suspend_focus(&mut self) {
        if let Some(node) = self.focused() {
            self.move_focus(None);
            self.input.focus.suspended = Some(node);
        }
    }

    pub(super) fn resume_focus(&mut self) {
        if let Some(node) = self.input.focus.suspended.take().filter(|&node| self.can_focus(node)) {
            self.move_focus(Some(node));
        }
    }

    fn end_scope(&mut self, node: NodeId) {
        let scopes = &mut self.input.focus.scopes;
        let Some(index) = scopes.iter().position(|scope| scope.node == node) else { return };
        let previous = scopes.remove(index).previous;
        match scopes.get_mut(index) {
            // What the next scope would go back to was inside this one.
            Some(next) => next.previous = previous,
            None => self.move_focus(previous.filter(|&node| self.can_focus(node))),
        }
    }

    pub(super) fn prune_focus(&mut self) {
        while let Some(&scope) = self.input.focus.scopes.iter().find(|scope| !self.is_reachable(scope.node)) {
            self.end_scope(scope.node);
        }
        if self.surviving(&self.input.focus.route).is_some() {
            self.move_focus(self.focused().filter(|&node| self.can_focus(node)));
        }
    }
}

impl<T: ?Sized> NodeMut<'_, T> {
    /// Whether it can have the keyboard focus. It starts as its type's [`Node::focusable`](crate::Node::focusable).
    pub fn set_focusable(&mut self, focusable: bool) -> &mut Self {
        let id = self.handle().id();
        self.slot_mut().flags.set(Flags::FOCUSABLE, focusable);
        self.scene.redescribe(self.key);
        if focusable {
            self.scene.input.focus.focusable.insert(id);
        } else if self.scene.input.focus.focusable.remove(&id) && self.scene.focused() == Some(id) {
            self.scene.move_focus(None);
        }
        self
    }

    /// Tab visits focusable nodes by this number, lowest first, and then in the order of the tree. The default is 0.
    /// With `None` Tab passes it by, though a click or [`Scene::set_focus`] can still focus it.
    pub fn set_tab_index(&mut self, index: impl Into<Option<i32>>) -> &mut Self {
        let index = index.into();
        self.slot_mut().flags.set(Flags::SKIPS_TAB, index.is_none());
        self.slot_mut().extras_mut().tab_index = index.unwrap_or_default();
        self
    }
}

impl<T: ?Sized> NodeRef<'_, T> {
    /// Whether it can have the keyboard focus while it is shown and enabled.
    pub fn is_focusable(&self) -> bool {
        self.slot().has(Flags::FOCUSABLE)
    }

    /// Its [tab index](NodeMut::set_tab_index).
    pub fn tab_index(&self) -> Option<i32> {
        let slot = self.slot();
        (!slot.has(Flags::SKIPS_TAB)).then(|| slot.extras.as_ref().map_or(0, |extras| extras.tab_index))
    }
}
