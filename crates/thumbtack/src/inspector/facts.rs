//! All that the inspector says and draws about one node, read at one moment.

use glam::{DAffine2, DVec2};

use super::kit::title_of;
use crate::{NodeId, Placement, Rect, Scene, YAxis};

/// What decided one side of a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decider {
    Formula,
    Measuring,
    /// It is a container that fits its items.
    Items,
    /// It is an item of one.
    Container,
    AspectRatio,
    CanvasScaler,
    Limit,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Facts {
    pub node: NodeId,
    pub title: String,
    /// `None` for the root.
    pub parent_title: Option<String>,
    /// The kind of container that places it, if one does.
    pub container: Option<&'static str>,
    pub deciders: [Decider; 2],
    pub placement: Placement,
    pub bounds: Rect,
    pub size: DVec2,
    pub offset_min: DVec2,
    pub offset_max: DVec2,
    pub y_axis: YAxis,
    pub to_window: DAffine2,
    pub parent_size: DVec2,
    pub parent_y_axis: YAxis,
    pub parent_to_window: DAffine2,
}

impl Facts {
    /// `None` if the node is no longer under the root.
    pub fn of(scene: &mut Scene, id: NodeId) -> Option<Self> {
        // Laying out comes first, as it may remove the node.
        scene.transform_between(id, id);
        let parent = scene.get(id).filter(|node| node.is_attached())?.parent();
        let (parent_size, parent_to_window) = match parent {
            Some(parent) => (scene.node_mut(parent).size(), scene.node_mut(parent).to_window()),
            None => (scene.size(), DAffine2::IDENTITY),
        };
        let mut node = scene.node_mut(id);
        let (bounds, size, to_window) = (node.bounds(), node.size(), node.to_window());
        let (offset_min, offset_max) = (node.offset_min(), node.offset_max());
        let (node, parent) = (scene.node(id), parent.map(|parent| scene.node(parent)));
        let layout = parent.as_ref().and_then(|parent| parent.container_layout());
        let container = layout.filter(|_| node.is_in_flow() && node.is_visible()).map(|layout| match layout {
            _ if layout.is_grid => "grid",
            _ if layout.is_column => "flex column",
            _ => "flex row",
        });
        let placement = node.placement().clone();
        let span = placement.anchor_max() - placement.anchor_min();
        let by_formula = span * parent_size + placement.size_delta();
        let deciders = [0, 1].map(|axis| match node.fits_content()[axis] && span[axis] == 0.0 {
            _ if container.is_some() => Decider::Container,
            _ if size[axis] == by_formula[axis] => Decider::Formula,
            _ if node.canvas_scaler().is_some() => Decider::CanvasScaler,
            _ if node.aspect_ratio().is_some() => Decider::AspectRatio,
            true if node.container_layout().is_some() => Decider::Items,
            true => Decider::Measuring,
            false => Decider::Limit,
        });
        Some(Self {
            node: id,
            title: title_of(scene, id),
            parent_title: parent.as_ref().map(|parent| title_of(scene, parent.handle())),
            container,
            deciders,
            placement,
            bounds,
            size,
            offset_min,
            offset_max,
            y_axis: node.y_axis(),
            to_window,
            parent_size,
            parent_y_axis: parent.map_or(YAxis::Down, |parent| parent.y_axis()),
            parent_to_window,
        })
    }

    /// Whether its own position and anchors place it, and may be dragged.
    pub fn is_free(&self) -> bool {
        self.container.is_none() && self.parent_title.is_some()
    }

    pub fn span(&self) -> DVec2 {
        self.placement.anchor_max() - self.placement.anchor_min()
    }

    /// From one anchor to the other, in the parent's space.
    pub fn anchor_rect(&self) -> Rect {
        let [min, max] = [self.placement.anchor_min(), self.placement.anchor_max()].map(|at| at * self.parent_size);
        Rect { min, max }
    }

    /// Where it lies in the parent's space before rotation and scale.
    pub fn unturned_rect(&self) -> Rect {
        let anchors = self.anchor_rect();
        Rect { min: anchors.min + self.offset_min, max: anchors.max + self.offset_max }
    }

    /// In the parent's space.
    pub fn pin(&self) -> DVec2 {
        self.unturned_rect().min + self.placement.anchor_point() * self.size
    }

    pub fn is_turned(&self) -> bool {
        let it = &self.placement;
        (it.rotation(), it.scale(), it.skew(), it.transform()) != (0.0, DVec2::ONE, DVec2::ZERO, DAffine2::IDENTITY)
    }
}

/// The point at these fractions of a rectangle, which may be inside out.
pub fn point_at(rect: Rect, fractions: DVec2) -> DVec2 {
    rect.min + fractions * (rect.max - rect.min)
}

/// The fractions of a rectangle's corners, in order around it.
pub const CORNERS: [DVec2; 4] = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y];

pub fn corners_of(rect: Rect, transform: DAffine2) -> [DVec2; 4] {
    CORNERS.map(|corner| transform.transform_point2(point_at(rect, corner)))
}
