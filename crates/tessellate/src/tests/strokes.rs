use std::f64::consts::PI;

use super::*;

fn round(width: f64) -> Stroke {
    Stroke::new(width).cap(LineCap::Round).join(LineJoin::Round)
}

/// The area of the ink, which the mesh and the coverage must agree on.
#[track_caller]
fn area(path: &Path, stroke: Stroke) -> f64 {
    let style = Style::from(stroke);
    let area = mesh_area(&Tessellator::default().tessellate(path, &style, &Projection::default(), 0.002).unwrap());
    assert_near(Picture::draw(path, style, square(160.0).inflate(40.0)).ink(), area, 0.1 + area * 0.01);
    area
}

/// With round caps and joins, ink is exactly what lies within half the width.
#[track_caller]
fn assert_inks_by_distance(path: &Path, width: f64) {
    let (lines, style) = (polylines(path, 100), Style::from(round(width)));
    let window = path.bounds().inflate(width / 2.0 + 2.0).round_out();
    let drawn = Picture::draw(path, style.clone(), window);
    for (index, pixel) in pixels(window).enumerate() {
        let centre = pixel.as_dvec2() + 0.5;
        let outside = distance_to(&lines, centre) - width / 2.0;
        assert!(outside.abs() < 0.8 || drawn.at(pixel) == f64::from(outside < 0.0), "{pixel}: {path:?}, {width}");
        if index % 7 == 0 && outside.abs() > 0.03 {
            let hit = path.contains(&style, centre, &Projection::default());
            assert_eq!(hit, outside < 0.0, "{centre}: {path:?}, {width}");
        }
    }
}

#[test]
fn a_wide_stroke_has_no_spikes_or_holes() {
    let mut rng = Rng::with_seed(6);
    for index in 0..150 {
        assert_inks_by_distance(&random_path(&mut rng, [2.0, 8.0, 24.0][index % 3]), [1.0, 5.0, 24.0, 11.0][index % 4]);
    }
    assert_inks_by_distance(&Path::circle([0.0, 0.0], 2.0), 20.0);
    assert_inks_by_distance(&Path::rect(square(3.0)), 5.0);
    assert_inks_by_distance(&svg("M1.5 1.5 Q2 0.5 2 0 L1.5 0.5 C0 0.5 0.5 0 1 0.5 Z"), 24.0);
}

#[test]
fn a_wide_stroke_of_a_tiny_hook_tessellates() {
    let hook =
        svg("M435.72 368.42 L433.53 366.06 Q431.35 363.70 430.22 362.52 Q429.09 361.34 429.05 362.14 L429 362.95");
    for width in [38.82, 39.59, 41.62, 41.63] {
        assert_inks_by_distance(&hook, width);
        let mesh =
            Tessellator::default().tessellate(&hook, &round(width).into(), &Projection::default(), 0.01).unwrap();
        let drawn = Picture::draw(&hook, round(width), Rect::new(400.0, 335.0, 64.0, 64.0));
        assert_near(Picture::of_mesh(&mesh, drawn.window).worst_error(&drawn), 0.0, 0.1);
    }
}

#[test]
fn a_thin_stroke_that_retraces_itself_inks_once() {
    for end in ["30 3.3", "30 17", "3.3 30"] {
        let once = Picture::draw(&svg(&format!("M3.3 3.3 L{end}")), Stroke::new(0.3), square(32.0));
        let thrice = Picture::draw(&svg(&format!("M3.3 3.3 L{end} 3.3 3.3 {end}")), Stroke::new(0.3), square(32.0));
        assert_near(mean(&thrice.edge_errors(&once)), 0.0, 0.01);
    }
}

#[test]
fn caps_and_joins_add_their_textbook_areas() {
    let corner = svg("M0 0 H20 V20");
    let bars = 2.0 * 20.0 * 8.0 - 16.0;
    for (join, added) in [(LineJoin::Miter, 16.0), (LineJoin::Bevel, 8.0), (LineJoin::Round, 4.0 * PI)] {
        assert_near(area(&corner, Stroke::new(8.0).join(join)), bars + added, 0.02);
    }
    for (cap, added) in [(LineCap::Square, 64.0), (LineCap::Round, 16.0 * PI)] {
        assert_near(area(&corner, Stroke::new(8.0).cap(cap)), bars + 16.0 + added, 0.05);
    }
    assert_near(area(&corner, Stroke::new(8.0).miter_limit(1.41)), bars + 8.0, 0.01);
    assert_near(area(&corner, Stroke::new(8.0).miter_limit(1.42)), bars + 16.0, 0.01);
    let tip = (4.0 * (2.0_f64.sqrt() - 1.2)).powi(2);
    assert_near(area(&corner, Stroke::new(8.0).miter_limit(1.2).join(LineJoin::MiterClip)), bars + 16.0 - tip, 0.01);
    assert_near(area(&Path::rect(square(20.0)), Stroke::new(8.0)), 28.0 * 28.0 - 12.0 * 12.0, 0.01);
    assert_near(area(&Path::circle([0.0, 0.0], 20.0), Stroke::new(8.0)), PI * (24.0 * 24.0 - 16.0 * 16.0), 0.1);
}

