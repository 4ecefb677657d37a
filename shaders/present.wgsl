// The finished picture, pixel for pixel, onto a target.

// Whether the target takes linear light, as sRGB and float formats do.
override LINEAR: bool = false;

@group(0) @binding(0) var picture: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(f32(vertex & 1u) * 2.0 - 1.0, f32(vertex >> 1u) * 2.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let color = textureLoad(picture, vec2i(position.xy), 0);
    if !LINEAR {
        return color;
    }
    // Converting premultiplied colour would darken soft edges.
    let straight = color.rgb / max(color.a, 1e-6);
    let linear = select(pow((straight + 0.055) / 1.055, vec3f(2.4)), straight / 12.92, straight <= vec3f(0.04045));
    return vec4f(linear * color.a, color.a);
}
