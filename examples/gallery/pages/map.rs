//! A generated world in metres, from oceans down to houses.

use std::f64::consts::TAU;

use thumbtack::prelude::*;

use super::Page;
use crate::kit::*;

pub const PAGE: Page = Page {
    name: "map",
    title: "A zoomable map",
    summary: "A world 30,000 km across, in metres, with a town on every island. Drag it and turn the wheel, or \
              double-click an island to fly down to its houses.",
    build,
};

const WORLD: Rect = Rect::new(-1.5e7, -0.9e7, 3e7, 1.8e7);
const GRID: [usize; 2] = [10, 6];
const SEA: Color = Color::hex(0xcfe6f5);
/// From the shallows up to the hills: each one's share of the island's radius, and its colour.
const TERRAIN: [(f64, u32); 5] =
    [(1.14, 0xdff0fa), (1.0, 0xf3ecd2), (0.9, 0xd3e6bd), (0.62, 0xb8d7a3), (0.34, 0x9cc48f)];

fn build(scene: &mut Scene, page: NodeId) {
    let stage = card(scene, page, cell(0, [1, 1]), "Sixty islands", "+ and − zoom, and 0 shows the whole world again.");
    scene.add(stage, Panel::new().fill(SEA)).dock(Anchors::STRETCH);
    let view = ScrollView::new().content_rect(WORLD).zoom_range(1e-5..=20.0).fitted().align([0.5, 0.5]);
    let view = scene.add(stage, view.wheel_zooms(true)).dock(Anchors::STRETCH).handle();
    // The land and the sea are light in any theme, so the names on them stay dark.
    scene.node_mut(view).set_theme(Theme::light());
    for index in 0..GRID[0] * GRID[1] {
        add_island(scene, view, index);
    }

    let plate = Panel::new().fill(SURFACE).radius(8.0).border(1.0, LINE);
    let plate = scene.add(stage, plate).set_frame([12.0, 12.0, 150.0, 30.0]).handle();
    let readout = scene.add(plate, caption("")).dock(Anchors::CENTER).handle();
    let describe = move |scene: &mut Scene, viewport: Viewport| {
        let metres = viewport.visible_rect().size().x;
        let (number, unit) = if metres < 1e4 { (metres, "m") } else { (metres / 1e3, "km") };
        scene.node_mut(readout).set_text(format!("{number:.0} {unit} across"));
    };
    let viewport = scene.node_mut(view).viewport();
    describe(scene, viewport);
    scene.node_mut(view).on(move |scrolled: &Scrolled, cx| describe(cx.scene(), scrolled.0));
}

fn add_island(scene: &mut Scene, view: Handle<ScrollView>, index: usize) {
    let mut dice = fastrand::Rng::with_seed(index as u64);
    let plot = cell(index, GRID);
    let center = WORLD.min + WORLD.size() * (plot.min + plot.size() * (0.3 + 0.4 * DVec2::new(dice.f64(), dice.f64())));
    let radius = 4.5e5 + 6e5 * dice.f64();
    let island = scene.add(scene.node(view).content(), Group).set_position(center).handle();
    let outline = roughness(&mut dice);
    for (share, color) in TERRAIN {
        let detail = roughness(&mut dice);
        let points = outline.iter().zip(detail).enumerate().map(|(step, (outline, detail))| {
            let angle = TAU * step as f64 / COAST_POINTS as f64;
            DVec2::from_angle(angle) * radius * share * (outline + detail * (1.0 - share).abs() * 0.6).exp()
        });
        scene.add(island, Shape::new(Path::polygon(points)).fill(Color::hex(color)));
    }
    let name: String = [["Al", "Bor", "Cal", "Dun", "Es", "Fal"], ["a", "e", "i", "o", "u", "ara"]]
        .into_iter()
        .chain([["mar", "ney", "ros", "via", "holm", "sey"]])
        .map(|syllables| syllables[dice.usize(..6)])
        .collect();
    add_town(scene, island.id(), &mut dice);
    // The pin follows the town, but it and its name stay the same size all the way down.
    let pin = Panel::new().fill(Color::WHITE).border(1.5, INK).radius(3.5);
    let pin = scene.add(island, pin).set_size([7.0, 7.0]).set_pivot([0.5, 0.5]).keep_size_in(view).handle();
    let label = Label::new(name).size(11.0).weight(600).color(INK.fade(0.8));
    scene.add(pin, label).set_pivot([0.5, 1.0]).set_position([3.5, -2.0]);
    scene.node_mut(island).on(move |_: &DoubleClicked, cx| {
        cx.scene().node_mut(view).zoom_to_rect(Rect::from_corners(center, center).inflate(430.0), true);
    });
}

const COAST_POINTS: usize = 1024;

/// A closed line of heights about zero, made by displacing midpoints less and less.
fn roughness(dice: &mut fastrand::Rng) -> Vec<f64> {
    let (mut heights, mut reach) = (vec![0.0], 0.75);
    while heights.len() < COAST_POINTS {
        let next = heights.iter().cycle().skip(1);
        let halves =
            heights.iter().zip(next).flat_map(|(&a, &b)| [a, f64::midpoint(a, b) + reach * (dice.f64() - 0.5)]);
        (heights, reach) = (halves.collect(), reach * if heights.len() < 8 { 0.85 } else { 0.58 });
    }
    heights
}

fn add_town(scene: &mut Scene, island: NodeId, dice: &mut fastrand::Rng) {
    let (mut blocks, mut houses) = (Path::builder(), Path::builder());
    for index in 0..32 {
        let corner = cell(index, [8, 4]).min * DVec2::new(640.0, 320.0) - DVec2::new(316.0, 156.0);
        blocks.rounded_rect(Rect::from_origin_size(corner, [72.0; 2]), 6.0);
        for plot in (0..9).filter(|&plot| plot != 4) {
            let size = DVec2::new(dice.f64(), dice.f64()) * 8.0 + 10.0;
            houses.rect(Rect::from_origin_size(corner + 3.0 + cell(plot, [3, 3]).center() * 66.0 - size / 2.0, size));
        }
    }
    scene.add(island, Shape::new(blocks.build()).fill(Color::hex(0xf6f2e4)));
    scene.add(island, Shape::new(houses.build()).fill(Color::hex(0xd98e73)));
}
