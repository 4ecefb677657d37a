//! One texture array that holds the coverage of every path and glyph.

use etagere::{AllocId, BucketedAtlasAllocator, size2};
use glam::UVec2;

use super::texture;

const SIDE: u32 = 2048;
/// 512 MiB.
const LAYER_LIMIT: usize = 128;

/// Where a patch of coverage is.
#[derive(Clone, Copy)]
pub struct Place {
    pub layer: u32,
    pub origin: UVec2,
    id: AllocId,
}

struct Upload {
    place: Place,
    size: UVec2,
    /// Where its rows start in the staged bytes.
    start: usize,
}

pub struct Atlas {
    texture: wgpu::Texture,
    view: wgpu::TextureView,
    layers: Vec<BucketedAtlasAllocator>,
    /// Layers before this one were full when last tried.
    current: usize,
    uploads: Vec<Upload>,
    staged: Vec<u8>,
}

impl Atlas {
    pub fn new(device: &wgpu::Device) -> Self {
        let (texture, view) = create(device, 1);
        let mut atlas = Self { texture, view, layers: Vec::new(), current: 0, uploads: Vec::new(), staged: Vec::new() };
        atlas.add_layer();
        atlas
    }

    pub fn view(&self) -> &wgpu::TextureView {
        &self.view
    }

    /// Returns whether the limit allowed one more.
    pub fn add_layer(&mut self) -> bool {
        let allowed = self.layers.len() < LAYER_LIMIT;
        if allowed {
            self.layers.push(BucketedAtlasAllocator::new(size2(SIDE as i32, SIDE as i32)));
        }
        allowed
    }

    /// The share of the layers that is in use.
    pub fn fullness(&self) -> f64 {
        let used: f64 = self.layers.iter().map(|layer| f64::from(layer.allocated_space())).sum();
        used / (f64::from(SIDE * SIDE) * self.layers.len() as f64)
    }

    /// Stores tightly packed rows, if a layer has room.
    pub fn insert(&mut self, size: UVec2, alphas: &[u8]) -> Option<Place> {
        let allocation = loop {
            match self.layers.get_mut(self.current)?.allocate(size2(size.x as i32, size.y as i32)) {
                Some(allocation) => break allocation,
                None => self.current += 1,
            }
        };
        let origin = UVec2::new(allocation.rectangle.min.x as u32, allocation.rectangle.min.y as u32);
        let place = Place { layer: self.current as u32, origin, id: allocation.id };
        self.uploads.push(Upload { place, size, start: self.staged.len() });
        self.staged.extend_from_slice(&alphas[..size.element_product() as usize]);
        Some(place)
    }

    pub fn remove(&mut self, place: Place) {
        self.layers[place.layer as usize].deallocate(place.id);
        self.current = self.current.min(place.layer as usize);
    }

    /// Gives the texture as many layers as are in use. Returns whether that replaced it.
    pub fn grow(&mut self, device: &wgpu::Device, queue: &wgpu::Queue) -> bool {
        let too_small = self.layers.len() as u32 > self.texture.depth_or_array_layers();
        if too_small {
            let old = self.texture.clone();
            (self.texture, self.view) = create(device, self.layers.len().next_power_of_two() as u32);
            super::submit_now(device, queue, |encoder| {
                for layer in 0..old.depth_or_array_layers() {
                    let [from, to] = [&old, &self.texture].map(|texture| texture::at(texture, UVec2::ZERO, layer));
                    encoder.copy_texture_to_texture(from, to, texture::extent(UVec2::splat(SIDE)));
                }
            });
        }
        too_small
    }

    /// Sends what was inserted, and returns how many bytes that took. Neighbours on a shelf go as one write.
    pub fn upload(&mut self, queue: &wgpu::Queue) -> usize {
        let shelf = |upload: &Upload| (upload.place.layer, upload.place.origin.y);
        self.uploads.sort_unstable_by_key(|upload| (shelf(upload), upload.place.origin.x));
        let adjoin = |a: &Upload, b: &Upload| shelf(a) == shelf(b) && a.place.origin.x + a.size.x == b.place.origin.x;
        let (mut strip, mut sent) = (Vec::new(), 0);
        for run in self.uploads.chunk_by(adjoin) {
            let first = run[0].place;
            let size = run.iter().fold(UVec2::ZERO, |all, one| UVec2::new(all.x + one.size.x, all.y.max(one.size.y)));
            strip.resize(size.element_product() as usize, 0);
            for Upload { place, size: own, start } in run {
                let rows = self.staged[*start..].chunks(own.x as usize).take(own.y as usize);
                for (row, line) in rows.zip(strip.chunks_mut(size.x as usize)) {
                    line[(place.origin.x - first.origin.x) as usize..][..row.len()].copy_from_slice(row);
                }
            }
            texture::write(queue, texture::at(&self.texture, first.origin, first.layer), size, &strip);
            sent += strip.len();
        }
        self.uploads.clear();
        self.staged.clear();
        self.staged.shrink_to(1 << 20);
        sent
    }
}

fn create(device: &wgpu::Device, layers: u32) -> (wgpu::Texture, wgpu::TextureView) {
    let dimension = Some(wgpu::TextureViewDimension::D2Array);
    let mut descriptor = texture::descriptor(wgpu::TextureFormat::R8Unorm, UVec2::splat(SIDE));
    descriptor.size.depth_or_array_layers = layers;
    descriptor.texture_binding_view_dimension = dimension;
    let texture = device.create_texture(&descriptor);
    let view = texture.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() });
    (texture, view)
}
