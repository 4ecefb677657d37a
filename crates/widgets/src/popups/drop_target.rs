//! Somewhere that the user can drop things.

use std::{any::Any, cell::Cell, rc::Rc};

use glam::DVec2;
use thumbtack_paint::Canvas;
use thumbtack_tree::{FilesDropped, Handle, Node, NodeId, Scene};

use super::attach;
use crate::controls::rounded;

type Test<T> = Box<dyn Fn(&T) -> bool>;

/// Lets the node that it is added to take what a [`DragSource`](crate::DragSource) of the same type carries. It lights
/// up while that is over the node, and sends [`Dropped`], which bubbles on to the node. Where targets nest, the
/// innermost that accepts the payload gets it.
///
/// A `DropTarget<Vec<PathBuf>>` also takes files from the desktop.
pub struct DropTarget<T> {
    accepts: Option<Test<T>>,
    radius: Option<f64>,
    pub(super) is_lit: bool,
}

/// Something was dropped on a [`DropTarget`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dropped<T> {
    /// What was carried.
    pub payload: T,
    /// Where, in the own space of the node that the target was added to.
    pub position: DVec2,
    /// The node that it was dragged from, which may since have been removed. `None` for the desktop.
    pub source: Option<NodeId>,
}

/// Something that a [`DropTarget`] accepts has moved to this point of its node's own space, or has left. Use it to show
/// where in the node a drop would go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DraggedOver(pub Option<DVec2>);

/// Bubbles from whatever is under a drag, until a target takes it up.
pub(super) struct Offer<T> {
    pub payload: T,
    pub taker: Rc<Cell<Option<Handle<DropTarget<T>>>>>,
}

impl<T> Default for DropTarget<T> {
    fn default() -> Self {
        Self { accepts: None, radius: None, is_lit: false }
    }
}

impl<T: Clone + 'static> DropTarget<T> {
    /// A target for any payload of its type.
    pub fn new() -> Self {
        Self::default()
    }

    /// Only for the payloads that pass this test.
    #[must_use]
    pub fn accepts(self, test: impl Fn(&T) -> bool + 'static) -> Self {
        Self { accepts: Some(Box::new(test)), ..self }
    }

    /// With a highlight whose corners have this radius, and not a card's.
    #[must_use]
    pub fn radius(self, radius: f64) -> Self {
        Self { radius: Some(radius), ..self }
    }

    /// Whether it was given a [test](DropTarget::accepts) of payloads.
    pub fn has_test(&self) -> bool {
        self.accepts.is_some()
    }

    /// The radius that it was given.
    pub fn current_radius(&self) -> Option<f64> {
        self.radius
    }

    /// The node as a target, if it is one that can take this now.
    pub(super) fn taking(scene: &Scene, node: NodeId, payload: &T) -> Option<Handle<Self>> {
        let target = scene.typed::<Self>(node).filter(|_| scene.is_reachable(node))?;
        scene.node(target).accepts.as_ref().is_none_or(|test| test(payload)).then_some(target)
    }
}

impl<T: Clone + 'static> Node for DropTarget<T> {
    fn added(&mut self, id: NodeId, scene: &mut Scene) {
        let Some(mut node) = attach(scene, id) else { return };
        node.on_for(id, move |offer: &Offer<T>, cx| {
            if let Some(target) = Self::taking(cx.scene(), id, &offer.payload) {
                offer.taker.set(Some(target));
                cx.set_handled();
            }
        });
        node.on_for(id, move |files: &FilesDropped, cx| {
            let payload = (&files.paths as &dyn Any).downcast_ref::<T>();
            if let Some(payload) = payload.filter(|payload| Self::taking(cx.scene(), id, payload).is_some()) {
                cx.scene()
                    .emit(id, Dropped { payload: payload.clone(), position: files.pointer.position, source: None });
                cx.set_handled();
            }
        });
    }

    fn paint(&self, canvas: &mut Canvas) {
        if self.is_lit {
            let theme = canvas.theme();
            let radius = self.radius.unwrap_or(theme.sizes.large_radius);
            let style = rounded(radius, theme.accent.fade(0.1), theme.sizes.focus_ring_width, theme.accent);
            canvas.draw_box(canvas.bounds(), &style);
        }
    }
}
