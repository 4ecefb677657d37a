//! What ends up in the picture: fills, strokes, clips, order, and odd targets.

use thumbtack::{Error, prelude::*};

use crate::pictures::{
    GPU, Screen, assert_same, attachment, block, coverage, distance, draw, every_pixel, headless, ink,
};

const RED: Color = Color::rgb(255, 0, 0);

/// A scene that needs every kind of pipeline.
fn sampler() -> Scene {
    let mut scene = Scene::new([240.0, 160.0]);
    scene.set_background(Color::WHITE);
    let sunset = Gradient::linear([0.0, 0.0], [1.0, 1.0]).colors([RED, Color::hex(0x3050ff)]);
    let card = Panel::new().fill(sunset).radius(12.0).border(2.0, Color::BLACK);
    let card = card.shadow(Shadow::new(Color::BLACK, [0.0, 4.0], 8.0));
    let card = scene.add(Scene::ROOT, card).set_frame([20.0, 20.0, 120.0, 90.0]).set_rotation(0.1).handle();
    let window = scene.add(card, Group).dock(Anchors::STRETCH).set_clip(Clip::rounded(20.0)).handle();
    scene
        .add(window, ink(Path::circle([110.0, 80.0], 40.0)))
        .set_clip(Clip::Path(Path::circle([80.0, 60.0], 40.0), FillRule::NonZero));
    scene.add(window, Label::new("Thumbtack"));
    let checks = Image::from_rgba(2, 1, [RED.to_array(), Color::WHITE.to_array()].concat()).unwrap();
    let mut tiled = scene.add(Scene::ROOT, Panel::new().fill(Pattern::new(checks)));
    tiled.set_frame([120.0, 30.0, 90.0, 60.0]).set_blend_mode(BlendMode::Multiply).set_blur(1.0);
    block(&mut scene, [100.0, 80.0, 80.0, 60.0], Color::WHITE.with_alpha(0.3)).set_backdrop_blur(7.0);
    scene
}

#[test]
fn the_gl_backend_draws_what_vulkan_draws() {
    let [gl, vulkan] = [wgpu::Backends::GL, wgpu::Backends::VULKAN].map(|backends| {
        let descriptor =
            wgpu::InstanceDescriptor { backends, ..wgpu::InstanceDescriptor::new_without_display_handle() };
        let (mut headless, mut scene) =
            (Headless::on(&Gpu::new(wgpu::Instance::new(descriptor), None).unwrap()), sampler());
        headless.render(&mut scene, 1.0).unwrap();
        // A second frame covers damage, and enough coverage to grow the atlas.
        for index in 0..400 {
            let ring = Shape::new(Path::circle([120.0, 80.0], 55.0 + f64::from(index) / 100.0));
            scene.add(Scene::ROOT, ring.stroke(0.02, Color::hex(0x008040)));
        }
        headless.render(&mut scene, 1.0).unwrap()
    });
    assert_eq!(gl.pixel(235, 5), Color::WHITE);
    assert!(distance(gl.pixel(176, 80), Color::hex(0x008040)) < 60);
    assert_same(&gl, &vulkan, 3, "gl");
}

#[test]
fn the_fill_rule_decides_whether_there_is_a_hole() {
    let nested = Path::builder().rect([30.0, 50.0, 120.0, 200.0]).rect([80.0, 100.0, 50.0, 80.0]).build();
    for (rule, area) in [(FillRule::EvenOdd, 120.0 * 200.0 - 50.0 * 80.0), (FillRule::NonZero, 120.0 * 200.0)] {
        let mut scene = Scene::new([200.0, 300.0]);
        scene.add(Scene::ROOT, ink(nested.clone()).fill_rule(rule));
        let image = draw(&mut scene);
        assert_eq!(every_pixel(&image).map(|(x, y)| coverage(&image, x, y)).sum::<f64>(), area);
    }
}

#[test]
fn a_translucent_stroke_that_crosses_itself_blends_once() {
    let mut scene = Scene::new([100.0, 100.0]);
    let bow = Path::polyline([[10.0, 10.0], [90.0, 90.0], [90.0, 10.0], [10.0, 90.0]]);
    scene.add(Scene::ROOT, Shape::new(bow).stroke(12.0, Color::BLACK.with_alpha(0.5)));
    let image = draw(&mut scene);
    assert_eq!(image.pixel(50, 50).a, 128);
    assert!(every_pixel(&image).all(|(x, y)| image.pixel(x, y).a <= 128));
}

