//! Widens lines and curves into polygons.
//!
//! A stroke is the area swept by a *rib*, a line as long as the stroke is wide, held square to the path. Each
//! stretch, join and cap adds to the winding number and none subtracts, so a non-zero fill gives their union.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::DVec2;

use crate::curve::{Cubic, Curve, direction};
use crate::outline::Polygons;
use crate::view::View;
use crate::{LineCap, LineJoin, Stroke};

/// The side that [`DVec2::perp`] points to, and the other one, as factors of that vector.
const SIDES: [f64; 2] = [1.0, -1.0];

/// How far along the path the inside of a corner may be cut short, in half widths.
const LONGEST_CUT: f64 = 2.0;

/// A point of the path and the unit direction of travel there.
#[derive(Clone, Copy, Debug, Default)]
struct Rib {
    at: DVec2,
    heading: DVec2,
}

/// Strokes subpaths in pen space.
pub(crate) struct Stroker<'a> {
    stroke: &'a Stroke,
    view: &'a View,
    /// Half the width.
    radius: f64,
    /// How far a chord may cut into a bend of the path or of a side.
    tolerance: f64,
    /// The cosine of the most that the rib may turn in one step.
    least_cosine: f64,
    /// The output, whose unfinished polygon is the first side.
    polygons: &'a mut Polygons,
    far_side: &'a mut Vec<DVec2>,
    /// The first rib of the subpath, once it has a direction.
    first: Option<Rib>,
    last: Rib,
    /// The length of the line that led to `last`, or zero after a curve.
    straight: f64,
}

impl<'a> Stroker<'a> {
    pub fn new(
        stroke: &'a Stroke,
        unit: f64,
        view: &'a View,
        polygons: &'a mut Polygons,
        far_side: &'a mut Vec<DVec2>,
    ) -> Self {
        let radius = stroke.width * unit / 2.0;
        let tolerance = view.tolerance / 3.0;
        let least_cosine = 1.0 - 4.0 * (tolerance / radius).min(0.02);
        let (first, last) = (None, Rib::default());
        Self { stroke, view, radius, tolerance, least_cosine, polygons, far_side, first, last, straight: 0.0 }
    }

    /// How far from the window the path can be left out without changing any edge in it.
    pub fn influence(&self, reach: f64) -> f64 {
        reach + self.radius * (2.0 * LONGEST_CUT + 1.0)
    }

    /// Strokes a subpath that is neither dashed nor trimmed. A thin stroke skips corners too slight to see.
    pub fn whole_contour(&mut self, mut curves: impl Iterator<Item = Curve>, closed: bool) {
        let slack = if self.radius <= 1.0 { self.view.tolerance } else { 0.0 };
        let mut held = curves.next();
        let merged = std::iter::from_fn(|| {
            let (mut curve, mut strayed) = (held?, 0.0);
            loop {
                held = curves.next();
                let (Curve::Line(from, corner), Some(Curve::Line(_, to))) = (curve, held) else { return Some(curve) };
                let (before, after) = (corner - from, to - corner);
                if before.dot(after) <= 0.0 || before.length_squared().min(after.length_squared()) > 4.0 {
                    return Some(curve);
                }
                strayed += before.perp_dot(after).abs() / from.distance(to);
                if strayed >= slack {
                    return Some(curve);
                }
                curve = Curve::Line(from, to);
            }
        });
        self.subpath(merged, closed, DVec2::X);
    }

    /// Strokes curves that follow one another. If they have no length, `heading` turns the caps.
    pub fn subpath(&mut self, curves: impl Iterator<Item = Curve>, closed: bool, heading: DVec2) {
        for curve in curves {
            if self.first.is_none() {
                self.last.at = curve.start();
            }
            match curve {
                Curve::Line(_, to) => self.line(to),
                Curve::Cubic(cubic) => self.cubic(cubic),
            }
        }
        match self.first {
            Some(first) if closed => {
                // Treated as a curve, this corner keeps its overlap. If every corner were cut, a small ring could lose
                // its middle.
                self.turn(first.heading, 0.0);
                self.polygons.close();
                self.polygons.points.extend(self.far_side.drain(..).rev());
            }
            None if self.stroke.cap == LineCap::Butt => {}
            _ => {
                if self.first.is_none() {
                    self.turn(heading, 0.0);
                }
                let first = self.first.unwrap_or(self.last);
                self.cap(self.last);
                self.polygons.points.extend(self.far_side.drain(..).rev());
                self.cap(Rib { heading: -first.heading, ..first });
            }
        }
        self.polygons.close();
        self.first = None;
    }

