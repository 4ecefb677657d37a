//! Clips edges to a region and sorts them into bands of rows.

use glam::DVec2;

use super::cells::{Cells, Edge};
use crate::Rect;
use crate::outline::{Polygons, edges};

/// Adding this and taking it away again rounds to 1/65536 of a pixel. An edge that is meant to lie on a pixel's
/// boundary then does, whatever rounding the translation brought.
const SNAP: f64 = (3_u64 << 35) as f64;

/// The edges of an outline, relative to the least corner of a region.
#[derive(Debug, Default)]
pub(super) struct Bands {
    /// Each edge, under the band where it begins.
    starting: Vec<Vec<Edge>>,
    /// Edges that run on below the band last drawn.
    unfinished: Vec<Edge>,
    /// For each row, the winding number that edges left of the region give to its top.
    windings: Vec<i16>,
    /// The base-two logarithm of a band's height.
    shift: u32,
}

impl Bands {
    /// `band_height` is a power of two.
    pub fn sort(&mut self, polygons: &Polygons, region: Rect, band_height: usize) {
        let height = region.size().y as usize;
        self.shift = band_height.ilog2();
        self.starting.resize_with(self.starting.len().max(height.div_ceil(band_height)), Vec::new);
        self.windings.clear();
        self.windings.resize(height + band_height, 0);
        let bounds = Rect::from_origin_size(DVec2::ZERO, region.size()).inflate(-0.5);
        let mut chain = 0;
        for corners in polygons.iter() {
            let mut was_down = None;
            for ends in edges(corners) {
                let [from, to] = ends.map(|end| (end - region.min + SNAP) - SNAP);
                if from == to {
                    continue;
                }
                let down = if from.y == to.y { was_down.unwrap_or(true) } else { from.y < to.y };
                chain += u32::from(was_down.replace(down) != Some(down));
                let (top, bottom, sign) = if down { (from, to, 1) } else { (to, from, -1) };
                let edge = Edge { top, bottom, sign, chain };
                if bounds.contains(top) && bounds.contains(bottom) { self.add(edge) } else { self.clip(edge, bounds) }
            }
        }
        let mut winding = 0_i16;
        for change in &mut self.windings {
            winding = winding.wrapping_add(*change);
            *change = winding;
        }
    }

    /// Draws one band. Every band must be drawn, in order.
    pub fn draw(&mut self, band: usize, cells: &mut Cells) {
        let rows = (band << self.shift) as i32..((band + 1) << self.shift) as i32;
        let runs_on = |edge: &Edge| edge.bottom.y >= f64::from(rows.end);
        cells.begin_band();
        self.unfinished.iter().chain(&self.starting[band]).for_each(|edge| cells.draw(edge, rows.clone()));
        self.unfinished.retain(runs_on);
        self.unfinished.extend(self.starting[band].drain(..).filter(runs_on));
    }

    pub fn winding_left_of(&self, row: usize) -> i16 {
        self.windings[row]
    }

    #[inline]
    fn add(&mut self, edge: Edge) {
        self.starting[(edge.top.y as u32 >> self.shift) as usize].push(edge);
    }

    /// Adds the part of an edge that is inside `bounds`, and counts the part that is left of them.
    fn clip(&mut self, edge: Edge, bounds: Rect) {
        let Edge { top, bottom, sign, .. } = edge;
        if bottom.y < bounds.min.y || top.y > bounds.max.y || top.x.min(bottom.x) > bounds.max.x {
            return;
        }
        let run = bottom - top;
        let into_rows = |end: DVec2| match end.y.clamp(bounds.min.y, bounds.max.y) {
            y if y == end.y => end,
            y => DVec2::new(top.x + run.x * ((y - top.y) / run.y), y),
        };
        let (top, bottom) = (into_rows(top), into_rows(bottom));
        if top.x.max(bottom.x) < bounds.min.x {
            return self.pass_on_the_left(top.y, bottom.y, sign);
        }
        if top.x.min(bottom.x) > bounds.max.x {
            return;
        }
        let run = bottom - top;
        let into_columns = |end: DVec2| match end.x.clamp(bounds.min.x, bounds.max.x) {
            x if x == end.x => end,
            x => DVec2::new(x, (top.y + run.y * ((x - top.x) / run.x)).min(bottom.y)),
        };
        let inside = Edge { top: into_columns(top), bottom: into_columns(bottom), ..edge };
        if top.x < bounds.min.x {
            self.pass_on_the_left(top.y, inside.top.y, sign);
        }
        if bottom.x < bounds.min.x {
            self.pass_on_the_left(inside.bottom.y, bottom.y, sign);
        }
        self.add(inside);
    }

    fn pass_on_the_left(&mut self, top: f64, bottom: f64, sign: i8) {
        for (y, change) in [(top, sign), (bottom, -sign)] {
            let winding = &mut self.windings[y as usize + 1];
            *winding = winding.wrapping_add(change.into());
        }
    }
}
