//! Paths, fill rules, strokes and gradients: `cargo run --release --example shapes`.

use std::f64::consts::TAU;

use thumbtack::prelude::*;

const BLUE: Color = Color::hex(0x4573f0);
const TEAL: Color = Color::hex(0x12a594);

fn main() -> Result<(), thumbtack::Error> {
    // This star crosses itself, so the two fill rules disagree about its middle.
    let star = Path::polygon((0..5).map(|tip| DVec2::from_angle(TAU * (0.4 * f64::from(tip) - 0.25)) * 60.0));
    let wave = Path::from_svg("M-55 30 C-25 -110 25 110 55 -30")?;
    let ring = Path::circle([0.0, 0.0], 48.0);
    let sea = Gradient::linear([0.0, 0.0], [1.0, 1.0]).colors([BLUE, TEAL]);

    let shapes = [
        ("Non-zero", Shape::new(star.clone()).fill(sea.clone())),
        ("Even-odd", Shape::new(star).fill(sea).fill_rule(FillRule::EvenOdd)),
        ("Dashed", Shape::new(wave).stroke(Stroke::new(5.0).cap(LineCap::Round).dashes([12.0, 10.0]), BLUE)),
        ("Trimmed", Shape::new(ring).stroke(Stroke::new(12.0).cap(LineCap::Round).end(0.7), TEAL)),
    ];

    thumbtack::run(WindowOptions::new("Shapes").size([680.0, 260.0]), |scene, _| {
        for (index, (name, shape)) in shapes.into_iter().enumerate() {
            let shape =
                scene.add(Scene::ROOT, shape).set_normalized_position([index as f64 / 4.0 + 0.125, 0.45]).handle();
            scene.add(shape, Label::new(name)).set_anchor_point([0.5, 0.0]).set_position([0.0, 76.0]);
        }
    })
}
