//! What a million boxes under one parent cost Thumbtack, beside 10,000 at the same density.

use std::time::Instant;

use anyhow::{Result, ensure};
use fastrand::Rng;
use serde::{Deserialize, Serialize};
use thumbtack::prelude::*;

use crate::{
    engines::{
        ms_since,
        thumbtack::{Screen, Thumbtack},
    },
    measure::percentile,
    memory,
    model::VIEW,
};

pub const COUNTS: [usize; 2] = [10_000, 1_000_000];
const PITCH: f64 = 20.0;
const EDITS: usize = 200;
const HIT_TESTS: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Spread {
    /// In rows and columns, of which about 5,200 are in view.
    Grid,
    /// At random over the same square.
    Scattered,
    /// The grid, shrunk until every box is in view and so has GPU data.
    AllInView,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Costs {
    /// The growth of memory, with GPU data, from a scene of one box.
    pub bytes_a_box: f64,
    /// Adding the boxes and finishing their first frame, on a device that has drawn before.
    pub first_frame_ms: f64,
    /// The median CPU time of a frame in which one box in view changes.
    pub recolor_ms: f64,
    pub move_ms: f64,
    /// At a random point among the boxes in view.
    pub hit_test_us: f64,
}

pub fn run(spread: Spread, count: usize) -> Result<Costs> {
    let ((mut screen, mut scene), mut rng) = (Thumbtack::empty()?, Rng::with_seed(1));
    let columns = count.isqrt();
    let side = columns as f64 * PITCH;
    let scale = if spread == Spread::AllInView { VIEW.height / side } else { 1.0 };
    let shown = DVec2::new(VIEW.width, VIEW.height).min(DVec2::splat(side * scale));
    let parent = scene.add(Scene::ROOT, Group).set_scale(scale).handle();
    let add = |scene: &mut Scene, rng: &mut Rng, at: DVec2| {
        scene.add(parent, Panel::new().fill(color(rng)).radius(4.0)).set_position(at).set_size([16.0, 16.0]).handle()
    };

    // The target, the kept picture and the pipeline are no part of a box's cost.
    let first = add(&mut scene, &mut rng, DVec2::ZERO);
    screen.frame(&mut scene, |_| Ok(()))?;
    let before = held_mib(&screen)?;
    let mut in_view = vec![(first, DVec2::ZERO)];
    let built = screen.frame(&mut scene, |scene| {
        for index in 1..count {
            let at = match spread {
                Spread::Scattered => point(&mut rng) * side,
                _ => DVec2::new((index % columns) as f64, (index / columns) as f64) * PITCH,
            };
            let handle = add(scene, &mut rng, at);
            if (at * scale).cmplt(shown).all() && in_view.len() < COUNTS[0] {
                in_view.push((handle, at));
            }
        }
        Ok(())
    })?;
    let bytes_a_box = (held_mib(&screen)? - before) * 1024.0 * 1024.0 / count as f64;

    let mut time_edits = |edit: fn(&mut NodeMut<'_, Panel>, DVec2, &mut Rng)| {
        let one = |_| {
            let (handle, at) = in_view[rng.usize(..in_view.len())];
            let timing = screen.frame(&mut scene, |scene| {
                edit(&mut scene.node_mut(handle), at, &mut rng);
                Ok(())
            });
            Ok(timing?.cpu)
        };
        (0..EDITS).map(one).collect::<Result<Vec<_>>>().map(|times| percentile(&times, 0.5))
    };
    let recolor_ms = time_edits(|node, _, rng| node.set_fill(color(rng)))?;
    let move_ms = time_edits(|node, at, rng| _ = node.set_position(at + 3.0 * point(rng)))?;

    let start = Instant::now();
    let hits = (0..HIT_TESTS).filter(|_| scene.hit_test(point(&mut rng) * shown).is_some()).count();
    let hit_test_us = ms_since(start) * 1000.0 / HIT_TESTS as f64;
    ensure!(hits > HIT_TESTS / 4, "only {hits} of {HIT_TESTS} points hit a box");
    Ok(Costs { bytes_a_box, first_frame_ms: built.total, recolor_ms, move_ms, hit_test_us })
}

/// Resident memory, and a real GPU's own.
fn held_mib(screen: &Screen) -> Result<f64> {
    let is_software = screen.gpu.adapter.get_info().device_type == wgpu::DeviceType::Cpu;
    let report = screen.gpu.device.generate_allocator_report().filter(|_| !is_software);
    Ok(memory::resident_mib()? + report.map_or(0.0, |report| report.total_allocated_bytes as f64 / 1024.0 / 1024.0))
}

fn color(rng: &mut Rng) -> Color {
    Color::rgb(rng.u8(..), rng.u8(..), rng.u8(..))
}

fn point(rng: &mut Rng) -> DVec2 {
    DVec2::new(rng.f64(), rng.f64())
}
