//! The three example applications, at full size, under a user's gestures.

#[allow(dead_code)]
#[path = "../../../examples/dashboard/app/mod.rs"]
mod dashboard;
#[allow(dead_code)]
#[path = "../../../examples/map/app/mod.rs"]
mod map;
#[allow(dead_code)]
#[path = "../../../examples/node_editor/app/mod.rs"]
mod node_editor;

use std::time::Instant;

use anyhow::{Context, Result, bail};
use thumbtack::prelude::*;

use crate::{
    engines::{
        ms_since,
        thumbtack::{Screen, Thumbtack},
    },
    measure::{mean, percentile},
};

pub const APPS: [&str; 3] = ["node_editor", "map", "dashboard"];
pub const GESTURES: [&str; 4] = ["hover", "drag", "zoom", "pan"];
const FRAMES: usize = 60;

/// The time until the app had loaded and drawn, and for each gesture the mean CPU, mean total and p99 total.
pub type Times = (f64, [[f64; 3]; 4]);

pub fn run(name: &str) -> Result<Times> {
    match name {
        "node_editor" => time(node_editor::build, |app| app.is_ready()),
        "map" => time(map::build, |app| app.is_ready()),
        "dashboard" => time(dashboard::build, |app| app.is_ready()),
        _ => bail!("there is no app named {name}"),
    }
}

struct Session<A: App> {
    screen: Screen,
    scene: Scene,
    inbox: Inbox<A::Message>,
    app: A,
}

impl<A: App> Session<A> {
    fn frame(&mut self, inputs: impl IntoIterator<Item = Input>) -> Result<(f64, f64)> {
        let timing = self.screen.frame(&mut self.scene, |scene| {
            inputs.into_iter().for_each(|input| _ = scene.handle_input(input));
            self.inbox.deliver(&mut self.app, scene);
            Ok(())
        })?;
        Ok((timing.cpu, timing.total))
    }

    /// Times a frame for each input, between untimed ones for `start` and `end`.
    fn gesture(&mut self, start: &[Input], step: impl Fn(f64) -> Input, end: &[Input]) -> Result<[f64; 3]> {
        self.frame(start.to_vec())?;
        let frames = (1..=FRAMES).map(|index| self.frame([step(index as f64)])).collect::<Result<Vec<_>>>()?;
        self.frame(end.to_vec())?;
        // Long enough for the picture to settle before the next gesture.
        (0..FRAMES).try_for_each(|_| self.frame([]).map(drop))?;
        let (cpu, total): (Vec<_>, Vec<_>) = frames.into_iter().unzip();
        Ok([mean(&cpu), mean(&total), percentile(&total, 0.99)])
    }

    fn centre_of(&mut self, name: &str) -> Result<DVec2> {
        let id = self.scene.find(name).with_context(|| format!("the app has no node named {name:?}"))?;
        let mut node = self.scene.node_mut(id);
        Ok(node.to_window().transform_point2(node.bounds().center()))
    }
}

fn time<A: App>(build: fn(&mut Scene, Sender<A::Message>) -> A, is_ready: fn(&A) -> bool) -> Result<Times> {
    let (screen, blank) = Thumbtack::empty()?;
    let (start, inbox, mut scene) = (Instant::now(), Inbox::new(|| ()), Scene::new(blank.size()));
    scene.set_background(Color::WHITE);
    let mut session = Session { app: build(&mut scene, inbox.sender()), screen, scene, inbox };
    while !is_ready(&session.app) {
        session.frame([])?;
    }
    session.frame([])?;
    let ready_ms = ms_since(start);

    let (mouse, button) = (PointerId::Mouse, PointerButton::Primary);
    let (centre, grip) = (session.centre_of("surface")?, session.centre_of("drag me")?);
    let to = |point: DVec2| Input::PointerMoved(mouse, point);
    let wheel = |x: f64, y: f64| Input::Wheel(WheelDelta::Pixels(DVec2::new(x, y)));
    let dragged = |step: f64| grip + DVec2::new(2.3, 1.1) * step;
    let release = Input::PointerUp(mouse, dragged(FRAMES as f64), button);
    let gestures = [
        session.gesture(&[], |step| to(centre + DVec2::new(7.0, 1.0) * (step - 30.0)), &[])?,
        session.gesture(&[to(grip), Input::PointerDown(mouse, grip, button)], |step| to(dragged(step)), &[release])?,
        session.gesture(&[to(centre)], |_| Input::Pinch(1.02), &[])?,
        session.gesture(&[], |_| wheel(-6.3, -3.7), &[])?,
    ];
    Ok((ready_ms, gestures))
}
