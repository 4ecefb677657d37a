//! From usvg's tree to a [`Drawing`].

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use glam::DAffine2;
use thumbtack_paint::{Brush, Image, Path, Rect, Sampling};
use thumbtack_tree::{BlendMode, Clip, MaskMode};
use thumbtack_widgets::{Picture, Shape};
use usvg::{ImageKind, ImageRendering, Node, Paint, PaintOrder};

use super::{
    brushes,
    drawing::{Content, Drawing, Part},
    filters,
    geometry::{self, affine, point, rect},
    patterns::Tiles,
};
use crate::{LoadError, error::Result, limits};

/// An element may become several nodes.
const PARTS: usize = 3 * limits::NODES / 2;

pub fn convert(tree: &usvg::Tree, warnings: &mut BTreeSet<String>) -> Result<Drawing> {
    let bounds = viewport(tree);
    let mut converter = Converter {
        parts: Vec::new(),
        parts_made: 0,
        paths: HashMap::new(),
        clips: HashMap::new(),
        gradients: HashMap::new(),
        images: HashMap::new(),
        image_pixels: 0.0,
        tiles: Tiles::new(bounds.size()),
        warnings,
    };
    let root = converter.push(Place::default(), isolated(window(bounds)))?;
    converter.children(root, tree.root())?;
    let mut parts = converter.parts;
    // Isolation shows only under a blend mode, and may cost a layer.
    if parts.iter().all(|part| part.effects.blend_mode == BlendMode::Normal) {
        parts.iter_mut().for_each(|part| part.effects.isolated = false);
    }
    Ok(Drawing { parts })
}

fn viewport(tree: &usvg::Tree) -> Rect {
    Rect::from_origin_size([0.0, 0.0], point(tree.size().width(), tree.size().height()))
}

fn isolated(mut part: Part) -> Part {
    part.effects.isolated = true;
    part
}

/// A group that shows only what is within `bounds`.
pub fn window(bounds: Rect) -> Part {
    Part { bounds, clip: Some(Clip::BOUNDS), ..Part::default() }
}

/// A part that others go under.
#[derive(Clone, Copy, Default)]
pub struct Place {
    index: usize,
    /// From its own space to the document's.
    pub to_document: DAffine2,
}

/// The maps are keyed by the addresses of what usvg shares, so that it stays shared.
pub struct Converter<'a> {
    pub parts: Vec<Part>,
    parts_made: usize,
    paths: HashMap<*const usvg::tiny_skia_path::Path, Path>,
    clips: HashMap<*const usvg::ClipPath, Option<Clip>>,
    gradients: HashMap<*const (), Brush>,
    images: HashMap<*const Vec<u8>, Option<Image>>,
    image_pixels: f64,
    pub tiles: Tiles,
    pub warnings: &'a mut BTreeSet<String>,
}

