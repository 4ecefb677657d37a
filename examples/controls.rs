//! Controls in a grid, and an app that holds their state: `cargo run --release --example controls`.

use thumbtack::prelude::*;

struct Bill {
    amount: f64,
    tip_percent: f64,
    total: Handle<Label>,
}

enum Message {
    Amount(f64),
    Tip(f64),
    Dark(bool),
}

impl App for Bill {
    type Message = Message;

    fn update(&mut self, scene: &mut Scene, message: Message) {
        match message {
            Message::Amount(amount) => self.amount = amount,
            Message::Tip(percent) => self.tip_percent = percent,
            Message::Dark(is_dark) => scene.set_theme(if is_dark { Theme::dark() } else { Theme::light() }),
        }
        self.show_total(scene);
    }
}

impl Bill {
    fn new(scene: &mut Scene, sender: Sender<Message>) -> Self {
        let (amount, tip_percent) = (48.0, 15.0);
        let grid = Grid::columns([Track::Auto, Track::Fixed(200.0)]).gap(16.0).align(Align::Center);
        let form = scene.add(Scene::ROOT, Group).set_layout(grid).dock(Anchors::CENTER).handle();

        let (caption, to_app) = (scene.add(form, Label::new("Amount")).handle(), sender.clone());
        let mut field = scene.add(form, NumberField::new(0.0..=9999.0).step(0.5).with_value(amount));
        field.set_labelled_by(caption).on(move |&ValueChanged(amount), _| to_app.send(Message::Amount(amount)));

        let (caption, to_app) = (scene.add(form, Label::new("Tip")).handle(), sender.clone());
        let mut slider = scene.add(form, Slider::new(0.0..=30.0).step(1.0).with_value(tip_percent));
        slider.set_labelled_by(caption).on(move |&ValueChanged(percent), _| to_app.send(Message::Tip(percent)));

        let total = scene.add(form, Label::new("").size(20.0).bold()).set_grid_span([2, 1]).handle();
        let mut switch = scene.add(form, Switch::new("Dark theme"));
        switch.set_grid_span([2, 1]).on(move |&Toggled(is_dark), _| sender.send(Message::Dark(is_dark)));

        let bill = Self { amount, tip_percent, total };
        bill.show_total(scene);
        bill
    }

    fn show_total(&self, scene: &mut Scene) {
        let total = self.amount * (1.0 + self.tip_percent / 100.0);
        scene.node_mut(self.total).set_text(format!("{total:.2} with {}%", self.tip_percent));
    }
}

fn main() -> Result<(), thumbtack::Error> {
    thumbtack::run(WindowOptions::new("Controls").size([400.0, 280.0]), Bill::new)
}
