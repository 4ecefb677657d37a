// How much of a pixel a rounded box covers.

// A box under any affine. Points in it are measured in pixels, square to its first two edges.
struct BoxShape {
    extent: vec2f,
    // In pixels across the first edge.
    radii: vec4f,
    // The unit normals of those two edges.
    normals: vec4f,
    // How much more the second axis is scaled than the first.
    stretch: f32,
}

// The exact area of a pixel on the inner side of a line that is `distance` from its centre.
fn half_plane(distance: vec2f, normals: vec4f) -> vec2f {
    let long = max(abs(normals.xz), abs(normals.yw));
    let short = min(abs(normals.xz), abs(normals.yw));
    let depth = abs(distance);
    let tip = max((long + short) * 0.5 - depth, vec2f(0.0));
    let outside = select(0.5 - depth / long, tip * tip / max(2.0 * long * short, vec2f(1e-9)), tip <= short);
    return select(outside, 1.0 - outside, distance > vec2f(0.0));
}

// `round` and `turned` are constants in every pipeline, so what they rule out costs nothing.
fn box_coverage(point: vec2f, shape: BoxShape, round: bool, turned: bool) -> f32 {
    let to_far = shape.extent - point;
    var slabs = saturate(point + 0.5) + saturate(to_far + 0.5) - 1.0;
    if turned {
        slabs = half_plane(point, shape.normals) + half_plane(to_far, shape.normals) - 1.0;
    }
    let square = max(slabs.x, 0.0) * max(slabs.y, 0.0);
    if !round {
        return square;
    }
    let far = to_far < point;
    let pair = select(shape.radii.xy, shape.radii.wz, far.y);
    let radius = select(pair.x, pair.y, far.x);
    var inset = min(point, to_far);
    if turned {
        inset.y /= shape.stretch;
    }
    let from_centre = radius - inset;
    let reach = length(from_centre);
    var distance = reach - radius;
    if turned {
        let across = from_centre.x * shape.normals.xy;
        let down = from_centre.y / shape.stretch * shape.normals.zw;
        distance *= reach / max(length(select(across - down, across + down, far.x == far.y)), 1e-9);
    }
    let in_corner = min(min(from_centre.x, from_centre.y), radius) > 0.0;
    return select(square, min(square, saturate(0.5 - distance)), in_corner);
}
