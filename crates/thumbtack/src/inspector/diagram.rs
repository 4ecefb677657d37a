//! The picture of a placement: parent, anchors, offsets, rectangle and pin.
//!
//! Every point is worked out in the space that it belongs to and then taken to the window, so the picture is right
//! under any transform and either y axis.

use glam::DVec2;

use super::{
    facts::{CORNERS, Facts, corners_of, point_at},
    kit::{self, dimensions, number},
    pen::Pen,
};
use crate::{Color, LineCap, Path, Rect, Stroke};

/// How far the middle of an anchor's arrowhead is from the anchor.
const ARROW_REACH: f64 = 13.0;

/// A part of the picture that can be dragged. Corners are named by their fractions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    Pin,
    Corner(DVec2),
    Anchor(DVec2),
}

impl Grip {
    /// Those that a node has, frontmost first.
    pub fn all(facts: &Facts) -> impl DoubleEndedIterator<Item = Self> {
        let all = [Self::Pin].into_iter().chain(CORNERS.map(Self::Corner)).chain(CORNERS.map(Self::Anchor));
        all.filter(|_| facts.is_free())
    }

    /// The point of the window that it stands for.
    pub fn point(self, facts: &Facts) -> DVec2 {
        match self {
            Self::Pin => facts.parent_to_window.transform_point2(facts.pin()),
            Self::Corner(corner) => facts.to_window.transform_point2(point_at(facts.bounds, corner)),
            Self::Anchor(corner) => facts.parent_to_window.transform_point2(point_at(facts.anchor_rect(), corner)),
        }
    }

    /// The middle of its knob. An anchor's points at it from outside, unless that is off the stage.
    pub fn knob(self, facts: &Facts, stage: Rect) -> DVec2 {
        let point = self.point(facts);
        let Self::Anchor(corner) = self else { return point };
        let (axes, side) = (facts.parent_to_window.matrix2, 2.0 * corner - 1.0);
        let outward = axes.x_axis.normalize_or_zero() * side.x + axes.y_axis.normalize_or_zero() * side.y;
        let reach = outward.normalize_or_zero() * ARROW_REACH;
        if stage.contains(point + reach) || facts.span() == DVec2::ZERO { point + reach } else { point - reach }
    }
}

pub fn paint(pen: &mut Pen<'_>, facts: &Facts, stage: Rect, lit: Option<Grip>) {
    let (to_window, corners) = (facts.parent_to_window, corners_of(facts.bounds, facts.to_window));
    let parent = Rect { min: DVec2::ZERO, max: facts.parent_size };
    let mut tags = Vec::new();
    pen.outline(corners_of(parent, to_window), &Stroke::new(1.0), kit::PARENT);
    pen.tint(corners, kit::RECT.fade(0.1));
    if facts.is_turned() {
        pen.outline(corners_of(facts.unturned_rect(), to_window), &Stroke::new(1.0).dashes([2.0, 3.0]), kit::RECT);
    }
    if facts.is_free() {
        pen.tint(corners_of(facts.anchor_rect(), to_window), kit::ANCHORS.fade(0.07));
        for axis in 0..2 {
            paint_guides(pen, facts, axis, &mut tags);
            paint_offsets(pen, facts, axis, &mut tags);
        }
    }
    pen.outline(corners, &Stroke::new(1.5).cap(LineCap::Round), kit::RECT);
    for grip in Grip::all(facts).rev().filter(|&grip| grip != Grip::Pin).chain([Grip::Pin]) {
        paint_knob(pen, grip, [grip.point(facts), grip.knob(facts, stage)], if lit == Some(grip) { 1.25 } else { 1.0 });
    }
    tags.into_iter().for_each(|(at, text, color)| pen.tag(at, &text, color));
    let placer = facts.container.map_or_else(String::new, |kind| format!("   in a {kind}"));
    pen.title(corners, &format!("{}   {}{placer}", facts.title, dimensions(facts.size)), kit::RECT);
}

