//! Styles, scripts, wrapping and zoom.

use thumbtack::prelude::*;

use super::Page;
use crate::kit::*;

pub const PAGE: Page = Page {
    name: "text",
    title: "Text",
    summary: "A label measures itself, wraps to its width and stays sharp under any transform. Resize the window.",
    build,
};

const PROSE: &str = "A sheet of paper pinned to a desk turns about its pin, wherever on the paper that is. \
    Move the pin, and the sheet comes along with everything that is drawn on it.";

/// Fills a card's stage.
type Sample = fn(&mut Scene, NodeId);

fn build(scene: &mut Scene, page: NodeId) {
    let samples: [(&str, &str, Sample); 4] = [
        ("Spans", "One label, in which each span has a style of its own.", spans),
        ("Scripts and emoji", "What the bundled font lacks comes from the fonts on this machine.", scripts),
        ("Wrapping", "Justified, centred in two lines, and cut to one.", wrapping),
        ("Zoom and rotation", "The same 12 px label at four scales, drawn at its size on screen.", zoom),
    ];
    for (index, (title, text, sample)) in samples.into_iter().enumerate() {
        let stage = card(scene, page, cell(index, [2, 2]), title, text);
        sample(scene, stage);
    }
}

fn spans(scene: &mut Scene, stage: NodeId) {
    let style = TextStyle::new;
    let dusk = Gradient::linear([0.0, 0.0], [1.0, 0.0]).colors([BLUE, VIOLET, RED]);
    let text = StyledText::new()
        .span("TYPOGRAPHY\n", style().size(11.0).weight(FontWeight::SEMIBOLD).letter_spacing(2.0).color(MUTED))
        .span("Pinned in place\n", style().size(36.0).weight(800).letter_spacing(-1.0).line_height(1.25).color(dusk))
        .plain("Mix ")
        .span("bold", style().bold())
        .plain(", ")
        .span("italic", style().italic())
        .plain(", ")
        .span("light", style().weight(FontWeight::LIGHT))
        .plain(" and ")
        .span("code", style().family("monospace").color(TEAL))
        .plain(" with ")
        .span("a link", style().underline().color(BLUE))
        .plain(" or ")
        .span("a slip", style().strikethrough().color(MUTED))
        .plain(".");
    let label = Label::new(text).size(16.0).line_height(1.5).color(INK).vertical_align(VerticalAlign::Center);
    add_in(scene, stage, label, cell(0, [1, 1]), 24.0);
}

fn scripts(scene: &mut Scene, stage: NodeId) {
    let greetings =
        ["Γειά σου, Привет", "مرحبا بالعالم", "שלום עולם 2048", "नमस्ते दुनिया", "你好，こんにちは", "📌 👋🏽 🌍 ❤️ 🇳🇴"];
    let grid = add_in(scene, stage, Group, cell(0, [1, 1]), 16.0);
    for (index, greeting) in greetings.into_iter().enumerate() {
        add_in(scene, grid, Label::new(greeting).size(20.0).color(INK).centered(), cell(index, [2, 3]), 0.0);
    }
}

fn wrapping(scene: &mut Scene, stage: NodeId) {
    let rows = add_in(scene, stage, Group, cell(0, [1, 1]), 14.0);
    let samples = [(TextAlign::Justify, 4, 0..3), (TextAlign::Center, 2, 3..5), (TextAlign::Start, 1, 5..6)];
    for (align, lines, span) in samples {
        let area = cell(span.start, [1, 6]).union(cell(span.end - 1, [1, 6]));
        let panel = add_in(scene, rows, Panel::new().fill(BACKDROP).radius(6.0), area, 3.0);
        let label = Label::new(PROSE).color(INK).align(align).vertical_align(VerticalAlign::Center).max_lines(lines);
        add_in(scene, panel, label, cell(0, [1, 1]), 10.0);
    }
}

fn zoom(scene: &mut Scene, stage: NodeId) {
    let group = centered(scene, stage, [340.0, 180.0]);
    let places = [(8.0, [40.0, 82.0], -0.14, BLUE), (3.0, [10.0, 44.0], -0.14, VIOLET)];
    let small = [(1.5, [200.0, 4.0], 0.3, TEAL), (1.0, [12.0, 16.0], 0.0, RED)];
    for (scale, position, angle, color) in places.into_iter().chain(small) {
        let label = Label::new("Sharp").size(12.0).weight(FontWeight::SEMIBOLD).color(color);
        scene.add(group, label).set_position(position).set_scale(scale).set_rotation(angle);
    }
}
