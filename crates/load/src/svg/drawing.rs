//! An SVG as a list of the nodes that it becomes.

use std::sync::Arc;

use glam::{DAffine2, DVec2};
use thumbtack_paint::{Brush, Canvas, Color, Rect, Source};
use thumbtack_tree::{Clip, Effects, Group, MaskMode, Node, NodeId, Scene};
use thumbtack_widgets::{Picture, Shape};

/// The parts of a picture, depth first. The first is the group that holds the rest.
#[derive(Debug)]
pub struct Drawing {
    pub parts: Vec<Part>,
}

/// One node to be.
#[derive(Clone, Debug, Default)]
pub struct Part {
    pub parent: usize,
    /// Set if it is its parent's mask and not a child.
    pub masks: Option<MaskMode>,
    pub name: String,
    /// What a screen reader calls it.
    pub label: Option<String>,
    pub content: Content,
    /// From its own space, which is the element's user space, to its parent's.
    pub transform: DAffine2,
    pub bounds: Rect,
    pub clip: Option<Clip>,
    pub effects: Effects,
}

#[derive(Clone, Debug, Default)]
pub enum Content {
    #[default]
    Group,
    Shape(Shape),
    Picture(Picture),
}

impl Content {
    pub fn paint(&self, canvas: &mut Canvas) {
        match self {
            Self::Group => {}
            Self::Shape(shape) => shape.paint(canvas),
            Self::Picture(picture) => picture.paint(canvas),
        }
    }
}

impl Drawing {
    pub fn size(&self) -> DVec2 {
        self.parts[0].bounds.size()
    }

    /// Makes a node of each part, under `parent`.
    pub fn add_to(&self, scene: &mut Scene, parent: NodeId) -> Vec<NodeId> {
        let mut made = Vec::<NodeId>::with_capacity(self.parts.len());
        for part in &self.parts {
            made.push(part.add_to(scene, made.get(part.parent).copied().unwrap_or(parent)));
        }
        scene.node_mut(made[0]).set_snaps_to_pixels(false);
        made
    }

    /// For each part, the transform from its own space to the drawing's.
    pub fn transforms(&self) -> Vec<DAffine2> {
        let mut transforms = Vec::<DAffine2>::with_capacity(self.parts.len());
        for part in &self.parts {
            transforms.push(transforms.get(part.parent).copied().unwrap_or_default() * part.transform);
        }
        transforms
    }
}

impl Part {
    /// Whether it does something to its subtree as one picture, or is its parent's mask.
    pub fn is_layered(&self) -> bool {
        self.clip.is_some() || self.masks.is_some() || self.effects != Effects::NONE
    }

    /// Its bounds with half its stroke, which leaves out only the tips of miters.
    pub fn ink(&self) -> Rect {
        match &self.content {
            Content::Group => Rect::NOTHING,
            Content::Shape(Shape { stroke: Some((stroke, _)), .. }) => self.bounds.inflate(stroke.width / 2.0),
            _ => self.bounds,
        }
    }

    /// Changes each colour in its brushes and shadow.
    pub fn recolor(&mut self, change: impl Fn(Color) -> Color) {
        if let Some(shadow) = &mut self.effects.drop_shadow {
            shadow.color = change(shadow.color);
        }
        let Content::Shape(Shape { fill, stroke, .. }) = &mut self.content else { return };
        for Brush { color, source, .. } in fill.iter_mut().chain(stroke.iter_mut().map(|(_, brush)| brush)) {
            *color = change(*color);
            if let Some(Source::Gradient(gradient)) = source.as_deref()
                && gradient.stops.iter().any(|stop| change(stop.1) != stop.1)
            {
                let mut gradient = gradient.clone();
                gradient.stops.iter_mut().for_each(|stop| stop.1 = change(stop.1));
                *source = Some(Arc::new(Source::Gradient(gradient)));
            }
        }
    }

    fn add_to(&self, scene: &mut Scene, parent: NodeId) -> NodeId {
        let id = match &self.content {
            Content::Group => scene.add(parent, Group).handle().id(),
            Content::Shape(shape) => scene.add(parent, shape.clone()).handle().id(),
            Content::Picture(picture) => scene.add(parent, picture.clone()).handle().id(),
        };
        if let Some(mode) = self.masks {
            scene.node_mut(parent).set_mask(id, mode).expect("a new child is alive and not above its parent");
        }
        let mut node = scene.node_mut(id);
        // With its bounds around its geometry, a part has a true frame and a pivot that means something.
        node.set_name(&self.name)
            .set_bounds(self.bounds)
            .set_position(self.transform.transform_point2(self.bounds.min))
            .set_transform(DAffine2::from_mat2(self.transform.matrix2));
        if let Some(label) = &self.label {
            node.set_accessible_label(label);
        }
        if self.is_layered() {
            node.set_clip(self.clip.clone())
                .set_blur_xy(self.effects.blur)
                .set_drop_shadow(self.effects.drop_shadow)
                .set_opacity(self.effects.opacity)
                .set_blend_mode(self.effects.blend_mode)
                .set_isolated(self.effects.isolated);
        }
        id
    }
}
