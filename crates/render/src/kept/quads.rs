//! Turns pieces into quads.

use std::sync::Arc;

use glam::{DAffine2, DVec2};
use thumbtack_paint::{BoxItem, Brush, Color, CornerRadii, ExtendMode, Item, Rect, Sampling, Source, Triangles};
use thumbtack_tree::NodeId;

use super::{
    basis::{Basis, Depends},
    batch::{Batches, Kind},
    brush,
    flatten::Piece,
    images::Images,
    stamp::Stamp,
};
use crate::{
    geometry::{invert, is_aligned, is_uniform, scales},
    gpu::{
        Resources,
        instance::{Instance, SNAPS, narrow, premultiply},
        pipelines::{BoxLevel, BrushKind, Shader},
        producers::Producers,
        texture::Texture,
    },
};

/// A box longer than this many pixels is cut to the window, or `f32` would blur its edges.
pub const HUGE: f64 = 8192.0;
/// A box of this many pixels is worth a draw of its own, with the cheapest shader that suits it.
const LARGE: f64 = 200.0 * 200.0;

pub struct QuadWriter<'a> {
    pub gpu: &'a mut Resources,
    pub images: &'a mut Images,
    pub batches: &'a mut Batches,
    pub basis: &'a mut Basis,
    /// The pixels that are kept ready.
    pub window: Rect,
    pub producers: &'a Producers,
    /// Who is told if something cannot be drawn.
    pub node: NodeId,
    pub slot: u32,
    pub origin: DVec2,
    /// Pixels per unit of the space, at most.
    pub scale: f64,
    /// The distance in the space within which two shapes may share a pixel.
    pub gap: f64,
}

/// A brush that is ready to draw with.
struct Paint {
    kind: BrushKind,
    image: Option<Arc<Texture>>,
    record: u32,
}

