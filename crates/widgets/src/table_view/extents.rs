//! The extent of every row, with the sums that place them.

use std::ops::Range;

/// Rows that follow one another and have the same extent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub rows: usize,
    pub extent: f64,
}

/// A randomised search tree of runs. Each operation takes time in the logarithm of the number of runs, and so does
/// its depth of recursion.
#[derive(Debug)]
pub(super) struct Extents {
    root: Tree,
    dice: fastrand::Rng,
}

type Tree = Option<Box<Branch>>;

#[derive(Debug)]
struct Branch {
    before: Tree,
    run: Run,
    after: Tree,
    sums: Sums,
}

#[derive(Clone, Copy, Debug, Default)]
struct Sums {
    runs: usize,
    rows: usize,
    length: f64,
}

fn sums(tree: &Tree) -> Sums {
    tree.as_ref().map_or(Sums::default(), |branch| branch.sums)
}

fn branch(before: Tree, run: Run, after: Tree) -> Tree {
    let (a, b) = (sums(&before), sums(&after));
    let length = a.length + run.rows as f64 * run.extent + b.length;
    let sums = Sums { runs: a.runs + 1 + b.runs, rows: a.rows + run.rows + b.rows, length };
    Some(Box::new(Branch { before, run, after, sums }))
}

fn balanced(runs: &[Run]) -> Tree {
    let (before, rest) = runs.split_at(runs.len() / 2);
    let (&run, after) = rest.split_first()?;
    branch(balanced(before), run, balanced(after))
}

impl Extents {
    pub fn new(runs: &[Run]) -> Self {
        Self { root: balanced(runs), dice: fastrand::Rng::with_seed(0) }
    }

    pub fn rows(&self) -> usize {
        sums(&self.root).rows
    }

    pub fn length(&self) -> f64 {
        sums(&self.root).length
    }

    /// Where a row starts, and its extent. Past the last row that is the whole length, and zero.
    pub fn place(&self, mut row: usize) -> (f64, f64) {
        let (mut tree, mut start) = (&self.root, 0.0);
        while let Some(Branch { before, run, after, .. }) = tree.as_deref() {
            let Some(within) = row.checked_sub(sums(before).rows) else {
                tree = before;
                continue;
            };
            start += sums(before).length + within.min(run.rows) as f64 * run.extent;
            if within < run.rows {
                return (start, run.extent);
            }
            (tree, row) = (after, within - run.rows);
        }
        (start, 0.0)
    }

    pub fn start(&self, row: usize) -> f64 {
        self.place(row).0
    }

    /// The row that holds a distance from the start, or the nearest one.
    pub fn row_at(&self, mut distance: f64) -> usize {
        let (mut tree, mut row) = (&self.root, 0);
        while let Some(Branch { before, run, after, .. }) = tree.as_deref() {
            if distance < sums(before).length {
                tree = before;
                continue;
            }
            distance -= sums(before).length;
            let within = (distance / run.extent) as usize;
            row += sums(before).rows + within.min(run.rows);
            if within < run.rows {
                break;
            }
            (tree, distance) = (after, distance - run.rows as f64 * run.extent);
        }
        row.min(self.rows().saturating_sub(1))
    }

    /// Replaces some rows with others.
    pub fn splice(&mut self, rows: Range<usize>, runs: &[Run]) {
        // Rows that are all alike stay one run however they are edited.
        if let Some(only) = self.root.as_ref().filter(|root| root.sums.runs == 1).map(|root| root.run)
            && runs.iter().all(|run| run.extent == only.extent)
        {
            let rows = only.rows - rows.len() + runs.iter().map(|run| run.rows).sum::<usize>();
            self.root = branch(None, Run { rows, ..only }, None).filter(|_| rows > 0);
            return;
        }
        let whole = self.root.take();
        let (head, tail) = self.split(whole, rows.end);
        let (head, _) = self.split(head, rows.start);
        let head = self.join(head, balanced(runs));
        self.root = self.join(head, tail);
    }

    /// The rows before this one, and the rest.
    fn split(&mut self, tree: Tree, row: usize) -> (Tree, Tree) {
        let Some(top) = tree else { return (None, None) };
        let Branch { before, run, after, .. } = *top;
        let first = sums(&before).rows;
        if row <= first {
            let (head, tail) = self.split(before, row);
            (head, branch(tail, run, after))
        } else if row >= first + run.rows {
            let (head, tail) = self.split(after, row - first - run.rows);
            (branch(before, run, head), tail)
        } else {
            let part = |rows| branch(None, Run { rows, ..run }, None);
            (self.join(before, part(row - first)), self.join(part(first + run.rows - row), after))
        }
    }

    /// Every run has the same chance to be the root, which keeps the tree shallow under any order of edits.
    fn join(&mut self, head: Tree, tail: Tree) -> Tree {
        match (head, tail) {
            (Some(head), Some(tail)) if self.dice.usize(..head.sums.runs + tail.sums.runs) < head.sums.runs => {
                branch(head.before, head.run, self.join(head.after, Some(tail)))
            }
            (head @ Some(_), Some(tail)) => branch(self.join(head, tail.before), tail.run, tail.after),
            (head, tail) => head.or(tail),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn depth(tree: &Tree) -> usize {
        tree.as_ref().map_or(0, |branch| 1 + depth(&branch.before).max(depth(&branch.after)))
    }

    #[test]
    fn table_extents_stay_shallow_when_rows_are_measured_or_added_in_order() {
        let mut extents = Extents::new(&[Run { rows: 100_000_000, extent: 20.0 }]);
        for row in 0..20_000 {
            let run = [Run { rows: 1, extent: 21.0 + (row % 7) as f64 }];
            extents.splice(row..row + 1, &run);
            extents.splice(extents.rows()..extents.rows(), &run);
        }
        assert_eq!(sums(&extents.root).runs, 40_001);
        assert!(depth(&extents.root) < 60, "{}", depth(&extents.root));
    }

    #[test]
    fn table_extents_that_are_all_alike_stay_one_run() {
        let mut extents = Extents::new(&[]);
        for row in 0..100 {
            extents.splice(row / 2..row / 2, &[Run { rows: 3, extent: 20.0 }]);
            extents.splice(row..row + 1, &[]);
        }
        assert_eq!((sums(&extents.root).runs, extents.length()), (1, 4000.0));
    }
}
