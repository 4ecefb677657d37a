//! The renderers under test, one file each.

pub mod egui;
pub mod peer_gpu;
mod pen;
mod qt_quick;
pub mod thumbtack;
mod vello;
pub mod vello_cpu;
mod vello_gpu;

use std::{fmt, path::PathBuf, time::Instant};

use anyhow::{Context, Result};
use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::{
    memory,
    model::{Edit, Id, Model},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[value(rename_all = "snake_case")]
#[serde(rename_all = "snake_case")]
pub enum EngineName {
    Thumbtack,
    QtQuick,
    VelloGpu,
    Egui,
    VelloCpu,
    Vello,
}

/// What some engines need besides a scene.
#[derive(Serialize, Deserialize)]
pub struct Settings {
    pub qt_driver: Option<PathBuf>,
    /// For vello_gpu.
    pub depth_buffer: bool,
}

impl EngineName {
    /// Opens the engine's device and gives it the scene.
    pub fn start(self, model: &Model, settings: &Settings) -> Result<Box<dyn Engine>> {
        Ok(match self {
            Self::Thumbtack => Box::new(thumbtack::Thumbtack::new(model)?),
            Self::QtQuick => {
                Box::new(qt_quick::QtQuick::new(model, settings.qt_driver.as_ref().context("Qt 6 was not found")?)?)
            }
            Self::Vello => Box::new(vello::Vello::new(model)?),
            Self::VelloGpu => Box::new(vello_gpu::VelloGpu::new(model, settings.depth_buffer)?),
            Self::Egui => Box::new(egui::Egui::new(model)?),
            Self::VelloCpu => Box::new(vello_cpu::VelloCpu::new(model)),
        })
    }

    pub fn is_gpu_peer(self) -> bool {
        !matches!(self, Self::Thumbtack | Self::VelloCpu)
    }
}

impl fmt::Display for EngineName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

/// A renderer with a scene in it.
pub trait Engine {
    /// Makes the edits, which `model` has had already, draws, and waits for finished pixels.
    fn frame(&mut self, model: &Model, edits: &[(Id, Edit)]) -> Result<Timing>;

    /// The last frame, as RGBA rows.
    fn picture(&mut self) -> Result<Vec<u8>>;

    /// Whether the last frame was of final quality.
    fn is_settled(&self) -> bool {
        true
    }

    /// The most memory that it has held, in MiB, given how much of this process is the workload's own description.
    fn peak_mib(&self, description_mib: f64) -> Result<f64> {
        Ok(memory::peak_mib(std::process::id())? - description_mib)
    }
}

/// What one frame took, in milliseconds.
#[derive(Clone, Copy)]
pub struct Timing {
    /// From the first edit until the work was submitted.
    pub cpu: f64,
    /// From the first edit until the pixels were finished.
    pub total: f64,
}

impl Timing {
    /// Times a frame that began at `start` and has just been submitted.
    pub fn finish<T>(start: Instant, wait: impl FnOnce() -> Result<T>) -> Result<Self> {
        let cpu = ms_since(start);
        wait()?;
        Ok(Self { cpu, total: ms_since(start) })
    }
}

pub fn ms_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}