#[test]
fn ink_stays_within_reach() {
    let mut rng = Rng::with_seed(7);
    for _ in 0..200 {
        let (path, stroke) = (random_path(&mut rng, 20.0), random_stroke(&mut rng).miter_limit(rng.f64() * 4.0));
        let lines = polylines(&path, 100);
        let mesh = Tessellator::default().stroke(&path, &stroke).unwrap();
        for vertex in &mesh.vertices {
            let distance = distance_to(&lines, mesh.origin + vertex.position.as_dvec2());
            assert!(distance <= stroke.reach() + 0.15, "{distance}: {path:?} {stroke:?}");
        }
    }
}

#[test]
fn a_butt_cap_is_square_to_the_curve() {
    let arc = Path::builder().arc([0.0, 0.0], 30.0, 0.0, PI / 2.0).build();
    let drawn = Picture::draw(&arc, Stroke::new(50.0), square(60.0).inflate(4.0));
    assert!(pixels(drawn.window).all(|pixel| pixel.min_element() >= 0 || drawn.at(pixel) == 0.0));
    assert_eq!((drawn.at([6, 0]), drawn.at([53, 0]), drawn.at([0, 6]), drawn.at([0, 53])), (1.0, 1.0, 1.0, 1.0));
}

#[test]
fn a_control_arm_too_short_to_show_does_not_turn_the_cap_or_join() {
    for (noisy, clean) in [("M0 0 C0 0.05 60 0 100 0", "M0 0 H100"), ("M0 0 C0 20 0.05 80 0 80 H-40", "M0 0 V80 H-40")]
    {
        assert_near(area(&svg(noisy), Stroke::new(20.0)), area(&svg(clean), Stroke::new(20.0)), 0.1);
    }
}

#[test]
fn a_subpath_of_no_length_shows_only_its_caps() {
    for dot in ["M5 5 Z", "M5 5 L5 5", "M5 5 C5 5 5 5 5 5"].map(svg) {
        for (cap, expected) in [(LineCap::Butt, 0.0), (LineCap::Round, 9.0 * PI), (LineCap::Square, 36.0)] {
            assert_near(area(&dot, Stroke::new(6.0).cap(cap)), expected, 0.03);
            assert_near(area(&dot, Stroke::new(6.0).cap(cap).dashes([2.0])), expected, 0.03);
        }
    }
    assert_eq!(area(&svg("M5 5"), round(6.0)), 0.0);
}

#[test]
fn a_hairline_keeps_its_width_and_dashes_under_any_transform() {
    let (line, stroke) = (svg("M0 0 H1"), Stroke::hairline(1.5).dashes([3.0, 2.0]));
    for zoom in [DVec2::splat(40.0), DVec2::new(1e6, 0.01)] {
        let transform = DAffine2::from_scale_angle_translation(zoom, 0.0, DVec2::new(0.0, 5.0));
        let projection = Projection { transform, scale_factor: 2.0 };
        assert_near(Picture::project(&line, stroke.clone(), projection, square(30.0)).ink(), 3.0 * 18.0, 0.1);
        let hit = |x, y| line.contains(&stroke.clone().into(), DVec2::new(x, y) / zoom, &projection);
        assert!(hit(15.0, 1.4) && !hit(15.0, 1.6) && !hit(17.0, 0.0));
    }
}

#[test]
fn a_stretched_stroke_is_stretched_with_its_path() {
    let stretch = DAffine2::from_scale_angle_translation(DVec2::new(3.0, -0.5), 0.7, DVec2::splat(40.0));
    let drawn = Picture::project(&Path::circle([0.0, 0.0], 8.0), Stroke::new(4.0), stretch, square(80.0));
    assert_near(drawn.ink(), 1.5 * PI * (100.0 - 36.0), 1.0);
}

/// Which pixels of a level line 12 long are inked.
fn dashes(stroke: Stroke) -> String {
    let drawn = Picture::draw(&svg("M0 0.5 H5 H12"), stroke, Rect::new(0.0, 0.0, 12.0, 1.0));
    drawn.shares.iter().map(|share| [' ', '?', '#'][(share * 2.0) as usize]).collect()
}

