// Blurs `image` along one axis into a whole target, which may be coarser along it. A target pixel reads around
// `origin + axes.xy * pixel`; `axes.zw` is the axis, `size` the texels along it that count, and `extra` is sigma.

// Whether what lies beyond those texels is unknown, and not just empty.
override CROPPED: bool = false;

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) step_and_axis: vec4f,
    @location(1) @interpolate(flat, either) origin_and_range: vec4f,
    @location(2) @interpolate(flat, either) sigma: f32,
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, instance: Instance) -> Fragment {
    let position = to_clip_space(unit_corner(vertex), vec2f(1.0));
    return Fragment(position, instance.axes, vec4f(instance.origin, instance.size), bitcast<f32>(instance.extra));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let point = in.origin_and_range.xy + in.step_and_axis.xy * in.position.xy;
    let axis = in.step_and_axis.zw;
    let range = in.origin_and_range.zw;
    let centre = dot(point, axis);
    let to_unit = 1.0 / vec2f(textureDimensions(image));
    let reach = 3.0 * in.sigma + 0.5;
    var sum = vec4f(0.0);
    var total = 0.0;
    // One filtered read stands for two texels.
    for (var texel = floor(centre - reach + 0.5) + 0.5; texel < centre + reach; texel += 2.0) {
        let pair = vec2f(texel, texel + 1.0);
        let distance = (pair - centre) / in.sigma;
        let weights = exp(-0.5 * distance * distance);
        let counted = select(vec2f(0.0), weights, (pair > range.xx) & (pair < range.yy));
        let weight = counted.x + counted.y;
        let at = point + axis * (texel - centre + counted.y / max(weight, 1e-9));
        sum += textureSampleLevel(image, smooth_sampler, at * to_unit, 0.0) * weight;
        total += select(weights.x + weights.y, weight, CROPPED);
    }
    return sum / max(total, 1e-9);
}
