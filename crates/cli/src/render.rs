//! `thumbtack render`.

use std::path::PathBuf;

use thumbtack::{Document, Headless, Scene, glam::DVec2};

use crate::{Result, print_warnings};

const MAX_SIDE: f64 = 16_384.0;
const MAX_PIXELS: f64 = 100e6;

#[derive(clap::Args)]
pub struct Options {
    /// An SVG or a scene file
    file: PathBuf,
    /// Scale the picture to this width, keeping its aspect
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), allow_negative_numbers = true)]
    width: Option<u32>,
    /// Pixels to a unit, as on a dense display; it multiplies --width too
    #[arg(long, value_name = "F", default_value_t = 1.0, value_parser = positive, allow_negative_numbers = true)]
    scale: f64,
    /// The PNG to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
}

fn positive(text: &str) -> std::result::Result<f64, &'static str> {
    text.parse().ok().filter(|number: &f64| number.is_finite() && *number > 0.0).ok_or("it must be a number above zero")
}

pub fn run(options: &Options) -> Result {
    let (file, output) = (options.file.display(), options.output.display());
    let document = Document::open(&options.file)?;
    if options.output.canonicalize().is_ok_and(|output| options.file.canonicalize().is_ok_and(|file| file == output)) {
        return Err(format!("{output}: this is the input; give -o another name").into());
    }

    let scale = options.scale * options.width.map_or(1.0, |width| f64::from(width) / document.size().x);
    let pixels = (document.size() * scale).round().max(DVec2::ONE);
    if pixels.max_element() > MAX_SIDE || pixels.element_product() > MAX_PIXELS {
        let limit = format!("{MAX_SIDE} a side and {MAX_PIXELS} in all");
        let [x, y] = pixels.to_array().map(|side| if side < 1e9 { format!("{side}") } else { format!("{side:.1e}") });
        let cause = format!("a picture of {x} by {y} pixels is over the limit of {limit}");
        return Err(format!("{file}: {cause}; give a smaller --width or --scale").into());
    }

    let mut scene = Scene::new(pixels / scale);
    document.add_to(&mut scene, Scene::ROOT);
    drop(document);
    let image = Headless::new()?.render(&mut scene, scale);
    print_warnings(&mut scene, &options.file);
    let png = image.map_err(|error| format!("{file}: {error}"))?.to_png();
    thumbtack::replace_file(&options.output, &png).map_err(|error| format!("{output}: cannot write it: {error}").into())
}
