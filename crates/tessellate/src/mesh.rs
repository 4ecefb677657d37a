//! Turns outlines into triangles.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec2};
use lyon_tessellation::{self as lyon, BuffersBuilder, FillOptions, FillTessellator, FillVertex, VertexBuffers};

use crate::outline::Outline;
use crate::{Error, FillRule, Path, Projection, Rect, Stroke, Style};

/// A corner of a triangle.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Vertex {
    /// In output pixels, relative to [`Mesh::origin`].
    pub position: Vec2,
}

/// Triangles that tile the ink without overlapping, so a translucent colour blends once.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// The middle of the mesh, in output pixels. Keeping it apart keeps `f32` precise far from the origin.
    pub origin: DVec2,
    /// The corners.
    pub vertices: Vec<Vertex>,
    /// Three indices into `vertices` for each triangle.
    pub indices: Vec<u32>,
}

/// Cuts paths into triangles. Keep one and reuse it: it holds scratch space.
#[derive(Default)]
pub struct Tessellator {
    outline: Outline,
    lyon: FillTessellator,
}

impl Tessellator {
    /// The tolerance of [`fill`](Self::fill) and [`stroke`](Self::stroke).
    pub const DEFAULT_TOLERANCE: f64 = 0.1;

    /// The triangles that fill a path, in its own units.
    ///
    /// # Errors
    /// As for [`tessellate`](Self::tessellate).
    pub fn fill(&mut self, path: &Path, rule: FillRule) -> Result<Mesh, Error> {
        self.tessellate(path, &rule.into(), &Projection::default(), Self::DEFAULT_TOLERANCE)
    }

    /// The triangles that stroke a path, in its own units.
    ///
    /// # Errors
    /// As for [`tessellate`](Self::tessellate).
    pub fn stroke(&mut self, path: &Path, stroke: &Stroke) -> Result<Mesh, Error> {
        self.tessellate(path, &stroke.clone().into(), &Projection::default(), Self::DEFAULT_TOLERANCE)
    }

    /// The triangles of a styled path, in output pixels.
    ///
    /// Their edges stray from curves by about `tolerance` pixels at most, or by a ten-millionth of the path's size if
    /// that is more, since `f32` holds no finer detail.
    ///
    /// # Errors
    /// [`Error::NotFinite`] for a NaN or an infinity in the path, stroke or projection. [`Error::TooLarge`] if the
    /// path lands over 1e16 pixels from the origin. [`Error::Tolerance`] unless the tolerance is positive.
    /// [`Error::Triangulation`] if rounding defeats the sweep.
    pub fn tessellate(
        &mut self,
        path: &Path,
        style: &Style,
        projection: &Projection,
        tolerance: f64,
    ) -> Result<Mesh, Error> {
        if !(tolerance > 0.0 && tolerance.is_finite()) {
            return Err(Error::Tolerance);
        }
        let size = path.bounds().transform(&projection.transform).size().max_element();
        let everywhere = Rect { min: DVec2::NEG_INFINITY, max: DVec2::INFINITY };
        self.outline.trace(path, style, projection, everywhere, tolerance.max(size * 1e-7).max(1e-6))?;
        let Outline { polygons, rule, .. } = &self.outline;
        if polygons.points.is_empty() {
            return Ok(Mesh::default());
        }
        let origin = polygons.bounds().center();
        let narrow = |point: &DVec2| lyon::math::Point::from((*point - origin).as_vec2().to_array());
        let rule = if *rule == FillRule::EvenOdd { lyon::FillRule::EvenOdd } else { lyon::FillRule::NonZero };
        // With only lines to cut, lyon's tolerance is how close to an edge a corner must be to count as on it.
        let options = FillOptions::tolerance((tolerance / 100.0).max(1e-6) as f32).with_fill_rule(rule);
        let mut buffers = VertexBuffers::<Vertex, u32>::new();
        let vertex = |vertex: FillVertex| Vertex { position: vertex.position().to_array().into() };
        let mut output = BuffersBuilder::new(&mut buffers, vertex);
        let mut builder = self.lyon.builder(&options, &mut output);
        for corners in polygons.iter() {
            builder.begin(narrow(&corners[0]));
            for corner in &corners[1..] {
                builder.line_to(narrow(corner));
            }
            builder.end(true);
        }
        builder.build().map_err(|error| Error::Triangulation(error.to_string()))?;
        unfold(&buffers.vertices, &mut buffers.indices);
        Ok(Mesh { origin, vertices: buffers.vertices, indices: buffers.indices })
    }
}

/// Mends triangles that lie folded over a neighbour.
///
/// In a narrow bend lyon sometimes draws a chord across the opposite side. It winds all triangles the same way, so a
/// fold shows as two that run along their shared edge in the same direction. Swapping that edge for the other diagonal
/// of the pair undoes it. Each swap lowers the total area, so this ends.
fn unfold(vertices: &[Vertex], indices: &mut [u32]) {
    let signed_area = |triangle: [u32; 3]| {
        let [a, b, c] = triangle.map(|index| vertices[index as usize].position.as_dvec2());
        (b - a).perp_dot(c - a)
    };
    let area = |pair: [[u32; 3]; 2]| signed_area(pair[0]).abs() + signed_area(pair[1]).abs();
    let from_corner = |indices: &[u32], at: usize| [0, 1, 2].map(|step| indices[at - at % 3 + (at + step) % 3]);
    let mut swapped = true;
    while std::mem::take(&mut swapped) {
        let key = |[from, to, _]: [u32; 3]| u64::from(from) << 32 | u64::from(to);
        let mut edges: Vec<_> = (0..indices.len()).map(|at| (key(from_corner(indices, at)), at)).collect();
        edges.sort_unstable_by_key(|edge| edge.0);
        for twins in edges.windows(2).filter(|twins| twins[0].0 == twins[1].0) {
            let places = [twins[0].1, twins[1].1];
            let old @ [[a, b, c], [_, _, d]] = places.map(|at| from_corner(indices, at));
            let new = [[a, c, d], [b, c, d]];
            if key(old[0]) == key(old[1]) && area(new) < area(old) * (1.0 - 1e-9) {
                for (at, [a, b, c]) in places.into_iter().zip(new) {
                    let wound = if signed_area([a, b, c]) <= 0.0 { [a, b, c] } else { [a, c, b] };
                    indices[at - at % 3..][..3].copy_from_slice(&wound);
                }
                swapped = true;
            }
        }
    }
}
