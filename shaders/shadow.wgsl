// A box from the instance's origin to `size`, under a Gaussian blur. `shape` is its radii and `extra` is sigma.

struct Fragment {
    @builtin(position) position: vec4f,
    // All lengths are in sigmas.
    @location(0) point: vec2f,
    @location(1) @interpolate(flat, either) color: vec4f,
    @location(2) @interpolate(flat, either) size: vec2f,
    @location(3) @interpolate(flat, either) radii: vec4f,
    @location(4) @interpolate(flat, either) clip: vec4u,
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, instance: Instance) -> Fragment {
    let placed = place(instance);
    // The pixel's own width keeps a faint blur from aliasing.
    let pixel = inverseSqrt(abs(determinant(placed.axes)));
    let sigma = length(vec2f(bitcast<f32>(instance.extra), 0.25 * pixel));
    let corner = pick_corner(vec2f(-3.0 * sigma), instance.size + 3.0 * sigma, vertex);

    var out: Fragment;
    out.position = to_clip_space(placed.origin + placed.axes * corner, placed.target_size);
    out.point = corner / sigma;
    out.color = instance.color;
    out.size = instance.size / sigma;
    out.radii = instance.shape / sigma;
    out.clip = read_clip(placed.clip);
    return out;
}

// The normal distribution's integral, to 1e-3.
fn below(x: vec4f) -> vec4f {
    let bent = x * (0.80407 + x * x * (0.10181 + x * x * 0.02521));
    return 0.5 + 0.5 * bent * inverseSqrt(1.0 + bent * bent);
}

// A square box blurs exactly, axis by axis. What its corners cut off is summed in slices and taken away.
@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let inside = vec4f(in.point, in.size - in.point);
    let edges = below(clamp(inside, vec4f(-9.0), vec4f(9.0)));
    let slabs = edges.xy + edges.zw - 1.0;
    var coverage = slabs.x * slabs.y;

    let x = inside.xzzx;
    let y = inside.yyww;
    let near = (max(x, y) < in.radii + 3.0) & (in.radii > vec4f(0.0));
    let first = clamp(y - 3.0, vec4f(0.0), in.radii);
    let span = clamp(y + 3.0, vec4f(0.0), in.radii) - first;
    let slices = select(0.0, 5.0, any(near));
    for (var slice = 0.5; slice < slices; slice += 1.0) {
        let at = first + span * (slice / 5.0);
        let cut = in.radii - sqrt(max(at * (2.0 * in.radii - at), vec4f(0.0)));
        let width = edges.xzzx - below(clamp(x - cut, vec4f(-9.0), vec4f(9.0)));
        let weight = exp(-0.5 * (at - y) * (at - y)) * span * (0.39894 / 5.0);
        coverage -= dot(select(vec4f(0.0), width, near), weight);
    }
    return in.color * (max(coverage, 0.0) * clip_coverage(in.clip, in.position.xy));
}
