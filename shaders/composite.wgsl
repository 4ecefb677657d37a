// A layer over the pixels between the corners in `shape`. `extra` is its opacity and `color` its shadow's.
// Its record is the affines from the target to its texture and to its shadow's, then its clip.

override SHADOWED: bool = false;
// A blend mode, or one of the two below.
override MODE: u32 = 0u;
const ALPHA_MASK = 16u;
const LUMINANCE_MASK = 17u;

@group(2) @binding(0) var shadow: texture_2d<f32>;
@group(3) @binding(0) var backdrop: texture_2d<f32>;

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) points: vec4f,
    @location(1) @interpolate(flat, either) shadow_color: vec4f,
    @location(2) @interpolate(flat, either) opacity: f32,
    @location(3) @interpolate(flat, either) clip: vec4u,
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, instance: Instance) -> Fragment {
    let pixel = pick_corner(instance.shape.xy, instance.shape.zw, vertex);
    return Fragment(
        to_clip_space(pixel, place(instance).target_size),
        vec4f(apply(instance.record, pixel), apply(instance.record + 6u, pixel)),
        instance.color,
        bitcast<f32>(instance.extra),
        read_clip(records[instance.record + 12u]),
    );
}

fn within(point: vec2f) -> f32 {
    return select(0.0, 1.0, all(point == saturate(point)));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    var color = textureSampleLevel(image, smooth_sampler, in.points.xy, 0.0) * within(in.points.xy);
    if SHADOWED {
        let cast_alpha = textureSampleLevel(shadow, smooth_sampler, in.points.zw, 0.0).a * within(in.points.zw);
        color += in.shadow_color * (cast_alpha * (1.0 - color.a));
    }
    color *= in.opacity * clip_coverage(in.clip, in.position.xy);
    if MODE == LUMINANCE_MASK {
        return vec4f(dot(color.rgb, vec3f(0.2125, 0.7154, 0.0721)));
    } else if MODE == 0u || MODE == ALPHA_MASK {
        return color;
    }
    return blend(MODE, textureLoad(backdrop, vec2i(in.position.xy), 0), color);
}
