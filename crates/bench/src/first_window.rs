//! The time from a program's start to its window's first frame.

use std::time::Instant;

use anyhow::{Context, Result};
use thumbtack::prelude::*;

use crate::{engines::thumbtack::Mirror, model::Model};

struct Stopwatch {
    stop: std::sync::mpsc::Sender<Instant>,
    window: Sender<()>,
}

impl App for Stopwatch {
    type Message = ();

    fn update(&mut self, _: &mut Scene, (): ()) {}

    fn frame_drawn(&mut self, _: &mut Scene, _: FrameStats) {
        _ = self.stop.send(Instant::now());
        self.window.close_window();
    }
}

/// In milliseconds, until the frame is handed to the window system.
pub fn run(model: &Model) -> Result<f64> {
    let (start, (stop, stopped)) = (Instant::now(), std::sync::mpsc::channel());
    let options = WindowOptions::from("Thumbtack benchmark").size([model.view.width, model.view.height]);
    try_run(options, |scene, window| {
        Mirror::build(scene, model)?;
        anyhow::Ok(Stopwatch { stop, window })
    })?;
    let stop = stopped.try_recv().context("the window closed before its first frame")?;
    Ok((stop - start).as_secs_f64() * 1000.0)
}