#[test]
fn hairlines_keep_their_width_under_zoom() {
    let mut scene = Scene::new([40.0, 40.0]);
    let line = Shape::new(Path::polyline([[-1e3, 0.0], [1e3, 0.0]])).stroke(Stroke::hairline(1.5), Color::BLACK);
    let (line, mut headless) = (scene.add(Scene::ROOT, line).set_position([20.0, 20.0]).handle(), headless());
    for (zoom, scale_factor) in [(1.0, 1.0), (0.05, 1.0), (1000.0, 1.0), (1000.0, 2.0)] {
        scene.node_mut(line).set_scale(zoom);
        let image = headless.render(&mut scene, scale_factor).unwrap();
        let width: f64 = (0..image.size().y).map(|y| coverage(&image, 20, y)).sum();
        assert!((width - 1.5 * scale_factor).abs() < 0.02, "{zoom}x: {width}");
    }
}

#[test]
fn a_bad_path_is_reported_once_and_the_rest_still_draws() {
    let mut scene = Scene::new([20.0, 20.0]);
    let bad = scene
        .add(Scene::ROOT, ink(Path::polygon([[0.0, 0.0], [10.0, f64::NAN], [20.0, 0.0]])))
        .set_name("bad")
        .handle();
    block(&mut scene, [0.0, 10.0, 20.0, 10.0], RED);
    assert_eq!(draw(&mut scene).pixel(5, 15), RED);
    scene.node_mut(bad).set_fill(RED);
    assert_eq!(draw(&mut scene).pixel(10, 2), Color::TRANSPARENT);
    let problems = scene.take_problems();
    assert!(matches!(&problems[..], [only] if only.message.contains("\"bad\"") && only.node == bad), "{problems:?}");
}

#[test]
fn turned_and_deeply_nested_clips_show_just_what_hit_tests_find() {
    for depth in [1, 3, 12] {
        let mut scene = Scene::new([240.0, 240.0]);
        let mut parent = Scene::ROOT;
        for level in 0..depth {
            let mut clip = scene.add(parent, Group);
            clip.set_size([100.0, 100.0]).dock(Anchors::CENTER).set_rotation(30f64.to_radians());
            parent = clip.set_scale(if level == 0 { 2.0 } else { 1.02 }).set_clip(Clip::rounded(15.0)).handle();
        }
        scene.add(parent, Panel::new().fill(RED)).set_size([300.0, 300.0]).dock(Anchors::CENTER);
        let image = draw(&mut scene);
        let (mut shown, mut soft) = (0, 0);
        for (x, y) in every_pixel(&image) {
            let (alpha, is_hit) = (image.pixel(x, y).a, scene.hit_test([x, y].map(|at| f64::from(at) + 0.5)).is_some());
            assert!(alpha != if is_hit { 0 } else { 255 }, "depth {depth}: ({x}, {y})");
            (shown, soft) = (shown + u32::from(alpha == 255), soft + u32::from(alpha % 255 != 0));
        }
        assert!(shown > 25_000 && (400..1600).contains(&soft), "depth {depth}: {shown}, {soft}");
    }
}

#[test]
fn batching_keeps_paint_order() {
    let mut scene = Scene::new([300.0, 20.0]);
    for index in 0..28 {
        let (rect, color) = ([f64::from(index) * 10.0, 0.0, 20.0, 20.0], Color::hex(index * 9));
        match index % 2 {
            0 => _ = block(&mut scene, rect, color),
            _ => _ = scene.add(Scene::ROOT, Shape::new(Path::rect(rect)).fill(color)),
        }
    }
    let image = draw(&mut scene);
    assert!((0..28).all(|index| image.pixel(index * 10 + 5, 10) == Color::hex(index * 9)));
}

#[test]
fn kinds_that_do_not_overlap_share_draws() {
    let mut scene = Scene::new([100.0, 800.0]);
    for row in 0..20 {
        let row = block(&mut scene, [0.0, f64::from(row) * 40.0, 100.0, 40.0], RED).handle();
        scene.add(row, ink(Path::circle([20.0, 20.0], 10.0)));
    }
    assert_eq!(Screen::new(&scene, 1.0).frame(&mut scene).draws, 2);
}

