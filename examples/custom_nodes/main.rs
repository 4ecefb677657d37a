//! Five node types that use only the public API, in a scroll view: `cargo run --release --example custom_nodes`.

mod aurora;
mod color_wheel;
mod dial;
mod radial;
mod scene_view;
#[path = "../embed/world.rs"]
mod world;

use std::{error::Error, time::Duration};

use aurora::Aurora;
use color_wheel::{ColorWheel, HuePicked, hue_color};
use dial::{Dial, Turned};
use radial::Radial;
use scene_view::SceneView;
use thumbtack::prelude::*;
use world::View;

const MOST_DOTS: usize = 12;

struct Demo;

impl App for Demo {
    type Message = ();

    fn update(&mut self, _: &mut Scene, (): ()) {}

    fn renderer_created(&mut self, _: &mut Scene, gpu: &Gpu, renderer: &mut Renderer) {
        SceneView::register(gpu, renderer);
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = WindowOptions::new("Custom nodes").size([1000.0, 720.0]).min_size([760.0, 400.0]);
    try_run(options, |scene, _| Ok(build(scene).map(|()| Demo)?))
}

fn build(scene: &mut Scene) -> Result<(), TrianglesError> {
    scene.set_theme(Theme::dark());
    let scroll = scene.add(Scene::ROOT, ScrollView::vertical()).dock(Anchors::STRETCH).handle();
    let content = scene.node(scroll).content();
    let mut page = scene.add(content, Group);
    let page = page.dock(Anchors::STRETCH_TOP).set_layout(Flex::column().padding(28.0).gap(20.0)).handle();
    let header = scene.add(page, Group).set_layout(Flex::row().gap(20.0).align(Align::Center)).handle();
    scene.add(header, Label::new("Custom nodes").size(26.0).bold()).set_grow(1.0).set_accessible_role(Role::Heading);
    let mut grid = scene.add(page, Group);
    let grid = grid.set_pivot([0.5, 0.3]).set_layout(Grid::columns([Track::Share(1.0); 3]).gap(20.0)).handle().id();

    let stage = card(scene, grid, 2, "3D viewport", "A wgpu pass of its own, with depth and 4x MSAA. Drag to orbit.");
    let view = scene.add(stage, SceneView::default()).dock(Anchors::STRETCH).set_accessible_label("Waves").handle();

    let stage = card(scene, grid, 1, "Dial", "Drag it round, or use the arrow keys.");
    let mut dial = scene.add(stage, Dial::new(View::default().swell));
    dial.dock(Anchors::CENTER).set_width(200.0).set_accessible_label("Swell");
    dial.on(move |&Turned(swell), cx| cx.scene().node_mut(view).view.swell = swell);

    let stage = card(scene, grid, 1, "Radial layout", "Click a dot to take it away.");
    add_ring(scene, stage);

    let stage = card(scene, grid, 1, "Shader", "A box that its own WGSL fills.");
    let aurora = scene.add(stage, Aurora::new(View::default().hue)).dock(Anchors::STRETCH).handle();

    let stage = card(scene, grid, 1, "Mesh", "72 triangles. Click to pick a hue.");
    let mut wheel = scene.add(stage, ColorWheel::new()?);
    wheel.set_size([200.0, 200.0]).dock(Anchors::CENTER).set_cursor(CursorIcon::Crosshair);
    wheel.on(move |&HuePicked(hue), cx| {
        cx.scene().node_mut(view).view.hue = hue;
        cx.scene().node_mut(aurora).hue = hue;
    });

    let set_running = move |scene: &mut Scene, is_running| {
        scene.node_mut(view).stop_animations();
        scene.node_mut(aurora).stop_animations();
        if is_running {
            let second = (Duration::from_secs(1), Easing::Linear);
            scene.animate(view, Animation::by(SceneView::TIME, 1.0, second).forever());
            scene.animate(aurora, Animation::by(Aurora::TIME, 1.0, second).forever());
        }
    };
    set_running(scene, true);
    scene.add(header, Switch::new("Animate").on(true)).on(move |&Toggled(is_on), cx| set_running(cx.scene(), is_on));
    scene.add(header, Switch::new("Tilt and fade")).on(move |&Toggled(is_on), cx| {
        let (rotation, scale, opacity) = if is_on { (-0.1, 0.8, 0.7) } else { (0.0, 1.0, 1.0) };
        cx.scene().transition(Spring::SMOOTH, |scene| {
            scene.node_mut(grid).set_rotation(rotation).set_scale(scale).set_opacity(opacity);
        });
    });
    Ok(())
}

/// Adds a card this many columns wide, and returns the part of it that shows a node.
fn card(scene: &mut Scene, grid: NodeId, columns: u16, title: &str, hint: &str) -> NodeId {
    let mut card = scene.add(grid, Panel::new().fill(Token::Surface).border(1.0, Token::Divider).radius(16.0));
    let card = card.set_grid_span([columns, 1]).set_layout(Flex::column().padding(16.0).gap(2.0)).handle();
    scene.add(card, Label::new(title).size(16.0).bold());
    scene.add(card, Label::new(hint).size(13.0).color(Token::MutedText));
    scene.add(card, Group).set_height(280.0).set_margin(Insets::new(0.0, 12.0, 0.0, 0.0)).handle().id()
}

fn add_ring(scene: &mut Scene, stage: NodeId) {
    let ring = scene.add(stage, Radial { radius: 88.0 }).dock(Anchors::CENTER).handle();
    let mut hue = 0.5;
    let mut add_dot = move |scene: &mut Scene| {
        if scene.node(ring).children().len() < MOST_DOTS {
            hue += 1.0 / MOST_DOTS as f64;
            let mut dot = scene.add(ring, Panel::new().fill(hue_color(hue)).radius(20.0));
            dot.set_size([40.0, 40.0]).set_cursor(CursorIcon::Pointer);
            dot.set_accessible_role(Role::Button).set_accessible_label("Remove this dot").on(|_: &Clicked, cx| {
                let dot = cx.id();
                cx.scene().remove(dot);
            });
        }
    };
    (0..7).for_each(|_| add_dot(scene));
    scene.add(stage, Button::new("Add")).dock(Anchors::CENTER).on(move |_: &Clicked, cx| add_dot(cx.scene()));
}
