//! A million rows and three live charts of a million points each: `cargo run --release --example dashboard`.

mod app;
#[cfg(test)]
mod tests;

use std::{error::Error, path::PathBuf, thread, time::Duration};

use clap::Parser;
use thumbtack::prelude::*;

const SIZE: [f64; 2] = [1280.0, 860.0];

/// Shows made-up traffic of a web service as it arrives.
#[derive(Parser)]
#[command(name = "dashboard")]
struct Arguments {
    /// Draw the opening picture to this file and open no window
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Use the dark theme, whatever the system prefers
    #[arg(long)]
    dark: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Arguments::parse();
    let set_up = |scene: &mut Scene, sender| {
        if arguments.dark {
            scene.set_theme(Theme::dark());
        }
        app::build(scene, sender)
    };
    let Some(file) = &arguments.png else {
        return Ok(thumbtack::run(WindowOptions::new("Dashboard").size(SIZE).min_size([920.0, 620.0]), set_up)?);
    };
    let mut ui = Harness::with_app(SIZE, set_up);
    while !ui.app.is_ready() {
        thread::sleep(Duration::from_millis(10));
        ui.frame();
    }
    Ok(Headless::new()?.render(&mut ui.scene, 1.0)?.save_png(file)?)
}
