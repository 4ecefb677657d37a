//! Reads a large result band by band, as alphas along the outline and solid patches inside it.

use std::ops::Range;

use glam::{IVec2, UVec2};

use super::cells::Cells;
use super::{Coverage, Patch};
use crate::FillRule;

/// The side of a tile and the height of a band.
pub(super) const TILE: usize = 16;
const WIDEST_PATCH: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Empty,
    Solid,
    Mixed,
}

/// Gathers the tiles of a region into patches. Rows and columns count from the region's rim.
#[derive(Debug, Default)]
pub(super) struct Tiles {
    origin: IVec2,
    width: usize,
    height: usize,
    /// The band's alphas. Only those of mixed runs are current.
    alphas: Vec<u8>,
    /// The band's columns, left to right.
    runs: Vec<(Range<usize>, Kind)>,
    /// The indices of the solid patches that reach the band above and this one, left to right.
    solid_above: Vec<usize>,
    solid_here: Vec<usize>,
}

impl Tiles {
    pub fn begin(&mut self, origin: IVec2, width: usize, height: usize) {
        (self.origin, self.width, self.height) = (origin, width, height);
        self.alphas.resize(width * TILE, 0);
        self.solid_above.clear();
    }

    /// Empties a band's cells into `coverage`. `windings` are those at the left end of each row.
    pub fn read(
        &mut self,
        band: usize,
        cells: &mut Cells,
        mut windings: [i16; TILE],
        rule: FillRule,
        coverage: &mut Coverage,
    ) {
        let top = band * TILE;
        let shown = usize::from(band == 0)..TILE.min(self.height - 1 - top);
        self.runs.clear();
        let mut tile = 0;
        while tile < cells.touched.len() {
            let untouched = cells.touched[tile..].iter().take_while(|&&touched| !touched).count();
            let start = tile * TILE;
            tile += untouched.max(1);
            let end = self.width.min(tile * TILE);
            let columns = start.max(1)..end.min(self.width - 1);
            let kind = if untouched > 0 {
                if rule.is_inside(windings[shown.start].into()) { Kind::Solid } else { Kind::Empty }
            } else {
                for (row, winding) in windings.iter_mut().enumerate().take(self.height - top) {
                    cells.read(row, start, winding, rule, &mut self.alphas[row * self.width..][start..end]);
                }
                let all = |alpha| shown.clone().all(|row| self.is_all(row, &columns, alpha));
                if all(0) {
                    Kind::Empty
                } else if all(u8::MAX) {
                    Kind::Solid
                } else {
                    Kind::Mixed
                }
            };
            if !columns.is_empty() && !shown.is_empty() {
                self.extend_runs(columns, kind);
            }
        }
        for index in 0..self.runs.len() {
            match self.runs[index].clone() {
                (_, Kind::Empty) => {}
                (columns, Kind::Solid) => self.add_solid(self.patch(top, &shown, &columns), coverage),
                (columns, Kind::Mixed) => {
                    for start in columns.clone().step_by(WIDEST_PATCH) {
                        self.add_mixed(top, shown.clone(), start..columns.end.min(start + WIDEST_PATCH), coverage);
                    }
                }
            }
        }
        std::mem::swap(&mut self.solid_above, &mut self.solid_here);
        self.solid_here.clear();
    }

    fn is_all(&self, row: usize, columns: &Range<usize>, alpha: u8) -> bool {
        self.alphas[row * self.width..][columns.clone()].iter().fold(0, |differs, other| differs | (other ^ alpha)) == 0
    }

    fn extend_runs(&mut self, columns: Range<usize>, kind: Kind) {
        // A tile of alphas costs the GPU less than another patch does.
        if let [.., (_, Kind::Mixed), (gap, gap_kind)] = &self.runs[..]
            && kind == Kind::Mixed
            && gap.len() <= if *gap_kind == Kind::Solid { 2 * TILE } else { TILE }
        {
            let alpha = if *gap_kind == Kind::Solid { u8::MAX } else { 0 };
            self.alphas.chunks_exact_mut(self.width).for_each(|row| row[gap.clone()].fill(alpha));
            self.runs.pop();
        }
        match self.runs.last_mut() {
            Some((run, run_kind)) if *run_kind == kind => run.end = columns.end,
            _ => self.runs.push((columns, kind)),
        }
    }

    fn patch(&self, top: usize, rows: &Range<usize>, columns: &Range<usize>) -> Patch {
        let origin = self.origin + IVec2::new(columns.start as i32, (top + rows.start) as i32);
        Patch { origin, size: UVec2::new(columns.len() as u32, rows.len() as u32), alphas: None }
    }

    /// Adds a solid patch, or lengthens the one right above it.
    fn add_solid(&mut self, patch: Patch, Coverage { patches, .. }: &mut Coverage) {
        let place = self.solid_above.binary_search_by_key(&patch.origin.x, |&index| patches[index].origin.x);
        match place.map(|place| self.solid_above[place]) {
            Ok(index) if patches[index].size.x == patch.size.x => {
                patches[index].size.y += patch.size.y;
                self.solid_here.push(index);
            }
            _ => {
                self.solid_here.push(patches.len());
                patches.push(patch);
            }
        }
    }

    /// Adds a patch of alphas, less any empty rows at its top and bottom.
    fn add_mixed(&self, top: usize, rows: Range<usize>, columns: Range<usize>, coverage: &mut Coverage) {
        let mut inked = rows.filter(|&row| !self.is_all(row, &columns, 0));
        let Some(first) = inked.next() else { return };
        let rows = first..inked.next_back().unwrap_or(first) + 1;
        coverage.patches.push(Patch { alphas: Some(coverage.alphas.len() as u32), ..self.patch(top, &rows, &columns) });
        for row in rows {
            coverage.alphas.extend_from_slice(&self.alphas[row * self.width..][columns.clone()]);
        }
    }
}
