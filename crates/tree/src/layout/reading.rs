//! Reading back how a node was told to take part in layout.

use super::{AspectRatio, CanvasScaler, Layout, LayoutItem};
use crate::{NodeId, NodeRef, slot::Flags};

impl<'a, T: ?Sized> NodeRef<'a, T> {
    /// How it arranges its children, if it is a container.
    pub fn container_layout(&self) -> Option<&'a Layout> {
        Some(&self.slot().container()?.layout)
    }

    /// How it behaves in a container.
    pub fn layout_item(&self) -> &'a LayoutItem {
        self.slot().layout().map_or(&LayoutItem::USUAL, |state| &state.item)
    }

    /// Whether a container that it is in arranges it.
    pub fn is_in_flow(&self) -> bool {
        !self.slot().has(Flags::OUT_OF_FLOW)
    }

    /// Whether its content decides its width, and its height, because they were not set.
    pub fn fits_content(&self) -> [bool; 2] {
        [Flags::WIDTH_SET, Flags::HEIGHT_SET].map(|set| !self.slot().has(set))
    }

    /// The ratio that it keeps.
    pub fn aspect_ratio(&self) -> Option<AspectRatio> {
        self.slot().layout()?.aspect_ratio
    }

    /// How it scales to its parent.
    pub fn canvas_scaler(&self) -> Option<CanvasScaler> {
        self.slot().layout()?.scaler
    }

    /// Its children as a container meets them, before their flow orders are counted. Any other node gives them back
    /// to front.
    pub fn children_by_arrival(&self) -> Vec<NodeId> {
        let mut children = self.children();
        if self.slot().container().is_some() {
            children.sort_by_key(|child| self.scene.nodes[child.index].layout().map(|state| state.arrival));
        }
        children
    }
}
