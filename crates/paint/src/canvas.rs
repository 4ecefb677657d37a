//! The surface that a node paints on.

use std::{cell::Cell, rc::Rc, sync::Arc};

use glam::{DAffine2, DVec2};

use crate::{
    BoxItem, Brush, Color, CornerRadii, DisplayList, ExtendMode, FillRule, GlyphRun, Item, Path, Pattern, Rect, Stroke,
    Style, Theme,
};

/// Which way y grows in a node's own space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum YAxis {
    /// From the top edge down, as in windows, SVG and iOS.
    #[default]
    Down,
    /// From the bottom edge up, as in Cocos2d-x and Unity.
    Up,
}

/// How [`Canvas::draw_box`] paints a rectangle.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BoxStyle {
    /// What it is filled with, up to the outer edge.
    pub fill: Brush,
    /// The corner radii.
    pub radii: CornerRadii,
    /// The width of the border, which lies inside the edge.
    pub border_width: f32,
    /// What the border is painted with.
    pub border: Brush,
}

/// A shadow, measured as in CSS.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shadow {
    /// Its colour.
    pub color: Color,
    /// How far it falls. Positive y is down, whichever way the node's own axis points.
    pub offset: DVec2,
    /// How wide its edge is blurred: twice the standard deviation.
    pub blur: f64,
    /// How much a box grows before it is blurred.
    pub spread: f64,
}

impl Shadow {
    /// A shadow with no spread.
    pub fn new(color: Color, offset: impl Into<DVec2>, blur: f64) -> Self {
        Self { color, offset: offset.into(), blur, spread: 0.0 }
    }
}

/// A node painted something with a NaN or an infinity in it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("a {what} with a NaN or an infinity in it was left out")]
pub struct NonFinite {
    what: &'static str,
    /// Everything else that was painted.
    pub rest: Box<DisplayList>,
}

/// Records what a node paints, in the node's own space.
///
/// Painting is not clipped to [`Canvas::bounds`]. A shape with a NaN or an infinity in it is left out and reported.
#[derive(Debug)]
pub struct Canvas {
    bounds: Rect,
    y_axis: YAxis,
    transform: Option<DAffine2>,
    /// The transform that the list applies to its next item.
    recorded_transform: Option<DAffine2>,
    list: DisplayList,
    left_out: Option<&'static str>,
    theme: Option<Rc<Theme>>,
    has_read_theme: Cell<bool>,
}

impl Canvas {
    /// An empty y-down canvas for a node with these bounds.
    #[inline]
    pub fn new(bounds: Rect) -> Self {
        Self {
            bounds,
            y_axis: YAxis::Down,
            transform: None,
            recorded_transform: None,
            list: DisplayList::default(),
            left_out: None,
            theme: None,
            has_read_theme: Cell::new(false),
        }
    }

    /// Gives it a theme in place of the light one.
    #[inline]
    #[must_use]
    pub fn with_theme(mut self, theme: Rc<Theme>) -> Self {
        self.theme = Some(theme);
        self
    }

    /// The node's theme. A node that asks, or paints with a [`Token`](crate::Token), is painted again when it changes.
    pub fn theme(&self) -> Rc<Theme> {
        self.has_read_theme.set(true);
        self.theme.clone().unwrap_or_default()
    }

    /// Whether what was painted depends on the theme.
    #[inline]
    pub fn has_read_theme(&self) -> bool {
        self.has_read_theme.get()
    }

    /// Says which way the node's y axis points, so that text, images and shadows come out upright.
    #[inline]
    #[must_use]
    pub fn with_y_axis(self, y_axis: YAxis) -> Self {
        Self { y_axis, ..self }
    }

    /// The node's rectangle.
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Which way y grows.
    pub fn y_axis(&self) -> YAxis {
        self.y_axis
    }

    /// Fills a rectangle.
    pub fn fill_rect(&mut self, rect: impl Into<Rect>, brush: impl Into<Brush>) {
        self.draw_box(rect, &BoxStyle { fill: brush.into(), ..BoxStyle::default() });
    }

