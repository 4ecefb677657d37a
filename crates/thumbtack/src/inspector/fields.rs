//! The numbers of a placement that the form edits: how to read each, and how to write it.

use glam::{DAffine2, DVec2};

use super::{facts::Facts, kit};
use crate::{Anchors, Color, NodeMut};

/// One change to one field.
pub struct Change<'a> {
    pub facts: &'a Facts,
    /// The field's two numbers, of which the one along `axis` is new.
    pub value: DVec2,
    pub axis: usize,
    pub keeps_rect: bool,
}

pub struct Field {
    pub name: &'static str,
    pub axes: usize,
    /// How far an arrow key moves it.
    pub step: f64,
    pub read: fn(&Facts) -> DVec2,
    pub write: fn(&mut NodeMut<'_>, Change<'_>),
}

const fn field(
    name: &'static str,
    step: f64,
    read: fn(&Facts) -> DVec2,
    write: fn(&mut NodeMut<'_>, Change<'_>),
) -> Field {
    Field { name, axes: 2, step, read, write }
}

pub const SECTIONS: [(&str, Color, &[Field]); 5] = [
    (
        "Anchors",
        kit::ANCHORS,
        &[
            field(
                "Anchor min",
                0.05,
                |it| it.placement.anchor_min(),
                |node, to| {
                    set_anchors(node, Anchors::new(to.value, to.facts.placement.anchor_max()), to.keeps_rect);
                },
            ),
            field(
                "Anchor max",
                0.05,
                |it| it.placement.anchor_max(),
                |node, to| {
                    set_anchors(node, Anchors::new(to.facts.placement.anchor_min(), to.value), to.keeps_rect);
                },
            ),
        ],
    ),
    (
        "Pin",
        kit::PIN,
        &[
            field("Position", 1.0, |it| it.placement.position(), |node, to| _ = node.set_position(to.value)),
            field(
                "Anchor point",
                0.05,
                |it| it.placement.anchor_point(),
                |node, to| {
                    _ = if to.keeps_rect { node.set_pivot_keeping_rect(to.value) } else { node.set_pivot(to.value) };
                },
            ),
        ],
    ),
    (
        "Rectangle",
        kit::RECT,
        &[
            field("Size", 1.0, |it| it.size, |node, to| set_side(node, to.axis, to.value)),
            field(
                "Size delta",
                1.0,
                |it| it.placement.size_delta(),
                |node, to| {
                    set_side(node, to.axis, to.value + to.facts.span() * to.facts.parent_size);
                },
            ),
        ],
    ),
    (
        "Offsets",
        kit::OFFSETS,
        &[
            field("Offset min", 1.0, |it| it.offset_min, |node, to| _ = node.set_offset_min(to.value)),
            field("Offset max", 1.0, |it| it.offset_max, |node, to| _ = node.set_offset_max(to.value)),
        ],
    ),
    (
        "Transform",
        kit::PARENT,
        &[
            Field {
                axes: 1,
                ..field(
                    "Rotation °",
                    1.0,
                    |it| DVec2::X * it.placement.rotation().to_degrees(),
                    |node, to| {
                        node.set_rotation(to.value.x.to_radians());
                    },
                )
            },
            field("Scale", 0.05, |it| it.placement.scale(), |node, to| _ = node.set_scale_xy(to.value)),
            field(
                "Skew °",
                1.0,
                |it| it.placement.skew().map(f64::to_degrees),
                |node, to| {
                    node.set_skew(to.value.map(f64::to_radians));
                },
            ),
            field(
                "Bounds origin",
                1.0,
                |it| it.placement.bounds_origin(),
                |node, to| _ = node.set_bounds_origin(to.value),
            ),
            field("Extra x axis", 0.05, |it| it.placement.transform().x_axis, |node, to| set_column(node, 0, to.value)),
            field("Extra y axis", 0.05, |it| it.placement.transform().y_axis, |node, to| set_column(node, 1, to.value)),
            field("Extra shift", 1.0, |it| it.placement.transform().z_axis, |node, to| set_column(node, 2, to.value)),
        ],
    ),
];

fn set_anchors(node: &mut NodeMut<'_>, anchors: Anchors, keeps_rect: bool) {
    _ = if keeps_rect { node.set_anchors_keeping_rect(anchors) } else { node.set_anchors(anchors) };
}

/// Leaves the other side to be measured, if it was.
fn set_side(node: &mut NodeMut<'_>, axis: usize, size: DVec2) {
    _ = if axis == 0 { node.set_width(size.x) } else { node.set_height(size.y) };
}

fn set_column(node: &mut NodeMut<'_>, index: usize, column: DVec2) {
    let mut columns = node.placement().transform().to_cols_array_2d();
    columns[index] = column.to_array();
    node.set_transform(DAffine2::from_cols_array_2d(&columns));
}
