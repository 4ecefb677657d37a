//! Functions of the app's that draw into textures for us to composite.

use std::{any::Any, sync::Arc};

use glam::UVec2;
use rustc_hash::FxHashMap;
use thumbtack_paint::{Produced, Producer};

use super::texture::Texture;

/// What a [`Producer`]'s function draws with.
#[derive(Debug)]
#[non_exhaustive]
pub struct Production<'a> {
    /// The renderer's device.
    pub device: &'a wgpu::Device,
    /// Its queue.
    pub queue: &'a wgpu::Queue,
    /// Where to record passes. It is submitted when the function returns, so buffer writes made for one texture do
    /// not reach another.
    pub encoder: &'a mut wgpu::CommandEncoder,
    /// The texture to fill, with sRGB values and premultiplied alpha. It holds leftovers, so clear it.
    pub target: &'a wgpu::TextureView,
    /// Its size: that of the shape on screen, in device pixels, up to 4,096 a side.
    pub size: UVec2,
}

impl Production<'_> {
    /// The format of every target.
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
}

type Function = Box<dyn FnMut(&mut Production<'_>, &dyn Any) + Send + Sync>;

#[derive(Default)]
pub struct Producers(FxHashMap<u64, Function>);

impl Producers {
    pub fn insert<T: PartialEq + Send + Sync + 'static>(
        &mut self,
        producer: Producer<T>,
        mut function: impl FnMut(&mut Production<'_>, &T) + Send + Sync + 'static,
    ) {
        let typed = move |production: &mut Production<'_>, input: &dyn Any| {
            input.downcast_ref().into_iter().for_each(|input| function(production, input));
        };
        self.0.insert(producer.id(), Box::new(typed));
    }

    pub fn remove(&mut self, id: u64) {
        self.0.remove(&id);
    }

    pub fn contains(&self, id: u64) -> bool {
        self.0.contains_key(&id)
    }

    pub fn run(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, (order, texture): (Produced, Arc<Texture>)) {
        if let Some(function) = self.0.get_mut(&order.producer) {
            super::submit_now(device, queue, |encoder| {
                let (target, size) = (&texture.view, texture.size);
                function(&mut Production { device, queue, encoder, target, size }, order.input());
            });
        }
    }
}
