//! Says how a node got its rectangle: in words, and as the placement formula with the node's own numbers.

use glam::{DAffine2, DVec2};

use super::{
    facts::{Decider, Facts},
    kit::{self, caption, dimensions, heading, number, say},
};
use crate::{Color, Flex, Handle, Label, NodeId, Panel, Scene, TextStyle, Token, YAxis};

const SIDES: [&str; 2] = ["width", "height"];

#[derive(Default)]
struct Step {
    words: String,
    formula: &'static str,
    /// The formula along each axis.
    sums: [String; 2],
}

type Explain = fn(&Facts) -> Step;

const STEPS: [(&str, Color, Explain); 5] = [
    ("1. The anchors", kit::ANCHORS, anchors),
    ("2. The size", kit::RECT, size),
    ("3. The offset", kit::OFFSETS, offset),
    ("4. The pin", kit::PIN, pin),
    ("5. In the window", kit::PARENT, in_window),
];

pub struct Explanation {
    /// The words, formula and sums of each step.
    labels: [[Handle<Label>; 3]; STEPS.len()],
}

impl Explanation {
    pub fn new(scene: &mut Scene, column: NodeId) -> Self {
        let labels = STEPS.map(|(title, color, _)| {
            heading(scene, column, title, color);
            let words = scene.add(column, Label::new("").size(kit::TEXT_SIZE).line_height(1.4)).handle();
            let mut card = scene.add(column, Panel::new().fill(Token::Background).radius(6.0));
            let card = card.set_layout(Flex::column().gap(3.0).padding([9.0, 7.0])).handle();
            let sums = Label::new("").style(TextStyle::new().size(kit::TEXT_SIZE).tabular_numbers().line_height(1.4));
            [words, scene.add(card, caption("").size(11.0)).handle(), scene.add(card, sums).handle()]
        });
        Self { labels }
    }

    pub fn show(&self, scene: &mut Scene, facts: &Facts) {
        for (labels, (_, _, explain)) in self.labels.into_iter().zip(STEPS) {
            let Step { words, formula, sums: [x, y] } = explain(facts);
            for (label, text) in labels.into_iter().zip([&words, formula, &format!("x:  {x}\ny:  {y}")]) {
                say(scene, label, text);
            }
            if let Some(card) = scene.node(labels[1]).parent() {
                scene.node_mut(card).set_visible(!formula.is_empty());
            }
        }
    }
}

/// A number as part of a sum.
fn term(value: f64) -> String {
    let text = number(value);
    text.strip_prefix('-').map_or_else(|| text.clone(), |size| format!("(−{size})"))
}

fn signed(value: f64) -> String {
    number(value).replace('-', "−")
}

fn anchors(facts: &Facts) -> Step {
    let parent = facts.parent_title.as_ref().map_or("The window".into(), |title| format!("Its parent, {title},"));
    let up = if facts.parent_y_axis == YAxis::Up { ", and its y axis points up" } else { "" };
    let parent = format!("{parent} has the size S = {}{up}.", dimensions(facts.parent_size));
    if let Some(kind) = facts.container {
        let words = format!("{parent} It is a {kind}, which places this node. Give the node anchors to take it out.");
        return Step { words, ..Step::default() };
    }
    let (min, max, rect) = (facts.placement.anchor_min(), facts.placement.anchor_max(), facts.anchor_rect());
    let [across, along] = [0, 1].map(|axis| {
        let [min, max] = [min, max].map(|at| signed(at[axis] * 100.0));
        match facts.span()[axis] {
            0.0 => format!("is held at {min}% of that {}", SIDES[axis]),
            _ => format!("stretches from {min}% to {max}% of that {}", SIDES[axis]),
        }
    });
    let sums = [0, 1].map(|axis| {
        let sum = |at: f64, result| format!("{} × {} = {}", signed(at), term(facts.parent_size[axis]), signed(result));
        let (from, to) = (sum(min[axis], rect.min[axis]), sum(max[axis], rect.max[axis]));
        if from == to { format!("both {from}") } else { format!("{from}  to  {to}") }
    });
    let words = format!("{parent} This node {across}, and {along}.");
    Step { words, formula: "anchor_min × S  to  anchor_max × S", sums }
}

