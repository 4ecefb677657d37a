//! Colours, brushes, paths, strokes, images and clips.

use std::f64::consts::TAU;

use glam::DVec2;
use thumbtack_paint::{
    AnyColor, Brush, Color, CornerRadii, ExtendMode, FillRule, Gradient, GradientShape, Image, LineCap, LineJoin, Path,
    Pattern, Sampling, Shadow, Source, Stroke, Token, YAxis,
};
use thumbtack_tree::{BlendMode, Clip, MaskMode};

use super::Degrees;
use crate::{FieldValue, Spelling, Svg, scene_file::record::Record};

words! {
    BlendMode: Normal Multiply Screen Overlay Darken Lighten ColorDodge ColorBurn HardLight SoftLight Difference
        Exclusion Hue Saturation Color Luminosity;
    ExtendMode: Pad Repeat Reflect;
    LineCap: Butt Round Square;
    LineJoin: Miter MiterClip Round Bevel;
    MaskMode: Alpha Luminance;
    Sampling: Smooth Nearest;
    YAxis: Down Up;
}

impl FieldValue for FillRule {
    fn spelling() -> Spelling<Self> {
        let (non_zero, even_odd) = (Self::NonZero, Self::EvenOdd);
        Spelling::words([("non_zero", non_zero), ("even_odd", even_odd), ("nonzero", non_zero), ("evenodd", even_odd)])
    }
}

/// Any CSS colour.
impl FieldValue for Color {
    fn spelling() -> Spelling<Self> {
        let read = |text: String| text.parse::<Self>().map_err(|error| error.to_string());
        Spelling::new().parsed(read, |color| Some(color.to_string()))
    }
}

/// A token's name, or a CSS colour.
impl FieldValue for AnyColor {
    fn spelling() -> Spelling<Self> {
        Spelling::new()
            .like(Self::Token, when!(Self::Token(token) => *token))
            .like(Self::Fixed, when!(Self::Fixed(color) => *color))
    }
}

/// SVG path data.
impl FieldValue for Path {
    fn spelling() -> Spelling<Self> {
        let read = |data: String| Self::from_svg(&data).map_err(|error| error.to_string());
        let spelling = Spelling::new().parsed(read, |path| path.is_finite().then(|| path.to_svg()));
        spelling.refusal("it has a NaN or an infinity in it")
    }
}

/// A file's name, a base64 data URL, or `#key` for one of the file's assets.
impl FieldValue for Image {
    fn spelling() -> Spelling<Self> {
        Spelling::new().converted(None, |name, sources| sources.image(name), |image, assets| Some(assets.image(image)))
    }
}

/// A file's name, the SVG itself, or `#key` for one of the file's assets.
impl FieldValue for Svg {
    fn spelling() -> Spelling<Self> {
        Spelling::new()
            .converted(None, |name, sources| sources.svg(name), |svg, assets| assets.svg(svg))
            .refusal("its SVG uses images in other files; embed them in it")
    }
}

/// Four radii, or one for all.
impl FieldValue for CornerRadii {
    fn spelling() -> Spelling<Self> {
        /// JSON has no infinity, which makes a pill. So does this.
        const ROUNDEST: f32 = 1e30;
        Spelling::new()
            .like(|all: f32| Self([all; 4]), |radii| (radii.0 == [radii.0[0]; 4]).then_some(radii.0[0].min(ROUNDEST)))
            .like(Self, |radii| Some(radii.0.map(|radius| radius.min(ROUNDEST))))
    }
}

impl FieldValue for Shadow {
    fn spelling() -> Spelling<Self> {
        let fields = public!(Record::new(Self::default);
            color: "Its colour.", required;
            offset: "How far it falls.";
            blur: "Its softness, as in CSS.";
            spread: "How much larger it is than what casts it.";
        );
        fields.into_spelling().named("Shadow")
    }
}

/// A stroke and its brush.
#[derive(Clone)]
pub struct Outline {
    pub pen: Stroke,
    pub color: Brush,
}

impl FieldValue for Outline {
    fn spelling() -> Spelling<Self> {
        let new = || Self { pen: Stroke::new(1.0), color: Brush::NONE };
        let hairline = |outline: Self, is_hairline| match is_hairline {
            true => Self { pen: Stroke::hairline(1.0), ..outline },
            false => outline,
        };
        let fields = public!(
            Record::new(new).field("hairline", "Whether its width stays the same under zoom.", |it| it.pen.hairline, hairline);
            color: "What it is painted with.", required;
            pen.width: "Its width.";
            pen.cap: "The shape of its ends.";
            pen.join: "The shape of its corners.";
            pen.miter_limit: "How many widths long a miter may be.";
            pen.dashes: "Lengths of ink and gap.";
            pen.dash_offset: "How far into the dashes it starts.";
            pen.start: "The fraction of the path's length at which it starts.";
            pen.end: "The fraction at which it ends.";
        );
        fields.into_spelling()
    }
}

