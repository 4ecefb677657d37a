//! The renderer's public face.

use std::time::Duration;

use glam::{DAffine2, DVec2, UVec2};
use thumbtack_paint::{Producer, Rect};
use thumbtack_tree::{
    Scene,
    drawing::{self, Change, DrawnNode, Reader},
};
use wgpu::TextureFormat;

use crate::{
    frame::{
        damage::Damage,
        trace::Trace,
        walk::{Painter, Scope},
    },
    geometry::EVERYTHING,
    gpu::{
        Resources,
        present::{HostPass, Presenter, Quad},
        producers::{Producers, Production},
    },
    kept::{
        basis::{Clock, Pose},
        images::Images,
        picture::Picture,
        record::{Caches, Recorder},
        space::Spaces,
    },
};

/// How to draw one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    scale_factor: f64,
    origin: UVec2,
    now: Option<Duration>,
}

impl Frame {
    /// A frame of final quality, with this many device pixels to a logical one.
    pub fn settled(scale_factor: f64) -> Self {
        Self { scale_factor, origin: UVec2::ZERO, now: None }
    }

    /// A frame for the screen, at this time on any steady clock. Paths, text and layers that are moving may be
    /// resampled in it; [`Renderer::next_refinement`] says when to draw again to sharpen them.
    pub fn live(scale_factor: f64, now: Duration) -> Self {
        Self { now: Some(now), ..Self::settled(scale_factor) }
    }

    /// Puts this device pixel of the scene at the target's top left, to draw a large picture in tiles.
    #[must_use]
    pub fn starting_at(self, origin: impl Into<UVec2>) -> Self {
        Self { origin: origin.into(), ..self }
    }

    fn to_pixels(self) -> DAffine2 {
        DAffine2::from_scale_angle_translation(DVec2::splat(self.scale_factor), 0.0, -self.origin.as_dvec2())
    }
}

/// What one frame cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// Nodes whose size or transform was worked out.
    pub nodes_laid_out: usize,
    /// Nodes whose `paint` ran.
    pub nodes_painted: usize,
    /// Paths and glyphs that were turned into coverage.
    pub paths_tessellated: usize,
    /// Bytes sent to the GPU.
    pub bytes_uploaded: usize,
    /// Draw calls.
    pub draws: usize,
    /// Device pixels that were drawn again.
    pub damaged_area: usize,
    /// Offscreen layers whose content was drawn again, wholly or in part.
    pub layers_drawn: usize,
}

/// Draws a [`Scene`], keeping its GPU data and its picture so that each frame costs only what changed.
///
/// Give each scene a renderer of its own. Any renderer can draw any scene, but one that did not draw the scene's
/// last frame starts afresh. That is also how to recover from a lost device: make a new renderer.
pub struct Renderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    reader: Reader,
    presenter: Presenter,
    state: Option<State>,
    /// Here only until there is a state to hold them.
    producers: Producers,
    /// What [`Renderer::draw`] draws.
    prepared: Option<Quad>,
}

/// All that depends on the picture's format.
struct State {
    gpu: Resources,
    caches: Caches,
    spaces: Spaces,
    picture: Option<Picture>,
    last_frame: Frame,
}

/// After compiling this many of an app's shaders, the renderer starts afresh to free those no longer in use.
const CUSTOM_SHADER_LIMIT: usize = 1024;

