//! Textures that are drawn into and read.

use glam::UVec2;
use thumbtack_paint::Rect;
use wgpu::TextureUsages;

#[derive(Clone)]
pub struct Texture {
    pub raw: wgpu::Texture,
    pub view: wgpu::TextureView,
    pub binding: wgpu::BindGroup,
    pub size: UVec2,
}

impl Texture {
    pub fn new(
        device: &wgpu::Device,
        layout: &wgpu::BindGroupLayout,
        format: wgpu::TextureFormat,
        size: UVec2,
    ) -> Self {
        let raw = create(device, format, size);
        let view = raw.create_view(&wgpu::TextureViewDescriptor::default());
        let entries = &[wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) }];
        let binding = device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries });
        Self { raw, view, binding, size }
    }

    pub fn bounds(&self) -> Rect {
        Rect::from_origin_size([0.0, 0.0], self.size.as_dvec2())
    }
}

pub fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}

/// A place in one layer of a texture, for a copy.
pub fn at(texture: &wgpu::Texture, origin: UVec2, layer: u32) -> wgpu::TexelCopyTextureInfo<'_> {
    wgpu::TexelCopyTextureInfo {
        origin: wgpu::Origin3d { x: origin.x, y: origin.y, z: layer },
        ..texture.as_image_copy()
    }
}

pub fn descriptor(format: wgpu::TextureFormat, size: UVec2) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: Some("thumbtack"),
        size: extent(size),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_SRC
            | TextureUsages::COPY_DST,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

pub fn create(device: &wgpu::Device, format: wgpu::TextureFormat, size: UVec2) -> wgpu::Texture {
    device.create_texture(&descriptor(format, size))
}

/// Fills a rectangle of one layer from tightly packed rows.
pub fn write(queue: &wgpu::Queue, place: wgpu::TexelCopyTextureInfo<'_>, size: UVec2, bytes: &[u8]) {
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(bytes.len() as u32 / size.y), ..Default::default() };
    queue.write_texture(place, bytes, layout, extent(size));
}
