//! Easings, springs, sequences and progress.

use std::{f64::consts::FRAC_PI_2, time::Duration};

use thumbtack::prelude::*;

use super::Page;
use crate::kit::*;

pub const PAGE: Page = Page {
    name: "animation",
    title: "Animation",
    summary: "Animations move a node's real values, so hits agree with the picture. They end with their nodes, and the \
              loop then sleeps.",
    build,
};

const fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// Fills a card's stage.
type Sample = fn(&mut Scene, NodeId);

fn build(scene: &mut Scene, page: NodeId) {
    let samples: [(&str, &str, Sample); 4] = [
        ("Easings", "The same move in the same time, along five curves.", easings),
        ("Springs", "Click anywhere. A spring that is interrupted keeps its velocity.", springs),
        ("Sequences", "Each box waits its turn, then rises, turns and lands.", sequences),
        ("Progress", "An animated fraction, and a job of unknown length.", progress),
    ];
    for (index, (title, text, sample)) in samples.into_iter().enumerate() {
        let stage = card(scene, page, cell(index, [2, 2]), title, text);
        sample(scene, stage);
    }
}

fn easings(scene: &mut Scene, stage: NodeId) {
    let group = centered(scene, stage, [380.0, 170.0]);
    let curves = [
        ("Linear", Easing::Linear, BLUE),
        ("Sine", Easing::InOut(EasingCurve::Sine), VIOLET),
        ("Back", Easing::Out(EasingCurve::Back), TEAL),
        ("Bounce", Easing::Out(EasingCurve::Bounce), AMBER),
        ("Steps", Easing::Steps(6), RED),
    ];
    for (index, (name, easing, color)) in (0..).zip(curves) {
        let y = 17.0 + 34.0 * f64::from(index);
        scene.add(group, caption(name)).set_pivot([0.0, 0.5]).set_position([0.0, y]);
        scene.add(group, Panel::new().fill(LINE).radius(1.0)).set_frame([90.0, y - 1.0, 260.0, 2.0]);
        let go =
            |x| Animation::delay(millis(400)).then(Animation::to(Property::POSITION, [x, y], (millis(1400), easing)));
        let mut dot = scene.add(group, Panel::new().fill(color).radius(9.0));
        dot.set_size([18.0, 18.0]).set_pivot([0.5, 0.5]).set_position([90.0, y]);
        dot.animate(go(350.0).then(go(90.0)).forever());
    }
}

fn springs(scene: &mut Scene, stage: NodeId) {
    let field = scene.add(stage, Panel::new()).dock(Anchors::STRETCH).set_cursor(CursorIcon::Crosshair).handle();
    let middle = scene.add(field, Group).dock(Anchors::CENTER).handle();
    let springs = [
        (Spring::BOUNCY, AMBER, 76.0, -110.0),
        (Spring::SMOOTH, TEAL, 52.0, 10.0),
        (Spring::SNAPPY, BLUE, 28.0, 110.0),
    ];
    for (spring, color, side, x) in springs {
        let mut disc = scene.add(middle, swatch(color).radius(side / 2.0));
        let disc = disc.set_size([side; 2]).set_pivot([0.5, 0.5]).set_position([x, 0.0]).handle();
        scene.node_mut(field).on(move |down: &PointerDown, cx| {
            let to = down.position - cx.bounds().center();
            cx.scene().transition(spring, |scene| _ = scene.node_mut(disc).set_position(to));
        });
    }
}

fn sequences(scene: &mut Scene, stage: NodeId) {
    let group = centered(scene, stage, [340.0, 150.0]);
    for (index, color) in (0..).zip([BLUE, VIOLET, TEAL, AMBER, RED]) {
        let x = 34.0 + 68.0 * f64::from(index);
        let rise = Animation::to(Property::POSITION, [x, 34.0], (millis(350), Easing::EASE_OUT));
        let fall = Animation::to(Property::POSITION, [x, 104.0], (millis(700), Easing::Out(EasingCurve::Bounce)));
        let turn = Animation::between(Property::ROTATION, 0.0, FRAC_PI_2, millis(500));
        let hop = rise.with(turn).then(fall).then(Animation::delay(millis(700))).forever();
        let mut block = scene.add(group, swatch(color).radius(10.0));
        block.set_size([44.0, 44.0]).set_pivot([0.5, 0.5]).set_position([x, 104.0]);
        block.animate(Animation::delay(millis(120) * index).then(hop));
    }
}

fn progress(scene: &mut Scene, stage: NodeId) {
    let group = centered(scene, stage, [340.0, 140.0]);
    let samples = [
        (Progress::ring(0.7), [30.0, 0.0, 90.0, 90.0]),
        (Progress::bar(0.7), [0.0, 124.0, 150.0, 6.0]),
        (Progress::ring(0.0).indeterminate(), [220.0, 0.0, 90.0, 90.0]),
        (Progress::bar(0.0).indeterminate(), [190.0, 124.0, 150.0, 6.0]),
    ];
    for (progress, frame) in samples {
        let mut progress = scene.add(group, progress);
        if progress.set_frame(frame).fraction().is_some() {
            let go =
                |fraction, time| Animation::delay(millis(500)).then(Animation::to(Progress::FRACTION, fraction, time));
            progress.animate(go(1.0, millis(2200)).then(go(0.0, millis(400))).forever());
        }
    }
}
