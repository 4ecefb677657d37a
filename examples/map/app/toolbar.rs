//! The buttons in the corner.

use thumbtack::prelude::*;

use super::{Message, kit};

/// A label, an icon on a grid of 24, and what it asks for.
type Tool = (&'static str, &'static str, fn() -> Message);

const TOOLS: [Tool; 5] = [
    ("Zoom in", "M5 12h14M12 5v14", || Message::Zoom(2.0)),
    ("Zoom out", "M5 12h14", || Message::Zoom(0.5)),
    ("Show the whole map", "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5", || Message::ShowAll),
    ("Generate a new world", "M12 3a9 9 0 0 0 0 18a9 9 0 0 0 0-18c-5 5-5 13 0 18c5-5 5-13 0-18M3 12h18", || {
        Message::NewWorld
    }),
    ("Switch theme", "M11 4a8 8 0 1 0 9 9a6.5 6.5 0 0 1-9-9z", || Message::SwitchTheme),
];

pub fn add(scene: &mut Scene, sender: &Sender<Message>) {
    let card = kit::card(scene, Anchors::BOTTOM_RIGHT, Flex::column().gap(2.0).padding(4.0));
    for (label, icon, message) in TOOLS {
        let mut button = Button::new("").look(ButtonLook::Quiet);
        button.set_icon(Path::from_svg(icon).ok());
        let mut button = scene.add(card, button);
        let button = button.set_accessible_label(label).on(sender.relay(move |_: &Clicked| message())).handle();
        scene.add(button, Tooltip::new(label));
    }
}
