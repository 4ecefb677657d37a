//! usvg's colours and gradients as ours.

use thumbtack_paint::{Color, ExtendMode, Gradient, GradientShape};
use usvg::{ColorInterpolation, SpreadMethod};

use super::geometry::{affine, point};

/// How many straight runs stand in for one that is mixed in another way.
const STEPS: u8 = 16;

pub fn color(color: usvg::Color) -> Color {
    Color::rgb(color.red, color.green, color.blue)
}

pub fn linear(gradient: &usvg::LinearGradient) -> Gradient {
    let (from, to) = (point(gradient.x1(), gradient.y1()), point(gradient.x2(), gradient.y2()));
    with_shape(gradient, GradientShape::Linear { from, to })
}

pub fn radial(gradient: &usvg::RadialGradient) -> Gradient {
    let (from, to) = (point(gradient.fx(), gradient.fy()), point(gradient.cx(), gradient.cy()));
    let (from_radius, to_radius) = (gradient.fr().get().into(), gradient.r().get().into());
    with_shape(gradient, GradientShape::Radial { from, from_radius, to, to_radius })
}

fn with_shape(gradient: &usvg::BaseGradient, shape: GradientShape) -> Gradient {
    let extend = match gradient.spread_method() {
        SpreadMethod::Pad => ExtendMode::Pad,
        SpreadMethod::Reflect => ExtendMode::Reflect,
        SpreadMethod::Repeat => ExtendMode::Repeat,
    };
    Gradient { shape, stops: stops(gradient), extend, transform: affine(gradient.transform()), relative: false }
}

/// SVG mixes stops without premultiplying them, and sometimes in linear light. Where that shows, stops are added.
fn stops(gradient: &usvg::BaseGradient) -> Vec<(f64, Color)> {
    let in_linear_light = gradient.color_interpolation() == ColorInterpolation::LinearRGB;
    let mut stops = Vec::<(f64, Color)>::new();
    for stop in gradient.stops() {
        let (end, to) = (f64::from(stop.offset().get()), color(stop.color()).with_alpha(stop.opacity().get().into()));
        if let Some(&(start, from)) = stops.last()
            && from.with_alpha(1.0) != to.with_alpha(1.0)
            && (from.a != to.a || in_linear_light)
        {
            let amounts = (1..STEPS).map(|step| f64::from(step) / f64::from(STEPS));
            stops.extend(amounts.map(|t| (start + (end - start) * t, mix(from, to, t, in_linear_light))));
        }
        stops.push((end, to));
    }
    stops
}

fn mix(from: Color, to: Color, amount: f64, in_linear_light: bool) -> Color {
    let [r, g, b, a] = std::array::from_fn(|channel| {
        let [from, to] = [from, to].map(|color| f64::from(color.to_array()[channel]) / 255.0);
        let between = |from: f64, to: f64| from + (to - from) * amount;
        let is_light = in_linear_light && channel < 3;
        let mixed = if is_light { to_srgb(between(to_linear(from), to_linear(to))) } else { between(from, to) };
        (mixed * 255.0).round() as u8
    });
    Color::rgba(r, g, b, a)
}

/// A colour whose numbers are the light that `color` stands for.
pub fn linearized(color: Color) -> Color {
    let [r, g, b] =
        [color.r, color.g, color.b].map(|value| (to_linear(f64::from(value) / 255.0) * 255.0).round() as u8);
    Color::rgba(r, g, b, color.a)
}

fn to_linear(value: f64) -> f64 {
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

fn to_srgb(light: f64) -> f64 {
    if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 }
}