impl Renderer {
    /// A renderer on this device, which needs only wgpu's downlevel limits and storage buffers in vertex shaders.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let (reader, presenter, producers) = Default::default();
        Self { device: device.clone(), queue: queue.clone(), reader, presenter, state: None, producers, prepared: None }
    }

    /// Brings the picture up to date, replaces all of `target` with it, and submits the work.
    ///
    /// The target may have any colour format and gets premultiplied alpha. An `Rgba8Unorm` or `Bgra8Unorm` one that
    /// allows `COPY_DST` is filled by a copy; any other must allow `RENDER_ATTACHMENT`, and is filled by a quad.
    /// The scene keeps its size: the target shows as much of it as fits.
    pub fn render(&mut self, scene: &mut Scene, target: &wgpu::Texture, frame: Frame) -> FrameStats {
        let format = Some(target.format()).filter(|format| *format == TextureFormat::Bgra8Unorm);
        let (mut stats, mut encoder) = self.update(scene, UVec2::new(target.width(), target.height()), format, frame);
        if let Some(State { gpu, picture: Some(picture), .. }) = &self.state {
            stats.draws += self.presenter.replace(gpu, &mut encoder, &picture.texture, target);
        }
        self.queue.submit([encoder.finish()]);
        stats
    }

    /// Brings the picture up to date for a host's render pass. Call it before that pass, and [`Renderer::draw`]
    /// inside it. It submits its own work, and none if nothing has changed. A pass of no size is skipped.
    pub fn prepare(&mut self, scene: &mut Scene, pass: HostPass, frame: Frame) -> FrameStats {
        self.prepared = None;
        let size = pass.size.min(UVec2::splat(self.device.limits().max_texture_dimension_2d));
        if size.min_element() == 0 {
            return FrameStats::default();
        }
        let (stats, encoder) = self.update(scene, size, None, frame);
        if stats.damaged_area + stats.bytes_uploaded > 0 {
            self.queue.submit([encoder.finish()]);
        }
        if let Some(State { gpu, picture: Some(picture), .. }) = &self.state {
            let ink = ink(scene, frame).intersection(picture.bounds());
            self.prepared = (ink.area() > 0.0).then(|| self.presenter.quad(gpu, &picture.texture, pass, ink, true));
        }
        stats
    }

    /// Blends the prepared picture over a host's pass. Returns how many draws that took: one, or none if it is empty.
    ///
    /// It sets the pipeline and bind group 0, and leaves the viewport and the scissor covering the whole target. It
    /// touches no other state, and neither reads nor writes depth or stencil. Opaque pixels look the same in any
    /// format; translucent ones blend with the host's in the host's colour space.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) -> usize {
        let Some(quad) = &self.prepared else { return 0 };
        quad.draw(pass);
        1
    }

    /// When the picture wants another frame even if the scene does not change, on the clock of [`Frame::live`].
    /// It is `None` once the picture is of final quality.
    pub fn next_refinement(&self) -> Option<Duration> {
        self.state.as_ref()?.picture.as_ref()?.next_refinement()
    }

    /// Gives this renderer the function that draws a [`Producer`]'s textures, in place of any that it had. The next
    /// frame is drawn afresh.
    pub fn set_producer<T: PartialEq + Send + Sync + 'static>(
        &mut self,
        producer: Producer<T>,
        function: impl FnMut(&mut Production<'_>, &T) + Send + Sync + 'static,
    ) {
        self.producers_to_change().insert(producer, function);
    }

    /// Drops a producer's function.
    pub fn remove_producer<T: PartialEq + Send + Sync + 'static>(&mut self, producer: Producer<T>) {
        self.producers_to_change().remove(producer.id());
    }

    fn producers_to_change(&mut self) -> &mut Producers {
        self.reader = Reader::default();
        let Some(state) = &mut self.state else { return &mut self.producers };
        state.caches.images = Images::default();
        &mut state.caches.producers
    }

    /// Encodes what brings the picture up to date. `format` is `None` for the usual one.
    fn update(
        &mut self,
        scene: &mut Scene,
        size: UVec2,
        format: Option<TextureFormat>,
        frame: Frame,
    ) -> (FrameStats, wgpu::CommandEncoder) {
        let format = format.unwrap_or(TextureFormat::Rgba8Unorm);
        let is_stale =
            |state: &mut State| state.gpu.format != format || state.gpu.pipelines.custom_count() > CUSTOM_SHADER_LIMIT;
        if let Some(stale) = self.state.take_if(is_stale) {
            (self.producers, self.presenter) = (stale.caches.producers, Presenter::default());
        }
        let state = self.state.get_or_insert_with(|| {
            let mut caches = Caches::default();
            caches.producers = std::mem::take(&mut self.producers);
            let gpu = Resources::new(&self.device, &self.queue, format);
            State { gpu, caches, spaces: Spaces::default(), picture: None, last_frame: frame }
        });
        let mut trace = Trace::start(scene);
        let (work, changes) = self.reader.read(scene);
        let mut stats = FrameStats {
            nodes_laid_out: work.nodes_laid_out,
            nodes_painted: work.nodes_painted,
            ..FrameStats::default()
        };
        state.plan(scene, changes, size, frame, &mut stats, trace.as_mut());
        state.report_failures(scene);
        for order in state.caches.images.orders.drain(..) {
            state.caches.producers.run(&self.device, &self.queue, order);
        }
        let mut encoder = self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        (stats.bytes_uploaded, stats.draws) = state.gpu.encode(&mut encoder);
        if let Some(trace) = trace {
            trace.finish(scene, stats, frame.to_pixels());
        }
        (stats, encoder)
    }
}

