//! Keeps a scene's clock in step with real time.

use std::time::{Duration, Instant};

use crate::Scene;

/// How far the scene's clock may lag. Each advance runs every animation, so a burst of input shares one.
const SLACK: Duration = Duration::from_millis(4);

/// Keeps a scene's clock in step with real time, for an event loop. It goes by steps, so a new scene may take the old
/// one's place.
#[derive(Clone, Copy, Debug)]
pub struct WallClock {
    advanced_at: Instant,
}

impl WallClock {
    /// One that counts from this moment.
    pub fn new(now: Instant) -> Self {
        Self { advanced_at: now }
    }

    /// Advances the scene by the time since it last did.
    pub fn advance(&mut self, scene: &mut Scene, now: Instant) {
        scene.advance_by(now.saturating_duration_since(self.advanced_at));
        self.advanced_at = self.advanced_at.max(now);
    }

    /// Advances the scene if it lags by more than 4 ms, so that what an input or an edit starts begins now.
    pub fn catch_up(&mut self, scene: &mut Scene, now: Instant) {
        if now.saturating_duration_since(self.advanced_at) > SLACK {
            self.advance(scene, now);
        }
    }

    /// [`Scene::next_wake`] in real time.
    pub fn next_wake(&self, scene: &Scene) -> Option<Instant> {
        self.advanced_at.checked_add(scene.next_wake()?.saturating_sub(scene.now()))
    }
}
