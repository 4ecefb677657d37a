//! Something on the map that has a name.

use std::sync::Arc;

use thumbtack::prelude::*;

/// How a place's name is written. Where names would collide, the earlier rank wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Country,
    Province,
    District,
    /// A part of an SVG that has a title.
    Titled,
    /// A part of an SVG with only an id, or not even that. It gets no label.
    Untitled,
}

pub struct Place {
    pub name: String,
    /// What it is and where, in words.
    pub caption: Arc<str>,
    pub rank: Rank,
    /// In the map's space.
    pub outline: Path,
    /// The box around its mainland, which leaves out far-flung islands.
    pub mainland: Rect,
    /// Where its name goes.
    pub heart: DVec2,
    /// The side of a square as large as its mainland.
    pub breadth: f64,
}

impl Place {
    pub fn new(name: String, caption: Arc<str>, rank: Rank, outline: Path) -> Self {
        let measured = rings(&outline).into_iter().map(|ring| (area_and_centroid(&ring), ring));
        let largest = measured.filter(|((area, _), _)| *area > 0.0).max_by(|a, b| a.0.0.total_cmp(&b.0.0));
        let (mainland, heart, breadth) = match largest {
            Some(((area, centroid), ring)) => {
                let bounds = ring.iter().fold(Rect::NOTHING, |bounds, &at| bounds.union(Rect::from_corners(at, at)));
                (bounds, middle_of_widest_span(&ring, centroid.y).unwrap_or(centroid), area.sqrt())
            }
            None => (outline.bounds(), outline.bounds().center(), outline.bounds().size().max_element()),
        };
        Self { name, caption, rank, outline, mainland, heart, breadth }
    }
}

/// Each subpath as a polygon. A curve's control points are near enough to it for placing a name.
fn rings(path: &Path) -> Vec<Vec<DVec2>> {
    let (mut rings, mut ring) = (Vec::new(), Vec::new());
    for segment in path.segments() {
        match segment {
            Segment::MoveTo(to) => rings.push(std::mem::replace(&mut ring, vec![to])),
            Segment::LineTo(to) => ring.push(to),
            Segment::QuadTo(control, to) => ring.extend([control, to]),
            Segment::CubicTo(first, second, to) => ring.extend([first, second, to]),
            Segment::Close => {}
        }
    }
    rings.push(ring);
    rings
}

fn sides(ring: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

fn area_and_centroid(ring: &[DVec2]) -> (f64, DVec2) {
    // Products of coordinates near 2e7 would lose the area of a small ring.
    let origin = ring.first().copied().unwrap_or_default();
    let (twice_area, moment) = sides(ring).fold((0.0, DVec2::ZERO), |(sum, moment), (from, to)| {
        let cross = (from - origin).perp_dot(to - origin);
        (sum + cross, moment + (from + to - 2.0 * origin) * cross)
    });
    (twice_area.abs() / 2.0, origin + moment / (3.0 * twice_area))
}

/// A centroid can lie outside a bent shape, but this point cannot.
fn middle_of_widest_span(ring: &[DVec2], y: f64) -> Option<DVec2> {
    let crossing = sides(ring).filter(|(from, to)| (from.y <= y) != (to.y <= y));
    let mut xs: Vec<f64> = crossing.map(|(from, to)| from.lerp(to, (y - from.y) / (to.y - from.y)).x).collect();
    xs.sort_by(f64::total_cmp);
    let widest = xs.chunks_exact(2).max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])))?;
    Some(DVec2::new(widest[0].midpoint(widest[1]), y))
}
