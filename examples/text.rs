//! Spans, wrapping and an ellipsis. Resize the window: `cargo run --release --example text`.

use thumbtack::prelude::*;

const STORY: &str = "A label takes the size of its text. Once something sets its width, as this column does, it wraps \
                     and takes the height of its lines. With a limit on lines, the last ends in an ellipsis.";

fn main() -> Result<(), thumbtack::Error> {
    thumbtack::run(WindowOptions::new("Text").size([480.0, 340.0]), |scene, _| {
        let page = scene.add(Scene::ROOT, Group).dock(Anchors::STRETCH).handle();
        scene.node_mut(page).set_layout(Flex::column().gap(16.0).padding(24.0));

        let sunset = Gradient::linear([0.0, 0.0], [1.0, 0.0]).colors([Color::hex(0x8a6be8), Color::hex(0xe5484d)]);
        scene.add(page, Label::new("Glyphs are paths").size(40.0).bold().color(sunset));

        let spans = StyledText::from("A span can be ")
            .span("bold", TextStyle::new().bold())
            .plain(", ")
            .span("italic", TextStyle::new().italic())
            .plain(" or ")
            .span("underlined", TextStyle::new().underline().color(Token::Accent))
            .plain(".");
        scene.add(page, Label::new(spans).size(18.0));

        scene.add(page, Label::new(STORY).line_height(1.5));
        scene.add(page, Label::new(STORY).max_lines(1).color(Token::MutedText));
        scene.add(page, Label::new("Ελληνικά, русский, العربية, 日本語").size(18.0));
    })
}
