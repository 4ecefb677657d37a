//! The polygons that a styled path inks: the one source of meshes, coverage and hit tests.

use glam::{DAffine2, DMat2, DVec2};

use crate::curve::Curve;
use crate::dash::{Dasher, TooManyDashes};
use crate::path::{Contour, Shape};
use crate::stroker::Stroker;
use crate::view::{View, stretch};
use crate::{Error, FillRule, Path, Projection, Rect, Stroke, Style};

/// How far ink may be from the origin, in output pixels. Past this, `f64` cannot tell pixels apart.
const FARTHEST: f64 = 1e16;

/// Closed polygons, stored end to end.
#[derive(Debug, Default)]
pub(crate) struct Polygons {
    pub points: Vec<DVec2>,
    ends: Vec<usize>,
}

impl Polygons {
    /// Makes a polygon of the points added since the last one.
    pub fn close(&mut self) {
        if self.points.len() > self.ends.last().copied().unwrap_or(0) {
            self.ends.push(self.points.len());
        }
    }

    /// The corners of each polygon. None is empty.
    pub fn iter(&self) -> impl Iterator<Item = &[DVec2]> {
        self.ends.iter().scan(0, |start, &end| Some(&self.points[std::mem::replace(start, end)..end]))
    }

    pub fn bounds(&self) -> Rect {
        self.points.iter().fold(Rect::NOTHING, |bounds, &point| bounds.union(Rect { min: point, max: point }))
    }

    fn clear(&mut self) {
        self.points.clear();
        self.ends.clear();
    }
}

