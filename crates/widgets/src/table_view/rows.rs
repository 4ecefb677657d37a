//! Where rows are. A span is a stretch of the line that they run along, from the first row toward the last.

use std::ops::Range;

use glam::DVec2;
use thumbtack_paint::Rect;

use super::extents::{Extents, Run};

/// Less than this is a rounding error in the sums of extents.
pub(super) const NEGLIGIBLE: f64 = 1e-4;

pub(super) struct Rows {
    extents: Extents,
    /// Where row 0 starts. Edits before the view move this, so neither the container nor the rows in view move, and
    /// a drag or a fling goes on undisturbed.
    origin: f64,
    /// The container's axis that rows run along.
    pub axis: usize,
    /// Whether they run toward its negative end.
    pub is_reversed: bool,
    /// Their size along the other axis.
    pub breadth: f64,
}

impl Default for Rows {
    fn default() -> Self {
        Self { extents: Extents::new(&[]), origin: 0.0, axis: 1, is_reversed: false, breadth: 0.0 }
    }
}

impl Rows {
    pub fn count(&self) -> usize {
        self.extents.rows()
    }

    pub fn span(&self, row: usize) -> Range<f64> {
        let (start, extent) = self.extents.place(row);
        self.origin + start..self.origin + start + extent
    }

    pub fn extent(&self, row: usize) -> f64 {
        self.extents.place(row).1
    }

    pub fn whole_span(&self) -> Range<f64> {
        self.origin..self.origin + self.extents.length()
    }

    pub fn nearest(&self, along: f64) -> usize {
        self.extents.row_at(along - self.origin)
    }

    /// The rows that do more than touch a span.
    pub fn overlapping(&self, span: Range<f64>) -> Range<usize> {
        let whole = self.whole_span();
        let (start, end) = (span.start.max(whole.start) + NEGLIGIBLE, span.end.min(whole.end) - NEGLIGIBLE);
        let first = self.nearest(start);
        first..if start < end { self.nearest(end) + 1 } else { first }
    }

    /// Replaces some rows with others, and holds still the start of one row, given by its index before and after.
    pub fn splice(&mut self, rows: Range<usize>, runs: &[Run], [before, after]: [usize; 2]) {
        let start = self.extents.start(before);
        let is_before = rows.start < before.max(after);
        self.extents.splice(rows, runs);
        if is_before {
            self.origin += start - self.extents.start(after);
        }
    }

    pub fn rect(&self, span: Range<f64>) -> Rect {
        let mut rect = Rect::from_origin_size(DVec2::ZERO, DVec2::splat(self.breadth));
        let span = self.directed(span);
        (rect.min[self.axis], rect.max[self.axis]) = (span.start, span.end);
        rect
    }

    pub fn span_of(&self, rect: Rect) -> Range<f64> {
        self.directed(rect.min[self.axis]..rect.max[self.axis])
    }

    fn directed(&self, span: Range<f64>) -> Range<f64> {
        if self.is_reversed { -span.end..-span.start } else { span }
    }
}
