//! Running each measurement in a process of its own, so that none inherits another's memory or warm caches.

use std::{
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    apps, embedded,
    engines::EngineName,
    first_window, form,
    measure::{self, Trial},
    million::{self, Spread},
    presenting, tessellation,
    workloads::Workload,
};

#[derive(Serialize, Deserialize)]
pub enum Job {
    Trial(Trial),
    Million(Spread, usize),
    Presenting,
    Form(EngineName),
    Embedded,
    App(String),
    /// Of this workload's paths, given the map.
    Tessellation(String, PathBuf),
    /// With the first frame of this workload in it.
    FirstWindow(String),
}

impl Job {
    /// Runs it in a new process, and reads the answer.
    pub fn spawn<T: DeserializeOwned>(&self) -> Result<T> {
        let mut command = Command::new(std::env::current_exe()?);
        let output = command.arg("--job").arg(serde_json::to_string(self)?).stderr(Stdio::inherit()).output()?;
        ensure!(output.status.success(), "its process ended with {}", output.status);
        Ok(serde_json::from_slice(&output.stdout)?)
    }

    /// Runs it in this process, and prints the answer.
    pub fn serve(&self) -> Result<()> {
        let out = std::io::stdout();
        Ok(match self {
            Self::Trial(trial) => {
                serde_json::to_writer(out, &measure::run(trial, &Workload::named(&trial.workload)?[0])?)
            }
            Self::Million(spread, count) => serde_json::to_writer(out, &million::run(*spread, *count)?),
            Self::FirstWindow(workload) => {
                let script = Workload::named(workload)?[0].script(Path::new(""))?;
                serde_json::to_writer(out, &first_window::run(&script.model)?)
            }
            Self::Form(engine) => serde_json::to_writer(out, &form::run(*engine)?),
            Self::App(name) => serde_json::to_writer(out, &apps::run(name)?),
            Self::Tessellation(workload, map) => {
                serde_json::to_writer(out, &tessellation::run(&Workload::named(workload)?[0].script(map)?.model)?)
            }
            Self::Embedded => serde_json::to_writer(out, &embedded::run()?),
            Self::Presenting => serde_json::to_writer(out, &presenting::run()?),
        }?)
    }
}
