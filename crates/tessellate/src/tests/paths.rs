use std::collections::HashSet;
use std::f64::consts::{FRAC_PI_2, PI, TAU};

use super::*;

#[test]
fn a_path_is_one_pointer_and_clones_share_its_id() {
    let (path, twin) = (Path::rect(square(1.0)), Path::rect(square(1.0)));
    assert_eq!(size_of::<Path>(), size_of::<usize>());
    assert_eq!(path, twin);
    assert_eq!(path.id(), path.clone().id());
    assert_ne!(path.id(), twin.id());
}

#[test]
fn bounds_and_length_match_a_fine_polyline_and_svg_round_trips() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..100 {
        let path = random_path(&mut rng, 10.0);
        let lines = polylines(&path, 1000);
        let bounds = lines.iter().flatten().fold(Rect::NOTHING, |all, &at| all.union(Rect::from_corners(at, at)));
        assert!(path.bounds().min.abs_diff_eq(bounds.min, 1e-4) && path.bounds().max.abs_diff_eq(bounds.max, 1e-4));
        let length = lines.iter().flat_map(|line| line.windows(2)).map(|ends| ends[0].distance(ends[1])).sum();
        assert_near(path.length(), length, 1e-3);
        assert_eq!(svg(&path.to_svg()), path);
    }
}

#[test]
fn relative_and_smooth_commands_read_as_their_plain_forms() {
    let plain = "M1 1 L3 1 L3 4 C4 4 5 5 5 6 C5 7 7 8 8 8 Q9 8 9 9 Q9 10 11 11 Z M1 1 L2 2";
    assert_eq!(svg("m1 1 h2 v3 c1 0 2 1 2 2 s2 2 3 2 q1 0 1 1 t2 2 z l1 1").to_svg(), plain);
}

#[test]
fn malformed_svg_names_the_position() {
    let message = |data| Path::from_svg(data).unwrap_err().to_string();
    assert!(message("M0 0 L10 NaN L20 0 Z").contains("position 10"), "{}", message("M0 0 L10 NaN L20 0 Z"));
    assert!(message("M0 0 L10").contains("position 9"));
}

#[test]
fn svg_arcs_take_the_way_that_their_flags_pick() {
    // Circles of radius 10 through both ends are centred on (0, 0) and (10, 10).
    for (flags, centre, turn) in [("0 1", 0.0, 0.25), ("0 0", 10.0, 0.25), ("1 0", 0.0, 0.75), ("1 1", 10.0, 0.75)] {
        let arc = svg(&format!("M10 0 A10 10 0 {flags} 0 10"));
        assert_near(arc.length(), TAU * 10.0 * turn, 1e-5);
        polylines(&arc, 10)[0].iter().for_each(|at| assert_near(at.distance(DVec2::splat(centre)), 10.0, 1e-6));
    }
    // These radii are too small, and the rotation puts the longer one upright.
    let bounds = svg("M0 0 A2 1 90 0 1 10 0").bounds();
    assert!(bounds.min.abs_diff_eq(DVec2::new(0.0, -10.0), 1e-6) && bounds.max.abs_diff_eq(DVec2::X * 10.0, 1e-6));
}

#[test]
fn shapes_have_their_textbook_lengths() {
    assert_near(Path::circle([3.0, 4.0], 5.0).length(), TAU * 5.0, 1e-5);
    assert_near(Path::rounded_rect([0.0, 0.0, 30.0, 20.0], [4.0, 0.0, 99.0, 4.0]).length(), 64.0 + PI * 9.0, 1e-5);
    let wedge = Path::builder().move_to([0.0, 0.0]).arc([0.0, 0.0], 2.0, 1.0, -FRAC_PI_2).close().build();
    assert_near(wedge.length(), 4.0 + PI, 1e-5);
}

#[test]
fn steps_without_a_move_begin_at_their_own_first_point() {
    assert_eq!(Path::builder().close().line_to([1.0, 2.0]).line_to([3.0, 4.0]).build().to_svg(), "M1 2 L3 4");
    assert_eq!(Path::builder().quad_to([1.0, 2.0], [3.0, 4.0]).build().to_svg(), "M1 2 Q1 2 3 4");
    assert_eq!(Path::builder().move_to([1.0, 2.0]).build(), Path::default());
    assert!(Path::default().bounds().is_nothing());
}

#[test]
fn numbers_that_are_not_finite_are_errors_and_spoil_nothing_after_them() {
    let (mut tessellator, mut rasterizer) = (Tessellator::default(), Rasterizer::default());
    let (good, plain) = (Path::rect(square(4.0)), Projection::default());
    for bad in [f64::NAN, f64::INFINITY] {
        let path = Path::polygon([[0.0, 0.0], [10.0, bad], [20.0, 0.0]]);
        assert!(!path.is_finite() && path.bounds().is_nothing() && !Path::circle([0.0, 0.0], bad).is_finite());
        for (path, style, projection, culprit) in [
            (&path, Style::default(), plain, "path"),
            (&good, Stroke::new(bad).into(), plain, "stroke"),
            (&good, Style::default(), DAffine2::from_translation(DVec2::splat(bad)).into(), "transform"),
        ] {
            assert_eq!(tessellator.tessellate(path, &style, &projection, 0.1), Err(Error::NotFinite(culprit)));
            assert_eq!(rasterizer.cover(path, &style, &projection, square(8.0)), Err(Error::NotFinite(culprit)));
            assert!(!path.contains(&style, DVec2::ONE, &projection));
        }
    }
    assert_eq!(mesh_area(&tessellator.fill(&good, FillRule::NonZero).unwrap()), 16.0);
    assert_eq!(rasterizer.cover(&good, &Style::default(), &plain, square(8.0)).unwrap().alpha_at([1, 1]), 255);
}

#[test]
fn equal_styles_are_one_key() {
    let strokes = [Stroke::new(1.0), Stroke::hairline(1.0), Stroke::new(f64::NAN), Stroke::new(1.0).dashes([1.0])];
    let styles = strokes.iter().chain(&strokes).cloned().map(Style::from).chain(RULES.map(Style::from));
    assert_eq!(styles.collect::<HashSet<_>>().len(), 6);
}