    #[inline]
    fn side(&mut self, side: usize) -> &mut Vec<DVec2> {
        if side == 0 { &mut self.polygons.points } else { self.far_side }
    }

    #[inline]
    fn tip(&self, rib: Rib, side: usize) -> DVec2 {
        rib.at + rib.heading.perp() * (self.radius * SIDES[side])
    }

    /// Moves the rib, with a straight edge along each side.
    #[inline]
    fn place(&mut self, rib: Rib) {
        self.polygons.points.push(self.tip(rib, 0));
        self.far_side.push(self.tip(rib, 1));
        self.last = rib;
    }

    #[inline]
    fn line(&mut self, to: DVec2) {
        if let Some((heading, length)) = direction(to - self.last.at) {
            self.turn(heading, length);
            self.place(Rib { at: to, heading });
            self.straight = length;
        }
    }

    fn cubic(&mut self, cubic: Cubic) {
        let cubic = cubic.without_stub_arms();
        let Some([heading, last_heading]) = cubic.headings() else { return };
        self.turn(heading, 0.0);
        let mut goals = Vec::new();
        self.view.split(cubic, self.radius, self.tolerance, |part, steps| {
            let end = Rib { at: part.0[3], heading: part.headings().map_or(last_heading, |[_, end]| end) };
            if steps == 0 {
                return self.place(end);
            }
            let mut reached = 0.0;
            for step in 1..=steps {
                let mut goal = Some(f64::from(step) / f64::from(steps));
                while let Some(t) = goal {
                    let heading = direction(part.velocity(t)).map_or(self.last.heading, |(heading, _)| heading);
                    if self.try_sweep(if t == 1.0 { end } else { Rib { at: part.at(t), heading } }, t - reached) {
                        (reached, goal) = (t, goals.pop());
                    } else {
                        goals.push(t);
                        goal = Some(reached.midpoint(t));
                    }
                }
            }
        });
        self.straight = 0.0;
    }

    /// Follows a curve to `rib`, unless it bends too much for one step and `span` of its parameter can be halved.
    fn try_sweep(&mut self, rib: Rib, span: f64) -> bool {
        let (along, length) = direction(rib.at - self.last.at).unwrap_or((rib.heading, 0.0));
        let (from, to) = (self.last.heading, rib.heading);
        if from.dot(to).min(from.dot(along)).min(to.dot(along)) >= self.least_cosine {
            self.sweep(rib);
        } else if length > self.tolerance && span > 1e-6 {
            return false;
        } else {
            // A cusp, or as good as one.
            self.spin(along);
            self.place(Rib { heading: along, ..rib });
            self.spin(to);
        }
        true
    }

    /// Moves the rib a small step. In a bend tighter than the stroke, its inner end travels backwards.
    fn sweep(&mut self, rib: Rib) {
        let (last, chord) = (self.last, rib.at - self.last.at);
        let sine = last.heading.perp_dot(rib.heading);
        if chord.dot(rib.heading).max(chord.dot(last.heading)) < self.radius * sine.abs() {
            let pivot = last.at + last.heading.perp() * (chord.dot(rib.heading) / sine);
            // Going round what the inner end sweeps the other way makes it add to the winding number.
            let inner = usize::from(sine < 0.0);
            let detour = [pivot, self.tip(rib, inner), self.tip(last, inner), pivot];
            self.side(inner).extend(detour);
        }
        self.place(rib);
    }

    /// Turns the rib on the spot, inking what both its ends sweep.
    fn spin(&mut self, heading: DVec2) {
        let (last, next) = (self.last, Rib { heading, ..self.last });
        let angle = last.heading.angle_to(heading);
        let (inner, outer) = if angle > 0.0 { (0, 1) } else { (1, 0) };
        self.arc(outer, last.at, self.tip(last, outer), angle);
        let detour = [last.at, self.tip(next, inner)];
        self.side(inner).extend(detour);
        self.arc(inner, last.at, detour[1], -angle);
        self.side(inner).push(last.at);
        self.place(next);
    }

