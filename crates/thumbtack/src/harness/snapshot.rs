//! Pictures, and comparing them with files.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use thumbtack_paint::Image;
use thumbtack_render::{Gpu, GpuError};
use thumbtack_window::App;

use super::Harness;
use crate::{Error, Headless};

pub(super) const UPDATE: &str = "THUMBTACK_UPDATE_SNAPSHOTS";

impl Harness {
    /// The one device that every harness of a process draws with. The first call opens it.
    ///
    /// # Panics
    /// If there is no GPU, not even a software one.
    #[track_caller]
    pub fn gpu() -> &'static Gpu {
        static GPU: LazyLock<Result<Gpu, GpuError>> = LazyLock::new(Gpu::headless);
        or_fail(GPU.as_ref())
    }
}

impl<A: App> Harness<A> {
    /// Draws the scene as it is now.
    #[track_caller]
    pub fn picture(&mut self) -> Image {
        self.catch_up();
        let gpu = Harness::gpu();
        let headless = self.headless.get_or_insert_with(|| {
            let mut headless = Headless::on(gpu);
            self.app.renderer_created(&mut self.scene, gpu, headless.renderer());
            headless
        });
        or_fail(headless.render(&mut self.scene, self.scale_factor))
    }

    /// Compares the [picture](Harness::picture) with a PNG file, to the harness's `tolerance`. While the environment
    /// variable `THUMBTACK_UPDATE_SNAPSHOTS` is `1`, a file that is missing or differs is written instead.
    ///
    /// # Panics
    /// If the file is missing or differs. Beside `NAME.png` it first writes `NAME.actual.png`, and `NAME.diff.png`
    /// with the differing pixels in red. A later match removes those.
    #[track_caller]
    pub fn assert_snapshot(&mut self, path: impl AsRef<Path>) {
        let (path, actual) = (path.as_ref(), self.picture());
        let outcome = compare(&actual, path, self.tolerance, self.updates_snapshots);
        if let Some(fault) = or_fail(outcome.map_err(|error| format!("snapshot {}: {error}", path.display()))) {
            let (path, actual) = (path.display(), beside(path, "actual"));
            panic!("snapshot {path}: {fault}. If {} is right, run with {UPDATE}=1", actual.display());
        }
    }
}

#[track_caller]
fn or_fail<T>(result: Result<T, impl std::fmt::Display>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}

fn beside(path: &Path, kind: &str) -> PathBuf {
    path.with_extension(format!("{kind}.png"))
}

/// Writes the files that go with the outcome, and returns what is wrong.
fn compare(actual: &Image, path: &Path, tolerance: u8, updates: bool) -> Result<Option<String>, Error> {
    let (actual_path, diff_path) = (beside(path, "actual"), beside(path, "diff"));
    for leftover in [&actual_path, &diff_path].into_iter().filter(|path| path.exists()) {
        fs::remove_file(leftover)?;
    }
    let expected = fs::read(path).map_err(Error::from).and_then(|bytes| Ok(Image::decode(&bytes)?));
    let fault = match expected {
        Err(error) => format!("it cannot be read: {error}"),
        Ok(expected) if expected.size() != actual.size() => {
            format!("its size is {}, but the picture's is {}", expected.size(), actual.size())
        }
        Ok(expected) => match difference(actual, &expected, tolerance) {
            (0, _) => return Ok(None),
            (count, diff) => {
                if !updates {
                    diff.save_png(&diff_path)?;
                }
                format!("{count} pixels differ by more than {tolerance}/255, shown in {}", diff_path.display())
            }
        },
    };
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    actual.save_png(if updates { path } else { &actual_path })?;
    Ok((!updates).then_some(fault))
}

/// How many pixels differ, and those in red over a pale copy of the picture.
fn difference(actual: &Image, expected: &Image, tolerance: u8) -> (usize, Image) {
    let premultiplied = |pixel: &[u8; 4]| {
        let alpha = u32::from(pixel[3]);
        [pixel[0], pixel[1], pixel[2], 255].map(|channel| (u32::from(channel) * alpha + 127) / 255)
    };
    let (mut count, mut diff) = (0, actual.clone());
    for (pixel, wanted) in diff.edit().as_chunks_mut().0.iter_mut().zip(expected.pixels().as_chunks().0) {
        let ([r, g, b, a], wanted) = (premultiplied(pixel), premultiplied(wanted));
        let differs = [r, g, b, a].into_iter().zip(wanted).any(|(got, wanted)| got.abs_diff(wanted) > tolerance.into());
        let pale = (192 + ((r + g + b) / 3 + 255 - a) / 4) as u8;
        count += usize::from(differs);
        *pixel = if differs { [255, 0, 0, 255] } else { [pale, pale, pale, 255] };
    }
    (count, diff)
}
