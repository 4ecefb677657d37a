//! What part of a path is wanted, and how finely.

use glam::{DAffine2, DMat2, DVec2};

use crate::Rect;
use crate::curve::Cubic;

/// A curve that needs more lines than this is halved first, so that hidden halves can be skipped.
const MOST_STEPS: f64 = 24.0;

/// How outlines are made: in *pen space*, where the pen is round and a unit is at most one output pixel.
///
/// Pen space leaves out the translation, and the window only decides what is skipped. So a shape is cut into the
/// same lines wherever it lies and whatever part of it shows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    pub to_pen: DMat2,
    pub to_output: DAffine2,
    /// In output pixels.
    pub window: Rect,
    /// Around all the ink, in pen space.
    pub ink: Rect,
    /// How far lines may stray from the curves that they stand for.
    pub tolerance: f64,
}

impl View {
    /// Whether anything within `margin` of a rectangle in pen space may show.
    #[inline]
    pub fn shows(&self, rect: Rect, margin: f64) -> bool {
        rect.transform(&self.to_output).inflate(margin).overlaps(self.window)
    }

    /// Cuts a curve into parts, in order, each with the number of equal steps that follow it to within `tolerance`.
    /// A part that is farther than `margin` from the window gets no steps.
    #[inline]
    pub fn split(&self, cubic: Cubic, margin: f64, tolerance: f64, mut visit: impl FnMut(Cubic, u32)) {
        let (mut next, mut later) = (Some(cubic), Vec::new());
        while let Some(part) = next {
            let steps = if self.shows(part.hull(), margin) { (part.sag() / tolerance).sqrt() + 1.0 } else { 0.0 };
            // Far from the origin, rounding can keep the halves from getting any flatter.
            if steps > MOST_STEPS && part.sag() > part.0[0].abs().max_element() * 1e-14 {
                let [first, second] = part.halves();
                later.push(second);
                next = Some(first);
            } else {
                visit(part, steps.min(MOST_STEPS) as u32);
                next = later.pop();
            }
        }
    }

    /// Appends the corners of lines that follow a curve, all but its start.
    ///
    /// Chords would all cut inside the bend and shrink small shapes, so corners are pushed out to keep the area.
    pub fn flatten(&self, cubic: Cubic, points: &mut Vec<DVec2>) {
        self.split(cubic, self.tolerance, self.tolerance, |part, steps| {
            let steps = if steps == 1 && part.sag() > self.tolerance / 8.0 { 2 } else { steps };
            if steps > 1 {
                let count = f64::from(steps);
                let (step, push) = (1.0 / count, 1.0 / (12.0 * count * (count - 1.0)));
                let [first, last] = part.accelerations().map(|acceleration| acceleration * push);
                points.extend((1..steps).map(|index| {
                    let t = f64::from(index) * step;
                    (part.at(t) - first.lerp(last, t)).max(self.ink.min).min(self.ink.max)
                }));
            }
            points.push(part.0[3]);
        });
    }
}

/// The most that a matrix lengthens any vector.
pub(crate) fn stretch(matrix: DMat2) -> f64 {
    let (x, y) = (matrix.x_axis, matrix.y_axis.perp());
    [x + y, x - y].iter().map(|diagonal| diagonal.x.hypot(diagonal.y) / 2.0).sum()
}
