//! Glyphs that a font draws as layers of coloured outlines, in its COLR table.

use glam::{DAffine2, DVec2};
use skrifa::{
    FontRef, GlyphId, MetadataProvider,
    color::{self, ColorPainter, ColorStop, CompositeMode, Transform},
    instance::NormalizedCoord,
    raw::types::{BoundingBox, Point},
};
use thumbtack_paint::{Brush, Color, ExtendMode, Gradient, GradientShape, Path, Rect};

use super::{Layer, outline};

/// The glyph's layers for a font size of 1, if it is a colour glyph.
pub(super) fn layers(font: &FontRef<'_>, coords: &[NormalizedCoord], glyph: GlyphId) -> Option<Vec<Layer>> {
    let glyph = font.color_glyphs().get(glyph)?;
    let palettes = font.color_palettes();
    let palette = palettes.get(0);
    let mut painter = Painter {
        font,
        coords,
        palette: palette.as_ref().map_or(&[], |palette| palette.colors()),
        transform: outline::to_em(font)?,
        outer_transforms: Vec::new(),
        clips: Vec::new(),
        layers: Vec::new(),
        outer_layers: Vec::new(),
    };
    glyph.paint(coords, &mut painter).ok()?;
    Some(painter.layers)
}

/// Flattens a paint graph. A fill takes the shape of its innermost clip alone.
struct Painter<'a> {
    font: &'a FontRef<'a>,
    coords: &'a [NormalizedCoord],
    palette: &'a [color::Color],
    transform: DAffine2,
    outer_transforms: Vec<DAffine2>,
    /// `None` lets nothing through.
    clips: Vec<Option<Path>>,
    layers: Vec<Layer>,
    outer_layers: Vec<(Vec<Layer>, CompositeMode)>,
}

impl Painter<'_> {
    /// `None` stands for the text's colour.
    fn color(&self, index: u16, alpha: f32) -> Option<Color> {
        let color = self.palette.get(usize::from(index))?;
        Some(Color::rgba(color.red, color.green, color.blue, color.alpha).fade(alpha.into()))
    }

    fn gradient(&self, shape: GradientShape, stops: &[ColorStop], extend: color::Extend) -> Brush {
        let color = |stop: &ColorStop| {
            self.color(stop.palette_index, stop.alpha).unwrap_or(Color::BLACK.fade(stop.alpha.into()))
        };
        let stops = stops.iter().map(|stop| (stop.offset.into(), color(stop))).collect();
        let extend = match extend {
            color::Extend::Repeat => ExtendMode::Repeat,
            color::Extend::Reflect => ExtendMode::Reflect,
            _ => ExtendMode::Pad,
        };
        Gradient { shape, stops, extend, transform: self.transform, relative: false }.into()
    }
}

fn point(point: Point<f32>) -> DVec2 {
    DVec2::new(point.x.into(), point.y.into())
}

impl ColorPainter for Painter<'_> {
    fn push_transform(&mut self, t: Transform) {
        self.outer_transforms.push(self.transform);
        self.transform *= DAffine2::from_cols_array(&[t.xx, t.yx, t.xy, t.yy, t.dx, t.dy].map(f64::from));
    }

    fn pop_transform(&mut self) {
        self.transform = self.outer_transforms.pop().unwrap_or(self.transform);
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        self.clips.push(outline::read(self.font, self.coords, glyph, [self.transform]));
    }

    fn push_clip_box(&mut self, clip: BoundingBox<f32>) {
        let rect = Rect::from_corners([clip.x_min, clip.y_min].map(f64::from), [clip.x_max, clip.y_max].map(f64::from));
        self.clips.push(Some(Path::rect(rect).transform(&self.transform)));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn fill(&mut self, brush: color::Brush<'_>) {
        let Some(Some(outline)) = self.clips.last().cloned() else { return };
        let brush = match brush {
            color::Brush::Solid { palette_index, alpha } => self.color(palette_index, alpha).map(Brush::from),
            color::Brush::LinearGradient { p0, p1, color_stops, extend } => {
                Some(self.gradient(GradientShape::Linear { from: point(p0), to: point(p1) }, color_stops, extend))
            }
            color::Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => {
                let (from_radius, to_radius) = (r0.into(), r1.into());
                let shape = GradientShape::Radial { from: point(c0), from_radius, to: point(c1), to_radius };
                Some(self.gradient(shape, color_stops, extend))
            }
            color::Brush::SweepGradient { c0, start_angle, end_angle, color_stops, extend } => {
                // Its angles run clockwise, in a space whose y points up.
                let [start, end] = [start_angle, end_angle].map(|degrees| -f64::from(degrees).to_radians());
                let shape = GradientShape::Conic { center: point(c0), start_angle: start, sweep: end - start };
                Some(self.gradient(shape, color_stops, extend))
            }
        };
        self.layers.push(Layer { outline, brush });
    }

    fn push_layer(&mut self, mode: CompositeMode) {
        self.outer_layers.push((std::mem::take(&mut self.layers), mode));
    }

    fn pop_layer(&mut self) {
        let Some((backdrop, mode)) = self.outer_layers.pop() else { return };
        let source = std::mem::take(&mut self.layers);
        self.layers = match (mode, backdrop.as_slice()) {
            (CompositeMode::SrcOver, _) => [backdrop, source].concat(),
            (CompositeMode::DestOver, _) => [source, backdrop].concat(),
            (CompositeMode::Src, _) => source,
            (CompositeMode::Clear, _) => Vec::new(),
            // How fonts give a group an opacity.
            (CompositeMode::SrcIn, [Layer { brush: Some(Brush { color, source: None, .. }), .. }]) => {
                let fade = |brush: Brush| brush.fade(f64::from(color.a) / 255.0);
                source.into_iter().map(|layer| Layer { brush: layer.brush.map(fade), ..layer }).collect()
            }
            // The other modes shade what is there, as on a waving flag, and the picture reads well without.
            _ => backdrop,
        };
    }
}
