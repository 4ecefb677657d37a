//! How exactly edges land on pixels, and how they snap.

use std::f64::consts::FRAC_PI_4;

use thumbtack::prelude::*;

use crate::pictures::{block, coverage, draw, every_pixel, headless, ink};

/// The area of a convex polygon within a pixel, by cutting it with each side in turn.
fn exact_area(polygon: &[DVec2], x: u32, y: u32) -> f64 {
    let corner = DVec2::new(x.into(), y.into());
    let mut points: Vec<_> = polygon.iter().map(|point| *point - corner).collect();
    for (normal, offset) in [(DVec2::X, 0.0), (DVec2::Y, 0.0), (-DVec2::X, 1.0), (-DVec2::Y, 1.0)] {
        let edges: Vec<_> = points.iter().copied().zip(points.iter().copied().cycle().skip(1)).collect();
        points.clear();
        for (from, to) in edges {
            let (a, b) = (from.dot(normal) + offset, to.dot(normal) + offset);
            points.extend((a >= 0.0).then_some(from));
            points.extend((a * b < 0.0).then(|| from.lerp(to, a / (a - b))));
        }
    }
    points.iter().zip(points.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b)).sum::<f64>().abs() / 2.0
}

#[derive(Clone, Copy, Debug)]
enum As {
    Box,
    Path,
    Clip,
    PathClip,
}

const WAYS: [As; 4] = [As::Box, As::Path, As::Clip, As::PathClip];

/// Draws a black rectangle about `centre`, unsnapped, and returns its corners too.
fn rectangle(headless: &mut Headless, way: As, centre: DVec2, size: [f64; 2], angle: f64) -> (Image, [DVec2; 4]) {
    let mut scene = Scene::new([64.0, 64.0]);
    let outline = Path::rect(Rect::from_origin_size([0.0, 0.0], size));
    let flood = ink(Path::rect([-99.0, -99.0, 200.0, 200.0]));
    let id = match way {
        As::Box => scene.add(Scene::ROOT, Panel::new().fill(Color::BLACK)).handle().id(),
        As::Path => scene.add(Scene::ROOT, ink(outline)).handle().id(),
        As::Clip => scene.add(Scene::ROOT, flood).set_clip(Clip::BOUNDS).handle().id(),
        As::PathClip => scene.add(Scene::ROOT, flood).set_clip(Clip::Path(outline, FillRule::NonZero)).handle().id(),
    };
    let mut node = scene.node_mut(id);
    node.set_size(size).set_pivot([0.5, 0.5]).set_position(centre).set_rotation(angle).set_snaps_to_pixels(false);
    let corners = node.world_corners();
    (headless.render(&mut scene, 1.0).unwrap(), corners)
}

#[test]
fn edge_pixels_match_their_exact_area() {
    let mut headless = headless();
    for way in WAYS {
        for angle in [0.0, 0.01, 0.2, 0.5, FRAC_PI_4, 1.3] {
            let (image, corners) = rectangle(&mut headless, way, DVec2::new(31.37, 32.81), [41.3, 27.6], angle);
            let pairs: Vec<_> =
                every_pixel(&image).map(|(x, y)| (coverage(&image, x, y), exact_area(&corners, x, y))).collect();
            let (edge, whole): (Vec<_>, Vec<_>) =
                pairs.into_iter().partition(|pair| pair.1 > 1e-9 && pair.1 < 1.0 - 1e-9);
            let mean = edge.iter().map(|(drawn, exact)| (drawn - exact).abs()).sum::<f64>() / edge.len() as f64;
            println!("{way:?} at {angle}: {mean:.4}");
            assert!(edge.len() > 100 && mean <= 0.01, "{way:?} at {angle}: mean error {mean}");
            assert!(whole.iter().all(|(drawn, exact)| (drawn - exact).abs() < 0.02), "{way:?} at {angle}");
        }
    }
}

#[test]
fn slivers_keep_their_ink() {
    let mut headless = headless();
    for way in WAYS {
        for (thickness, angle) in [(0.25, 0.3), (0.25, FRAC_PI_4), (0.1, 0.0)] {
            for tenth in 0..10 {
                let centre = DVec2::new(32.0, 32.0 + f64::from(tenth) / 10.0);
                let (image, _) = rectangle(&mut headless, way, centre, [50.0, thickness], angle);
                let share = every_pixel(&image).map(|(x, y)| coverage(&image, x, y)).sum::<f64>() / (50.0 * thickness);
                assert!((share - 1.0).abs() < 0.05, "{way:?} {thickness} at {angle}, offset {tenth}: {share}");
            }
        }
    }
}

#[test]
fn snapping_never_makes_a_thin_box_vanish() {
    let mut scene = Scene::new([10.0, 40.0]);
    for row in 0..10 {
        block(&mut scene, [0.0, f64::from(row) * 4.1, 10.0, 0.1], Color::BLACK);
    }
    let image = draw(&mut scene);
    for row in 0..10 {
        assert!((coverage(&image, 5, row * 4) - 0.1).abs() < 0.01, "row {row}");
    }
}

