//! A texture that is kept up to date by redrawing parts of it.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use glam::UVec2;
use thumbtack_paint::Rect;

use super::{basis::Clock, region::Region};
use crate::gpu::{Resources, instance::Slot, pool::Block, texture::Texture};

/// The window's picture, or a layer's.
pub struct Picture {
    pub texture: Texture,
    /// A second texture of the same size, for steps that must read the picture while they write it.
    pub spare: Option<Texture>,
    slot: Block,
    /// What must be drawn again.
    pub damage: Region,
    /// What was drawn below final quality, and when to draw it again.
    unsettled: Vec<(Duration, Region)>,
    /// Whether something in it blurs what is behind it.
    pub has_backdrops: bool,
    /// The count that its pixels are part of.
    all_pixels: Arc<AtomicU64>,
}

impl Drop for Picture {
    fn drop(&mut self) {
        self.all_pixels.fetch_sub(self.bounds().area() as u64, Relaxed);
    }
}

impl Picture {
    pub fn new(gpu: &mut Resources, size: UVec2) -> Option<Self> {
        let mut slot = None;
        gpu.slots.store(&mut slot, &[Slot::target(size)]);
        let (texture, damage) = (gpu.texture(size), Region::default());
        let mut picture = Self {
            texture,
            spare: None,
            slot: slot?,
            damage,
            unsettled: Vec::new(),
            has_backdrops: false,
            all_pixels: gpu.picture_pixels.clone(),
        };
        picture.all_pixels.fetch_add(picture.bounds().area() as u64, Relaxed);
        picture.damage_all();
        Some(picture)
    }

    /// The slot of things that are placed in its pixels.
    pub fn slot(&self) -> u32 {
        self.slot.range.start
    }

    pub fn bounds(&self) -> Rect {
        self.texture.bounds()
    }

    pub fn add_damage(&mut self, area: Rect) {
        self.damage.add(area.intersection(self.bounds()));
    }

    pub fn damage_all(&mut self) {
        self.add_damage(self.bounds());
    }

    pub fn is_all_damaged(&self) -> bool {
        self.damage.encloses(self.bounds())
    }

    /// Notes that what is being drawn within `area` should be drawn again at `time`.
    pub fn unsettle(&mut self, area: Rect, time: Duration) {
        let known = self.unsettled.iter().position(|entry| entry.0 == time).unwrap_or_else(|| {
            self.unsettled.push((time, Region::default()));
            self.unsettled.len() - 1
        });
        self.damage.rects().iter().for_each(|rect| self.unsettled[known].1.add(rect.intersection(area)));
    }

    /// When some of it next wants to be drawn again.
    pub fn next_refinement(&self) -> Option<Duration> {
        self.unsettled.iter().map(|entry| entry.0).min()
    }

    /// Damages what is due to be refined, and forgets what is about to be drawn anyway.
    pub fn damage_what_is_due(&mut self, clock: &Clock) {
        for (_, region) in self.unsettled.iter().filter(|entry| clock.has_passed(entry.0)) {
            region.rects().iter().for_each(|rect| self.damage.add(*rect));
        }
        self.damage.simplify();
        self.unsettled.retain(|(_, region)| !region.rects().iter().all(|rect| self.damage.encloses(*rect)));
    }
}
