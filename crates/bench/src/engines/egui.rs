//! egui, with a kept mesh for each group, handed straight to its renderer.

use std::{collections::HashMap, time::Instant};

use anyhow::Result;
use egui::{
    ClippedPrimitive, Color32, Context, Mesh, Pos2, RawInput, Rect,
    epaint::{Primitive, RectShape, TessellationOptions, Tessellator},
    pos2, vec2,
};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use peer_wgpu as wgpu;

use super::{
    Engine, Timing,
    peer_gpu::{FORMAT, PeerGpu},
};
use crate::model::{Edit, Id, Look, Model, Rgb, Step};

pub struct Egui {
    gpu: PeerGpu,
    renderer: Renderer,
    context: Context,
    tessellator: Tessellator,
    /// The meshes of the groups that were in view last frame, and where each group was.
    kept: HashMap<Id, (Mesh, Pos2)>,
}

impl Egui {
    pub fn new(model: &Model) -> Result<Self> {
        let gpu = PeerGpu::new(model, wgpu::TextureUsages::RENDER_ATTACHMENT)?;
        let renderer = Renderer::new(&gpu.device, FORMAT, RendererOptions { dithering: false, ..Default::default() });
        let options = TessellationOptions { round_rects_to_pixels: model.snaps, ..Default::default() };
        let tessellator = Tessellator::new(1.0, options, [1, 1], Vec::new());
        let mut egui = Self { gpu, renderer, context: Context::default(), tessellator, kept: HashMap::new() };
        // Plain meshes take their white from the font texture, which the first pass makes.
        egui.pass(model, |_| {});
        Ok(egui)
    }

    /// Runs one pass of egui proper, and uploads the glyphs that it made.
    fn pass(&mut self, model: &Model, ui: impl FnMut(&Context)) -> Vec<ClippedPrimitive> {
        let mut output = self.context.run_pass(RawInput { screen_rect: Some(view(model)), ..Default::default() }, ui);
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| self.renderer.update_texture(&self.gpu.device, &self.gpu.queue, id, delta));
        }
        self.context.tessellate(output.shapes, 1.0)
    }

    /// The mesh of each group of boxes that is in view, and where the group is.
    fn meshes(&mut self, model: &Model, edits: &[(Id, Edit)]) -> (Vec<ClippedPrimitive>, Vec<(Id, Pos2)>) {
        let mut edited: Vec<Id> = edits.iter().map(|(id, _)| model.nodes[*id].parent).collect();
        edited.dedup();
        for group in edited {
            self.kept.entry(group).and_modify(|(mesh, _)| {
                mesh.vertices.clear();
                mesh.indices.clear();
            });
        }
        let (mut primitives, mut groups) = (Vec::new(), Vec::new());
        model.walk(|step| {
            let Step::Enter(id, _, to_pixels) = step else { return true };
            let children = || model.children[id].iter().map(|child| &model.nodes[*child]);
            if children().next().is_none_or(|first| matches!(first.look, Look::Group)) {
                return true;
            }
            let origin = pos2(to_pixels.translation().x as f32, to_pixels.translation().y as f32);
            let origin = if model.snaps { origin.round() } else { origin };
            let (mut mesh, was_at) = self.kept.remove(&id).unwrap_or_default();
            if mesh.is_empty() {
                for node in children() {
                    let Look::Box { radius, .. } = node.look else { continue };
                    let corner = origin + vec2(node.position.x as f32, node.position.y as f32);
                    let rect = Rect::from_min_size(corner, vec2(node.size.width as f32, node.size.height as f32));
                    let shape = RectShape::filled(rect, radius as f32, color(node.color));
                    self.tessellator.tessellate_rect(&shape, &mut mesh);
                }
            } else if origin != was_at {
                mesh.translate(origin - was_at);
            }
            primitives.push(ClippedPrimitive { clip_rect: view(model), primitive: Primitive::Mesh(mesh) });
            groups.push((id, origin));
            false
        });
        self.kept.clear();
        (primitives, groups)
    }

    fn submit(&mut self, model: &Model, primitives: &[ClippedPrimitive]) {
        let screen = ScreenDescriptor { size_in_pixels: model.pixels().map(u32::from), pixels_per_point: 1.0 };
        let gpu = &self.gpu;
        let mut encoder = gpu.encoder();
        let uploads = self.renderer.update_buffers(&gpu.device, &gpu.queue, &mut encoder, primitives, &screen);
        let target = wgpu::RenderPassColorAttachment {
            view: &gpu.view,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::WHITE), store: wgpu::StoreOp::Store },
        };
        let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(target)], ..Default::default() };
        self.renderer.render(&mut encoder.begin_render_pass(&pass).forget_lifetime(), primitives, &screen);
        gpu.queue.submit(uploads.into_iter().chain([encoder.finish()]));
    }
}

impl Engine for Egui {
    fn frame(&mut self, model: &Model, edits: &[(Id, Edit)]) -> Result<Timing> {
        let start = Instant::now();
        let (primitives, groups) = self.meshes(model, edits);
        self.submit(model, &primitives);
        for (clipped, (id, origin)) in primitives.into_iter().zip(groups) {
            if let Primitive::Mesh(mesh) = clipped.primitive {
                self.kept.insert(id, (mesh, origin));
            }
        }
        self.gpu.finish(start)
    }

    fn picture(&mut self) -> Result<Vec<u8>> {
        self.gpu.read()
    }
}

fn view(model: &Model) -> Rect {
    Rect::from_min_size(Pos2::ZERO, vec2(model.view.width as f32, model.view.height as f32))
}

fn color([r, g, b]: Rgb) -> Color32 {
    Color32::from_rgb(r, g, b)
}
