//! The passes and copies of one frame. They are encoded last, once every buffer has its final size.

use std::ops::Range;

use glam::DVec2;
use thumbtack_paint::{Color, Rect};

use super::{
    pipelines::{PipelineKey, Pipelines},
    texture::{self, Texture},
};

/// Metal loses the device if a few thousand passes wait unsubmitted.
const PASSES_PER_SUBMIT: usize = 256;

#[derive(Clone)]
pub struct Draw {
    pub key: PipelineKey,
    pub textures: [Option<wgpu::BindGroup>; 3],
    pub instances: Range<u32>,
    /// Whole pixels, within the target.
    pub scissor: Rect,
}

enum Step {
    /// Starts a pass, cleared if there is a colour.
    Pass(wgpu::TextureView, Option<Color>),
    Draw(Draw),
    Copy {
        from: wgpu::Texture,
        to: wgpu::Texture,
        area: Rect,
        shift: DVec2,
    },
}

#[derive(Default)]
pub struct Plan {
    steps: Vec<Step>,
}

impl Plan {
    /// Sends the draws that follow to `target`.
    pub fn begin(&mut self, target: &Texture, clear: Option<Color>) {
        self.steps.push(Step::Pass(target.view.clone(), clear));
    }

    pub fn draw(&mut self, draw: Draw) {
        match self.steps.last_mut() {
            Some(Step::Draw(last))
                if last.instances.end == draw.instances.start
                    && (last.key, last.scissor, &last.textures) == (draw.key, draw.scissor, &draw.textures) =>
            {
                last.instances.end = draw.instances.end;
            }
            _ => self.steps.push(Step::Draw(draw)),
        }
    }

    /// Copies whole pixels to the same place plus `shift`. It ends the pass.
    pub fn copy(&mut self, from: &Texture, to: &Texture, area: Rect, shift: DVec2) {
        if area.area() > 0.0 {
            self.steps.push(Step::Copy { from: from.raw.clone(), to: to.raw.clone(), area, shift });
        }
    }

    /// Encodes and forgets the plan, and returns how many draws it had.
    pub fn encode(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        mut submit: impl FnMut(&mut wgpu::CommandEncoder),
        pipelines: &mut Pipelines,
        shared: &wgpu::BindGroup,
        instances: &wgpu::Buffer,
        blank: &Texture,
    ) -> usize {
        pipelines.build(
            self.steps.iter().filter_map(|step| if let Step::Draw(draw) = step { Some(draw.key) } else { None }),
        );
        let mut count = 0;
        for (index, steps) in (1..).zip(self.steps.chunk_by(|_, next| matches!(next, Step::Draw(_)))) {
            if index % PASSES_PER_SUBMIT == 0 {
                submit(encoder);
            }
            match &steps[0] {
                Step::Copy { from, to, area, shift } => encoder.copy_texture_to_texture(
                    texture::at(from, area.min.as_uvec2(), 0),
                    texture::at(to, (area.min + shift).as_uvec2(), 0),
                    texture::extent(area.size().as_uvec2()),
                ),
                Step::Pass(view, clear) => {
                    let mut pass = begin_pass(encoder, view, *clear);
                    pass.set_bind_group(0, shared, &[]);
                    pass.set_vertex_buffer(0, instances.slice(..));
                    let mut last: Option<&Draw> = None;
                    for step in &steps[1..] {
                        if let Step::Draw(draw) = step {
                            draw.encode(&mut pass, last.replace(draw), pipelines, blank);
                            count += 1;
                        }
                    }
                }
                Step::Draw(_) => unreachable!("draws follow the start of a pass"),
            }
        }
        self.steps.clear();
        count
    }
}

impl Draw {
    fn encode(&self, pass: &mut wgpu::RenderPass<'_>, last: Option<&Self>, pipelines: &Pipelines, blank: &Texture) {
        let new_pipeline = last.is_none_or(|last| last.key != self.key);
        if new_pipeline {
            pass.set_pipeline(pipelines.get(self.key));
        }
        if new_pipeline || last.is_some_and(|last| last.textures != self.textures) {
            for (index, texture) in (1..).zip(&self.textures).take(self.key.shader.texture_count()) {
                pass.set_bind_group(index, texture.as_ref().unwrap_or(&blank.binding), &[]);
            }
        }
        if last.is_none_or(|last| last.scissor != self.scissor) {
            let [x, y, width, height] = self.scissor.to_array().map(|side| side as u32);
            pass.set_scissor_rect(x, y, width, height);
        }
        pass.draw(0..4, self.instances.clone());
    }
}

pub fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    clear: Option<Color>,
) -> wgpu::RenderPass<'a> {
    let load = clear.map_or(wgpu::LoadOp::Load, |color| {
        let [r, g, b, a] = color.to_premultiplied();
        wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a })
    });
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let attachment = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("thumbtack"),
        color_attachments: &[Some(attachment)],
        ..Default::default()
    })
}
