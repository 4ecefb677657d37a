//! Tests of input and time. Each runs on a plain stage, and on one that is turned, scaled and y-up.

mod animation;
mod clock;
mod curves;
mod focus;
mod gestures;
mod routing;
mod transitions;

use std::{
    any::Any,
    cell::RefCell,
    ops::{Deref, DerefMut},
    rc::Rc,
    time::Duration,
};

use glam::DVec2;
use thumbtack_paint::{Canvas, Color, FillRule, Path, YAxis};

use crate::*;

const MOUSE: PointerId = PointerId::Mouse;

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

fn linear(milliseconds: u64) -> Timing {
    Timing::Eased(ms(milliseconds), Easing::Linear)
}

#[track_caller]
fn assert_near(actual: DVec2, expected: [f64; 2]) {
    assert!(actual.abs_diff_eq(expected.into(), 1e-6), "{actual} is not {expected:?}");
}

/// A box with a colour and no behaviour.
struct Tile(Color);

impl Tile {
    const COLOR: Property<Color, Self> = Property::new("color", |tile| tile.0, |tile, color| tile.0 = color);
}

impl Node for Tile {
    fn paint(&self, canvas: &mut Canvas) {
        canvas.fill(&Path::rect(canvas.bounds()), FillRule::NonZero, self.0);
    }

    fn transitions(&self) -> Vec<AnyProperty> {
        vec![Self::COLOR.into()]
    }
}

/// A box whose [`Node::event`] is a closure, which may change its colour.
struct Reactor<F>(Tile, F);

impl<F: FnMut(&mut Color, &Event, &mut EventContext<'_>) + 'static> Node for Reactor<F> {
    fn paint(&self, canvas: &mut Canvas) {
        self.0.paint(canvas);
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        (self.1)(&mut self.0.0, event, cx);
    }
}

struct Log<T>(Rc<RefCell<Vec<T>>>);

impl<T> Log<T> {
    fn new() -> Self {
        Self(Rc::default())
    }

    fn writer(&self) -> impl Fn(T) + use<T> {
        let entries = self.0.clone();
        move |entry| entries.borrow_mut().push(entry)
    }

    fn take(&self) -> Vec<T> {
        self.0.take()
    }
}

/// A scene with a stage. Its methods take points of the stage's space.
struct Rig {
    scene: Scene,
    stage: NodeId,
    log: Log<&'static str>,
}

fn on_each_stage(test: impl Fn(&mut Rig)) {
    for transformed in [false, true] {
        println!("transformed: {transformed}");
        let mut scene = Scene::new([2000.0, 2000.0]);
        let mut stage = scene.add(Scene::ROOT, Group);
        stage.set_size([400.0, 400.0]);
        if transformed {
            stage.set_position([900.0, 300.0]).set_rotation(0.6).set_scale_xy([1.5, 1.25]).set_y_axis(YAxis::Up);
        }
        let stage = stage.handle().id();
        test(&mut Rig { scene, stage, log: Log::new() });
    }
}

impl Rig {
    fn tile(&mut self, parent: NodeId, frame: [f64; 4]) -> NodeId {
        self.add(parent, Tile(Color::BLACK)).set_frame(frame).handle().id()
    }

    fn staged(&mut self, frame: [f64; 4]) -> NodeId {
        self.tile(self.stage, frame)
    }

    fn colored(&mut self) -> Handle<Tile> {
        self.scene.add(self.stage, Tile(Color::BLACK)).set_size([50.0, 50.0]).handle()
    }

    fn reactor(
        &mut self,
        parent: NodeId,
        frame: [f64; 4],
        event: impl FnMut(&mut Color, &Event, &mut EventContext<'_>) + 'static,
    ) -> NodeId {
        self.add(parent, Reactor(Tile(Color::BLACK), event)).set_frame(frame).handle().id()
    }

    /// Logs `entry` whenever the node gets an `E`.
    fn note<E: Any>(&mut self, node: NodeId, entry: &'static str) {
        let write = self.log.writer();
        self.node_mut(node).on(move |_: &E, _| write(entry));
    }

    fn record<E: Any + Clone>(&mut self, node: NodeId) -> Log<E> {
        let log = Log::new();
        let write = log.writer();
        self.node_mut(node).on(move |event: &E, _| write(event.clone()));
        log
    }

    #[track_caller]
    fn expect(&self, entries: &[&str]) {
        assert_eq!(self.log.take(), entries);
    }

    fn window(&mut self, at: [f64; 2]) -> DVec2 {
        self.scene.node_mut(self.stage).to_window().transform_point2(at.into())
    }

    fn press(&mut self, pointer: PointerId, at: [f64; 2]) -> bool {
        let at = self.window(at);
        self.handle_input(Input::PointerDown(pointer, at, PointerButton::Primary))
    }

    fn slide(&mut self, pointer: PointerId, at: [f64; 2]) -> bool {
        let at = self.window(at);
        self.handle_input(Input::PointerMoved(pointer, at))
    }

    fn release(&mut self, pointer: PointerId, at: [f64; 2]) -> bool {
        let at = self.window(at);
        self.handle_input(Input::PointerUp(pointer, at, PointerButton::Primary))
    }

    fn tap(&mut self, at: [f64; 2]) {
        self.press(MOUSE, at);
        self.release(MOUSE, at);
    }

    fn key(&mut self, modifiers: Modifiers, key: Key) -> bool {
        let text = if let Key::Char(character) = key { Some(character.to_string()) } else { None };
        self.handle_input(Input::Modifiers(modifiers));
        self.handle_input(Input::KeyDown { key, text, repeat: false })
    }

    fn position(&self, node: NodeId) -> DVec2 {
        self.node(node).placement().position()
    }
}

impl Deref for Rig {
    type Target = Scene;

    fn deref(&self) -> &Scene {
        &self.scene
    }
}

impl DerefMut for Rig {
    fn deref_mut(&mut self) -> &mut Scene {
        &mut self.scene
    }
}

const SQUARE: [f64; 4] = [0.0, 0.0, 100.0, 100.0];
const INSIDE: [f64; 2] = [30.0, 30.0];
const OUTSIDE: [f64; 2] = [350.0, 350.0];

/// Every way in which a node stops taking input.
const VANISHINGS: [fn(&mut Scene, NodeId); 4] = [
    |scene, node| scene.remove(node),
    |scene, node| scene.detach(node),
    |scene, node| _ = scene.node_mut(node).set_visible(false),
    |scene, node| _ = scene.node_mut(node).set_enabled(false),
];
