//! Brushes, images, shadows and effects, against their definitions.

use thumbtack::prelude::*;

use crate::pictures::{Screen, assert_same, block, coverage, distance, draw, every_pixel, headless, ink};

const RED: Color = Color::rgb(255, 0, 0);
const BLUE: Color = Color::rgb(0, 0, 255);

fn centre(x: u32, y: u32) -> DVec2 {
    DVec2::new(x.into(), y.into()) + 0.5
}

/// A Gaussian blur of an image's alpha, summed pixel by pixel.
fn blurred_alpha(image: &Image, sigma: f64, at: DVec2) -> f64 {
    let weight = |x, y| (-centre(x, y).distance_squared(at) / (2.0 * sigma * sigma)).exp();
    every_pixel(image).map(|(x, y)| coverage(image, x, y) * weight(x, y)).sum::<f64>()
        / (std::f64::consts::TAU * sigma * sigma)
}

#[track_caller]
fn assert_blurred(image: &Image, sharp: &Image, sigma: f64, offset: DVec2, tolerance: f64) {
    for (x, y) in every_pixel(image).filter(|(x, y)| x % 7 == 0 && y % 5 == 0) {
        let (drawn, exact) = (coverage(image, x, y), blurred_alpha(sharp, sigma, centre(x, y) - offset));
        assert!((drawn - exact).abs() < tolerance, "sigma {sigma} at ({x}, {y}): {drawn} for {exact}");
    }
}

#[test]
fn gradients_follow_their_definitions_on_boxes_paths_and_strokes() {
    let two_point =
        GradientShape::Radial { from: [20.0, 30.0].into(), from_radius: 2.0, to: [30.0, 30.0].into(), to_radius: 25.0 };
    // The circle through the point, found by halving.
    let two_point_offset = |point: DVec2| {
        let is_outside = |t: f64| point.distance(DVec2::new(20.0 + 10.0 * t, 30.0)) > 2.0 + 23.0 * t;
        (0..30).fold(-1.0, |low, step| Some(low + 4.0 / f64::from(1 << step)).filter(|t| is_outside(*t)).unwrap_or(low))
    };
    let cases: [(Gradient, &dyn Fn(DVec2) -> f64); 3] = [
        (Gradient::linear([10.0, 0.0], [30.0, 10.0]), &|point| {
            (point - DVec2::X * 10.0).dot([20.0, 10.0].into()) / 500.0
        }),
        (Gradient::new(two_point), &two_point_offset),
        (Gradient::conic([30.0, 30.0], 1.0), &|point| {
            (((point - 30.0).to_angle() - 1.0) / std::f64::consts::TAU).rem_euclid(1.0)
        }),
    ];
    let mut headless = headless();
    for (gradient, offset) in cases {
        for extend in [ExtendMode::Pad, ExtendMode::Repeat, ExtendMode::Reflect] {
            let brush = gradient.clone().absolute().colors([RED, Color::WHITE.with_alpha(0.5), RED]).extend(extend);
            let line = Path::polyline([[0.0, 30.0], [60.0, 30.0]]);
            let mut scenes = [(); 3].map(|()| Scene::new([60.0, 60.0]));
            scenes[0].add(Scene::ROOT, Panel::new().fill(brush.clone())).dock(Anchors::STRETCH);
            scenes[1].add(Scene::ROOT, Shape::new(Path::rect([0.0, 0.0, 60.0, 60.0])).fill(brush.clone()));
            scenes[2].add(Scene::ROOT, Shape::new(line).stroke(60.0, brush));
            // The stops are symmetric, so repeating and reflecting must agree.
            let expected = Image::from_fn(60, 60, |x, y| {
                let t = offset(centre(x, y));
                let t = if extend == ExtendMode::Pad { t.clamp(0.0, 1.0) } else { t.rem_euclid(1.0) };
                RED.mix(Color::WHITE.with_alpha(0.5), 1.0 - (2.0 * t - 1.0).abs())
            });
            for scene in &mut scenes {
                assert_same(
                    &headless.render(scene, 1.0).unwrap(),
                    &expected,
                    2,
                    &format!("{:?} {extend:?}", gradient.shape),
                );
            }
        }
    }
}