/// Tags go on last, over every line.
type Tags = Vec<(DVec2, String, Color)>;

/// The window's point for the parent's that is `along` on this axis and `across` on the other.
fn in_window(facts: &Facts, axis: usize, along: f64, across: f64) -> DVec2 {
    facts.parent_to_window.transform_point2(if axis == 0 { [along, across] } else { [across, along] }.into())
}

/// A line across the parent through each anchor, long enough for the offsets to start on it.
fn paint_guides(pen: &mut Pen<'_>, facts: &Facts, axis: usize, tags: &mut Tags) {
    let (other, rect) = (1 - axis, facts.unturned_rect());
    let reached = [0.0, facts.parent_size[other], rect.center()[other], facts.pin()[other], rect.min[other]];
    let ends = [f64::min, f64::max].map(|extreme| reached.into_iter().fold(0.0, extreme));
    let mut fractions = vec![facts.placement.anchor_min()[axis], facts.placement.anchor_max()[axis]];
    fractions.dedup();
    for fraction in fractions {
        let ends = ends.map(|across| in_window(facts, axis, fraction * facts.parent_size[axis], across));
        let is_seen = pen.line(ends, &Stroke::new(1.25).dashes([5.0, 4.0]), kit::ANCHORS).is_some();
        if is_seen && fraction != 0.0 && fraction != 1.0 {
            tags.push((ends[0], format!("{}%", number(fraction * 100.0)), kit::ANCHORS));
        }
    }
}

/// Measures what stays the same as the parent resizes: both offsets where it stretches, and else its position.
fn paint_offsets(pen: &mut Pen<'_>, facts: &Facts, axis: usize, tags: &mut Tags) {
    let (anchors, rect) = (facts.anchor_rect(), facts.unturned_rect());
    let placed = if facts.placement.ignore_anchor_point_for_position() { rect.min } else { facts.pin() };
    let measures = match facts.span()[axis] {
        0.0 => vec![(anchors.min, placed, placed, kit::PIN)],
        _ => vec![
            (anchors.min, rect.min, rect.center(), kit::OFFSETS),
            (anchors.max, rect.max, rect.center(), kit::OFFSETS),
        ],
    };
    for (from, to, level, color) in measures.into_iter().filter(|(from, to, ..)| (*to - *from)[axis].abs() > 1e-6) {
        let ends = [from, to].map(|end| in_window(facts, axis, end[axis], level[1 - axis]));
        let Some(middle) = pen.line(ends, &Stroke::new(1.5), color) else { continue };
        let across = (ends[1] - ends[0]).normalize_or_zero().perp();
        ends.into_iter()
            .for_each(|end| _ = pen.line([end - across * 4.0, end + across * 4.0], &Stroke::new(1.5), color));
        // A tag would hide a short line, so it goes beside it.
        let aside = if ends[0].distance(ends[1]) < 56.0 { across * DVec2::new(24.0, 15.0) } else { DVec2::ZERO };
        tags.push((middle + aside, number((to - from)[axis]), color));
    }
}

fn paint_knob(pen: &mut Pen<'_>, grip: Grip, [point, knob]: [DVec2; 2], scale: f64) {
    match grip {
        Grip::Pin => {
            pen.knob(&Path::circle(knob, 5.5 * scale), kit::PIN, Color::WHITE);
            pen.knob(&Path::circle(knob, 0.5), Color::WHITE, Color::WHITE);
        }
        Grip::Corner(_) => pen.knob(&Path::circle(knob, 2.5 * scale), Color::WHITE, kit::RECT),
        Grip::Anchor(_) => {
            let way = (knob - point) / ARROW_REACH;
            let (base, half_width) = (knob + way * 4.0 * scale, way.perp() * 5.5 * scale);
            let arrowhead = Path::polygon([point + way * 2.0, base + half_width, base - half_width]);
            pen.knob(&arrowhead, kit::ANCHORS, Color::WHITE);
        }
    }
}