impl FieldValue for Brush {
    fn spelling() -> Spelling<Self> {
        fn plain(brush: &Brush) -> Option<AnyColor> {
            match brush {
                Brush { source: None, token: None, color } => Some((*color).into()),
                Brush { source: None, token: Some(token), color: Color::WHITE } => Some((*token).into()),
                _ => None,
            }
        }
        fn mixed(brush: &Brush) -> Option<Mixed> {
            matches!(brush.source.as_deref(), None | Some(Source::Gradient(_) | Source::Pattern(_)))
                .then(|| Mixed(brush.clone()))
        }
        let spelling = Spelling::new().like(Self::from, plain).like(|mixed: Mixed| mixed.0, mixed);
        spelling.named("Brush").refusal("a brush of the app's own shader or texture cannot be written in a file")
    }
}

/// A brush that is more than a colour.
#[derive(Clone)]
struct Mixed(Brush);

impl Mixed {
    fn gradient(&self, has_shape: fn(GradientShape) -> bool) -> Option<Gradient> {
        match self.0.source.as_deref()? {
            Source::Gradient(gradient) if has_shape(gradient.shape) => Some(gradient.clone()),
            _ => None,
        }
    }

    fn pattern(&self) -> Option<Pattern> {
        if let Source::Pattern(pattern) = self.0.source.as_deref()? { Some(pattern.clone()) } else { None }
    }

    fn with(self, source: impl Into<Brush>) -> Self {
        Self(source.into())
    }
}

impl FieldValue for Mixed {
    fn spelling() -> Spelling<Self> {
        use GradientShape::{Conic, Linear, Radial};
        Record::new(|| Self(Color::WHITE.into()))
            .spelled(
                "linear",
                "A gradient along a line.",
                linear,
                |it| it.gradient(|s| matches!(s, Linear { .. })),
                Self::with,
            )
            .spelled(
                "radial",
                "A gradient out to a circle.",
                radial,
                |it| it.gradient(|s| matches!(s, Radial { .. })),
                Self::with,
            )
            .rivals(&["linear"])
            .spelled(
                "conic",
                "A gradient around a point.",
                conic,
                |it| it.gradient(|s| matches!(s, Conic { .. })),
                Self::with,
            )
            .rivals(&["linear", "radial"])
            .optional("pattern", "An image.", Self::pattern, Self::with)
            .rivals(&["linear", "radial", "conic"])
            .field(
                "token",
                "One of the theme's colours.",
                |it| it.0.token,
                |it, token: Option<Token>| Self(Brush { token, ..it.0 }),
            )
            .field(
                "tint",
                "A colour that multiplies the rest.",
                |it| it.0.color,
                |it, color| Self(Brush { color, ..it.0 }),
            )
            .into_spelling()
    }
}

/// `[offset, colour]`, or a colour at the offset that even spacing gives it.
#[derive(Clone)]
struct Stop(Option<f64>, Color);

impl FieldValue for Stop {
    fn spelling() -> Spelling<Self> {
        Spelling::new()
            .like(|(offset, color)| Self(Some(offset), color), |stop: &Self| Some((stop.0?, stop.1)))
            .like(|color| Self(None, color), |stop| Some(stop.1))
    }
}

/// Adds what every gradient has to the fields of its shape.
fn gradient(shape: Record<Gradient>) -> Spelling<Gradient> {
    let stops = |gradient: &Gradient| gradient.stops.iter().map(|stop| Stop(Some(stop.0), stop.1)).collect::<Vec<_>>();
    let with_stops = |gradient, stops: Vec<Stop>| {
        let last = stops.len().max(2) as f64 - 1.0;
        let stops = stops.into_iter().enumerate().scan(0.0, |reached, (index, Stop(offset, color))| {
            *reached = offset.unwrap_or(index as f64 / last).clamp(*reached, 1.0);
            Some((*reached, color))
        });
        Gradient { stops: stops.collect(), ..gradient }
    };
    let fields = shape.field("stops", "Colours, or [offset, colour].", stops, with_stops).required().field(
        "absolute",
        "Whether its points are in the node's own space, and not fractions of the shape's bounds.",
        |gradient| !gradient.relative,
        |gradient, absolute| Gradient { relative: !absolute, ..gradient },
    );
    public!(fields; extend: "What shows beyond its ends."; transform: "Applied to its shape.";).into_spelling()
}