#[test]
fn repeating_restarts_where_reflecting_turns_back() {
    for (extend, expected) in [(ExtendMode::Pad, 255), (ExtendMode::Repeat, 64), (ExtendMode::Reflect, 191)] {
        let mut scene = Scene::new([20.0, 1.0]);
        let fade = Gradient::linear([0.0, 0.0], [0.5, 0.0]).colors([Color::BLACK, BLUE]).extend(extend);
        scene.add(Scene::ROOT, Panel::new().fill(fade)).dock(Anchors::STRETCH);
        assert_eq!(draw(&mut scene).pixel(12, 0).b, expected, "{extend:?}");
    }
}

#[test]
fn a_pattern_tiles_its_region_exactly() {
    let sheet = Image::from_fn(8, 8, |x, y| Color::rgba(x as u8 * 30, y as u8 * 30, 7, 255));
    let mut scene = Scene::new([20.0, 20.0]);
    scene
        .add(Scene::ROOT, Panel::new().fill(Pattern::new(sheet.clone()).region([0.0, 3.0, 5.0, 3.0])))
        .dock(Anchors::STRETCH);
    assert_same(&draw(&mut scene), &Image::from_fn(20, 20, |x, y| sheet.pixel(x % 5, 3 + y % 3)), 0, "tiled");
}

#[test]
fn a_shrunk_image_does_not_shimmer() {
    let checks = Image::from_fn(256, 256, |x, y| if (x + y) % 2 == 0 { Color::WHITE } else { Color::BLACK });
    let mut headless = headless();
    for scale in [0.52, 0.5, 0.37, 0.11] {
        let mut scene = Scene::new([24.0, 24.0]);
        let pattern = Pattern::new(checks.clone()).transform(DAffine2::from_scale_angle_translation(
            DVec2::splat(scale),
            0.0,
            DVec2::splat(0.3),
        ));
        scene.add(Scene::ROOT, Panel::new().fill(pattern)).dock(Anchors::STRETCH);
        let image = headless.render(&mut scene, 1.0).unwrap();
        assert_same(&image, &Image::from_fn(24, 24, |_, _| Color::hex(0x808080)), 4, &format!("shrunk to {scale}"));
    }
}

#[test]
fn an_image_beyond_the_texture_limit_shows_every_pixel() {
    let width = crate::pictures::GPU.device.limits().max_texture_dimension_2d * 2 + 5;
    let long = Image::from_fn(width, 2, |x, _| Color::hex(x * 77));
    let mut scene = Scene::new([50.0, 2.0]);
    let strip = Panel::new().fill(Pattern::new(long.clone()).extend(ExtendMode::Pad));
    let (strip, mut headless) = (scene.add(Scene::ROOT, strip).set_size(long.bounds().size()).handle(), headless());
    for left in [0, 100, 9000, width - 50] {
        scene.node_mut(strip).set_position([-f64::from(left), 0.0]);
        let expected = Image::from_fn(50, 2, |x, y| long.pixel(left + x, y));
        assert_same(&headless.render(&mut scene, 1.0).unwrap(), &expected, 1, &format!("from {left}"));
    }
}

#[test]
fn white_on_white_stays_white() {
    let mut scene = Scene::new([120.0, 40.0]);
    scene.set_background(Color::WHITE);
    let dot = Image::from_fn(4, 4, |x, y| if x == y { Color::WHITE } else { Color::TRANSPARENT });
    let soft = Pattern::new(dot).transform(DAffine2::from_scale(DVec2::splat(3.3)));
    scene.add(Scene::ROOT, Panel::new().fill(soft).radius(9.0)).set_size([60.0, 30.0]).set_rotation(0.2);
    scene.add(Scene::ROOT, Label::new("No dark fringes").color(Color::WHITE)).set_blur(0.8);
    assert_same(&draw(&mut scene), &Image::from_fn(120, 40, |_, _| Color::WHITE), 1, "white");
}

#[test]
fn a_box_shadow_is_the_blur_of_its_box() {
    let mut headless = headless();
    for (size, radius, sigma) in [([60.0, 40.0], 0.0, 4.0), ([60.0, 40.0], 16.0, 2.0), ([50.0, 16.0], 8.0, 8.0)] {
        let [shadow, sharp] = [true, false].map(|is_shadow| {
            let mut scene = Scene::new([120.0, 100.0]);
            let panel = Panel::new().radius(radius);
            let panel = if is_shadow {
                panel.shadow(Shadow::new(Color::BLACK, [3.0, 5.0], 2.0 * sigma))
            } else {
                panel.fill(RED)
            };
            // Shadows fall down under either axis.
            scene.add(Scene::ROOT, panel).set_size(size).dock(Anchors::CENTER).set_y_axis(YAxis::Up);
            headless.render(&mut scene, 1.0).unwrap()
        });
        assert_blurred(&shadow, &sharp, sigma, DVec2::new(3.0, 5.0), 0.02);
    }
}

