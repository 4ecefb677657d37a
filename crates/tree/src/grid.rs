//! Finds, among very many boxes, those that may overlap an area.

use glam::DVec2;
use rustc_hash::FxHashMap;
use thumbtack_paint::Rect;

/// How many times wider a cell is than the boxes in it, at least. Wide cells are few, so they are quick to fill,
/// and a small move seldom leaves one.
const CELL_OVER_BOX: i32 = 2;

/// A cell of the grid whose cells are `2^level` wide.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Cell {
    level: i32,
    at: [i64; 2],
}

impl Cell {
    /// The cell for a box: the one around its least corner, in the grid that suits its size.
    #[inline]
    pub fn of(rect: Rect) -> Option<Self> {
        if rect.is_nothing() {
            return None;
        }
        let exponent = (rect.size().max_element().to_bits() >> 52) as i32 - 1022;
        // Every other level only, so that a query has few grids to look in.
        let level = (exponent.clamp(-40, 900) + CELL_OVER_BOX + 1) & !1;
        Some(Self { level, at: coordinates(rect.min, level) })
    }
}

#[inline]
fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

#[inline]
fn coordinates(point: DVec2, level: i32) -> [i64; 2] {
    // `floor` is a library call on plain x86-64.
    (point * power_of_two(-level)).to_array().map(|x| (x as i64).saturating_sub(i64::from(x < (x as i64) as f64)))
}

/// A stack of loose grids, each for boxes of one order of size. Adding, moving and removing a box take constant
/// time, however the boxes are scattered.
#[derive(Default)]
pub(crate) struct Grid {
    levels: Vec<(i32, Cells)>,
}

type Cells = FxHashMap<[i64; 2], Vec<u32>>;

impl Grid {
    fn cells(&mut self, level: i32) -> &mut Cells {
        let found = self.levels.iter().position(|entry| entry.0 == level).unwrap_or_else(|| {
            self.levels.push((level, Cells::default()));
            self.levels.len() - 1
        });
        &mut self.levels[found].1
    }

    /// Adds an item and returns its place in the cell.
    pub fn insert(&mut self, cell: Cell, item: u32) -> u32 {
        let items = self.cells(cell.level).entry(cell.at).or_default();
        items.push(item);
        items.len() as u32 - 1
    }

    /// Removes the item at `place` and returns the one that took that place.
    pub fn remove(&mut self, cell: Cell, place: u32) -> Option<u32> {
        let cells = self.cells(cell.level);
        let items = cells.get_mut(&cell.at)?;
        items.swap_remove(place as usize);
        let moved = items.get(place as usize).copied();
        if items.is_empty() {
            cells.remove(&cell.at);
        }
        moved
    }

    pub fn rename(&mut self, cell: Cell, place: u32, item: u32) {
        if let Some(items) = self.cells(cell.level).get_mut(&cell.at) {
            items[place as usize] = item;
        }
    }

    /// Visits every item that overlaps `area`, and some near it.
    pub fn near(&self, area: Rect, mut visit: impl FnMut(u32)) {
        for (level, cells) in &self.levels {
            let [left, top] = coordinates(area.min - power_of_two(level - CELL_OVER_BOX), *level);
            let [right, bottom] = coordinates(area.max, *level);
            let mut visit_all = |items: &Vec<u32>| items.iter().copied().for_each(&mut visit);
            if (right as f64 - left as f64 + 1.0) * (bottom as f64 - top as f64 + 1.0) > cells.len() as f64 {
                let inside = |[x, y]: [i64; 2]| (left..=right).contains(&x) && (top..=bottom).contains(&y);
                cells.iter().filter(|(at, _)| inside(**at)).for_each(|(_, items)| visit_all(items));
            } else {
                let covered = (top..=bottom).flat_map(|y| (left..=right).map(move |x| [x, y]));
                covered.filter_map(|at| cells.get(&at)).for_each(visit_all);
            }
        }
    }
}
