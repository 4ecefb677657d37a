// One triangle of a mesh. `axes` and `origin` are its corners, `size` and `shape` their points in the brush, and
// `color`, `second_color` and `extra` their colours.

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) color: vec4f,
    @location(1) brush_point: vec2f,
    @location(2) @interpolate(flat, either) clip: vec4u,
    @location(3) @interpolate(flat, either) brush: u32,
}

// The strip's fourth vertex repeats its third.
fn of_vertex(vertex: u32, first: vec4f, second: vec4f, third: vec4f) -> vec4f {
    return select(select(third, second, vertex == 1u), first, vertex == 0u);
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, instance: Instance) -> Fragment {
    let first = vec4f(instance.axes.xy, instance.size);
    let points = of_vertex(vertex, first, vec4f(instance.axes.zw, instance.shape.xy), vec4f(instance.origin, instance.shape.zw));
    var corner = instance;
    corner.origin = points.xy;
    let placed = place(corner);
    return Fragment(
        to_clip_space(placed.origin, placed.target_size),
        of_vertex(vertex, instance.color, instance.second_color, unpack4x8unorm(instance.extra)),
        brush_point(instance.record, points.zw),
        read_clip(placed.clip),
        instance.record,
    );
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return in.color * brush_color(in.brush, in.brush_point) * clip_coverage(in.clip, in.position.xy);
}
