//! Nodes that bring their own WGSL, meshes and wgpu passes.

use std::sync::{Arc, Mutex};

use thumbtack::prelude::*;

use crate::pictures::{Screen, assert_same, cleared, distance, draw, headless};

const RED: Color = Color::rgb(255, 0, 0);

struct Mesh(Triangles, Brush);

impl Node for Mesh {
    fn paint(&self, canvas: &mut Canvas) {
        canvas.triangles(&self.0, &self.1);
    }
}

#[test]
fn wgsl_fills_boxes_and_paths_under_transforms_clips_and_opacity() {
    // It uses names that the renderer's own shaders have too.
    let code = "const TAU = 1.0; fn place(image: f32) -> f32 { return image * TAU; }
        fn shade(pixel: Pixel) -> vec4f { return vec4f(place(pixel.uv.x), pixel.size.y / 255.0, pixel.values[1].x, 1.0); }";
    let own = Brush::from(Wgsl::new(code).values(&[0.0, 0.0, 0.0, 0.0, 1.0]));
    let same = Gradient::linear([0.0, 0.0], [1.0, 0.0]).colors([Color::rgb(0, 40, 255), Color::rgb(255, 40, 255)]);
    let mut headless = headless();
    let [custom, gradient] = [own, same.into()].map(|brush| {
        let mut scene = Scene::new([100.0, 100.0]);
        let mut group = scene.add(Scene::ROOT, Group);
        group.set_size([70.0, 70.0]).dock(Anchors::CENTER).set_rotation(0.4).set_clip(Clip::rounded(20.0));
        let group = group.handle();
        scene.add(group, Panel::new().fill(&brush).radius(5.0)).set_size([80.0, 40.0]).set_opacity(0.5);
        scene.add(group, Shape::new(Path::circle([30.0, 60.0], 20.0)).fill(brush));
        headless.render(&mut scene, 1.0).unwrap()
    });
    assert_eq!(custom.pixel(40, 70).b, 255);
    assert_same(&custom, &gradient, 1, "wgsl");
}

#[test]
fn wgsl_that_does_not_compile_is_a_message_and_the_rest_still_draws() {
    let binds = "@group(2) @binding(0) var<uniform> u: vec4f; fn shade(pixel: Pixel) -> vec4f { return u; }";
    let mut headless = headless();
    for (code, clue) in
        [("\nfn shade(pixel: Pixel) -> vec4f { return oops; }", "wgsl:2:42"), ("", "shade"), (binds, "bind")]
    {
        let mut scene = Scene::new([20.0, 10.0]);
        scene.add(Scene::ROOT, Panel::new().fill(Wgsl::new(code))).set_size([10.0, 10.0]);
        scene.add(Scene::ROOT, Panel::new().fill(RED)).set_frame([10.0, 0.0, 10.0, 10.0]);
        let image = headless.render(&mut scene, 1.0).unwrap();
        assert_eq!([image.pixel(5, 5), image.pixel(15, 5)], [Color::TRANSPARENT, RED]);
        let problems = scene.take_problems();
        assert!(matches!(&problems[..], [only] if only.message.contains(clue)), "{problems:?}");
    }
}

#[test]
fn a_mesh_blends_its_corners_meets_without_seams_and_fades_as_one() {
    let colors = [RED, Color::WHITE, Color::WHITE, RED];
    let corners =
        Rect::new(0.0, 0.0, 40.0, 20.0).corners().into_iter().zip(colors).map(|(at, color)| Corner::new(at, color));
    // The last triangle repeats the first.
    let square = Triangles::new(corners.collect(), vec![0, 1, 2, 0, 3, 2, 0, 1, 2]).unwrap();
    let mut scene = Scene::new([50.0, 20.0]);
    let mesh = scene.add(Scene::ROOT, Mesh(square, Color::WHITE.into())).set_opacity(0.5).handle();
    let image = draw(&mut scene);
    for (x, y) in (0..40).flat_map(|x| (0..20).map(move |y| (x, y))) {
        let expected = RED.mix(Color::WHITE, (f64::from(x) + 0.5) / 40.0).with_alpha(0.5);
        assert!(distance(image.pixel(x, y), expected) <= 1, "({x}, {y})");
    }
    assert_eq!([[39.0, 5.0], [41.0, 5.0]].map(|point| scene.hit_test(point)), [Some(mesh.id()), None]);
    assert_eq!(Triangles::new(Vec::new(), vec![0, 1, 2]), Err(TrianglesError::OutOfRange(0)));
}

#[test]
fn a_tessellated_path_draws_as_the_path_does() {
    let nested = Path::builder().rect([3.0, 5.0, 12.0, 20.0]).rect([8.0, 10.0, 5.0, 8.0]).build();
    let mesh = thumbtack_tessellate::Tessellator::default().fill(&nested, FillRule::EvenOdd).unwrap();
    let brush = Brush::from(Gradient::linear([0.0, 0.0], [1.0, 1.0]).colors([RED, Color::BLACK]));
    let mut scenes = [(); 2].map(|()| Scene::new([20.0, 30.0]));
    scenes[0].add(Scene::ROOT, Mesh(mesh.try_into().unwrap(), brush.clone()));
    scenes[1].add(Scene::ROOT, Shape::new(nested).fill(brush).fill_rule(FillRule::EvenOdd));
    assert_same(&draw(&mut scenes[0]), &draw(&mut scenes[1]), 1, "mesh");
}

#[test]
fn a_producer_runs_when_its_input_or_size_changes_and_not_otherwise() {
    let (producer, calls) = (Producer::<f64>::new(), Arc::new(Mutex::new(Vec::new())));
    let mut scene = Scene::new([100.0, 100.0]);
    let view =
        scene.add(Scene::ROOT, Panel::new().fill(producer.brush(1.0)).radius(10.0)).set_size([40.0, 20.0]).handle();
    let mut screen = Screen::new(&scene, 2.0);
    screen.frame(&mut scene);
    assert!(scene.take_problems()[0].message.contains("set_producer"));

    let log = calls.clone();
    screen.renderer.set_producer(producer, move |production, &red| {
        log.lock().unwrap().push((red, production.size.to_array()));
        let color_attachments = &[Some(cleared(production.target, wgpu::Color { r: red, ..wgpu::Color::BLACK }))];
        production.encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() });
    });
    screen.frame(&mut scene);
    assert_eq!([screen.image().pixel(40, 20), screen.image().pixel(0, 0)], [RED, Color::TRANSPARENT]);
    scene.node_mut(view).set_position([10.0, 10.0]).set_opacity(0.8).set_fill(producer.brush(1.0));
    screen.frame(&mut scene);
    scene.node_mut(view).set_opacity(1.0).set_fill(producer.brush(0.2));
    assert_eq!(screen.frame(&mut scene).damaged_area, 82 * 42);
    assert_eq!(screen.image().pixel(60, 40), Color::rgb(51, 0, 0));
    scene.node_mut(view).set_scale(2.0);
    screen.frame(&mut scene);
    scene.node_mut(view).set_position([9000.0, 0.0]).set_fill(producer.brush(0.5));
    screen.frame(&mut scene);
    assert_eq!(*calls.lock().unwrap(), [(1.0, [80, 40]), (0.2, [80, 40]), (0.2, [160, 80])]);
}
