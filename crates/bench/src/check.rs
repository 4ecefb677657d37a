//! Comparing an engine's pictures with vello_cpu's, and timing how they settle.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use thumbtack::Image;

use crate::{
    engines::{Engine, EngineName, thumbtack::TICK, vello_cpu::VelloCpu},
    measure::{Player, Trial},
    model::Model,
};

/// The most that Thumbtack's paths may differ from vello_cpu's, in 255ths.
pub const PATHS_AT_REST: f64 = 1.0;
pub const PATHS_IN_MOTION: f64 = 4.0;
/// A picture is of another scene if it differs by more than this share of what a blank one would. Text has more
/// room, as the reference is not kerned or hinted.
const SAME_SCENE: f64 = 0.125;
const SAME_TEXT: f64 = 0.5;
/// How many of Thumbtack's frames in motion are compared.
const SAMPLES: usize = 12;
/// Settling is given up after this many frames.
const PATIENCE: usize = 600;

/// Differences are mean absolute ones over red, green and blue, in 255ths.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Check {
    /// How far Thumbtack's paths and vello_cpu's are from [`truth`] at rest, where there is a target for them.
    pub from_truth: Option<[f64; 2]>,
    /// The worst of the frames that were compared.
    pub in_motion: f64,
    pub at_rest: f64,
    /// The most that a picture of this scene may differ.
    pub same_scene: f64,
    /// From the end of motion to a picture of final quality, with frames no faster than 60 a second.
    pub settle_ms: f64,
    pub worst_settling_frame_ms: f64,
}

/// Plays on for most of `span` frames, so as to stop part way through a cycle, and then rests. A peer draws every
/// frame afresh, so one frame of it is enough.
pub fn run(trial: &Trial, player: &mut Player, span: usize, has_target: bool) -> Result<Check> {
    let frames = if trial.engine == EngineName::Thumbtack { (span * 3 / 4).max(1) } else { 1 };
    let mut in_motion = 0.0_f64;
    for left in (0..frames).rev() {
        player.advance(1)?;
        if left % frames.div_ceil(SAMPLES) == 0 {
            in_motion = in_motion.max(difference(player)?);
        }
    }
    save(trial, player, "moving")?;

    let mut settling = Vec::new();
    while !player.engine.is_settled() {
        ensure!(settling.len() < PATIENCE, "the picture had not settled after {PATIENCE} frames");
        settling.push(player.rest()?.total);
    }
    save(trial, player, "still")?;
    let expected = reference(player)?;
    let mut from_truth = None;
    if has_target && player.script.model.has_paths() {
        let truth = truth(&mut player.script.model)?;
        from_truth = Some([&player.engine.picture()?, &expected].map(|picture| mean_difference(&truth, picture)));
    }
    let share = if player.script.model.has_text() { SAME_TEXT } else { SAME_SCENE };
    Ok(Check {
        same_scene: share * mean_difference(&expected, &vec![u8::MAX; expected.len()]),
        from_truth,
        in_motion,
        at_rest: difference(player)?,
        settle_ms: settling.iter().fold(0.0, |sum, frame| sum + frame.max(TICK.as_secs_f64() * 1000.0)),
        worst_settling_frame_ms: settling.into_iter().fold(0.0, f64::max),
    })
}

fn reference(player: &Player) -> Result<Vec<u8>> {
    let mut reference = VelloCpu::new(&player.script.model);
    reference.frame(&player.script.model, &[])?;
    reference.picture()
}

/// vello_cpu's frame, drawn larger and averaged down, which shrinks its own errors of flattening and coverage.
fn truth(model: &mut Model) -> Result<Vec<u8>> {
    const TIMES: usize = 8;
    let [width, height] = model.pixels().map(usize::from);
    model.scale_factor *= TIMES as f64;
    let mut large = VelloCpu::new(model);
    large.frame(model, &[])?;
    model.scale_factor /= TIMES as f64;
    let mut sums = vec![0; width * height * 4];
    for (y, row) in large.picture()?.chunks(width * TIMES * 4).enumerate() {
        for (index, value) in row.iter().enumerate() {
            sums[(y / TIMES * width + index / 4 / TIMES) * 4 + index % 4] += usize::from(*value);
        }
    }
    Ok(sums.into_iter().map(|sum| ((sum + TIMES * TIMES / 2) / (TIMES * TIMES)) as u8).collect())
}

fn difference(player: &mut Player) -> Result<f64> {
    let (expected, found) = (reference(player)?, player.engine.picture()?);
    ensure!(expected.len() == found.len(), "the picture has the wrong size");
    Ok(mean_difference(&expected, &found))
}

fn mean_difference(a: &[u8], b: &[u8]) -> f64 {
    let channels = a.chunks(4).zip(b.chunks(4)).flat_map(|(a, b)| a[..3].iter().zip(b));
    channels.map(|(a, b)| u64::from(a.abs_diff(*b))).sum::<u64>() as f64 / (a.len() / 4 * 3) as f64
}

fn save(trial: &Trial, player: &mut Player, when: &str) -> Result<()> {
    let Some(folder) = &trial.pictures else { return Ok(()) };
    let [width, height] = player.script.model.pixels().map(u32::from);
    std::fs::create_dir_all(folder)?;
    let file = folder.join(format!("{}-{}-{when}.png", trial.workload, trial.engine));
    Ok(Image::from_rgba(width, height, player.engine.picture()?)?.save_png(file)?)
}
