//! Turns outlines into the share of each pixel that they cover.
//!
//! Edges are clipped to the wanted *region* and sorted into bands of rows. Each band is drawn into a grid of cells,
//! one a pixel, and read out as patches. The region has a rim one pixel wide that is drawn but never read. Clipped
//! edges end there, so no pixel that is read can tell where the window was.

mod cells;
mod edges;
mod samples;
mod tiles;

use glam::{IVec2, UVec2};

use crate::outline::Outline;
use crate::{Error, Path, Projection, Rect, Style};
use cells::Cells;
use edges::Bands;
use tiles::{TILE, Tiles};

/// How far lines may stray from curves, in pixels.
const TOLERANCE: f64 = 0.06;
/// A result of at most this many pixels a side is one patch.
const SMALL: usize = 128;

/// The pixels that a path inks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    /// Rectangles that never overlap. Pixels outside them have no ink.
    pub patches: Vec<Patch>,
    /// How much of each pixel is covered, from 0 to 255, for the patches that say so.
    pub alphas: Vec<u8>,
}

/// A rectangle of pixels in a [`Coverage`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patch {
    /// Its least corner, in output pixels.
    pub origin: IVec2,
    /// Its width and height.
    pub size: UVec2,
    /// Where its tightly packed rows start in [`Coverage::alphas`], or `None` if every pixel is fully covered.
    pub alphas: Option<u32>,
}

impl Coverage {
    /// How much of one pixel is covered. This searches the patches, so walk them instead to read many pixels.
    pub fn alpha_at(&self, pixel: impl Into<IVec2>) -> u8 {
        let pixel = pixel.into();
        let alpha = |patch: &Patch| {
            let inside = pixel.wrapping_sub(patch.origin).as_uvec2();
            let alpha = |start| self.alphas[(start + inside.y * patch.size.x + inside.x) as usize];
            inside.cmplt(patch.size).all().then(|| patch.alphas.map_or(u8::MAX, alpha))
        };
        self.patches.iter().find_map(alpha).unwrap_or(0)
    }
}

/// Works out anti-aliased coverage on the CPU. Keep one and reuse it: it holds scratch space.
///
/// The fill rule is applied before a pixel is averaged, so contours that abut leave no seam and edges that coincide
/// do not darken. A pixel that the outline crosses once gets its exact area. One that it crosses several times gets
/// that area corrected by 64 samples. One that more than 256 edges cross gets the rule applied to its mean winding.
#[derive(Debug, Default)]
pub struct Rasterizer {
    outline: Outline,
    bands: Bands,
    cells: Cells,
    tiles: Tiles,
}

impl Rasterizer {
    /// The longest side of the part of a window that a path may cover, in pixels.
    pub const MAX_SIDE: u32 = 32_768;

    /// The coverage of a path inside `window`, which is in output pixels and is rounded outward.
    ///
    /// A result of at most 128 by 128 pixels is one patch, with an empty border one pixel wide added around it that
    /// may lie outside the window. A larger one is cut into bands 16 pixels high: patches at most 256 wide carry
    /// alphas along the outline, and solid ones fill the inside. Time and memory follow the length of the outline
    /// that shows. A pixel's value does not depend on the window. A transform that flattens the plane gives nothing.
    ///
    /// # Errors
    /// [`Error::NotFinite`] for a NaN or an infinity in the path, stroke or projection. [`Error::TooLarge`] if the
    /// path lands over 1e16 pixels from the origin, or if what shows of it is over 1e9 pixels from the origin or
    /// longer than [`Self::MAX_SIDE`].
    pub fn cover(
        &mut self,
        path: &Path,
        style: &Style,
        projection: &Projection,
        window: Rect,
    ) -> Result<Coverage, Error> {
        let window = window.round_out();
        self.outline.trace(path, style, projection, window.inflate(1.0), TOLERANCE)?;
        let region = self.outline.polygons.bounds().round_out().intersection(window);
        let mut coverage = Coverage::default();
        if window.is_nothing() || region.area() == 0.0 {
            return Ok(coverage);
        }
        if region.size().max_element() > Self::MAX_SIDE.into() || region.min.abs().max_element() > 1e9 {
            return Err(Error::TooLarge { what: "window", limit: "32768 pixels a side and 1e9 of the origin" });
        }
        let rimmed = region.inflate(1.0);
        let (origin, size, rule) = (rimmed.min.as_ivec2(), rimmed.size().as_uvec2(), self.outline.rule);
        let (width, height) = (size.x as usize, size.y as usize);
        let small = width.max(height) <= SMALL + 2;
        let band_height = if small { height.next_power_of_two() } else { TILE };
        self.bands.sort(&self.outline.polygons, rimmed, band_height);
        self.cells.resize(width, band_height.min(height));
        if small {
            self.bands.draw(0, &mut self.cells);
            coverage.alphas = vec![0; width * height];
            for (row, alphas) in coverage.alphas.chunks_exact_mut(width).enumerate() {
                self.cells.read(row, 0, &mut self.bands.winding_left_of(row), rule, alphas);
                (alphas[0], alphas[width - 1]) = (0, 0);
            }
            coverage.alphas[..width].fill(0);
            coverage.alphas[width * (height - 1)..].fill(0);
            coverage.patches.push(Patch { origin, size, alphas: Some(0) });
        } else {
            self.tiles.begin(origin, width, height);
            for band in 0..height.div_ceil(TILE) {
                self.bands.draw(band, &mut self.cells);
                let windings = std::array::from_fn(|row| self.bands.winding_left_of(band * TILE + row));
                self.tiles.read(band, &mut self.cells, windings, rule, &mut coverage);
            }
        }
        Ok(coverage)
    }
}
