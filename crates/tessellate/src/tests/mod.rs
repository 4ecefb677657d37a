//! Slow, obvious references, and the tests that are held against them.

mod fills;
mod meshes;
mod paths;
mod strokes;
mod windows;

use fastrand::Rng;

use crate::*;

const RULES: [FillRule; 2] = [FillRule::NonZero, FillRule::EvenOdd];

fn svg(data: &str) -> Path {
    Path::from_svg(data).unwrap()
}

fn point(rng: &mut Rng, side: f64) -> DVec2 {
    DVec2::new(rng.f64(), rng.f64()) * side
}

/// Lines and curves in a square. One path in three keeps to a coarse grid, which makes edges coincide and curves cusp.
fn random_path(rng: &mut Rng, side: f64) -> Path {
    let grid = rng.u8(..3) == 0;
    let at = |rng: &mut Rng| if grid { point(rng, 5.0).floor() * side / 4.0 } else { point(rng, side) };
    let mut path = Path::builder();
    for _ in 0..rng.u8(1..=2) {
        path.move_to(at(rng));
        for _ in 0..rng.u8(1..=5) {
            match rng.u8(..4) {
                0 => path.cubic_to(at(rng), at(rng), at(rng)),
                1 => path.quad_to(at(rng), at(rng)),
                _ => path.line_to(at(rng)),
            };
        }
        if rng.bool() {
            path.close();
        }
    }
    path.build()
}

fn random_stroke(rng: &mut Rng) -> Stroke {
    let width = [0.3, 1.0, 3.0, 12.0][rng.usize(..4)];
    let stroke = if rng.u8(..4) == 0 { Stroke::hairline(width) } else { Stroke::new(width) }
        .cap([LineCap::Butt, LineCap::Round, LineCap::Square][rng.usize(..3)])
        .join([LineJoin::Miter, LineJoin::MiterClip, LineJoin::Round, LineJoin::Bevel][rng.usize(..4)]);
    match rng.u8(..4) {
        0 => stroke.dashes([rng.f64() * 9.0, 1.0 + rng.f64() * 9.0]).dash_offset(rng.f64() * 40.0 - 20.0),
        1 => stroke.start(rng.f64() / 2.0).end(0.5 + rng.f64() / 2.0),
        _ => stroke,
    }
}

fn random_style(rng: &mut Rng) -> Style {
    if rng.bool() { RULES[rng.usize(..2)].into() } else { random_stroke(rng).into() }
}

/// Each subpath as points, with `steps` to a curve. A closed one ends on its first point.
fn polylines(path: &Path, steps: u32) -> Vec<Vec<DVec2>> {
    let mut lines: Vec<Vec<DVec2>> = Vec::new();
    for segment in path.segments() {
        if let Segment::MoveTo(to) = segment {
            lines.push(vec![to]);
        }
        let line = lines.last_mut().unwrap();
        let from = line[line.len() - 1];
        let quad = |a: DVec2, b: DVec2, c: DVec2, t| a.lerp(b, t).lerp(b.lerp(c, t), t);
        let times = (1..=steps).map(|step| f64::from(step) / f64::from(steps));
        match segment {
            Segment::MoveTo(_) => {}
            Segment::LineTo(to) => line.push(to),
            Segment::Close => line.push(line[0]),
            Segment::QuadTo(b, c) => line.extend(times.map(|t| quad(from, b, c, t))),
            Segment::CubicTo(b, c, d) => line.extend(times.map(|t| quad(from, b, c, t).lerp(quad(b, c, d, t), t))),
        }
    }
    lines
}

fn sides(polygon: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// Where the polygons cross the height `y`, and which way.
fn crossings(polygons: &[Vec<DVec2>], y: f64) -> Vec<(f64, i32)> {
    let crossing = polygons.iter().flat_map(|polygon| sides(polygon)).filter(|(a, b)| (a.y <= y) != (b.y <= y));
    crossing.map(|(a, b)| (a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y), if a.y < b.y { 1 } else { -1 })).collect()
}

fn encloses(crossings: &[(f64, i32)], rule: FillRule, x: f64) -> bool {
    let winding: i32 = crossings.iter().filter(|crossing| crossing.0 <= x).map(|crossing| crossing.1).sum();
    if rule == FillRule::EvenOdd { winding % 2 != 0 } else { winding != 0 }
}

fn distance_to(lines: &[Vec<DVec2>], point: DVec2) -> f64 {
    let to_segment = |ends: &[DVec2]| {
        let run = ends[1] - ends[0];
        let t = (point - ends[0]).dot(run) / run.length_squared().max(1e-30);
        point.distance(ends[0] + run * t.clamp(0.0, 1.0))
    };
    lines.iter().flat_map(|line| line.windows(2)).map(to_segment).fold(f64::INFINITY, f64::min)
}

/// The area of the part of a convex polygon that is inside `rect`.
fn area_within(polygon: &[DVec2], rect: Rect) -> f64 {
    let mut polygon = polygon.to_vec();
    for (normal, on) in [(DVec2::X, rect.min), (DVec2::Y, rect.min), (-DVec2::X, rect.max), (-DVec2::Y, rect.max)] {
        let kept = sides(&polygon).flat_map(|(a, b)| {
            let (from, to) = (normal.dot(a - on), normal.dot(b - on));
            [(from >= 0.0).then_some(a), ((from >= 0.0) != (to >= 0.0)).then(|| a.lerp(b, from / (from - to)))]
        });
        polygon = kept.flatten().collect();
    }
    sides(&polygon).map(|(a, b)| (a - rect.min).perp_dot(b - rect.min)).sum::<f64>().abs() / 2.0
}