#[test]
fn clips_at_and_beyond_the_edge_of_the_target_are_harmless() {
    let mut scene = Scene::new([128.0, 72.0]);
    for frame in [[128.0, 72.0, 1.0, 1.0], [-9.0, -9.0, 9.0, 9.0], [5.0, 5.0, 0.0, 0.0], [127.0, 71.0, 50.0, 50.0]] {
        block(&mut scene, frame, RED).set_clip(Clip::BOUNDS);
    }
    let image = draw(&mut scene);
    assert!(every_pixel(&image).all(|(x, y)| (image.pixel(x, y) == RED) == ((x, y) == (127, 71))));
}

#[test]
fn map_coordinates_still_move_by_exactly_one_pixel() {
    let far = DVec2::new(2e7 + 0.25, -2e7);
    let [near, distant] = [DVec2::ZERO, far].map(|origin| {
        let mut scene = Scene::new([100.0, 100.0]);
        let map = scene.add(Scene::ROOT, Group).set_position(-origin).handle();
        for index in 0..50 {
            let at = origin + DVec2::new(f64::from(index % 7) * 13.3, f64::from(index / 7) * 13.3);
            scene.add(map, ink(Path::circle(at, 4.0)));
            scene.add(map, Panel::new().fill(RED).radius(2.0)).set_frame(Rect::from_origin_size(at, [6.0, 6.0]));
        }
        let mut headless = headless();
        headless.render(&mut scene, 1.0).unwrap();
        scene.node_mut(map).set_position(DVec2::X - origin);
        headless.render(&mut scene, 1.0).unwrap()
    });
    assert_same(&distant, &near, 1, "far from the origin");
}

#[test]
fn every_target_format_gets_the_same_colours() {
    let expected = draw(&mut sampler());
    for format in [wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureFormat::Rgba8UnormSrgb] {
        let target = attachment([240, 160], format, 1);
        Renderer::new(&GPU.device, &GPU.queue).render(&mut sampler(), &target, Frame::settled(1.0));
        assert_same(&GPU.read(&target).unwrap(), &expected, 1, &format!("{format:?}"));
    }
}

#[test]
fn a_new_device_draws_the_same_picture() {
    let (mut scene, gpu) = (sampler(), Gpu::headless().unwrap());
    let before = Headless::on(&gpu).render(&mut scene, 1.0).unwrap();
    gpu.device.destroy();
    assert_same(&draw(&mut scene), &before, 0, "new device");
}

#[test]
fn images_beyond_the_texture_limit_are_drawn_in_tiles() {
    let mut scene = Scene::new([20_000.0, 4.0]);
    for x in [0.0, 8191.0, 19_998.0] {
        block(&mut scene, [x, 0.0, 2.0, 4.0], RED);
    }
    let image = draw(&mut scene);
    assert_eq!(
        (0..20_000).filter(|x| image.pixel(*x, 1) == RED).collect::<Vec<_>>(),
        [0, 1, 8191, 8192, 19_998, 19_999]
    );
    for size in [[0.0, 5.0], [1e6, 1e6]] {
        assert!(matches!(headless().render(&mut Scene::new(size), 1.0), Err(Error::ImageSize { .. })));
    }
}

#[test]
fn a_chain_100_000_deep_draws_on_a_small_stack() {
    let mut headless = headless();
    let work = move || {
        let mut scene = Scene::new([20.0, 20.0]);
        let last =
            (0..100_000).fold(Scene::ROOT, |parent, _| scene.add(parent, Group).set_position([1e-4, 0.0]).handle());
        let leaf = scene.add(last, Panel::new().fill(Color::BLACK)).set_size([5.0, 5.0]).handle();
        headless.render(&mut scene, 1.0).unwrap();
        scene.node_mut(leaf).set_fill(RED);
        headless.render(&mut scene, 1.0).unwrap().pixel(12, 2)
    };
    assert_eq!(std::thread::Builder::new().stack_size(1 << 20).spawn(work).unwrap().join().unwrap(), RED);
}
