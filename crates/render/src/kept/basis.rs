//! When pixels that were made for one transform will do for another.

use std::time::Duration;

use glam::DAffine2;
use thumbtack_paint::Rect;
use thumbtack_tree::drawing::DrawnNode;

use crate::geometry::{Drift, EVERYTHING, Zoom, is_aligned, snap};

/// How long something must be still before it is sharpened.
pub const STILLNESS: Duration = Duration::from_millis(100);
/// Once still for this long, it is sharpened whatever the frame has spent.
const OVERDUE: Duration = Duration::from_millis(400);
/// What a frame may spend on sharpening things that are still, and on things that are zooming.
const STILL_BUDGET: Duration = Duration::from_millis(8);
const ZOOM_BUDGET: Duration = Duration::from_micros(1500);

/// The time of a frame, and how much of it has gone on making coverage.
pub struct Clock {
    /// `None` for a frame of final quality.
    pub now: Option<Duration>,
    pub spent: Duration,
}

impl Clock {
    pub fn time(&self) -> Duration {
        self.now.unwrap_or_default()
    }

    pub fn has_passed(&self, time: Duration) -> bool {
        self.now.is_none_or(|now| now >= time)
    }

    /// Whether resampled pixels will do for this frame, for something that last moved at `moved_at`.
    pub fn accepts(&self, zoom: Zoom, moved_at: Duration) -> bool {
        let due_after = if self.spent < STILL_BUDGET { STILLNESS } else { OVERDUE };
        let looks_right = if self.spent < ZOOM_BUDGET { zoom.looks_fine() } else { zoom.is_bearable() };
        looks_right && !self.has_passed(moved_at + due_after)
    }
}

/// Where a node's own space is drawn this frame.
#[derive(Clone, Copy)]
pub struct Pose {
    pub to_pixels: DAffine2,
    pub snaps: bool,
    /// When it or an ancestor last moved.
    pub moved_at: Duration,
}

impl Pose {
    /// The pose of a child that is placed by `to_parent`, and may be in the middle of a zoom.
    pub fn descend(&self, node: DrawnNode<'_>, to_parent: DAffine2, zooming: bool) -> Self {
        let snaps = self.snaps && node.allows_snapping() && !zooming;
        let mut to_pixels = self.to_pixels * to_parent;
        if snaps && node.scrolls() && is_aligned(&to_pixels) {
            to_pixels.translation = snap(to_pixels.translation);
        }
        Self { to_pixels, snaps, ..*self }
    }
}

/// What kept data depends on, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depends {
    Nothing,
    /// On scale and rotation.
    Scale,
    /// On those, and on where it falls within a pixel.
    Position,
}

/// What kept data was made for.
#[derive(Clone, Copy)]
pub struct Basis {
    pub to_pixels: DAffine2,
    pub depends: Depends,
    /// Whether snapping was on, if that matters.
    pub snaps: Option<bool>,
    /// The pixels beyond which something was cut off.
    pub window: Rect,
    /// If some of it was resampled from the start: how far, and when the stillest such part last moved.
    pub resampled: Option<(Zoom, Duration)>,
}

/// How well kept data suits this frame.
pub enum Fit {
    Exact,
    /// It will do for now, and should be made again at this time.
    Until(Duration),
    Unusable,
}

impl Basis {
    pub fn new(to_pixels: DAffine2) -> Self {
        Self { to_pixels, depends: Depends::Nothing, snaps: None, window: EVERYTHING, resampled: None }
    }

    pub fn depend(&mut self, depends: Depends) {
        self.depends = self.depends.max(depends);
    }

    #[inline]
    pub fn fit(&self, pose: &Pose, view: Rect, clock: &Clock) -> Fit {
        if self.depends == Depends::Nothing && self.window == EVERYTHING {
            return Fit::Exact;
        }
        let drift = Drift::between(&self.to_pixels, &pose.to_pixels);
        let in_place = match self.depends {
            Depends::Position => drift.whole_pixels().is_some(),
            _ => drift.is_translation(),
        };
        let undisturbed = in_place && self.snaps.is_none_or(|snaps| snaps == pose.snaps);
        let (zoom, since) = self.resampled.unwrap_or((Zoom::NONE, Duration::ZERO));
        let moved_at = pose.moved_at.max(since);
        if !drift.covers(self.window, view) {
            Fit::Unusable
        } else if undisturbed && self.resampled.is_none() {
            Fit::Exact
        } else if clock.accepts(zoom.times(drift.zoom()), moved_at) {
            Fit::Until(moved_at + STILLNESS)
        } else {
            Fit::Unusable
        }
    }
}
