//! Compiles and runs every Rust snippet of the manual as a doctest.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {
        $(#[doc = include_str!(concat!("../../../", $path))] mod $name {})*
    };
}

pages! {
    placement: "docs/placement.md",
    text: "docs/text.md",
    windows: "docs/windows.md",
}
