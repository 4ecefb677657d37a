//! Meshes that a node draws as they are.

use std::sync::Arc;

use glam::DVec2;

use crate::{Color, Rect};

/// A corner of some [`Triangles`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Corner {
    /// Its place in the node's own space.
    pub position: DVec2,
    /// Its colour, which is blended across each triangle and multiplies the brush.
    pub color: Color,
    /// The point of the brush that shows here. For an untransformed pattern, that is a pixel of its image.
    pub brush_point: DVec2,
}

impl Corner {
    /// A corner that shows the brush as it lies under it.
    pub fn new(position: impl Into<DVec2>, color: Color) -> Self {
        let position = position.into();
        Self { position, color, brush_point: position }
    }
}

/// A triangle mesh. Clones share it. Its edges are not smoothed, so that neighbours meet without a seam.
#[derive(Clone, Debug, PartialEq)]
pub struct Triangles(Arc<Data>);

#[derive(Debug, PartialEq)]
struct Data {
    corners: Vec<Corner>,
    indices: Vec<u32>,
    bounds: Rect,
}

/// Why [`Triangles`] could not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TrianglesError {
    /// The last triangle is incomplete.
    #[error("a mesh needs three indices for each triangle, but got {0} in all")]
    Incomplete(usize),
    /// An index names no corner.
    #[error("index {0} is beyond the last corner of the mesh")]
    OutOfRange(u32),
    /// A corner has a NaN or an infinity in it.
    #[error("corner {0} of the mesh has a NaN or an infinity in it")]
    NonFinite(usize),
}

impl Triangles {
    /// A mesh with a triangle for each three indices, wound either way.
    pub fn new(corners: Vec<Corner>, indices: Vec<u32>) -> Result<Self, TrianglesError> {
        if !indices.len().is_multiple_of(3) {
            return Err(TrianglesError::Incomplete(indices.len()));
        }
        if let Some(&index) = indices.iter().find(|index| **index as usize >= corners.len()) {
            return Err(TrianglesError::OutOfRange(index));
        }
        if let Some(index) = corners.iter().position(|corner| !(corner.position + corner.brush_point).is_finite()) {
            return Err(TrianglesError::NonFinite(index));
        }
        let points = corners.iter().map(|corner| Rect::from_corners(corner.position, corner.position));
        let bounds = points.fold(Rect::NOTHING, Rect::union);
        Ok(Self(Arc::new(Data { corners, indices, bounds })))
    }

    /// The box around its corners.
    pub fn bounds(&self) -> Rect {
        self.0.bounds
    }

    /// The corners of each triangle.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = [&Corner; 3]> {
        self.0.indices.as_chunks().0.iter().map(|triangle| triangle.map(|index| &self.0.corners[index as usize]))
    }

    pub(crate) fn contains(&self, point: DVec2) -> bool {
        self.iter().any(|corners| {
            let [a, b, c] = corners.map(|corner| corner.position - point);
            let sides = [a.perp_dot(b), b.perp_dot(c), c.perp_dot(a)];
            sides.iter().any(|side| *side > 0.0) != sides.iter().any(|side| *side < 0.0)
        })
    }
}

/// A tessellated path, in white.
impl TryFrom<thumbtack_tessellate::Mesh> for Triangles {
    type Error = TrianglesError;

    fn try_from(mesh: thumbtack_tessellate::Mesh) -> Result<Self, TrianglesError> {
        let place = |vertex: &thumbtack_tessellate::Vertex| mesh.origin + vertex.position.as_dvec2();
        Self::new(mesh.vertices.iter().map(|vertex| Corner::new(place(vertex), Color::WHITE)).collect(), mesh.indices)
    }
}
