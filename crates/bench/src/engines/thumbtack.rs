//! Thumbtack, through its public API, drawing live frames on a 60 Hz clock.

use std::time::{Duration, Instant};

use anyhow::Result;
use kurbo::PathEl;
use thumbtack::prelude::*;

use super::{Engine, Timing};
use crate::model::{self, Edit, INK, Id, Look, Model, Rgb, SHADOW};

/// The time between frames.
pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// A renderer with its target and clock.
pub struct Screen {
    pub gpu: Gpu,
    renderer: Renderer,
    target: wgpu::Texture,
    scale_factor: f64,
    now: Duration,
}

impl Screen {
    pub fn new(model: &Model) -> Result<Self> {
        let gpu = Gpu::headless()?;
        let renderer = Renderer::new(&gpu.device, &gpu.queue);
        let [width, height] = model.pixels().map(u32::from);
        let target = gpu.target(width, height);
        Ok(Self { gpu, renderer, target, scale_factor: model.scale_factor, now: Duration::ZERO })
    }

    /// Times one frame, from the edit on.
    pub fn frame(&mut self, scene: &mut Scene, edit: impl FnOnce(&mut Scene) -> Result<()>) -> Result<Timing> {
        self.now += TICK;
        let start = Instant::now();
        scene.advance_to(self.now);
        edit(scene)?;
        self.renderer.render(scene, &self.target, Frame::live(self.scale_factor, self.now));
        Timing::finish(start, || Ok(self.gpu.device.poll(wgpu::PollType::wait_indefinitely())?))
    }

    /// Changes to a target that accepts no copy, as a host's may not.
    pub fn refuse_copies(&mut self) {
        self.target = self.gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: self.target.size(),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: self.target.format(),
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
    }
}

pub struct Thumbtack {
    screen: Screen,
    scene: Scene,
    handles: Vec<AnyHandle>,
}

/// A node's handle, with the type that an application would know.
#[derive(Clone, Copy)]
enum AnyHandle {
    Group(NodeId),
    Panel(Handle<Panel>),
    Shape(Handle<Shape>),
}

impl AnyHandle {
    fn id(self) -> NodeId {
        match self {
            Self::Group(id) => id,
            Self::Panel(handle) => handle.id(),
            Self::Shape(handle) => handle.id(),
        }
    }
}

impl Thumbtack {
    pub fn new(model: &Model) -> Result<Self> {
        let screen = Screen::new(model)?;
        let mut scene = empty_scene(model);
        let mut handles = Vec::with_capacity(model.nodes.len());
        handles.push(AnyHandle::Group(Scene::ROOT.id()));
        for node in &model.nodes[1..] {
            handles.push(add(&mut scene, handles[node.parent].id(), node));
        }
        Ok(Self { screen, scene, handles })
    }
}

impl Engine for Thumbtack {
    fn frame(&mut self, _: &Model, edits: &[(Id, Edit)]) -> Result<Timing> {
        let timing = self.screen.frame(&mut self.scene, |scene| {
            edits.iter().for_each(|(id, edit)| apply(scene, self.handles[*id], edit));
            Ok(())
        });
        match self.scene.take_problems().first() {
            Some(problem) => anyhow::bail!("the scene was not drawn whole: {problem:?}"),
            None => timing,
        }
    }

    fn picture(&mut self) -> Result<Vec<u8>> {
        Ok(self.screen.gpu.read(&self.screen.target)?.pixels().to_vec())
    }

    fn is_settled(&self) -> bool {
        self.screen.renderer.next_refinement().is_none()
    }
}

/// A white scene with the model's size and snapping.
pub fn empty_scene(model: &Model) -> Scene {
    let mut scene = Scene::new([model.view.width, model.view.height]);
    scene.set_background(Color::WHITE);
    scene.node_mut(Scene::ROOT).set_snaps_to_pixels(model.snaps);
    scene
}

fn add(scene: &mut Scene, parent: NodeId, node: &model::Node) -> AnyHandle {
    let fill = color(node.color);
    let handle = match &node.look {
        Look::Group => AnyHandle::Group(scene.add(parent, Group).handle().id()),
        Look::Box { radius, shadow } => {
            let mut panel = Panel::new().fill(fill).radius(*radius);
            if *shadow {
                let (alpha, fall, sigma) = SHADOW;
                panel = panel.shadow(Shadow::new(Color::rgba(0, 0, 0, alpha), [0.0, fall], 2.0 * sigma));
            }
            AnyHandle::Panel(scene.add(parent, panel).handle())
        }
        Look::Path { outline, even_odd, border } => {
            let rule = if *even_odd { FillRule::EvenOdd } else { FillRule::NonZero };
            let mut shape = Shape::new(path(&outline.path)).fill(fill).fill_rule(rule);
            if *border {
                shape.set_stroke(Stroke::hairline(1.0).join(LineJoin::Bevel), color(INK));
            }
            AnyHandle::Shape(scene.add(parent, shape).handle())
        }
    };
    // Only what differs from the default is set, as in an application.
    let mut added = scene.node_mut(handle.id());
    added.set_position([node.position.x, node.position.y]);
    if !node.size.is_zero_area() {
        added.set_size([node.size.width, node.size.height]);
    }
    if node.scale != 1.0 || node.rotation != 0.0 {
        added.set_scale(node.scale).set_rotation(node.rotation);
    }
    if node.z_order != 0 {
        added.set_z_order(node.z_order);
    }
    if node.opacity != 1.0 || node.blur != 0.0 {
        added.set_opacity(node.opacity.into()).set_blur(node.blur.into());
    }
    if let Some(clip) = &node.clip {
        added.set_clip(match clip {
            model::Clip::Rounded(radius) => Clip::rounded(*radius),
            model::Clip::Path(outline) => Clip::Path(path(&outline.path), FillRule::NonZero),
        });
    }
    handle
}

fn apply(scene: &mut Scene, handle: AnyHandle, edit: &Edit) {
    let id = handle.id();
    match (edit, handle) {
        (Edit::Move(to), _) => _ = scene.node_mut(id).set_position([to.x, to.y]),
        (Edit::Scale(scale), _) => _ = scene.node_mut(id).set_scale(*scale),
        (Edit::Fade(opacity), _) => _ = scene.node_mut(id).set_opacity(f64::from(*opacity)),
        (Edit::Recolor(rgb), AnyHandle::Panel(panel)) => scene.node_mut(panel).set_fill(color(*rgb)),
        _ => unreachable!("a workload makes only the edits that a node has"),
    }
}

fn color([r, g, b]: Rgb) -> Color {
    Color::rgb(r, g, b)
}

fn path(outline: &kurbo::BezPath) -> Path {
    let mut builder = Path::builder();
    for element in outline {
        match element {
            PathEl::MoveTo(to) => builder.move_to([to.x, to.y]),
            PathEl::LineTo(to) => builder.line_to([to.x, to.y]),
            PathEl::QuadTo(a, to) => builder.quad_to([a.x, a.y], [to.x, to.y]),
            PathEl::CurveTo(a, b, to) => builder.cubic_to([a.x, a.y], [b.x, b.y], [to.x, to.y]),
            PathEl::ClosePath => builder.close(),
        };
    }
    builder.build()
}
