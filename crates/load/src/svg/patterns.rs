//! `<pattern>` paint.
//!
//! Tiles made of nodes would show seams and could number millions, so a repeating tile is drawn once, into an image.
//! A fill that needs only one tile stays as nodes, and so stays sharp.

use std::{collections::HashMap, sync::Arc};

use glam::{DAffine2, DVec2};
use thumbtack_paint::{Brush, Path, Pattern, Rect};
use thumbtack_tree::{BlendMode, Clip};

use super::{
    convert::{Converter, Place, window},
    drawing::{Drawing, Part},
    geometry::{affine, fill_rule, rect},
    tile,
};
use crate::error::Result;

/// Tiles are sharp until the document's longer side shows this many pixels long, and at least until it is doubled.
const SHARP_UNTIL: f64 = 2048.0;
const LONGEST_SIDE: f64 = 2048.0;
/// How many pixels may be painted for all the tiles of a document. Each takes at most an eighth of what is left.
const PAINT_BUDGET: f64 = 64e6;

/// The tiles drawn so far.
pub struct Tiles {
    pixels_per_unit: f64,
    paint_left: f64,
    drawn: HashMap<(*const usvg::Pattern, [u32; 2]), Brush>,
}

impl Tiles {
    pub fn new(document: DVec2) -> Self {
        let pixels_per_unit = (SHARP_UNTIL / document.max_element()).max(2.0);
        Self { pixels_per_unit, paint_left: PAINT_BUDGET, drawn: HashMap::new() }
    }
}

/// From the space of a pattern's contents to that of the shape, and the tile in the former.
fn placement(pattern: &usvg::Pattern) -> (DAffine2, Rect) {
    let tile = rect(pattern.rect().to_rect());
    (affine(pattern.transform()) * DAffine2::from_translation(tile.min), tile.translate(-tile.min))
}

/// If a fill lies within its pattern's first tile: the groups that cut that tile to shape, and its contents.
pub fn lone_tile<'a>(fill: &'a usvg::Fill, path: &Path) -> Option<([Part; 2], &'a usvg::Group)> {
    let usvg::Paint::Pattern(pattern) = fill.paint() else { return None };
    let (transform, tile) = placement(pattern);
    let needed = path.bounds().transform(&transform.inverse());
    tile.inflate(tile.size().min_element() * 1e-4).encloses(needed).then(|| {
        let mut outline = Part { clip: Some(Clip::Path(path.clone(), fill_rule(fill))), ..Part::default() };
        (outline.effects.opacity, outline.effects.isolated) = (fill.opacity().get().into(), true);
        ([outline, Part { transform, bounds: tile, ..Part::default() }], pattern.root())
    })
}

impl Converter<'_> {
    /// The brush for a pattern on a shape under `place`.
    pub fn pattern(&mut self, place: Place, pattern: &Arc<usvg::Pattern>) -> Result<Brush> {
        let (transform, tile) = placement(pattern);
        let to_document = (place.to_document * transform).matrix2;
        let scale = DVec2::new(to_document.x_axis.length(), to_document.y_axis.length());
        let wanted = power_of_two(tile.size() * scale * self.tiles.pixels_per_unit, f64::ceil);
        let key = (Arc::as_ptr(pattern), wanted.as_uvec2().to_array());
        if let Some(brush) = self.tiles.drawn.get(&key) {
            return Ok(brush.clone());
        }

        let outer_parts = std::mem::take(&mut self.parts);
        let mut top = Place::default();
        top.to_document = DAffine2::from_mat2(to_document);
        let top = self.push(top, Part { clip: None, ..window(tile) })?;
        self.children(top, pattern.root())?;
        let drawing = Drawing { parts: std::mem::replace(&mut self.parts, outer_parts) };
        let mut effects = drawing.parts.iter().map(|part| &part.effects);
        if effects.any(|e| e.blur != DVec2::ZERO || e.drop_shadow.is_some() || e.blend_mode != BlendMode::Normal) {
            let id = pattern.id();
            self.warnings.insert(format!("the filters and blend modes within the pattern {id:?} were left out"));
        }

        let overdraw = tile::overdraw(&drawing);
        let affordable = (self.tiles.paint_left / 8.0 / overdraw / wanted.element_product()).sqrt().min(1.0);
        let size = power_of_two(wanted * affordable, f64::floor);
        self.tiles.paint_left -= overdraw * size.element_product();
        let brush = tile::draw(&drawing, size.as_uvec2()).map_or(Brush::NONE, |image| {
            Pattern::new(image).transform(transform * DAffine2::from_scale(tile.size() / size)).into()
        });
        Ok(self.tiles.drawn.entry(key).or_insert(brush).clone())
    }
}

/// Such a tile halves evenly, so it stays seamless when the renderer shrinks it.
fn power_of_two(size: DVec2, round: fn(f64) -> f64) -> DVec2 {
    size.map(|side| if side > 1.0 { round(side.log2()).exp2().min(LONGEST_SIDE) } else { 1.0 })
}
