//! The game's state, its HUD and its settings panel.

use std::time::Duration;

use thumbtack::prelude::*;

use crate::world::View;

const NAME: &str = "Tide pool";
const PALETTES: [(&str, f64); 3] = [("Glacier", 0.62), ("Ember", 0.0), ("Orchid", 0.8)];
const PIXELS_PER_DEGREE: f64 = 2.0;
const MARGIN: f64 = 24.0;
const READOUT_INTERVAL: Duration = Duration::from_millis(500);

pub enum Message {
    Running(bool),
    Swell(f64),
    Speed(f64),
    Palette(usize),
    ResetCamera,
}

pub struct Game {
    pub view: View,
    pub is_running: bool,
    /// What the UI's last frame sent to the GPU.
    pub bytes_uploaded: usize,
    speed: f64,
    stepped_at: Duration,
    readout_at: Duration,
    readout: Handle<Label>,
    compass: NodeId,
    running: Handle<Switch>,
}

impl Game {
    pub fn new(scene: &mut Scene, sender: &Sender<Message>) -> Self {
        scene.set_theme(Theme::dark().with_accent(Color::hex(0x7dd3fc)));
        let (title, readout) = add_hud(scene);
        let (compass, running) = (add_compass(scene), add_settings(scene, sender, title));
        let (view, bytes_uploaded, stepped_at, readout_at) = Default::default();
        Self { view, is_running: true, bytes_uploaded, speed: 1.0, stepped_at, readout_at, readout, compass, running }
    }

    /// Moves the waves on, and makes the HUD follow.
    pub fn step(&mut self, scene: &mut Scene) {
        let now = scene.now();
        let elapsed = now - std::mem::replace(&mut self.stepped_at, now);
        if self.is_running {
            self.view.time += self.speed * elapsed.as_secs_f64();
        }
        let heading = self.view.yaw.to_degrees().rem_euclid(360.0);
        scene.node_mut(self.compass).set_position([(-heading * PIXELS_PER_DEGREE).round(), 0.0]);
        if now - self.readout_at > READOUT_INTERVAL {
            self.readout_at = now;
            scene.node_mut(self.readout).set_text(format!("The UI uploaded {} bytes last frame", self.bytes_uploaded));
        }
    }
}

impl App for Game {
    type Message = Message;

    fn update(&mut self, scene: &mut Scene, message: Message) {
        match message {
            Message::Running(is_running) => {
                (self.is_running, self.stepped_at) = (is_running, scene.now());
                scene.node_mut(self.running).set_on(is_running);
            }
            Message::Swell(swell) => self.view.swell = swell,
            Message::Speed(speed) => self.speed = speed,
            Message::Palette(index) => self.view.hue = PALETTES[index].1,
            Message::ResetCamera => {
                self.view = View { yaw: View::default().yaw, pitch: View::default().pitch, ..self.view }
            }
        }
        self.step(scene);
    }
}

fn glass(radius: f64) -> Panel {
    Panel::new().fill(Color::hex(0x0b1020).fade(0.8)).border(1.0, Color::WHITE.fade(0.14)).radius(radius)
}

fn caption(text: &str) -> Label {
    Label::new(text).size(13.0).color(Token::MutedText)
}

/// Returns the title and the readout. The HUD ignores hits, so a drag that starts on it is the host's.
fn add_hud(scene: &mut Scene) -> (Handle<Label>, Handle<Label>) {
    let mut corner = scene.add(Scene::ROOT, Group);
    let corner = corner.set_ignores_hits(true).set_position([MARGIN; 2]).set_layout(Flex::column().gap(2.0)).handle();
    let title = scene.add(corner, Label::new(NAME).size(28.0).bold()).handle();
    let readout = scene.add(corner, caption("")).handle();

    let mut hints = scene.add(Scene::ROOT, Group);
    hints.set_ignores_hits(true).dock(Anchors::BOTTOM_LEFT).set_position([MARGIN, -MARGIN]);
    let hints = hints.set_layout(Flex::row().gap(8.0).align(Align::Center)).handle();
    for (key, meaning) in [("Drag", "Orbit"), ("Space", "Pause")] {
        let cap = scene.add(hints, glass(6.0)).set_layout(Flex::row().padding([8.0, 4.0])).handle();
        scene.add(cap, Label::new(key).size(12.0).bold());
        scene.add(hints, caption(meaning)).set_margin(Insets::new(0.0, 0.0, 12.0, 0.0));
    }
    (title, readout)
}

