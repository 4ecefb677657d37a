//! How large a node wants to be.

use glam::DVec2;

use super::{AspectRatio, memo::Question};
use crate::{Group, KnownSize, NodeId, NodeMut, NodeRef, Scene, arena::Key, slot::Flags};

/// What [`Node::measure_children`](crate::Node::measure_children) works with.
pub struct MeasureContext<'a> {
    scene: &'a mut Scene,
    key: Key,
}

impl MeasureContext<'_> {
    /// The node's visible children, back to front.
    pub fn children(&mut self) -> Vec<NodeId> {
        // With layout state, it is measured again when they come and go.
        self.scene.nodes[self.key].layout_mut();
        let mut children = NodeRef::<Group>::new(self.scene, self.key).children();
        children.retain(|&child| self.scene.node(child).is_visible());
        children
    }

    /// A child's [`NodeMut::preferred_size`]. It is zero for any other node.
    pub fn preferred_size(&mut self, child: impl Into<NodeId>, known: KnownSize) -> DVec2 {
        let child = self.scene.nodes.key(child.into()).filter(|&key| self.scene.nodes[key].parent() == Some(self.key));
        child.map_or(DVec2::ZERO, |child| self.scene.watch_size(child, known))
    }
}

impl<T: ?Sized> NodeMut<'_, T> {
    /// The size that it would take if the `known` sides were decided for it: the size that was set, or else its
    /// content's, within its limits. Nothing moves. From then on, its parent is laid out when the answer changes.
    #[doc(alias("sizeThatFits", "GetPreferredSize"))]
    pub fn preferred_size(&mut self, known: KnownSize) -> DVec2 {
        self.prepare_to_ask();
        self.scene.watch_size(self.key, known)
    }

    /// If it is a container, the width that its items want and the height that they want at its present width,
    /// padding included, whatever size it was given. From then on, it is laid out when the answer changes.
    pub fn room_for_items(&mut self) -> Option<DVec2> {
        self.slot().container()?;
        let width = self.size().x;
        self.prepare_to_ask();
        Some([Question::Width, Question::HeightAt(width)].map(|question| self.scene.ask(self.key, question)).into())
    }

    fn prepare_to_ask(&mut self) {
        if !self.scene.in_layout {
            self.scene.layouts.begin_pass();
        }
        self.scene.revise_answers();
    }
}

impl Scene {
    fn watch_size(&mut self, key: Key, known: KnownSize) -> DVec2 {
        let set = self.nodes[key].set_size();
        self.nodes[key].layout_mut().watched = true;
        if let Some(parent) = self.nodes[key].parent() {
            self.nodes[parent].layout_mut();
        }
        let side = |known: Option<f64>, set| known.filter(|side| side.is_finite()).or(set);
        self.fitted_size(key, KnownSize { width: side(known.width, set.width), height: side(known.height, set.height) })
    }

    /// The known sides and the content's for the others, within the node's limits. Width comes before height.
    pub(super) fn fitted_size(&mut self, key: Key, known: KnownSize) -> DVec2 {
        let height = known.height.map(|height| self.limit(key, 1, height));
        let width = known.width.unwrap_or_else(|| self.content_width(key, height, false));
        let width = self.limit(key, 0, width);
        let height = height.unwrap_or_else(|| self.ask(key, Question::HeightAt(width)));
        DVec2::new(width, self.limit(key, 1, height))
    }

    pub(super) fn limit(&self, key: Key, axis: usize, length: f64) -> f64 {
        self.nodes[key].layout().map_or(length, |state| state.item.limit(axis, length))
    }

    pub(super) fn content_width(&mut self, key: Key, height: Option<f64>, least: bool) -> f64 {
        // As in a browser, a height that a container is only stretched to does not change its width.
        let slot = &self.nodes[key];
        let has_ratio = slot.layout().is_some_and(|state| state.aspect_ratio.is_some());
        let height = height.filter(|_| slot.container().is_none() || slot.has(Flags::HEIGHT_SET) || has_ratio);
        let question = match (height, least) {
            (None, false) => Question::Width,
            (None, true) => Question::MinWidth,
            (Some(height), false) => Question::WidthAt(height),
            (Some(height), true) => Question::MinWidthAt(height),
        };
        self.ask(key, question)
    }

    pub(super) fn work_out(&mut self, key: Key, question: Question) -> f64 {
        use Question::*;
        self.journal.work.nodes_measured += 1;
        match (self.nodes[key].layout().and_then(|state| state.aspect_ratio), question) {
            (Some(AspectRatio::WidthControlsHeight(ratio)), HeightAt(width)) => return width / ratio,
            (Some(AspectRatio::HeightControlsWidth(ratio)), WidthAt(height) | MinWidthAt(height)) => {
                return height * ratio;
            }
            _ => {}
        }
        if self.nodes[key].container().is_some() {
            return self.nested(key, |scene| scene.solve_for(key, question)).unwrap_or_default();
        }
        // A node that is lent out is asked again once it is back. Until then it stays as it is.
        let stand_in = self.nodes[key].defers().then_some(self.nodes[key].size);
        let size = |scene: &mut Self, width, height| {
            stand_in.or_else(|| scene.measure_node(key, KnownSize { width, height })).unwrap_or_default()
        };
        let finite = |length: Option<f64>| length.filter(|length| length.is_finite());
        match question {
            Width => size(self, None, None).x,
            WidthAt(height) => size(self, None, Some(height)).x,
            MinWidth => finite(self.nodes[key].node.min_width()).unwrap_or_else(|| size(self, None, None).x),
            MinWidthAt(height) => {
                finite(self.nodes[key].node.min_width()).unwrap_or_else(|| size(self, None, Some(height)).x)
            }
            HeightAt(width) => size(self, Some(width), None).y,
            BaselineAt(width, height) => {
                finite(self.nodes[key].node.baseline(DVec2::new(width, height))).unwrap_or(height)
            }
        }
    }

    /// What the node's own type says of its size.
    pub(crate) fn measure_node(&mut self, key: Key, known: KnownSize) -> Option<DVec2> {
        let measure = |scene: &mut Self| {
            let mut node = std::mem::replace(&mut scene.nodes[key].node, Box::new(Group));
            let size = node.measure_children(known, &mut MeasureContext { scene, key });
            scene.nodes[key].node = node;
            size
        };
        let size = if self.nodes[key].children.is_some() { self.nested(key, measure)? } else { measure(self) }?;
        if !size.is_finite() {
            self.report(self.nodes.id(key), "a measured size with a NaN or an infinity in it was ignored");
        }
        size.is_finite().then_some(size)
    }
}
