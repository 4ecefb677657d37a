//! egui, through a pass of its context as in any program, with a kept mesh for each group and no widgets.

use std::{collections::HashMap, sync::Arc, time::Instant};

use anyhow::Result;
use egui::{
    Align2, ClippedPrimitive, Color32, Context, FontData, FontDefinitions, FontFamily, FontId, LayerId, Mesh, Painter,
    Pos2, RawInput, Rect,
    epaint::{RectShape, TessellationOptions, Tessellator},
    pos2, vec2,
};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use peer_wgpu as wgpu;

use super::{
    Engine, Timing,
    peer_gpu::{FORMAT, PeerGpu},
};
use crate::{
    model::{Edit, FONT, FONT_SIZE, INK, Id, Look, Model, Rgb, Step},
    table,
};

pub struct Egui {
    pub gpu: PeerGpu,
    renderer: Renderer,
    pub context: Context,
    tessellator: Tessellator,
    /// The meshes of the groups that were in view last frame, and where each group was.
    kept: HashMap<Id, (Arc<Mesh>, Pos2)>,
}

impl Egui {
    pub fn new(model: &Model) -> Result<Self> {
        Ok(Self::on(PeerGpu::new(model, wgpu::TextureUsages::RENDER_ATTACHMENT)?, model))
    }

    pub fn on(gpu: PeerGpu, model: &Model) -> Self {
        let renderer = Renderer::new(&gpu.device, FORMAT, RendererOptions { dithering: false, ..Default::default() });
        let options = TessellationOptions { round_rects_to_pixels: model.snaps, ..Default::default() };
        let tessellator = Tessellator::new(1.0, options, [1, 1], Vec::new());
        let (context, mut fonts) = (Context::default(), FontDefinitions::empty());
        fonts.font_data.insert("Inter".into(), FontData::from_static(FONT).into());
        fonts.families.insert(FontFamily::Proportional, vec!["Inter".into()]);
        context.set_fonts(fonts);
        context.set_theme(egui::Theme::Light);
        Self { gpu, renderer, context, tessellator, kept: HashMap::new() }
    }

    pub fn input(model: &Model, events: Vec<egui::Event>) -> RawInput {
        RawInput { screen_rect: Some(view(model)), events, ..Default::default() }
    }

    /// Draws the output of a pass that began at `start`.
    pub fn finish(&mut self, model: &Model, mut output: egui::FullOutput, start: Instant) -> Result<Timing> {
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| self.renderer.update_texture(&self.gpu.device, &self.gpu.queue, id, delta));
        }
        self.submit(model, &self.context.tessellate(output.shapes, 1.0));
        self.gpu.finish(start)
    }

    fn paint(&mut self, model: &Model, painter: &Painter) {
        let mut last_frame = std::mem::take(&mut self.kept);
        model.walk(|step| {
            let Step::Enter(id, node, to_pixels) = step else { return true };
            if let Look::Table { rows, offset } = node.look {
                paint_table(painter, rows, offset);
            }
            let children = || model.children[id].iter().map(|child| &model.nodes[*child]);
            if children().next().is_none_or(|first| matches!(first.look, Look::Group)) {
                return true;
            }
            let origin = point(to_pixels.translation());
            let origin = if model.snaps { origin.round() } else { origin };
            let (mut kept, was_at) = last_frame.remove(&id).unwrap_or_default();
            let mesh = Arc::make_mut(&mut kept);
            if mesh.is_empty() {
                for node in children() {
                    let Look::Box { radius, .. } = node.look else { continue };
                    let corner = origin + point(node.position).to_vec2();
                    let rect = Rect::from_min_size(corner, point(node.size.to_vec2()).to_vec2());
                    self.tessellator.tessellate_rect(&RectShape::filled(rect, radius as f32, color(node.color)), mesh);
                }
            } else if origin != was_at {
                mesh.translate(origin - was_at);
            }
            painter.add(kept.clone());
            self.kept.insert(id, (kept, origin));
            false
        });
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
        for (id, _) in edits {
            self.kept.remove(&model.nodes[*id].parent);
        }
        let (context, input) = (self.context.clone(), Self::input(model, Vec::new()));
        let output = context.run_pass(input, |it| self.paint(model, &it.layer_painter(LayerId::background())));
        self.finish(model, output, start)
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

fn point(point: kurbo::Vec2) -> Pos2 {
    pos2(point.x as f32, point.y as f32)
}

/// Paints a table that fills the view. egui keeps each text's layout for as long as it shows.
fn paint_table(painter: &Painter, rows: usize, offset: f64) {
    let (view, font) = (painter.clip_rect(), FontId::proportional(FONT_SIZE as f32));
    for (row, top) in table::rows_in_view(rows, offset, view.height().into()) {
        let rect = Rect::from_min_size(pos2(0.0, top as f32), vec2(view.width(), table::ROW_HEIGHT as f32));
        if row % 2 == 1 {
            painter.rect_filled(rect, 0, color(table::STRIPE));
        }
        for column in 0..table::COLUMNS {
            let at = rect.min + point(table::text_position(column)).to_vec2();
            painter.text(at, Align2::LEFT_TOP, table::text(row, column), font.clone(), color(INK));
        }
    }
}
