//! Easings, springs and values against slower ways to the same numbers.

use glam::DAffine2;

use super::*;

#[test]
fn a_bezier_passes_through_the_points_of_its_parametric_form() {
    let mut rng = fastrand::Rng::with_seed(1);
    let random = (0..50).map(|_| [rng.f64(), rng.f64() * 3.0 - 1.0, rng.f64(), rng.f64() * 3.0 - 1.0]);
    for [x1, y1, x2, y2] in random.chain([[0.0, 0.0, 1.0, 1.0], [1.0, 0.0, 0.0, 1.0], [0.0, 1.0, 0.0, 1.0]]) {
        for t in (0..=37).map(|step| f64::from(step) / 37.0) {
            let mut points = vec![DVec2::ZERO, DVec2::new(x1, y1), DVec2::new(x2, y2), DVec2::ONE];
            while points.len() > 1 {
                points = points.windows(2).map(|pair| pair[0].lerp(pair[1], t)).collect();
            }
            assert!((Easing::Bezier(x1, y1, x2, y2).at(points[0].x) - points[0].y).abs() < 1e-9);
        }
    }
}

#[test]
fn the_classic_curves_have_their_known_values_and_no_jumps() {
    use EasingCurve::*;
    for (easing, time, expected) in [
        (Easing::In(Power(2.0)), 0.5, 0.25),
        (Easing::Out(Power(3.0)), 0.5, 0.875),
        (Easing::InOut(Power(2.0)), 0.75, 0.875),
        (Easing::Out(Sine), 1.0 / 3.0, 0.5),
        (Easing::In(Circle), 0.6, 0.2),
        (Easing::Out(Bounce), 0.2, 7.5625 * 0.04),
        (Easing::Out(Bounce), 1.5 / 2.75, 0.75),
        (Easing::Out(Bounce), 2.625 / 2.75, 0.984375),
        (Easing::Steps(4), 0.6, 0.5),
    ] {
        assert!((easing.at(time) - expected).abs() < 1e-12, "{easing:?} at {time}");
    }
    for curve in [Power(4.0), Sine, Exponential, Circle, Back, Elastic, Bounce] {
        for easing in [Easing::In(curve), Easing::Out(curve), Easing::InOut(curve)] {
            let values: Vec<_> = (0..=10_000).map(|step| easing.at(f64::from(step) / 1e4)).collect();
            assert!(values.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.015), "{easing:?}");
        }
    }
}

/// The offset and velocity of a mass of 2 after this long, by very small steps.
pub(super) fn integrate(stiffness: f64, damping: f64, seconds: f64, (mut x, mut v): (f64, f64)) -> (f64, f64) {
    let (dt, acceleration) = (seconds / 1e5, |x: f64, v: f64| (-stiffness * x - damping * v) / 2.0);
    for _ in 0..100_000 {
        let (half_x, half_v) = (x + v * dt / 2.0, v + acceleration(x, v) * dt / 2.0);
        (x, v) = (x + half_v * dt, v + acceleration(half_x, half_v) * dt);
    }
    (x, v)
}

#[test]
fn a_spring_follows_its_equation_under_any_damping() {
    for damping in [2.0, 20.0, 39.999_999, 40.0, 40.000_001, 150.0] {
        for seconds in [0.05, 0.4, 1.5] {
            let exact = Spring::physical(2.0, 200.0, damping).after(seconds, 100.0, -300.0);
            let slow = integrate(200.0, damping, seconds, (100.0, -300.0));
            assert!(DVec2::from(exact).abs_diff_eq(slow.into(), 1e-4), "{damping}: {exact:?} and {slow:?}");
        }
    }
}

#[test]
fn even_a_senseless_spring_comes_to_rest() {
    on_each_stage(|rig| {
        let node = rig.staged(SQUARE);
        let springs = [Spring::physical(0.0, -1.0, f64::NAN), Spring::physical(1.0, 1.0, 0.0), Spring::new(ms(0), 9.0)];
        for (spring, target) in springs.into_iter().zip([1.0, 2.0, 3.0]) {
            rig.animate(node, Animation::to(Property::ROTATION, target, spring));
            rig.advance_by(Duration::from_secs(1_000_000));
            assert_eq!((rig.node(node).placement().rotation(), rig.next_wake()), (target, None));
        }
    });
}

#[test]
fn colours_and_transforms_survive_being_numbers() {
    let mut rng = fastrand::Rng::with_seed(2);
    for alpha in 0..=255 {
        let color = Color::rgba(rng.u8(..), rng.u8(..), rng.u8(..), alpha);
        assert_eq!(Color::from_numbers(color.to_numbers()), color);
        let transform = DAffine2::from_cols_array(&std::array::from_fn(|_| f64::from(rng.i8(-2..3))));
        assert!(DAffine2::from_numbers(transform.to_numbers()).abs_diff_eq(transform, 1e-12));
    }
}
