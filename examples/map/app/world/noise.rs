//! Randomness that depends only on where it is asked for.

use thumbtack::prelude::*;

/// From -0.5 to 0.5 each way.
pub fn offset(key: u64) -> DVec2 {
    let mut dice = fastrand::Rng::with_seed(key.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29));
    DVec2::new(dice.f64(), dice.f64()) - 0.5
}

/// Rolling hills about one unit across, within about 0.5 of zero.
pub fn smooth(at: DVec2, seed: u64) -> f64 {
    let (corner, within) = (at.floor(), at - at.floor());
    let slope = |step: DVec2| {
        let [x, y] = (corner + step).as_ivec2().to_array().map(|whole| u64::from(whole.cast_unsigned() & 0xf_ffff));
        2.0 * offset(x | y << 20 | seed << 40).dot(within - step)
    };
    let weight = within * within * (3.0 - 2.0 * within);
    let top = DVec2::new(slope(DVec2::ZERO), slope(DVec2::X));
    let across = top.lerp(DVec2::new(slope(DVec2::Y), slope(DVec2::ONE)), weight.y);
    across.x + (across.y - across.x) * weight.x
}

/// Hills with ever smaller hills on them.
pub fn rough(at: DVec2, seed: u64, octaves: i32) -> f64 {
    (0..octaves).map(|octave| smooth(at * 2.03_f64.powi(octave) + 17.3, seed) * 0.56_f64.powi(octave)).sum()
}
