//! Cuts subpaths into the stretches that a dashed or trimmed stroke inks.

use std::ops::Range;

use glam::DVec2;

use crate::curve::{Curve, NEGLIGIBLE, direction};
use crate::stroker::Stroker;
use crate::view::View;
use crate::{Rect, Stroke};

/// A pattern shorter than this many pixels is drawn solid.
const SHORTEST_PERIOD: f64 = 0.1;
/// A curve larger than this many times the tolerance is halved first, so that hidden halves can be skipped.
const LARGEST_CURVE: f64 = 16_384.0;

/// More than [`Stroke::MAX_DASHES`] would show.
pub(crate) struct TooManyDashes;

/// Where something begins and ends, as distances along the subpath.
type Span = [f64; 2];

/// One unbroken stretch of ink.
#[derive(Debug)]
struct Dash {
    curves: Range<usize>,
    span: Span,
    /// Turns the caps of a dash with no length.
    heading: DVec2,
}

/// Lengths of ink and gap in pen space.
#[derive(Debug, Default)]
struct Pattern {
    /// The ink of one period. Empty for a solid stroke.
    inks: Vec<Span>,
    period: f64,
    offset: f64,
}

impl Pattern {
    fn new(lengths: &[f64], offset: f64, unit: f64) -> Self {
        let (mut inks, mut period) = (Vec::new(), 0.0);
        for index in (0..lengths.len() * (1 + lengths.len() % 2)).step_by(2) {
            let [ink, gap] = [index, index + 1].map(|index| lengths[index % lengths.len()] * unit);
            inks.push([period, period + ink]);
            period += ink + gap;
        }
        let valid = lengths.iter().all(|&length| length >= 0.0) && (period + offset * unit).is_finite();
        if valid && period >= SHORTEST_PERIOD {
            Self { inks, period, offset: (offset * unit).rem_euclid(period) }
        } else {
            Self::default()
        }
    }

    /// The spans that it inks, from the first that reaches `distance`.
    fn inks_from(&self, distance: f64) -> impl Iterator<Item = Span> {
        let phase = distance + self.offset - NEGLIGIBLE;
        let cycle = (phase / self.period).floor();
        let first = self.inks.partition_point(|ink| ink[1] < phase - cycle * self.period);
        (first..).map_while(move |index| match self.inks.len() {
            0 => (index == 0).then_some([f64::NEG_INFINITY, f64::INFINITY]),
            count => {
                let origin = (cycle + (index / count) as f64) * self.period - self.offset;
                Some(self.inks[index % count].map(|distance| origin + distance))
            }
        })
    }
}

/// Dashes subpaths in pen space, one at a time.
#[derive(Debug, Default)]
pub(crate) struct Dasher {
    pattern: Pattern,
    /// Dashes begun since the pattern was set.
    count: usize,
    curves: Vec<Curve>,
    dashes: Vec<Dash>,
    /// The length of the subpath that was last cut.
    length: f64,
}

impl Dasher {
    /// Begins a stroke whose lengths are scaled by `unit`. Returns whether it is dashed.
    pub fn set_pattern(&mut self, lengths: &[f64], offset: f64, unit: f64) -> bool {
        (self.pattern, self.count) = (Pattern::new(lengths, offset, unit), 0);
        !self.pattern.inks.is_empty()
    }

    /// Finds the dashes of a subpath that lie in `kept` and within `reach` of the window.
    pub fn cut(
        &mut self,
        curves: impl Iterator<Item = Curve>,
        kept: Span,
        view: &View,
        reach: f64,
    ) -> Result<(), TooManyDashes> {
        self.curves.clear();
        self.dashes.clear();
        self.length = 0.0;
        let largest = reach.max(LARGEST_CURVE * view.tolerance);
        let (mut parts, mut point) = (Vec::new(), DVec2::ZERO);
        for curve in curves {
            let (start, length) = (self.length, curve.length());
            point = curve.start();
            if length > NEGLIGIBLE {
                self.length += length;
                parts.push((curve, [start, self.length]));
            }
            while let Some((part, span)) = parts.pop() {
                match part {
                    Curve::Line(from, to) => {
                        let ends = [from, to].map(|end| view.to_output.transform_point2(end));
                        let shown = clip(ends, view.window.inflate(reach)).map(|t| span[0] + length * t);
                        self.cut_part(part, span, overlap(shown, kept))?;
                    }
                    Curve::Cubic(cubic) if !view.shows(cubic.hull(), reach) => {}
                    Curve::Cubic(cubic) if cubic.hull().size().max_element() > largest => {
                        let [first, second] = cubic.halves();
                        let middle = span[0] + first.length();
                        parts.push((Curve::Cubic(second), [middle, span[1]]));
                        parts.push((Curve::Cubic(first), [span[0], middle]));
                    }
                    Curve::Cubic(_) => self.cut_part(part, span, overlap(span, kept))?,
                }
            }
        }
        if self.length == 0.0 && self.pattern.inks_from(0.0).next().is_some_and(|ink| ink[0] <= 0.0) {
            self.dashes.push(Dash { curves: 0..1, span: [0.0; 2], heading: DVec2::X });
            self.curves.push(Curve::Line(point, point));
        }
        Ok(())
    }