/// Describes one field of one shape of gradient, perhaps in another unit.
macro_rules! shape_field {
    ($fields:expr, $name:literal, $doc:literal, $shape:ident.$field:ident) => {
        shape_field!($fields, $name, $doc, $shape.$field, std::convert::identity, std::convert::identity)
    };
    ($fields:expr, $name:literal, $doc:literal, $shape:ident.$field:ident, $to:expr, $from:expr) => {
        $fields.optional(
            $name,
            $doc,
            |it: &Gradient| if let GradientShape::$shape { $field, .. } = it.shape { Some($to($field)) } else { None },
            |mut it, value| {
                if let GradientShape::$shape { $field, .. } = &mut it.shape {
                    *$field = $from(value);
                }
                it
            },
        )
    };
}

fn linear() -> Spelling<Gradient> {
    let fields = Record::new(|| Gradient::linear(DVec2::ZERO, DVec2::ZERO));
    let fields = shape_field!(fields, "from", "Where offset 0 is.", Linear.from).required();
    gradient(shape_field!(fields, "to", "Where offset 1 is.", Linear.to).required())
}

fn radial() -> Spelling<Gradient> {
    let center = |it: &Gradient| if let GradientShape::Radial { to, .. } = it.shape { Some(to) } else { None };
    let fields = Record::new(|| Gradient::radial(DVec2::ZERO, 0.0));
    let fields = fields.optional("center", "The centre at offset 1.", center, |_, at| Gradient::radial(at, 0.0));
    let fields = shape_field!(fields.required(), "radius", "The radius at offset 1.", Radial.to_radius).required();
    let fields = shape_field!(fields, "focus", "The centre at offset 0.", Radial.from);
    gradient(shape_field!(fields, "focus_radius", "The radius at offset 0.", Radial.from_radius))
}

fn conic() -> Spelling<Gradient> {
    fn radians(angle: Degrees) -> f64 {
        angle.0
    }
    let new = || Gradient::new(GradientShape::Conic { center: DVec2::ZERO, start_angle: 0.0, sweep: TAU });
    let fields = shape_field!(Record::new(new), "center", "The point that it turns about.", Conic.center).required();
    let fields =
        shape_field!(fields, "start_degrees", "The direction of offset 0.", Conic.start_angle, Degrees, radians);
    gradient(shape_field!(fields, "sweep_degrees", "The angle from there to offset 1.", Conic.sweep, Degrees, radians))
}

/// Stands in until a required image is given.
pub fn no_image() -> Image {
    Image::from_fn(1, 1, |_, _| Color::TRANSPARENT)
}

impl FieldValue for Pattern {
    fn spelling() -> Spelling<Self> {
        let fields = Record::new(|| Self::new(no_image()));
        let fields = fields.field("image", "The image.", |it| it.image.clone(), |_, image| Self::new(image)).required();
        let fields = public!(fields;
            region: "The part of it to use, in its pixels.";
            transform: "From its pixels to the node's own space.";
            extend: "What shows beyond the region.";
            sampling: "How pixels are read.";
        );
        fields.into_spelling()
    }
}

/// A clip or none.
#[derive(Clone)]
pub struct AnyClip(pub Option<Clip>);

impl FieldValue for AnyClip {
    fn spelling() -> Spelling<Self> {
        let plain = |clip: &Self| clip.0.as_ref().is_none_or(|it| *it == Clip::BOUNDS).then_some(clip.0.is_some());
        let spelling = Spelling::new().like(|clips: bool| Self(clips.then_some(Clip::BOUNDS)), plain);
        spelling.like(|clip| Self(Some(clip)), |clip| clip.0.clone())
    }
}

impl FieldValue for Clip {
    fn spelling() -> Spelling<Self> {
        let with_rule = |clip, rule| if let Self::Path(path, _) = clip { Self::Path(path, rule) } else { clip };
        Record::new(|| Self::BOUNDS)
            .optional("radius", "The corners of its bounds.", when!(Self::Bounds(radii) => *radii), |_, radii| {
                Self::Bounds(radii)
            })
            .optional("path", "A path in its own space.", when!(Self::Path(path, _) => path.clone()), |_, path| {
                Self::Path(path, FillRule::NonZero)
            })
            .rivals(&["radius"])
            .optional("fill_rule", "What is inside the path.", when!(Self::Path(_, rule) => *rule), with_rule)
            .into_spelling()
    }
}
