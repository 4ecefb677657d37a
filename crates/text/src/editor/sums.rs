//! Where each of many stacked things starts.

use std::{cell::RefCell, ops::Range};

/// The extents of things that follow one another. Starts are added up only as far as someone asks, and a change
/// forgets only those after it, so work at one place costs the same however many things there are.
#[derive(Clone, Debug, Default)]
pub(super) struct Sums {
    extents: Vec<u64>,
    starts: RefCell<Vec<u64>>,
    total: u64,
}

impl Sums {
    pub fn len(&self) -> usize {
        self.extents.len()
    }

    pub fn total(&self) -> u64 {
        self.total
    }

    pub fn extent(&self, index: usize) -> u64 {
        self.extents[index]
    }

    pub fn start(&self, index: usize) -> u64 {
        self.add_up_until(|starts| starts.len() > index);
        self.starts.borrow()[index]
    }

    /// The thing that covers `place`, or the last one.
    pub fn index_at(&self, place: u64) -> usize {
        self.add_up_until(|starts| starts.last().is_some_and(|&start| start > place));
        self.starts.borrow().partition_point(|&start| start <= place).saturating_sub(1)
    }

    pub fn splice(&mut self, range: Range<usize>, extents: impl IntoIterator<Item = u64>) {
        self.starts.get_mut().truncate(range.start + 1);
        let extents: Vec<u64> = extents.into_iter().collect();
        self.total += extents.iter().sum::<u64>();
        self.total -= self.extents.splice(range, extents).sum::<u64>();
    }

    fn add_up_until(&self, enough: impl Fn(&[u64]) -> bool) {
        let mut starts = self.starts.borrow_mut();
        while starts.len() < self.extents.len() && !enough(&starts) {
            let next = starts.last().map_or(0, |last| last + self.extents[starts.len() - 1]);
            starts.push(next);
        }
    }
}
