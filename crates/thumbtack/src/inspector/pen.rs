//! Draws marks over the app, in the window's space, at one size under any zoom.

use glam::DVec2;

use crate::{BoxStyle, Canvas, Color, FillRule, FontWeight, LineJoin, Path, Rect, Stroke, TextLayout, TextStyle};

pub struct Pen<'a> {
    canvas: &'a mut Canvas,
    stage: Rect,
    /// Where a tag must not go.
    taken: Vec<Rect>,
}

impl<'a> Pen<'a> {
    pub fn new(canvas: &'a mut Canvas, stage: Rect) -> Self {
        Self { canvas, stage, taken: Vec::new() }
    }

    /// Draws only the part near the stage, as a zoomed line can be too long to dash. Returns that part's middle.
    pub fn line(&mut self, ends: [DVec2; 2], stroke: &Stroke, color: Color) -> Option<DVec2> {
        let [from, to] = cut(ends, self.stage.inflate(2.0))?;
        self.canvas.stroke(&Path::polyline([from, to]), stroke, color);
        Some(from.midpoint(to))
    }

    pub fn outline(&mut self, corners: [DVec2; 4], stroke: &Stroke, color: Color) {
        (0..4).for_each(|side| _ = self.line([corners[side], corners[(side + 1) % 4]], stroke, color));
    }

    pub fn tint(&mut self, corners: [DVec2; 4], color: Color) {
        if corners.iter().all(|corner| corner.is_finite()) {
            self.canvas.fill(&Path::polygon(corners), FillRule::NonZero, color);
        }
    }

    /// A small shape with a rim, which shows on any ground.
    pub fn knob(&mut self, shape: &Path, fill: Color, rim: Color) {
        if shape.is_finite() && shape.bounds().overlaps(self.stage) {
            self.canvas.stroke(shape, &Stroke::new(3.0).join(LineJoin::Round), rim);
            self.canvas.fill(shape, FillRule::NonZero, fill);
            self.taken.push(shape.bounds());
        }
    }

    /// Text on a pill, on the stage and clear of knobs and other tags, as near `center` as it can be.
    pub fn tag(&mut self, center: DVec2, text: &str, color: Color) {
        let text = TextLayout::new(text, TextStyle::new().size(11.0).weight(FontWeight::MEDIUM).tabular_numbers());
        let (padding, room) = (DVec2::new(5.0, 2.0), self.stage.inflate(-2.0));
        let size = (text.measure(None) + 2.0 * padding).ceil();
        let place = |lines: f64| {
            let origin = center - size / 2.0 + DVec2::Y * lines * (size.y + 2.0);
            Rect::from_origin_size(origin.min(room.max - size).max(room.min).round(), size)
        };
        let mut places = [0.0, -0.5, 0.5, -1.0, 1.0, -1.5, 1.5, -2.0, 2.0].into_iter().map(place);
        let rect = places.find(|rect| !self.taken.iter().any(|other| other.overlaps(*rect))).unwrap_or(place(0.0));
        self.taken.push(rect);
        self.canvas.draw_box(rect, &BoxStyle { fill: color.into(), radii: 4.0.into(), ..BoxStyle::default() });
        text.paint(self.canvas, Rect { min: rect.min + padding, ..rect }, Color::WHITE);
    }

    /// Names a shape, just above it or else just below.
    pub fn title(&mut self, corners: [DVec2; 4], text: &str, color: Color) {
        let hull = corners.into_iter().fold(Rect::NOTHING, |hull, at| hull.union(Rect { min: at, max: at }));
        let seen = hull.intersection(self.stage);
        if !seen.is_nothing() {
            let y = if seen.min.y > 28.0 { seen.min.y - 16.0 } else { seen.max.y + 16.0 };
            self.tag(seen.center().with_y(y), text, color);
        }
    }
}

/// The part of a line that is within an area, unless it has no length.
fn cut([from, to]: [DVec2; 2], area: Rect) -> Option<[DVec2; 2]> {
    let (way, mut enters, mut leaves) = (to - from, 0.0f64, 1.0f64);
    for axis in 0..2 {
        // Along an axis that it does not move on, these are infinities whose signs say whether it is inside.
        let [a, b] = [area.min, area.max].map(|edge| (edge[axis] - from[axis]) / way[axis]);
        (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
    }
    (way.is_finite() && way != DVec2::ZERO && enters < leaves).then(|| [from + way * enters, from + way * leaves])
}
