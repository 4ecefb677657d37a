//! Times Thumbtack beside other renderers on the same scenes. Run it with `scripts/bench`.

mod apps;
mod check;
mod embedded;
mod engines;
mod first_window;
mod form;
mod job;
mod lettering;
mod measure;
mod memory;
mod million;
mod model;
mod presenting;
mod report;
mod table;
mod tessellation;
mod workloads;

use std::{num::NonZeroUsize, path::PathBuf, process::ExitCode};

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};
use thumbtack::{Gpu, wgpu};

use crate::{
    engines::{EngineName, Settings},
    job::Job,
    measure::{Outcome, Trial},
    million::Spread,
    report::Race,
    workloads::Workload,
};

/// Measurements of other kinds, which are named as workloads are.
const FORM: &str = "form";
const EMBEDDED: &str = "embedded";
const APPS: &str = "apps";
const TESSELLATION: &str = "tessellation";
const MILLION: &str = "million";
const FIRST_WINDOW: &str = "first-window";

/// Times Thumbtack beside other renderers on the same scenes, and checks that they draw the same pictures.
///
/// It fails if an engine does, or if a picture is wrong. A missed target is only marked in the table.
#[derive(Parser)]
#[command(name = "scripts/bench", bin_name = "scripts/bench", args_override_self = true)]
struct Options {
    /// Workloads or groups of them, as --list shows
    #[arg(value_name = "WORKLOAD", default_values = ["scoreboard", "looks", FORM, EMBEDDED, APPS, TESSELLATION, MILLION])]
    workloads: Vec<String>,
    /// Also write each engine's figures to this file
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Run only these engines [default: all, but vello only on a real GPU]
    #[arg(long, value_delimiter = ',')]
    engines: Vec<EngineName>,
    /// Time this many frames of every engine [default: 120 or a whole zoom, and as few as 7 of a slow peer]
    #[arg(long, value_name = "N")]
    frames: Option<NonZeroUsize>,
    /// Run the engines in turn this many times, and report the medians
    #[arg(long, value_name = "N", default_value = "3")]
    rounds: NonZeroUsize,
    /// Only time frames, as for a profiler: no pictures are compared and nothing settles
    #[arg(long)]
    no_checks: bool,
    /// Save the pictures that are compared in this folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "no_checks")]
    pictures: Option<PathBuf>,
    /// The SVG whose paths map-zoom draws
    #[arg(long, value_name = "FILE", default_value = "world.svg")]
    map: PathBuf,
    /// The program built from qt/driver.cpp. Without it Qt Quick is left out
    #[arg(long, value_name = "FILE")]
    qt_driver: Option<PathBuf>,
    /// List the workloads by group
    #[arg(long)]
    list: bool,
    #[arg(long, hide = true)]
    job: Option<String>,
}

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("error: {error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run() -> Result<()> {
    let mut options = Options::parse();
    if let Some(job) = &options.job {
        return serde_json::from_str::<Job>(job)?.serve();
    }
    if options.list {
        for (group, workloads) in Workload::groups() {
            println!("{group}: {}", workloads.iter().map(Workload::name).collect::<Vec<_>>().join(" "));
        }
        println!("{FORM}\n{EMBEDDED}\n{APPS}\n{TESSELLATION}\n{MILLION}\n{FIRST_WINDOW}, which wide includes");
        return Ok(());
    }
    let names = options
        .workloads
        .iter()
        .filter(|name| ![FORM, EMBEDDED, APPS, TESSELLATION, MILLION, FIRST_WINDOW].contains(&name.as_str()));
    let workloads = names.map(|name| Workload::named(name)).collect::<Result<Vec<_>>>()?.concat();

    let adapter = Gpu::headless()?.adapter.get_info();
    let is_real_gpu = adapter.device_type != wgpu::DeviceType::Cpu;
    let kind = if is_real_gpu { "a real GPU" } else { "a software driver" };
    let cores = std::thread::available_parallelism()?;
    println!("{} through {}, {kind} ({}), with {cores} cores.", adapter.name, adapter.backend, adapter.driver_info);
    if options.engines.is_empty() {
        options.engines = EngineName::value_variants().to_vec();
        options.engines.retain(|engine| is_real_gpu || *engine != EngineName::Vello);
        if options.qt_driver.is_none() {
            println!("Qt Quick is left out, as Qt 6 was not found. It is often the fastest GPU peer.");
            options.engines.retain(|engine| *engine != EngineName::QtQuick);
        }
    }

    let mut failures = Vec::new();
    let mut races = Vec::new();
    for workload in workloads {
        if workload.needs_map && !options.map.exists() {
            println!(
                "{} is skipped, as there is no {}: name a map with --map.",
                workload.name(),
                options.map.display()
            );
        } else {
            races.push(race(&options, workload, &mut failures));
        }
    }
    report::engines(&races);
    report::ratios(&races, is_real_gpu);
    report::steadiness(&races);
    report::pictures(&races);
    if let Some(file) = &options.json {
        let figures: Vec<_> = races.iter().flat_map(|race| &race.outcomes).map(|it| &it.figures).collect();
        let json = serde_json::to_string_pretty(&figures)?;
        std::fs::write(file, json).with_context(|| format!("cannot write {}", file.display()))?;
    }
    if options.wants(EngineName::Thumbtack) && !options.no_checks && !races.is_empty() {
        report::presenting(Job::Presenting.spawn()?);
    }
    if options.names(FORM) {
        let round = |_| Ok([Job::Form(EngineName::Thumbtack).spawn()?, Job::Form(EngineName::Egui).spawn()?]);
        report::form(&(0..options.rounds.get()).map(round).collect::<Result<Vec<_>>>()?);
    }
    if options.wants(EngineName::Thumbtack) && options.names(EMBEDDED) {
        report::embedded(Job::Embedded.spawn()?);
    }
    if options.wants(EngineName::Thumbtack) && options.names(APPS) {
        let time = |app: &'static str| Ok((app, Job::App(app.to_owned()).spawn()?));
        report::apps(&apps::APPS.map(time).into_iter().collect::<Result<Vec<_>>>()?);
    }
    if options.wants(EngineName::Thumbtack) && options.names(TESSELLATION) {
        let scenes = ["paths-pan"].into_iter().chain(options.map.exists().then_some("map-zoom"));
        let time = |scene: &'static str| Ok((scene, Job::Tessellation(scene.to_owned(), options.map.clone()).spawn()?));
        report::tessellation(&scenes.map(time).collect::<Result<Vec<_>>>()?);
    }
    if options.wants(EngineName::Thumbtack) && options.names(MILLION) {
        report::million(&million_boxes()?);
    }
    if options.wants(EngineName::Thumbtack) && (options.names(FIRST_WINDOW) || options.names("wide")) {
        let time = |scene: &'static str| Ok((scene, Job::FirstWindow(scene.to_owned()).spawn()?));
        report::first_window(&["interleaved", "interleaved-10x"].map(time).into_iter().collect::<Result<Vec<_>>>()?);
    }
    failures.extend(races.iter().flat_map(Race::wrong_pictures));
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    Ok(())
}

