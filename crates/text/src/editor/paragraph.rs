//! One laid-out paragraph, and where carets lie in it.

use std::ops::Range;

use super::Caret;
use crate::{
    StyledText, TextAlign,
    line::Line,
    shape::{Shaped, Source, shape},
    style::Form,
};

/// What paragraphs are laid out in.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Column {
    pub form: Form,
    pub width: Option<f32>,
    pub wrap: bool,
    pub align: TextAlign,
}

impl Column {
    pub fn wrap_width(&self) -> Option<f32> {
        self.width.filter(|_| self.wrap)
    }
}

/// Offsets count from the paragraph's start, and places from its top left.
pub(super) struct Paragraph {
    /// At least one.
    pub rows: Vec<Row>,
    pub is_rtl: bool,
    pub width: f32,
    pub height: f32,
}

/// A line on screen.
pub(super) struct Row {
    pub line: Line,
    pub top: f32,
    pub bottom: f32,
    pub range: Range<usize>,
    /// From the left. The gaps between them and at both ends are numbered from 0, and a caret lies in one.
    pub cells: Vec<Cell>,
}

/// A grapheme on screen.
pub(super) struct Cell {
    pub range: Range<usize>,
    pub left: f32,
    pub right: f32,
    is_rtl: bool,
}

impl Paragraph {
    /// `to_value` turns an offset in the text that shows into one in the text that is edited.
    pub fn new(shown: &StyledText, column: &Column, to_value: impl Fn(usize) -> usize) -> Self {
        let mut shaped = Shaped::new();
        shape(&Source::whole(shown, &column.form), &mut shaped);
        if let Some(width) = column.wrap_width().filter(|&width| width < shaped.width()) {
            shaped.break_all_lines(Some(width));
        }
        let is_rtl = shaped.is_rtl();
        let to_value = |range: Range<usize>| to_value(range.start)..to_value(range.end);
        let row = |source: parley::Line<'_, _>| {
            let (mut line, metrics) = (Line::new(source, is_rtl), source.metrics());
            // Spaces hang over the edge only where the line could have wrapped.
            let hanging = if column.wrap_width().is_some() { metrics.hanging_advance } else { 0.0 };
            let spare = column.width.map_or(0.0, |width| (width - metrics.advance + hanging).max(0.0));
            let mut x = spare * column.align.fraction(is_rtl) as f32 - if is_rtl { hanging } else { 0.0 };
            line.origin.x = x + if is_rtl { metrics.hanging_advance } else { 0.0 };
            let cells = source.runs().flat_map(|run| run.visual_clusters()).map(|cluster| {
                let left = x;
                x += cluster.advance();
                Cell { range: to_value(cluster.text_range()), left, right: x, is_rtl: cluster.is_rtl() }
            });
            let (top, bottom) = (metrics.block_min_coord, metrics.block_max_coord);
            Row { cells: cells.collect(), line, top, bottom, range: to_value(source.text_range()) }
        };
        let width = if column.wrap_width().is_some() { shaped.width() } else { shaped.full_width() };
        Self { rows: shaped.lines().map(row).collect(), is_rtl, width, height: shaped.height() }
    }

    /// The row and the gap that a caret lies in.
    pub fn locate(&self, caret: Caret) -> (usize, usize) {
        let byte = caret.offset.saturating_sub(caret.clings_back.into());
        let index = self.rows.partition_point(|row| row.range.end <= byte).min(self.rows.len() - 1);
        let cells = &self.rows[index].cells;
        let holder = cells.iter().enumerate().filter(|(_, cell)| cell.range.start <= byte && !cell.range.is_empty());
        let gap = holder.max_by_key(|(_, cell)| cell.range.start).map_or(0, |(gap, cell)| {
            let is_after = caret.offset > cell.range.start;
            gap + usize::from(is_after != cell.is_rtl)
        });
        (index, gap)
    }

    pub fn row_at(&self, y: f32) -> usize {
        self.rows.partition_point(|row| row.bottom <= y).min(self.rows.len() - 1)
    }
}

impl Row {
    pub fn x_of(&self, gap: usize) -> f32 {
        self.cells
            .get(gap)
            .map(|cell| cell.left)
            .or(self.cells.last().map(|cell| cell.right))
            .unwrap_or(self.line.origin.x)
    }

    /// The cell under `x`, or the nearest.
    pub fn cell_at(&self, x: f32) -> Option<&Cell> {
        self.cells.get(self.cells.partition_point(|cell| cell.right <= x)).or(self.cells.last())
    }

    pub fn caret_at(&self, x: f32) -> Caret {
        self.cell_at(x).map_or(Caret::before(self.range.start), |cell| cell.edge(x > cell.left.midpoint(cell.right)))
    }

    /// The caret at the right or the left end.
    pub fn end(&self, right: bool) -> Caret {
        self.caret_at(if right { f32::INFINITY } else { f32::NEG_INFINITY })
    }
}

impl Cell {
    /// The caret at its right or its left edge.
    pub fn edge(&self, right: bool) -> Caret {
        if right == self.is_rtl { Caret::before(self.range.start) } else { Caret::after(self.range.end) }
    }
}