    /// Paints a rectangle with round corners and a border. A box costs far less than a path, and its edges snap
    /// to pixels. One with a negative width or height paints nothing.
    #[inline]
    pub fn draw_box(&mut self, rect: impl Into<Rect>, style: &BoxStyle) {
        let rect = rect.into();
        if !(rect.is_finite() && style.border_width.is_finite() && style.fill.is_finite() && style.border.is_finite()) {
            self.left_out = Some("box");
            return;
        }
        if rect.area() == 0.0 {
            return;
        }
        let source = |brush: &Brush| brush.source.as_ref().and_then(|_| brush.clone().spanning(rect).source);
        let item = BoxItem {
            rect,
            radii: style.radii.fit(rect.size()),
            fill: self.color_of(&style.fill),
            border_width: if style.border.color.a == 0 { 0.0 } else { style.border_width.max(0.0) },
            border: self.color_of(&style.border),
            source: source(&style.fill),
        };
        if item.border_width == 0.0 || style.fill.source == style.border.source {
            self.push(Item::Box(item));
        } else {
            self.push(Item::Box(BoxItem { border_width: 0.0, ..item.clone() }));
            self.push(Item::Box(BoxItem { fill: Color::TRANSPARENT, source: source(&style.border), ..item }));
        }
    }

    /// Paints the shadow of a box, under where the box would be too. It needs no blur pass, so it is cheap.
    pub fn box_shadow(&mut self, rect: impl Into<Rect>, radii: impl Into<CornerRadii>, shadow: &Shadow) {
        let (rect, radii) = (rect.into(), radii.into());
        let grow = |radius: f32| if radius > 0.0 { radius + shadow.spread as f32 } else { 0.0 };
        let radii = CornerRadii(radii.fit(rect.size()).0.map(grow));
        let rect = rect.inflate(shadow.spread).translate(self.upright(DVec2::ZERO).transform_vector2(shadow.offset));
        let sigma = (shadow.blur / 2.0) as f32;
        if !(rect.is_finite() && sigma.is_finite()) {
            self.left_out = Some("shadow");
        } else if rect.area() > 0.0 {
            self.push(Item::Shadow { rect, radii: radii.fit(rect.size()), sigma: sigma.max(0.0), color: shadow.color });
        }
    }

    /// Fills a path. Keep the [`Path`] from one paint to the next, and the renderer keeps its work on it.
    pub fn fill(&mut self, path: &Path, rule: FillRule, brush: impl Into<Brush>) {
        self.path(path, Style::Fill(rule), brush.into());
    }

    /// Strokes a path, centred on it.
    pub fn stroke(&mut self, path: &Path, stroke: &Stroke, brush: impl Into<Brush>) {
        if stroke.reach().is_finite() {
            self.path(path, Style::Stroke(Arc::new(stroke.clone())), brush.into());
        } else {
            self.left_out = Some("stroke");
        }
    }

    /// Paints a mesh, its colours multiplied by `brush`.
    pub fn triangles(&mut self, triangles: &crate::Triangles, brush: impl Into<Brush>) {
        let brush = brush.into();
        if !brush.is_finite() {
            self.left_out = Some("mesh");
        } else if triangles.bounds().area() > 0.0 {
            self.push(Item::Triangles { triangles: triangles.clone(), brush: brush.spanning(triangles.bounds()) });
        }
    }

    /// Paints glyphs, upright, with the start of their baseline at `origin`.
    pub fn glyphs(&mut self, run: &GlyphRun, origin: impl Into<DVec2>, brush: impl Into<Brush>) {
        let (origin, brush, ink) = (origin.into(), self.resolve(brush.into()), run.bounds());
        if !(origin.is_finite() && run.size().is_finite() && brush.is_finite()) {
            self.left_out = Some("text");
        } else if ink.is_finite() {
            let brush = brush.spanning(ink.translate(origin));
            self.with_transform(self.upright(origin), |canvas| {
                canvas.push(Item::Glyphs { run: run.clone(), origin, brush });
            });
        }
    }

    /// Stretches a pattern's region over `rect`, upright, multiplied by `tint`.
    pub fn image(&mut self, pattern: Pattern, rect: impl Into<Rect>, radii: impl Into<CornerRadii>, tint: Color) {
        let (rect, region) = (rect.into(), pattern.region);
        if region.area() > 0.0 {
            let stretch = DAffine2::from_scale_angle_translation(rect.size() / region.size(), 0.0, rect.min);
            let transform = self.upright(rect.center()) * stretch * DAffine2::from_translation(-region.min);
            let fill = Brush { color: tint, ..pattern.transform(transform).extend(ExtendMode::Pad).into() };
            self.draw_box(rect, &BoxStyle { fill, radii: radii.into(), ..BoxStyle::default() });
        }
    }

