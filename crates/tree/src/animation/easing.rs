//! Curves from the time that has passed to the way that has been covered.

use std::f64::consts::{FRAC_PI_2, TAU};

/// How an animation spreads its way over its time.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Easing {
    /// At one speed.
    Linear,
    /// CSS's `cubic-bezier(x1, y1, x2, y2)`. The x values are clamped to between 0 and 1.
    Bezier(f64, f64, f64, f64),
    /// The curve at the start.
    In(EasingCurve),
    /// The curve, reversed, at the end.
    Out(EasingCurve),
    /// The curve at both ends.
    InOut(EasingCurve),
    /// In this many jumps, each at the end of its interval.
    Steps(u32),
    /// Any function that takes 0 to 0 and 1 to 1.
    Custom(fn(f64) -> f64),
}

/// The classic shapes for [`Easing::In`], [`Easing::Out`] and [`Easing::InOut`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum EasingCurve {
    /// Time to this power: 2 is quadratic and 3 cubic.
    Power(f64),
    /// A quarter of a sine wave.
    Sine,
    /// Doubles ten times.
    Exponential,
    /// A quarter of a circle.
    Circle,
    /// Goes a tenth of the way backward first.
    Back,
    /// A growing wobble.
    Elastic,
    /// A bouncing ball.
    Bounce,
}

impl Easing {
    /// CSS's `ease`.
    pub const EASE: Self = Self::Bezier(0.25, 0.1, 0.25, 1.0);
    /// CSS's `ease-in`.
    pub const EASE_IN: Self = Self::Bezier(0.42, 0.0, 1.0, 1.0);
    /// CSS's `ease-out`.
    pub const EASE_OUT: Self = Self::Bezier(0.0, 0.0, 0.58, 1.0);
    /// CSS's `ease-in-out`.
    pub const EASE_IN_OUT: Self = Self::Bezier(0.42, 0.0, 0.58, 1.0);

    /// The fraction of the way covered at a fraction of the time. It is exactly 0 at the start and 1 at the end.
    pub fn at(self, time: f64) -> f64 {
        if time <= 0.0 || time >= 1.0 {
            return time.clamp(0.0, 1.0);
        }
        match self {
            Self::Linear => time,
            Self::Bezier(x1, y1, x2, y2) => bezier(y1, y2, solve_bezier(x1.clamp(0.0, 1.0), x2.clamp(0.0, 1.0), time)),
            Self::In(curve) => curve.at(time),
            Self::Out(curve) => 1.0 - curve.at(1.0 - time),
            Self::InOut(curve) if time < 0.5 => curve.at(2.0 * time) / 2.0,
            Self::InOut(curve) => 1.0 - curve.at(2.0 - 2.0 * time) / 2.0,
            Self::Steps(steps) => (time * f64::from(steps)).floor() / f64::from(steps.max(1)),
            Self::Custom(function) => function(time),
        }
    }
}

impl EasingCurve {
    fn at(self, t: f64) -> f64 {
        match self {
            Self::Power(power) => t.powf(power),
            Self::Sine => 1.0 - (t * FRAC_PI_2).cos(),
            Self::Exponential => ((10.0 * t).exp2() - 1.0) / 1023.0,
            Self::Circle => 1.0 - (1.0 - t * t).sqrt(),
            Self::Back => t * t * (2.70158 * t - 1.70158),
            Self::Elastic => Self::Exponential.at(t) * ((t - 1.0) * TAU / 0.3).cos(),
            Self::Bounce => {
                // Four arcs under one gravity, each half as long as the next: their middles and half lengths.
                let arcs = [(0.125, 0.125), (0.5, 0.25), (1.25, 0.5), (2.75, 1.0)];
                let height = |(middle, half): (f64, f64)| half * half - (2.75 * t - middle).powi(2);
                arcs.into_iter().map(height).fold(0.0, f64::max)
            }
        }
    }
}

/// One coordinate of the cubic from 0 to 1 with these inner control values.
fn bezier(a: f64, b: f64, t: f64) -> f64 {
    (3.0 * (1.0 - t) * ((1.0 - t) * a + t * b) + t * t) * t
}

/// The parameter at which that cubic is `x`: Newton's method, kept within a bracket where the curve is flat.
fn solve_bezier(a: f64, b: f64, x: f64) -> f64 {
    let (mut low, mut high, mut t) = (0.0, 1.0, x);
    for _ in 0..64 {
        let error = bezier(a, b, t) - x;
        if error.abs() < 1e-14 {
            break;
        }
        *(if error < 0.0 { &mut low } else { &mut high }) = t;
        let slope = 3.0 * ((1.0 - t).powi(2) * a + 2.0 * (1.0 - t) * t * (b - a) + t * t * (1.0 - b));
        t = Some(t - error / slope).filter(|&next| low < next && next < high).unwrap_or(low.midpoint(high));
    }
    t
}