impl QuadWriter<'_> {
    #[inline]
    pub fn write(&mut self, piece: &Piece<'_>, stamp: Option<&Stamp>) {
        match (piece.item, stamp) {
            (Item::Box(item), _) => self.write_box(piece, item),
            (&Item::Shadow { rect, radii, sigma: 0.0, color }, _) => {
                let item = BoxItem { rect, radii, fill: color, border_width: 0.0, border: color, source: None };
                self.write_box(piece, &item)
            }
            (&Item::Shadow { rect, radii, sigma, color }, _) => self.write_shadow(piece, rect, radii, sigma, color),
            (Item::Path { brush, .. } | Item::Glyphs { brush, .. }, Some(stamp)) => {
                self.write_stamp(piece, stamp, brush)
            }
            (Item::Triangles { triangles, brush }, _) => self.write_triangles(piece, triangles, brush),
            _ => None,
        };
    }

    #[inline]
    fn write_box(&mut self, piece: &Piece<'_>, item: &BoxItem) -> Option<()> {
        let (color, is_bordered) = (premultiply(item.fill, piece.opacity), item.border_width > 0.0);
        if color[3] == 0 && !is_bordered {
            return None;
        }
        let (reach, is_round) = (piece.reach(), item.radii != CornerRadii::ZERO);
        let rect =
            self.cut(piece, item.rect, reach, 2.0 * item.radii.largest() + 2.0 * f64::from(item.border_width))?;
        let level = match (is_bordered, is_round) {
            _ if !is_aligned(&piece.to_space) => BoxLevel::Turned,
            (false, false) => BoxLevel::Square,
            _ if !is_uniform(&piece.to_space) => BoxLevel::Turned,
            (false, true) => BoxLevel::Round,
            (true, _) => BoxLevel::Bordered,
        };
        let paint = self.paint(piece, item.source.as_deref(), || DAffine2::from_translation(rect.min))?;
        let instance = Instance {
            extra: item.border_width.to_bits(),
            color,
            second_color: if is_bordered { premultiply(over(item.border, item.fill), piece.opacity) } else { color },
            record: paint.record,
            ..self.box_instance(piece, rect, item.radii)
        };
        let is_large = reach.area() * self.scale * self.scale > LARGE;
        let kind = Kind { shader: Shader::Box(level, paint.kind), image: paint.image, is_large };
        self.batches.list_for(kind, reach, self.gap).push(instance);
        Some(())
    }

    fn write_shadow(
        &mut self,
        piece: &Piece<'_>,
        rect: Rect,
        radii: CornerRadii,
        sigma: f32,
        color: Color,
    ) -> Option<()> {
        let reach = piece.reach();
        let rect = self.cut(piece, rect, reach, 2.0 * radii.largest() + 6.0 * f64::from(sigma))?;
        let color = premultiply(color, piece.opacity);
        let instance = Instance { extra: sigma.to_bits(), color, ..self.box_instance(piece, rect, radii) };
        let kind = Kind { shader: Shader::Shadow, image: None, is_large: false };
        self.batches.list_for(kind, reach, self.gap).push(instance);
        Some(())
    }

    #[inline]
    fn box_instance(&self, piece: &Piece<'_>, rect: Rect, radii: CornerRadii) -> Instance {
        let translation = piece.to_space.transform_point2(rect.min) - self.origin;
        Instance {
            transform: narrow(&DAffine2 { translation, ..piece.to_space }),
            size: rect.size().as_vec2().into(),
            shape: radii.0,
            slot: if piece.snaps { self.slot | SNAPS } else { self.slot },
            ..Instance::default()
        }
    }

    /// The rectangle, or if it is huge the part within `slack` of the window.
    #[inline]
    fn cut(&mut self, piece: &Piece<'_>, rect: Rect, reach: Rect, slack: f64) -> Option<Rect> {
        if reach.size().max_element() * self.scale <= HUGE {
            return Some(rect);
        }
        self.basis.window = self.basis.window.intersection(self.window);
        let shown = self.window.transform(&invert(self.basis.to_pixels * piece.to_space)?);
        Some(rect.intersection(shown.inflate(slack))).filter(|rect| rect.area() > 0.0)
    }

    fn write_stamp(&mut self, piece: &Piece<'_>, stamp: &Stamp, brush: &Brush) -> Option<()> {
        let color = Some(premultiply(brush.color, piece.opacity)).filter(|color| color[3] > 0)?;
        let paint = self.paint(piece, brush.source.as_deref(), || stamp.to_stamp.inverse())?;
        let to_space = self.basis.to_pixels.inverse() * stamp.placement;
        let shared = Instance {
            transform: narrow(&DAffine2 { translation: to_space.translation - self.origin, ..to_space }),
            color,
            slot: if stamp.snaps { self.slot | SNAPS } else { self.slot },
            record: paint.record,
            ..Instance::default()
        };
        let kind = Kind { shader: Shader::Mask(paint.kind), image: paint.image, is_large: false };
        let list = self.batches.list_for(kind, piece.reach(), self.gap);
        for (offset, mask) in &stamp.parts {
            list.extend(mask.patches().iter().map(|patch| {
                let min = patch.origin.as_vec2() + *offset;
                let max = min + patch.size.as_vec2();
                let (size, extra) =
                    patch.place.map_or(([0.0; 2], -1.0), |place| (place.origin.as_vec2().into(), place.layer as f32));
                Instance { shape: [min.x, min.y, max.x, max.y], size, extra: f32::to_bits(extra), ..shared }
            }));
        }
        Some(())
    }

    fn write_triangles(&mut self, piece: &Piece<'_>, triangles: &Triangles, brush: &Brush) -> Option<()> {
        let area = |[a, b, c]: [DVec2; 3]| (b - a).perp_dot(c - a).abs();
        let areas = triangles.iter().map(|t| DVec2::new(area(t.map(|c| c.position)), area(t.map(|c| c.brush_point))));
        let (first, areas) = (triangles.iter().next()?[0].brush_point, areas.sum::<DVec2>());
        // How much the mesh enlarges its brush decides the resolution of an image.
        let enlarged = DAffine2::from_scale(DVec2::splat((areas.x / areas.y).sqrt().clamp(1e-6, 1e6)));
        let as_brush_lies = Piece { to_space: piece.to_space * enlarged, ..*piece };
        let paint = self.paint(&as_brush_lies, brush.source.as_deref(), || DAffine2::from_translation(first))?;
        let (tint, origin, slot) = (premultiply(brush.color, piece.opacity), self.origin, self.slot);
        let kind = Kind { shader: Shader::Triangle(paint.kind), image: paint.image, is_large: false };
        self.batches.list_for(kind, piece.reach(), self.gap).extend(triangles.iter().map(|corners| {
            let [a, b, c] = corners.map(|corner| (piece.to_space.transform_point2(corner.position) - origin).as_vec2());
            let [u, v, w] = corners.map(|corner| (corner.brush_point - first).as_vec2());
            let [color, second_color, third] = corners.map(|corner| {
                let own = premultiply(corner.color, 1.0);
                std::array::from_fn(|i| ((u16::from(own[i]) * u16::from(tint[i]) + 127) / 255) as u8)
            });
            let (transform, shape, extra) =
                ([a.x, a.y, b.x, b.y, c.x, c.y], [v.x, v.y, w.x, w.y], u32::from_le_bytes(third));
            Instance { transform, size: u.into(), shape, extra, color, second_color, slot, record: paint.record }
        }));
        Some(())
    }

    /// Readies a brush for a quad whose coordinates go to the item's by `to_item`. `None` if it paints nothing.
    #[inline]
    fn paint(&mut self, piece: &Piece<'_>, source: Option<&Source>, to_item: impl Fn() -> DAffine2) -> Option<Paint> {
        let record = self.batches.records.len() as u32;
        let (kind, image) = match source {
            None => (BrushKind::Solid, None),
            Some(Source::Gradient(gradient)) => {
                brush::write_gradient(&mut self.batches.records, gradient, to_item())?;
                (BrushKind::Gradient, None)
            }
            Some(Source::Pattern(pattern)) => {
                let region = pattern.region.intersection(pattern.image.bounds());
                let to_image = invert(pattern.transform).filter(|_| region.area() > 0.0)? * to_item();
                let to_pixels = self.basis.to_pixels * piece.to_space * pattern.transform;
                let (texture, to_texels) =
                    self.images.texture(self.gpu, pattern, &to_pixels, self.window, self.basis)?;
                let (region, records) = (region.transform(&to_texels), &mut self.batches.records);
                brush::write_texture(records, to_texels * to_image, region, pattern.extend, pattern.sampling);
                (BrushKind::Image, Some(texture))
            }
            Some(Source::Wgsl(wgsl)) => {
                let kind = self.gpu.pipelines.custom_brush(&wgsl.code);
                let kind = kind.map_err(|error| self.fail(format!("its WGSL does not compile: {error}"))).ok()?;
                let to_unit = stretch(wgsl.bounds?, DVec2::ONE) * to_item();
                brush::write_values(&mut self.batches.records, to_unit, wgsl.bounds?.size(), wgsl.values);
                (kind, None)
            }
            Some(Source::Produced(produced)) if self.producers.contains(produced.producer) => {
                let size = produced.bounds?.size() * scales(&(self.basis.to_pixels * piece.to_space));
                let texture = self.images.produced(self.gpu, produced, size);
                let to_texels = stretch(produced.bounds?, texture.size.as_dvec2()) * to_item();
                brush::write_texture(
                    &mut self.batches.records,
                    to_texels,
                    texture.bounds(),
                    ExtendMode::Pad,
                    Sampling::Smooth,
                );
                self.basis.depend(Depends::Scale);
                (BrushKind::Image, Some(texture))
            }
            Some(Source::Produced(_)) => {
                self.fail("it paints with a producer that this renderer lacks; call `Renderer::set_producer`".into());
                return None;
            }
        };
        Some(Paint { kind, image, record })
    }

    fn fail(&mut self, cause: String) {
        self.gpu.failures.push((self.node, cause));
    }
}

/// Takes `rect` to the rectangle of this size at the origin.
fn stretch(rect: Rect, size: DVec2) -> DAffine2 {
    DAffine2::from_scale(size / rect.size()) * DAffine2::from_translation(-rect.min)
}

fn over(top: Color, bottom: Color) -> Color {
    if top.a == 255 {
        return top;
    }
    let (top, bottom) = (top.to_premultiplied(), bottom.to_premultiplied());
    Color::from_premultiplied(std::array::from_fn(|i| top[i] + bottom[i] * (1.0 - top[3])))
}
