//! Changing a node.

mod geometry;
mod looks;
mod placing;

use std::{
    any::Any,
    marker::PhantomData,
    ops::{Deref, DerefMut},
};

use thumbtack_paint::YAxis;

use crate::{
    Handle, Node, NodeRef, Placement, Scene,
    arena::Key,
    drawing::Order,
    node_ref::LENT,
    slot::{Flags, Slot},
};

/// A node, to change it or to read its geometry. It derefs to the node's own type, and any mutable access to that
/// measures, lays out and paints the node again.
///
/// Setters chain. One that is given a NaN or an infinity changes nothing and [reports](Scene::report) it.
pub struct NodeMut<'a, T: ?Sized = dyn Node> {
    pub(crate) scene: &'a mut Scene,
    pub(crate) key: Key,
    node_type: PhantomData<&'a mut T>,
}

impl<'a, T: ?Sized> NodeMut<'a, T> {
    #[inline]
    pub(crate) fn new(scene: &'a mut Scene, key: Key) -> Self {
        Self { scene, key, node_type: PhantomData }
    }

    #[inline]
    pub(crate) fn slot(&self) -> &Slot {
        &self.scene.nodes[self.key]
    }

    #[inline]
    pub(crate) fn slot_mut(&mut self) -> &mut Slot {
        &mut self.scene.nodes[self.key]
    }

    /// Whether a setter may go on, given whether its argument is finite. If it may, it takes over from any
    /// animation of the [`Property`](crate::Property) named `what`.
    #[inline]
    pub(crate) fn accepts(&mut self, what: &str, finite: bool) -> bool {
        if finite {
            self.scene.will_set(self.key, what);
        } else {
            let id = self.handle().id();
            self.scene.report(id, format_args!("a NaN or an infinity given for its {what} was ignored"));
        }
        finite
    }

    /// Sets or clears a flag, and queues `work` if that changed it.
    pub(crate) fn switch(&mut self, flag: Flags, on: bool, work: Flags) -> bool {
        let changed = self.slot().has(flag) != on;
        if changed {
            self.slot_mut().flags.toggle(flag);
            self.scene.mark(self.key, work);
        }
        changed
    }

    /// Its handle.
    #[inline]
    pub fn handle(&self) -> Handle<T> {
        self.read().handle()
    }

    /// Its name, parent, children and all else that is stored about it.
    #[inline]
    pub fn read(&self) -> NodeRef<'_, T> {
        NodeRef::new(self.scene, self.key)
    }

    /// The numbers that put it in its parent.
    #[inline]
    pub fn placement(&self) -> &Placement {
        &self.slot().placement
    }

    /// Names it, for [`Scene::find`]. Names need not be unique, and an empty one is no name.
    pub fn set_name(&mut self, name: impl AsRef<str>) -> &mut Self {
        self.scene.rename(self.key, Some(name.as_ref()).filter(|name| !name.is_empty()));
        self
    }

    /// Shows or hides it and its descendants. Hidden nodes keep their geometry and take no input.
    #[doc(alias("hidden", "SetActive"))]
    pub fn set_visible(&mut self, visible: bool) -> &mut Self {
        if self.switch(Flags::HIDDEN, !visible, Flags::RESHAPED) {
            if let Some(parent) = self.slot().parent() {
                self.scene.mark(parent, Flags::NEEDS_LAYOUT);
                self.scene.shown_in_layout(self.key, parent);
            }
            self.scene.release_unreachable();
        }
        self
    }

    /// Siblings draw by z-order, then by arrival, and those below 0 draw behind their parent. A new value makes
    /// the node the latest arrival; the same value changes nothing.
    #[doc(alias("setLocalZOrder", "zPosition"))]
    pub fn set_z_order(&mut self, z_order: i32) -> &mut Self {
        if std::mem::replace(&mut self.slot_mut().z_order, z_order) != z_order {
            self.arrive_again(true);
        }
        self
    }

    /// Makes it the latest arrival, in front of the siblings that share its z-order, and last in a container's flow.
    #[doc(alias = "SetAsLastSibling")]
    pub fn bring_to_front(&mut self) -> &mut Self {
        self.arrive_again(false)
    }

    fn arrive_again(&mut self, keeps_flow_order: bool) -> &mut Self {
        let is_mask = self.scene.entry(self.key).is_some_and(|entry| entry.order() == Order::MASK);
        if let Some(parent) = self.slot().parent().filter(|_| !is_mask) {
            self.scene.keeping_flow(self.key, keeps_flow_order, |scene| {
                scene.unlink(self.key);
                scene.link(self.key, parent, None);
            });
        }
        self
    }

    /// Chooses its y axis, which descendants inherit, or with `None` inherits its parent's. With y up its origin
    /// is its bottom left corner, so Cocos2d-x and Unity numbers work in it as typed. Its own placement is still
    /// read along its parent's axis.
    #[doc(alias = "geometryFlipped")]
    pub fn set_y_axis(&mut self, y_axis: impl Into<Option<YAxis>>) -> &mut Self {
        let y_axis = y_axis.into();
        self.slot_mut().flags.set(Flags::OWN_AXIS, y_axis.is_some());
        if let Some(y_axis) = y_axis {
            self.switch(Flags::Y_UP, y_axis == YAxis::Up, Flags::NEEDS_PAINT | Flags::RESHAPED);
        }
        self.scene.inherit(self.key);
        self
    }
}

impl<T: Node> Deref for NodeMut<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.read().contents()
    }
}

impl<T: Node> DerefMut for NodeMut<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        self.scene.will_change_value(self.key);
        self.scene.mark(self.key, Flags::VALUE_CHANGED);
        (&mut *self.slot_mut().node as &mut dyn Any).downcast_mut().expect(LENT)
    }
}
