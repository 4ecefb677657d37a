//! How long a change takes: by an easing over a set time, or by a spring.

use std::{f64::consts::TAU, time::Duration};

use super::Numbers;
use crate::Easing;

/// A spring is at rest once its swing is this fraction of what it was.
const REST: f64 = 1e-4;

/// How a value gets to its target. A [`Duration`], a `(Duration, Easing)` and a [`Spring`] each convert into one.
#[derive(Clone, Copy, Debug)]
pub enum Timing {
    /// Over this time, along this curve.
    Eased(Duration, Easing),
    /// Pulled by a spring, from whatever velocity the value has.
    Spring(Spring),
}

impl From<Duration> for Timing {
    /// With [`Easing::EASE`].
    fn from(duration: Duration) -> Self {
        Self::Eased(duration, Easing::EASE)
    }
}

impl From<(Duration, Easing)> for Timing {
    fn from((duration, easing): (Duration, Easing)) -> Self {
        Self::Eased(duration, easing)
    }
}

impl From<Spring> for Timing {
    fn from(spring: Spring) -> Self {
        Self::Spring(spring)
    }
}

/// A damped spring. It is solved exactly, so it moves the same at any frame rate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spring {
    /// Radians a second, without damping.
    frequency: f64,
    /// 1 is critical: the quickest that does not overshoot.
    damping_ratio: f64,
}

impl Spring {
    /// Settles without overshooting.
    pub const SMOOTH: Self = Self::clamped(TAU / 0.4, 1.0);
    /// Quick, with a hint of overshoot.
    pub const SNAPPY: Self = Self::clamped(TAU / 0.3, 0.85);
    /// Overshoots and swings back.
    pub const BOUNCY: Self = Self::clamped(TAU / 0.5, 0.55);

    /// A spring that is nearly there after `response`. A `bounce` of 0 does not overshoot, one toward 1 swings
    /// for longer, and one below 0 creeps.
    pub fn new(response: Duration, bounce: f64) -> Self {
        Self::clamped(TAU / response.as_secs_f64(), 1.0 - bounce)
    }

    /// The spring for which `mass * acceleration = -stiffness * offset - damping * velocity`. Its damping ratio is
    /// kept from 0.01 to 100, and its frequency from 0.01 to a million radians a second, so that it comes to rest.
    #[doc(alias = "CASpringAnimation")]
    pub fn physical(mass: f64, stiffness: f64, damping: f64) -> Self {
        Self::clamped((stiffness / mass).sqrt(), damping / (2.0 * (stiffness * mass).sqrt()))
    }

    /// The response and the bounce from which [`Spring::new`] makes it.
    pub fn response_and_bounce(self) -> (Duration, f64) {
        (Duration::from_secs_f64(TAU / self.frequency), 1.0 - self.damping_ratio)
    }

    const fn clamped(frequency: f64, damping_ratio: f64) -> Self {
        // Unlike `clamp`, this order also replaces a NaN.
        Self { frequency: frequency.min(1e6).max(0.01), damping_ratio: damping_ratio.min(100.0).max(0.01) }
    }

    /// The offset from rest and the velocity, this many seconds after they were `offset` and `velocity`.
    pub fn after(self, seconds: f64, offset: f64, velocity: f64) -> (f64, f64) {
        self.solution(seconds)(offset, velocity)
    }

    pub(super) fn solution(self, t: f64) -> impl Fn(f64, f64) -> (f64, f64) {
        let Self { frequency, damping_ratio } = self;
        let (decay, beat) = (frequency * damping_ratio, frequency * (1.0 - damping_ratio.powi(2)).abs().sqrt());
        let (even, odd) = if (damping_ratio - 1.0).abs() < 1e-9 {
            ((-decay * t).exp(), (-decay * t).exp() * t)
        } else if damping_ratio < 1.0 {
            let (fade, (sin, cos)) = ((-decay * t).exp(), (beat * t).sin_cos());
            (fade * cos, fade * sin / beat)
        } else {
            let (slow, fast) = (((beat - decay) * t).exp(), ((-beat - decay) * t).exp());
            (slow.midpoint(fast), (slow - fast) / (2.0 * beat))
        };
        move |x, v| (x * even + (v + decay * x) * odd, v * even - (decay * v + frequency.powi(2) * x) * odd)
    }

    /// When it comes to rest. Its energy only falls, so that can be found by halving.
    pub(super) fn settling_time(self, offsets: &Numbers, velocities: &Numbers) -> Duration {
        let energy = |t: f64| -> f64 {
            let solution = self.solution(t);
            let states = offsets.iter().zip(velocities).map(|(&x, &v)| solution(x, v));
            states.map(|(x, v)| x * x + (v / self.frequency).powi(2)).sum()
        };
        let enough = energy(0.0) * REST * REST;
        if !enough.is_normal() {
            return Duration::ZERO;
        }
        let (mut moving, mut resting) = (0.0, 8.0 / self.frequency);
        while energy(resting) > enough {
            (moving, resting) = (resting, resting * 2.0);
        }
        for _ in 0..8 {
            let middle = f64::midpoint(moving, resting);
            *(if energy(middle) > enough { &mut moving } else { &mut resting }) = middle;
        }
        Duration::from_secs_f64(resting)
    }
}

impl Default for Spring {
    fn default() -> Self {
        Self::SMOOTH
    }
}
