// Gradients and images. A brush record starts with the affine from the instance to the brush, then its extend mode.

const SOLID = 0u;
const GRADIENT = 1u;
override BRUSH: u32 = 0u;

const PAD = 0u;
const REPEAT = 1u;

fn brush_point(record: u32, local: vec2f) -> vec2f {
    if BRUSH == SOLID {
        return vec2f(0.0);
    }
    return apply(record, local);
}

fn brush_color(record: u32, point: vec2f) -> vec4f {
    if BRUSH == SOLID {
        return vec4f(1.0);
    } else if BRUSH == GRADIENT {
        return gradient_color(record, point);
    }
    return image_color(record, point);
}

// Brings a position into 0..1.
fn extend(position: vec2f, mode: u32) -> vec2f {
    let wrapped = select(1.0 - abs(fract(position * 0.5) * 2.0 - 1.0), fract(position), mode == REPEAT);
    return select(wrapped, position, mode == PAD);
}

const RADIAL = 1u;
const CONIC = 2u;
const TAU = 6.2831853;

// Then: the kind, four parameters, the index of the last stop, and an offset and a colour for each.
fn gradient_color(record: u32, point: vec2f) -> vec4f {
    let kind = records[record + 7u];
    var offset = point.x;
    var defined = true;
    if kind == RADIAL {
        // The greatest t whose circle, moving by `step` and growing by `radius.y`, passes through the point.
        let step = read2(record + 8u);
        let radius = read2(record + 10u);
        let a = dot(step, step) - radius.y * radius.y;
        let b = dot(point, step) + radius.x * radius.y;
        let c = dot(point, point) - radius.x * radius.x;
        let discriminant = b * b - a * c;
        let root = sqrt(max(discriminant, 0.0));
        let roots = select(vec2f(b + root, b - root) / a, vec2f(c / (2.0 * b)), abs(a) < 1e-6);
        let greater = max(roots.x, roots.y);
        offset = select(min(roots.x, roots.y), greater, radius.x + greater * radius.y >= 0.0);
        defined = discriminant >= 0.0 && radius.x + offset * radius.y >= -1e-6 && abs(offset) < 1e30;
    } else if kind == CONIC {
        offset = fract(atan2(point.y, point.x) / TAU) * read1(record + 8u);
    }
    offset = extend(vec2f(offset), records[record + 6u]).x;

    let stops = record + 13u;
    var before = 0u;
    var after = records[record + 12u];
    while after - before > 1u {
        let middle = (before + after) / 2u;
        if read1(stops + 2u * middle) <= offset {
            before = middle;
        } else {
            after = middle;
        }
    }
    let start = read1(stops + 2u * before);
    let amount = saturate((offset - start) / max(read1(stops + 2u * after) - start, 1e-9));
    let first = unpack4x8unorm(records[stops + 2u * before + 1u]);
    let second = unpack4x8unorm(records[stops + 2u * after + 1u]);
    return select(vec4f(0.0), mix(first, second, amount), defined);
}

// Then: whether to keep texels square, and the region in texels.
fn image_color(record: u32, exact_point: vec2f) -> vec4f {
    let across = dpdx(exact_point);
    let down = dpdy(exact_point);
    let footprint = max(sqrt(across * across + down * down), vec2f(1e-6));
    var point = exact_point;
    if records[record + 7u] != 0u {
        let seam = round(point);
        point = seam + clamp((point - seam) / min(footprint, vec2f(1.0)), vec2f(-0.5), vec2f(0.5));
    }
    // The texture is at most about twice as fine as the target, and four taps average that without shimmer.
    let spread = saturate(footprint - 1.0) * 0.25;
    let region = read4(record + 8u);
    let mode = records[record + 6u];
    let taps = select(1u, 4u, spread.x + spread.y > 1e-3);
    var sum = vec4f(0.0);
    for (var tap = 0u; tap < taps; tap++) {
        let side = unit_corner(tap) * 2.0 - 1.0;
        sum += image_tap(point + spread * (side.x * across + side.y * down), region, mode);
    }
    return sum / f32(taps);
}

fn image_tap(point: vec2f, region: vec4f, mode: u32) -> vec4f {
    let size = region.zw - region.xy;
    let half = min(vec2f(0.5), size * 0.5);
    let inside = region.xy + extend((point - region.xy) / size, mode) * size;
    let clamped = clamp(inside, region.xy + half, region.zw - half);
    let to_unit = 1.0 / vec2f(textureDimensions(image));
    let color = textureSampleLevel(image, smooth_sampler, clamped * to_unit, 0.0);
    if mode != REPEAT {
        return color;
    }
    // Within half a texel of a seam, the opposite edge shows through.
    let past = abs(inside - clamped);
    let opposite = (region.xy + region.zw - clamped) * to_unit;
    let beside = textureSampleLevel(image, smooth_sampler, vec2f(opposite.x, clamped.y * to_unit.y), 0.0);
    let below = textureSampleLevel(image, smooth_sampler, vec2f(clamped.x * to_unit.x, opposite.y), 0.0);
    let diagonal = textureSampleLevel(image, smooth_sampler, opposite, 0.0);
    return mix(mix(color, beside, past.x), mix(below, diagonal, past.x), past.y);
}
