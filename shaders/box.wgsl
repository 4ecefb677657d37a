// A box from the instance's origin to `size`. `shape` is its radii and `extra` its border width.

// Each level can draw all that the ones before it can, at a higher cost.
const ROUND = 1u;
const BORDERED = 2u;
const TURNED = 3u;
override LEVEL: u32 = 3u;

struct Fragment {
    @builtin(position) position: vec4f,
    // The point in the box, and in the brush.
    @location(0) points: vec4f,
    @location(1) @interpolate(flat, either) color: vec4f,
    @location(2) @interpolate(flat, either) extent_and_border: vec4f,
    @location(3) @interpolate(flat, either) radii: vec4f,
    @location(4) @interpolate(flat, either) border_color: vec4f,
    @location(5) @interpolate(flat, either) normals: vec4f,
    @location(6) @interpolate(flat, either) hull: vec4f,
    @location(7) @interpolate(flat, either) stretch: f32,
    @location(8) @interpolate(flat, either) clip: vec4u,
    @location(9) @interpolate(flat, either) brush: u32,
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, instance: Instance) -> Fragment {
    let placed = place(instance);
    let axes = placed.axes;
    let facing = sign(determinant(axes));
    let across = normalize(vec2f(axes[1].y, -axes[1].x)) * facing;
    let down = normalize(vec2f(-axes[0].y, axes[0].x)) * facing;
    let scale = vec2f(dot(across, axes[0]), dot(down, axes[1]));

    var origin = placed.origin;
    var opposite = origin + axes * instance.size;
    var border = bitcast<f32>(instance.extra) * scale;
    if placed.snaps {
        // A side under a pixel long keeps its true coverage, as rounding could make it vanish.
        let thick = abs(opposite - origin) > vec2f(0.998);
        origin = select(origin, snap(origin), thick);
        opposite = select(opposite, snap(opposite), thick);
        border = select(border, max(snap(border), vec2f(1.0)), bitcast<f32>(instance.extra) > 0.0);
    }
    let normals = mat2x2f(across, down);
    let extent = (opposite - origin) * normals;
    let side = select(origin + axes[0] * instance.size.x, origin, placed.aligned);
    let other_side = origin + opposite - side;
    let low = min(min(origin, opposite), min(side, other_side));
    let high = max(max(origin, opposite), max(side, other_side));

    var pixel = clamp(pick_corner(floor(low), ceil(high), vertex), vec2f(0.0), placed.target_size);
    if LEVEL == TURNED && !placed.aligned && length(high - low) < 4096.0 {
        pixel = origin + axes * pick_corner(-0.75 / scale, instance.size + 0.75 / scale, vertex);
    }
    let point = (pixel - origin) * normals;
    let stretch = scale.y / scale.x;

    var out: Fragment;
    out.position = to_clip_space(pixel, placed.target_size);
    out.points = vec4f(point, brush_point(instance.record, point / extent * instance.size));
    out.color = instance.color;
    out.extent_and_border = vec4f(extent, border);
    out.radii = min(instance.shape * scale.x, vec4f(min(extent.x, extent.y / stretch) * 0.5));
    out.border_color = instance.second_color;
    out.normals = vec4f(across, down);
    out.hull = vec4f(floor(low), ceil(high));
    out.stretch = stretch;
    out.clip = read_clip(placed.clip);
    out.brush = instance.record;
    return out;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let shape = BoxShape(in.extent_and_border.xy, in.radii, in.normals, in.stretch);
    let outer = box_coverage(in.points.xy, shape, LEVEL >= ROUND, LEVEL == TURNED);
    var color = in.color * outer;
    if LEVEL >= BORDERED {
        let border = in.extent_and_border.zw;
        let hole = BoxShape(shape.extent - 2.0 * border, max(in.radii - border.x, vec4f(0.0)), in.normals, in.stretch);
        let inner = min(outer, box_coverage(in.points.xy - border, hole, true, LEVEL == TURNED));
        color = in.color * inner + in.border_color * (outer - inner);
    }
    // The soft edges of a sharp, skewed corner would cross far beyond it.
    if LEVEL == TURNED && (any(in.position.xy < in.hull.xy) || any(in.position.xy > in.hull.zw)) {
        color = vec4f(0.0);
    }
    return color * brush_color(in.brush, in.points.zw) * clip_coverage(in.clip, in.position.xy);
}
