//! Drawing into a host's render pass.

use thumbtack::prelude::*;
use wgpu::TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Depth24PlusStencil8, Rgba8Unorm, Rgba8UnormSrgb, Rgba16Float};

use crate::pictures::{GPU, attachment, block, cleared};

const WIDTH: u32 = 64;

/// The host draws blue over the last 16 columns after us, only where the depth and stencil that it cleared are intact.
const HOST: &str = "
    @vertex fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
        return vec4f(select(0.5, 9.0, i == 1u), select(-1.0, 9.0, i == 2u), 0.5, 1.0);
    }
    @fragment fn fragment() -> @location(0) vec4f { return vec4f(0.0, 0.0, 1.0, 1.0); }";

fn host_pipeline(format: wgpu::TextureFormat, count: u32) -> wgpu::RenderPipeline {
    let source = wgpu::ShaderSource::Wgsl(HOST.into());
    let module = &GPU.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let equal = wgpu::StencilFaceState { compare: wgpu::CompareFunction::Equal, ..Default::default() };
    GPU.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: Default::default(), buffers: &[] },
        primitive: wgpu::PrimitiveState::default(),
        depth_stencil: Some(wgpu::DepthStencilState {
            format: Depth24PlusStencil8,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: wgpu::StencilState { front: equal, back: equal, read_mask: 255, write_mask: 0 },
            bias: wgpu::DepthBiasState::default(),
        }),
        multisample: wgpu::MultisampleState { count, ..Default::default() },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(format.into())],
        }),
        multiview_mask: None,
        cache: None,
    })
}

/// The top row of a texture as sRGB values from 0 to 255.
fn top_row(texture: &wgpu::Texture) -> Vec<[f64; 3]> {
    let buffer = GPU.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: u64::from(WIDTH) * 8,
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let mut encoder = GPU.device.create_command_encoder(&Default::default());
    let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout: Default::default() };
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        destination,
        wgpu::Extent3d { height: 1, ..texture.size() },
    );
    GPU.queue.submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
    GPU.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    let bytes = buffer.get_mapped_range(..).unwrap().to_vec();
    let channel = |x: usize, channel: usize| match texture.format() {
        Rgba16Float => {
            let half = u16::from_le_bytes([bytes[x * 8 + channel * 2], bytes[x * 8 + channel * 2 + 1]]);
            let linear = f64::from(f32::from_bits(u32::from(half) << 13)) * 2f64.powi(112);
            255.0 * if linear < 0.0031308 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
        }
        Bgra8Unorm | Bgra8UnormSrgb => bytes[x * 4 + 2 - channel].into(),
        _ => bytes[x * 4 + channel].into(),
    };
    (0..WIDTH as usize).map(|x| [0, 1, 2].map(|index| channel(x, index))).collect()
}

#[test]
fn the_picture_blends_into_a_pass_of_any_format_and_leaves_the_rest_alone() {
    let mut scene = Scene::new([WIDTH.into(), 4.0]);
    block(&mut scene, [0.0, 0.0, 8.0, 4.0], Color::hex(0x3563e9));
    block(&mut scene, [8.0, 0.0, 8.0, 4.0], Color::BLACK);
    block(&mut scene, [8.0, 0.0, 16.0, 4.0], Color::WHITE.with_alpha(0.5));
    block(&mut scene, [48.0, 0.0, 4.0, 4.0], Color::WHITE);
    let mut renderer = Renderer::new(&GPU.device, &GPU.queue);
    for format in [Rgba8Unorm, Bgra8Unorm, Rgba8UnormSrgb, Bgra8UnormSrgb, Rgba16Float] {
        for samples in [1, 4] {
            let host = HostPass::new([WIDTH, 4], format).samples(samples).depth_stencil(Depth24PlusStencil8);
            renderer.prepare(&mut scene, host, Frame::settled(1.0));
            let resolved = attachment([WIDTH, 4], format, 1);
            let [color, depth, resolve] = [
                &attachment([WIDTH, 4], format, samples),
                &attachment([WIDTH, 4], Depth24PlusStencil8, samples),
                &resolved,
            ]
            .map(|texture| texture.create_view(&Default::default()));
            let color = match samples {
                1 => cleared(&resolve, wgpu::Color::BLACK),
                _ => wgpu::RenderPassColorAttachment {
                    resolve_target: Some(&resolve),
                    ..cleared(&color, wgpu::Color::BLACK)
                },
            };
            let mut encoder = GPU.device.create_command_encoder(&Default::default());
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(color)],
                depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                    view: &depth,
                    depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.75), ..Default::default() }),
                    stencil_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(7), ..Default::default() }),
                }),
                ..Default::default()
            });
            pass.set_stencil_reference(7);
            pass.set_scissor_rect(0, 0, 1, 1);
            renderer.draw(&mut pass);
            pass.set_pipeline(&host_pipeline(format, samples));
            pass.draw(0..3, 0..1);
            drop(pass);
            GPU.queue.submit([encoder.finish()]);

            // Half white is 128 over our own black. Over the host's it is half the light, where the host blends in that.
            let over_host = if matches!(format, Rgba8Unorm | Bgra8Unorm) { 128.0 } else { 188.0 };
            let (row, blue) = (top_row(&resolved), [0.0, 0.0, 255.0]);
            for (x, expected) in [
                (4, [53.0, 99.0, 233.0]),
                (12, [128.0; 3]),
                (20, [over_host; 3]),
                (30, [0.0; 3]),
                (50, blue),
                (63, blue),
            ] {
                let agrees = row[x].iter().zip(expected).all(|(drawn, expected)| (drawn - expected).abs() <= 1.0);
                assert!(agrees, "{format:?} x{samples} at {x}: {:?}", row[x]);
            }
        }
    }
}

#[test]
fn an_unchanged_scene_prepares_nothing_and_a_pass_of_no_size_is_skipped() {
    let mut scene = Scene::new([64.0, 64.0]);
    let card = block(&mut scene, [0.0, 0.0, 8.0, 8.0], Color::BLACK).handle();
    let mut renderer = Renderer::new(&GPU.device, &GPU.queue);
    let mut prepare =
        |scene: &mut Scene, size| renderer.prepare(scene, HostPass::new([size; 2], Rgba16Float), Frame::settled(1.0));
    assert_eq!(prepare(&mut scene, 64).damaged_area, 64 * 64);
    assert_eq!(prepare(&mut scene, 64), FrameStats::default());
    scene.node_mut(card).set_fill(Color::WHITE);
    assert_eq!(prepare(&mut scene, 0), FrameStats::default());
    assert_eq!(prepare(&mut scene, 64).damaged_area, 9 * 9);
}
