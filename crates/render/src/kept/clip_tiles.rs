//! The coverage of nested clip paths, multiplied together, in the tiles that `clip.wgsl` reads.

use glam::IVec2;
use thumbtack_paint::Rect;
use thumbtack_tessellate::{Coverage, Patch};

use crate::gpu::{Resources, pool::Block};

const SIDE: i32 = 16;
const EMPTY: u32 = 0;
const FULL: u32 = 1;

type Tile = [[u8; SIDE as usize]; SIDE as usize];

pub struct Tiles {
    /// The first tile and how many there are, along each axis.
    first: IVec2,
    count: IVec2,
    /// For each tile: [`EMPTY`], [`FULL`], or two more than its index in `partial`.
    grid: Vec<u32>,
    partial: Vec<Tile>,
    /// A large rectangle of fully covered pixels.
    pub interior: Rect,
    block: Option<Block>,
}

impl Tiles {
    /// Multiplies `coverage` by `outer`, and uploads the result.
    pub fn new(coverage: &Coverage, window: Rect, outer: Option<&Self>, gpu: &mut Resources) -> Option<Self> {
        let (min, max) = (window.min.as_ivec2(), window.max.as_ivec2());
        let first = tile_of(min);
        let count = tile_of(max - 1) + 1 - first;
        let grid = vec![EMPTY; count.element_product() as usize];
        let mut tiles = Self { first, count, grid, partial: Vec::new(), interior: Rect::NOTHING, block: None };
        let parts = |patch: &Patch| {
            let (min, max) = (patch.origin.max(min), (patch.origin + patch.size.as_ivec2()).min(max));
            let end = if min.cmplt(max).all() { tile_of(max - 1) + 1 } else { tile_of(min) };
            tiles_in(tile_of(min), end).map(move |tile| (tile, min.max(tile * SIDE), max.min((tile + 1) * SIDE)))
        };
        // Patches do not line up with tiles, so it may take several solid ones to fill a tile.
        let mut solid_pixels = vec![0; tiles.grid.len()];
        for (tile, from, to) in coverage.patches.iter().filter(|patch| patch.alphas.is_none()).flat_map(parts) {
            solid_pixels[tiles.index(tile)] += (to - from).element_product();
        }
        tiles.grid.iter_mut().zip(solid_pixels).for_each(|(entry, count)| *entry = u32::from(count == SIDE * SIDE));
        for patch in &coverage.patches {
            let alphas = patch.alphas.map(|start| &coverage.alphas[start as usize..]);
            parts(patch).for_each(|part| tiles.paste(patch, alphas, part));
        }
        if let Some(outer) = outer {
            tiles.multiply(outer);
        }
        tiles.compact();
        tiles.interior = tiles.find_interior().intersection(window);
        tiles.upload(gpu)?;
        Some(tiles)
    }

    /// The tiles' part of a clip record, once they have moved by `shift`.
    pub fn words(&self, shift: IVec2) -> [u32; 3] {
        let [x, y] = (self.first * SIDE + shift).to_array().map(|first| u32::from(first as u16));
        [self.block.as_ref().map_or(0, |block| block.range.start), self.count.x as u32, x | y << 16]
    }

    fn index(&self, tile: IVec2) -> usize {
        ((tile.y - self.first.y) * self.count.x + tile.x - self.first.x) as usize
    }

    fn entry(&self, tile: IVec2) -> u32 {
        let is_inside = tile.cmpge(self.first).all() && tile.cmplt(self.first + self.count).all();
        if is_inside { self.grid[self.index(tile)] } else { EMPTY }
    }

    /// The tile's pixels, to change.
    fn pixels(&mut self, index: usize) -> &mut Tile {
        if self.grid[index] <= FULL {
            self.partial.push([[self.grid[index] as u8 * 255; _]; _]);
            self.grid[index] = self.partial.len() as u32 + 1;
        }
        &mut self.partial[self.grid[index] as usize - 2]
    }