fn triangles(mesh: &Mesh) -> impl Iterator<Item = [DVec2; 3]> {
    let corner = |index: u32| mesh.origin + mesh.vertices[index as usize].position.as_dvec2();
    mesh.indices.as_chunks().0.iter().map(move |triangle| triangle.map(corner))
}

fn mesh_area(mesh: &Mesh) -> f64 {
    triangles(mesh).map(|[a, b, c]| (b - a).perp_dot(c - a).abs() / 2.0).sum()
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

fn square(side: f64) -> Rect {
    Rect::new(0.0, 0.0, side, side)
}

fn pixels(window: Rect) -> impl Iterator<Item = IVec2> {
    let (min, max) = (window.min.as_ivec2(), window.max.as_ivec2());
    (min.y..max.y).flat_map(move |y| (min.x..max.x).map(move |x| IVec2::new(x, y)))
}

fn pixel_rect(pixel: IVec2) -> Rect {
    Rect::from_origin_size(pixel.as_dvec2(), DVec2::ONE)
}

/// The covered share of each pixel of a window.
#[derive(Debug, PartialEq)]
struct Picture {
    window: Rect,
    shares: Vec<f64>,
}

impl Picture {
    fn from_fn(window: Rect, share: impl FnMut(IVec2) -> f64) -> Self {
        Self { window, shares: pixels(window).map(share).collect() }
    }

    fn draw(path: &Path, style: impl Into<Style>, window: Rect) -> Self {
        Self::project(path, style, DAffine2::IDENTITY, window)
    }

    fn project(path: &Path, style: impl Into<Style>, projection: impl Into<Projection>, window: Rect) -> Self {
        Self::paste(&Rasterizer::default().cover(path, &style.into(), &projection.into(), window).unwrap(), window)
    }

    /// Also checks that patches do not overlap and put no ink outside the window.
    fn paste(coverage: &Coverage, window: Rect) -> Self {
        let mut picture = Self::from_fn(window, |_| 0.0);
        let mut taken = vec![false; picture.shares.len()];
        for patch in &coverage.patches {
            let rect = Rect::from_origin_size(patch.origin.as_dvec2(), patch.size.as_dvec2());
            for (offset, pixel) in pixels(rect).enumerate() {
                let alpha = patch.alphas.map_or(255, |start| coverage.alphas[start as usize + offset]);
                if window.contains(pixel.as_dvec2()) {
                    let index = picture.index(pixel);
                    assert!(!std::mem::replace(&mut taken[index], true), "patches overlap at {pixel}");
                    picture.shares[index] = f64::from(alpha) / 255.0;
                } else {
                    assert!(alpha == 0 && window.inflate(1.0).contains(pixel.as_dvec2()));
                }
            }
        }
        picture
    }

    /// Counts windings at 48 by 48 points in each pixel.
    fn supersample(path: &Path, rule: FillRule, window: Rect) -> Self {
        let polygons = polylines(path, 100);
        let offsets = || (0..48).map(|step| (f64::from(step) + 0.5) / 48.0);
        let mut rows = Vec::new();
        Self::from_fn(window, |pixel| {
            let corner = pixel.as_dvec2();
            if corner.x == window.min.x {
                rows = offsets().map(|y| crossings(&polygons, corner.y + y)).collect();
            }
            let inside = rows.iter().map(|row| offsets().filter(|x| encloses(row, rule, corner.x + x)).count());
            inside.sum::<usize>() as f64 / (48.0 * 48.0)
        })
    }

    /// Sums the exact areas of a mesh's triangles, so an overlap counts twice.
    fn of_mesh(mesh: &Mesh, window: Rect) -> Self {
        let mut picture = Self::from_fn(window, |_| 0.0);
        for [a, b, c] in triangles(mesh) {
            let bounds = Rect::from_corners(a, b).union(Rect::from_corners(c, c));
            for pixel in pixels(bounds.round_out().intersection(window)) {
                let index = picture.index(pixel);
                picture.shares[index] += area_within(&[a, b, c], pixel_rect(pixel));
            }
        }
        picture
    }

    fn index(&self, pixel: IVec2) -> usize {
        let inside = pixel.as_dvec2() - self.window.min;
        (inside.y * self.window.size().x + inside.x) as usize
    }

    fn at(&self, pixel: impl Into<IVec2>) -> f64 {
        self.shares[self.index(pixel.into())]
    }

    fn ink(&self) -> f64 {
        self.shares.iter().sum()
    }

    fn worst_error(&self, expected: &Self) -> f64 {
        self.shares.iter().zip(&expected.shares).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
    }

    /// The error at each pixel that `expected` covers in part.
    fn edge_errors(&self, expected: &Self) -> Vec<f64> {
        let on_edges = self.shares.iter().zip(&expected.shares).filter(|(_, share)| (0.001..0.999).contains(*share));
        on_edges.map(|(a, b)| (a - b).abs()).collect()
    }
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// One step of an alpha.
const LEVEL: f64 = 1.0001 / 255.0;
