//! What glyphs look like, read from their fonts and kept.

mod bitmap;
mod color;
mod outline;

use std::{cell::RefCell, sync::Arc};

use parley::FontData;
use rustc_hash::FxHashMap;
use skrifa::{FontRef, GlyphId, instance::NormalizedCoord};
use smallvec::SmallVec;
use thumbtack_paint::{Brush, Image, Path, Rect};

use crate::styled_text::SpanId;

/// A glyph for a font size of 1, with y down and the baseline at 0.
#[derive(Clone, Debug)]
pub(crate) enum Picture {
    Blank,
    Outline(Path),
    /// Back to front.
    Layers(Arc<[Layer]>),
    Bitmap(Arc<(Image, Rect)>),
}

#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub outline: Path,
    /// `None` takes the text's colour.
    pub brush: Option<Brush>,
}

/// A font at one point of its variations, with the bold and slant that it has to fake.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Instance {
    file: u64,
    index: u32,
    coords: SmallVec<[NormalizedCoord; 4]>,
    embolden: bool,
    slant_degrees: i8,
}

/// Gives the pictures of one run's glyphs.
pub(crate) struct Face<'a> {
    font: &'a FontData,
    instance: Instance,
}

impl<'a> Face<'a> {
    pub fn of(run: &parley::Run<'a, SpanId>) -> Self {
        let (font, synthesis) = (run.font(), run.synthesis());
        let instance = Instance {
            file: font.data.id(),
            index: font.index,
            coords: run.normalized_coords().iter().map(|coord| NormalizedCoord::from_bits(coord.to_bits())).collect(),
            embolden: synthesis.embolden(),
            slant_degrees: synthesis.skew().unwrap_or(0.0) as i8,
        };
        Self { font, instance }
    }

    pub fn picture(&self, glyph: u32) -> Picture {
        thread_local!(static CACHE: RefCell<Cache> = RefCell::default());
        let read = || self.read(GlyphId::new(glyph)).unwrap_or(Picture::Blank);
        CACHE.with_borrow_mut(|cache| cache.get((self.instance.clone(), glyph), read))
    }

    fn read(&self, glyph: GlyphId) -> Option<Picture> {
        let font = FontRef::from_index(self.font.data.as_ref(), self.font.index).ok()?;
        let Instance { coords, embolden, slant_degrees, .. } = &self.instance;
        (color::layers(&font, coords, glyph).map(|layers| Picture::Layers(layers.into())))
            .or_else(|| bitmap::read(&font, glyph).map(|bitmap| Picture::Bitmap(bitmap.into())))
            .or_else(|| outline::styled(&font, coords, glyph, *embolden, *slant_degrees).map(Picture::Outline))
    }
}

impl Picture {
    /// About how much memory it takes in the cache.
    fn bytes(&self) -> usize {
        let path = |path: &Path| 200 + 40 * path.segment_count();
        100 + match self {
            Self::Blank => 0,
            Self::Outline(outline) => path(outline),
            Self::Layers(layers) => layers.iter().map(|layer| path(&layer.outline)).sum(),
            Self::Bitmap(bitmap) => bitmap.0.pixels().len(),
        }
    }
}

type Key = (Instance, u32);

/// Two generations: when the young one is full the old one goes, and with it what nothing asked for meanwhile.
/// Text that is laid out holds its own pictures, so forgetting one never harms it.
#[derive(Default)]
struct Cache {
    young: FxHashMap<Key, Picture>,
    old: FxHashMap<Key, Picture>,
    young_bytes: usize,
}

impl Cache {
    const GENERATION_BYTES: usize = 8 << 20;

    fn get(&mut self, key: Key, read: impl FnOnce() -> Picture) -> Picture {
        if let Some(picture) = self.young.get(&key) {
            return picture.clone();
        }
        let picture = self.old.remove(&key).unwrap_or_else(read);
        if self.young_bytes > Self::GENERATION_BYTES {
            self.old = std::mem::take(&mut self.young);
            self.young_bytes = 0;
        }
        self.young_bytes += picture.bytes();
        self.young.insert(key, picture.clone());
        picture
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cache_is_bounded_and_keeps_what_is_in_use() {
        let instance = Instance { file: 0, index: 0, coords: SmallVec::new(), embolden: false, slant_degrees: 0 };
        let large = Picture::Bitmap(Arc::new((Image::from_rgba(128, 128, vec![0; 1 << 16]).unwrap(), Rect::default())));
        let (mut cache, mut reads_of_the_first) = (Cache::default(), 0);
        for glyph in 1..2000 {
            cache.get((instance.clone(), glyph), || large.clone());
            cache.get((instance.clone(), 0), || {
                reads_of_the_first += 1;
                Picture::Blank
            });
        }
        let held: usize = cache.young.values().chain(cache.old.values()).map(Picture::bytes).sum();
        assert!(held <= 2 * (Cache::GENERATION_BYTES + large.bytes()), "{held}");
        assert_eq!(reads_of_the_first, 1);
    }
}
