use std::{
    sync::LazyLock,
    time::{Duration, Instant},
};

use crate::prelude::*;

static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().unwrap());

const SECOND: Duration = Duration::from_secs(1);

/// One whose clock stands still, and the time at which it does.
fn stopped() -> (Embedded, Instant) {
    let (mut ui, start) = (Embedded::new(&GPU.device, &GPU.queue), Instant::now());
    ui.set_time(start);
    (ui, start)
}

fn pass(width: u32, height: u32) -> HostPass {
    HostPass::new([width, height], wgpu::TextureFormat::Rgba8Unorm)
}

#[test]
fn the_scene_fits_the_target_and_consumes_only_input_on_its_nodes() {
    let ((mut ui, start), target) = (stopped(), GPU.target(80, 40));
    ui.scene().add(Scene::ROOT, Panel::new().fill(Color::BLACK)).set_size([10.0, 10.0]).dock(Anchors::BOTTOM_RIGHT);
    ui.render(&target);
    assert_eq!(ui.next_wake(), None);
    ui.set_scale_factor(2.0);
    assert_eq!(ui.next_wake(), Some(start));
    ui.render(&target);
    let image = GPU.read(&target).unwrap();
    assert_eq!([image.pixel(59, 20), image.pixel(60, 20)], [Color::TRANSPARENT, Color::BLACK]);
    let consumed = [29.0, 31.0].map(|x| ui.handle_input(Input::PointerMoved(PointerId::Mouse, DVec2::new(x, 15.0))));
    assert_eq!(consumed, [false, true]);
}

#[test]
fn it_sleeps_until_a_timer_and_what_starts_after_a_sleep_starts_then() {
    let (mut ui, start) = stopped();
    let node = ui.scene().add(Scene::ROOT, Group).handle();
    ui.scene().after(60 * SECOND, |_| {});
    ui.prepare(pass(10, 10));
    assert_eq!(ui.next_wake(), Some(start + 60 * SECOND));

    ui.set_time(start + 10 * SECOND);
    ui.scene().node_mut(node).animate(Animation::to(Property::POSITION, [8.0, 0.0], (4 * SECOND, Easing::Linear)));
    ui.set_time(start + 11 * SECOND);
    ui.prepare(pass(10, 10));
    assert_eq!(ui.scene().node_mut(node).frame().min.x, 2.0);
    assert_eq!(ui.next_wake(), Some(start + 11 * SECOND));
}

#[test]
fn it_wakes_to_sharpen_what_has_stopped_and_then_uploads_nothing() {
    let (mut ui, start) = stopped();
    let dot = ui.scene().add(Scene::ROOT, Shape::new(Path::circle([10.0, 10.0], 8.0)).fill(Color::BLACK)).handle();
    ui.prepare(pass(40, 40));
    ui.set_time(start + SECOND);
    ui.scene().node_mut(dot).set_scale(1.1);
    ui.prepare(pass(40, 40));
    let wake = ui.next_wake().unwrap();
    assert!(wake > start + SECOND && ui.scene().next_wake().is_none());

    ui.set_time(wake);
    assert_eq!(ui.prepare(pass(40, 40)).paths_tessellated, 1);
    assert_eq!((ui.next_wake(), ui.prepare(pass(40, 40))), (None, FrameStats::default()));
}

#[test]
fn no_area_and_a_bad_scale_factor_leave_the_size_alone() {
    let (mut ui, _) = stopped();
    ui.prepare(pass(30, 20));
    ui.scene().add(Scene::ROOT, Group);
    ui.prepare(pass(0, 0));
    assert_eq!((ui.scene().size(), ui.next_wake()), (DVec2::new(30.0, 20.0), None));
    ui.set_scale_factor(f64::NAN);
    assert_eq!((ui.scale_factor(), ui.scene().take_problems().len()), (1.0, 1));
}
