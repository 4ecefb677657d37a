//! Timing one engine on one workload, in a process of its own.

use std::{path::PathBuf, time::Instant};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::{
    check::{self, Check},
    engines::{Engine, EngineName, Settings, Timing, ms_since},
    memory,
    workloads::{Goal, Script, Workload},
};

/// The frames that are timed, where the workload has no cycle.
const FRAMES: usize = 120;
/// A peer, and Thumbtack where it has no target, draws as many of those as fit in this time, but no fewer than this.
const BUDGET_MS: f64 = 1500.0;
const FEWEST_FRAMES: usize = 7;
/// Frames between the first and the timed ones, in which pipelines and buffers for motion get made.
const WARM_UP_FRAMES: usize = 2;

/// What to measure.
#[derive(Serialize, Deserialize)]
pub struct Trial {
    pub workload: String,
    pub engine: EngineName,
    pub settings: Settings,
    pub frames: Option<usize>,
    pub map: PathBuf,
    /// Whether to check the picture once the timing is over.
    pub checks: bool,
    pub pictures: Option<PathBuf>,
}

/// One entry of the JSON file.
#[derive(Clone, Serialize, Deserialize)]
pub struct Figures {
    pub workload: String,
    pub engine: EngineName,
    /// The mean time from the edit until the work is submitted.
    pub cpu_ms: f64,
    /// The mean time from the edit until the pixels are finished.
    pub total_ms: f64,
    /// The 99th percentile of the total time.
    pub p99_ms: f64,
    /// Opening the device, building the scene, and finishing its first frame.
    pub first_frame_ms: f64,
    /// Peak resident memory, less the workload's description.
    pub peak_mib: f64,
}

/// All that a trial finds.
#[derive(Clone, Serialize, Deserialize)]
pub struct Outcome {
    pub figures: Figures,
    pub frames: usize,
    pub cpu_p99_ms: f64,
    pub worst_warm_up_ms: f64,
    pub check: Option<Check>,
}

/// An engine that is part way through a script.
pub struct Player {
    pub script: Script,
    pub engine: Box<dyn Engine>,
    frame: usize,
}

impl Player {
    /// Goes forward by this many frames of the script, and draws the last of them.
    pub fn advance(&mut self, frames: usize) -> Result<Timing> {
        self.frame += frames;
        let edits = (self.script.edits)(self.frame);
        self.script.model.apply(&edits);
        self.engine.frame(&self.script.model, &edits)
    }

    /// Draws a frame with no edit.
    pub fn rest(&mut self) -> Result<Timing> {
        self.engine.frame(&self.script.model, &[])
    }
}

pub fn run(trial: &Trial, workload: &Workload) -> Result<Outcome> {
    let before = memory::resident_mib()?;
    let script = workload.script(&trial.map)?;
    let description_mib = memory::resident_mib()? - before;

    let start = Instant::now();
    let mut player = Player { engine: trial.engine.start(&script.model, &trial.settings)?, script, frame: 0 };
    player.rest()?;
    let first_frame_ms = ms_since(start);

    let warm_up = (0..WARM_UP_FRAMES).map(|_| Ok(player.advance(1)?.total)).collect::<Result<Vec<_>>>()?;
    let span = trial.frames.or(workload.cycle).unwrap_or(FRAMES);
    let has_target = trial.engine == EngineName::Thumbtack && !matches!(workload.goal, Goal::None);
    let affordable = (BUDGET_MS / percentile(&warm_up, 0.0)) as usize;
    let frames = if has_target || trial.frames.is_some() { span } else { affordable.clamp(FEWEST_FRAMES, span) };
    // A slow peer's few frames are spread over the whole cycle, so that its mean is of the same work as ours.
    let span = if workload.cycle.is_some() { span } else { frames };
    let stride = |index: usize| (index + 1) * span / frames - index * span / frames;
    let timings = (0..frames).map(|index| player.advance(stride(index))).collect::<Result<Vec<_>>>()?;
    let (cpu, total): (Vec<f64>, Vec<f64>) = timings.iter().map(|timing| (timing.cpu, timing.total)).unzip();

    let figures = Figures {
        workload: trial.workload.clone(),
        engine: trial.engine,
        cpu_ms: mean(&cpu),
        total_ms: mean(&total),
        p99_ms: percentile(&total, 0.99),
        first_frame_ms,
        peak_mib: player.engine.peak_mib(description_mib)?,
    };
    let check = trial.checks.then(|| check::run(trial, &mut player, span, has_target)).transpose()?;
    let (cpu_p99_ms, worst_warm_up_ms) = (percentile(&cpu, 0.99), percentile(&warm_up, 1.0));
    Ok(Outcome { figures, frames, cpu_p99_ms, worst_warm_up_ms, check })
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The least value that this fraction of the values do not exceed.
pub fn percentile(values: &[f64], fraction: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[((sorted.len() as f64 * fraction).ceil() as usize).max(1) - 1]
}

impl Outcome {
    /// The median of each figure over the rounds, with the check from the round that made one.
    pub fn median(rounds: &[Self]) -> Self {
        let of = |figure: fn(&Self) -> f64| percentile(&rounds.iter().map(figure).collect::<Vec<_>>(), 0.5);
        Self {
            figures: Figures {
                cpu_ms: of(|it| it.figures.cpu_ms),
                total_ms: of(|it| it.figures.total_ms),
                p99_ms: of(|it| it.figures.p99_ms),
                first_frame_ms: of(|it| it.figures.first_frame_ms),
                peak_mib: of(|it| it.figures.peak_mib),
                ..rounds[0].figures.clone()
            },
            frames: rounds[0].frames,
            cpu_p99_ms: of(|it| it.cpu_p99_ms),
            worst_warm_up_ms: of(|it| it.worst_warm_up_ms),
            check: rounds.iter().find_map(|it| it.check),
        }
    }
}
