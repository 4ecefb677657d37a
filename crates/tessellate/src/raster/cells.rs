//! One band of pixels, and what the edges do in each.
//!
//! The winding number at a pixel's top left corner is a whole number: the sum of the edges that cross the top of its
//! row farther left. Everything else about a pixel follows from the pieces of edge inside it, so rounding errors never
//! travel along a row.

use std::ops::Range;

use glam::{DVec2, Vec2};

use super::samples::{Piece, sample};
use super::tiles::TILE;
use crate::FillRule;

/// The most pieces kept for one pixel. It bounds the memory and the time that a dense scribble takes.
const MOST_PIECES: u16 = 256;
/// Stands for the chain of a cell that several chains cross.
const SEVERAL: u32 = u32::MAX;

/// A line of the outline, turned to run downward.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub top: DVec2,
    pub bottom: DVec2,
    /// What it adds to the winding number on its right.
    pub sign: i8,
    /// Names its run of edges that all go down or all go up. Never zero.
    pub chain: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Cell {
    /// The mean winding number, less the one at the top left corner.
    area: f32,
    /// The sum of the signs of the edges that cross its top.
    crossings: i16,
    piece_count: u16,
    last_piece: u32,
    /// The chain that crosses it, zero, or [`SEVERAL`]. One chain parts a pixel in two, so its area says everything.
    chain: u32,
}

/// The cells of a band. Reading a cell empties it, and every cell that was drawn in must be read.
#[derive(Debug, Default)]
pub(super) struct Cells {
    cells: Vec<Cell>,
    width: usize,
    pieces: Vec<Piece>,
    /// Whether an edge has entered each tile.
    pub touched: Vec<bool>,
}

impl Cells {
    pub fn resize(&mut self, width: usize, height: usize) {
        self.width = width;
        self.cells.resize(self.cells.len().max(width * height), Cell::default());
        self.touched.resize(width.div_ceil(TILE), false);
    }

    pub fn begin_band(&mut self) {
        self.pieces.clear();
        self.touched.fill(false);
    }

    /// Walks an edge from cell to cell through the band that holds `rows`.
    #[inline]
    pub fn draw(&mut self, edge: &Edge, rows: Range<i32>) {
        let Edge { top, bottom, sign, .. } = *edge;
        let (top_row, bottom_row, run) = (top.y as i32, bottom.y as i32, bottom - top);
        let (x_per_y, y_per_x) = (run.x / run.y, run.y / run.x);
        let (left, right) = if run.x < 0.0 { (bottom.x, top.x) } else { (top.x, bottom.x) };
        let at_height = |y: f64| DVec2::new(clamp(top.x + (y - top.y) * x_per_y, left, right), y);
        let mut from = if top_row < rows.start { at_height(rows.start.into()) } else { top };
        let mut column = from.x as i32;
        let first_column = column;
        for row in top_row.max(rows.start)..(bottom_row + 1).min(rows.end) {
            let row_start = (row - rows.start) as usize * self.width;
            let crossings = &mut self.cells[row_start + column as usize].crossings;
            *crossings = crossings.wrapping_add(if row > top_row { sign.into() } else { 0 });
            let exit = if row == bottom_row { bottom } else { at_height(f64::from(row + 1)) };
            let exit_column = exit.x as i32;
            let mut step = 0;
            while column != exit_column {
                let rightward = column < exit_column;
                let x = f64::from(column + i32::from(rightward));
                let to = DVec2::new(x, clamp(top.y + (x - top.x) * y_per_x, from.y, exit.y));
                self.add(row_start, [column, row], [from, to], if rightward { step } else { sign }, edge);
                (column, step) = if rightward { (column + 1, -sign) } else { (column - 1, 0) };
                from = to;
            }
            self.add(row_start, [column, row], [from, exit], step, edge);
            from = exit;
        }
        for tile in first_column.min(column) as usize / TILE..first_column.max(column) as usize / TILE + 1 {
            self.touched[tile] = true;
        }
    }

    #[inline(always)]
    fn add(&mut self, row_start: usize, [column, row]: [i32; 2], ends: [DVec2; 2], step: i8, edge: &Edge) {
        let [top, bottom] = ends.map(|end| (end - DVec2::new(column.into(), row.into())).as_vec2());
        let cell = &mut self.cells[row_start + column as usize];
        let piece = Piece { top, bottom, sign: edge.sign, step, previous: cell.last_piece };
        cell.area += piece.area();
        // Whether an edge grazes a corner is a matter of rounding, so it must not change how the pixel is worked out.
        if (bottom - top).abs().cmpgt(Vec2::splat(1e-6)).any() {
            cell.chain = if cell.chain == 0 || cell.chain == edge.chain { edge.chain } else { SEVERAL };
        }
        cell.piece_count = cell.piece_count.saturating_add(1);
        if cell.piece_count <= MOST_PIECES {
            cell.last_piece = self.pieces.len() as u32;
            self.pieces.push(piece);
        }
    }

    /// Turns a stretch of a row into alphas, and carries `winding` from its top left corner to its top right.
    #[inline]
    pub fn read(&mut self, row: usize, column: usize, winding: &mut i16, rule: FillRule, alphas: &mut [u8]) {
        let cells = &mut self.cells[row * self.width + column..][..alphas.len()];
        for (cell, alpha) in cells.iter_mut().zip(alphas) {
            let cell = std::mem::take(cell);
            let mean = f32::from(*winding) + cell.area;
            let covered = if cell.chain == SEVERAL && cell.piece_count <= MOST_PIECES {
                let follow = |index: &mut u32, _| {
                    let piece = &self.pieces[*index as usize];
                    *index = piece.previous;
                    Some(piece)
                };
                sample((0..cell.piece_count).scan(cell.last_piece, follow), *winding, mean, rule)
            } else if rule == FillRule::EvenOdd {
                (mean - 2.0 * ((mean * 0.5 + ROUND) - ROUND)).abs()
            } else {
                mean.abs()
            };
            *alpha = (if covered < 1.0 { covered * 255.0 } else { 255.0 } + ROUND).to_bits() as u8;
            *winding = winding.wrapping_add(cell.crossings);
        }
    }
}

/// Adding this rounds to a whole number and leaves it in the low bits. `f32::round` is a call on plain x86-64.
pub(super) const ROUND: f32 = (3 << 22) as f32;

/// Like `f64::clamp`, but a NaN gives `least` and nothing is asserted.
#[inline]
fn clamp(value: f64, least: f64, most: f64) -> f64 {
    let value = if value > least { value } else { least };
    if value < most { value } else { most }
}
