//! A page for each feature: `cargo run --release --example gallery`.

mod kit;
mod pages;
#[cfg(all(test, target_os = "linux"))]
mod screen_reader;
mod shell;

use std::{
    error::Error,
    fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{Parser, builder::PossibleValuesParser};
use thumbtack::{Headless, Inbox, Scene, Theme, WindowError, WindowOptions};

use crate::{pages::PAGES, shell::Gallery};

const SIZE: [f64; 2] = [1200.0, 780.0];

/// Shows what Thumbtack does, a page for each feature. With no display, it writes the pages as PNGs.
#[derive(Parser)]
#[command(name = "gallery")]
struct Arguments {
    /// Open on this page, or write only this page
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(PAGES.iter().map(|page| page.name)))]
    page: Option<String>,
    /// Write PNGs to this folder and open no window
    #[arg(long, value_name = "DIR")]
    png: Option<PathBuf>,
    /// Use the dark theme, whatever the system prefers
    #[arg(long)]
    dark: bool,
    /// Draw PNGs with this many pixels to a logical one
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0)]
    scale: f64,
}

impl Arguments {
    fn choose_theme(&self, scene: &mut Scene) {
        if self.dark {
            scene.set_theme(Theme::dark());
        }
    }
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

fn show(arguments: Arguments) -> Result<(), Box<dyn Error>> {
    let chosen = PAGES.iter().position(|page| Some(page.name) == arguments.page.as_deref());
    if let Some(folder) = &arguments.png {
        return write_pngs(folder, chosen, &arguments);
    }
    let options = WindowOptions::new("Thumbtack gallery").size(SIZE).min_size([900.0, 600.0]);
    let ended = thumbtack::run(options, |scene, sender| {
        arguments.choose_theme(scene);
        thumbtack::Inspector::enable(scene);
        Gallery::new(scene, &sender, chosen.unwrap_or(0))
    });
    match ended {
        Err(thumbtack::Error::Window(WindowError::NoDisplay(_))) => {
            println!("There is no display, so the pages go to files.");
            write_pngs(Path::new("target/gallery"), chosen, &arguments)
        }
        ended => Ok(ended?),
    }
}

fn write_pngs(folder: &Path, chosen: Option<usize>, arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    let mut headless = Headless::new()?;
    fs::create_dir_all(folder).map_err(|error| format!("cannot create {}: {error}", folder.display()))?;
    for index in chosen.map_or(0..PAGES.len(), |index| index..index + 1) {
        let path = std::path::absolute(folder.join(PAGES[index].name).with_extension("png"))?;
        let mut scene = scene_of(index);
        arguments.choose_theme(&mut scene);
        headless.render(&mut scene, arguments.scale)?.save_png(&path)?;
        println!("Wrote {}", path.display());
    }
    Ok(())
}

/// The whole gallery, open on one page.
fn scene_of(index: usize) -> Scene {
    let mut scene = Scene::new(SIZE);
    Gallery::new(&mut scene, &Inbox::new(|| {}).sender(), index);
    scene
}

#[cfg(test)]
mod tests {
    use thumbtack::{Input, Key};

    use super::*;

    #[test]
    fn every_page_draws_without_a_problem() -> Result<(), Box<dyn Error>> {
        let mut headless = Headless::new()?;
        for (index, page) in PAGES.iter().enumerate() {
            let mut scene = scene_of(index);
            headless.render(&mut scene, 1.0)?;
            assert_eq!(scene.take_problems(), [], "{}", page.name);
        }
        Ok(())
    }

    #[test]
    fn paging_all_the_way_round_leaves_nothing_behind() {
        let (mut scene, inbox) = (Scene::new(SIZE), Inbox::new(|| {}));
        let mut gallery = Gallery::new(&mut scene, &inbox.sender(), 0);
        let node_count = scene.node_count();
        for page in PAGES {
            assert!(scene.find(page.name).is_some(), "{} is not showing", page.name);
            scene.clear_focus();
            scene.handle_input(Input::KeyDown { key: Key::PageDown, text: None, repeat: false });
            inbox.deliver(&mut gallery, &mut scene);
        }
        assert_eq!(scene.node_count(), node_count);
        scene.advance_by(std::time::Duration::from_secs(2));
        assert_eq!(scene.next_wake(), None, "a page that was left keeps the loop awake");
    }
}
