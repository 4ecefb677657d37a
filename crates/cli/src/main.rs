//! The `thumbtack` command: render, inspect and view SVG and scene files, and print their schema.

mod inspect;
mod render;
mod view;

use std::{
    error::Error,
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{Parser, Subcommand};
use thumbtack::{NodeTypes, Scene};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// Draws, opens and describes SVG files and Thumbtack scene files.
#[derive(Parser)]
#[command(name = "thumbtack", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Draw a file to a PNG, on a transparent background
    Render(render::Options),
    /// Open a file in a window, and reload it whenever it is saved
    View {
        /// An SVG or a scene file
        file: PathBuf,
    },
    /// Print a file's nodes and where they are
    Inspect {
        /// An SVG or a scene file
        file: PathBuf,
        /// Print a JSON array with one object for each node
        #[arg(long)]
        json: bool,
    },
    /// Print the JSON Schema of scene files, for editors
    Schema,
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Render(options) => render::run(&options),
        Command::View { file } => view::run(&file),
        Command::Inspect { file, json } => inspect::run(&file, json),
        Command::Schema => io::stdout().write_all(NodeTypes::new().schema().as_bytes()).map_err(Into::into),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading, such as `head`, has all that it wants.
        Err(error) if error.downcast_ref().is_some_and(|e: &io::Error| e.kind() == io::ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Tells of whatever the scene went on without.
fn print_warnings(scene: &mut Scene, file: &Path) {
    for problem in scene.take_problems() {
        _ = writeln!(io::stderr(), "warning: {}: {problem}", file.display());
    }
}
