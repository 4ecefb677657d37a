//! Draws a pattern's tile on the CPU, as loading has no GPU.

use glam::{DAffine2, DVec2, UVec2, Vec4};
use thumbtack_paint::{
    Brush, Canvas, Color, ExtendMode, Gradient, GradientShape, Image, Item, Path, Pattern, Rect, Sampling, Source,
    Style,
};
use thumbtack_tessellate::Rasterizer;
use thumbtack_tree::{Clip, MaskMode};

use super::drawing::{Content, Drawing};

/// Premultiplied pixels.
type Layer = Vec<Vec4>;

const LUMINANCE: Vec4 = Vec4::new(0.2125, 0.7154, 0.0721, 0.0);

/// About how many times drawing goes over each pixel.
pub fn overdraw(drawing: &Drawing) -> f64 {
    let tile = drawing.parts[0].bounds;
    let parts = drawing.parts.iter().zip(drawing.transforms());
    let costs = parts.map(|(part, transform)| {
        let covered = part.ink().transform(&transform).intersection(tile).area() / tile.area();
        (if covered > 0.0 { covered } else { 0.0 }) + if part.is_layered() { 2.0 } else { 0.0 }
    });
    2.0 + costs.sum::<f64>()
}

/// Stretches a drawing over an image. Blurs, shadows and blend modes are left out.
pub fn draw(drawing: &Drawing, size: UVec2) -> Option<Image> {
    let mut children = vec![Vec::new(); drawing.parts.len()];
    for (index, part) in drawing.parts.iter().enumerate().skip(1) {
        children[part.parent].push(index);
    }
    let mut painter = Painter { drawing, children: &children, size, rasterizer: Rasterizer::default() };
    let mut layer = painter.layer();
    painter.part(0, DAffine2::from_scale(size.as_dvec2() / drawing.size()), &mut layer);
    let pixels = layer.iter().flat_map(|pixel| Color::from_premultiplied(pixel.to_array().map(f64::from)).to_array());
    Image::from_rgba(size.x, size.y, pixels.collect()).ok()
}

struct Painter<'a> {
    drawing: &'a Drawing,
    children: &'a [Vec<usize>],
    size: UVec2,
    rasterizer: Rasterizer,
}

impl Painter<'_> {
    fn layer(&self) -> Layer {
        vec![Vec4::ZERO; self.size.element_product() as usize]
    }

    fn part(&mut self, index: usize, parent_to_pixels: DAffine2, target: &mut Layer) {
        let (part, children) = (&self.drawing.parts[index], &self.children[index]);
        let to_pixels = parent_to_pixels * part.transform;
        let mask = children.iter().find_map(|&child| Some((child, self.drawing.parts[child].masks?)));
        let mut own = (part.is_layered() || mask.is_some()).then(|| self.layer());
        let layer = own.as_mut().unwrap_or(target);
        self.content(&part.content, part.bounds, to_pixels, layer);
        for &child in children.iter().filter(|&&child| mask.is_none_or(|(mask, _)| mask != child)) {
            self.part(child, to_pixels, layer);
        }

        let Some(mut own) = own else { return };
        if let Some(clip) = &part.clip {
            let (path, style) = match clip {
                Clip::Bounds(_) => (Path::rect(part.bounds), Style::default()),
                Clip::Path(path, rule) => (path.clone(), Style::Fill(*rule)),
            };
            let mut shape = self.layer();
            self.path(&path, &style, &Color::WHITE.into(), to_pixels, &mut shape);
            own.iter_mut().zip(shape).for_each(|(pixel, shape)| *pixel *= shape.w);
        }
        if let Some((mask, mode)) = mask {
            let mut picture = self.layer();
            self.part(mask, to_pixels, &mut picture);
            let weights = if mode == MaskMode::Alpha { Vec4::W } else { LUMINANCE };
            own.iter_mut().zip(picture).for_each(|(pixel, mask)| *pixel *= mask.dot(weights));
        }
        target.iter_mut().zip(own).for_each(|(under, pixel)| cover(under, pixel * part.effects.opacity as f32));
    }

    fn content(&mut self, content: &Content, bounds: Rect, to_pixels: DAffine2, layer: &mut Layer) {
        let mut canvas = Canvas::new(bounds);
        content.paint(&mut canvas);
        for item in canvas.finish().unwrap_or_else(|error| *error.rest).items() {
            match item {
                Item::Path { path, style, brush } => self.path(path, style, brush, to_pixels, layer),
                Item::Box(image) => {
                    let brush = Brush { color: image.fill, source: image.source.clone(), token: None };
                    self.path(&Path::rect(image.rect), &Style::default(), &brush, to_pixels, layer);
                }
                _ => {}
            }
        }
    }

    fn path(&mut self, path: &Path, style: &Style, brush: &Brush, to_pixels: DAffine2, layer: &mut Layer) {
        let window = Rect::from_origin_size(DVec2::ZERO, self.size.as_dvec2());
        // It fails only for a shape that is not finite or absurdly far away.
        let Ok(coverage) = self.rasterizer.cover(path, style, &to_pixels.into(), window) else { return };
        let source = brush.source.as_deref();
        let to_source = match source {
            Some(Source::Gradient(Gradient { transform, .. }) | Source::Pattern(Pattern { transform, .. })) => {
                (to_pixels * *transform).inverse()
            }
            _ => DAffine2::IDENTITY,
        };
        let tint = premultiplied(brush.color);
        for patch in &coverage.patches {
            for (x, y) in (0..patch.size.y).flat_map(|y| (0..patch.size.x).map(move |x| (x, y))) {
                // A pixel left of or above the tile wraps around to far beyond it.
                let pixel = (patch.origin + UVec2::new(x, y).as_ivec2()).as_uvec2();
                let alpha = patch.alphas.map_or(255, |start| coverage.alphas[(start + y * patch.size.x + x) as usize]);
                if alpha == 0 || !pixel.cmplt(self.size).all() {
                    continue;
                }
                let color = match source {
                    Some(Source::Gradient(gradient)) => {
                        shade(gradient, to_source.transform_point2(pixel.as_dvec2() + 0.5))
                    }
                    Some(Source::Pattern(pattern)) => average(pattern, pixel.as_dvec2(), &to_source),
                    _ => Vec4::ONE,
                };
                cover(
                    &mut layer[(pixel.y * self.size.x + pixel.x) as usize],
                    color * tint * (f32::from(alpha) / 255.0),
                );
            }
        }
    }
}

