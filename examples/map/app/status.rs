//! The card that says how loading is going, or why it failed.

use thumbtack::prelude::*;

use super::kit;

pub struct Status {
    card: Handle<Panel>,
    heading: Handle<Label>,
    bar: Handle<Progress>,
    /// The cause, and a button to put it away.
    failure: Handle<Group>,
    cause: Handle<Label>,
}

impl Status {
    pub fn new(scene: &mut Scene) -> Self {
        let card = kit::card(scene, Anchors::CENTER, Flex::column().gap(12.0).padding(20.0));
        scene.node_mut(card).set_width(380.0);
        let heading = scene.add(card, kit::heading("")).handle();
        let bar = scene.add(card, Progress::bar(0.0)).set_labelled_by(heading).handle();
        let failure = scene.add(card, Group).set_layout(Flex::column().gap(12.0)).handle();
        let cause = scene.add(failure, Label::new("").color(Token::Danger).max_lines(8)).handle();
        scene.add(failure, kit::caption("Drop another SVG on the window to try again."));
        let mut dismiss = scene.add(failure, Button::new("Dismiss"));
        dismiss.set_align_self(Align::End).on(move |_: &Clicked, cx| _ = cx.scene().node_mut(card).set_visible(false));
        Self { card, heading, bar, failure, cause }
    }

    pub fn begin(&self, scene: &mut Scene, heading: &str) {
        self.show(scene, heading, false);
        self.advance(scene, None);
    }

    pub fn advance(&self, scene: &mut Scene, share: Option<f64>) {
        match share {
            Some(share) => scene.node_mut(self.bar).set_fraction(share),
            None => scene.node_mut(self.bar).set_indeterminate(),
        }
    }

    pub fn fail(&self, scene: &mut Scene, cause: &str) {
        self.show(scene, "That file could not be opened", true);
        self.advance(scene, Some(0.0));
        scene.node_mut(self.cause).set_text(cause);
    }

    pub fn hide(&self, scene: &mut Scene) {
        scene.node_mut(self.card).set_visible(false);
    }

    fn show(&self, scene: &mut Scene, heading: &str, has_failed: bool) {
        scene.node_mut(self.card).set_visible(true);
        scene.node_mut(self.heading).set_text(heading);
        scene.node_mut(self.bar).set_visible(!has_failed);
        scene.node_mut(self.failure).set_visible(has_failed);
    }
}
