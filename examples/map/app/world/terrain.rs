//! Heights, the colours that go with them, and the rivers that run down them.

use thumbtack::prelude::*;

use super::{
    lattice::{Cell, Lattice},
    noise,
};

/// From the coast to the peaks.
const RELIEF: [u32; 6] = [0xbfdca6, 0xd3e4b0, 0xebe8bd, 0xe6d2a6, 0xd2b99b, 0xf4f0ea];
/// A stream is drawn once this many cells drain through it.
const STREAM: usize = 70;

pub struct Terrain {
    /// From 0 at the coast to 1 at the highest peak.
    heights: Vec<f64>,
    /// Every cell, from the highest down.
    ranked: Vec<Cell>,
    land_count: usize,
    is_land: Vec<bool>,
}

impl Terrain {
    /// The sea rises until only this many cells are dry.
    pub fn new(lattice: &Lattice, seed: u64, land_count: usize) -> Self {
        let height = |cell| {
            let at = lattice.regular(cell);
            let inland = (0.5 - at.abs()) * 2.0;
            let at = at * DVec2::new(4.6, 3.0);
            let continents = noise::rough(at, 3 * seed, 7);
            let ridges = (0.3 - noise::rough(at * 1.4, 3 * seed + 1, 5).abs()).max(0.0);
            continents + 2.2 * ridges * continents.max(0.0) - 0.025 / (inland.x * inland.y + 1e-3)
        };
        let mut heights: Vec<f64> = lattice.cells().map(height).collect();
        let mut ranked: Vec<Cell> = lattice.cells().collect();
        ranked.sort_unstable_by(|&a, &b| heights[b].total_cmp(&heights[a]));
        let (peak, sea) = (heights[ranked[0]], heights[ranked[land_count]]);
        heights.iter_mut().for_each(|height| *height = (*height - sea) / (peak - sea));
        let mut is_land = vec![false; ranked.len()];
        ranked[..land_count].iter().for_each(|&cell| is_land[cell] = true);
        Self { heights, ranked, land_count, is_land }
    }

    pub fn land(&self) -> &[Cell] {
        &self.ranked[..self.land_count]
    }

    pub fn is_land(&self, cell: Cell) -> bool {
        self.is_land[cell]
    }

    pub fn height(&self, cell: Cell) -> f64 {
        self.heights[cell]
    }

    /// The colour for a cell's height, lit from the north-west.
    pub fn color(&self, lattice: &Lattice, cell: Cell) -> Color {
        let band = (1.15 * self.heights[cell]).clamp(0.0, 0.999) * (RELIEF.len() - 1) as f64;
        let color = Color::hex(RELIEF[band as usize]).mix(Color::hex(RELIEF[band as usize + 1]), band.fract());
        let rise = self.heights[lattice.neighbor(cell, 1)] - self.heights[lattice.neighbor(cell, 4)];
        let light = (rise * (self.land_count as f64).sqrt() / 110.0).clamp(-0.3, 0.3);
        color.mix(if light > 0.0 { Color::WHITE } else { Color::hex(0x6b6f7a) }, light.abs())
    }

    /// Each river from its spring to the sea or to a larger river, with how many cells drain through its end.
    pub fn rivers(&self, lattice: &Lattice) -> Vec<(Path, usize)> {
        // Rising water reaches each cell from the one that it drains to, also out of a hollow.
        let level = |cell| ((self.heights[cell] + 0.02 * (0.5 + noise::offset(cell as u64).x)) * 1e6) as u64;
        let drains = lattice.flood(&self.ranked[self.land_count..], |_, cell| level(cell));
        let (mut flow, mut courses) = (vec![1; self.heights.len()], vec![(0, Vec::new()); self.heights.len()]);
        let mut rivers = Vec::new();
        for &(cell, below) in drains.iter().rev() {
            flow[below] += flow[cell];
            if flow[cell] < STREAM {
                continue;
            }
            let mut course = (flow[cell], std::mem::take(&mut courses[cell].1));
            course.1.push(lattice.centers[cell]);
            let mut end = lattice.centers[below];
            if !self.is_land(below) {
                end = end.midpoint(lattice.centers[cell]);
            } else if course.0 > courses[below].0 {
                // The larger of two keeps on, and the other ends here.
                std::mem::swap(&mut course, &mut courses[below]);
            }
            if course.1.len() > 2 {
                course.1.push(end);
                rivers.push((Path::polyline(course.1), course.0));
            }
        }
        rivers
    }
}