/// Whole pixels outside which a scene's picture is empty.
fn ink(scene: &Scene, frame: Frame) -> Rect {
    match DrawnNode::get(scene, Scene::ROOT.id()) {
        Some(root) if scene.background().a == 0 => {
            let padding = 4.0 + 2.0 * drawing::hairline_reach(scene) * frame.scale_factor;
            root.reach().transform(&(frame.to_pixels() * root.to_parent())).inflate(padding).round_out()
        }
        _ => EVERYTHING,
    }
}

impl State {
    /// Plans the passes that bring the picture up to date.
    fn plan(
        &mut self,
        scene: &Scene,
        changes: Option<&[Change]>,
        size: UVec2,
        frame: Frame,
        stats: &mut FrameStats,
        mut trace: Option<&mut Trace>,
    ) {
        let last = std::mem::replace(&mut self.last_frame, frame);
        if last.scale_factor != frame.scale_factor {
            self.caches.masks.forget_shared();
        }
        let changes = changes.filter(|_| last.scale_factor == frame.scale_factor);
        if changes.is_none() {
            self.spaces = Spaces::default();
        }
        self.picture.take_if(|picture| picture.texture.size != size);
        self.picture = self.picture.take().or_else(|| Picture::new(&mut self.gpu, size));
        let (Some(picture), Some(root)) = (&mut self.picture, DrawnNode::get(scene, Scene::ROOT.id())) else { return };
        if changes.is_none() || last.origin != frame.origin {
            picture.damage_all();
        }
        if let Some(trace) = &mut trace {
            trace.note_changes(scene, changes);
            picture.damage.rects().iter().for_each(|&whole| trace.note_damage(scene, root.id(), whole));
        }

        let clock = Clock { now: frame.now, spent: Duration::ZERO };
        let (to_pixels, hairline_reach) = (frame.to_pixels(), drawing::hairline_reach(scene) * frame.scale_factor);
        let mut damage = Damage::new(scene, &mut self.spaces, picture, to_pixels, 1.0 + hairline_reach);
        damage.trace = trace;
        damage.apply(changes.unwrap_or_default(), &mut self.gpu, clock.time());

        let recorder = Recorder::new(&mut self.gpu, &mut self.caches, clock, frame.scale_factor, hairline_reach);
        let mut painter = Painter { recorder, spaces: &mut self.spaces, depth: 0, overscan: 0.0, layers_drawn: 0 };
        let scope = Scope::of(picture, Pose { to_pixels, snaps: true, moved_at: Duration::ZERO });
        let area =
            painter.repair(picture, scene.background(), root, |it, walk| it.visit(walk, root, &scope), |_, _| {});
        stats.damaged_area = area as usize;
        stats.layers_drawn = painter.layers_drawn;
        stats.paths_tessellated = self.caches.masks.made;
    }

    fn report_failures(&mut self, scene: &mut Scene) {
        let gpu = &mut self.gpu;
        let pools = [&mut gpu.instances.overflowed, &mut gpu.slots.overflowed, &mut gpu.records.overflowed];
        if pools.map(std::mem::take).contains(&true) {
            scene.report(Scene::ROOT, "some of what is in view was left out, as it does not fit the device's buffers");
        }
        for (node, cause) in self.caches.masks.failures.drain(..).chain(self.gpu.failures.drain(..)) {
            scene.report(node, cause);
        }
    }
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Renderer").finish_non_exhaustive()
    }
}
