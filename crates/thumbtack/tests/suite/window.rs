//! Real windows, on an X server of the test's own, driven by xdotool.
//!
//! A process has only one event loop, so each test starts itself again as the app, and talks to it over pipes.
#![cfg(target_os = "linux")]

use std::{
    env,
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
    sync::mpsc,
    thread,
    time::Duration,
};

use thumbtack::{prelude::*, winit::dpi::PhysicalPosition};

use crate::desktop::{Desktop, PATIENCE, Process};

pub const IS_APP: &str = "THUMBTACK_TEST_IS_APP";

const RED: Color = Color::hex(0xd03020);
const GREEN: Color = Color::hex(0x20a040);
const BLUE: Color = Color::hex(0x2050e0);

/// The app: a 40-pixel square in the bottom right corner, and orders from standard input.
struct Probe {
    sender: Sender<String>,
    second_window: Option<Sender<String>>,
    square: Handle<Panel>,
    device: Option<wgpu::Device>,
    frames: usize,
}

pub fn report(line: impl std::fmt::Display) {
    println!("\nreport: {line}");
}

impl Probe {
    fn new(scene: &mut Scene, sender: Sender<String>) -> Self {
        let mut square = scene.add(Scene::ROOT, Panel::new().fill(RED));
        square.set_size([40.0, 40.0]).dock(Anchors::BOTTOM_RIGHT);
        let square = square.on(|click: &Clicked, _| report(format_args!("click {}", click.position))).handle();
        scene
            .node_mut(Scene::ROOT)
            .on(|down: &KeyDown, _| report(format_args!("key {:?} {:?}", down.key, down.text)))
            .on(|wheel: &Wheel, _| report(format_args!("wheel {}", wheel.delta.y.signum())));
        let from_thread = sender.clone();
        thread::spawn(move || {
            std::io::stdin().lines().map_while(Result::ok).for_each(|order| from_thread.send(order));
            from_thread.quit();
        });
        Self { sender, second_window: None, square, device: None, frames: 0 }
    }
}

impl App for Probe {
    type Message = String;

    fn update(&mut self, scene: &mut Scene, order: String) {
        let square = self.square;
        match order.as_str() {
            "green" => scene.node_mut(square).set_fill(GREEN),
            "blue background" => scene.set_background(BLUE),
            "red soon" => {
                _ = scene.after(Duration::from_millis(200), move |scene| scene.node_mut(square).set_fill(RED))
            }
            "slide" => {
                scene.request_tick(square);
                scene.node_mut(square).on(|_: &Tick, cx| {
                    let x = cx.node().placement().position().x - 5.0;
                    cx.node().set_position([x, 0.0]);
                    if x > -160.0 {
                        cx.request_tick();
                    }
                });
            }
            "add a field" => {
                let mut field = scene.add(Scene::ROOT, TextField::new());
                field.on(|Submitted(text), _| report(format_args!("submitted {text}")));
                scene.node_mut(Scene::ROOT).off::<KeyDown>();
                report("added");
            }
            "count frames" => report(format_args!("frames {}", self.frames)),
            "flood" => self.sender.send(order),
            "lose the device" => self.device.take().unwrap().destroy(),
            "open a window" => {
                let options = WindowOptions::new("Second").size([50.0, 50.0]);
                let options = options.with_winit(|window| window.with_position(PhysicalPosition::new(700, 0)));
                self.second_window.insert(self.sender.open_window(options)).send("blue background".into());
            }
            "close it" => self.second_window.take().unwrap().close_window(),
            _ => panic!("unknown order {order:?}"),
        }
    }

    fn renderer_created(&mut self, _: &mut Scene, gpu: &Gpu, _: &mut Renderer) {
        let is_new = self.device.replace(gpu.device.clone()).is_none_or(|old| old != gpu.device);
        report(format_args!("{} device on {}", if is_new { "new" } else { "same" }, gpu.adapter.get_info().backend));
    }

    fn frame_drawn(&mut self, _: &mut Scene, _: FrameStats) {
        self.frames += 1;
    }
}

