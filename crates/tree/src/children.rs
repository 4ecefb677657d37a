//! A node's children and where each of them reaches.

use thumbtack_paint::Rect;

use crate::{
    NodeId,
    drawing::Order,
    grid::{Cell, Grid},
};

/// Up to this many children are quicker to scan than to index.
const SCAN_LIMIT: usize = 256;

pub(crate) struct Entry {
    pub id: NodeId,
    /// The box around the child's whole subtree, in the parent's space. Nothing while it is hidden.
    pub reach: Rect,
    arrival: u64,
    z_order: i32,
    place_in_cell: u32,
}

impl Entry {
    #[inline]
    pub fn order(&self) -> Order {
        Order { z_order: self.z_order, arrival: self.arrival }
    }
}

/// Kept in no order, so that adding and removing take constant time. Readers sort what they select.
pub(crate) struct Children {
    entries: Vec<Entry>,
    grid: Option<Box<Grid>>,
    /// Encloses every entry, perhaps loosely.
    reach: Rect,
    changes_since_tight: usize,
    /// Whether any child has ever followed the parent's size.
    pub anchored: bool,
}

impl Default for Children {
    fn default() -> Self {
        Self { entries: Vec::new(), grid: None, reach: Rect::NOTHING, changes_since_tight: 0, anchored: false }
    }
}

impl Children {
    #[inline]
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Adds a child that reaches nowhere yet, and returns its index.
    #[inline]
    pub fn push(&mut self, id: NodeId, Order { z_order, arrival }: Order) -> u32 {
        if self.grid.is_none() && self.entries.len() == SCAN_LIMIT {
            self.grid = Some(Box::default());
            (0..SCAN_LIMIT as u32).for_each(|index| self.enter_grid(index));
        }
        self.entries.push(Entry { id, reach: Rect::NOTHING, arrival, z_order, place_in_cell: 0 });
        self.entries.len() as u32 - 1
    }

    /// Removes a child, and returns the one that now has its index.
    pub fn remove(&mut self, index: u32) -> Option<NodeId> {
        self.set_reach(index, Rect::NOTHING);
        self.entries.swap_remove(index as usize);
        let moved = self.entries.get(index as usize)?;
        if let (Some(grid), Some(cell)) = (&mut self.grid, Cell::of(moved.reach)) {
            grid.rename(cell, moved.place_in_cell, index);
        }
        Some(moved.id)
    }

    #[inline]
    pub fn set_reach(&mut self, index: u32, reach: Rect) {
        let entry = &mut self.entries[index as usize];
        let old = std::mem::replace(&mut entry.reach, reach);
        self.reach = self.reach.union(reach);
        self.changes_since_tight += usize::from(!old.is_nothing());
        if let Some(grid) = &mut self.grid
            && Cell::of(old) != Cell::of(reach)
        {
            let place = entry.place_in_cell;
            if let Some(moved) = Cell::of(old).and_then(|cell| grid.remove(cell, place)) {
                self.entries[moved as usize].place_in_cell = place;
            }
            self.enter_grid(index);
        }
    }

    fn enter_grid(&mut self, index: u32) {
        let entry = &mut self.entries[index as usize];
        if let (Some(grid), Some(cell)) = (&mut self.grid, Cell::of(entry.reach)) {
            entry.place_in_cell = grid.insert(cell, index);
        }
    }

    /// Shrinks the reach to fit, once enough has changed to pay for looking at every child.
    pub fn tighten(&mut self) {
        if self.changes_since_tight * SCAN_LIMIT >= self.entries.len() {
            self.reach = self.entries.iter().fold(Rect::NOTHING, |reach, entry| reach.union(entry.reach));
            self.changes_since_tight = 0;
        }
    }

    #[inline]
    pub fn reach(&self) -> Rect {
        self.reach
    }

    /// Visits the children that overlap `area`, in no order.
    pub fn overlapping(&self, area: Rect, mut visit: impl FnMut(&Entry)) {
        let offer = |entry: &Entry| {
            if entry.reach.overlaps(area) && !entry.reach.is_nothing() {
                visit(entry);
            }
        };
        match &self.grid {
            Some(grid) if !area.encloses(self.reach) => {
                let mut offer = offer;
                grid.near(area, |index| offer(&self.entries[index as usize]));
            }
            _ => self.entries.iter().for_each(offer),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU32;

    use super::*;

    #[test]
    fn the_index_finds_what_a_scan_finds() {
        let mut rng = fastrand::Rng::with_seed(1);
        let random_rect = |rng: &mut fastrand::Rng| {
            let [extent, size] = [[1e3, 1e3, 4e7, 1e300], [0.0, 3.0, 90.0, 1e5]].map(|range| range[rng.usize(..4)]);
            Rect::new((rng.f64() - 0.5) * extent, (rng.f64() - 0.5) * extent, rng.f64() * size, rng.f64() * size)
        };
        let mut children = Children::default();
        for step in 0..6000 {
            let count = children.entries.len() as u32;
            match rng.u8(..5) {
                0 if count > 0 => drop(children.remove(rng.u32(..count))),
                1 if count > 0 => children.set_reach(rng.u32(..count), random_rect(&mut rng)),
                _ => {
                    let index = children.push(NodeId::new(step, NonZeroU32::MIN), Order::OWN_PAINT);
                    children.set_reach(index, random_rect(&mut rng));
                }
            }
            children.tighten();
            let area = random_rect(&mut rng);
            let mut found = Vec::new();
            children.overlapping(area, |entry| found.push(entry.id.index));
            found.sort_unstable();
            let overlapping = children.entries.iter().filter(|entry| entry.reach.overlaps(area));
            let mut expected: Vec<_> = overlapping.map(|entry| entry.id.index).collect();
            expected.sort_unstable();
            assert_eq!(found, expected, "step {step}");
        }
        assert!(children.grid.is_some());
        assert!(children.entries.iter().all(|entry| children.reach().encloses(entry.reach)));
    }
}
