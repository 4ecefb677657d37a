//! The coverage of paths: made in parallel, kept in the atlas and shared between equal shapes.

use std::sync::{Arc, OnceLock};

use glam::{IVec2, UVec2};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use thumbtack_paint::{Path, Projection, Rect, Style};
use thumbtack_tessellate::{Coverage, Error, Rasterizer};
use thumbtack_tree::NodeId;

use crate::gpu::atlas::{Atlas, Place};

/// Waking other threads costs about as much as rasterising this many segments.
const PARALLEL_SEGMENTS: usize = 400;

pub struct Patch {
    pub origin: IVec2,
    pub size: UVec2,
    /// `None` where it is fully covered.
    pub place: Option<Place>,
}

/// The coverage of one path. It is empty until [`Masks::run_jobs`] has run.
#[derive(Default)]
pub struct Mask(OnceLock<Box<[Patch]>>);

impl Mask {
    #[inline]
    pub fn patches(&self) -> &[Patch] {
        self.0.get().map_or(&[], |patches| patches)
    }
}

/// All that decides a whole path's coverage.
#[derive(PartialEq, Eq, Hash)]
pub struct Key {
    pub path: u64,
    pub style: Style,
    pub linear: [u32; 4],
    /// Where the path falls within a pixel, in 256ths.
    pub phase: [u8; 2],
}

pub struct Job {
    pub path: Path,
    pub style: Style,
    pub projection: Projection,
    pub window: Rect,
    /// Who is told if it fails.
    pub node: NodeId,
}

#[derive(Default)]
pub struct Masks {
    shared: FxHashMap<Key, Arc<Mask>>,
    /// Those that were cut to a view, which nothing else can use.
    cut: Vec<Arc<Mask>>,
    jobs: Vec<(Job, Arc<Mask>)>,
    rasterizer: Rasterizer,
    count_after_sweep: usize,
    swept_this_frame: bool,
    /// How many paths were rasterised this frame.
    pub made: usize,
    pub failures: Vec<(NodeId, String)>,
}

impl Masks {
    pub fn begin_frame(&mut self, atlas: &mut Atlas) {
        (self.made, self.swept_this_frame) = (0, false);
        if self.shared.len() + self.cut.len() > 2 * self.count_after_sweep + 4096 {
            self.sweep(atlas);
        }
    }

    /// The coverage of a whole path, queued to be made unless it is known.
    #[inline]
    pub fn whole(&mut self, key: Key, job: impl FnOnce() -> Job) -> Arc<Mask> {
        let queue = || self.jobs.push_mut((job(), Arc::default())).1.clone();
        self.shared.entry(key).or_insert_with(queue).clone()
    }

    /// The coverage of part of a path, queued to be made.
    pub fn part(&mut self, job: Job) -> Arc<Mask> {
        self.cut.push_mut(self.jobs.push_mut((job, Arc::default())).1.clone()).clone()
    }

    /// Rasterises one path now, outside the atlas.
    pub fn cover(&mut self, job: &Job) -> Coverage {
        let result = cover(&mut self.rasterizer, job);
        self.accept(job, result)
    }

    /// Stops sharing what was made so far, as hairlines differ at a new scale factor.
    pub fn forget_shared(&mut self) {
        self.cut.extend(self.shared.drain().map(|entry| entry.1));
    }

    pub fn has_jobs(&self) -> bool {
        !self.jobs.is_empty()
    }

    pub fn run_jobs(&mut self, atlas: &mut Atlas) {
        let jobs = std::mem::take(&mut self.jobs);
        let segments: usize = jobs.iter().map(|(job, _)| job.path.segment_count()).sum();
        let results: Vec<_> = if jobs.len() > 1 && segments > PARALLEL_SEGMENTS {
            jobs.par_iter().map_init(Rasterizer::default, |rasterizer, (job, _)| cover(rasterizer, job)).collect()
        } else {
            jobs.iter().map(|(job, _)| cover(&mut self.rasterizer, job)).collect()
        };
        for ((job, mask), result) in jobs.iter().zip(results) {
            let coverage = self.accept(job, result);
            let stored = coverage.patches.iter().filter_map(|patch| {
                let place = match patch.alphas {
                    Some(start) => Some(self.store(atlas, job, patch.size, &coverage.alphas[start as usize..])?),
                    None => None,
                };
                Some(Patch { origin: patch.origin, size: patch.size, place })
            });
            mask.0.get_or_init(|| stored.collect());
        }
    }

    fn accept(&mut self, job: &Job, result: Result<Coverage, Error>) -> Coverage {
        self.made += 1;
        result.unwrap_or_else(|error| {
            self.failures.push((job.node, format!("a path was left out: {error}")));
            Coverage::default()
        })
    }

    fn store(&mut self, atlas: &mut Atlas, job: &Job, size: UVec2, alphas: &[u8]) -> Option<Place> {
        loop {
            if let Some(place) = atlas.insert(size, alphas) {
                return Some(place);
            }
            if !std::mem::replace(&mut self.swept_this_frame, true) {
                self.sweep(atlas);
                // An atlas that stayed nearly full would be swept on every frame.
                if atlas.fullness() > 0.7 {
                    atlas.add_layer();
                }
            } else if !atlas.add_layer() {
                self.failures.push((job.node, "part of a path was left out: paths in view need over 512 MiB".into()));
                return None;
            }
        }
    }

    /// Frees all coverage that nothing uses.
    fn sweep(&mut self, atlas: &mut Atlas) {
        let mut keep = |mask: &Arc<Mask>| {
            let is_used = Arc::strong_count(mask) > 1;
            if !is_used {
                mask.patches().iter().filter_map(|patch| patch.place).for_each(|place| atlas.remove(place));
            }
            is_used
        };
        self.shared.retain(|_, mask| keep(mask));
        self.cut.retain(keep);
        self.count_after_sweep = self.shared.len() + self.cut.len();
    }
}

fn cover(rasterizer: &mut Rasterizer, job: &Job) -> Result<Coverage, Error> {
    rasterizer.cover(&job.path, &job.style, &job.projection, job.window)
}
