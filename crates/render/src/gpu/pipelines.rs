//! Small, specialised pipelines, each built when it is first used.

use rustc_hash::FxHashMap;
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
    pub clipped: bool,
}

pub struct Pipelines {
    device: wgpu::Device,
    format: wgpu::TextureFormat,
    shared_layout: wgpu::BindGroupLayout,
    pub texture_layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    modules: FxHashMap<&'static str, wgpu::ShaderModule>,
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

    pub fn get(&mut self, key: PipelineKey) -> &wgpu::RenderPipeline {
        self.built.entry(key).or_insert_with(|| {
            let (name, source, constants, blend) = recipe(key);
            let module = self.modules.entry(name).or_insert_with(|| compile(&self.device, name, source));
            let mut layouts = vec![Some(&self.shared_layout)];
            layouts.resize(1 + key.shader.texture_count(), Some(&self.texture_layout));
            let target = wgpu::ColorTargetState { blend, ..self.format.into() };
            let recipe =
                Recipe { module, constants: &constants, layouts: &layouts, buffers: &[Some(Instance::LAYOUT)] };
            recipe.build(&self.device, target, None, 1)
        })
    }
}

type Constants = Vec<(&'static str, f64)>;

fn recipe(PipelineKey { shader, clipped }: PipelineKey) -> (&'static str, &'static str, Constants, Option<BlendState>) {
    let over = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    let clipped = ("CLIPPED", f64::from(clipped));
    let brush = |kind: BrushKind| ("BRUSH", f64::from(kind as u8));
    match shader {
        Shader::Clear => ("box", thumbtack_shaders::BOX, vec![("LEVEL", 0.0)], None),
        Shader::Box(level, kind) => {
            ("box", thumbtack_shaders::BOX, vec![("LEVEL", f64::from(level as u8)), brush(kind), clipped], over)
        }
        Shader::Mask(kind) => ("mask", thumbtack_shaders::MASK, vec![brush(kind), clipped], over),
        Shader::Shadow => ("shadow", thumbtack_shaders::SHADOW, vec![clipped], over),
        Shader::Blur { cropped } => ("blur", thumbtack_shaders::BLUR, vec![("CROPPED", f64::from(cropped))], None),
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
            ("composite", thumbtack_shaders::COMPOSITE, constants, blend)
        }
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
