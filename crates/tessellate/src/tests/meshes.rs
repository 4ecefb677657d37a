use super::*;

#[test]
fn coverage_matches_the_exact_area_of_the_mesh() {
    let (mut rng, window, mut errors) = (Rng::with_seed(4), square(32.0), Vec::new());
    let (mut tessellator, mut rasterizer) = (Tessellator::default(), Rasterizer::default());
    for _ in 0..200 {
        let (path, style) = (random_path(&mut rng, 24.0), random_style(&mut rng));
        let projection = DAffine2::from_translation(DVec2::splat(4.0)).into();
        let expected = Picture::of_mesh(&tessellator.tessellate(&path, &style, &projection, 0.01).unwrap(), window);
        assert!(expected.shares.iter().all(|&share| share < 1.001), "triangles overlap: {path:?} {style:?}");
        let drawn = Picture::paste(&rasterizer.cover(&path, &style, &projection, window).unwrap(), window);
        assert!(drawn.worst_error(&expected) < 0.2, "{} on {path:?} {style:?}", drawn.worst_error(&expected));
        errors.extend(drawn.edge_errors(&expected));
    }
    assert_near(mean(&errors), 0.0, 0.015);
}

/// Checks both the mesh and the coverage, with the path magnified to fill a small window.
#[track_caller]
fn assert_fills_like_a_winding_count(path: &Path) {
    let (bounds, window) = (path.bounds(), square(32.0));
    let fit =
        DAffine2::from_scale(32.0 / bounds.size().max(DVec2::splat(1e-9))) * DAffine2::from_translation(-bounds.min);
    for rule in RULES {
        let expected = Picture::supersample(&path.transform(&fit), rule, window);
        let mesh = Tessellator::default().tessellate(path, &rule.into(), &fit.into(), 0.01).unwrap();
        assert_near(Picture::of_mesh(&mesh, window).worst_error(&expected), 0.0, 0.03);
        assert_near(Picture::project(path, rule, fit, window).worst_error(&expected), 0.0, 0.12);
        let area =
            mesh_area(&Tessellator::default().tessellate(path, &rule.into(), &Projection::default(), 1e-4).unwrap());
        assert_near(area * fit.matrix2.determinant(), expected.ink(), expected.ink() * 0.02);
    }
}

#[test]
fn a_thin_curved_sliver_far_from_the_origin_fills() {
    for far in ["900 700", "20000000 20000000"] {
        assert_fills_like_a_winding_count(&svg(&format!("M{far} c0.2 3 0.3 6 0.1 9 c0.05 -3 -0.25 -6 -0.1 -9 z")));
    }
}

#[test]
fn tiny_overlapping_rings_fill() {
    let rings = "M203.01 174.67 L203.04 174.72 L203 174.68 Z M203 174.66 L203.01 174.68 L202.99 174.68 Z";
    assert_fills_like_a_winding_count(&svg(rings));
    assert!(Tessellator::default().fill(&svg(rings), FillRule::NonZero).is_ok());
}

#[test]
fn crossing_rings_fill_and_flat_ones_draw_nothing() {
    assert_fills_like_a_winding_count(&svg("M757.26587 494.72363 L833.3479 885.81494 L342.08817 855.6907 Z \
         M580.21893 759.2482 L545.2758 920.6801 L739.3726 23.550331 Z"));
    let flat = svg("M3071 737 L3071 738 L3071 738 Z M3071 3071 L3071 703 L3071 703 Z");
    assert_eq!(mesh_area(&Tessellator::default().fill(&flat, FillRule::NonZero).unwrap()), 0.0);
    for nudge in [0.0, 0.4] {
        let place = DAffine2::from_translation(DVec2::splat(nudge));
        assert_eq!(Picture::project(&flat, FillRule::NonZero, place, Rect::new(3060.0, 690.0, 20.0, 200.0)).ink(), 0.0);
    }
}

#[test]
fn indices_go_past_sixteen_bits() {
    let mut path = Path::builder();
    for index in 0..20_000 {
        path.rect([f64::from(index % 100) * 2.0, f64::from(index / 100) * 2.0, 1.0, 1.0]);
    }
    let mesh = Tessellator::default().fill(&path.build(), FillRule::NonZero).unwrap();
    assert_eq!(mesh.indices.iter().max(), Some(&79_999));
    assert_eq!(mesh_area(&mesh), 20_000.0);
}

#[test]
fn a_tolerance_must_be_positive() {
    for tolerance in [0.0, -1.0, f64::NAN] {
        let (path, projection) = (Path::circle([0.0, 0.0], 5.0), Projection::default());
        assert_eq!(
            Tessellator::default().tessellate(&path, &Style::default(), &projection, tolerance),
            Err(Error::Tolerance)
        );
    }
}
