//! Drawing a scene to an image, with no display.

use glam::UVec2;
use thumbtack_paint::Image;
use thumbtack_render::{Frame, FrameStats, Gpu, Renderer};
use thumbtack_tree::Scene;

use crate::Error;

/// The most pixels that one image may have: 16,384 by 16,384, or 1 GiB.
const PIXEL_LIMIT: f64 = 16384.0 * 16384.0;
/// Larger images are drawn in tiles, so that one readback fits the smallest buffer limit. A tile also
/// leaves half of the texture limit for layers that reach beyond it.
const TILE_LIMIT: u32 = 8192;

/// Draws scenes to images. Drawing one scene again costs only what changed, as it does in a window.
///
/// ```
/// use thumbtack::prelude::*;
///
/// let mut scene = Scene::new([40.0, 20.0]);
/// scene.add(Scene::ROOT, Panel::new().fill(Color::BLACK)).set_frame([0.0, 0.0, 20.0, 20.0]);
/// let image = Headless::new()?.render(&mut scene, 2.0)?;
/// assert_eq!([image.pixel(39, 0), image.pixel(40, 0)], [Color::BLACK, Color::TRANSPARENT]);
/// # Ok::<(), thumbtack::Error>(())
/// ```
#[derive(Debug)]
pub struct Headless {
    gpu: Gpu,
    renderer: Renderer,
    target: Option<wgpu::Texture>,
    stats: FrameStats,
}

impl Headless {
    /// Opens a device of its own.
    pub fn new() -> Result<Self, Error> {
        Ok(Self::on(&Gpu::headless()?))
    }

    /// Shares a device that is already open.
    pub fn on(gpu: &Gpu) -> Self {
        let renderer = Renderer::new(&gpu.device, &gpu.queue);
        Self { gpu: gpu.clone(), renderer, target: None, stats: FrameStats::default() }
    }

    /// Draws the scene at final quality. The image is the scene's size times `scale_factor`, rounded.
    pub fn render(&mut self, scene: &mut Scene, scale_factor: f64) -> Result<Image, Error> {
        let size = (scene.size() * scale_factor).round();
        if !(size.min_element() >= 1.0 && size.element_product() <= PIXEL_LIMIT && scale_factor > 0.0) {
            return Err(Error::ImageSize { width: size.x, height: size.y });
        }
        let (size, frame) = (size.as_uvec2(), Frame::settled(scale_factor));
        let tile = size.min(UVec2::splat((self.gpu.device.limits().max_texture_dimension_2d / 2).min(TILE_LIMIT)));
        if tile == size {
            return self.draw(scene, size, frame);
        }
        let mut pixels = vec![0; size.element_product() as usize * 4];
        for y in (0..size.y).step_by(tile.y as usize) {
            for x in (0..size.x).step_by(tile.x as usize) {
                let part = self.draw(scene, tile.min(size - UVec2::new(x, y)), frame.starting_at([x, y]))?;
                let lines = pixels.chunks_mut(size.x as usize * 4).skip(y as usize);
                for (line, row) in lines.zip(part.pixels().chunks(part.size().x as usize * 4)) {
                    line[x as usize * 4..][..row.len()].copy_from_slice(row);
                }
            }
        }
        Ok(Image::from_rgba(size.x, size.y, pixels)?)
    }

    fn draw(&mut self, scene: &mut Scene, size: UVec2, frame: Frame) -> Result<Image, Error> {
        self.target.take_if(|target| UVec2::new(target.width(), target.height()) != size);
        let target = self.target.get_or_insert_with(|| self.gpu.target(size.x, size.y));
        self.stats = self.renderer.render(scene, target, frame);
        Ok(self.gpu.read(target)?)
    }

    /// Its renderer, to register what draws outside textures.
    pub fn renderer(&mut self) -> &mut Renderer {
        &mut self.renderer
    }

    /// What the last image cost, or its last tile if it was long enough to be drawn in tiles.
    pub fn stats(&self) -> FrameStats {
        self.stats
    }
}