    /// Copies the part of a patch that is in one tile.
    fn paste(&mut self, patch: &Patch, alphas: Option<&[u8]>, (tile, from, to): (IVec2, IVec2, IVec2)) {
        let index = self.index(tile);
        if self.grid[index] == FULL {
            return;
        }
        let pixels = self.pixels(index);
        for y in from.y..to.y {
            let row = &mut pixels[y.rem_euclid(SIDE) as usize][from.x.rem_euclid(SIDE) as usize..]
                [..(to.x - from.x) as usize];
            let start = ((y - patch.origin.y) * patch.size.x as i32 + from.x - patch.origin.x) as usize;
            match alphas {
                Some(alphas) => row.copy_from_slice(&alphas[start..start + row.len()]),
                None => row.fill(255),
            }
        }
    }

    /// Drops the pixels of tiles that turned out empty or full.
    fn compact(&mut self) {
        let all = std::mem::take(&mut self.partial);
        for entry in self.grid.iter_mut().filter(|entry| **entry > FULL) {
            *entry = match &all[*entry as usize - 2] {
                tile if *tile == [[0; SIDE as usize]; SIDE as usize] => EMPTY,
                tile if *tile == [[255; SIDE as usize]; SIDE as usize] => FULL,
                tile => {
                    self.partial.push(*tile);
                    self.partial.len() as u32 + 1
                }
            };
        }
    }

    fn multiply(&mut self, outer: &Self) {
        for (index, tile) in tiles_in(self.first, self.first + self.count).enumerate() {
            match (self.grid[index], outer.entry(tile)) {
                (EMPTY, _) | (_, FULL) => {}
                (_, EMPTY) => self.grid[index] = EMPTY,
                (_, entry) => {
                    let factors = outer.partial[entry as usize - 2].as_flattened();
                    for (alpha, factor) in self.pixels(index).as_flattened_mut().iter_mut().zip(factors) {
                        *alpha = ((u16::from(*alpha) * u16::from(*factor) + 127) / 255) as u8;
                    }
                }
            }
        }
    }

    /// Grows a rectangle of full tiles from the middle, a side at a time.
    fn find_interior(&self) -> Rect {
        let is_full = |min: IVec2, max: IVec2| tiles_in(min, max).all(|tile| self.entry(tile) == FULL);
        let mut min = self.first + self.count / 2;
        let mut max = min + 1;
        if !is_full(min, max) {
            return Rect::NOTHING;
        }
        loop {
            let before = (min, max);
            min.x -= i32::from(is_full(min - IVec2::X, max.with_x(min.x)));
            max.x += i32::from(is_full(min.with_x(max.x), max + IVec2::X));
            min.y -= i32::from(is_full(min - IVec2::Y, max.with_y(min.y)));
            max.y += i32::from(is_full(min.with_y(max.y), max + IVec2::Y));
            if before == (min, max) {
                return Rect { min: (min * SIDE).as_dvec2(), max: (max * SIDE).as_dvec2() };
            }
        }
    }

    fn upload(&mut self, gpu: &mut Resources) -> Option<u32> {
        // Offsets must not be taken for `EMPTY` or `FULL`.
        let pixels_at = self.grid.len().max(2) as u32;
        let words_at = |entry: u32| pixels_at + (entry - 2) * (size_of::<Tile>() / 4) as u32;
        let mut record =
            Vec::from_iter(self.grid.iter().map(|&entry| if entry <= FULL { entry } else { words_at(entry) }));
        record.resize(pixels_at as usize, EMPTY);
        let bytes = self.partial.as_flattened().as_flattened();
        record.extend(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes));
        gpu.records.store(&mut self.block, &record)
    }
}

fn tiles_in(min: IVec2, max: IVec2) -> impl Iterator<Item = IVec2> {
    (min.y..max.y).flat_map(move |y| (min.x..max.x).map(move |x| IVec2::new(x, y)))
}

fn tile_of(pixel: IVec2) -> IVec2 {
    pixel.div_euclid(IVec2::splat(SIDE))
}