/// In the second process, runs the app and returns true.
fn ran_as_app() -> bool {
    let is_app = env::var_os(IS_APP).is_some();
    if is_app {
        match thumbtack::run(WindowOptions::new("Probe").size([200.0, 100.0]), Probe::new) {
            Ok(()) => report("ended"),
            Err(error) => report(format_args!("error {error}")),
        }
    }
    is_app
}

pub struct RunningApp {
    process: Process,
    reports: mpsc::Receiver<String>,
}

impl RunningApp {
    pub fn start(variables: &[(&str, &str)]) -> Self {
        let mut command = Command::new(env::current_exe().unwrap());
        command.args(["--exact", thread::current().name().unwrap(), "--nocapture"]).env(IS_APP, "1");
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        // The desktop that runs the tests must not give them its theme.
        command.env_remove("DBUS_SESSION_BUS_ADDRESS");
        command.env("XDG_RUNTIME_DIR", env!("CARGO_TARGET_TMPDIR"));
        command.envs(variables.iter().copied()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = Process(command.spawn().unwrap());
        let lines = BufReader::new(process.0.stdout.take().unwrap()).lines().map_while(Result::ok);
        let (sender, reports) = mpsc::channel();
        let found = lines.filter_map(|line| line.strip_prefix("report: ").map(String::from));
        thread::spawn(move || found.for_each(|report| _ = sender.send(report)));
        Self { process, reports }
    }

    /// Starts the app and waits for its first picture.
    fn open(desktop: &Desktop, backend: &str, scale: usize) -> Self {
        let factor = scale.to_string();
        let app = Self::start(&[
            ("DISPLAY", &desktop.display),
            ("WGPU_BACKEND", backend),
            ("WINIT_X11_SCALE_FACTOR", &factor),
        ]);
        assert_eq!(app.next_report(), format!("new device on {backend}"));
        desktop.wait_for_pixel([160 * scale, 60 * scale], RED);
        app
    }

    fn order(&mut self, order: &str) -> &Self {
        writeln!(self.process.0.stdin.as_ref().unwrap(), "{order}").unwrap();
        self
    }

    #[track_caller]
    pub fn next_report(&self) -> String {
        self.reports.recv_timeout(PATIENCE).expect("the app has nothing more to report")
    }

    #[track_caller]
    fn quit(mut self) {
        drop(self.process.0.stdin.take());
        assert_eq!(self.next_report(), "ended");
        assert!(self.process.0.wait().unwrap().success());
    }
}

fn shows_the_scene_and_takes_input(backend: &str, scale: usize) {
    let desktop = Desktop::start();
    let mut app = RunningApp::open(&desktop, backend, scale);
    desktop.wait_for_pixel([160 * scale - 1, 60 * scale], Theme::light().background);

    // Wider than any texture.
    desktop.xdotool("windowsize %1 32000 50");
    desktop.wait_for_pixel([799, 0], Theme::light().background);
    desktop.xdotool(&format!("windowsize %1 1 1 windowsize %1 {} {}", 300 * scale, 200 * scale));
    desktop.wait_for_pixel([300 * scale - 1, 200 * scale - 1], RED);
    desktop.wait_for_pixel([160 * scale, 60 * scale], Theme::light().background);
    desktop.xdotool("windowunmap --sync %1 windowmap --sync %1");
    desktop.wait_for_pixel([260 * scale, 160 * scale], RED);

    desktop.xdotool(&format!("windowfocus --sync %1 mousemove {} {} click 1", 270 * scale, 185 * scale));
    assert_eq!(app.next_report(), "click [10, 25]");
    // With no window left to name, xdotool presses real keys.
    let key = Command::new("xdotool").env("DISPLAY", &desktop.display).args(["key", "A", "click", "4"]).status();
    assert!(key.unwrap().success());
    assert_eq!(app.next_report(), "key Shift None");
    assert_eq!(app.next_report(), r#"key Char('A') Some("A")"#);
    assert_eq!(app.next_report(), "wheel 1");
    app.order("green");
    desktop.wait_for_pixel([260 * scale, 160 * scale], GREEN);
    app.order("red soon");
    desktop.wait_for_pixel([260 * scale, 160 * scale], RED);
    app.reports.try_iter().for_each(|report| assert_eq!(report, "wheel 1"));
    app.quit();
}

#[test]
fn a_window_shows_the_scene_and_takes_input_on_vulkan() {
    if !ran_as_app() {
        shows_the_scene_and_takes_input("vulkan", 1);
    }
}

#[test]
fn a_window_shows_the_scene_and_takes_input_on_gl_at_twice_the_scale() {
    if !ran_as_app() {
        shows_the_scene_and_takes_input("gl", 2);
    }
}

#[test]
fn a_window_rests_after_an_animation_and_draws_through_a_flood_of_messages() {
    if ran_as_app() {
        return;
    }
    let desktop = Desktop::start();
    let mut app = RunningApp::open(&desktop, "vulkan", 1);
    app.order("slide");
    desktop.wait_for_pixel([0, 60], RED);
    let rests = (0..5).any(|_| {
        let before = app.order("count frames").next_report();
        thread::sleep(Duration::from_secs(1));
        app.order("count frames").next_report() == before
    });
    assert!(rests, "it keeps drawing frames");
    app.order("flood");
    app.order("green");
    desktop.wait_for_pixel([0, 60], GREEN);
    app.quit();
}

#[test]
fn typed_text_goes_through_the_system_clipboard_to_another_program() {
    if ran_as_app() {
        return;
    }
    let desktop = Desktop::start();
    let open_and_press = |keys: &str| {
        let mut app = RunningApp::open(&desktop, "vulkan", 1);
        assert_eq!(app.order("add a field").next_report(), "added");
        desktop.wait_for_pixel([100, 16], Theme::light().field);
        let focus = "search --onlyvisible --name ^Probe$ windowfocus --sync %1 mousemove 100 16 click 1";
        // With no window left to name, xdotool presses real keys.
        for commands in [focus, &format!("key {keys} Return")] {
            let done = Command::new("xdotool").env("DISPLAY", &desktop.display).args(commands.split(' ')).status();
            assert!(done.unwrap().success());
        }
        app
    };
    let first = open_and_press("t h e space P i m BackSpace n ctrl+shift+Left ctrl+c");
    assert_eq!(first.next_report(), "submitted the Pin");
    desktop.xdotool("windowunmap --sync %1");
    desktop.wait_for_pixel([160, 60], Color::BLACK);
    let second = open_and_press("ctrl+v s");
    assert_eq!(second.next_report(), "submitted Pins");
    second.quit();
    first.quit();
}

#[test]
fn two_windows_share_a_device_and_outlive_it() {
    if ran_as_app() {
        return;
    }
    let desktop = Desktop::start();
    let mut app = RunningApp::open(&desktop, "vulkan", 1);
    assert_eq!(app.order("open a window").next_report(), "same device on vulkan");
    desktop.wait_for_pixel([710, 10], BLUE);

    app.order("lose the device");
    app.order("green");
    assert_eq!([app.next_report(), app.next_report()], ["new device on vulkan", "same device on vulkan"]);
    desktop.wait_for_pixel([160, 60], GREEN);
    desktop.wait_for_pixel([710, 10], BLUE);

    app.order("close it");
    desktop.wait_for_pixel([710, 10], Color::BLACK);
    app.quit();
}

#[test]
fn no_display_and_no_driver_are_errors_that_say_what_to_do() {
    if ran_as_app() {
        return;
    }
    let report = RunningApp::start(&[]).next_report();
    assert!(report.contains("no display") && report.contains("xvfb-run"), "{report}");

    let desktop = Desktop::start();
    let report = RunningApp::start(&[("DISPLAY", &desktop.display), ("WGPU_BACKEND", "metal")]).next_report();
    assert!(report.starts_with("error") && report.contains("mesa-vulkan-drivers"), "{report}");
}
