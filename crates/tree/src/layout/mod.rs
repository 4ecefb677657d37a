//! Sizes and places that are worked out: flex and grid containers, fitters, and nodes that keep their size.
//!
//! A container arranges only its own children, when the layout pass reaches it on the way down. What it needs to
//! know of them it asks as questions, whose answers each node keeps. A change goes up the tree only as far as it
//! changes an answer.

mod arrange;
mod container;
mod fitters;
mod item;
mod measure;
mod memo;
mod nesting;
mod reading;
mod solver;
mod steady;
mod styles;
#[cfg(test)]
mod tests;

use std::rc::Rc;

pub(crate) use arrange::FlowRect;
pub use container::{Align, Flex, Grid, Insets, Justify, Layout, Track};
pub use fitters::{AspectRatio, CanvasScaler};
use glam::DVec2;
pub use item::{Item as LayoutItem, Length};
pub use measure::MeasureContext;
use thumbtack_paint::YAxis;

use self::{
    item::Item,
    memo::{Epoch, Memo},
    nesting::Nesting,
    steady::Steady,
};
use crate::{
    KnownSize, Scene,
    arena::Key,
    passes::queue::DepthQueue,
    slot::{Flags, Slot},
};

/// What the scene keeps for all of this.
#[derive(Default)]
pub(crate) struct Layouts {
    epoch: Epoch,
    /// Nodes whose answers may no longer hold.
    doubted: DepthQueue,
    nesting: Nesting,
    steady: Steady,
    /// How many frames have been drawn.
    pub frames: u64,
}

/// What a node that takes part keeps. It has [`Flags::HAS_LAYOUT`].
#[derive(Default)]
pub(crate) struct LayoutState {
    container: Option<Container>,
    item: Item,
    aspect_ratio: Option<AspectRatio>,
    scaler: Option<CanvasScaler>,
    memo: Memo,
    /// While it is in [`Layouts::doubted`]: what it worked out in this epoch or before is in doubt.
    doubt: Option<Epoch>,
    /// The sides that were set when it was last revised.
    set_size: KnownSize,
    /// Whether a parent that is no container has asked for its size.
    watched: bool,
    /// When it joined its parent's flow.
    arrival: u64,
    /// The rectangle that its container gave it.
    target: Option<FlowRect>,
    /// Where it is on its way there.
    shown: Option<FlowRect>,
    /// [`Layouts::frames`] when it was last put straight in its place. Until that changes, nobody has seen it there.
    put_at: u64,
}

struct Container {
    layout: Rc<Layout>,
    /// The children that are in the flow, in order. `None` once that may have changed.
    items: Option<Rc<[Key]>>,
    /// What they were last arranged for, and when.
    arranged: Option<(DVec2, YAxis, Epoch)>,
}

impl Slot {
    #[inline]
    pub fn layout(&self) -> Option<&LayoutState> {
        self.extras.as_ref()?.layout.as_deref()
    }

    pub fn layout_mut(&mut self) -> &mut LayoutState {
        if !self.has(Flags::HAS_LAYOUT) {
            self.flags |= Flags::HAS_LAYOUT;
            self.extras_mut().layout.get_or_insert_default().set_size = self.set_size();
        }
        self.extras_mut().layout.get_or_insert_default()
    }

    /// Its rectangle in its parent, before rotation and scale, if a container decides that.
    #[inline]
    pub fn flow_rect(&self) -> Option<FlowRect> {
        if self.has(Flags::HAS_LAYOUT) { self.layout()?.shown } else { None }
    }

    fn container(&self) -> Option<&Container> {
        self.layout()?.container.as_ref()
    }

    /// The sides that were set to a length, which is its size as an item.
    fn set_size(&self) -> KnownSize {
        let (size, span) = (self.placement.size_delta, self.placement.span());
        KnownSize {
            width: (self.has(Flags::WIDTH_SET) && span.x == 0.0).then_some(size.x),
            height: (self.has(Flags::HEIGHT_SET) && span.y == 0.0).then_some(size.y),
        }
    }
}

impl Scene {
    /// Called when a child has got its parent.
    #[inline]
    pub(crate) fn joined_layout(&mut self, key: Key, parent: Key, arrival: u64) {
        if self.nodes[parent].has(Flags::HAS_LAYOUT) {
            if self.nodes[parent].container().is_some() {
                self.nodes[key].layout_mut().arrival = arrival;
            }
            self.flow_changed(parent);
        }
    }

    /// Called when a child has lost its parent, or left its flow.
    #[inline]
    pub(crate) fn left_layout(&mut self, key: Key, parent: Key) {
        if self.nodes[key].flow_rect().is_some() {
            self.will_set(key, arrange::FLOW_RECT);
            let state = self.nodes[key].layout_mut();
            (state.target, state.shown) = (None, None);
            self.mark(key, Flags::NEEDS_PLACING);
        }
        self.flow_changed(parent);
    }

    /// Called when a child has been shown or hidden.
    pub(crate) fn shown_in_layout(&mut self, key: Key, parent: Key) {
        if self.nodes[key].has(Flags::HAS_LAYOUT) {
            // It appears in its place, and does not glide from where it last was.
            self.nodes[key].layout_mut().target = None;
        }
        self.flow_changed(parent);
    }

    /// Called when the children that a node measures or arranges may be others, or in another order.
    #[inline]
    pub(crate) fn flow_changed(&mut self, parent: Key) {
        if self.nodes[parent].has(Flags::HAS_LAYOUT) {
            if let Some(container) = &mut self.nodes[parent].layout_mut().container {
                container.items = None;
            }
            self.doubt(parent, Epoch::MAX);
        }
    }

    /// Runs `relink`, which takes a node from its parent and gives it back, and keeps its place in the flow.
    pub(crate) fn keeping_flow(&mut self, key: Key, keeps_order: bool, relink: impl FnOnce(&mut Self)) {
        let before = self.nodes[key].layout().map(|state| (state.arrival, state.target, state.shown));
        if before.is_some() {
            let state = self.nodes[key].layout_mut();
            (state.target, state.shown) = (None, None);
        }
        relink(self);
        if let Some((arrival, target, shown)) = before {
            let state = self.nodes[key].layout_mut();
            (state.target, state.shown) = (target, shown);
            if keeps_order {
                state.arrival = arrival;
            }
        }
    }
}
