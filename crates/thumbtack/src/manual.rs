//! Compiles and runs every Rust snippet of the manual as a doctest.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {
        $(#[doc = include_str!(concat!("../../../", $path))] mod $name {})*
    };
}

pages! {
    accessibility: "docs/accessibility.md",
    animation: "docs/animation.md",
    custom_nodes: "docs/custom-nodes.md",
    embedding: "docs/embedding.md",
    input: "docs/input.md",
    testing: "docs/testing.md",
    controls: "docs/controls.md",
    themes: "docs/themes.md",
    drawing: "docs/drawing.md",
    layout: "docs/layout.md",
    placement: "docs/placement.md",
    popups: "docs/popups.md",
    views: "docs/views.md",
    text: "docs/text.md",
    windows: "docs/windows.md",
}
