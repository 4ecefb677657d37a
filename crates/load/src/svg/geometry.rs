//! usvg's geometry as ours.

use glam::{DAffine2, DVec2};
use thumbtack_paint::{FillRule, LineCap, LineJoin, Path, Rect, Stroke};
use usvg::tiny_skia_path::{self, PathSegment};

pub fn point(x: f32, y: f32) -> DVec2 {
    DVec2::new(x.into(), y.into())
}

pub fn affine(t: usvg::Transform) -> DAffine2 {
    DAffine2::from_cols(point(t.sx, t.ky), point(t.kx, t.sy), point(t.tx, t.ty))
}

pub fn rect(rect: usvg::Rect) -> Rect {
    Rect { min: point(rect.left(), rect.top()), max: point(rect.right(), rect.bottom()) }
}

pub fn path(data: &tiny_skia_path::Path) -> Path {
    let at = |p: tiny_skia_path::Point| point(p.x, p.y);
    let mut path = Path::builder();
    for segment in data.segments() {
        match segment {
            PathSegment::MoveTo(to) => path.move_to(at(to)),
            PathSegment::LineTo(to) => path.line_to(at(to)),
            PathSegment::QuadTo(control, to) => path.quad_to(at(control), at(to)),
            PathSegment::CubicTo(first, second, to) => path.cubic_to(at(first), at(second), at(to)),
            PathSegment::Close => path.close(),
        };
    }
    path.build()
}

pub fn fill_rule(fill: &usvg::Fill) -> FillRule {
    match fill.rule() {
        usvg::FillRule::NonZero => FillRule::NonZero,
        usvg::FillRule::EvenOdd => FillRule::EvenOdd,
    }
}

pub fn stroke(stroke: &usvg::Stroke) -> Stroke {
    Stroke::new(stroke.width().get().into())
        .cap(match stroke.linecap() {
            usvg::LineCap::Butt => LineCap::Butt,
            usvg::LineCap::Round => LineCap::Round,
            usvg::LineCap::Square => LineCap::Square,
        })
        .join(match stroke.linejoin() {
            usvg::LineJoin::Miter => LineJoin::Miter,
            usvg::LineJoin::MiterClip => LineJoin::MiterClip,
            usvg::LineJoin::Round => LineJoin::Round,
            usvg::LineJoin::Bevel => LineJoin::Bevel,
        })
        .miter_limit(stroke.miterlimit().get().into())
        .dashes(stroke.dasharray().unwrap_or_default().iter().map(|&length| length.into()).collect::<Vec<_>>())
        .dash_offset(stroke.dashoffset().into())
}
