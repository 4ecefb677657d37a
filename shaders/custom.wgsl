// Stands in for brush.wgsl where an app's own code, which defines `shade`, is the brush. The record is the affine
// from the instance to the unit square, the size, and sixteen values.

struct Pixel {
    uv: vec2f,
    size: vec2f,
    values: array<vec4f, 4>,
}

fn brush_point(record: u32, local: vec2f) -> vec2f {
    return apply(record, local);
}

fn brush_color(record: u32, point: vec2f) -> vec4f {
    let values = array(read4(record + 8u), read4(record + 12u), read4(record + 16u), read4(record + 20u));
    let color = saturate(shade(Pixel(point, read2(record + 6u), values)));
    return vec4f(color.rgb * color.a, color.a);
}
