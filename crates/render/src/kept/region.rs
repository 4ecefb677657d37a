//! An area of a picture, as a few rectangles.

use smallvec::SmallVec;
use thumbtack_paint::Rect;

/// Each rectangle costs a clear and a round of draws.
const RECT_LIMIT: usize = 12;
/// So two are joined if that adds no more than this many pixels.
const FREE_PIXELS: f64 = 1024.0;

/// Rectangles of whole pixels. They may overlap, since each is drawn from scratch, but none is inside another.
#[derive(Clone, Default)]
pub struct Region {
    rects: SmallVec<[Rect; 2]>,
}

impl Region {
    pub fn rects(&self) -> &[Rect] {
        &self.rects
    }

    pub fn is_empty(&self) -> bool {
        self.rects.is_empty()
    }

    pub fn area(&self) -> f64 {
        self.rects.iter().map(|rect| rect.area()).sum()
    }

    pub fn encloses(&self, area: Rect) -> bool {
        self.rects.iter().any(|rect| rect.encloses(area))
    }

    #[inline]
    pub fn touches(&self, area: Rect) -> bool {
        self.rects.iter().any(|rect| shares_pixels(*rect, area))
    }

    pub fn add(&mut self, area: Rect) {
        if area.area() == 0.0 || self.encloses(area) {
            return;
        }
        let mut area = area.round_out();
        loop {
            let waste = |rect: &Rect| rect.union(area).area() - rect.area() - area.area();
            let cheapest = self.rects.iter().map(waste).enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
            match cheapest {
                Some((index, waste)) if waste <= FREE_PIXELS || self.rects.len() == RECT_LIMIT => {
                    area = area.union(self.rects.swap_remove(index));
                }
                _ => break,
            }
        }
        self.rects.retain(|rect| !area.encloses(*rect));
        self.rects.push(area);
    }

    /// Becomes one rectangle if that is not much larger, as each further one repeats the vertices of all that it meets.
    pub fn simplify(&mut self) {
        let hull = self.rects.iter().copied().fold(Rect::NOTHING, Rect::union);
        if self.area() > hull.area() / 2.0 {
            self.rects = smallvec::smallvec![hull];
        }
    }

    /// Adds the part of `area` that is outside `hole`.
    pub fn add_around(&mut self, area: Rect, hole: Rect) {
        around(area, hole).into_iter().for_each(|part| self.add(part));
    }

    /// Grows so that every rectangle which touches `area` holds all of it. Returns whether that changed anything.
    pub fn take_whole(&mut self, area: Rect) -> bool {
        let is_partial = |rect: &Rect| shares_pixels(*rect, area) && !rect.encloses(area);
        let partial = self.rects.iter().copied().filter(is_partial).reduce(Rect::union);
        if let Some(whole) = partial.map(|partial| partial.union(area)) {
            self.rects.retain(|rect| !whole.encloses(*rect));
            self.rects.push(whole);
        }
        partial.is_some()
    }
}

#[inline]
pub fn shares_pixels(a: Rect, b: Rect) -> bool {
    a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y
}

/// `area` less `hole`, as four rectangles, some of which may be empty.
pub fn around(area: Rect, hole: Rect) -> [Rect; 4] {
    let hole = hole.intersection(area);
    if hole.area() == 0.0 {
        return [area, Rect::NOTHING, Rect::NOTHING, Rect::NOTHING];
    }
    [
        Rect { max: area.max.with_y(hole.min.y), ..area },
        Rect { min: area.min.with_y(hole.max.y), ..area },
        Rect { min: hole.min.with_x(area.min.x), max: hole.max.with_x(hole.min.x) },
        Rect { min: hole.min.with_x(hole.max.x), max: hole.max.with_x(area.max.x) },
    ]
}