/// Returns the tape that slides behind the compass's window.
fn add_compass(scene: &mut Scene) -> NodeId {
    let mut frame = scene.add(Scene::ROOT, glass(18.0));
    frame.set_size([300.0, 36.0]).dock(Anchors::TOP).set_position([0.0, MARGIN]);
    let frame = frame.set_clip(Clip::rounded(18.0)).set_ignores_hits(true).set_accessible_hidden(true).handle();
    let tape = scene.add(frame, Group).dock(Anchors::CENTER).handle();
    for step in -6..30_i32 {
        let mark = match step.rem_euclid(3) {
            0 => {
                let name = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"][step.rem_euclid(24) as usize / 3];
                scene.add(tape, Label::new(name).size(13.0).bold()).handle().id()
            }
            _ => scene.add(tape, Panel::new().fill(Token::Border)).set_size([1.0, 8.0]).handle().id(),
        };
        scene.node_mut(mark).set_pivot([0.5, 0.5]).set_position([f64::from(step * 15) * PIXELS_PER_DEGREE, 0.0]);
    }
    let needle = Shape::new(Path::polygon([[-6.0, 0.0], [6.0, 0.0], [0.0, 7.0]])).fill(Token::Accent);
    scene.add(frame, needle).set_position([150.0, 0.0]);
    tape.id()
}

/// Returns the switch that says whether the waves run.
fn add_settings(scene: &mut Scene, sender: &Sender<Message>, title: Handle<Label>) -> Handle<Switch> {
    let mut panel = scene.add(Scene::ROOT, glass(14.0).shadow(Shadow::new(Color::BLACK.fade(0.4), [0.0, 12.0], 32.0)));
    panel.dock(Anchors::TOP_RIGHT).set_position([-MARGIN, MARGIN]).set_width(240.0);
    let panel = panel.set_layout(Flex::column().padding(20.0).gap(16.0)).handle().id();
    scene.add(panel, Label::new("Settings").size(17.0).bold()).set_accessible_role(Role::Heading);

    labelled(scene, panel, "Name", TextField::new().with_text(NAME))
        .on(move |TextChanged(name): &TextChanged, cx| cx.scene().node_mut(title).set_text(name.as_str()));
    labelled(scene, panel, "Swell", Slider::new(0.0..=1.0).with_value(View::default().swell))
        .on(sending(sender, |&ValueChanged(swell)| Message::Swell(swell)));
    labelled(scene, panel, "Speed", Slider::new(0.2..=4.0).with_value(1.0))
        .on(sending(sender, |&ValueChanged(speed)| Message::Speed(speed)));
    labelled(scene, panel, "Palette", RadioGroup::new(PALETTES.map(|(name, _)| name)).with_chosen(0))
        .on(sending(sender, |&OptionChosen(index)| Message::Palette(index)));
    let mut running = scene.add(panel, Switch::new("Waves run").on(true));
    let running = running.on(sending(sender, |&Toggled(is_on)| Message::Running(is_on))).handle();
    scene.add(panel, Button::new("Reset camera")).on(sending(sender, |_: &Clicked| Message::ResetCamera));
    running
}

fn labelled<'a, T: Node>(scene: &'a mut Scene, parent: NodeId, name: &str, control: T) -> NodeMut<'a, T> {
    let field = scene.add(parent, Group).set_layout(Flex::column().gap(6.0)).handle();
    let name = scene.add(field, caption(name)).handle();
    let mut control = scene.add(field, control);
    control.set_labelled_by(name);
    control
}

/// A handler that turns its event into a message.
fn sending<E>(sender: &Sender<Message>, message: fn(&E) -> Message) -> impl FnMut(&E, &mut EventContext) + use<E> {
    let sender = sender.clone();
    move |event, _| sender.send(message(event))
}