#[test]
fn curves_stay_true_at_a_zoom_of_1000() {
    let mut headless = headless();
    let ball = Panel::new().fill(Color::BLACK).radius(10.0);
    for is_box in [false, true] {
        let mut scene = Scene::new([200.0, 200.0]);
        let canvas = scene.add(Scene::ROOT, Group).handle();
        match is_box {
            true => {
                _ = scene.add(canvas, ball.clone()).set_frame([-10.0, -10.0, 20.0, 20.0]).set_snaps_to_pixels(false)
            }
            false => _ = scene.add(canvas, ink(Path::circle([0.0, 0.0], 10.0))),
        }
        headless.render(&mut scene, 1.0).unwrap();
        let centre = DVec2::splat(100.0) - DVec2::from_angle(0.6) * 10_000.0;
        scene.node_mut(canvas).set_scale(1000.0).set_position(centre);
        let image = headless.render(&mut scene, 1.0).unwrap();
        for (x, y) in every_pixel(&image) {
            let depth = 10_000.0 - DVec2::new(f64::from(x) + 0.5, f64::from(y) + 0.5).distance(centre);
            assert!((coverage(&image, x, y) - (depth + 0.5).clamp(0.0, 1.0)).abs() < 0.15, "box {is_box}: ({x}, {y})");
        }
    }
}

#[test]
fn neighbours_leave_no_gap_at_any_scale() {
    let mut headless = headless();
    for (width, scale_factor) in [(100.3, 1.0), (160.0, 7.0 / 6.0), (33.5, 1.25), (10.1, 3.0)] {
        let mut scene = Scene::new([963.33, 8.0]);
        let left = 963.33 / 2.0 - width;
        for x in [left, left + width] {
            block(&mut scene, [x, 0.0, width, 8.0], Color::BLACK.with_alpha(0.5));
        }
        let image = headless.render(&mut scene, scale_factor).unwrap();
        let mut row: Vec<_> = (0..image.size().x).map(|x| image.pixel(x, 4).a).collect();
        row.dedup();
        assert_eq!(row, [0, 128, 0], "{width} at {scale_factor}");
    }
}

#[test]
fn opposite_borders_are_equally_thick() {
    let mut headless = headless();
    for (scale_factor, thickness) in [(1.5, 2), (1.25, 1), (0.4, 1)] {
        let mut scene = Scene::new([60.0, 60.0]);
        scene.add(Scene::ROOT, Panel::new().border(1.0, Color::BLACK)).set_frame([10.3, 10.0, 31.0, 40.0]);
        let image = headless.render(&mut scene, scale_factor).unwrap();
        let row: Vec<_> = (0..image.size().x).map(|x| image.pixel(x, image.size().y / 2).a).collect();
        let borders: Vec<_> = row.split(|alpha| *alpha == 0).filter(|run| !run.is_empty()).collect();
        assert_eq!(borders, [&vec![255; thickness]; 2], "at {scale_factor}");
    }
}

#[test]
fn a_child_that_fits_exactly_hides_its_scaled_parent() {
    let mut scene = Scene::new([300.0, 380.0]);
    let parent = block(&mut scene, [10.0, 10.0, 260.0, 340.0], Color::rgb(255, 0, 0)).set_scale(1.05).handle();
    scene.add(parent, Panel::new().fill(Color::BLACK)).dock(Anchors::STRETCH);
    let image = draw(&mut scene);
    assert!(every_pixel(&image).all(|(x, y)| [Color::BLACK, Color::TRANSPARENT].contains(&image.pixel(x, y))));
}

#[test]
fn rounded_boxes_and_borders_match_paths_under_any_transform() {
    let mut headless = headless();
    let (bounds, radii) = (Rect::new(0.0, 0.0, 50.0, 36.0), [4.0, 16.0, 0.0, 9.0]);
    let ring =
        Path::builder().rounded_rect(bounds, radii).rounded_rect(bounds.inflate(-3.0), [1.0, 13.0, 0.0, 6.0]).build();
    for (angle, scale, skew) in
        [(0.0, [1.0, 1.0], 0.0), (0.0, [-1.6, 0.8], 0.0), (0.5, [1.3, 1.3], 0.0), (2.0, [1.0, 1.5], 0.4)]
    {
        let [as_box, as_path] = [true, false].map(|is_box| {
            let mut scene = Scene::new([110.0, 110.0]);
            let id = match is_box {
                true => scene.add(Scene::ROOT, Panel::new().radius(radii).border(3.0, Color::BLACK)).handle().id(),
                false => scene.add(Scene::ROOT, ink(ring.clone()).fill_rule(FillRule::EvenOdd)).handle().id(),
            };
            let mut node = scene.node_mut(id);
            node.set_size(bounds.size()).dock(Anchors::CENTER).set_snaps_to_pixels(false);
            node.set_rotation(angle).set_scale_xy(scale).set_skew([skew, 0.0]);
            headless.render(&mut scene, 1.0).unwrap()
        });
        let errors = every_pixel(&as_box).map(|(x, y)| (coverage(&as_box, x, y) - coverage(&as_path, x, y)).abs());
        let worst = errors.fold(0.0, f64::max);
        assert!(worst < 0.2, "{angle} {scale:?} {skew}: {worst}");
    }
}
