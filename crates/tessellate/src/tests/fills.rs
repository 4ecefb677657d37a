use super::*;

#[test]
fn random_fills_match_a_supersampled_winding_count() {
    let (mut rng, window, mut errors) = (Rng::with_seed(1), square(24.0), Vec::new());
    for index in 0..60 {
        let (path, rule) = (random_path(&mut rng, 24.0), RULES[index % 2]);
        let (drawn, expected) = (Picture::draw(&path, rule, window), Picture::supersample(&path, rule, window));
        assert!(drawn.worst_error(&expected) < 0.2, "{} on {path:?} {rule:?}", drawn.worst_error(&expected));
        errors.extend(drawn.edge_errors(&expected));
    }
    assert_near(mean(&errors), 0.0, 0.015);
}

#[test]
fn straight_edges_get_their_exact_area_at_every_angle() {
    for degrees in 0..360 {
        let turn = DAffine2::from_angle_translation(f64::from(degrees).to_radians(), DVec2::new(16.3, 15.6));
        let rect = Rect::new(-12.0, -7.2, 24.0, 14.4);
        let corners = rect.corners().map(|corner| turn.transform_point2(corner));
        let expected = Picture::from_fn(square(32.0), |pixel| area_within(&corners, pixel_rect(pixel)));
        let drawn = Picture::project(&Path::rect(rect), FillRule::NonZero, turn, square(32.0));
        assert_near(mean(&drawn.edge_errors(&expected)), 0.0, 0.002);
        assert_near(drawn.worst_error(&expected), 0.0, 0.03);
    }
}

#[test]
fn circles_keep_their_area_and_their_edge() {
    for radius in [0.7, 1.5, 3.0, 5.0, 9.0, 19.0, 40.0] {
        let window = square(2.0 * radius + 2.0).round_out();
        let circle = Path::circle([radius + 0.8, radius + 0.3], radius);
        let drawn = Picture::draw(&circle, FillRule::NonZero, window);
        assert_near(drawn.ink() / (std::f64::consts::PI * radius * radius), 1.0, 0.03 / radius.max(1.0));
        assert_near(mean(&drawn.edge_errors(&Picture::supersample(&circle, FillRule::NonZero, window))), 0.0, 0.02);
    }
}

#[test]
fn a_slanted_sliver_keeps_its_ink() {
    for degrees in 0..180 {
        let turn = DAffine2::from_angle_translation(f64::from(degrees).to_radians(), DVec2::splat(16.4));
        let drawn = Picture::project(&Path::rect([-15.0, 0.0, 30.0, 0.25]), FillRule::NonZero, turn, square(33.0));
        assert_near(drawn.ink(), 7.5, 0.1);
    }
}

#[test]
fn a_level_sliver_never_vanishes() {
    for thickness in [0.1, 0.03, 0.01] {
        for step in 0..200 {
            let y = 1.0 + f64::from(step) / 200.0;
            let (sliver, line) = (Path::rect([0.0, y, 4.0, thickness]), Path::polyline([[0.0, y], [4.0, y]]));
            let styles = [(&sliver, RULES[0].into()), (&sliver, RULES[1].into())];
            for (path, style) in styles.into_iter().chain([(&line, Style::from(Stroke::hairline(thickness)))]) {
                let drawn = Picture::draw(path, style, square(4.0));
                assert_near((0..4).map(|row| drawn.at([2, row])).sum(), thickness, LEVEL);
            }
        }
    }
}

#[test]
fn contours_that_abut_leave_no_seam_whichever_way_they_wind() {
    let mut rng = Rng::with_seed(2);
    for index in 0..200 {
        let angle = if index % 3 == 0 { f64::from(index) * std::f64::consts::FRAC_PI_4 } else { rng.f64() * 7.0 };
        let place = DAffine2::from_angle_translation(angle, 4.0 + point(&mut rng, 1.0));
        for other in ["M0 -20 H20 V20 H0 Z", "M0 -20 V20 H20 V-20 Z"] {
            let path = svg(&format!("M-20 -20 H0 V20 H-20 Z {other}"));
            RULES.iter().for_each(|&rule| assert_eq!(Picture::project(&path, rule, place, square(8.0)).ink(), 64.0));
        }
    }
}

#[test]
fn coinciding_edges_do_not_double_the_ink() {
    let triangle = "M1.3 2.1 L22.7 5.4 L9.2 21.9 Z ";
    let once = Picture::draw(&svg(triangle), FillRule::NonZero, square(24.0));
    for copies in [2, 3, 20] {
        let again = Picture::draw(&svg(&triangle.repeat(copies)), FillRule::NonZero, square(24.0));
        assert_near(mean(&again.edge_errors(&once)), 0.0, 0.005);
    }
    let cancelled = Picture::draw(&svg(&triangle.repeat(2)), FillRule::EvenOdd, square(24.0));
    assert_near(cancelled.ink(), 0.0, 0.2);
}

#[test]
fn an_inner_rectangle_is_a_hole_only_under_even_odd() {
    let path = Path::builder().rect([30.0, 50.0, 120.0, 200.0]).rect([80.0, 100.0, 50.0, 80.0]).build();
    for (rule, area) in RULES.into_iter().zip([24_000.0, 20_000.0]) {
        assert_eq!(Picture::draw(&path, rule, square(300.0)).ink(), area);
        assert_eq!(mesh_area(&Tessellator::default().fill(&path, rule).unwrap()), area);
        let contains = |x, y| path.contains(&rule.into(), DVec2::new(x, y), &Projection::default());
        assert!(contains(50.0, 140.0) && !contains(20.0, 140.0));
        assert_eq!(contains(100.0, 140.0), rule == FillRule::NonZero);
    }
}

#[test]
fn hits_match_a_winding_count() {
    let mut rng = Rng::with_seed(3);
    for index in 0..200 {
        let (path, rule) = (random_path(&mut rng, 40.0), RULES[index % 2]);
        let polygons = polylines(&path, 200);
        let projection = DAffine2::from_scale_angle_translation(DVec2::new(3.0, -0.5), rng.f64(), DVec2::ONE).into();
        for at in (0..40).map(|_| point(&mut rng, 40.0)) {
            let expected = encloses(&crossings(&polygons, at.y), rule, at.x);
            assert!(path.contains(&rule.into(), at, &projection) == expected || distance_to(&polygons, at) < 0.01);
        }
    }
}

#[test]
fn hits_are_half_open_like_a_rect() {
    let rect = Rect::new(0.1, 0.7, 2.0, 3.0);
    let flipped = DAffine2::from_scale_angle_translation(DVec2::new(-1.7, 1.3), 0.4, DVec2::ONE).into();
    for x in [rect.min.x, 1.0, rect.max.x] {
        for at in [rect.min.y, 1.0, rect.max.y].map(|y| DVec2::new(x, y)) {
            assert_eq!(Path::rect(rect).contains(&Style::default(), at, &flipped), rect.contains(at), "{at}");
        }
    }
}