    /// Begins the subpath or makes a join. `ahead` is the length of the line that follows, or zero for a curve.
    #[inline]
    fn turn(&mut self, heading: DVec2, ahead: f64) {
        let (last, next) = (self.last, Rib { heading, ..self.last });
        if self.first.is_none() {
            self.first = Some(next);
            return self.place(next);
        }
        let (cosine, sine) = (last.heading.dot(heading), last.heading.perp_dot(heading));
        if cosine > 0.0 && sine.abs() * self.radius.max(1.0) < self.tolerance / 8.0 {
            self.last = next;
            return;
        }
        let (inner, outer) = if sine > 0.0 { (0, 1) } else { (1, 0) };
        // How far along the path the two edges of a side are from meeting, in half widths.
        let overshoot = if cosine > 0.0 { sine.abs() / (1.0 + cosine) } else { (1.0 - cosine) / sine.abs() };
        let miter_squared = 1.0 + overshoot * overshoot;
        let to_meeting = last.heading * (overshoot * self.radius);

        // Two long enough lines overlap on the inside of a corner, so that side can stop where its edges meet.
        if overshoot <= LONGEST_CUT && self.radius * overshoot.max(sine.abs()) <= self.straight.min(ahead) {
            let meeting = self.tip(last, inner) - to_meeting;
            self.side(inner).pop();
            self.side(inner).push(meeting);
        } else {
            let detour = [last.at, self.tip(next, inner)];
            self.side(inner).extend(detour);
        }

        let (from, to, limit) = (self.tip(last, outer), self.tip(next, outer), self.stroke.miter_limit.clamp(1.0, 1e8));
        let pointed = match self.stroke.join {
            LineJoin::Miter | LineJoin::MiterClip => miter_squared <= limit * limit,
            LineJoin::Round | LineJoin::Bevel => (miter_squared - 1.0) * self.radius.max(1.0) < self.tolerance,
        };
        match self.stroke.join {
            _ if pointed => {
                if self.straight > 0.0 {
                    self.side(outer).pop();
                }
                self.side(outer).push(from + to_meeting);
            }
            LineJoin::Round => self.arc(outer, last.at, from, sine.abs().atan2(cosine) * SIDES[inner]),
            LineJoin::MiterClip => {
                let run = self.radius * (limit - miter_squared.sqrt().recip()) / ((1.0 - cosine) / 2.0).sqrt();
                self.side(outer).extend([from + last.heading * run, to - heading * run]);
            }
            LineJoin::Miter | LineJoin::Bevel => {}
        }
        if !pointed || ahead == 0.0 {
            self.side(outer).push(to);
        }
        self.last = next;
    }

    /// Goes round the end of the stroke, from the first side of `rib` to the other.
    fn cap(&mut self, rib: Rib) {
        let [from, to] = [0, 1].map(|side| self.tip(rib, side));
        match self.stroke.cap {
            LineCap::Butt => {}
            LineCap::Round => self.arc(0, rib.at, from, -PI),
            LineCap::Square => self.polygons.points.extend([from, to].map(|tip| tip + rib.heading * self.radius)),
        }
    }

    fn arc(&mut self, side: usize, centre: DVec2, from: DVec2, angle: f64) {
        // A cubic strays from a quarter circle by 0.0003 of the radius, and 64 times less from each half of it.
        let (mut widest, mut error) = (FRAC_PI_2 + 1e-9, self.radius * 3e-4);
        while error > self.tolerance {
            (widest, error) = (widest / 2.0, error / 64.0);
        }
        let count = (angle.abs() / widest) as u32 + 1;
        let step = angle / f64::from(count);
        let (turn, arm) = (DVec2::from_angle(step), (step / 4.0).tan() * (4.0 / 3.0));
        let (view, mut spoke) = (self.view, from - centre);
        for _ in 0..count {
            let next = turn.rotate(spoke);
            let controls = [spoke, spoke + spoke.perp() * arm, next - next.perp() * arm, next];
            view.flatten(Cubic(controls.map(|control| centre + control)), self.side(side));
            spoke = next;
        }
    }
}
