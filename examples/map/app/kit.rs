//! The few looks that the cards over the map share.

use thumbtack::prelude::*;

pub const CARD_WIDTH: f64 = 290.0;
/// Between a card and the window's edge.
const INSET: f64 = 16.0;

/// A card that floats near a corner or an edge of the window.
pub fn card(scene: &mut Scene, anchors: Anchors, layout: Flex) -> Handle<Panel> {
    let shadow = Shadow::new(Color::BLACK.with_alpha(0.18), [0.0, 2.0], 10.0);
    let panel = Panel::new().fill(Token::Surface).border(1.0, Token::Divider).radius(10.0).shadow(shadow);
    let mut card = scene.add(Scene::ROOT, panel);
    let inward = 1.0 - 2.0 * card.dock(anchors).placement().anchor_point();
    card.set_position(inward * INSET).set_layout(layout).handle()
}

pub fn heading(text: &str) -> Label {
    Label::new(text).size(17.0).weight(650).max_lines(1)
}

pub fn caption(text: &str) -> Label {
    Label::new(text).size(12.0).color(Token::MutedText)
}

/// A whole number with commas between its thousands.
pub fn grouped(number: f64) -> String {
    let digits = format!("{:.0}", number.abs());
    let mut text = String::from(if number <= -0.5 { "−" } else { "" });
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}