impl Options {
    fn wants(&self, engine: EngineName) -> bool {
        self.engines.contains(&engine)
    }

    fn names(&self, workload: &str) -> bool {
        self.workloads.iter().any(|name| name == workload)
    }
}

/// Runs the engines in turn, round after round, so that a change in the machine's load falls on them all.
fn race(options: &Options, workload: Workload, failures: &mut Vec<String>) -> Race {
    let engines = [EngineName::Thumbtack].iter().chain(workload.peers).filter(|engine| options.wants(**engine));
    let mut runs: Vec<(EngineName, Vec<Outcome>)> = engines.map(|engine| (*engine, Vec::new())).collect();
    let trial = |engine, depth_buffer, checks| -> Result<Outcome> {
        let trial = Trial {
            workload: workload.name(),
            engine,
            settings: Settings { qt_driver: options.qt_driver.clone(), depth_buffer },
            frames: options.frames.map(NonZeroUsize::get),
            map: options.map.clone(),
            checks,
            pictures: options.pictures.clone(),
        };
        Job::Trial(trial).spawn()
    };
    // Whether vello_gpu is faster with a depth buffer depends on the scene and the driver, so it tries both ways.
    let total = |depth| trial(EngineName::VelloGpu, depth, false).map_or(f64::INFINITY, |it| it.figures.total_ms);
    let depth_buffer = runs.iter().any(|(engine, _)| *engine == EngineName::VelloGpu) && total(true) < total(false);
    for round in 1..=options.rounds.get() {
        eprintln!("{}, round {round} of {}", workload.name(), options.rounds);
        runs.retain_mut(|(engine, outcomes)| {
            let ran = trial(*engine, depth_buffer, round == 1 && !options.no_checks).map(|it| outcomes.push(it));
            ran.map_err(|error| failures.push(format!("{engine} failed on {}: {error}", workload.name()))).is_ok()
        });
    }
    Race { workload, outcomes: runs.iter().map(|(_, rounds)| Outcome::median(rounds)).collect() }
}

fn million_boxes() -> Result<Vec<(Spread, [million::Costs; 2])>> {
    let costs = |spread| {
        eprintln!("{MILLION}, {spread:?}");
        let [few, many] = million::COUNTS.map(|count| Job::Million(spread, count).spawn());
        Ok((spread, [few?, many?]))
    };
    [Spread::Grid, Spread::Scattered, Spread::AllInView].into_iter().map(costs).collect()
}
