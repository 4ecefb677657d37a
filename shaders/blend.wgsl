// The blend modes of CSS, numbered as `BlendMode` is.

fn luminosity(color: vec3f) -> f32 {
    return dot(color, vec3f(0.3, 0.59, 0.11));
}

fn darkest(color: vec3f) -> f32 {
    return min(color.r, min(color.g, color.b));
}

fn lightest(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// Shifts the colour to the luminosity of `model`, giving up saturation to stay in range.
fn lit_like(color: vec3f, model: vec3f) -> vec3f {
    let level = luminosity(model);
    let tint = color - luminosity(color);
    let room = min(level / max(-darkest(tint), 1e-6), (1.0 - level) / max(lightest(tint), 1e-6));
    return level + tint * min(room, 1.0);
}

fn saturated_like(color: vec3f, model: vec3f) -> vec3f {
    let spread = max(lightest(color) - darkest(color), 1e-6);
    return (color - darkest(color)) * ((lightest(model) - darkest(model)) / spread);
}

fn hard_light(under: vec3f, over: vec3f) -> vec3f {
    return select(1.0 - 2.0 * (1.0 - under) * (1.0 - over), 2.0 * under * over, over <= vec3f(0.5));
}

fn soft_light(under: vec3f, over: vec3f) -> vec3f {
    let lifted = select(sqrt(under), ((16.0 * under - 12.0) * under + 4.0) * under, under <= vec3f(0.25));
    return under + (2.0 * over - 1.0) * select(lifted - under, under * (1.0 - under), over <= vec3f(0.5));
}

fn blend_straight(mode: u32, under: vec3f, over: vec3f) -> vec3f {
    switch mode {
        case 1u: { return under * over; }
        case 2u: { return under + over - under * over; }
        case 3u: { return hard_light(over, under); }
        case 4u: { return min(under, over); }
        case 5u: { return max(under, over); }
        case 6u: { return saturate(under / max(1.0 - over, vec3f(1e-6))); }
        case 7u: { return 1.0 - saturate((1.0 - under) / max(over, vec3f(1e-6))); }
        case 8u: { return hard_light(under, over); }
        case 9u: { return soft_light(under, over); }
        case 10u: { return abs(under - over); }
        case 11u: { return under + over - 2.0 * under * over; }
        case 12u: { return lit_like(saturated_like(over, under), under); }
        case 13u: { return lit_like(saturated_like(under, over), under); }
        case 14u: { return lit_like(over, under); }
        case 15u: { return lit_like(under, over); }
        default: { return over; }
    }
}

// What to draw over `under`, in the usual way, to get the blend. Both are premultiplied.
fn blend(mode: u32, under: vec4f, over: vec4f) -> vec4f {
    let mixed = blend_straight(mode, saturate(under.rgb / max(under.a, 1e-6)), saturate(over.rgb / max(over.a, 1e-6)));
    return vec4f(mix(over.rgb, mixed * over.a, under.a), over.a);
}
