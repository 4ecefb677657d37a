//! How a scene file spells colours, brushes, strokes and the like.

use std::{fmt, marker::PhantomData};

use glam::DVec2;
use serde::{
    Deserialize, Deserializer,
    de::{self, IntoDeserializer, MapAccess, SeqAccess, Visitor, value},
};
use thumbtack_paint::{
    Brush, Color, CornerRadii, Extend, FillRule, Gradient, GradientShape, LineCap, LineJoin, Path, Shadow, Stroke,
};

/// A value with a short form, which is a number, string or boolean, and a long one, which is a list or an object.
/// Unlike an untagged enum, it keeps the error of the form that was meant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Either<S, L> {
    Short(S),
    Long(L),
}

/// `[x, y]`, or one number for both.
pub type PerAxis = Either<f64, [f64; 2]>;

impl PerAxis {
    pub fn get(self) -> DVec2 {
        match self {
            Self::Short(both) => DVec2::splat(both),
            Self::Long(pair) => pair.into(),
        }
    }
}

/// Four corner radii, or one number for all.
pub type Radii = Either<f64, [f64; 4]>;

impl Radii {
    pub fn get(self) -> CornerRadii {
        match self {
            Self::Short(all) => all.into(),
            Self::Long(each) => each.into(),
        }
    }
}

/// Any CSS colour.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct ColorSpec(Color);

impl TryFrom<String> for ColorSpec {
    type Error = thumbtack_paint::ParseColorError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse().map(Self)
    }
}

/// SVG path data.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct PathSpec(pub Path);

impl TryFrom<String> for PathSpec {
    type Error = thumbtack_tessellate::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Path::from_svg(&text).map(Self)
    }
}

/// A colour or a gradient.
pub type BrushSpec = Either<ColorSpec, GradientSpec>;

impl BrushSpec {
    pub fn get(self) -> Brush {
        match self {
            Self::Short(color) => color.0.into(),
            Self::Long(gradient) => gradient.get().into(),
        }
    }
}

