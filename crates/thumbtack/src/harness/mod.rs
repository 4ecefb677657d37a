//! Drives a scene in tests as a user would, with no window.

mod find;
mod keyboard;
mod pointer;
mod reader;
mod snapshot;

use std::time::Duration;

pub use find::By;
use glam::DVec2;
pub use reader::Accessible;
use thumbtack_tree::{Input, Scene};
use thumbtack_window::{App, Inbox, Sender};

use crate::Headless;

/// The time from one frame to the next.
const FRAME: Duration = Duration::from_millis(16);
/// How long [`Harness::settle`] waits for motion to end.
const SETTLE_LIMIT: Duration = Duration::from_secs(60);

/// A scene, and perhaps its [`App`], under test. It gives real input, so hit testing, focus and gestures all take part.
/// Its clock moves only when it is told to, and it opens a GPU only for a picture.
///
/// Methods find their node by anything that converts to a [`By`]. They panic with an explanation if a user could not do
/// what they are asked to.
///
/// ```
/// use thumbtack::prelude::*;
///
/// let mut ui = Harness::new([200.0, 100.0]);
/// let label = ui.scene.add(Scene::ROOT, Label::new("Press me")).handle();
/// ui.scene.node_mut(label).on(move |_: &Clicked, cx| cx.scene().node_mut(label).set_text("Pressed"));
/// ui.click("Press me");
/// assert!(ui.exists("Pressed"));
/// ```
pub struct Harness<A: App = ()> {
    /// The scene, to fill, change and read.
    pub scene: Scene,
    /// The app. It has been given every message that the harness's own actions caused.
    pub app: A,
    /// Physical pixels in a logical one, for pictures. It starts at 1.
    pub scale_factor: f64,
    /// How far a colour channel may be from a snapshot's, in 255ths. It starts at 2.
    pub tolerance: u8,
    /// Whether a snapshot that is missing or differs is written. It starts true if the environment variable
    /// `THUMBTACK_UPDATE_SNAPSHOTS` is `1`.
    pub updates_snapshots: bool,
    inbox: Inbox<A::Message>,
    reader: reader::Reader,
    headless: Option<Headless>,
    /// When and where the last press was.
    last_press: Option<(Duration, DVec2)>,
}

impl Harness {
    /// An empty scene of this size, with no app. Its background is the theme's, as in a window.
    pub fn new(size: impl Into<DVec2>) -> Self {
        Self::with_app(size, |_, _| ())
    }
}

impl<A: App> Harness<A> {
    /// Starts an app from the same `set_up` that [`run`](crate::run) takes.
    pub fn with_app(size: impl Into<DVec2>, set_up: impl FnOnce(&mut Scene, Sender<A::Message>) -> A) -> Self {
        let (mut scene, inbox) = (Scene::new(size), Inbox::new(|| {}));
        scene.set_background(thumbtack_paint::Token::Background);
        let app = set_up(&mut scene, inbox.sender());
        let reader = reader::Reader::default();
        let mut harness = Self {
            scene,
            app,
            scale_factor: 1.0,
            tolerance: 2,
            updates_snapshots: std::env::var_os(snapshot::UPDATE).is_some_and(|value| value == "1"),
            inbox,
            reader,
            headless: None,
            last_press: None,
        };
        harness.catch_up();
        harness
    }

    /// A sender to the app.
    pub fn sender(&self) -> Sender<A::Message> {
        self.inbox.sender()
    }

    /// Gives the app a message.
    pub fn send(&mut self, message: A::Message) {
        self.sender().send(message);
        self.catch_up();
    }

    /// Gives the scene one raw input, and returns whether it was consumed.
    pub fn input(&mut self, input: Input) -> bool {
        let consumed = self.scene.handle_input(input);
        self.catch_up();
        consumed
    }

    /// Moves the clock on by one frame of 16 ms.
    pub fn frame(&mut self) {
        self.advance(FRAME);
    }

    /// Moves the clock on by exactly this much, a frame at a time.
    pub fn advance(&mut self, time: Duration) {
        let end = self.scene.now().saturating_add(time);
        self.catch_up();
        while self.scene.now() < end {
            let next_frame = self.scene.now().saturating_add(FRAME);
            self.scene.advance_to(self.scene.next_wake().map_or(end, |wake| wake.max(next_frame).min(end)));
            self.inbox.deliver(&mut self.app, &mut self.scene);
        }
        self.catch_up();
    }

    /// Runs frames until nothing is in motion, and returns how long that took. It does not wait for a later timer, such
    /// as the one that blinks a caret.
    ///
    /// # Panics
    /// If something still moves after a minute of the scene's time.
    #[track_caller]
    pub fn settle(&mut self) -> Duration {
        let start = self.scene.now();
        self.catch_up();
        while self.scene.next_wake() == Some(self.scene.now()) {
            assert!(self.scene.now() - start < SETTLE_LIMIT, "the scene never comes to rest; use `advance` instead");
            self.frame();
        }
        self.scene.now() - start
    }

    /// Delivers the events and messages that are waiting, without moving the clock.
    fn catch_up(&mut self) {
        self.scene.deliver_events();
        self.inbox.deliver(&mut self.app, &mut self.scene);
        self.scene.deliver_events();
        self.inbox.deliver(&mut self.app, &mut self.scene);
    }
}

impl<A: App> std::fmt::Debug for Harness<A> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Harness").field("scene", &self.scene).finish_non_exhaustive()
    }
}