impl Converter<'_> {
    pub fn push(&mut self, parent: Place, part: Part) -> Result<Place> {
        self.parts_made += 1;
        if self.parts_made > PARTS {
            return Err(LoadError::new(format!("with its masks and clips it is over the limit of {PARTS} nodes")));
        }
        let place = Place { index: self.parts.len(), to_document: parent.to_document * part.transform };
        self.parts.push(Part { parent: parent.index, ..part });
        Ok(place)
    }

    pub fn children(&mut self, parent: Place, group: &usvg::Group) -> Result<()> {
        group.children().iter().try_for_each(|child| match child {
            Node::Group(group) => self.group(parent, group, group.id()),
            Node::Path(path) if path.is_visible() => self.path(parent, path),
            Node::Image(image) if image.is_visible() => self.image(parent, image),
            Node::Text(text) => self.text(parent, text),
            Node::Path(_) | Node::Image(_) => Ok(()),
        })
    }

    /// A node has one clip and one mask, and applies them before its blur. SVG has any number, after its filters.
    /// So one element may become a chain of groups, with the name on the outermost.
    fn group(&mut self, parent: Place, group: &usvg::Group, name: &str) -> Result<()> {
        let bounds = group.bounding_box().map_or_else(Rect::default, rect);
        let mut part = Part { name: name.into(), transform: affine(group.transform()), bounds, ..Part::default() };
        part.effects.opacity = group.opacity().get().into();
        part.effects.isolated = group.should_isolate();
        match filters::blend_mode(group.blend_mode()) {
            Some(mode) => part.effects.blend_mode = mode,
            None => _ = self.warnings.insert(format!("the blend mode {} is not supported", group.blend_mode())),
        }
        let mut place = self.push(parent, part)?;
        for clip in std::iter::successors(group.clip_path(), |clip| clip.clip_path()) {
            place = self.clip(place, clip)?;
        }
        for mask in std::iter::successors(group.mask(), |mask| mask.mask()) {
            place = self.mask(place, mask)?;
        }
        for filter in group.filters().iter().rev() {
            place = self.filter(place, filter)?;
        }
        self.children(place, group)
    }

    /// `place` itself if nothing has been put on or under it yet, or else a new group under it.
    fn vacant(&mut self, place: Place) -> Result<Place> {
        let is_vacant = place.index + 1 == self.parts.len() && self.parts[place.index].clip.is_none();
        if is_vacant { Ok(place) } else { self.push(place, Part::default()) }
    }

    fn clip(&mut self, place: Place, clip: &usvg::ClipPath) -> Result<Place> {
        let place = self.vacant(place)?;
        match self.clips.entry(clip).or_insert_with(|| lone_path(clip)).clone() {
            Some(path) => self.parts[place.index].clip = Some(path),
            // The union of several shapes, each with its own rule and clip, is what they cover when drawn.
            None => {
                let shapes =
                    Part { masks: Some(MaskMode::Alpha), transform: affine(clip.transform()), ..Part::default() };
                let shapes = self.push(place, shapes)?;
                self.children(shapes, clip.root())?;
            }
        }
        Ok(place)
    }

    fn mask(&mut self, place: Place, mask: &usvg::Mask) -> Result<Place> {
        let place = self.vacant(place)?;
        let mode = if mask.kind() == usvg::MaskType::Alpha { MaskMode::Alpha } else { MaskMode::Luminance };
        let picture = self.push(place, Part { masks: Some(mode), ..window(rect(mask.rect().to_rect())) })?;
        self.children(picture, mask.root())?;
        if mask.color_interpolation() == usvg::ColorInterpolation::LinearRGB {
            self.parts[picture.index..].iter_mut().for_each(|part| part.recolor(brushes::linearized));
        }
        Ok(place)
    }

    fn filter(&mut self, place: Place, filter: &usvg::filter::Filter) -> Result<Place> {
        match filters::effects(filter) {
            Ok(steps) => {
                let region = window(rect(filter.rect().to_rect()));
                let outer = self.push(place, region.clone())?;
                steps
                    .into_iter()
                    .rev()
                    .try_fold(outer, |place, effects| self.push(place, Part { effects, ..region.clone() }))
            }
            Err(cause) => {
                self.warnings.insert(format!("the filter {:?} was left out: {cause}", filter.id()));
                Ok(place)
            }
        }
    }

    fn text(&mut self, parent: Place, text: &usvg::Text) -> Result<()> {
        self.group(parent, text.flattened(), text.id())
    }

    fn path(&mut self, parent: Place, element: &usvg::Path) -> Result<()> {
        let path = self.paths.entry(element.data()).or_insert_with(|| geometry::path(element.data())).clone();
        let bounds = if path.bounds().is_finite() { path.bounds() } else { Rect::default() };
        let named = Part { name: element.id().into(), bounds, ..Part::default() };
        let part = |shape| Part { content: Content::Shape(shape), bounds, ..Part::default() };

        let (mut filled, mut stroked) = (Shape::new(path.clone()), Shape::new(path.clone()));
        let mut lone_tile = None;
        if let Some(fill) = element.fill() {
            filled.fill_rule = geometry::fill_rule(fill);
            lone_tile = super::patterns::lone_tile(fill, &path);
            if lone_tile.is_none() {
                filled.fill = Some(self.brush(parent, fill.paint(), fill.opacity())?);
            }
        }
        if let Some(stroke) = element.stroke() {
            stroked.set_stroke(geometry::stroke(stroke), self.brush(parent, stroke.paint(), stroke.opacity())?);
        }

        let stroke_first = element.paint_order() == PaintOrder::StrokeAndFill;
        if lone_tile.is_none() && !(stroke_first && filled.fill.is_some() && stroked.stroke.is_some()) {
            filled.stroke = stroked.stroke;
            return self.push(parent, Part { content: Content::Shape(filled), ..named }).map(drop);
        }
        let group = self.push(parent, named)?;
        let mut stroke = stroked.stroke.is_some().then(|| part(stroked));
        if let Some(stroke) = stroke.take_if(|_| stroke_first) {
            self.push(group, stroke)?;
        }
        match lone_tile {
            Some((parts, pattern)) => {
                let place = parts.into_iter().try_fold(group, |place, part| self.push(place, part))?;
                self.children(place, pattern)?;
            }
            None => _ = self.push(group, part(filled))?,
        }
        stroke.map_or(Ok(()), |stroke| self.push(group, stroke).map(drop))
    }

    fn brush(&mut self, place: Place, paint: &Paint, opacity: usvg::Opacity) -> Result<Brush> {
        let brush = match paint {
            Paint::Color(color) => brushes::color(*color).into(),
            Paint::LinearGradient(linear) => {
                let shared = self.gradients.entry(Arc::as_ptr(linear).cast());
                shared.or_insert_with(|| brushes::linear(linear).into()).clone()
            }
            Paint::RadialGradient(radial) => {
                let shared = self.gradients.entry(Arc::as_ptr(radial).cast());
                shared.or_insert_with(|| brushes::radial(radial).into()).clone()
            }
            Paint::Pattern(pattern) => self.pattern(place, pattern)?,
        };
        Ok(brush.fade(opacity.get().into()))
    }

    fn image(&mut self, parent: Place, element: &usvg::Image) -> Result<()> {
        let bounds = Rect::from_origin_size([0.0, 0.0], point(element.size().width(), element.size().height()));
        let bytes = match element.kind() {
            ImageKind::JPEG(bytes) | ImageKind::PNG(bytes) | ImageKind::GIF(bytes) | ImageKind::WEBP(bytes) => bytes,
            ImageKind::SVG(tree) => {
                let place = self.push(parent, isolated(window(viewport(tree))))?;
                return self.children(place, tree.root());
            }
        };
        let Some(image) = self.decode(bytes, bounds.area())? else { return Ok(()) };
        let sampling = match element.rendering_mode() {
            ImageRendering::OptimizeSpeed | ImageRendering::CrispEdges | ImageRendering::Pixelated => Sampling::Nearest,
            _ => Sampling::Smooth,
        };
        let content = Content::Picture(Picture::new(image).sampling(sampling));
        self.push(parent, Part { name: element.id().into(), content, bounds, ..Part::default() }).map(drop)
    }

    fn decode(&mut self, bytes: &Arc<Vec<u8>>, pixels: f64) -> Result<Option<Image>> {
        if let Some(image) = self.images.get(&Arc::as_ptr(bytes)) {
            return Ok(image.clone());
        }
        self.image_pixels += pixels;
        if self.image_pixels > limits::IMAGE_PIXELS as f64 {
            return Err(LoadError::new(format!("its images are over the limit of {} pixels", limits::IMAGE_PIXELS)));
        }
        let image =
            Image::decode(bytes).map_err(|error| self.warnings.insert(format!("an image was left out: {error}")));
        Ok(self.images.entry(Arc::as_ptr(bytes)).or_insert(image.ok()).clone())
    }
}

/// A clip as one path, if it has only one.
fn lone_path(clip: &usvg::ClipPath) -> Option<Clip> {
    let (mut group, mut transform) = (clip.root(), affine(clip.transform()));
    loop {
        match group.children() {
            [Node::Group(inner)] if inner.clip_path().is_none() => {
                (group, transform) = (inner, transform * affine(inner.transform()));
            }
            [Node::Path(path)] if path.is_visible() => {
                let rule = geometry::fill_rule(path.fill()?);
                return Some(Clip::Path(geometry::path(path.data()).transform(&transform), rule));
            }
            _ => return None,
        }
    }
}