/// `[offset, colour]`, or a colour at the offset that even spacing gives it.
type Stop = Either<ColorSpec, (f64, ColorSpec)>;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GradientSpec {
    Linear(Linear),
    Radial(Radial),
    Conic(Conic),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Linear {
    from: [f64; 2],
    to: [f64; 2],
    stops: Vec<Stop>,
    #[serde(default, with = "ExtendName")]
    extend: Extend,
    #[serde(default)]
    absolute: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Radial {
    center: [f64; 2],
    radius: f64,
    focus: Option<[f64; 2]>,
    #[serde(default)]
    focus_radius: f64,
    stops: Vec<Stop>,
    #[serde(default, with = "ExtendName")]
    extend: Extend,
    #[serde(default)]
    absolute: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Conic {
    center: [f64; 2],
    #[serde(default)]
    start_degrees: f64,
    sweep_degrees: Option<f64>,
    stops: Vec<Stop>,
    #[serde(default, with = "ExtendName")]
    extend: Extend,
    #[serde(default)]
    absolute: bool,
}

impl GradientSpec {
    fn get(self) -> Gradient {
        let (shape, stops, extend, absolute) = match self {
            Self::Linear(Linear { from, to, stops, extend, absolute }) => {
                (GradientShape::Linear { from: from.into(), to: to.into() }, stops, extend, absolute)
            }
            Self::Radial(Radial { center, radius, focus, focus_radius, stops, extend, absolute }) => {
                let (from, to) = (focus.unwrap_or(center).into(), center.into());
                let shape = GradientShape::Radial { from, from_radius: focus_radius, to, to_radius: radius };
                (shape, stops, extend, absolute)
            }
            Self::Conic(Conic { center, start_degrees, sweep_degrees, stops, extend, absolute }) => {
                let (start_angle, sweep) = (start_degrees.to_radians(), sweep_degrees.unwrap_or(360.0).to_radians());
                (GradientShape::Conic { center: center.into(), start_angle, sweep }, stops, extend, absolute)
            }
        };
        let last = stops.len().max(2) as f64 - 1.0;
        let mut reached = 0.0;
        let stops = stops.into_iter().enumerate().map(|(index, stop)| {
            let (offset, color) = match stop {
                Either::Short(color) => (index as f64 / last, color),
                Either::Long(stop) => stop,
            };
            reached = offset.clamp(reached, 1.0);
            (reached, color.0)
        });
        Gradient { stops: stops.collect(), extend, relative: !absolute, ..Gradient::new(shape) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShadowSpec {
    color: ColorSpec,
    #[serde(default)]
    offset: [f64; 2],
    #[serde(default)]
    blur: f64,
    #[serde(default)]
    spread: f64,
}

impl ShadowSpec {
    pub fn get(self) -> Shadow {
        Shadow { spread: self.spread, ..Shadow::new(self.color.0, self.offset, self.blur) }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StrokeSpec {
    color: BrushSpec,
    width: Option<f64>,
    #[serde(default)]
    hairline: bool,
    #[serde(default, with = "LineCapName")]
    cap: LineCap,
    #[serde(default, with = "LineJoinName")]
    join: LineJoin,
    miter_limit: Option<f64>,
    #[serde(default)]
    dashes: Vec<f64>,
    #[serde(default)]
    dash_offset: f64,
    #[serde(default)]
    start: f64,
    end: Option<f64>,
}

impl StrokeSpec {
    pub fn get(self) -> (Stroke, Brush) {
        let Self { color, width, hairline, cap, join, miter_limit, dashes, dash_offset, start, end } = self;
        let usual = if hairline { Stroke::hairline } else { Stroke::new }(width.unwrap_or(1.0));
        let (miter_limit, end) = (miter_limit.unwrap_or(usual.miter_limit), end.unwrap_or(usual.end));
        (Stroke { cap, join, miter_limit, dashes, dash_offset, start, end, ..usual }, color.get())
    }
}

#[derive(Deserialize)]
#[serde(remote = "FillRule", rename_all = "snake_case")]
pub enum FillRuleName {
    #[serde(alias = "nonzero")]
    NonZero,
    #[serde(alias = "evenodd")]
    EvenOdd,
}

#[derive(Deserialize)]
#[serde(remote = "Extend", rename_all = "snake_case")]
enum ExtendName {
    Pad,
    Repeat,
    Reflect,
}

#[derive(Deserialize)]
#[serde(remote = "LineCap", rename_all = "snake_case")]
enum LineCapName {
    Butt,
    Round,
    Square,
}

#[derive(Deserialize)]
#[serde(remote = "LineJoin", rename_all = "snake_case")]
enum LineJoinName {
    Miter,
    MiterClip,
    Round,
    Bevel,
}

impl<'de, S: Deserialize<'de>, L: Deserialize<'de>> Deserialize<'de> for Either<S, L> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(EitherVisitor(PhantomData))
    }
}

struct EitherVisitor<S, L>(PhantomData<(S, L)>);

impl<'de, S: Deserialize<'de>, L: Deserialize<'de>> Visitor<'de> for EitherVisitor<S, L> {
    type Value = Either<S, L>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Self::Value, E> {
        S::deserialize(value.into_deserializer()).map(Either::Short)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Self::Value, E> {
        S::deserialize(value.into_deserializer()).map(Either::Short)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Self::Value, E> {
        S::deserialize(value.into_deserializer()).map(Either::Short)
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<Self::Value, E> {
        S::deserialize(value.into_deserializer()).map(Either::Short)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        L::deserialize(value::SeqAccessDeserializer::new(list)).map(Either::Long)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Self::Value, A::Error> {
        let long = L::deserialize(value::MapAccessDeserializer::new(&mut table))?;
        match table.next_key::<String>()? {
            Some(key) => {
                Err(de::Error::custom(format!("`{key}` does not belong here, but inside the field before it")))
            }
            None => Ok(Either::Long(long)),
        }
    }
}
