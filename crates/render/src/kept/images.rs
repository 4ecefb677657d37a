//! Textures for images, each at about the resolution that it is shown at.

use std::{borrow::Cow, sync::Arc};

use glam::{DAffine2, DVec2, UVec2};
use rustc_hash::FxHashMap;
use thumbtack_paint::{ExtendMode, Image, Pattern, Produced, Rect};

use super::basis::{Basis, Depends};
use crate::{
    geometry::scales,
    gpu::{
        Resources,
        producers::Production,
        texture::{self, Texture},
    },
};

/// How many bytes of textures that nothing uses are kept in case they come back.
const IDLE_LIMIT: u64 = 64 << 20;

/// The longest side of a produced texture.
const PRODUCED_LIMIT: u32 = 4096;

/// Part of an image, with blocks of its pixels averaged into texels.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    image: u64,
    block: UVec2,
    /// In texels.
    origin: UVec2,
    size: UVec2,
}

#[derive(Default)]
pub struct Images {
    /// Each with the frame that last asked for it.
    textures: FxHashMap<Key, (Arc<Texture>, u64)>,
    frame: u64,
    added: bool,
    /// Textures that producers must fill before this frame is drawn.
    pub orders: Vec<(Produced, Arc<Texture>)>,
}

impl Images {
    /// Frees the idle textures that are over the limit, oldest first.
    pub fn begin_frame(&mut self) {
        self.frame += 1;
        if std::mem::take(&mut self.added) || self.frame.is_multiple_of(64) {
            let mut idle: Vec<_> = self.idle().map(|(key, asked)| (std::cmp::Reverse(asked), key)).collect();
            idle.sort_unstable_by_key(|entry| entry.0);
            let mut bytes = 0;
            for (_, key) in idle {
                // Even a tiny texture takes a page.
                bytes += u64::from(key.size.element_product()) * 4 + (64 << 10);
                if bytes > IDLE_LIMIT {
                    self.textures.remove(&key);
                }
            }
        }
    }

    fn idle(&self) -> impl Iterator<Item = (Key, u64)> {
        let is_idle = |(texture, asked): &(Arc<Texture>, u64)| Arc::strong_count(texture) == 1 && *asked < self.frame;
        self.textures.iter().filter(move |entry| is_idle(entry.1)).map(|(key, entry)| (*key, entry.1))
    }

    /// A texture for a pattern whose pixels go to the picture's by `to_pixels`, and the transform from the
    /// image's pixels to its texels. It holds all that shows in `window`.
    pub fn texture(
        &mut self,
        gpu: &mut Resources,
        pattern: &Pattern,
        to_pixels: &DAffine2,
        window: Rect,
        basis: &mut Basis,
    ) -> Option<(Arc<Texture>, DAffine2)> {
        let (image, limit) = (&pattern.image, gpu.texture_limit());
        // The bias keeps a scale of exactly one half on one side of the step.
        let level = |scale: f64| 1 << ((1e-6 - scale.log2()) as u32).min(24);
        let mut block = UVec2::from(scales(to_pixels).to_array().map(level));
        let mut wanted = image.bounds();
        if pattern.extend == ExtendMode::Pad && (image.size() / block).max_element() >= limit {
            let shown = window.transform(&to_pixels.inverse());
            let nearest = |point: DVec2| point.min(pattern.region.max).max(pattern.region.min);
            let padding = f64::from(2 * block.max_element());
            wanted = wanted.intersection(Rect::from_corners(nearest(shown.min), nearest(shown.max)).inflate(padding));
            basis.window = basis.window.intersection(window);
        }
        let (to_texels, texels) = loop {
            let to_texels = DAffine2::from_scale(1.0 / block.as_dvec2());
            let texels = Some(wanted.transform(&to_texels).round_out()).filter(|texels| texels.area() > 0.0)?;
            let too_long = texels.size().cmpgt(DVec2::splat(limit.into()));
            if !too_long.any() {
                break (to_texels, texels);
            }
            block = UVec2::select(too_long, block * 2, block);
        };
        basis.depend(Depends::Scale);
        let key = Key { image: image.id(), block, origin: texels.min.as_uvec2(), size: texels.size().as_uvec2() };
        let (texture, is_new) = self.get(gpu, key);
        if is_new {
            let texels = self::texels(image, key);
            texture::write(&gpu.queue, texture.raw.as_image_copy(), key.size, &texels);
            gpu.bytes_written += texels.len();
        }
        Some((texture, DAffine2::from_translation(-texels.min) * to_texels))
    }

