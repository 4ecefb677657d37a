//! The coverage of a pixel that the outline crosses more than once.
//!
//! The mean winding number is known exactly, but it cannot tell a half-covered pixel from one whose quarter is
//! covered twice. Samples tell which winding numbers are there, and the exact mean then corrects their count.

use glam::Vec2;

use super::cells::ROUND;
use crate::FillRule;

const COUNT: usize = 64;

/// The row of each sample, and its column: a lattice with one sample in every row and every column.
const ROWS: [i16; COUNT] = lattice(1);
const COLUMNS: [i16; COUNT] = lattice(27);
/// The widest strip that fits between the samples.
const WIDEST_GAP: f32 = 0.135;

const fn lattice(stride: usize) -> [i16; COUNT] {
    let (mut places, mut index) = ([0; COUNT], 0);
    while index < COUNT {
        places[index] = (index * stride % COUNT) as i16;
        index += 1;
    }
    places
}

/// The part of an edge inside one pixel, relative to the pixel's top left corner.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub top: Vec2,
    pub bottom: Vec2,
    /// What it adds to the winding number on its right.
    pub sign: i8,
    /// What it adds to everything below where it crosses the pixel's left side: `-sign` if it comes in there, `sign`
    /// if it goes out there, and otherwise zero.
    pub step: i8,
    /// The index of the piece that was added to this pixel before it.
    pub previous: u32,
}

impl Piece {
    #[inline]
    fn step_height(&self) -> f32 {
        if self.step == self.sign { self.bottom.y } else { self.top.y }
    }

    /// What it adds to the pixel's mean winding number.
    #[inline]
    pub fn area(&self) -> f32 {
        let on_its_right = (self.bottom.y - self.top.y) * (1.0 - 0.5 * (self.top.x + self.bottom.x));
        f32::from(self.sign) * on_its_right + f32::from(self.step) * (1.0 - self.step_height())
    }

    /// Written without branches, in 16 bits, so that it compiles to vector instructions.
    #[inline]
    fn wind(&self, windings: &mut [i16; COUNT]) {
        let round = |value: f32| (value + ROUND).to_bits() as i16;
        let [top, bottom, step_row] = [self.top.y, self.bottom.y, self.step_height()].map(|y| round(y * COUNT as f32));
        let run = self.bottom - self.top;
        let scale = 500.0 / (run.x.abs() + run.y + 1e-20);
        let (per_column, per_row) = (round(run.y * scale), round(-run.x * scale));
        let middle = (self.top + self.bottom) * (COUNT as f32 / 2.0) - 0.5;
        let line = round(f32::from(per_column) * middle.x + f32::from(per_row) * middle.y);
        let (sign, step) = (i16::from(self.sign), i16::from(self.step));
        for ((winding, row), column) in windings.iter_mut().zip(ROWS).zip(COLUMNS) {
            let right = per_column.wrapping_mul(column).wrapping_add(per_row.wrapping_mul(row)) > line;
            let beside = -i16::from(right & (row >= top) & (row < bottom));
            *winding = winding.wrapping_add(sign & beside).wrapping_add(step & -i16::from(row >= step_row));
        }
    }
}

/// The covered share of a pixel, from the winding number at its top left `corner` and the exact `mean`.
#[inline(never)]
pub(super) fn sample<'a>(pieces: impl Iterator<Item = &'a Piece>, corner: i16, mean: f32, rule: FillRule) -> f32 {
    let mut windings = [corner; COUNT];
    pieces.for_each(|piece| piece.wind(&mut windings));
    let inside = |winding: i16| i16::from(rule.is_inside(winding.into()));
    let (mut least, mut most, mut sum, mut covered) = (i16::MAX, i16::MIN, 0_i16, 0_i16);
    for winding in windings {
        (least, most) = (least.min(winding), most.max(winding));
        (sum, covered) = (sum.wrapping_add(winding.wrapping_sub(corner)), covered.wrapping_add(inside(winding)));
    }
    let missed = mean - f32::from(corner) - f32::from(sum) / COUNT as f32;
    let correction = if least < most {
        missed * f32::from(inside(most) - inside(least)) / (f32::from(most) - f32::from(least))
    } else {
        // What every sample missed is taken to be ink: a sliver must show, and a seam must not.
        missed.abs()
    };
    (f32::from(covered) / COUNT as f32 + correction.clamp(-WIDEST_GAP, WIDEST_GAP)).max(0.0)
}
