//! A honeycomb, bent and roughened until no two cells look alike. Neighbours work out the same points for the side
//! that they share, so they meet exactly.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashSet},
};

use thumbtack::prelude::*;

use super::noise;

/// A cell's number. Each row carries on from the last, half a cell along, so neighbours are at fixed steps.
pub type Cell = usize;

/// Between neighbouring cells, in metres.
pub const SPACING: f64 = 4000.0;
const MIDDLE: DVec2 = DVec2::splat(2e7);
const ROW_HEIGHT: f64 = 0.866;

/// Whether sides have their bends, which do not show from afar.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Coarse,
    Fine,
}

pub struct Lattice {
    columns: usize,
    rows: usize,
    pub centers: Vec<DVec2>,
}

impl Lattice {
    /// One of about this many cells.
    pub fn new(cells: usize) -> Self {
        let rows = (cells as f64 / 1.35).sqrt() as usize + 8;
        let mut lattice = Self { columns: rows * 27 / 20, rows, centers: Vec::new() };
        let center = |cell| {
            let at = lattice.regular(cell) * lattice.size();
            let bend = DVec2::new(noise::smooth(at / 5.0, 1), noise::smooth(at / 5.0, 2));
            MIDDLE + (at + 1.7 * bend + 0.6 * noise::offset(cell as u64)) * SPACING
        };
        lattice.centers = (0..rows * lattice.columns + rows / 2).map(center).collect();
        lattice
    }

    pub fn cells(&self) -> std::ops::Range<Cell> {
        0..self.centers.len()
    }

    pub fn extent(&self) -> Rect {
        Rect::from_origin_size(MIDDLE - self.size() * SPACING / 2.0, self.size() * SPACING)
    }

    /// Where a cell would be if nothing were bent, from -0.5 to 0.5 each way.
    pub fn regular(&self, cell: Cell) -> DVec2 {
        let halves = 2 * self.columns + 1;
        DVec2::new((2 * cell % halves) as f64 / halves as f64, (2 * cell / halves) as f64 / self.rows as f64) - 0.5
    }

    /// Sides go clockwise from the east. The edges of the lattice join up.
    pub fn neighbor(&self, cell: Cell, side: usize) -> Cell {
        let (count, row) = (self.centers.len(), self.columns);
        (cell + [1, row + 1, row, count - 1, count - row - 1, count - row][side % 6]) % count
    }

    /// The points of a side, without its last.
    pub fn side(&self, cell: Cell, side: usize, detail: Detail) -> impl Iterator<Item = DVec2> {
        let (from, to) = (self.corner(cell, side), self.corner(cell, side + 1));
        let middle = bend(from, to);
        [from, bend(from, middle), middle, bend(middle, to)].into_iter().take(if detail == Detail::Fine {
            4
        } else {
            1
        })
    }

    /// Where a side begins.
    pub fn corner(&self, cell: Cell, side: usize) -> DVec2 {
        let mut meeting = [cell, self.neighbor(cell, side + 5), self.neighbor(cell, side)];
        meeting.sort_unstable();
        meeting.map(|cell| self.centers[cell]).iter().sum::<DVec2>() / 3.0
    }

    /// The outline of some cells, with its islands and holes. `is_inside` says the same of any cell.
    pub fn outline(&self, cells: &[Cell], is_inside: impl Fn(Cell) -> bool, detail: Detail) -> Path {
        let (mut path, mut walked) = (Path::builder(), HashSet::new());
        let sides = cells.iter().flat_map(|&cell| (0..6).map(move |side| (cell, side)));
        for (mut cell, mut side) in sides.filter(|&(cell, side)| !is_inside(self.neighbor(cell, side))) {
            let mut ring = Vec::new();
            while walked.insert((cell, side)) {
                ring.extend(self.side(cell, side, detail));
                let ahead = self.neighbor(cell, side + 1);
                (cell, side) = if is_inside(ahead) { (ahead, (side + 5) % 6) } else { (cell, (side + 1) % 6) };
            }
            if !ring.is_empty() {
                path.polygon(ring);
            }
        }
        path.build()
    }

    /// Spreads from some cells over all the rest, cheapest first. `cost` takes the cost so far and the next cell.
    /// Returns each cell that it reaches, in order, with the one that it came from.
    pub fn flood(&self, sources: &[Cell], cost: impl Fn(u64, Cell) -> u64) -> Vec<(Cell, Cell)> {
        let mut is_reached = vec![false; self.centers.len()];
        sources.iter().for_each(|&cell| is_reached[cell] = true);
        let mut front: BinaryHeap<_> = sources.iter().map(|&cell| Reverse((0, cell))).collect();
        let mut steps = Vec::new();
        while let Some(Reverse((so_far, from))) = front.pop() {
            for cell in (0..6).map(|side| self.neighbor(from, side)) {
                if !std::mem::replace(&mut is_reached[cell], true) {
                    steps.push((cell, from));
                    front.push(Reverse((cost(so_far, cell), cell)));
                }
            }
        }
        steps
    }

    /// In cells.
    fn size(&self) -> DVec2 {
        DVec2::new(self.columns as f64, self.rows as f64 * ROW_HEIGHT)
    }
}

/// A point near the middle of a line, the same whichever way the line runs.
fn bend(from: DVec2, to: DVec2) -> DVec2 {
    (from + to) / 2.0 + 0.4 * from.distance(to) * noise::offset(from.x.to_bits() ^ to.x.to_bits())
}
