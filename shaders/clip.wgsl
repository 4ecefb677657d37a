// Clips that a scissor rectangle cannot express.

// Bits for the kinds that a pipeline must look at.
override CLIPPED: u32 = 0u;
const BY_BOXES = 1u;
const BY_TILES = 2u;

// A clip record, read once for each vertex: where a chain of boxes starts, where a grid of tiles is, its width, and its
// first pixel as two signed halves.
fn read_clip(record: u32) -> vec4u {
    if CLIPPED == 0u {
        return vec4u(0u);
    }
    return vec4u(records[record], records[record + 1u], records[record + 2u], records[record + 3u]);
}

fn clip_coverage(clip: vec4u, pixel: vec2f) -> f32 {
    var coverage = 1.0;
    if (CLIPPED & BY_BOXES) != 0u {
        for (var at = clip.x; at != 0u; at = records[at]) {
            let normals = read4(at + 1u);
            let shape = BoxShape(read2(at + 7u), read4(at + 9u), normals, read1(at + 13u));
            coverage *= box_coverage(pixel * matrix(normals) + read2(at + 5u), shape, true, true);
        }
    }
    if (CLIPPED & BY_TILES) != 0u {
        let first = bitcast<vec2i>(vec2u(clip.w << 16u, clip.w)) >> vec2u(16u);
        coverage *= tile_coverage(clip.y, clip.z, vec2u(vec2i(pixel) - first));
    }
    return coverage;
}

// The grid has for each tile 0, 1 or how far on its 16 x 16 bytes are. The scissor keeps pixels within it.
fn tile_coverage(grid: u32, width: u32, pixel: vec2u) -> f32 {
    let entry = records[grid + (pixel.y >> 4u) * width + (pixel.x >> 4u)];
    if entry < 2u {
        return f32(entry);
    }
    let byte = (pixel.y & 15u) * 16u + (pixel.x & 15u);
    return f32((records[grid + entry + (byte >> 2u)] >> ((byte & 3u) * 8u)) & 255u) / 255.0;
}
