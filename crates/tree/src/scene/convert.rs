//! Converting between the spaces of nodes.

use glam::{DAffine2, DVec2};
use thumbtack_paint::Rect;

use crate::{NodeId, Scene, arena::Key};

/// The inverse, if there is one.
#[inline]
pub(crate) fn invert(transform: DAffine2) -> Option<DAffine2> {
    Some(transform.inverse()).filter(DAffine2::is_finite)
}

impl Scene {
    /// The transform from one node's own space to another's. `None` if either was removed, or if `to` is scaled
    /// to nothing. Nodes in separate trees convert as if both trees were in the window.
    pub fn transform_between(&mut self, from: impl Into<NodeId>, to: impl Into<NodeId>) -> Option<DAffine2> {
        let (from, to) = (from.into(), to.into());
        self.settle(self.nodes.key(from)?);
        self.settle(self.nodes.key(to)?);
        // Climbing only to the common ancestor keeps precision, and works under one that has no inverse.
        let mut sides = [(self.nodes.key(from), DAffine2::IDENTITY), (self.nodes.key(to), DAffine2::IDENTITY)];
        while sides[0].0 != sides[1].0 {
            let depth = |side: usize| sides[side].0.map(|key| self.nodes[key].depth);
            let (key, transform) = &mut sides[usize::from(depth(1) > depth(0))];
            let slot = &self.nodes[(*key)?];
            (*key, *transform) = (slot.parent(), slot.to_parent() * *transform);
        }
        Some(invert(sides[1].1)? * sides[0].1)
    }

    /// A point of `from`'s own space in `to`'s. `None` as for [`Scene::transform_between`].
    #[doc(alias("convertPoint", "convertToNodeSpace", "InverseTransformPoint"))]
    pub fn convert_point(
        &mut self,
        point: impl Into<DVec2>,
        from: impl Into<NodeId>,
        to: impl Into<NodeId>,
    ) -> Option<DVec2> {
        Some(self.transform_between(from, to)?.transform_point2(point.into()))
    }

    /// The box in `to`'s own space around a rectangle of `from`'s. `None` as for [`Scene::transform_between`].
    #[doc(alias = "convertRect")]
    pub fn convert_rect(
        &mut self,
        rect: impl Into<Rect>,
        from: impl Into<NodeId>,
        to: impl Into<NodeId>,
    ) -> Option<Rect> {
        Some(rect.into().transform(&self.transform_between(from, to)?))
    }

    /// From the node's own space to the window's, as of the last layout.
    pub(crate) fn window_transform(&self, key: Key) -> DAffine2 {
        self.nodes.ancestry(key).fold(DAffine2::IDENTITY, |below, key| self.nodes[key].to_parent() * below)
    }
}