#[test]
fn blurs_and_drop_shadows_are_gaussian() {
    let mut scene = Scene::new([140.0, 100.0]);
    let wedge = scene.add(Scene::ROOT, ink(Path::polygon([[45.0, 30.0], [95.0, 40.0], [60.0, 70.0]]))).handle();
    let mut headless = headless();
    let sharp = headless.render(&mut scene, 1.0).unwrap();
    for sigma in [1.0, 4.0, 13.0] {
        scene.node_mut(wedge).set_blur(sigma);
        assert_blurred(&headless.render(&mut scene, 1.0).unwrap(), &sharp, sigma, DVec2::ZERO, 0.012);
    }
    // A shadow falls into view from a caster that is outside it.
    scene.node_mut(wedge).set_blur(0.0).set_position([0.0, -80.0]).set_drop_shadow(Shadow::new(RED, [6.0, 90.0], 10.0));
    assert_blurred(&headless.render(&mut scene, 1.0).unwrap(), &sharp, 5.0, DVec2::new(6.0, 10.0), 0.012);
}

#[test]
fn a_backdrop_blur_softens_only_what_is_behind_it() {
    let mut scene = Scene::new([100.0, 60.0]);
    scene.set_background(Color::BLACK);
    block(&mut scene, [50.0, 0.0, 50.0, 60.0], BLUE);
    let glass = scene.add(Scene::ROOT, Group).set_frame([0.0, 0.0, 100.0, 30.0]).set_backdrop_blur(4.0).handle();
    scene.add(glass, Panel::new().fill(RED)).set_frame([45.0, 0.0, 10.0, 5.0]);
    let image = draw(&mut scene);
    // The normal distribution at -1.125, 0.125 and 1.125 sigmas, then far from the edge.
    for (x, share) in [(45, 0.1303), (50, 0.5497), (54, 0.8697), (99, 1.0)] {
        assert!((f64::from(image.pixel(x, 20).b) - 255.0 * share).abs() < 2.0, "at {x}");
    }
    assert_eq!([image.pixel(49, 30), image.pixel(50, 30), image.pixel(45, 4)], [Color::BLACK, BLUE, RED]);
}

#[test]
fn opacity_fades_a_subtree_as_one_picture_and_takes_a_layer_only_if_it_must() {
    for (second_x, layers) in [(10.0, 1), (30.0, 0)] {
        let mut scene = Scene::new([60.0, 20.0]);
        let group = scene.add(Scene::ROOT, Group).set_opacity(0.5).handle();
        for (x, color) in [(0.0, RED), (second_x, BLUE)] {
            scene.add(group, Panel::new().fill(color)).set_frame([x, 0.0, 20.0, 20.0]);
        }
        let mut headless = headless();
        let image = headless.render(&mut scene, 1.0).unwrap();
        assert!(distance(image.pixel(second_x as u32 + 5, 10), BLUE.with_alpha(0.5)) <= 1);
        assert_eq!(headless.stats().layers_drawn, layers);
    }
}

#[test]
fn fading_or_moving_a_blurred_subtree_redraws_none_of_it() {
    let mut scene = Scene::new([200.0, 200.0]);
    let panel = block(&mut scene, [50.0, 50.0, 80.0, 80.0], RED).set_blur(6.0).handle();
    scene.add(panel, ink(Path::circle([40.0, 40.0], 20.0)));
    let mut screen = Screen::new(&scene, 1.0);
    let first = screen.frame(&mut scene);
    for step in 1..9 {
        scene
            .node_mut(panel)
            .set_opacity(1.0 - f64::from(step) / 10.0)
            .set_position([50.0 + f64::from(step) * 1.3, 50.0]);
        let stats = screen.frame(&mut scene);
        // One clear and one quad.
        assert_eq!((first.layers_drawn, stats.layers_drawn, stats.paths_tessellated, stats.draws), (1, 0, 0, 2));
    }
}