/// The edges of a polygon, the closing one first.
#[inline]
pub(crate) fn edges(corners: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> {
    corners.iter().scan(corners[corners.len() - 1], |from, &to| Some([std::mem::replace(from, to), to]))
}

/// Polygons in output pixels and the rule that fills them, with the scratch space that makes them.
#[derive(Debug, Default)]
pub(crate) struct Outline {
    pub polygons: Polygons,
    pub rule: FillRule,
    dasher: Dasher,
    far_side: Vec<DVec2>,
}

impl Outline {
    /// Replaces the outline. It is only right inside `window`.
    pub fn trace(
        &mut self,
        path: &Path,
        style: &Style,
        projection: &Projection,
        window: Rect,
        tolerance: f64,
    ) -> Result<(), Error> {
        self.polygons.clear();
        check_finite(path, style, projection)?;
        let DAffine2 { matrix2: matrix, translation } = projection.transform;
        if path.bounds().is_nothing() || matrix.determinant() == 0.0 {
            return Ok(());
        }
        // `unit` is the length in pen space of one unit of the stroke's width and dashes.
        let (to_pen, from_pen, unit) = match style {
            Style::Stroke(stroke) if !stroke.hairline => {
                let unit = stretch(matrix);
                (DMat2::IDENTITY * unit, matrix / unit, unit)
            }
            _ => (matrix, DMat2::IDENTITY, projection.scale_factor),
        };
        let (reach, width) = match style {
            Style::Fill(_) => (0.0, 0.0),
            Style::Stroke(stroke) => ((stroke.reach() * unit).min(FARTHEST), stroke.width * unit),
        };
        let bounds = path.bounds().transform(&DAffine2::from_mat2(to_pen));
        let sizes = [bounds.min, bounds.max, translation, DVec2::splat(width)];
        if !sizes.iter().all(|size| size.abs().cmple(DVec2::splat(FARTHEST)).all()) {
            return Err(Error::TooLarge { what: "transformed path", limit: "1e16 pixels of the origin" });
        }
        let to_output = DAffine2::from_mat2_translation(from_pen, translation);
        // These floors bound the work on a stroke that is millions of pixels wide, and on a vast one that the
        // transform squashes until all of it shows.
        let squashed = bounds.size().max_element().min(1e4 / from_pen.determinant().abs());
        let tolerance = tolerance.max(width * 3e-8).max(squashed * 1e-9);
        let view = View { to_pen, to_output, window, ink: bounds.inflate(reach), tolerance };
        let shown = |contour: &Contour| contour.hull.transform(&projection.transform).inflate(reach).overlaps(window);
        match style {
            Style::Fill(rule) => {
                self.rule = *rule;
                let shape = path.shape();
                shape.contours.iter().filter(|contour| shown(contour)).for_each(|one| self.fill(shape, one, &view));
            }
            Style::Stroke(stroke) if width > 0.0 && stroke.start.max(0.0) < stroke.end.min(1.0) => {
                self.rule = FillRule::NonZero;
                if self.stroke(path.shape(), stroke, &stroke.dashes, unit, &view, shown).is_err() {
                    self.polygons.clear();
                    self.stroke(path.shape(), stroke, &[], unit, &view, shown).ok();
                }
            }
            Style::Stroke(_) => {}
        }
        self.polygons.points.iter_mut().for_each(|point| *point = to_output.transform_point2(*point));
        Ok(())
    }

    fn fill(&mut self, shape: &Shape, contour: &Contour, view: &View) {
        let points = &mut self.polygons.points;
        points.push(view.to_pen * shape.points[contour.points.start]);
        for piece in shape.pieces(contour) {
            match Curve::new(piece).transform(view.to_pen) {
                Curve::Line(_, to) => points.push(to),
                Curve::Cubic(cubic) => view.flatten(cubic, points),
            }
        }
        self.polygons.close();
    }

    /// Never fails when `dashes` is empty.
    fn stroke(
        &mut self,
        shape: &Shape,
        stroke: &Stroke,
        dashes: &[f64],
        unit: f64,
        view: &View,
        shown: impl Fn(&Contour) -> bool,
    ) -> Result<(), TooManyDashes> {
        let mut stroker = Stroker::new(stroke, unit, view, &mut self.polygons, &mut self.far_side);
        let curves = |contour| shape.curves(contour).map(|curve| curve.transform(view.to_pen));
        let length = |contour| curves(contour).map(Curve::length).sum::<f64>();
        let total: f64 = if stroke.is_trimmed() { shape.contours.iter().map(length).sum() } else { 0.0 };
        let dashed = self.dasher.set_pattern(dashes, stroke.dash_offset, unit);
        // Where the ink begins and ends, measured from the start of the contour in hand.
        let mut kept = [
            if stroke.start > 0.0 { stroke.start * total } else { f64::NEG_INFINITY },
            if stroke.end < 1.0 { stroke.end * total } else { f64::INFINITY },
        ];
        for contour in &shape.contours {
            let length = if stroke.is_trimmed() { length(contour) } else { 0.0 };
            if shown(contour) && kept[0] <= length && kept[1] >= 0.0 {
                if dashed || kept[0] > 0.0 || kept[1] < length {
                    self.dasher.cut(curves(contour), kept, view, stroker.influence(stroke.reach() * unit))?;
                    self.dasher.draw(contour.closed, &mut stroker);
                } else {
                    stroker.whole_contour(curves(contour), contour.closed);
                }
            }
            kept = kept.map(|distance| distance - length);
        }
        Ok(())
    }
}

fn check_finite(path: &Path, style: &Style, projection: &Projection) -> Result<(), Error> {
    let finite_stroke = |stroke: &Stroke| {
        [stroke.width, stroke.miter_limit, stroke.start, stroke.end].iter().all(|number| number.is_finite())
    };
    match style {
        _ if !path.is_finite() => Err(Error::NotFinite("path")),
        _ if !projection.transform.is_finite() => Err(Error::NotFinite("transform")),
        _ if !projection.scale_factor.is_finite() => Err(Error::NotFinite("scale factor")),
        Style::Stroke(stroke) if !finite_stroke(stroke) => Err(Error::NotFinite("stroke")),
        _ => Ok(()),
    }
}
