//! SVG filters and blend modes as our effects.

use thumbtack_paint::{Color, Shadow};
use thumbtack_tree::{BlendMode, Effects};
use usvg::{
    filter::Filter,
    filtra_types::{Input, Primitive},
};

use super::geometry::point;

/// The effects that do what a filter does, first applied first, or why there are none.
pub fn effects(filter: &Filter) -> Result<Vec<Effects>, String> {
    let (mut steps, mut unsupported, mut is_chain) = (Vec::new(), Vec::new(), true);
    for (index, node) in filter.nodes().iter().enumerate() {
        is_chain &= node.inputs == [index.checked_sub(1).map_or(Input::SourceGraphic, Input::Result)];
        let mut step = Effects::NONE;
        match &node.primitive {
            Primitive::GaussianBlur(blur) => step.blur = point(blur.std_dev_x, blur.std_dev_y),
            Primitive::DropShadow(shadow) => {
                let color = shadow.color.with_opacity(shadow.opacity);
                let [r, g, b, a] = [color.r, color.g, color.b, color.a].map(|channel| (channel * 255.0).round() as u8);
                // A shadow's blur is twice the standard deviation, here the mean of the two.
                let blur = f64::from(shadow.std_dev_x + shadow.std_dev_y);
                step.drop_shadow = Some(Shadow::new(Color::rgba(r, g, b, a), point(shadow.dx, shadow.dy), blur));
            }
            other => unsupported.push(element_name(other)),
        }
        steps.push(step);
    }
    unsupported.sort_unstable();
    unsupported.dedup();
    match (unsupported.is_empty(), is_chain) {
        (true, true) => Ok(steps),
        (true, false) => Err("each step of a filter must work on the one before, starting with SourceGraphic".into()),
        (false, _) => Err(format!("it uses {}; only blurs and drop shadows are supported", unsupported.join(", "))),
    }
}

fn element_name<I>(primitive: &Primitive<I>) -> &'static str {
    match primitive {
        Primitive::Blend(_) => "feBlend",
        Primitive::ColorMatrix(_) => "feColorMatrix",
        Primitive::ComponentTransfer(_) => "feComponentTransfer",
        Primitive::Composite(_) => "feComposite",
        Primitive::ConvolveMatrix(_) => "feConvolveMatrix",
        Primitive::DiffuseLighting(_) => "feDiffuseLighting",
        Primitive::DisplacementMap(_) => "feDisplacementMap",
        Primitive::DropShadow(_) => "feDropShadow",
        Primitive::Flood(_) => "feFlood",
        Primitive::GaussianBlur(_) => "feGaussianBlur",
        Primitive::Image(_) => "feImage",
        Primitive::Merge(_) => "feMerge",
        Primitive::Morphology(_) => "feMorphology",
        Primitive::Offset(_) => "feOffset",
        Primitive::SpecularLighting(_) => "feSpecularLighting",
        Primitive::Tile(_) => "feTile",
        Primitive::Turbulence(_) => "feTurbulence",
    }
}

pub fn blend_mode(mode: usvg::BlendMode) -> Option<BlendMode> {
    Some(match mode {
        usvg::BlendMode::Normal => BlendMode::Normal,
        usvg::BlendMode::Multiply => BlendMode::Multiply,
        usvg::BlendMode::Screen => BlendMode::Screen,
        usvg::BlendMode::Overlay => BlendMode::Overlay,
        usvg::BlendMode::Darken => BlendMode::Darken,
        usvg::BlendMode::Lighten => BlendMode::Lighten,
        usvg::BlendMode::ColorDodge => BlendMode::ColorDodge,
        usvg::BlendMode::ColorBurn => BlendMode::ColorBurn,
        usvg::BlendMode::HardLight => BlendMode::HardLight,
        usvg::BlendMode::SoftLight => BlendMode::SoftLight,
        usvg::BlendMode::Difference => BlendMode::Difference,
        usvg::BlendMode::Exclusion => BlendMode::Exclusion,
        usvg::BlendMode::Hue => BlendMode::Hue,
        usvg::BlendMode::Saturation => BlendMode::Saturation,
        usvg::BlendMode::Color => BlendMode::Color,
        usvg::BlendMode::Luminosity => BlendMode::Luminosity,
        usvg::BlendMode::PlusLighter => return None,
    })
}
