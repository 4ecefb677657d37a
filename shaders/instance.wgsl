// What every quad shares: its record, the slots that place it, and the bindings.

// Each shader says what it keeps in `size`, `shape` and `extra`.
struct Instance {
    @location(0) axes: vec4f,
    @location(1) origin: vec2f,
    @location(2) size: vec2f,
    @location(3) shape: vec4f,
    @location(4) extra: u32,
    @location(5) color: vec4f,
    @location(6) second_color: vec4f,
    @location(7) slot: u32,
    @location(8) record: u32,
}

// A transform into the parent slot. The last of a chain is the target, and `origin` is its size.
struct Slot {
    axes: vec4f,
    origin: vec2f,
    parent: u32,
    clip: u32,
}

// Zero, because some software drivers run loops for idle lanes too, and those read zeros.
const NO_SLOT = 0u;
// The top bit of `Instance::slot` and of `Slot::clip`. Both must be set.
const SNAPS = 0x80000000u;

@group(0) @binding(0) var<storage, read> slots: array<Slot>;
@group(0) @binding(1) var<storage, read> records: array<u32>;
@group(0) @binding(2) var atlas: texture_2d_array<f32>;
@group(0) @binding(3) var smooth_sampler: sampler;
@group(1) @binding(0) var image: texture_2d<f32>;

// An instance in the target's pixels.
struct Placed {
    axes: mat2x2f,
    origin: vec2f,
    target_size: vec2f,
    clip: u32,
    aligned: bool,
    snaps: bool,
}

fn matrix(axes: vec4f) -> mat2x2f {
    return mat2x2f(axes.xy, axes.zw);
}

fn place(instance: Instance) -> Placed {
    var slot = slots[instance.slot & ~SNAPS];
    let clip = slot.clip;
    var axes = matrix(instance.axes);
    var origin = instance.origin;
    while slot.parent != NO_SLOT {
        axes = matrix(slot.axes) * axes;
        origin = matrix(slot.axes) * origin + slot.origin;
        slot = slots[slot.parent];
    }
    let x = abs(axes[0]);
    let y = abs(axes[1]);
    let aligned = (x.y <= 1e-5 * x.x && y.x <= 1e-5 * y.y) || (x.x <= 1e-5 * x.y && y.y <= 1e-5 * y.x);
    let snaps = aligned && (instance.slot & clip & SNAPS) != 0u;
    return Placed(axes, origin, slot.origin, clip & ~SNAPS, aligned, snaps);
}

// Rounding to 1/256 first keeps float noise from splitting an edge that two boxes share.
fn snap(point: vec2f) -> vec2f {
    return floor(round(point * 256.0) / 256.0 + 0.5);
}

fn unit_corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32(vertex >> 1u));
}

// Unlike `mix`, exact at both ends, so that quads which share an edge leave no crack.
fn pick_corner(low: vec2f, high: vec2f, vertex: u32) -> vec2f {
    return select(low, high, unit_corner(vertex) > vec2f(0.5));
}

fn to_clip_space(pixel: vec2f, target_size: vec2f) -> vec4f {
    return vec4f((pixel / target_size * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}

fn read1(at: u32) -> f32 {
    return bitcast<f32>(records[at]);
}

fn read2(at: u32) -> vec2f {
    return vec2f(read1(at), read1(at + 1u));
}

fn read4(at: u32) -> vec4f {
    return vec4f(read2(at), read2(at + 2u));
}

// Applies the affine in the six words from `at`.
fn apply(at: u32, point: vec2f) -> vec2f {
    return matrix(read4(at)) * point + read2(at + 4u);
}
