//! The fonts that SVG text is drawn with.

use std::sync::{Arc, LazyLock};

use usvg::{
    FontdbResolver,
    fontdb::{Database, Family, Query},
};

/// The system's fonts. They are looked for when a file first has text.
static DATABASE: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    // The system's first choice for a generic family need not be installed.
    let serif = ["Times New Roman", "Liberation Serif", "Noto Serif", "DejaVu Serif"];
    let sans = ["Arial", "Helvetica", "Liberation Sans", "Noto Sans", "DejaVu Sans"];
    let mono = ["Courier New", "Liberation Mono", "Noto Sans Mono", "DejaVu Sans Mono"];
    fonts.set_serif_family(installed(&fonts, Family::Serif, &serif));
    fonts.set_sans_serif_family(installed(&fonts, Family::SansSerif, &sans));
    fonts.set_monospace_family(installed(&fonts, Family::Monospace, &mono));
    Arc::new(fonts)
});

pub static RESOLVER: LazyLock<FontdbResolver> = LazyLock::new(|| FontdbResolver::new(|| DATABASE.clone()));

pub fn any_installed() -> bool {
    !DATABASE.is_empty()
}

/// The name of the first family that is installed, or else of any.
fn installed(fonts: &Database, generic: Family<'_>, others: &[&str]) -> String {
    let families: Vec<_> = [generic].into_iter().chain(others.iter().map(|name| Family::Name(name))).collect();
    let found = fonts.query(&Query { families: &families, ..Query::default() }).and_then(|id| fonts.face(id));
    let face = found.or_else(|| fonts.faces().next());
    face.and_then(|face| face.families.first()).map(|(name, _)| name.clone()).unwrap_or_default()
}
