//! Changing the data while the table shows it.

use std::ops::Range;

use super::{RowExtent, TableSource, TableView, extents::Run};
use crate::scroll_view::bounded;

/// Each of these takes a function that changes the source, and returns what that does. The change shows on the next
/// frame. The first row in view stays where it is, and the selection stays with its rows.
impl<S: TableSource> TableView<S> {
    /// The data, to change what rows show. Every cell in view is filled again. If the number of rows changes, the table
    /// reloads.
    pub fn source_mut(&mut self) -> &mut S {
        self.cells.refill(0..usize::MAX);
        &mut self.source
    }

    /// Adds rows, which then have these indices.
    ///
    /// # Panics
    /// If `rows` starts past the end.
    #[track_caller]
    #[doc(alias = "insertCellAtIndex")]
    pub fn insert_rows<R>(&mut self, rows: Range<usize>, change: impl FnOnce(&mut S) -> R) -> R {
        self.check(rows.start..rows.start);
        let result = change(&mut self.source);
        self.splice(rows.start..rows.start, &self.runs_of(rows.clone()));
        self.cells.entering.set(rows, self.animates_edits);
        result
    }

    /// Takes rows out.
    ///
    /// # Panics
    /// If there are no such rows.
    #[track_caller]
    #[doc(alias = "removeCellAtIndex")]
    pub fn remove_rows<R>(&mut self, rows: Range<usize>, change: impl FnOnce(&mut S) -> R) -> R {
        self.check(rows.clone());
        self.splice(rows, &[]);
        change(&mut self.source)
    }

    /// Moves the row at `from` so that its index is `to`.
    ///
    /// # Panics
    /// If there are no such rows.
    #[track_caller]
    pub fn move_row<R>(&mut self, from: usize, to: usize, change: impl FnOnce(&mut S) -> R) -> R {
        self.check(from.min(to)..from.max(to).saturating_add(1));
        if from != to {
            let (run, cell) = (Run { rows: 1, extent: self.rows.extent(from) }, self.cells.live.remove(&from));
            let (marks, visible) = (self.selection.marks_of(from), self.visible_rows());
            // A move within the view only trades places there.
            let held = (visible.contains(&from) && visible.contains(&to)).then_some([visible.start; 2]);
            self.splice_holding(from..from + 1, &[], held);
            self.splice_holding(to..to, &[run], held);
            self.cells.live.extend(cell.map(|cell| (to, cell)));
            self.selection.mark(to, marks);
        }
        change(&mut self.source)
    }

    /// Changes what some rows show, and perhaps their extents.
    ///
    /// # Panics
    /// If there are no such rows.
    #[track_caller]
    #[doc(alias = "updateCellAtIndex")]
    pub fn update_rows<R>(&mut self, rows: Range<usize>, change: impl FnOnce(&mut S) -> R) -> R {
        self.check(rows.clone());
        let result = change(&mut self.source);
        if self.extent == RowExtent::Given {
            self.rows.splice(rows.clone(), &self.runs_of(rows.clone()), [self.visible_rows().start; 2]);
        }
        self.cells.refill(rows);
        self.cells.animates |= self.animates_edits;
        result
    }

    /// Changes anything at all. The view and the selection keep their indices.
    #[doc(alias = "reloadData")]
    pub fn reload<R>(&mut self, change: impl FnOnce(&mut S) -> R) -> R {
        let result = change(&mut self.source);
        let (old, new) = (self.row_count(), self.source.row_count());
        self.rows.splice(0..old, &self.runs_of(0..new), [self.visible_rows().start.min(new); 2]);
        self.renumber(new.min(old)..old, 0);
        self.cells.refill(0..new);
        result
    }

    #[track_caller]
    fn check(&mut self, rows: Range<usize>) {
        if self.source.row_count() != self.row_count() {
            self.reload(|_| {});
        }
        let count = self.row_count();
        assert!(rows.start <= rows.end && rows.end <= count, "rows {rows:?} are not within a table of {count} rows");
    }

    fn splice(&mut self, removed: Range<usize>, runs: &[Run]) {
        self.splice_holding(removed, runs, None);
    }

    /// `held` is the index, before and after, of the row that stays. By default it is the first in view that is left.
    fn splice_holding(&mut self, removed: Range<usize>, runs: &[Run], held: Option<[usize; 2]>) {
        let (visible, added) = (self.visible_rows(), runs.iter().map(|run| run.rows).sum::<usize>());
        let held = held.unwrap_or(match visible.start {
            first if first < removed.start || self.row_count() == 0 => [first; 2],
            first if removed.end >= visible.end && removed.contains(&first) => [first, removed.start],
            first => [first.max(removed.end), first.max(removed.end) - removed.len() + added],
        });
        self.rows.splice(removed.clone(), runs, held);
        self.cells.stripes_are_even ^= held[0].abs_diff(held[1]) % 2 == 1;
        self.cells.animates |= self.animates_edits;
        self.renumber(removed, added);
    }

    /// Makes everything that names a row follow an edit.
    fn renumber(&mut self, removed: Range<usize>, added: usize) {
        let follow = |row: usize| match row {
            _ if row < removed.start => Some(row),
            _ => row.checked_sub(removed.end).map(|later| removed.start + added + later),
        };
        self.cells.renumber(follow);
        self.cells.entering.splice(removed.clone(), added);
        self.goal = self.goal.and_then(|goal| goal.renumbered(follow));
        let last = self.row_count().checked_sub(1);
        self.selection.renumber(removed.clone(), added, |row| follow(row).or(last.min(Some(removed.start))));
    }

    fn runs_of(&self, rows: Range<usize>) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        let mut add = |rows: usize, extent: f64| match (runs.last_mut(), allowed_extent(extent)) {
            (Some(last), extent) if last.extent == extent => last.rows += rows,
            (_, extent) => runs.extend((rows > 0).then_some(Run { rows, extent })),
        };
        match self.extent {
            RowExtent::Fixed(extent) | RowExtent::Measured(extent) => add(rows.len(), extent),
            RowExtent::Given => rows.for_each(|row| add(1, self.source.row_extent(row))),
        }
        runs
    }
}

/// Rows with no extent would put any number of cells in view.
pub(super) fn allowed_extent(extent: f64) -> f64 {
    bounded(extent, 1.0, 1e9)
}
