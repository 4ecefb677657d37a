// Clips that a scissor rectangle cannot express.

// Bits for the kinds that a pipeline must look at.
override CLIPPED: u32 = 0u;
const BY_BOXES = 1u;
const BY_TILES = 2u;

// A clip record is two links: to a chain of boxes, and to one grid of tiles. Zero is no link.
fn clip_coverage(record: u32, pixel: vec2f) -> f32 {
    var coverage = 1.0;
    if (CLIPPED & BY_BOXES) != 0u {
        for (var at = records[record]; at != 0u; at = records[at]) {
            let normals = read4(at + 1u);
            let shape = BoxShape(read2(at + 7u), read4(at + 9u), normals, read1(at + 13u));
            coverage *= box_coverage(pixel * matrix(normals) + read2(at + 5u), shape, true, true);
        }
    }
    if (CLIPPED & BY_TILES) != 0u {
        coverage *= tile_coverage(records[record + 1u], vec2u(pixel));
    }
    return coverage;
}

// The grid is its first tile, its width, and then for each tile 0, 1 or where its 16 x 16 bytes are.
// The scissor keeps pixels within it.
fn tile_coverage(grid: u32, pixel: vec2u) -> f32 {
    let tile = pixel / 16u - vec2u(records[grid], records[grid + 1u]);
    let entry = records[grid + 3u + tile.y * records[grid + 2u] + tile.x];
    if entry < 2u {
        return f32(entry);
    }
    let byte = pixel.y % 16u * 16u + pixel.x % 16u;
    return f32((records[grid + entry + byte / 4u] >> (byte % 4u * 8u)) & 255u) / 255.0;
}