fn size(facts: &Facts) -> Step {
    let [width, height] = [0, 1].map(|axis| match facts.deciders[axis] {
        Decider::Formula if facts.span()[axis] == 0.0 => "size_delta alone, as the anchors are together".into(),
        Decider::Formula => "the distance between the anchors, plus size_delta".into(),
        Decider::Measuring => "measured from its content, since none was set".into(),
        Decider::Items => "what its own items need, since none was set".into(),
        Decider::Container => format!("decided by the {} that it is in", facts.container.unwrap_or_default()),
        Decider::AspectRatio => "fitted to its aspect ratio".into(),
        Decider::CanvasScaler => "the parent's, divided by the scale that its canvas scaler chose".into(),
        Decider::Limit => "held at its least or greatest size".to_string(),
    });
    let words = if width == height {
        format!("Each side is {width}.")
    } else {
        format!("Its width is {width}. Its height is {height}.")
    };
    let sums = [0, 1].map(|axis| {
        let it = &facts.placement;
        let [max, min, parent, delta] =
            [it.anchor_max(), it.anchor_min(), facts.parent_size, it.size_delta()].map(|value| term(value[axis]));
        let source = match facts.deciders[axis] {
            Decider::Formula => format!("({max} − {min}) × {parent} + {delta}"),
            Decider::Measuring | Decider::Items => "measured".into(),
            Decider::Container => "from the container".into(),
            Decider::AspectRatio | Decider::CanvasScaler => "fitted".into(),
            Decider::Limit => "limited".into(),
        };
        format!("{source} = {}", signed(facts.size[axis]))
    });
    let has_formula = facts.deciders.contains(&Decider::Formula);
    Step {
        words,
        formula: if has_formula { "size = (anchor_max − anchor_min) × S + size_delta" } else { "size" },
        sums,
    }
}

fn offset(facts: &Facts) -> Step {
    let (it, result) = (&facts.placement, |axis: usize| signed(facts.offset_min[axis]));
    if let Some(kind) = facts.container {
        let words = format!("The {kind} put its least corner here. Its position is not used.");
        return Step { words, formula: "offset_min", sums: [0, 1].map(result) };
    }
    if it.ignore_anchor_point_for_position() {
        let words =
            "Its position ignores its anchor point, so it is the way from the anchor to its least corner.".into();
        return Step { words, formula: "offset_min = position", sums: [0, 1].map(result) };
    }
    let mut words = "The way from the anchor to its least corner, before any rotation or scale.".to_string();
    if facts.deciders != [Decider::Formula; 2] {
        words += " Here size_delta is what gives the size above, and not the stored one.";
    }
    let delta = facts.offset_max - facts.offset_min;
    let sums = [0, 1].map(|axis| {
        let (position, point) = (signed(it.position()[axis]), term(it.anchor_point()[axis]));
        format!("{position} − {point} × {} = {}", term(delta[axis]), result(axis))
    });
    Step { words, formula: "offset_min = position − anchor_point × size_delta", sums }
}

fn pin(facts: &Facts) -> Step {
    let it = &facts.placement;
    let sums = [0, 1].map(|axis| {
        let [anchor, parent, offset, point, size] =
            [it.anchor_min(), facts.parent_size, facts.offset_min, it.anchor_point(), facts.size]
                .map(|value| term(value[axis]));
        format!("{anchor} × {parent} + {offset} + {point} × {size} = {}", signed(facts.pin()[axis]))
    });
    let words = "The point of the parent that it turns and scales about.".into();
    Step { words, formula: "pin = anchor_min × S + offset_min + anchor_point × size", sums }
}

fn in_window(facts: &Facts) -> Step {
    let it = &facts.placement;
    let pair = |pair: DVec2| format!("({}, {})", signed(pair.x), signed(pair.y));
    let changes = [
        (it.bounds_origin() != DVec2::ZERO, format!("Its own space starts at {}.", pair(it.bounds_origin()))),
        (facts.y_axis != facts.parent_y_axis, "Its y axis is the opposite of its parent's.".into()),
        (it.skew() != DVec2::ZERO, format!("It is skewed by {} degrees.", pair(it.skew().map(f64::to_degrees)))),
        (it.scale() != DVec2::ONE, format!("It is scaled by {}.", pair(it.scale()))),
        (it.rotation() != 0.0, format!("It is turned by {}°.", signed(it.rotation().to_degrees()))),
        (it.transform() != DAffine2::IDENTITY, "It has an extra transform.".into()),
        (!facts.is_turned(), "It is not turned, scaled or skewed.".into()),
        (facts.parent_to_window != DAffine2::IDENTITY, "Then its ancestors' placements apply.".into()),
    ];
    let words: Vec<_> = changes.into_iter().filter_map(|(applies, words)| applies.then_some(words)).collect();
    let seen = facts.bounds.transform(&facts.to_window);
    let sums = [0, 1].map(|axis| format!("{}  to  {}", signed(seen.min[axis]), signed(seen.max[axis])));
    Step { words: words.join(" "), formula: "the box around it", sums }
}
