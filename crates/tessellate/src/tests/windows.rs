use super::*;

#[test]
fn coverage_depends_on_neither_the_window_nor_a_whole_pixel_shift() {
    let (mut rng, mut rasterizer) = (Rng::with_seed(8), Rasterizer::default());
    for _ in 0..400 {
        let (path, style) = (random_path(&mut rng, 40.0), random_style(&mut rng));
        let (zoom, angle) = ([0.5, 1.0, 4.0, 30.0][rng.usize(..4)], [0.0, rng.f64()][rng.usize(..2)]);
        let offset = [DVec2::ZERO, DVec2::splat(0.1), point(&mut rng, 1.0)][rng.usize(..3)];
        let place = DAffine2::from_scale_angle_translation(DVec2::splat(zoom), angle, offset);
        let on_path = place.transform_point2(*rng.choice(&polylines(&path, 5)[0]).unwrap()).round();
        let whole = Rect::from_origin_size(on_path - 90.0, [180.0, 180.0]);
        let mut draw = |shift: DVec2, window: Rect| {
            let (projection, window) = ((DAffine2::from_translation(shift) * place).into(), window.translate(shift));
            Picture::paste(&rasterizer.cover(&path, &style, &projection, window).unwrap(), window)
        };
        let expected = draw(DVec2::ZERO, whole);
        for side in [4.0, 30.0, 90.0] {
            let part = Rect::from_corners(on_path - point(&mut rng, side), on_path + point(&mut rng, side)).round_out();
            let error = draw((point(&mut rng, 6000.0) - 3000.0).round(), part)
                .worst_error(&Picture::from_fn(part, |pixel| expected.at(pixel)));
            assert!(error <= LEVEL, "{error} in {part:?} of {path:?} {style:?} {place}");
        }
    }
}

#[test]
fn a_small_result_is_one_patch_with_an_empty_border() {
    let (path, window) = (Path::rect(square(500.0)), Rect::new(10.0, 20.0, 128.0, 128.0));
    let coverage = Rasterizer::default().cover(&path, &Style::default(), &Projection::default(), window).unwrap();
    assert_eq!(coverage.patches, [Patch { origin: IVec2::new(9, 19), size: UVec2::splat(130), alphas: Some(0) }]);
    assert_eq!(Picture::paste(&coverage, window).ink(), 128.0 * 128.0);
}

#[test]
fn a_large_result_follows_the_outline_and_not_the_area() {
    let cover = |path| Rasterizer::default().cover(&path, &Style::default(), &Projection::default(), square(20_000.0));
    let disc = cover(Path::circle([10_000.0, 10_000.0], 9_000.0)).unwrap();
    assert!(disc.alphas.len() < 20 * disc.patches.len().max(2 * 4 * 9_000) && disc.patches.len() < 4_000);
    assert!(disc.patches.iter().all(|patch| patch.alphas.is_none() || (patch.size.x <= 256 && patch.size.y <= 16)));
    let solid = disc.patches.iter().filter(|patch| patch.alphas.is_none()).map(|patch| patch.size.element_product());
    let ink = f64::from(solid.sum::<u32>()) + disc.alphas.iter().map(|&alpha| f64::from(alpha) / 255.0).sum::<f64>();
    assert_near(ink, std::f64::consts::PI * 81e6, 100.0);
    let whole = Patch { origin: IVec2::ZERO, size: UVec2::splat(20_000), alphas: None };
    assert_eq!(cover(Path::rect(square(1e9).inflate(1e9))).unwrap().patches, [whole]);
}

#[test]
fn a_circle_stays_true_under_deep_zoom_far_from_the_origin() {
    let (centre, window) = (DVec2::splat(2e7), square(32.0).inflate(32.0));
    for (radius, zoom) in [(100.0, 1e3), (0.1, 1e6)] {
        for angle in [0.1, 1.0, 2.9, 4.0] {
            let (circle, outward) = (Path::circle(centre, radius), DVec2::from_angle(angle));
            let place =
                DAffine2::from_scale(DVec2::splat(zoom)) * DAffine2::from_translation(-centre - outward * radius);
            let band = |inner: f64, outer: f64| {
                let corners = [(inner, -99.0), (outer, -99.0), (outer, 99.0), (inner, 99.0)];
                let corners = corners.map(|corner| outward.rotate(corner.into()));
                Picture::from_fn(window, |pixel| area_within(&corners, pixel_rect(pixel)))
            };
            assert_near(
                Picture::project(&circle, FillRule::NonZero, place, window).worst_error(&band(-99.0, 0.0)),
                0.0,
                0.12,
            );
            for stroke in [Stroke::hairline(6.0), Stroke::new(6.0 / zoom)] {
                assert_near(Picture::project(&circle, stroke, place, window).worst_error(&band(-3.0, 3.0)), 0.0, 0.08);
            }
        }
    }
}

#[test]
fn deep_zoom_makes_only_the_lines_that_show() {
    let circle = Path::circle([-100.0, 0.0], 100.0);
    let (zoom, mut outline) = (DAffine2::from_scale(DVec2::splat(1e6)).into(), crate::outline::Outline::default());
    for style in [Style::default(), Stroke::hairline(1.0).into(), Stroke::hairline(1.0).dashes([20.0]).into()] {
        outline.trace(&circle, &style, &zoom, square(500.0).inflate(500.0), 0.1).unwrap();
        assert!((4..400).contains(&outline.polygons.points.len()), "{}", outline.polygons.points.len());
    }
}

#[test]
fn extreme_numbers_neither_hang_nor_panic() {
    let (mut rng, mut rasterizer, window) = (Rng::with_seed(9), Rasterizer::default(), square(140.0));
    let sizes = [0.0, 1e-300, 1e-9, 1.0, 50.0, 2e7, 1e13, 1e300];
    for _ in 0..600 {
        let [side, x, y, width] = [(); 4].map(|()| sizes[rng.usize(..sizes.len())]);
        let (path, stroke) = (random_path(&mut rng, side), Stroke { width, ..random_stroke(&mut rng) });
        let style = if rng.bool() { stroke.into() } else { Style::default() };
        let projection = DAffine2::from_scale_angle_translation(DVec2::new(x, y), rng.f64(), DVec2::ONE).into();
        match rasterizer.cover(&path, &style, &projection, window) {
            Ok(coverage) => assert!(Picture::paste(&coverage, window).ink() == 0.0 || x * y != 0.0),
            Err(error) => {
                assert!(matches!(error, Error::TooLarge { .. }) && side.max(width) * x.max(y).max(1.0) > 1e15)
            }
        }
        assert!(!path.contains(&style, DVec2::splat(f64::NAN), &projection));
    }
}

#[test]
fn an_oversized_window_is_refused() {
    let cover = |side| {
        Rasterizer::default().cover(&Path::rect(square(side)), &Style::default(), &Projection::default(), square(1e6))
    };
    assert!(cover(10.0).is_ok() && matches!(cover(1e5), Err(Error::TooLarge { what: "window", .. })));
}
