//! Compiles and runs every Rust snippet of the manual as a doctest.
//!
//! The crate's `README.md` and `docs` are links to the repository's, so that its package carries them.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {
        $(#[doc = include_str!(concat!("../", $path))] mod $name {})*
    };
}

pages! {
    readme: "README.md",
    getting_started: "docs/getting-started.md",
    other_engines: "docs/other-engines.md",
    costs: "docs/costs.md",
    scrolling: "docs/scrolling.md",
    accessibility: "docs/accessibility.md",
    animation: "docs/animation.md",
    custom_nodes: "docs/custom-nodes.md",
    embedding: "docs/embedding.md",
    inspector: "docs/inspector.md",
    input: "docs/input.md",
    testing: "docs/testing.md",
    controls: "docs/controls.md",
    themes: "docs/themes.md",
    drawing: "docs/drawing.md",
    layout: "docs/layout.md",
    placement: "docs/placement.md",
    popups: "docs/popups.md",
    views: "docs/views.md",
    scene_files: "docs/scene-files.md",
    svg: "docs/svg.md",
    text: "docs/text.md",
    windows: "docs/windows.md",
}
