//! The event loop: one app, one device and any number of windows.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use thumbtack_tree::Scene;
use winit::{
    application::ApplicationHandler,
    error::EventLoopError,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, DeviceEvents, EventLoop},
    window::WindowId,
};

use crate::{
    App, Inbox, Sender, WindowAccess, WindowError, WindowOptions,
    appearance::Appearance,
    graphics::Graphics,
    host::{Host, create_window, empty_scene},
    messages::{Address, Request},
};

/// How long messages may keep the loop from input and frames.
const DELIVERY_BUDGET: Duration = Duration::from_millis(4);

/// Opens a window, and returns when the last one has closed. `set_up` fills the scene and returns the [`App`], which
/// is `()` if it has no state.
///
/// A process can call this once, and must do so from its main thread on any system but Linux.
pub fn run<A: App>(
    options: impl Into<WindowOptions>,
    set_up: impl FnOnce(&mut Scene, Sender<A::Message>) -> A,
) -> Result<(), WindowError> {
    try_run(options, |scene, sender| Ok(set_up(scene, sender)))
}

/// [`run`], for a set-up that can fail. If it does, no window opens.
pub fn try_run<A: App, E: From<WindowError>>(
    options: impl Into<WindowOptions>,
    set_up: impl FnOnce(&mut Scene, Sender<A::Message>) -> Result<A, E>,
) -> Result<(), E> {
    let event_loop = create_event_loop()?;
    let proxy = event_loop.create_proxy();
    let inbox = Inbox::new(move || _ = proxy.send_event(()));
    let appearance = Appearance::watch(inbox.waker());
    let options = options.into();
    let mut scene = empty_scene(&options);
    let app = set_up(&mut scene, inbox.sender())?;

    let first = Some((options, scene));
    let mut runner = Runner { app, inbox, appearance, first, hosts: Vec::new(), graphics: None, result: Ok(()) };
    let ended = event_loop.run_app(&mut runner);
    Ok(runner.result.and(ended.map_err(WindowError::from))?)
}

fn create_event_loop() -> Result<EventLoop<()>, WindowError> {
    let mut builder = EventLoop::builder();
    // Tests do not get the main thread. The setting covers Wayland too.
    #[cfg(target_os = "linux")]
    winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut builder, true);
    let event_loop = builder.build().map_err(|error| match error {
        EventLoopError::Os(cause) => WindowError::NoDisplay(cause),
        other => other.into(),
    })?;
    event_loop.listen_device_events(DeviceEvents::Never);
    Ok(event_loop)
}

struct Runner<A: App> {
    app: A,
    inbox: Inbox<A::Message>,
    appearance: Appearance,
    /// The first window, until the loop lets it open.
    first: Option<(WindowOptions, Scene)>,
    hosts: Vec<Host>,
    /// Made for the first frame, and again after a loss.
    graphics: Option<Graphics>,
    result: Result<(), WindowError>,
}

impl<A: App> Runner<A> {
    fn open(
        &mut self,
        event_loop: &ActiveEventLoop,
        address: Address,
        options: WindowOptions,
        scene: Scene,
    ) -> Result<(), WindowError> {
        let title = options.attributes.title.clone();
        let window = Arc::new(create_window(event_loop, options, scene.size())?);
        let mut access = WindowAccess::new(event_loop, &window, self.inbox.waker());
        access.set_title(title);
        self.hosts.push(Host::new(address, window, access, scene));
        Ok(())
    }

    /// Returns whether it got through every request.
    fn deliver(&mut self, event_loop: &ActiveEventLoop) -> Result<bool, WindowError> {
        let deadline = Instant::now() + DELIVERY_BUDGET;
        while let Some((address, request)) = self.inbox.next() {
            match (request, self.hosts.iter().position(|host| host.address == address)) {
                (Request::Message(message), Some(index)) => self.app.update(self.hosts[index].current_scene(), message),
                (Request::Edit(edit), Some(index)) => edit(self.hosts[index].current_scene()),
                (Request::SetTitle(title), Some(index)) => self.hosts[index].set_title(title),
                (Request::Close, Some(index)) => drop(self.hosts.remove(index)),
                (Request::Message(_) | Request::Edit(_) | Request::SetTitle(_) | Request::Close, None) => {}
                (Request::Open(options), _) => {
                    let scene = empty_scene(&options);
                    self.open(event_loop, address, *options, scene)?;
                }
                (Request::Quit, _) => {
                    self.hosts.clear();
                    return Ok(true);
                }
            }
            if Instant::now() > deadline {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn draw(&mut self, event_loop: &ActiveEventLoop, index: usize) -> Result<(), WindowError> {
        let graphics = match &mut self.graphics {
            Some(graphics) => graphics,
            empty => empty.insert(Graphics::new(event_loop, &self.hosts[index].window)?),
        };
        // The answer may have come while the device was being made.
        self.hosts[index].follow(&self.appearance);
        let drawn = self.hosts[index].draw(graphics, &mut self.app);
        if graphics.is_lost()? {
            tracing::warn!("the graphics device was lost, and will be replaced");
            self.release_graphics();
        }
        drawn
    }

    fn release_graphics(&mut self) {
        self.hosts.iter_mut().for_each(Host::release_screen);
        self.graphics = None;
    }

    /// Does all that is due, and decides how long to sleep.
    fn take_turn(&mut self, event_loop: &ActiveEventLoop) -> Result<(), WindowError> {
        self.hosts.iter_mut().for_each(|host| host.follow(&self.appearance));
        self.hosts.iter_mut().for_each(Host::tick);
        let is_drained = self.deliver(event_loop)?;
        for index in 0..self.hosts.len() {
            if !self.hosts[index].is_revealed() {
                // The slow first frame is drawn unseen, so that the window never shows empty.
                self.draw(event_loop, index)?;
                self.hosts[index].reveal();
            }
        }
        let wake = self.hosts.iter_mut().filter_map(Host::schedule).min();
        event_loop.set_control_flow(match wake {
            _ if !is_drained => ControlFlow::Poll,
            Some(wake) => ControlFlow::WaitUntil(wake),
            None => ControlFlow::Wait,
        });
        if self.hosts.is_empty() && is_drained {
            event_loop.exit();
        }
        Ok(())
    }

    /// Runs one step of the loop, and ends the loop if it fails.
    fn attempt(&mut self, event_loop: &ActiveEventLoop, step: impl FnOnce(&mut Self) -> Result<(), WindowError>) {
        if !event_loop.exiting()
            && let Err(error) = step(self)
        {
            self.result = Err(error);
            event_loop.exit();
        }
    }
}

impl<A: App> ApplicationHandler for Runner<A> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some((options, scene)) = self.first.take() {
            self.attempt(event_loop, |runner| runner.open(event_loop, runner.inbox.sender().address, options, scene));
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some(index) = self.hosts.iter().position(|host| host.window.id() == id) else { return };
        let host = &mut self.hosts[index];
        match event {
            WindowEvent::RedrawRequested => self.attempt(event_loop, |runner| runner.draw(event_loop, index)),
            WindowEvent::CloseRequested => {
                let sender = self.inbox.sender().to(host.address.clone());
                if self.app.may_close(host.current_scene(), &sender) {
                    sender.close_window();
                }
            }
            WindowEvent::Destroyed => drop(self.hosts.remove(index)),
            _ => host.handle(&event),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.first.is_none() {
            self.attempt(event_loop, |runner| runner.take_turn(event_loop));
        }
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.release_graphics();
    }

    /// Surfaces must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.hosts.clear();
        self.graphics = None;
    }
}
