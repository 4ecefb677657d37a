//! An X server of a test's own.
#![cfg(target_os = "linux")]

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use thumbtack::Color;

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// A process that ends with the test.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Desktop {
    server: Process,
    pub display: String,
    pub folder: tempfile::TempDir,
}

impl Desktop {
    pub fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut xvfb = Command::new("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-nocursor",
            "-screen",
            "0",
            "800x600x24",
            "-fbdir",
        ]);
        let server = xvfb.arg(folder.path()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Process(server.expect("window tests need Xvfb and xdotool, which scripts/test installs"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().expect("Xvfb did not start");
        Self { server, display: format!(":{}", number.unwrap()), folder }
    }

    /// Runs xdotool commands, in which `%1` is the app's first window.
    pub fn xdotool(&self, commands: &str) {
        let mut xdotool = Command::new("xdotool");
        xdotool.env("DISPLAY", &self.display).args(["search", "--name", "^Probe$"]).args(commands.split(' '));
        assert!(xdotool.status().expect("window tests need xdotool").success(), "xdotool {commands}");
    }

    /// Reads the server's frame buffer, which is a file in the XWD format.
    pub fn pixel(&self, [x, y]: [usize; 2]) -> Color {
        let dump = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(dump.as_chunks().0[index]) as usize;
        let (header_size, row_size, palette_size) = (field(0), field(12), field(19) * 12);
        let pixel = &dump[header_size + palette_size + y * row_size + x * 4..];
        Color::rgb(pixel[2], pixel[1], pixel[0])
    }

    #[track_caller]
    pub fn wait_for_pixel(&self, at: [usize; 2], color: Color) {
        let start = Instant::now();
        while self.pixel(at) != color {
            assert!(start.elapsed() < PATIENCE, "the pixel at {at:?} is {}, not {color}", self.pixel(at));
            thread::sleep(Duration::from_millis(20));
        }
    }
}

impl Drop for Desktop {
    /// Asked politely, the server removes its socket.
    fn drop(&mut self) {
        if Command::new("sh").arg("-c").arg(format!("kill {}", self.server.0.id())).status().is_ok() {
            _ = self.server.0.wait();
        }
    }
}
