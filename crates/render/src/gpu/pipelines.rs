//! Small, specialised pipelines, each built when it is first used.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use thumbtack_tree::{BlendMode, MaskMode};
use wgpu::{BindingType, BlendComponent, BlendFactor, BlendState, ShaderStages};

use super::instance::Instance;

/// How much of the box shader a run needs. Each level draws all that the ones before it do, and the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum BoxLevel {
    Square,
    Round,
    Bordered,
    Turned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BrushKind {
    Solid,
    Gradient,
    Image,
    /// An app's shader, by its index in [`Pipelines`].
    Custom(u32),
}

/// How a layer joins the picture under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Join {
    Blend(BlendMode),
    Mask(MaskMode),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shader {
    /// A square box that replaces what is under it.
    Clear,
    Box(BoxLevel, BrushKind),
    Mask(BrushKind),
    Triangle(BrushKind),
    Shadow,
    Composite {
        join: Join,
        shadowed: bool,
    },
    Blur {
        cropped: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PipelineKey {
    pub shader: Shader,
    pub clipped: Clipped,
}

/// The kinds of clip that a pipeline looks at, besides the scissor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clipped {
    pub by_boxes: bool,
    pub by_tiles: bool,
}

impl Clipped {
    pub const NO: Self = Self { by_boxes: false, by_tiles: false };
}

pub struct Pipelines {
    device: wgpu::Device,
    format: wgpu::TextureFormat,
    shared_layout: wgpu::BindGroupLayout,
    pub texture_layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    modules: FxHashMap<(&'static str, Option<u32>), wgpu::ShaderModule>,
    /// Apps' shaders: each text, and its index or why it does not compile.
    custom: FxHashMap<Arc<str>, Result<u32, String>>,
    custom_code: Vec<Arc<str>>,
    built: FxHashMap<PipelineKey, wgpu::RenderPipeline>,
}

impl Shader {
    /// How many textures it binds after the shared group.
    pub fn texture_count(self) -> usize {
        if matches!(self, Self::Composite { .. }) { 3 } else { 1 }
    }
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let layout = |types: &[BindingType]| {
            let visibility = ShaderStages::VERTEX_FRAGMENT;
            let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
            let entries: Vec<_> = (0..).zip(types).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        };
        let ty = wgpu::BufferBindingType::Storage { read_only: true };
        let storage = BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let sample_type = wgpu::TextureSampleType::Float { filterable: true };
        let texture = |view_dimension| BindingType::Texture { sample_type, view_dimension, multisampled: false };
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let linear = wgpu::FilterMode::Linear;
        let smooth = wgpu::SamplerDescriptor { mag_filter: linear, min_filter: linear, ..Default::default() };
        Self {
            device: device.clone(),
            format,
            shared_layout: layout(&[storage, storage, texture(wgpu::TextureViewDimension::D2Array), sampler]),
            texture_layout: layout(&[texture(wgpu::TextureViewDimension::D2)]),
            sampler: device.create_sampler(&smooth),
            modules: FxHashMap::default(),
            custom: FxHashMap::default(),
            custom_code: Vec::new(),
            built: FxHashMap::default(),
        }
    }

    /// The group that every pipeline binds first.
    pub fn bind(&self, slots: &wgpu::Buffer, records: &wgpu::Buffer, atlas: &wgpu::TextureView) -> wgpu::BindGroup {
        let resources = [
            slots.as_entire_binding(),
            records.as_entire_binding(),
            wgpu::BindingResource::TextureView(atlas),
            wgpu::BindingResource::Sampler(&self.sampler),
        ];
        let entries: Vec<_> =
            (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        let descriptor = wgpu::BindGroupDescriptor { label: None, layout: &self.shared_layout, entries: &entries };
        self.device.create_bind_group(&descriptor)
    }

    /// The brush kind for an app's shader, or the compiler's message.
    pub fn custom_brush(&mut self, code: &Arc<str>) -> Result<BrushKind, String> {
        if !self.custom.contains_key(code) {
            let index = self.custom_code.len() as u32;
            self.custom_code.push(code.clone());
            let scopes = [wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::Validation]
                .map(|kind| self.device.push_error_scope(kind));
            self.build(std::iter::once(PipelineKey {
                shader: Shader::Box(BoxLevel::Round, BrushKind::Custom(index)),
                clipped: Clipped::NO,
            }));
            let error = scopes.into_iter().rev().map(|scope| pollster::block_on(scope.pop())).fold(None, Option::or);
            let explain = |error: wgpu::Error| {
                let info = pollster::block_on(self.modules[&("box", Some(index))].get_compilation_info());
                info.messages.first().map_or_else(|| error.to_string(), |first| first.message.trim().to_owned())
            };
            self.custom.insert(code.clone(), error.map(explain).map_or(Ok(index), Err));
        }
        self.custom[code].clone().map(BrushKind::Custom)
    }

    pub fn custom_count(&self) -> usize {
        self.custom.len()
    }

    /// Builds those of these pipelines that are missing: side by side, as a first frame waits for several.
    pub fn build(&mut self, keys: impl Iterator<Item = PipelineKey>) {
        let missing: FxHashSet<_> = keys.filter(|key| !self.built.contains_key(key)).collect();
        let orders: Vec<_> = missing.into_iter().map(|key| (key, self.module(&Parts::of(key)))).collect();
        let build = |(key, module): &(PipelineKey, wgpu::ShaderModule)| {
            let Parts { constants, blend, .. } = Parts::of(*key);
            let mut layouts = vec![Some(&self.shared_layout)];
            layouts.resize(1 + key.shader.texture_count(), Some(&self.texture_layout));
            let recipe =
                Recipe { module, constants: &constants, layouts: &layouts, buffers: &[Some(Instance::LAYOUT)] };
            (*key, recipe.build(&self.device, wgpu::ColorTargetState { blend, ..self.format.into() }, None, 1))
        };
        // A single one stays on this thread, where the caller's error scope sees it.
        let built: Vec<_> =
            if orders.len() > 1 { orders.par_iter().map(build).collect() } else { orders.iter().map(build).collect() };
        self.built.extend(built);
    }

    /// A pipeline that was [built](Pipelines::build).
    pub fn get(&self, key: PipelineKey) -> &wgpu::RenderPipeline {
        &self.built[&key]
    }

    fn module(&mut self, &Parts { name, source, brush, .. }: &Parts) -> wgpu::ShaderModule {
        let custom = if let Some(BrushKind::Custom(index)) = brush { Some(index) } else { None };
        let whole = || match custom {
            Some(index) => thumbtack_shaders::with_custom_brush(source, &self.custom_code[index as usize]),
            None => [source, brush.map_or("", |_| thumbtack_shaders::BRUSH)].concat(),
        };
        self.modules.entry((name, custom)).or_insert_with(|| compile(&self.device, name, &whole())).clone()
    }
}

/// What sets one pipeline apart from the others.
struct Parts {
    name: &'static str,
    source: &'static str,
    brush: Option<BrushKind>,
    constants: Vec<(&'static str, f64)>,
    blend: Option<BlendState>,
}

impl Parts {
    fn of(PipelineKey { shader, clipped }: PipelineKey) -> Self {
        use thumbtack_shaders::{BLUR, BOX, COMPOSITE, MASK, SHADOW, TRIANGLE};
        let over = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let clipped = ("CLIPPED", f64::from(u8::from(clipped.by_boxes) + 2 * u8::from(clipped.by_tiles)));
        let (name, source, brush, mut constants, blend) = match shader {
            Shader::Clear => ("box", BOX, Some(BrushKind::Solid), vec![("LEVEL", 0.0)], None),
            Shader::Box(level, brush) => {
                ("box", BOX, Some(brush), vec![("LEVEL", f64::from(level as u8)), clipped], over)
            }
            Shader::Mask(brush) => ("mask", MASK, Some(brush), vec![clipped], over),
            Shader::Triangle(brush) => ("triangle", TRIANGLE, Some(brush), vec![clipped], over),
            Shader::Shadow => ("shadow", SHADOW, None, vec![clipped], over),
            Shader::Blur { cropped } => ("blur", BLUR, None, vec![("CROPPED", f64::from(cropped))], None),
            Shader::Composite { join, shadowed } => {
                let keep = BlendComponent {
                    src_factor: BlendFactor::Zero,
                    dst_factor: BlendFactor::SrcAlpha,
                    ..BlendComponent::OVER
                };
                let (mode, blend) = match join {
                    Join::Blend(mode) => (mode as u8, over),
                    Join::Mask(mode) => (16 + mode as u8, Some(BlendState { color: keep, alpha: keep })),
                };
                let constants = vec![("MODE", f64::from(mode)), ("SHADOWED", f64::from(shadowed)), clipped];
                ("composite", COMPOSITE, None, constants, blend)
            }
        };
        match brush {
            Some(BrushKind::Gradient) => constants.push(("BRUSH", 1.0)),
            Some(BrushKind::Image) => constants.push(("BRUSH", 2.0)),
            _ => {}
        }
        Self { name, source, brush, constants, blend }
    }
}

pub fn compile(device: &wgpu::Device, name: &str, source: &str) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(name), source })
}

/// A pipeline that draws quads as strips, apart from its target.
pub struct Recipe<'a> {
    pub module: &'a wgpu::ShaderModule,
    pub constants: &'a [(&'a str, f64)],
    pub layouts: &'a [Option<&'a wgpu::BindGroupLayout>],
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
}

impl Recipe<'_> {
    pub fn build(
        &self,
        device: &wgpu::Device,
        target: wgpu::ColorTargetState,
        depth_stencil: Option<wgpu::DepthStencilState>,
        sample_count: u32,
    ) -> wgpu::RenderPipeline {
        let Self { module, constants, layouts, buffers } = *self;
        let options = || wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts: layouts, ..Default::default() };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("thumbtack"),
            layout: Some(&device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState { module, entry_point: Some("vertex"), compilation_options: options(), buffers },
            primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
            depth_stencil,
            multisample: wgpu::MultisampleState { count: sample_count, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some("fragment"),
                compilation_options: options(),
                targets: &[Some(target)],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
