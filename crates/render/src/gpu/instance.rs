//! The records that `instance.wgsl` reads.

use bytemuck::{Pod, Zeroable};
use glam::DAffine2;
use thumbtack_paint::{Color, Rect};

/// Set in both [`Instance::slot`] and [`Slot::clip`] where a quad may snap to pixels.
pub const SNAPS: u32 = 1 << 31;

/// One quad. Each shader says what it keeps in `size`, `shape` and `extra`.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Instance {
    /// From the quad's own coordinates to its slot's.
    pub transform: [f32; 6],
    pub size: [f32; 2],
    pub shape: [f32; 4],
    pub extra: u32,
    pub color: [u8; 4],
    pub second_color: [u8; 4],
    pub slot: u32,
    pub record: u32,
}

impl Instance {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x4, 1 => Float32x2, 2 => Float32x2, 3 => Float32x4, 4 => Uint32,
            5 => Unorm8x4, 6 => Unorm8x4, 7 => Uint32, 8 => Uint32,
        ],
    };
}

/// The transform that a group of quads shares.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
pub struct Slot {
    /// Into the parent slot's coordinates.
    pub transform: [f32; 6],
    pub parent: u32,
    pub clip: u32,
}

impl Slot {
    /// The end of every chain of slots that draws into a picture of this size.
    pub fn target(size: glam::UVec2) -> Self {
        Self { transform: narrow(&DAffine2::from_translation(size.as_dvec2())), parent: 0, clip: 0 }
    }
}

#[inline]
pub fn narrow(transform: &DAffine2) -> [f32; 6] {
    transform.to_cols_array().map(|entry| entry as f32)
}

#[inline]
pub fn corners(rect: Rect) -> [f32; 4] {
    [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(|edge| edge as f32)
}

/// Numbers as the words of a record.
pub fn words<const N: usize>(numbers: [f64; N]) -> [u32; N] {
    numbers.map(|number| (number as f32).to_bits())
}

#[inline]
pub fn premultiply(color: Color, opacity: f32) -> [u8; 4] {
    if color.a == 255 && opacity == 1.0 {
        return color.to_array();
    }
    let alpha = f32::from(color.a) / 255.0 * opacity;
    [color.r, color.g, color.b, 255].map(|channel| (f32::from(channel) * alpha + 0.5) as u8)
}
