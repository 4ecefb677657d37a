//! A node editor with 5,000 nodes of real controls: `cargo run --release --example node_editor`.

mod app;

use std::path::PathBuf;

use clap::Parser;
use thumbtack::prelude::*;

const SIZE: [f64; 2] = [1280.0, 720.0];

/// Edits a graph of nodes and wires.
#[derive(Parser)]
#[command(name = "node_editor")]
struct Arguments {
    /// Open this saved graph
    file: Option<PathBuf>,
    /// Draw the opening picture to this file and open no window
    #[arg(long, value_name = "FILE", conflicts_with = "file")]
    png: Option<PathBuf>,
    /// Start in the dark theme
    #[arg(long)]
    dark: bool,
}

fn main() -> Result<(), thumbtack::Error> {
    let Arguments { file, png, dark } = Arguments::parse();
    let set_up = |scene: &mut Scene, sender: Sender<app::Message>| {
        if dark {
            sender.send(app::Message::DARK_THEME);
        }
        file.into_iter().for_each(|file| sender.send(app::Message::Open(file)));
        app::build(scene, sender)
    };
    let Some(png) = png else {
        return thumbtack::run(WindowOptions::new("Node editor").size(SIZE).min_size([760.0, 620.0]), set_up);
    };
    let (mut scene, inbox) = (Scene::new(SIZE), Inbox::new(|| {}));
    let mut editor = set_up(&mut scene, inbox.sender());
    inbox.deliver(&mut editor, &mut scene);
    debug_assert!(editor.is_ready(), "the picture would be incomplete");
    Ok(Headless::new()?.render(&mut scene, 1.0)?.save_png(png)?)
}
