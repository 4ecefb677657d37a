//! A map to explore: `cargo run --release --example map`, with an SVG's name or without.

mod app;
#[cfg(test)]
mod tests;

use std::{error::Error, path::PathBuf, process::ExitCode, sync::mpsc};

use clap::Parser;
use thumbtack::{Headless, Inbox, Scene, WindowOptions};

const SIZE: [f64; 2] = [1200.0, 780.0];

/// Shows a generated world of 100,000 districts, or an SVG. Drop a file on the window to open it.
#[derive(Parser)]
#[command(name = "map")]
struct Arguments {
    /// An SVG to open
    file: Option<PathBuf>,
    /// Write the opening picture to this file and open no window
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Use the dark theme, whatever the system prefers
    #[arg(long)]
    dark: bool,
}

fn main() -> ExitCode {
    match show(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn show(Arguments { file, png, dark }: Arguments) -> Result<(), Box<dyn Error>> {
    let set_up = |scene: &mut Scene, sender| {
        let map = match file {
            Some(file) => app::Map::new(scene, sender, app::Origin::File(file)),
            None => app::build(scene, sender),
        };
        if dark {
            scene.set_theme(app::theme(true));
        }
        map
    };
    let Some(png) = png else {
        return Ok(thumbtack::run(WindowOptions::new("Map").size(SIZE).min_size([640.0, 420.0]), set_up)?);
    };
    let (wake, woken) = mpsc::channel();
    let (mut scene, inbox) = (Scene::new(SIZE), Inbox::new(move || _ = wake.send(())));
    let mut map = set_up(&mut scene, inbox.sender());
    while !map.is_ready() {
        woken.recv()?;
        inbox.deliver(&mut map, &mut scene);
    }
    if let Some(failure) = map.failure() {
        return Err(failure.into());
    }
    Ok(Headless::new()?.render(&mut scene, 1.0)?.save_png(png)?)
}
