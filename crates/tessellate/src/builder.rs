//! Building a path step by step.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use glam::{DAffine2, DVec2};

use crate::path::{Contour, Shape};
use crate::{CornerRadii, Path, Rect};

/// The most that one cubic turns in an arc. It strays from the circle by less than 1e-7 of the radius.
const ARC_STEP: f64 = PI / 8.0;

/// Collects lines and curves into a [`Path`].
///
/// No step fails. A NaN or an infinity becomes an error when the path is drawn. A step that follows
/// [`close`](Self::close) begins a subpath where the closed one began, and a first step with no
/// [`move_to`](Self::move_to) begins at its own first point. Angles are in radians, from +x towards +y.
#[derive(Clone, Debug, Default)]
pub struct PathBuilder {
    shape: Shape,
    /// Where the next step begins.
    pen: Option<DVec2>,
    /// Whether the next step extends the last contour.
    drawing: bool,
}

impl PathBuilder {
    /// Begins a subpath.
    pub fn move_to(&mut self, to: impl Into<DVec2>) -> &mut Self {
        self.pen = Some(to.into());
        self.drawing = false;
        self
    }

    /// Adds a straight line.
    pub fn line_to(&mut self, to: impl Into<DVec2>) -> &mut Self {
        if self.pen.is_none() { self.move_to(to) } else { self.push([to.into()]) }
    }

    /// Adds a quadratic Bézier curve.
    pub fn quad_to(&mut self, control: impl Into<DVec2>, to: impl Into<DVec2>) -> &mut Self {
        self.push([control.into(), to.into()])
    }

    /// Adds a cubic Bézier curve.
    pub fn cubic_to(&mut self, first: impl Into<DVec2>, second: impl Into<DVec2>, to: impl Into<DVec2>) -> &mut Self {
        self.push([first.into(), second.into(), to.into()])
    }

    /// Adds an arc of a circle, at most one whole turn. A line joins it to the subpath in progress, if there is one.
    pub fn arc(&mut self, centre: impl Into<DVec2>, radius: f64, start_angle: f64, sweep: f64) -> &mut Self {
        let frame = DAffine2::from_scale_angle_translation(DVec2::splat(radius), 0.0, centre.into());
        let sweep = sweep.clamp(-TAU, TAU);
        let [from, to] = [0.0, sweep % TAU].map(|turn| frame.transform_point2(DVec2::from_angle(start_angle + turn)));
        let closed_at = self.shape.contours.last().filter(|last| last.closed).map(|last| last.points.start);
        if !self.drawing && closed_at.is_some_and(|start| Some(self.shape.points[start]) == self.pen) {
            self.move_to(from);
        }
        self.reach(from).unit_arc(&frame, start_angle, sweep, to)
    }

    /// Adds an arc of an ellipse as SVG's `A` command does: `rotation` turns the ellipse's axes, `large` picks the
    /// longer way round, and `sweep` picks the way of growing angles. Radii too small to span the gap are scaled up.
    pub fn arc_to(
        &mut self,
        radii: impl Into<DVec2>,
        rotation: f64,
        large: bool,
        sweep: bool,
        to: impl Into<DVec2>,
    ) -> &mut Self {
        let (radii, to) = (radii.into().abs(), to.into());
        let Some(from) = self.pen.filter(|_| radii.x != 0.0 && radii.y != 0.0) else { return self.line_to(to) };
        if from == to {
            return self;
        }
        // Where the ellipse is a unit circle, the half chord is the sine of half the turn.
        let half_chord = DVec2::from_angle(-rotation).rotate((to - from) / 2.0) / radii;
        let span = half_chord.x.hypot(half_chord.y);
        let half_turn = if large { PI - span.min(1.0).asin() } else { span.min(1.0).asin() };
        let direction = if sweep { 1.0 } else { -1.0 };
        let start_angle = half_chord.to_angle() - direction * (FRAC_PI_2 + half_turn);
        let mut frame = DAffine2::from_scale_angle_translation(radii * span.max(1.0), rotation, from);
        frame.translation -= frame.transform_vector2(DVec2::from_angle(start_angle));
        self.unit_arc(&frame, start_angle, 2.0 * direction * half_turn, to)
    }

    /// Joins the subpath to its beginning.
    pub fn close(&mut self) -> &mut Self {
        let Some(pen) = self.pen else { return self };
        let last = self.shape.contours.last();
        if !self.drawing && last.is_some_and(|last| last.closed && self.shape.points[last.points.start] == pen) {
            return self;
        }
        let contour = self.contour(pen);
        contour.closed = true;
        let start = contour.points.start;
        self.move_to(self.shape.points[start])
    }