#[test]
fn dashes_follow_their_pattern_offset_and_trim() {
    let stroke = || Stroke::new(1.0);
    assert_eq!(dashes(stroke().dashes([3.0, 1.0])), "### ### ### ");
    assert_eq!(dashes(stroke().dashes([1.0, 2.0, 3.0])), "#  ### ##   ");
    assert_eq!(dashes(stroke().dashes([3.0, 1.0]).dash_offset(2.0)), "# ### ### ##");
    assert_eq!(dashes(stroke().dashes([3.0, 1.0]).dash_offset(-9.0)), " ### ### ###");
    assert_eq!(dashes(stroke().dashes([0.25, 0.25])), "????????????");
    assert_eq!(dashes(stroke().start(0.25).end(0.75)), "   ######   ");
    assert_eq!(dashes(stroke().dashes([2.0, 1.0]).start(1.0 / 3.0).end(0.75)), "    # ##    ");
    assert_eq!(dashes(stroke().start(0.5).end(0.5).cap(LineCap::Round)), "            ");
}

#[test]
fn dashes_that_make_no_progress_are_solid() {
    for pattern in [[0.0, 0.0], [3.0, -1.0], [f64::NAN, 1.0], [1.0, f64::INFINITY], [1e-6, 1e-6]] {
        assert_eq!(dashes(Stroke::new(1.0).dashes(pattern)), "############");
        assert_eq!(
            mesh_area(&Tessellator::default().stroke(&svg("M0 0 H1e6"), &Stroke::new(1.0).dashes(pattern)).unwrap()),
            1e6
        );
    }
}

#[test]
fn only_dashes_that_show_count_towards_the_limit() {
    let (line, stroke) = (svg("M-1e9 0.5 H1e9"), Stroke::new(1.0).dashes([1.0]));
    assert_eq!(Picture::draw(&line, stroke.clone(), square(10.0)).ink(), 5.0);
    assert_eq!(mesh_area(&Tessellator::default().stroke(&line, &stroke).unwrap()), 2e9);
}

#[test]
fn a_dash_that_ends_on_a_corner_does_not_turn_it() {
    let (corner, stroke) = (svg("M0 0 H3 V3"), Stroke::new(1.0).dashes([3.0, 1.0]));
    for scale in [1.0, 0.7, 1.1, 3.3] {
        let zoom = DAffine2::from_scale(DVec2::splat(scale)).into();
        let mesh = Tessellator::default().tessellate(&corner, &stroke.clone().into(), &zoom, 0.1).unwrap();
        assert_near(mesh_area(&mesh) / scale / scale, 5.0, 1e-4);
    }
}

#[test]
fn a_dash_joins_across_the_start_of_a_closed_subpath() {
    let stroke = Stroke::new(2.0).dashes([6.0, 4.0]).dash_offset(3.0);
    assert_near(area(&Path::rect(square(10.0)), stroke.clone()), 4.0 * 12.0, 1e-3);
    assert_near(area(&svg("M0 0 H10 V10 H0 V0"), stroke), 4.0 * 12.0 - 1.0, 1e-3);
    assert_near(area(&Path::rect(square(10.0)), Stroke::new(2.0).dashes([50.0, 1.0])), 80.0, 1e-3);
}

#[test]
fn dashes_of_no_length_are_dots_turned_along_the_path() {
    assert_near(area(&svg("M0 0 H35"), round(4.0).dashes([0.0, 10.0])), 4.0 * 4.0 * PI, 0.1);
    let style = Stroke::new(4.0).cap(LineCap::Square).dashes([0.0, 10.0]).into();
    let hit = |x, y| svg("M0 0 L20 20").contains(&style, DVec2::new(x, y), &Projection::default());
    assert!(hit(2.7, 0.0) && !hit(1.9, -1.9));
}

#[test]
fn dashes_and_trims_are_measured_along_curves_and_across_subpaths() {
    let ring = Path::circle([0.0, 0.0], 30.0);
    assert_near(area(&ring, Stroke::new(4.0).dashes([PI * 2.0, PI * 4.0])), PI * 80.0, 0.1);
    let quarter = Picture::draw(&ring, Stroke::new(4.0).start(0.25).end(0.5), square(40.0).inflate(40.0));
    assert_near(quarter.ink(), PI * 60.0, 0.5);
    assert!(pixels(quarter.window).all(|pixel| quarter.at(pixel) == 0.0 || (pixel.x < 0 && pixel.y >= 0)));
    let lines = Picture::draw(&svg("M0 0.5 H10 M0 1.5 H30"), Stroke::new(1.0).start(0.2).end(0.5), square(30.0));
    assert_eq!((lines.ink(), lines.at([8, 0]), lines.at([9, 1])), (12.0, 1.0, 1.0));
}
