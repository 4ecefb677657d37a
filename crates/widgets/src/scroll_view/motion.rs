//! How content moves with no finger on it. Everything is solved exactly, so it is the same at any frame rate.

use std::{collections::VecDeque, time::Duration};

use glam::DVec2;
use thumbtack_tree::{Easing, EasingCurve, Spring};

use super::{Viewport, flight::Flight};

/// A fling loses speed at this rate per second: Cocos2d-x's 0.95 a frame, at 60 Hz.
const DECAY: f64 = 3.078;
/// A fling ends at this speed.
const STOP_SPEED: f64 = 15.0;
/// A slower release is no fling, and a press on a slower fling is an ordinary press.
pub(super) const FLING_SPEED: f64 = 60.0;
/// How stiff the spring that pulls content back from beyond an edge is, in radians per second.
const RETURN_RATE: f64 = 28.0;
/// A fling carries at most this share of the view beyond an edge.
const OVERSHOOT: f64 = 0.2;
const GLIDE_SECONDS: f64 = 0.25;
/// A fling takes the velocity of the moves in this last stretch of time.
const VELOCITY_WINDOW: Duration = Duration::from_millis(50);
/// A finger that was still for this long before it lifted does not fling.
const STILL_TIME: Duration = Duration::from_millis(80);

/// Where one axis can rest, and what happens beyond.
#[derive(Clone, Copy)]
pub(super) struct Track {
    pub min: f64,
    pub max: f64,
    pub view: f64,
    pub bounces: bool,
}

/// A fling along one axis, and the return from beyond an edge.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Coast {
    pub velocity: f64,
    returning: bool,
}

impl Coast {
    pub fn new(velocity: f64) -> Self {
        Self { velocity, returning: false }
    }

    /// Moves `at` on by some seconds, and returns whether it is still in motion.
    pub fn step(&mut self, at: &mut f64, track: Track, mut seconds: f64) -> bool {
        let beyond = *at - at.clamp(track.min, track.max);
        let reach = (self.velocity.abs() - STOP_SPEED).max(0.0) / DECAY;
        let gets_back = beyond * self.velocity < 0.0 && reach > beyond.abs();
        if beyond == 0.0 || gets_back && !self.returning {
            self.returning = false;
            let wall = if self.velocity > 0.0 { track.max } else { track.min };
            let way = reach.min((wall - *at).abs());
            let needed = if way > 0.0 { -(1.0 - way * DECAY / self.velocity.abs()).ln() / DECAY } else { 0.0 };
            let kept = (-DECAY * seconds.min(needed)).exp();
            *at += self.velocity * (1.0 - kept) / DECAY;
            self.velocity *= kept;
            if seconds < needed {
                return true;
            }
            if way == reach || !track.bounces {
                (*at, self.velocity) = (if way == reach { at.clamp(track.min, track.max) } else { wall }, 0.0);
                return false;
            }
            (*at, seconds) = (wall, seconds - needed);
        }
        self.spring_back(at, track, seconds)
    }

    fn spring_back(&mut self, at: &mut f64, track: Track, seconds: f64) -> bool {
        if !std::mem::replace(&mut self.returning, true) {
            // A critically damped spring that leaves its rest at speed v peaks at v / (rate * e).
            let fastest = OVERSHOOT * track.view * RETURN_RATE * std::f64::consts::E;
            self.velocity = self.velocity.clamp(-fastest, fastest);
        }
        let edge = at.clamp(track.min, track.max);
        let spring = Spring::physical(1.0, RETURN_RATE * RETURN_RATE, 2.0 * RETURN_RATE);
        let (beyond, velocity) = spring.after(seconds, *at - edge, self.velocity);
        let is_moving = beyond.abs() > 0.1 || velocity.abs() > STOP_SPEED;
        (*at, *self) =
            if is_moving { (edge + beyond, Self { velocity, returning: true }) } else { (edge, Self::default()) };
        is_moving
    }
}

/// An animated scroll or zoom.
#[derive(Clone, Copy, Debug)]
pub(super) struct Glide {
    from: Viewport,
    pub to: Viewport,
    seconds: f64,
    /// Set if it goes by way of a wider view.
    flight: Option<Flight>,
}

impl Glide {
    pub fn new(from: Viewport, to: Viewport) -> Self {
        Self { from, to, seconds: 0.0, flight: None }
    }

    /// Makes it zoom out on the way, though no further than this.
    pub fn take_off(&mut self, least_zoom: f64) {
        self.flight = Flight::new(self.from, self.to, least_zoom);
    }

    /// Moves the viewport on by some seconds, and returns whether it is still in motion.
    pub fn step(&mut self, viewport: &mut Viewport, seconds: f64) -> bool {
        self.seconds += seconds;
        let Self { from, to, .. } = *self;
        let share = self.seconds / self.flight.map_or(GLIDE_SECONDS, |flight| flight.seconds());
        if share >= 1.0 {
            (viewport.offset, viewport.zoom) = (to.offset, to.zoom);
            return false;
        }
        if let Some(flight) = self.flight {
            Viewport { offset: viewport.offset, zoom: viewport.zoom, .. } = flight.at(from, to, share);
            return true;
        }
        let done = Easing::Out(EasingCurve::Power(3.0)).at(share);
        let growth = to.zoom / from.zoom;
        // An offset in step with the zoom holds still the one point that is at the same place in both.
        let moved = if (growth - 1.0).abs() > 1e-9 { (growth.powf(done) - 1.0) / (growth - 1.0) } else { done };
        (viewport.offset, viewport.zoom) = (from.offset.lerp(to.offset, moved), from.zoom * growth.powf(done));
        true
    }
}

/// The last moves of a drag.
#[derive(Debug)]
pub(super) struct Trail(VecDeque<(Duration, DVec2)>);

impl Trail {
    pub fn new(now: Duration, at: DVec2) -> Self {
        Self([(now, at)].into())
    }

    /// Notes a move, and returns how far it went.
    pub fn push(&mut self, now: Duration, at: DVec2) -> DVec2 {
        let (time, last) = self.0[self.0.len() - 1];
        if time == now {
            self.0.pop_back();
        }
        self.0.push_back((now, at));
        while self.0.len() > 2 && now - self.0[0].0 > VELOCITY_WINDOW {
            self.0.pop_front();
        }
        at - last
    }

    /// The velocity of a release now.
    pub fn velocity(&self, now: Duration) -> DVec2 {
        let ((start, from), (end, to)) = (self.0[0], self.0[self.0.len() - 1]);
        if start == end || now - end > STILL_TIME { DVec2::ZERO } else { (to - from) / (end - start).as_secs_f64() }
    }
}
