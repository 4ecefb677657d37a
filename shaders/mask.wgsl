// A patch of coverage. `shape` is its corners, `size` its place in the atlas and `extra` the atlas layer,
// or negative if it is solid.

struct Fragment {
    @builtin(position) position: vec4f,
    // The point in the atlas, and in the brush.
    @location(0) points: vec4f,
    @location(1) @interpolate(flat, either) color: vec4f,
    @location(2) @interpolate(flat, either) limits: vec4f,
    @location(3) @interpolate(flat, either) layer: i32,
    @location(4) @interpolate(flat, either) clip: vec4u,
    @location(5) @interpolate(flat, either) brush: u32,
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, instance: Instance) -> Fragment {
    let placed = place(instance);
    let corner = pick_corner(instance.shape.xy, instance.shape.zw, vertex);
    let origin = select(placed.origin, snap(placed.origin), placed.snaps);
    let to_unit = 1.0 / vec2f(textureDimensions(atlas));
    let far = instance.size + instance.shape.zw - instance.shape.xy;

    var out: Fragment;
    out.position = to_clip_space(origin + placed.axes * corner, placed.target_size);
    out.points = vec4f(pick_corner(instance.size, far, vertex) * to_unit, brush_point(instance.record, corner));
    out.color = instance.color;
    out.limits = vec4f((instance.size + 0.5) * to_unit, (far - 0.5) * to_unit);
    out.layer = i32(bitcast<f32>(instance.extra));
    out.clip = read_clip(placed.clip);
    out.brush = instance.record;
    return out;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let texel = textureSampleLevel(atlas, smooth_sampler, clamp(in.points.xy, in.limits.xy, in.limits.zw), in.layer, 0.0);
    let coverage = select(texel.r, 1.0, in.layer < 0) * clip_coverage(in.clip, in.position.xy);
    return in.color * brush_color(in.brush, in.points.zw) * coverage;
}
