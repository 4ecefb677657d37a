//! The tables that a run prints.

use crate::{
    apps,
    check::{PATHS_AT_REST, PATHS_IN_MOTION},
    engines::EngineName,
    form::STEPS,
    measure::{Figures, Outcome, percentile},
    million::{Costs, Spread},
    workloads::{Goal, Workload},
};

/// A workload and what each engine did on it.
pub struct Race {
    pub workload: Workload,
    pub outcomes: Vec<Outcome>,
}

impl Race {
    fn ours(&self) -> Option<&Outcome> {
        self.outcomes.iter().find(|it| it.figures.engine == EngineName::Thumbtack)
    }

    /// How many times Thumbtack's figure goes into the least of these peers', against a target.
    fn ratio(&self, among: fn(EngineName) -> bool, figure: fn(&Figures) -> f64, target: Option<f64>) -> String {
        let peers = self.outcomes.iter().map(|it| &it.figures).filter(|it| among(it.engine));
        let (Some(ours), Some(best)) = (self.ours(), peers.min_by(|a, b| figure(a).total_cmp(&figure(b)))) else {
            return String::new();
        };
        let ratio = figure(best) / figure(&ours.figures);
        let verdict = target.map(|target| format!(" of {target}x {}", verdict(ratio >= target)));
        format!("{}: {}x{}", best.engine, number(ratio), verdict.unwrap_or_default())
    }

    /// The pictures at rest that are of another scene, or whose paths are too far from the truth.
    pub fn wrong_pictures(&self) -> impl Iterator<Item = String> {
        self.outcomes.iter().filter_map(|Outcome { figures: Figures { workload, engine, .. }, check, .. }| {
            let check = check.as_ref()?;
            let is_inexact = check.from_truth.is_some_and(|[ours, _]| ours > PATHS_AT_REST);
            let is_wrong = is_inexact || check.at_rest > check.same_scene;
            is_wrong.then(|| format!("{engine} draws a wrong picture of {workload}"))
        })
    }
}

pub fn engines(races: &[Race]) {
    let row = |Outcome { figures, frames, check, .. }: &Outcome| {
        let mut row = vec![figures.workload.clone(), figures.engine.to_string(), frames.to_string()];
        row.extend([figures.cpu_ms, figures.total_ms, figures.p99_ms].map(number));
        row.extend([figures.first_frame_ms, figures.peak_mib].map(number));
        row.extend(check.map(|check| format!("{:.2} / {:.2}", check.in_motion, check.at_rest)));
        row
    };
    table(
        "Times are in ms. The last column is the mean difference from vello_cpu in 255ths, moving / at rest.",
        &["workload", "engine", "frames", "CPU", "total", "p99", "first frame", "peak MiB", "picture"],
        races.iter().flat_map(|race| &race.outcomes).map(row),
    );
}

/// On a real GPU, vello and vello_cpu have a target too.
pub fn ratios(races: &[Race], is_real_gpu: bool) {
    let row = |race: &Race| {
        let is_gpu: fn(EngineName) -> bool = EngineName::is_gpu_peer;
        let (rivals, total, cpu) = match race.workload.goal {
            Goal::Scoreboard { total, cpu } => (is_gpu, Some(total), Some(cpu)),
            Goal::VelloGpu(total) => ((|it| it == EngineName::VelloGpu) as _, Some(total), None),
            Goal::None => (is_gpu, None, None),
        };
        let even = cpu.map(|_| 1.0);
        let double = cpu.filter(|_| is_real_gpu).map(|_| 2.0);
        vec![
            race.workload.name(),
            race.ratio(rivals, |it| it.total_ms, total),
            race.ratio(|it| matches!(it, EngineName::Egui | EngineName::VelloGpu), |it| it.cpu_ms, cpu),
            race.ratio(is_gpu, |it| it.first_frame_ms, even),
            race.ratio(is_gpu, |it| it.peak_mib, even),
            race.ratio(|it| matches!(it, EngineName::VelloCpu | EngineName::Vello), |it| it.total_ms, double),
        ]
    };
    table(
        "The best peer's figure over Thumbtack's, and the target. Above 1x, Thumbtack is ahead.",
        &["workload", "total", "CPU", "first frame", "peak memory", "total, vello and vello_cpu"],
        races.iter().filter(|race| race.ours().is_some() && race.outcomes.len() > 1).map(row),
    );
}

pub fn steadiness(races: &[Race]) {
    let row = |Outcome { figures, cpu_p99_ms, worst_warm_up_ms, check, .. }: &Outcome| {
        let spike = figures.p99_ms / figures.total_ms;
        let mut row = vec![figures.workload.clone(), format!("{}x", number(spike)), number(*cpu_p99_ms)];
        row.extend([verdict(spike <= 3.0 || *cpu_p99_ms < 4.0).to_owned(), number(*worst_warm_up_ms)]);
        row.extend(check.iter().flat_map(|check| [check.settle_ms, check.worst_settling_frame_ms].map(number)));
        row
    };
    table(
        "Thumbtack's stalls, in ms. It is steady if p99 is within 3x the mean, or under 4 ms of CPU.",
        &["workload", "p99 / mean", "CPU p99", "steady", "worst warm-up frame", "time to settle", "worst frame in it"],
        races.iter().filter_map(Race::ours).map(row),
    );
}

pub fn presenting([copy, quad]: [f64; 2]) {
    let (copy, quad) = (number(copy), number(quad));
    println!("\nThumbtack's totals include a last copy of {copy} ms. A target that needs a quad takes {quad} ms.");
}