    /// A texture of about this many pixels, which its producer will have filled by the time that it is drawn.
    pub fn produced(&mut self, gpu: &Resources, produced: &Produced, size: DVec2) -> Arc<Texture> {
        let size = size.round().as_uvec2().clamp(UVec2::ONE, UVec2::splat(gpu.texture_limit().min(PRODUCED_LIMIT)));
        let (texture, is_new) = self.get(gpu, Key { image: produced.id, block: UVec2::ONE, origin: UVec2::ZERO, size });
        self.orders.extend(is_new.then(|| (produced.clone(), texture.clone())));
        texture
    }

    /// The texture for a key, and whether it has yet to be filled.
    fn get(&mut self, gpu: &Resources, key: Key) -> (Arc<Texture>, bool) {
        if let Some((texture, asked)) = self.textures.get_mut(&key) {
            *asked = self.frame;
            return (texture.clone(), false);
        }
        // An image that is edited on every frame leaves a texture of just its size behind each time.
        let is_large = key.size.element_product() >= 128 * 128;
        let spare = self.idle().take_while(|_| is_large).find(|(idle, _)| idle.size == key.size);
        let create = || Texture::new(&gpu.device, &gpu.pipelines.texture_layout, Production::FORMAT, key.size).into();
        let texture = spare.and_then(|(idle, _)| self.textures.remove(&idle)).map_or_else(create, |entry| entry.0);
        self.textures.insert(key, (texture.clone(), self.frame));
        self.added = true;
        (texture, true)
    }
}

/// Premultiplied texels.
fn texels(image: &Image, Key { block, origin, size, .. }: Key) -> Cow<'_, [u8]> {
    let pixels = image.pixels().as_chunks::<4>().0;
    let premultiply = |&[r, g, b, a]: &[u8; 4]| [r, g, b, 255].map(|channel| u32::from(channel) * u32::from(a));
    if block == UVec2::ONE && size == image.size() {
        let opaque = pixels.iter().fold(255, |all, pixel| all & pixel[3]) == 255;
        let narrow = |pixel| premultiply(pixel).map(|channel| ((channel + 127) / 255) as u8);
        return if opaque {
            image.pixels().into()
        } else {
            pixels.iter().map(narrow).collect::<Vec<_>>().into_flattened().into()
        };
    }
    let (width, block_width) = (image.size().x as usize, block.x as usize);
    let (start, end) = (origin * block, ((origin + size) * block).min(image.size()));
    let mut texels = Vec::with_capacity(size.element_product() as usize * 4);
    for rows in pixels[start.y as usize * width..end.y as usize * width].chunks(block.y as usize * width) {
        let mut sums = vec![([0u64; 4], 0u64); size.x as usize];
        for row in rows.chunks(width) {
            for ((sum, count), run) in sums.iter_mut().zip(row[start.x as usize..end.x as usize].chunks(block_width)) {
                *count += run.len() as u64;
                for channels in run.iter().map(premultiply) {
                    *sum = std::array::from_fn(|i| sum[i] + u64::from(channels[i]));
                }
            }
        }
        texels.extend(
            sums.iter().flat_map(|(sum, count)| sum.map(|sum| (sum as f32 / (count * 255) as f32 + 0.5) as u8)),
        );
    }
    texels.into()
}
