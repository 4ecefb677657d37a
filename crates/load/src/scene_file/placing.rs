//! The fields that put a node in its parent.

use glam::{DAffine2, DVec2};
use serde::Deserialize;
use thumbtack_paint::YAxis;
use thumbtack_tree::{Anchors, NodeMut};

use super::values::PerAxis;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Placing {
    y_axis: Option<Axis>,
    #[serde(alias = "anchored_position")]
    position: Option<[f64; 2]>,
    #[serde(alias = "pivot")]
    anchor_point: [f64; 2],
    size: Option<[f64; 2]>,
    size_delta: Option<[f64; 2]>,
    anchor_min: Option<[f64; 2]>,
    anchor_max: Option<[f64; 2]>,
    normalized_position: Option<[f64; 2]>,
    offset_min: Option<[f64; 2]>,
    offset_max: Option<[f64; 2]>,
    ignore_anchor_point_for_position: bool,
    bounds_origin: [f64; 2],
    rotation_degrees: f64,
    scale: Option<PerAxis>,
    skew_degrees: [f64; 2],
    transform: Option<Box<[f64; 6]>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Axis {
    Down,
    Up,
}

impl Placing {
    /// Refuses two fields that decide the same thing.
    pub fn check(&self) -> Result<(), String> {
        let offset =
            if self.offset_min.is_some() { ("offset_min", self.offset_min) } else { ("offset_max", self.offset_max) };
        let normalized = ("normalized_position", self.normalized_position);
        let (position, size, delta) =
            (("position", self.position), ("size", self.size), ("size_delta", self.size_delta));
        let rivals = [
            (size, delta),
            (offset, size),
            (offset, delta),
            (offset, position),
            (normalized, ("anchor_min", self.anchor_min)),
            (normalized, ("anchor_max", self.anchor_max)),
        ];
        match rivals.iter().find(|(one, other)| one.1.is_some() && other.1.is_some()) {
            Some((one, other)) => Err(format!("`{}` and `{}` contradict each other; give only one", one.0, other.0)),
            None => Ok(()),
        }
    }

    pub fn apply(&self, node: &mut NodeMut<'_>) {
        match self.y_axis {
            Some(Axis::Down) => node.set_y_axis(YAxis::Down),
            Some(Axis::Up) => node.set_y_axis(YAxis::Up),
            None => node,
        };
        let [min, max] =
            [self.anchor_min, self.anchor_max].map(|at| at.or(self.normalized_position).unwrap_or_default());
        node.set_anchors(Anchors::new(min, max))
            .set_anchor_point(self.anchor_point)
            .set_ignore_anchor_point_for_position(self.ignore_anchor_point_for_position)
            .set_position(self.position.unwrap_or_default())
            .set_bounds_origin(self.bounds_origin)
            .set_rotation(self.rotation_degrees.to_radians())
            .set_scale_xy(self.scale.map_or(DVec2::ONE, PerAxis::get))
            .set_skew(self.skew_degrees.map(f64::to_radians));
        if let Some(transform) = &self.transform {
            node.set_transform(DAffine2::from_cols_array(transform));
        }
        // These depend on the anchors and the pivot, so they come last.
        if let Some(size) = self.size {
            node.set_size(size);
        } else if let Some(delta) = self.size_delta {
            node.set_size_delta(delta);
        } else if self.offset_min.or(self.offset_max).is_some() {
            node.set_offsets(self.offset_min.unwrap_or_default(), self.offset_max.unwrap_or_default());
        }
    }
}