#[test]
fn masks_cut_by_alpha_or_luminance_and_an_even_odd_one_cuts_a_hole() {
    let frame = Path::builder().rect([0.0, 0.0, 30.0, 30.0]).rect([10.0, 10.0, 10.0, 10.0]).build();
    // Green's share of luminance is 0.7154.
    for (mode, alpha) in [(MaskMode::Alpha, 0.8), (MaskMode::Luminance, 0.8 * 0.7154)] {
        let mut scene = Scene::new([40.0, 40.0]);
        let mask = Shape::new(frame.clone()).fill(Color::rgb(0, 255, 0).with_alpha(0.8)).fill_rule(FillRule::EvenOdd);
        let mask = scene.add_detached(mask).handle();
        let host = block(&mut scene, [0.0, 0.0, 40.0, 40.0], RED).set_mask(mask, mode).unwrap().handle();
        let image = draw(&mut scene);
        assert!(distance(image.pixel(5, 5), RED.with_alpha(alpha)) <= 1, "{mode:?}");
        assert_eq!([image.pixel(15, 15), image.pixel(31, 5)], [Color::TRANSPARENT; 2]);
        assert_eq!([[5.0, 5.0], [15.0, 15.0]].map(|point| scene.hit_test(point)), [Some(host.id()), None]);
        scene.remove(mask);
        assert_eq!(draw(&mut scene).pixel(15, 15), RED);
    }
}

#[test]
fn a_layer_does_not_go_stale_while_its_node_is_out_of_sight_and_has_no_effects() {
    let (mut scene, mut headless) = (Scene::new([40.0, 40.0]), headless());
    let card = block(&mut scene, [0.0, 0.0, 30.0, 30.0], BLUE).set_clip(Clip::BOUNDS).set_opacity(0.5).handle();
    let child = scene.add(card, Panel::new().fill(BLUE)).set_size([20.0, 20.0]).handle();
    headless.render(&mut scene, 1.0).unwrap();
    scene.node_mut(card).set_position([100.0, 0.0]).set_opacity(1.0);
    scene.node_mut(child).set_fill(RED);
    headless.render(&mut scene, 1.0).unwrap();
    scene.node_mut(card).set_position([0.0, 0.0]).set_opacity(0.5);
    assert!(distance(headless.render(&mut scene, 1.0).unwrap().pixel(5, 5), RED.with_alpha(0.5)) <= 1);
}

#[test]
fn repeating_brushes_stay_sharp_far_from_the_origin() {
    let stripes = Image::from_fn(4, 1, |x, _| if x < 2 { RED } else { BLUE });
    let ramp = Gradient::linear([0.0, 0.0], [10.0, 0.0]).absolute().colors([RED, BLUE]).extend(ExtendMode::Reflect);
    let mut headless = headless();
    for brush in [Brush::from(Pattern::new(stripes)), ramp.into()] {
        let [near, far] = [0.0, 1e9].map(|x| {
            let mut scene = Scene::new([40.0, 4.0]);
            scene.add(Scene::ROOT, Panel::new().fill(&brush)).set_frame([-x, 0.0, 4e9, 4.0]);
            headless.render(&mut scene, 1.0).unwrap()
        });
        assert_same(&far, &near, 1, "far brush");
    }
}

#[test]
fn effects_nested_past_the_limit_are_reported_and_their_content_still_draws() {
    let mut scene = Scene::new([10.0, 10.0]);
    let mut parent = Scene::ROOT;
    for _ in 0..60 {
        let mask = scene.add_detached(Panel::new().fill(RED)).set_size([10.0, 10.0]).handle();
        parent = scene.add(parent, Group).set_mask(mask, MaskMode::Alpha).unwrap().handle();
    }
    scene.add(parent, Panel::new().fill(BLUE)).set_size([10.0, 10.0]);
    assert_eq!(draw(&mut scene).pixel(5, 5), BLUE);
    assert!(scene.take_problems()[0].message.contains("under 48 other nodes"));
}

#[test]
fn a_thousand_layers_draw_in_one_frame() {
    let mut scene = Scene::new([400.0, 100.0]);
    for index in 0..1000 {
        let frame = [f64::from(index % 100) * 4.0, f64::from(index / 100) * 10.0, 2.0, 2.0];
        block(&mut scene, frame, RED).set_drop_shadow(Shadow::new(BLUE, [0.0, 4.0], 0.0));
    }
    let image = draw(&mut scene);
    assert!((0..1000).all(|index| [0, 4].map(|y| image.pixel(index % 100 * 4, index / 100 * 10 + y)) == [RED, BLUE]));
}