    /// Strokes what was last cut. On a closed subpath, ink that runs through the starting point is one dash.
    pub fn draw(&self, closed: bool, stroker: &mut Stroker) {
        let curves = |dash: &Dash| self.curves[dash.curves.clone()].iter().copied();
        let wraps = |first: &Dash, last: &Dash| closed && first.span[0] <= 0.0 && last.span[1] >= self.length;
        let rest = match &self.dashes[..] {
            [only] if wraps(only, only) => return stroker.subpath(curves(only), true, only.heading),
            [first, rest @ .., last] if wraps(first, last) => {
                stroker.subpath(curves(last).chain(curves(first)), false, last.heading);
                rest
            }
            all => all,
        };
        rest.iter().for_each(|dash| stroker.subpath(curves(dash), false, dash.heading));
    }

    /// Adds the ink that lies in `wanted`, a part of the curve that covers `span`.
    fn cut_part(&mut self, curve: Curve, span: Span, wanted: Span) -> Result<(), TooManyDashes> {
        if wanted[0] >= wanted[1] {
            return Ok(());
        }
        let Self { pattern, count, curves, dashes, .. } = self;
        for ink in pattern.inks_from(wanted[0]).take_while(|ink| ink[0] < wanted[1] - NEGLIGIBLE) {
            *count += usize::from(ink[0] > span[0] - NEGLIGIBLE);
            if *count > Stroke::MAX_DASHES {
                return Err(TooManyDashes);
            }
            // A dash that ends on a corner must not turn it.
            let [from, to] = overlap(ink, wanted);
            if to - from <= NEGLIGIBLE && ink[1] - ink[0] > NEGLIGIBLE {
                continue;
            }
            let (part, heading) = part_of(curve, span, [from, to.max(from)]);
            curves.push(part);
            match dashes.last_mut() {
                Some(dash) if dash.span[1] == from && ink[0] < from => {
                    (dash.curves.end, dash.span[1]) = (curves.len(), to)
                }
                _ => dashes.push(Dash { curves: curves.len() - 1..curves.len(), span: [from, to], heading }),
            }
        }
        Ok(())
    }
}

fn overlap(a: Span, b: Span) -> Span {
    [a[0].max(b[0]), a[1].min(b[1])]
}

/// The `wanted` part of a curve that covers `span`, and the direction in which that part sets off.
fn part_of(curve: Curve, span: Span, wanted: Span) -> (Curve, DVec2) {
    let (part, velocity) = match curve {
        Curve::Line(from, to) => {
            let [a, b] = wanted.map(|distance| from + (to - from) * ((distance - span[0]) / (span[1] - span[0])));
            (Curve::Line(a, b), to - from)
        }
        Curve::Cubic(cubic) => {
            let [a, b] = wanted.map(|at| if at < span[1] { cubic.parameter_at(at - span[0]) } else { 1.0 });
            (Curve::Cubic(cubic.part(a, b)), cubic.velocity(a.clamp(1e-4, 1.0 - 1e-4)))
        }
    };
    (part, direction(velocity).map_or(DVec2::X, |(heading, _)| heading))
}

/// The fractions of a line between which it is inside `rect`. They are out of order if it misses.
fn clip([from, to]: [DVec2; 2], rect: Rect) -> Span {
    let (near, far) = ((rect.min - from) / (to - from), (rect.max - from) / (to - from));
    let slab = |axis: usize| [near[axis].min(far[axis]), near[axis].max(far[axis])];
    overlap(overlap([0.0, 1.0], slab(0)), slab(1))
}