    /// Runs `paint` with `transform` applied to all that it paints.
    pub fn with_transform(&mut self, transform: DAffine2, paint: impl FnOnce(&mut Self)) {
        if !transform.is_finite() {
            self.left_out = Some("transform");
            return;
        }
        let outer = self.transform;
        self.transform = Some(outer.unwrap_or_default() * transform).filter(|whole| *whole != DAffine2::IDENTITY);
        paint(self);
        self.transform = outer;
    }

    /// Runs `paint` on a canvas whose y axis points down, mirrored about `pivot` if this one points up.
    pub fn with_y_down(&mut self, pivot: impl Into<DVec2>, paint: impl FnOnce(&mut Self)) {
        let mirror = self.upright(pivot.into());
        let outer = std::mem::take(&mut self.y_axis);
        self.with_transform(mirror, paint);
        self.y_axis = outer;
    }

    /// What was painted.
    #[inline]
    pub fn finish(self) -> Result<DisplayList, NonFinite> {
        match self.left_out {
            None => Ok(self.list),
            Some(what) => Err(NonFinite { what, rest: Box::new(self.list) }),
        }
    }

    #[inline]
    fn color_of(&self, brush: &Brush) -> Color {
        brush.token.map_or(brush.color, |token| self.theme().color(token).multiply(brush.color))
    }

    fn resolve(&self, brush: Brush) -> Brush {
        Brush { color: self.color_of(&brush), token: None, ..brush }
    }

    fn upright(&self, pivot: DVec2) -> DAffine2 {
        match self.y_axis {
            YAxis::Down => DAffine2::IDENTITY,
            YAxis::Up => DAffine2::from_cols(DVec2::X, DVec2::NEG_Y, DVec2::new(0.0, 2.0 * pivot.y)),
        }
    }

    fn path(&mut self, path: &Path, style: Style, brush: Brush) {
        if !(path.is_finite() && brush.is_finite()) {
            self.left_out = Some("path");
        } else if !path.bounds().is_nothing() {
            self.push(Item::Path { path: path.clone(), style, brush: self.resolve(brush).spanning(path.bounds()) });
        }
    }

    #[inline]
    fn push(&mut self, item: Item) {
        if self.transform != self.recorded_transform {
            self.recorded_transform = self.transform;
            self.list.push(Item::Transform(self.transform.unwrap_or_default()), Rect::NOTHING);
        }
        let bounds = self.transform.map_or(item.bounds(), |transform| item.bounds().transform(&transform));
        self.list.push(item, bounds);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn transforms_nest_and_end() {
        let mut canvas = Canvas::new(Rect::default());
        canvas.with_transform(DAffine2::from_translation([100.0, 0.0].into()), |canvas| {
            canvas.with_transform(DAffine2::from_scale([2.0, 2.0].into()), |canvas| {
                canvas.fill_rect([0.0, 0.0, 10.0, 10.0], Color::BLACK);
            });
        });
        canvas.fill_rect([0.0, 0.0, 5.0, 5.0], Color::BLACK);
        let list = canvas.finish().unwrap();
        assert_eq!(list.bounds(), Rect::new(0.0, 0.0, 120.0, 20.0));
        let on = |x, y| list.contains(DVec2::new(x, y), DAffine2::IDENTITY);
        assert_eq!([on(119.0, 19.0), on(4.0, 4.0), on(8.0, 8.0)], [true, true, false]);
    }

    #[test]
    fn a_shape_with_a_nan_is_left_out_and_the_rest_is_kept() {
        let mut canvas = Canvas::new(Rect::default());
        canvas.fill(&Path::polygon([[0.0, 0.0], [10.0, f64::NAN], [20.0, 0.0]]), FillRule::NonZero, Color::BLACK);
        canvas.fill_rect([0.0, 0.0, 5.0, 5.0], Color::BLACK);
        let error = canvas.finish().unwrap_err();
        assert_eq!((error.what, error.rest.items().len()), ("path", 1));
    }
}
