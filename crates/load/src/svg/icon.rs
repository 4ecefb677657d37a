//! An SVG as one node.

use std::{
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

use glam::{DAffine2, DVec2};
use thumbtack_paint::{Canvas, Color, Rect, YAxis};
use thumbtack_tree::{HitContext, KnownSize, LayoutContext, Node, NodeId};

use super::{
    drawing::{Content, Drawing, Part},
    reader,
};
use crate::{LoadError, input};

/// usvg resolves `currentColor` as it parses, so it is given a colour that nobody uses, to be replaced later.
const STAND_IN: Color = Color::rgb(1, 3, 2);

/// An SVG as one node, for icons. It is as large as fits its bounds, centred, and takes hits all over them.
///
/// Clones share their paths, so the renderer works on each path once. To reach the parts of an SVG, load it as a
/// [`Document`](crate::Document).
///
/// ```
/// # use thumbtack_load::Svg;
/// # use thumbtack_paint::Color;
/// # use thumbtack_tree::Scene;
/// let dot = Svg::parse(r#"<svg viewBox="0 0 24 24"><circle cx="12" cy="12" r="8" fill="currentColor"/></svg>"#)?;
/// let mut scene = Scene::new([100.0, 100.0]);
/// scene.add(Scene::ROOT, dot.clone().color(Color::hex(0x16a34a)));
/// let mut large = scene.add(Scene::ROOT, dot);
/// large.set_width(48.0).set_color(Color::hex(0xdc2626));
/// assert_eq!(large.size().y, 48.0);
/// # Ok::<(), thumbtack_load::LoadError>(())
/// ```
pub struct Svg {
    art: Arc<Art>,
    color: Color,
    /// The nodes that show an SVG which cannot be painted, and what they were made for.
    built: Option<Built>,
}

struct Art {
    drawing: Drawing,
    /// Each part's transform, if they can all be painted by one node: no clips, masks or effects are needed.
    flat: Option<Vec<DAffine2>>,
    warnings: Vec<String>,
    /// What it was made from, for saving.
    text: String,
    files: Vec<PathBuf>,
}

struct Built {
    top: Option<NodeId>,
    art: Arc<Art>,
    color: Color,
}

impl Svg {
    /// Reads an SVG or svgz file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let path = path.as_ref();
        input::read(path).and_then(|bytes| Self::load(&bytes, Some(path))).map_err(|error| error.in_file(path))
    }

    /// Parses an SVG or svgz from memory, such as from `include_bytes!`.
    pub fn parse(svg: impl AsRef<[u8]>) -> Result<Self, LoadError> {
        Self::load(svg.as_ref(), None)
    }

    /// With this as `currentColor`. The default is black.
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Changes `currentColor`.
    pub fn set_color(&mut self, color: Color) {
        self.color = color;
    }

    /// Shows another SVG in the same colour.
    pub fn set_icon(&mut self, icon: &Self) {
        self.art = icon.art.clone();
    }

    /// What `currentColor` is.
    pub fn current_color(&self) -> Color {
        self.color
    }

    pub(crate) fn text(&self) -> &str {
        &self.art.text
    }

    /// The other files that it needs.
    pub(crate) fn files(&self) -> &[PathBuf] {
        &self.art.files
    }

    /// Stands in until a scene file gives the real one.
    pub(crate) fn blank() -> Self {
        let drawing = Drawing { parts: vec![Part::default()] };
        let art = Art { drawing, flat: Some(Vec::new()), warnings: Vec::new(), text: String::new(), files: Vec::new() };
        Self { art: Arc::new(art), color: Color::BLACK, built: None }
    }

    pub(crate) fn load(bytes: &[u8], file: Option<&Path>) -> Result<Self, LoadError> {
        let (mut warnings, mut files) = (Vec::new(), Vec::new());
        let text = input::text(bytes, &mut warnings)?;
        let mut drawing = input::on_deep_stack(|| {
            let mut text = text.clone();
            if let Some(at) = place_for_color(&text)? {
                text.insert_str(at, &format!(r#" color="{STAND_IN}""#));
            }
            super::parse(&text, file, &mut warnings, &mut files)
        })?;
        drawing.parts.iter_mut().for_each(|part| (part.name, part.label) = Default::default());

        let (transforms, viewport) = (drawing.transforms(), drawing.parts[0].bounds);
        let viewport = viewport.inflate(viewport.size().max_element() * 1e-3);
        let is_plain = |(part, transform): (&Part, &DAffine2)| match part.content {
            Content::Group => !part.is_layered(),
            Content::Shape(_) => viewport.encloses(part.ink().transform(transform)),
            Content::Picture(_) => false,
        };
        let flat = drawing.parts.iter().zip(&transforms).skip(1).all(is_plain).then_some(transforms);
        Ok(Self { art: Arc::new(Art { drawing, flat, warnings, text, files }), color: Color::BLACK, built: None })
    }

    fn colored(&self, part: &Part) -> Part {
        let mut part = part.clone();
        part.recolor(|color| match color.with_alpha(1.0) {
            STAND_IN => self.color.fade(f64::from(color.a) / 255.0),
            _ => color,
        });
        part
    }

    /// The scale and the corner at which it fits `bounds`.
    fn fit(&self, bounds: Rect) -> (f64, DVec2) {
        let size = self.art.drawing.size();
        let scale = (bounds.size() / size).min_element().max(0.0);
        (scale, bounds.center() - size * scale / 2.0)
    }
}

/// Where a `color` attribute can go on the root element, unless it has one.
fn place_for_color(text: &str) -> Result<Option<usize>, LoadError> {
    let xml = reader::xml(text)?;
    let root = xml.root_element();
    let start = root.range().start;
    let name_length = text[start..].find([' ', '\t', '\r', '\n', '/', '>']);
    Ok(name_length.filter(|_| !root.has_attribute("color")).map(|length| start + length))
}

impl Node for Svg {
    fn measure(&mut self, known: KnownSize) -> Option<DVec2> {
        let size = self.art.drawing.size();
        let scale = known.width.map(|width| width / size.x).or(known.height.map(|height| height / size.y));
        Some(size * scale.unwrap_or(1.0))
    }

    fn layout(&mut self, cx: &mut LayoutContext<'_>) {
        let (id, (scale, corner)) = (cx.id(), self.fit(cx.bounds()));
        let scene = cx.scene();
        if !self.built.as_ref().is_some_and(|built| Arc::ptr_eq(&built.art, &self.art) && built.color == self.color) {
            let top = self.art.flat.is_none().then(|| {
                let parts = self.art.drawing.parts.iter().map(|part| self.colored(part)).collect();
                Drawing { parts }.add_to(scene, id)[0]
            });
            let old = self.built.replace(Built { top, art: self.art.clone(), color: self.color });
            old.and_then(|old| old.top).into_iter().for_each(|top| scene.remove(top));
            self.art.warnings.iter().for_each(|warning| scene.report(id, warning));
        }
        if let Some(mut top) = self.built.as_ref().and_then(|built| scene.get_mut(built.top?)) {
            top.set_y_axis(YAxis::Down).set_z_order(-1).set_scale(scale).set_position(corner);
        }
    }

    fn paint(&self, canvas: &mut Canvas) {
        let Some(transforms) = &self.art.flat else { return };
        let (scale, corner) = self.fit(canvas.bounds());
        let fit = DAffine2::from_scale_angle_translation(DVec2::splat(scale), 0.0, corner);
        canvas.with_y_down(canvas.bounds().center(), |canvas| {
            for (part, transform) in self.art.drawing.parts.iter().zip(transforms) {
                canvas.with_transform(fit * *transform, |canvas| self.colored(part).content.paint(canvas));
            }
        });
    }

    fn hit(&self, point: DVec2, cx: &HitContext<'_>) -> bool {
        cx.bounds().contains(point)
    }

    fn y_axis(&self) -> Option<YAxis> {
        Some(YAxis::Down)
    }
}

impl Clone for Svg {
    fn clone(&self) -> Self {
        Self { art: self.art.clone(), color: self.color, built: None }
    }
}

impl fmt::Debug for Svg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Svg").field("size", &self.art.drawing.size()).field("color", &self.color).finish()
    }
}
