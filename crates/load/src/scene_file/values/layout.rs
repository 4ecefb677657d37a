//! Containers, fitters and the timing of a container's moves.

use std::time::Duration;

use thumbtack_tree::{
    Align, AspectRatio, CanvasScaler, Easing, EasingCurve, Insets, Justify, Layout, Length, Spring, Timing, Track,
};

use super::{PerAxis, tidy};
use crate::{FieldValue, Spelling, scene_file::record::Record};

words! {
    Align: Stretch Start Center End Baseline;
    Justify: Stretch Start Center End SpaceBetween SpaceAround SpaceEvenly;
}

/// One number, `[x, y]` or `[left, top, right, bottom]`.
impl FieldValue for Insets {
    fn spelling() -> Spelling<Self> {
        Spelling::new()
            .like::<f64>(Self::from, |it| (*it == it.left.into()).then_some(it.left))
            .like::<[f64; 2]>(Self::from, |it| (*it == [it.left, it.top].into()).then_some([it.left, it.top]))
            .like(|[l, t, r, b]: [f64; 4]| Self::new(l, t, r, b), |it| Some([it.left, it.top, it.right, it.bottom]))
            .named("Insets")
    }
}

impl FieldValue for Length {
    fn spelling() -> Spelling<Self> {
        Spelling::words(variants!(Auto)).like(Self::Pixels, when!(Self::Pixels(pixels) => *pixels)).case(
            "fraction",
            Self::Fraction,
            when!(Self::Fraction(fraction) => *fraction),
        )
    }
}

impl FieldValue for Track {
    fn spelling() -> Spelling<Self> {
        Spelling::words(variants!(Auto))
            .like(Self::Fixed, when!(Self::Fixed(pixels) => *pixels))
            .case("share", Self::Share, when!(Self::Share(share) => *share))
            .case(
                "between",
                |[min, max]: [f64; 2]| Self::Between(min, max),
                when!(Self::Between(min, max) => [*min, *max]),
            )
            .named("Track")
    }
}

/// What a container is, as `(is_grid, is_column)`.
fn container() -> Spelling<(bool, bool)> {
    Spelling::words([("row", (false, false)), ("column", (false, true)), ("grid", (true, false))])
}

impl FieldValue for Layout {
    fn spelling() -> Spelling<Self> {
        let with_kind = |mut layout: Self, kind| {
            (layout.is_grid, layout.is_column) = kind;
            layout
        };
        let with_gap = |mut layout: Self, gap: PerAxis| {
            layout.gap = gap.0;
            layout
        };
        let fields = Record::new(Self::default)
            .spelled(
                "type",
                "A flex row or column, or a grid.",
                container,
                |it| Some((it.is_grid, it.is_column)),
                with_kind,
            )
            .required()
            .field("gap", "The room between neighbours, or between [columns, rows].", |it| PerAxis(it.gap), with_gap);
        let fields = public!(fields;
            padding: "The room inside its edges.";
            align: "Where items lie across a flex line, or between the top and bottom of a cell.";
            justify: "How spare room is shared along a flex line, or among a grid's columns.";
            align_lines: "How spare room is shared among wrapped lines, or among a grid's rows.";
            is_reversed as "reversed": "Whether a flex line starts from the other end.";
            wraps as "wrap": "Whether flex items that do not fit start a new line.";
            columns: "A grid's columns.";
            fill: "Gives a grid as many equal columns as fit, each at least this wide.";
            rows: "A grid's first rows.";
            more_rows: "The size of the rows that a grid adds.";
            justify_items: "Where items lie between the left and right of a cell.";
            timing as "animate": "How items glide to new places.";
        );
        fields.into_spelling().named("Layout")
    }
}

impl FieldValue for AspectRatio {
    fn spelling() -> Spelling<Self> {
        Spelling::new()
            .case("width_controls_height", Self::WidthControlsHeight, when!(Self::WidthControlsHeight(it) => *it))
            .case("height_controls_width", Self::HeightControlsWidth, when!(Self::HeightControlsWidth(it) => *it))
            .case("fit_in_parent", Self::FitInParent, when!(Self::FitInParent(it) => *it))
            .case("envelope_parent", Self::EnvelopeParent, when!(Self::EnvelopeParent(it) => *it))
    }
}

impl FieldValue for CanvasScaler {
    fn spelling() -> Spelling<Self> {
        Spelling::new()
            .case("constant", Self::Constant, when!(Self::Constant(scale) => *scale))
            .case("match", |(size, blend)| Self::Match(size, blend), when!(Self::Match(size, blend) => (*size, *blend)))
            .case("expand", Self::Expand, when!(Self::Expand(size) => *size))
            .case("shrink", Self::Shrink, when!(Self::Shrink(size) => *size))
    }
}

/// `[seconds, easing]`, seconds alone, or `{ spring: [response, bounce] }`.
impl FieldValue for Timing {
    fn spelling() -> Spelling<Self> {
        let spring = |timing: &Self| {
            let Self::Spring(spring) = timing else { return None };
            let (response, bounce) = spring.response_and_bounce();
            Some((response, tidy(bounce)))
        };
        Spelling::new()
            .like::<(Duration, Easing)>(Self::from, when!(Self::Eased(time, easing) => (*time, *easing)))
            .like::<Duration>(Self::from, |_| None)
            .case("spring", |(response, bounce)| Spring::new(response, bounce).into(), spring)
    }
}

/// `[x1, y1, x2, y2]` of a Bézier curve, or a curve by name.
impl FieldValue for Easing {
    fn spelling() -> Spelling<Self> {
        Spelling::new()
            .like(
                |[a, b, c, d]: [f64; 4]| Self::Bezier(a, b, c, d),
                when!(Self::Bezier(a, b, c, d) => [*a, *b, *c, *d]),
            )
            .like(|Linear::Linear| Self::Linear, when!(Self::Linear => Linear::Linear))
            .case("in", Self::In, when!(Self::In(curve) => *curve))
            .case("out", Self::Out, when!(Self::Out(curve) => *curve))
            .case("in_out", Self::InOut, when!(Self::InOut(curve) => *curve))
            .case("steps", Self::Steps, when!(Self::Steps(steps) => *steps))
            .refusal("an easing function of the app's own cannot be written in a file")
    }
}

/// [`Easing::Linear`] as a word, since easings cannot be compared.
#[derive(Clone, Copy, PartialEq)]
enum Linear {
    Linear,
}

words! { Linear: Linear; }

impl FieldValue for EasingCurve {
    fn spelling() -> Spelling<Self> {
        Spelling::words(variants!(Sine Exponential Circle Back Elastic Bounce))
            .case("power", Self::Power, when!(Self::Power(power) => *power))
            .named("EasingCurve")
    }
}
