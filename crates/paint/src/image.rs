//! Pixels that nodes draw.

use std::{fmt, sync::Arc};

use glam::UVec2;

use crate::{Color, Rect, next_id};

/// sRGB pixels with straight alpha. Clones share them, on the CPU and on the GPU.
///
/// To change the pixels, call [`Image::edit`] on the node's own image: the renderer then refills the texture
/// that it already has.
#[derive(Clone)]
pub struct Image {
    pixels: Arc<Vec<u8>>,
    size: UVec2,
    id: u64,
}

/// Why an [`Image`] could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ImageError {
    /// The pixels do not match the size.
    #[error("a {width}x{height} image needs at least one pixel and 4 bytes for each, but got {bytes} bytes")]
    WrongLength {
        /// The width given.
        width: u32,
        /// The height given.
        height: u32,
        /// How many bytes were given.
        bytes: usize,
    },
    /// The bytes are no PNG, JPEG, GIF or WebP, or need more than 512 MiB once decoded.
    #[error("cannot decode the image: {0}")]
    Decode(#[from] image::ImageError),
}

impl Image {
    /// An image from rows of red, green, blue and alpha bytes, top row first.
    pub fn from_rgba(width: u32, height: u32, pixels: Vec<u8>) -> Result<Self, ImageError> {
        if pixels.is_empty() || pixels.len() as u128 != u128::from(width) * u128::from(height) * 4 {
            return Err(ImageError::WrongLength { width, height, bytes: pixels.len() });
        }
        Ok(Self { pixels: Arc::new(pixels), size: UVec2::new(width, height), id: next_id() })
    }

    /// An image with the colour that `color` gives for each column and row. A side of 0 counts as 1.
    pub fn from_fn(width: u32, height: u32, mut color: impl FnMut(u32, u32) -> Color) -> Self {
        let size = UVec2::new(width, height).max(UVec2::ONE);
        let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y)));
        Self { pixels: Arc::new(places.flat_map(|(x, y)| color(x, y).to_array()).collect()), size, id: next_id() }
    }

    /// Decodes a PNG, JPEG, GIF (its first frame) or WebP, turned as its Exif data says.
    pub fn decode(bytes: &[u8]) -> Result<Self, ImageError> {
        use image::ImageDecoder;
        let reader = image::ImageReader::new(std::io::Cursor::new(bytes)).with_guessed_format();
        let mut decoder = reader.map_err(image::ImageError::from)?.into_decoder()?;
        let (width, height) = decoder.dimensions();
        image::Limits::default().reserve_buffer(width, height, image::ColorType::Rgba8)?;
        let orientation = decoder.orientation()?;
        let mut decoded = image::DynamicImage::from_decoder(decoder)?;
        decoded.apply_orientation(orientation);
        Self::from_rgba(decoded.width(), decoded.height(), decoded.into_rgba8().into_raw())
    }

    /// Width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The whole image, in its own pixels.
    pub fn bounds(&self) -> Rect {
        Rect::from_origin_size([0.0, 0.0], self.size.as_dvec2())
    }

    /// The bytes, as [`Image::from_rgba`] takes them.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// The colour of one pixel.
    ///
    /// # Panics
    /// If it is outside the image.
    pub fn pixel(&self, x: u32, y: u32) -> Color {
        assert!(x < self.size.x && y < self.size.y, "({x}, {y}) is outside {self:?}");
        let [r, g, b, a] = self.pixels.as_chunks().0[y as usize * self.size.x as usize + x as usize];
        Color::rgba(r, g, b, a)
    }

    /// The image as a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        use image::ImageEncoder;
        let mut png = Vec::new();
        image::codecs::png::PngEncoder::new(&mut png)
            .write_image(&self.pixels, self.size.x, self.size.y, image::ExtendedColorType::Rgba8)
            .expect("the size was checked, and writing to memory cannot fail");
        png
    }

    /// Writes the image as a PNG file.
    pub fn save_png(&self, path: impl AsRef<std::path::Path>) -> std::io::Result<()> {
        std::fs::write(path, self.to_png())
    }

    /// The bytes, to change. Clones keep the old pixels.
    pub fn edit(&mut self) -> &mut [u8] {
        self.id = next_id();
        Arc::make_mut(&mut self.pixels).as_mut_slice()
    }

    /// Names these pixels: clones share it, and an edit renews it.
    pub fn id(&self) -> u64 {
        self.id
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{})", self.size.x, self.size.y)
    }
}
