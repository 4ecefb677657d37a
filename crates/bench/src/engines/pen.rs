//! Drawing a model with the immediate-mode calls that the vello renderers share.

use kurbo::{Affine, BezPath, Cap, Join, Rect, Shape, Size, Stroke, Vec2};
use peniko::{Color, Fill};

use crate::{
    lettering,
    model::{Clip, ICON, INK, Look, Model, Node, Rgb, SHADOW, Step, VIEW},
    table,
};

/// How far a rounded box's curves may be from true arcs. It gives one cubic a corner.
const TOLERANCE: f64 = 0.1;

pub trait Pen {
    fn set_transform(&mut self, to_pixels: Affine);
    fn fill(&mut self, path: &BezPath, rule: Fill, color: Color);
    fn fill_rect(&mut self, rect: Rect, color: Color);
    fn stroke(&mut self, path: &BezPath, stroke: Stroke, color: Color);
    fn shadow(&mut self, rect: Rect, radius: f64, sigma: f64, color: Color);
    fn push_clip(&mut self, path: &BezPath);
    fn pop_clip(&mut self);
    fn push_layer(&mut self, opacity: f32, blur: f32);
    fn pop_layer(&mut self);
}

/// The methods of [`Pen`] that vello_gpu and vello_cpu spell alike, for a type whose `scene` is either's.
macro_rules! sparse_strip_methods {
    ($common:ident) => {
        fn set_transform(&mut self, to_pixels: kurbo::Affine) {
            self.scene.set_transform(to_pixels);
        }

        fn fill(&mut self, path: &kurbo::BezPath, rule: peniko::Fill, color: peniko::Color) {
            self.scene.set_fill_rule(rule);
            self.scene.set_paint(color);
            self.scene.fill_path(path);
        }

        fn fill_rect(&mut self, rect: kurbo::Rect, color: peniko::Color) {
            self.scene.set_paint(color);
            self.scene.fill_rect(&rect);
        }

        fn stroke(&mut self, path: &kurbo::BezPath, stroke: kurbo::Stroke, color: peniko::Color) {
            self.scene.set_stroke(stroke);
            self.scene.set_paint(color);
            self.scene.stroke_path(path);
        }

        // This kind of clip needs no layer, so it is the faster of the two.
        fn push_clip(&mut self, path: &kurbo::BezPath) {
            self.scene.push_clip_path(path);
        }

        fn pop_clip(&mut self) {
            self.scene.pop_clip();
        }

        fn push_layer(&mut self, opacity: f32, blur: f32) {
            use $common::filter_effects::{Filter, FilterFunction};
            let filter = (blur > 0.0).then(|| Filter::from_function(FilterFunction::Blur { radius: blur }));
            self.scene.push_layer(None, None, Some(opacity), None, filter);
        }

        fn pop_layer(&mut self) {
            self.scene.pop_layer();
        }
    };
}
pub(super) use sparse_strip_methods;

/// Draws what is in view.
pub fn draw(model: &Model, pen: &mut impl Pen) {
    let mut rounded = RoundedBox::default();
    model.walk(|step| match step {
        Step::Enter(id, node, to_pixels) => {
            pen.set_transform(to_pixels);
            if has_layer(node) {
                pen.push_layer(node.opacity, node.blur);
            }
            match &node.clip {
                Some(Clip::Rounded(radius)) => pen.push_clip(rounded.path(node.size, *radius)),
                Some(Clip::Path(outline)) => pen.push_clip(&outline.path),
                None => {}
            }
            paint(node, to_pixels, model.scale_factor, &mut rounded, pen);
            has_layer(node) || node.clip.is_some() || !model.children[id].is_empty()
        }
        Step::Leave(node) => {
            if node.clip.is_some() {
                pen.pop_clip();
            }
            if has_layer(node) {
                pen.pop_layer();
            }
            true
        }
    });
}

fn has_layer(node: &Node) -> bool {
    node.opacity < 1.0 || node.blur > 0.0
}

fn paint(node: &Node, to_pixels: Affine, scale_factor: f64, rounded: &mut RoundedBox, pen: &mut impl Pen) {
    match &node.look {
        Look::Group => {}
        Look::Box { radius, shadow } => {
            if *shadow {
                let (alpha, fall, sigma) = SHADOW;
                let rect = node.size.to_rect() + Vec2::new(0.0, fall);
                pen.shadow(rect, *radius, sigma, Color::from_rgba8(0, 0, 0, alpha));
            }
            if *radius == 0.0 {
                pen.fill_rect(node.size.to_rect(), color(node.color));
            } else {
                pen.fill(rounded.path(node.size, *radius), Fill::NonZero, color(node.color));
            }
        }
        Look::Path { outline, even_odd, border } => {
            pen.fill(&outline.path, if *even_odd { Fill::EvenOdd } else { Fill::NonZero }, color(node.color));
            if *border {
                let hairline = Stroke::new(scale_factor / to_pixels.determinant().sqrt());
                pen.stroke(&outline.path, hairline.with_join(Join::Bevel).with_caps(Cap::Butt), color(INK));
            }
        }
        // The rest are drawn only to check pictures, and so in the plainest way.
        Look::Text(text) => pen.fill(&lettering::outline(text), Fill::NonZero, color(node.color)),
        Look::Icon => pen.fill(&BezPath::from_svg(ICON).expect("the icon is valid"), Fill::NonZero, color(node.color)),
        Look::Table { rows, offset } => {
            for (row, top) in table::rows_in_view(*rows, *offset, node.size.height) {
                let to_pixels = to_pixels.pre_translate(Vec2::new(0.0, top));
                if row % 2 == 1 {
                    pen.set_transform(to_pixels);
                    pen.fill_rect(Rect::new(0.0, 0.0, node.size.width, table::ROW_HEIGHT), color(table::STRIPE));
                }
                for column in 0..table::COLUMNS {
                    pen.set_transform(to_pixels.pre_translate(table::text_position(column)));
                    pen.fill(&lettering::outline(&table::text(row, column)), Fill::NonZero, color(INK));
                }
            }
        }
        Look::File(file) => {
            for shape in &file.shapes {
                let to_pixels = to_pixels * shape.to_parent(VIEW);
                pen.set_transform(to_pixels);
                paint(shape, to_pixels, scale_factor, rounded, pen);
            }
        }
    }
}

fn color([r, g, b]: Rgb) -> Color {
    Color::from_rgb8(r, g, b)
}

/// The path of a rounded box, kept for as long as the boxes are alike.
#[derive(Default)]
struct RoundedBox {
    shape: (Size, f64),
    path: BezPath,
}

impl RoundedBox {
    fn path(&mut self, size: Size, radius: f64) -> &BezPath {
        if self.shape != (size, radius) {
            self.shape = (size, radius);
            self.path.truncate(0);
            self.path.extend(size.to_rounded_rect(radius).path_elements(TOLERANCE));
        }
        &self.path
    }
}