    /// Adds a rectangle as a subpath. Like the other shapes, it runs clockwise when y points down.
    pub fn rect(&mut self, rect: impl Into<Rect>) -> &mut Self {
        self.polygon(rect.into().corners())
    }

    /// Adds a rectangle with rounded corners as a subpath. The radii are [fitted](CornerRadii::fit) to it.
    pub fn rounded_rect(&mut self, rect: impl Into<Rect>, radii: impl Into<CornerRadii>) -> &mut Self {
        let rect = rect.into();
        let radii = radii.into().fit(rect.size()).0.map(|radius| f64::from(radius).max(0.0));
        self.move_to(rect.min + DVec2::X * radii[0]);
        let mut along = DVec2::X;
        for index in [1, 2, 3, 0] {
            let (corner, radius) = (rect.corners()[index], radii[index]);
            self.reach(corner - along * radius);
            along = along.perp();
            if radius > 0.0 {
                self.arc_to([radius; 2], 0.0, false, true, corner + along * radius);
            }
        }
        self.close()
    }

    /// Adds a circle as a subpath, beginning at its greatest x.
    pub fn circle(&mut self, centre: impl Into<DVec2>, radius: f64) -> &mut Self {
        self.ellipse(centre, [radius; 2])
    }

    /// Adds an axis-aligned ellipse as a subpath, beginning at its greatest x.
    pub fn ellipse(&mut self, centre: impl Into<DVec2>, radii: impl Into<DVec2>) -> &mut Self {
        let frame = DAffine2::from_scale_angle_translation(radii.into().abs(), 0.0, centre.into());
        let start = frame.transform_point2(DVec2::X);
        self.move_to(start).unit_arc(&frame, 0.0, TAU, start).close()
    }

    /// Adds a closed subpath of straight lines through the points.
    pub fn polygon(&mut self, points: impl IntoIterator<Item = impl Into<DVec2>>) -> &mut Self {
        self.polyline(points).close()
    }

    /// Adds an open subpath of straight lines through the points.
    pub fn polyline(&mut self, points: impl IntoIterator<Item = impl Into<DVec2>>) -> &mut Self {
        (self.pen, self.drawing) = (None, false);
        points.into_iter().fold(self, |builder, point| builder.line_to(point))
    }

    /// Finishes the path and leaves the builder empty.
    pub fn build(&mut self) -> Path {
        let mut shape = std::mem::take(self).shape;
        shape.degrees.shrink_to_fit();
        shape.points.shrink_to_fit();
        shape.contours.shrink_to_fit();
        Path::new(shape)
    }

    /// Where the next step begins.
    pub(crate) fn pen(&self) -> DVec2 {
        self.pen.unwrap_or_default()
    }

    /// Draws a line to `to` unless the pen is there already.
    fn reach(&mut self, to: DVec2) -> &mut Self {
        if self.pen == Some(to) { self } else { self.line_to(to) }
    }

    /// The contour in progress, or a new one that begins at `start`.
    fn contour(&mut self, start: DVec2) -> &mut Contour {
        let Shape { degrees, points, contours } = &mut self.shape;
        if !std::mem::replace(&mut self.drawing, true) {
            points.push(start);
            let (degrees, points) = (degrees.len()..degrees.len(), points.len() - 1..points.len());
            contours.push(Contour { degrees, points, closed: false, hull: Rect::NOTHING });
        }
        contours.last_mut().expect("a contour is in progress")
    }

    fn push<const DEGREE: usize>(&mut self, points: [DVec2; DEGREE]) -> &mut Self {
        let contour = self.contour(self.pen.unwrap_or(points[0]));
        contour.degrees.end += 1;
        contour.points.end += DEGREE;
        self.shape.degrees.push(DEGREE as u8);
        self.shape.points.extend(points);
        self.pen = Some(points[DEGREE - 1]);
        self
    }

    /// Adds an arc of the unit circle as `frame` places it, from the pen to exactly `end`.
    fn unit_arc(&mut self, frame: &DAffine2, start_angle: f64, sweep: f64, end: DVec2) -> &mut Self {
        let count = ((sweep.abs() / ARC_STEP - 1e-9).ceil() as usize).max(1);
        let step = sweep / count as f64;
        let arm = |angle| frame.transform_vector2(DVec2::from_angle(angle).perp()) * (step / 4.0).tan() * (4.0 / 3.0);
        for index in 1..=count {
            let angle = start_angle + step * index as f64;
            let to = if index == count { end } else { frame.transform_point2(DVec2::from_angle(angle)) };
            self.cubic_to(self.pen() + arm(angle - step), to - arm(angle), to);
        }
        self
    }
}
