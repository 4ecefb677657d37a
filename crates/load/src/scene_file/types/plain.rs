//! Nodes that only show something.

use thumbtack_paint::{Brush, Color};
use thumbtack_tree::Group;
use thumbtack_widgets::{ImageFit, Label, Panel, Picture, PopupPanel, Shape};

use crate::{
    FieldValue, NodeType, NodeTypes, Spelling, Svg,
    scene_file::{
        record::Record,
        values::{Outline, no_image},
    },
};

pub fn add(types: NodeTypes) -> NodeTypes {
    let types = types.with(NodeType::new("group", "Only holds other nodes.", || Group));
    let types = types.with(panel()).with(shape()).with(label()).with(picture()).with(svg());
    types.with(NodeType::new("popup_panel", "The raised card of a popup, from the theme.", || PopupPanel))
}

#[derive(Clone)]
struct Border {
    color: Brush,
    width: f32,
}

impl FieldValue for Border {
    fn spelling() -> Spelling<Self> {
        let new = || Self { color: Brush::NONE, width: 1.0 };
        public!(Record::new(new); color: "What it is painted with.", required; width: "Its width.";).into_spelling()
    }
}

fn panel() -> NodeType<Panel> {
    let border = |panel: &Panel| Border { color: panel.style().border, width: panel.style().border_width };
    NodeType::new("panel", "A box.", Panel::new)
        .field("fill", "What it is filled with.", |it| it.style().fill, Panel::fill)
        .field("radius", "Its corners: (0,0), (w,0), (w,h) and (0,h).", |it| it.style().radii, Panel::radius)
        .field("border", "A line inside its edge.", border, |it, border| it.border(border.width.into(), border.color))
        .field("shadows", "Its shadows.", |it| it.shadows().to_vec(), set!(set_shadows))
}

fn shape() -> NodeType<Shape> {
    let stroke = |shape: &Shape| shape.stroke.clone().map(|(pen, color)| Outline { pen, color });
    public!(NodeType::new("shape", "A path, filled or stroked.", Shape::default);
        path: "SVG path data, in its own space.";
        fill: "What it is filled with.";
        fill_rule: "What is inside the path.";
    )
    .optional("stroke", "A line along the path.", stroke, |it, stroke| it.stroke(stroke.pen, stroke.color))
}

fn label() -> NodeType<Label> {
    NodeType::new("label", "Text.", || Label::new(""))
        .field("text", "A string, or a list of spans.", |it| it.text_layout().text().clone(), set!(set_text))
        .field("style", "How it looks.", |it| it.text_layout().style().clone(), set!(set_style))
        .field("align", "Where its lines lie across it.", |it| it.text_layout().align(), Label::align)
        .field(
            "vertical_align",
            "Where they lie down it.",
            |it| it.text_layout().vertical_align(),
            Label::vertical_align,
        )
        .field("wrap", "Whether long lines break.", |it| it.text_layout().wraps(), Label::wrap)
        .field("max_lines", "The most lines that it shows.", |it| it.text_layout().max_lines(), set!(set_max_lines))
}

impl FieldValue for ImageFit {
    fn spelling() -> Spelling<Self> {
        Spelling::words(variants!(Contain Cover Fill Original ScaleDown Tile)).case(
            "nine_slice",
            Self::NineSlice,
            when!(Self::NineSlice(margins) => *margins),
        )
    }
}

fn picture() -> NodeType<Picture> {
    public!(NodeType::new("picture", "An image.", || Picture::new(no_image()));
        image: "A PNG, JPEG, GIF or WebP: a file's name, a data URL or \"#asset\".", required;
        region: "The part to show, as [x, y, width, height] in its pixels.";
        fit: "How it is sized to the bounds.";
        align: "Where it lies if it does not match the bounds, as fractions.";
        tint: "A colour that multiplies its pixels.";
        sampling: "How pixels are read.";
        radii as "radius": "Its corners.";
    )
}

fn svg() -> NodeType<Svg> {
    NodeType::new("svg", "An SVG as one node, for icons.", Svg::blank)
        .field(
            "source",
            "A file's name, the SVG itself or \"#asset\".",
            |it| it.clone().color(Color::BLACK),
            |_, svg| svg,
        )
        .required()
        .field("color", "Its `currentColor`.", Svg::current_color, Svg::color)
}
