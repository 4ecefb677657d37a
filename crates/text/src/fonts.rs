//! The fonts of the process: the bundled one, the app's, and the system's once they are needed.

use std::sync::{
    Arc, LazyLock, Mutex, MutexGuard, PoisonError,
    atomic::{AtomicUsize, Ordering},
};

use fontique::{
    Blob, Collection, CollectionOptions, FallbackKey, FamilyId, FontInfo, GenericFamily, Script, SourceCache,
};
use parley::{FontContext, FontFamilyName};
use rustc_hash::FxHashMap;
use skrifa::{FontRef, Tag};

/// The bytes given to [`register_font`] hold no font.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("these bytes hold no font; give the contents of a .ttf, .otf or .ttc file (WOFF must be unpacked first)")]
#[non_exhaustive]
pub struct FontError;

/// Adds the fonts in a TrueType or OpenType file to every thread, and returns their family's name for
/// [`TextStyle::family`](crate::TextStyle::family). They also stand in, ahead of the system's fonts, wherever the
/// chosen family lacks a character.
///
/// Text that is already laid out keeps its fonts, so register yours first.
///
/// # Errors
///
/// If the bytes hold no font.
pub fn register_font(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<String, FontError> {
    let mut shared = shared();
    let family = shared.register(Blob::new(Arc::new(bytes))).ok_or(FontError)?;
    shared.publish();
    Ok(family)
}

/// A thread's copy of the fonts. Copies share the fonts' bytes.
#[derive(Clone)]
pub(crate) struct Fonts {
    pub context: FontContext,
    /// The families that follow the chosen ones: the bundled font, then the app's.
    fallbacks: Vec<FontFamilyName<'static>>,
    has_emoji: bool,
    has_system: bool,
    /// Which system family has each character that no fallback had.
    found: FxHashMap<char, Option<FamilyId>>,
    version: usize,
}

static VERSION: AtomicUsize = AtomicUsize::new(0);

fn shared() -> MutexGuard<'static, Fonts> {
    static SHARED: LazyLock<Mutex<Fonts>> = LazyLock::new(|| Mutex::new(Fonts::bundled()));
    SHARED.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Fonts {
    pub fn current() -> Self {
        shared().clone()
    }

    /// Catches up with what any thread has registered or loaded.
    pub fn refresh(&mut self) {
        if self.version != VERSION.load(Ordering::Acquire) {
            *self = Self::current();
        }
    }

    /// The families to try, in order, for a CSS family list. Naming one that is not here loads the system's.
    pub fn stack<'a>(&mut self, families: Option<&'a str>, emoji: bool) -> Vec<FontFamilyName<'a>> {
        let first = emoji.then_some(FontFamilyName::Generic(GenericFamily::Emoji));
        let chosen = families.into_iter().flat_map(FontFamilyName::parse_css_list).map_while(Result::ok);
        let mut stack = Vec::new();
        for family in first.into_iter().chain(chosen) {
            let is_here = match &family {
                FontFamilyName::Generic(GenericFamily::SansSerif) => {
                    stack.push(self.fallbacks[0].clone());
                    continue;
                }
                FontFamilyName::Generic(generic) => *generic == GenericFamily::Emoji && self.has_emoji,
                FontFamilyName::Named(name) => self.context.collection.family_id(name).is_some(),
            };
            if !is_here {
                self.load_system();
            }
            stack.push(family);
        }
        stack.extend(self.fallbacks.iter().cloned());
        stack
    }

    /// Returns whether this thread lacked the system's fonts until now.
    pub fn load_system(&mut self) -> bool {
        if self.has_system {
            return false;
        }
        let mut shared = shared();
        if !shared.has_system {
            let collection = &mut shared.context.collection;
            collection.load_system_fonts();
            // Among the Noto fonts, fontconfig picks Rashi, a script of religious commentary, for all Hebrew.
            if let Some(family) = collection.family_id("Noto Sans Hebrew") {
                collection.set_fallbacks(FallbackKey::new(Script::from_bytes(*b"Hebr"), None), std::iter::once(family));
            }
            shared.has_system = true;
            shared.publish();
        }
        *self = shared.clone();
        true
    }

    /// Any family that has `character`. The system suggests fonts by script, which symbols do not belong to.
    pub fn family_with(&mut self, character: char) -> Option<FontFamilyName<'static>> {
        let FontContext { collection, source_cache } = &mut self.context;
        let id = *self.found.entry(character).or_insert_with(|| {
            let mut ids: Vec<FamilyId> = collection.generic_families(GenericFamily::SansSerif).collect();
            ids.extend(collection.family_ids());
            ids.into_iter().find(|&id| {
                let glyph = collection.family(id).and_then(|family| {
                    let font = family.default_font()?;
                    font.charmap_index().charmap(font.load(Some(source_cache))?.as_ref())?.map(character)
                });
                glyph.is_some_and(|glyph| glyph != 0)
            })
        });
        Some(FontFamilyName::Named(collection.family_name(id?)?.to_owned().into()))
    }

    fn bundled() -> Self {
        let collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
        let mut fonts = Self {
            context: FontContext { collection, source_cache: SourceCache::new_shared() },
            fallbacks: Vec::new(),
            has_emoji: false,
            has_system: false,
            found: FxHashMap::default(),
            version: 0,
        };
        for bytes in [damascene_fonts_inter::INTER_VARIABLE, damascene_fonts_inter::INTER_VARIABLE_ITALIC] {
            fonts.register(Blob::new(Arc::new(bytes)));
        }
        fonts
    }

    /// Returns the name of the file's first family.
    fn register(&mut self, file: Blob<u8>) -> Option<String> {
        let collection = &mut self.context.collection;
        let mut families = collection.register_fonts(file.clone(), None);
        families.sort_by_key(|(_, fonts)| fonts.first().map(FontInfo::index));
        for (id, fonts) in &families {
            let name = FontFamilyName::Named(collection.family_name(*id)?.to_owned().into());
            if self.fallbacks.contains(&name) {
                continue;
            }
            if fonts.iter().any(|font| has_color(file.as_ref(), font.index())) {
                collection.append_generic_families(GenericFamily::Emoji, std::iter::once(*id));
                self.has_emoji = true;
                // Ahead of text fonts that have plain drawings of the same emoji.
                self.fallbacks.insert(1, name);
            } else {
                self.fallbacks.push(name);
            }
        }
        collection.family_name(families.first()?.0).map(str::to_owned)
    }

    fn publish(&mut self) {
        self.version += 1;
        VERSION.store(self.version, Ordering::Release);
    }
}

fn has_color(file: &[u8], index: u32) -> bool {
    FontRef::from_index(file, index)
        .is_ok_and(|font| [b"COLR", b"CBDT", b"sbix"].iter().any(|tag| font.table_data(Tag::new(tag)).is_some()))
}
