//! The records that `brush.wgsl` reads.

use std::f64::consts::TAU;

use glam::{DAffine2, DMat2, DVec2};
use thumbtack_paint::{ExtendMode, Gradient, GradientShape, Rect, Sampling};

use crate::{
    geometry::invert,
    gpu::instance::{corners, premultiply, words},
};

/// Appends a gradient's record, for a quad whose coordinates go to the item's by `to_item`. Returns `None` if the
/// gradient paints nothing.
pub fn write_gradient(records: &mut Vec<u32>, gradient: &Gradient, to_item: DAffine2) -> Option<()> {
    let mut stops = gradient.stops.as_slice();
    let last = stops.len().checked_sub(1)?;
    let (kind, centre, linear, parameters) = match gradient.shape {
        GradientShape::Linear { from, to } => {
            let along = (to - from) / (to - from).length_squared();
            (0, from, DMat2::from_cols(along, DVec2::ZERO).transpose(), [0.0; 4])
        }
        GradientShape::Radial { from, from_radius, to, to_radius } => {
            let unit = 1.0 / (to - from).length().max((to_radius - from_radius).abs());
            let [x, y] = (to - from).to_array();
            (1, from, DMat2::IDENTITY * unit, [x, y, from_radius, to_radius - from_radius].map(|length| length * unit))
        }
        GradientShape::Conic { center, start_angle, sweep } => {
            let mirror = DMat2::from_diagonal(DVec2::new(1.0, sweep / sweep.abs()));
            (2, center, mirror * DMat2::from_angle(-start_angle), [TAU / sweep.abs(), 0.0, 0.0, 0.0])
        }
    };
    let to_shape = DAffine2::from_mat2(linear) * DAffine2::from_translation(-centre) * invert(gradient.transform)?;
    // A gradient with no length is its last colour.
    let (kind, mut to_brush) = if linear.is_finite() { (kind, to_shape * to_item) } else { (0, DAffine2::ZERO) };
    if !linear.is_finite() {
        stops = &stops[last..];
    }
    if kind == 0 && gradient.extend != ExtendMode::Pad {
        to_brush.translation %= 2.0;
    }
    records.extend(words(to_brush.to_cols_array()));
    records.extend([gradient.extend as u32, kind]);
    records.extend(words(parameters));
    records.push(stops.len() as u32 - 1);
    let mut offset = 0.0;
    for stop in stops {
        offset = stop.0.clamp(offset, 1.0);
        records.extend([(offset as f32).to_bits(), u32::from_le_bytes(premultiply(stop.1, 1.0))]);
    }
    Some(())
}

/// Appends a texture's record. `to_texels` starts from the quad's coordinates, and `region` is in texels.
pub fn write_texture(
    records: &mut Vec<u32>,
    mut to_texels: DAffine2,
    region: Rect,
    extend: ExtendMode,
    sampling: Sampling,
) {
    // Far from the origin, `f32` could not tell texels apart.
    if extend != ExtendMode::Pad {
        to_texels.translation %= 2.0 * region.size();
    }
    records.extend(words(to_texels.to_cols_array()));
    records.extend([extend as u32, u32::from(sampling == Sampling::Nearest)]);
    records.extend(corners(region).map(f32::to_bits));
}

/// Appends the record that `custom.wgsl` reads.
pub fn write_values(records: &mut Vec<u32>, to_unit: DAffine2, size: DVec2, values: [f32; 16]) {
    records.extend(words(to_unit.to_cols_array()));
    records.extend(words(size.to_array()));
    records.extend(values.map(f32::to_bits));
}
