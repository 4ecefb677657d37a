//! Editable text, in both themes.

use thumbtack::prelude::*;

use super::Page;
use crate::kit::*;

pub const PAGE: Page = Page {
    name: "text-fields",
    title: "Text fields",
    summary: "Select by mouse or keys, undo, copy and paste, or compose with an input method.",
    build,
};

fn build(scene: &mut Scene, page: NodeId) {
    in_both_themes(scene, page, |scene, column| {
        let grid = Grid::columns([Track::Share(1.0); 2]).gap(14.0);
        let grid = scene.add(column, Group).set_layout(grid).handle().id();
        labelled(scene, grid, "Placeholder", TextField::new().placeholder("Search the docs"));
        labelled(scene, grid, "Password", TextField::password().with_text("correct horse"));
        labelled(
            scene,
            grid,
            "Long",
            TextField::new().with_text("A line that is much longer than its field has room for"),
        );
        labelled(scene, grid, "Number", NumberField::new(0.0..=500.0).step(0.25).with_value(19.5));
        labelled(scene, grid, "Invalid", TextField::new().with_text("ada@")).set_invalid(true);
        labelled(scene, grid, "Both directions", TextField::new().with_text("Hello שלום 123"));
        labelled(scene, grid, "Read-only", TextField::new().with_text("TT-2048-0001").read_only());
        labelled(scene, grid, "Disabled", TextField::new().with_text("Out of reach")).set_enabled(false);

        let line = |number| format!("{number}. Only the lines that are near the view are ever laid out.");
        let lines: Vec<String> = (1..=10_000).map(line).collect();
        labelled(scene, column, "Ten thousand lines", TextArea::new().rows(12).with_text(&lines.join("\n")));
    });
}