fn cover(under: &mut Vec4, over: Vec4) {
    *under = over + *under * (1.0 - over.w);
}

fn premultiplied(color: Color) -> Vec4 {
    color.to_premultiplied().map(|channel| channel as f32).into()
}

fn shade(gradient: &Gradient, point: DVec2) -> Vec4 {
    let Some(offset) = offset_at(gradient.shape, point) else { return Vec4::ZERO };
    let offset = match gradient.extend {
        ExtendMode::Pad => offset,
        ExtendMode::Repeat => offset.rem_euclid(1.0),
        ExtendMode::Reflect => 1.0 - (offset.rem_euclid(2.0) - 1.0).abs(),
    };
    match gradient.stops.split_at(gradient.stops.partition_point(|stop| stop.0 <= offset)) {
        ([.., from], [to, ..]) => {
            premultiplied(from.1).lerp(premultiplied(to.1), ((offset - from.0) / (to.0 - from.0)) as f32)
        }
        ([.., only], []) | ([], [only, ..]) => premultiplied(only.1),
        ([], []) => Vec4::ZERO,
    }
}

fn offset_at(shape: GradientShape, point: DVec2) -> Option<f64> {
    match shape {
        GradientShape::Linear { from, to } if from == to => Some(1.0),
        GradientShape::Linear { from, to } => Some((point - from).dot(to - from) / from.distance_squared(to)),
        // The last circle, of those between and beyond the two, that passes through the point.
        GradientShape::Radial { from, from_radius, to, to_radius } => {
            let (travel, growth, point) = (to - from, to_radius - from_radius, point - from);
            let a = travel.length_squared() - growth * growth;
            let b = point.dot(travel) + from_radius * growth;
            let c = point.length_squared() - from_radius * from_radius;
            let q = b + (b * b - a * c).sqrt().copysign(b);
            [q / a, c / q].into_iter().filter(|t| t.is_finite() && from_radius + t * growth >= 0.0).reduce(f64::max)
        }
        // SVG has none.
        GradientShape::Conic { .. } => None,
    }
}

/// The mean of an image over the pixel whose corner is at `pixel`.
fn average(pattern: &Pattern, pixel: DVec2, to_image: &DAffine2) -> Vec4 {
    let shrink = to_image.matrix2.x_axis.length().max(to_image.matrix2.y_axis.length());
    let side = (shrink.round() as u32).clamp(1, 3);
    let offsets = (0..side * side).map(|tap| (UVec2::new(tap % side, tap / side).as_dvec2() + 0.5) / f64::from(side));
    offsets.map(|offset| sample(pattern, to_image.transform_point2(pixel + offset))).sum::<Vec4>()
        / (side * side) as f32
}

fn sample(pattern: &Pattern, point: DVec2) -> Vec4 {
    let size = pattern.image.size().as_ivec2();
    let texel = |at: DVec2| {
        let at = at.as_ivec2();
        let at =
            if pattern.extend == ExtendMode::Pad { at.clamp([0, 0].into(), size - 1) } else { at.rem_euclid(size) };
        let [r, g, b, a] = pattern.image.pixels().as_chunks().0[at.y as usize * size.x as usize + at.x as usize];
        premultiplied(Color::rgba(r, g, b, a))
    };
    if pattern.sampling == Sampling::Nearest {
        return texel(point.floor());
    }
    let corner = (point - 0.5).floor();
    let amount = (point - 0.5 - corner).as_vec2();
    let row = |start: DVec2| texel(start).lerp(texel(start + DVec2::X), amount.x);
    row(corner).lerp(row(corner + DVec2::Y), amount.y)
}
