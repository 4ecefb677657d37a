//! What the tests that draw share.

use std::sync::LazyLock;

use thumbtack::prelude::*;

/// One device for all tests: opening one is slow.
pub static GPU: LazyLock<Gpu> = LazyLock::new(|| Harness::gpu().clone());

pub fn headless() -> Headless {
    Headless::on(&GPU)
}

/// The scene, drawn from scratch.
pub fn draw(scene: &mut Scene) -> Image {
    headless().render(scene, 1.0).unwrap()
}

/// A black shape.
pub fn ink(path: Path) -> Shape {
    Shape::new(path).fill(Color::BLACK)
}

/// Adds a plain box to the root.
pub fn block(scene: &mut Scene, frame: [f64; 4], color: Color) -> NodeMut<'_, Panel> {
    let mut node = scene.add(Scene::ROOT, Panel::new().fill(color));
    node.set_frame(frame);
    node
}

pub fn coverage(image: &Image, x: u32, y: u32) -> f64 {
    f64::from(image.pixel(x, y).a) / 255.0
}

pub fn every_pixel(image: &Image) -> impl Iterator<Item = (u32, u32)> + use<> {
    let size = image.size();
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| (x, y)))
}

/// The greatest difference between two colours in any premultiplied channel, in 255ths.
pub fn distance(a: Color, b: Color) -> u8 {
    let channels = a.to_premultiplied().into_iter().zip(b.to_premultiplied());
    channels.map(|(a, b)| ((a - b).abs() * 255.0).round() as u8).max().unwrap()
}

/// Fails unless the images agree to `tolerance` 255ths everywhere, and then saves both to look at.
#[track_caller]
pub fn assert_same(actual: &Image, expected: &Image, tolerance: u8, what: &str) {
    assert_eq!(actual.size(), expected.size(), "{what}");
    let differs = |&(x, y): &(u32, u32)| {
        let (a, b) = (actual.pixel(x, y), expected.pixel(x, y));
        a != b && distance(a, b) > tolerance
    };
    let wrong: Vec<_> = every_pixel(actual).filter(differs).collect();
    if let Some(&(x, y)) = wrong.first() {
        let stem = format!("{}/{}", env!("CARGO_TARGET_TMPDIR"), what.replace(|c: char| !c.is_alphanumeric(), "-"));
        actual.save_png(format!("{stem}-actual.png")).unwrap();
        expected.save_png(format!("{stem}-expected.png")).unwrap();
        let (got, wanted) = (actual.pixel(x, y), expected.pixel(x, y));
        panic!("{what}: {} pixels differ, first ({x}, {y}): {got} for {wanted}; see {stem}-*.png", wrong.len());
    }
}

/// Draws frames as a window does, on a clock that the test moves.
pub struct Screen {
    pub renderer: Renderer,
    target: wgpu::Texture,
    scale_factor: f64,
    pub now: std::time::Duration,
}

impl Screen {
    pub fn new(scene: &Scene, scale_factor: f64) -> Self {
        let (renderer, target) = (Renderer::new(&GPU.device, &GPU.queue), Self::target(scene, scale_factor));
        Self { renderer, target, scale_factor, now: std::time::Duration::from_secs(1) }
    }

    fn target(scene: &Scene, scale_factor: f64) -> wgpu::Texture {
        let size = (scene.size() * scale_factor).round().as_uvec2();
        GPU.target(size.x, size.y)
    }

    /// Takes the scene's size and a new scale factor.
    pub fn fit(&mut self, scene: &Scene, scale_factor: f64) {
        (self.target, self.scale_factor) = (Self::target(scene, scale_factor), scale_factor);
    }

    pub fn frame(&mut self, scene: &mut Scene) -> FrameStats {
        self.now += std::time::Duration::from_millis(16);
        self.renderer.render(scene, &self.target, Frame::live(self.scale_factor, self.now))
    }

    /// Draws the frames that the renderer asks for until it asks for none, which must take under a second.
    pub fn settle(&mut self, scene: &mut Scene) {
        let deadline = self.now + std::time::Duration::from_secs(1);
        while let Some(time) = self.renderer.next_refinement() {
            self.now = self.now.max(time);
            assert!(self.now < deadline, "the picture never settles");
            self.frame(scene);
        }
    }

    pub fn image(&self) -> Image {
        GPU.read(&self.target).unwrap()
    }
}

/// A texture that can be drawn to and copied from, but not copied to.
pub fn attachment([width, height]: [u32; 2], format: wgpu::TextureFormat, sample_count: u32) -> wgpu::Texture {
    let copies = if sample_count == 1 { wgpu::TextureUsages::COPY_SRC } else { wgpu::TextureUsages::empty() };
    GPU.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | copies,
        view_formats: &[],
        texture_binding_view_dimension: None,
    })
}

/// A colour attachment that starts out in this colour.
pub fn cleared(view: &wgpu::TextureView, color: wgpu::Color) -> wgpu::RenderPassColorAttachment<'_> {
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(color), store: wgpu::StoreOp::Store };
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }
}
