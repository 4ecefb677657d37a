//! Sets of rows.

use std::ops::Range;

/// A set of rows, kept as ranges, so that all of a hundred million are as cheap as one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RowSet {
    /// In order, none empty, and with gaps between.
    ranges: Vec<Range<usize>>,
}

impl RowSet {
    /// Whether it has this row.
    pub fn contains(&self, row: usize) -> bool {
        self.ranges.get(self.ranges.partition_point(|range| range.end <= row)).is_some_and(|range| range.start <= row)
    }

    /// How many rows it has.
    pub fn len(&self) -> usize {
        self.ranges.iter().map(Range::len).sum()
    }

    /// Whether it has no row.
    pub fn is_empty(&self) -> bool {
        self.ranges.is_empty()
    }

    /// Its lowest row.
    pub fn first(&self) -> Option<usize> {
        self.iter().next()
    }

    /// Its rows, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.ranges.iter().cloned().flatten()
    }

    /// Its unbroken stretches, in order.
    pub fn ranges(&self) -> &[Range<usize>] {
        &self.ranges
    }

    /// Puts rows in, or takes them out.
    pub fn set(&mut self, rows: Range<usize>, included: bool) {
        if rows.is_empty() {
            return;
        }
        let first = self.ranges.partition_point(|range| range.end < rows.start);
        let end = self.ranges.partition_point(|range| range.start <= rows.end);
        let touched = &self.ranges[first..end];
        let hull = touched.iter().fold(rows.clone(), |all, range| all.start.min(range.start)..all.end.max(range.end));
        let parts = if included { [hull, 0..0] } else { [hull.start..rows.start, rows.end..hull.end] };
        self.ranges.splice(first..end, parts.into_iter().filter(|part| !part.is_empty()));
    }

    /// Follows an edit that replaces some rows with `added` new ones, which are not in the set.
    pub(super) fn splice(&mut self, removed: Range<usize>, added: usize) {
        let shifted = |row: usize| row - removed.len() + added;
        for range in std::mem::take(&mut self.ranges) {
            self.set(range.start..range.end.min(removed.start), true);
            self.set(shifted(range.start.max(removed.end))..shifted(range.end.max(removed.end)), true);
        }
    }
}

impl From<Range<usize>> for RowSet {
    fn from(rows: Range<usize>) -> Self {
        Self { ranges: Some(rows).into_iter().filter(|rows| !rows.is_empty()).collect() }
    }
}

impl FromIterator<usize> for RowSet {
    fn from_iter<I: IntoIterator<Item = usize>>(rows: I) -> Self {
        let (mut set, mut rows) = (Self::default(), Vec::from_iter(rows));
        rows.sort_unstable();
        rows.into_iter().for_each(|row| set.set(row..row.saturating_add(1), true));
        set
    }
}