/// Each round has the CPU and total time of each step, for Thumbtack and then for egui.
pub fn form(rounds: &[[[[f64; 2]; 4]; 2]]) {
    let row = |(step, name): (usize, &&str)| {
        let median = |engine: usize, kind: usize| {
            percentile(&rounds.iter().map(|it| it[engine][step][kind]).collect::<Vec<_>>(), 0.5)
        };
        let ratio = median(1, 1) / median(0, 1);
        let mut row = vec![name.to_string()];
        row.extend([0, 1].map(|engine| format!("{} / {}", number(median(engine, 0)), number(median(engine, 1)))));
        row.push(format!("{}x of 2x {}", number(ratio), verdict(ratio >= 2.0)));
        row
    };
    table(
        "A form of 2,000 controls: CPU / total, in ms.",
        &["step", "thumbtack", "egui", "total"],
        STEPS.iter().enumerate().map(row),
    );
}

pub fn embedded(([cpu, total], [bytes, draws]): ([f64; 2], [usize; 2])) {
    let (cpu, total, verdict) = (number(cpu), number(total), verdict((bytes, draws) == (0, 1)));
    println!(
        "\nUnchanged in a host's pass: {bytes} bytes uploaded, {draws} draw, {verdict}. The host's frame: {cpu} / {total} ms."
    );
}

/// The path workloads' pictures against their targets.
pub fn pictures(races: &[Race]) {
    let row = |race: &Race| {
        let check = race.ours()?.check?;
        let [ours, theirs] = check.from_truth?;
        let against = |found: f64, limit: f64| format!("{found:.2} of {limit} {}", verdict(found <= limit));
        let targets = [against(check.in_motion, PATHS_IN_MOTION), against(check.at_rest, PATHS_AT_REST)];
        Some([&[race.workload.name()][..], &targets, &[ours, theirs].map(|off| format!("{off:.2}"))].concat())
    };
    table(
        "Thumbtack's paths, in 255ths from vello_cpu's frame. Then both, at rest, from that frame at 64 samples a pixel.",
        &["workload", "moving", "at rest", "thumbtack", "vello_cpu"],
        races.iter().filter_map(row),
    );
}

pub fn apps(apps: &[(&str, apps::Times)]) {
    let row = |(name, (ready_ms, gestures)): &(&str, apps::Times)| {
        let gestures = gestures.iter().map(|times| times.map(number).join(" / "));
        [name.to_string(), number(*ready_ms)].into_iter().chain(gestures).collect()
    };
    let headings = [&["app", "loaded and drawn"][..], &apps::GESTURES].concat();
    table("The example applications, in ms. For each gesture: CPU / total / p99.", &headings, apps.iter().map(row));
}

pub fn tessellation(scenes: &[(&str, [f64; 2])]) {
    let rows = scenes.iter().map(|(scene, times)| [scene.to_string()].into_iter().chain(times.map(number)).collect());
    table("All of a scene's paths on one core, in ms.", &["scene", "coverage", "triangles"], rows);
}

pub fn first_window(times: &[(&str, f64)]) {
    let rows = times.iter().map(|(scene, ms)| vec![scene.to_string(), number(*ms)]);
    table("From a program's start to its window's first frame.", &["scene", "ms"], rows);
}

/// Each spread comes with its costs among 10,000 boxes and among a million.
pub fn million(spreads: &[(Spread, [Costs; 2])]) {
    let row = |(spread, [few, many]): &(Spread, [Costs; 2])| {
        let at_most = |value: f64, limit: f64| format!("{} {}", number(value), verdict(value <= limit));
        let growth = |figure: fn(&Costs) -> f64| {
            let (few, many) = (figure(few), figure(many));
            format!("{} / {} = {}", number(many), number(few), at_most(many / few, 2.0))
        };
        vec![
            format!("{spread:?}"),
            at_most(many.bytes_a_box, 400.0),
            at_most(many.first_frame_ms, 1000.0),
            growth(|it| it.recolor_ms),
            growth(|it| it.move_ms),
            growth(|it| it.hit_test_us),
        ]
    };
    table(
        "A million boxes under one parent. The targets: 400 bytes, 1,000 ms, and twice the cost among 10,000.",
        &["spread", "bytes a box", "built and drawn, ms", "recolour, CPU ms", "move, CPU ms", "hit test, µs"],
        spreads.iter().map(row),
    );
}

fn verdict(is_met: bool) -> &'static str {
    if is_met { "ok" } else { "MISS" }
}

/// To about three figures.
fn number(value: f64) -> String {
    let decimals = [100.0, 10.0, 1.0].iter().filter(|limit| value < **limit).count();
    format!("{value:.decimals$}")
}

/// Prints a Markdown table, unless it has no rows.
fn table(caption: &str, headings: &[&str], rows: impl Iterator<Item = Vec<String>>) {
    let mut rows: Vec<Vec<String>> = rows.collect();
    if rows.is_empty() {
        return;
    }
    rows.iter_mut().for_each(|row| row.resize(headings.len(), String::new()));
    rows.insert(0, headings.iter().map(ToString::to_string).collect());
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..headings.len()).map(width).collect();
    rows.insert(1, widths.iter().map(|width| "-".repeat(*width)).collect());
    println!("\n{caption}\n");
    for row in rows {
        let cells: Vec<String> = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        println!("| {} |", cells.join(" | "));
    }
}
