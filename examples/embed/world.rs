//! A 3D scene in plain wgpu, at 4x MSAA with depth. It knows nothing of the UI.

use thumbtack::{glam::UVec2, wgpu};

/// Samples in each pixel of the pass.
pub const SAMPLES: u32 = 4;
/// The format of its depth buffer.
pub const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth24Plus;

const COLUMNS: u32 = 21 * 21;

/// All that decides the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// How far round the camera is, in radians.
    pub yaw: f64,
    /// How far above the ground it is, in radians.
    pub pitch: f64,
    /// Seconds that the waves have run.
    pub time: f64,
    /// Their height, from 0 to 1.
    pub swell: f64,
    /// Their colour, in turns of the colour wheel.
    pub hue: f64,
}

impl Default for View {
    fn default() -> Self {
        Self { yaw: 0.6, pitch: 0.55, time: 0.0, swell: 0.6, hue: 0.62 }
    }
}

impl View {
    /// Moves the camera as a drag of this many pixels does.
    pub fn orbit(&mut self, [x, y]: [f64; 2]) {
        (self.yaw, self.pitch) = (self.yaw + x * 0.008, (self.pitch + y * 0.008).clamp(0.1, 1.4));
    }
}

/// The GPU resources that draw a [`View`].
pub struct World {
    device: wgpu::Device,
    queue: wgpu::Queue,
    format: wgpu::TextureFormat,
    pipelines: [wgpu::RenderPipeline; 2],
    uniforms: wgpu::Buffer,
    bind_group: wgpu::BindGroup,
    /// Multisampled colour and depth, and their size.
    attachments: Option<([wgpu::TextureView; 2], UVec2)>,
}

impl World {
    /// For targets of this format.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Self {
        let uniforms = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: 32,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let ty =
            wgpu::BindingType::Buffer { ty: Default::default(), has_dynamic_offset: false, min_binding_size: None };
        let entries =
            &[wgpu::BindGroupLayoutEntry { binding: 0, visibility: wgpu::ShaderStages::VERTEX, ty, count: None }];
        let layout = &device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
        let entries = &[wgpu::BindGroupEntry { binding: 0, resource: uniforms.as_entire_binding() }];
        let bind_group = device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries });
        let pipelines = pipelines(device, layout, format);
        Self {
            device: device.clone(),
            queue: queue.clone(),
            format,
            pipelines,
            uniforms,
            bind_group,
            attachments: None,
        }
    }

    /// Begins a pass that resolves to `target`, draws the view, and returns the pass for anything that goes on top.
    pub fn draw<'a>(
        &mut self,
        encoder: &'a mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        size: UVec2,
        view: &View,
    ) -> wgpu::RenderPass<'a> {
        let values = [view.yaw, view.pitch, view.time, view.swell, view.hue, f64::from(size.x) / f64::from(size.y)];
        self.queue.write_buffer(&self.uniforms, 0, values.map(|value| (value as f32).to_ne_bytes()).as_flattened());

        self.attachments.take_if(|(_, old_size)| *old_size != size);
        let create = || ([self.format, DEPTH].map(|format| attachment(&self.device, format, size)), size);
        let ([color, depth], _) = self.attachments.get_or_insert_with(create);
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: color,
                depth_slice: None,
                resolve_target: Some(target),
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Discard },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Discard }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        let [sky, columns] = &self.pipelines;
        pass.set_bind_group(0, &self.bind_group, &[]);
        pass.set_pipeline(sky);
        pass.draw(0..3, 0..1);
        pass.set_pipeline(columns);
        pass.draw(0..36, 0..COLUMNS);
        pass
    }
}

fn pipelines(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    format: wgpu::TextureFormat,
) -> [wgpu::RenderPipeline; 2] {
    let module = &device.create_shader_module(wgpu::include_wgsl!("world.wgsl"));
    let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts: &[Some(layout)], ..Default::default() };
    let layout = device.create_pipeline_layout(&layout);
    let constants = &[("IS_LINEAR", f64::from(format.has_srgb_suffix()))];
    let options = || wgpu::PipelineCompilationOptions { constants, ..Default::default() };
    ["sky", "column"].map(|name| {
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(name),
            layout: Some(&layout),
            vertex: wgpu::VertexState { module, entry_point: Some(name), compilation_options: options(), buffers: &[] },
            primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::LessEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: SAMPLES, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: options(),
                targets: &[Some(format.into())],
            }),
            multiview_mask: None,
            cache: None,
        })
    })
}

fn attachment(device: &wgpu::Device, format: wgpu::TextureFormat, size: UVec2) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: SAMPLES,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    texture.create_view(&Default::default())
}
