//! The fields that every node has, in the order that they are set. A later one may undo a side effect of an earlier.

use std::sync::LazyLock;

use glam::DVec2;
use thumbtack_tree::{Anchors, NodeId, NodeMut, NodeRef, Placement, Scene};

use super::{
    FieldValue,
    record::{AnyValue, Given, Key, typed},
    values::{AnyClip, Degrees, Fraction, PerAxis},
};

type Get = dyn Fn(&Scene, NodeId) -> Option<AnyValue> + Send + Sync;
type Set = dyn Fn(&mut Scene, NodeId, &AnyValue) + Send + Sync;

/// A field of a node that is in a scene.
pub struct NodeField {
    pub key: Key,
    pub get: Box<Get>,
    pub set: Box<Set>,
}

impl NodeField {
    pub fn new<V: FieldValue>(
        key: Key,
        get: impl Fn(&Scene, NodeId) -> Option<V> + Send + Sync + 'static,
        set: impl Fn(&mut Scene, NodeId, &V) + Send + Sync + 'static,
    ) -> Self {
        Self {
            key,
            get: Box::new(move |scene, id| Some(Box::new(get(scene, id)?) as AnyValue)),
            set: Box::new(move |scene, id, value| set(scene, id, typed(value))),
        }
    }

    fn alias(mut self, alias: &'static str) -> Self {
        self.key.alias = Some(alias);
        self
    }

    fn rivals(mut self, rivals: &'static [&'static str]) -> Self {
        self.key.rivals = rivals;
        self
    }
}

/// A field that names another node.
pub struct Reference {
    pub name: &'static str,
    pub doc: &'static str,
    pub get: fn(&NodeRef<'_>) -> Option<NodeId>,
    pub set: fn(&mut NodeMut<'_>, NodeId),
}

/// What a reference calls the root of the scene, which is in no file.
pub const ROOT_NAME: &str = "/";

pub static REFERENCES: [Reference; 2] = [
    Reference {
        name: "labelled_by",
        doc: "The name of the node from which a screen reader takes its label.",
        get: |node| node.labelled_by(),
        set: |node, label| _ = node.set_labelled_by(label),
    },
    Reference {
        name: "keep_size_in",
        doc: "The name of the ancestor in which it keeps its size and stays upright, or \"/\" for the window.",
        get: |node| node.keeps_size_in(),
        set: |node, ancestor| _ = node.keep_size_in(ancestor),
    },
];

/// All the fields, and how many of them come before those that a part leaves to its maker.
static FIELDS: LazyLock<(Vec<NodeField>, usize)> = LazyLock::new(|| {
    let mut fields: Vec<_> = [structure(), looks(), input()].into_iter().flatten().collect();
    let of_parts = fields.len();
    fields.extend(placement().into_iter().chain(item()));
    (fields, of_parts)
});

pub fn of_nodes() -> &'static [NodeField] {
    &FIELDS.0
}

pub fn of_parts() -> &'static [NodeField] {
    &FIELDS.0[..FIELDS.1]
}

/// The names that a type cannot use for fields of its own.
pub fn names() -> Vec<&'static str> {
    let fields = of_nodes().iter().flat_map(|field| field.key.alias.into_iter().chain([field.key.name]));
    let references = REFERENCES.iter().map(|reference| reference.name);
    fields.chain(references).chain(["type", "children", "mask", "mask_mode"]).collect()
}

pub fn apply(fields: &[NodeField], given: &Given, scene: &mut Scene, id: NodeId) {
    given.iter().for_each(|(index, value)| (fields[*index].set)(scene, id, value));
}

/// A field that only some nodes need, and that others can say in its place.
fn optional<V: FieldValue>(
    name: &'static str,
    doc: &'static str,
    get: fn(&NodeRef<'_>) -> Option<V>,
    set: fn(&mut NodeMut<'_>, V),
) -> NodeField {
    NodeField::new(
        Key::new(name, doc, V::spelling),
        move |scene, id| get(&scene.node(id)),
        move |scene, id, value| set(&mut scene.node_mut(id), value.clone()),
    )
}

/// A field from its name, its meaning, an expression of `node` that reads it, and the setter of [`NodeMut`].
macro_rules! field {
    ($name:literal, $doc:literal, |$node:ident| $get:expr, $setter:ident) => {
        optional($name, $doc, |$node| Some($get), |node, value| _ = node.$setter(value))
    };
    ($name:literal, $doc:literal, |$node:ident| $get:expr, $set:expr) => {
        optional($name, $doc, |$node| Some($get), $set)
    };
}

fn structure() -> Vec<NodeField> {
    vec![
        field!("name", "What code finds it by.", |node| node.name().unwrap_or_default().to_owned(), set_name),
        field!("layout", "How it arranges its children.", |node| node.container_layout().cloned(), |node, layout| {
            match layout {
                Some(layout) => _ = node.set_layout(layout),
                None => _ = node.remove_layout(),
            }
        }),
        field!(
            "y_axis",
            "Which way its own y axis points. With null, as its parent's does.",
            |node| node.own_y_axis(),
            set_y_axis
        ),
        field!("theme", "The theme of it and its descendants.", |node| node.own_theme().cloned(), set_theme),
        field!(
            "z_order",
            "Siblings draw by this. Below 0 it draws behind its parent.",
            |node| node.z_order(),
            set_z_order
        ),
        field!("visible", "Whether it and its descendants show.", |node| node.is_visible(), set_visible),
    ]
}

fn looks() -> Vec<NodeField> {
    vec![
        field!(
            "clip",
            "The shape outside which nothing of it shows.",
            |node| AnyClip(node.clip().cloned()),
            |node, clip| _ = node.set_clip(clip.0)
        ),
        field!(
            "opacity",
            "From 0 to 1, of its subtree as one picture.",
            |node| Fraction(node.effects().opacity),
            |node, it| _ = node.set_opacity(it.0)
        ),
        field!("blend_mode", "How it mixes with what is under it.", |node| node.effects().blend_mode, set_blend_mode),
        field!("isolated", "Whether descendants' blend modes stop here.", |node| node.effects().isolated, set_isolated),
        field!(
            "blur",
            "A standard deviation, or one for each axis.",
            |node| PerAxis(node.effects().blur),
            |node, blur| _ = node.set_blur_xy(blur.0)
        ),
        field!(
            "backdrop_blur",
            "The standard deviation of a blur of what is behind it.",
            |node| node.effects().backdrop_blur,
            set_backdrop_blur
        ),
        field!(
            "drop_shadow",
            "The shadow of its subtree. The spread is not used.",
            |node| node.effects().drop_shadow,
            set_drop_shadow
        ),
        field!(
            "snaps_to_pixels",
            "Whether its subtree rounds to device pixels.",
            |node| node.snaps_to_pixels(),
            set_snaps_to_pixels
        ),
    ]
}

fn input() -> Vec<NodeField> {
    vec![
        field!("enabled", "Whether it and its descendants take input.", |node| node.is_enabled_itself(), set_enabled),
        field!("ignores_hits", "Whether the pointer passes through it.", |node| node.ignores_hits(), set_ignores_hits),
        field!("focusable", "Whether it can have the keyboard focus.", |node| node.is_focusable(), set_focusable),
        field!(
            "tab_index",
            "Its place in the tab order. With null, Tab skips it.",
            |node| node.tab_index(),
            set_tab_index
        ),
        field!("cursor", "The mouse cursor over it.", |node| node.cursor(), set_cursor),
        field!(
            "accessible_label",
            "What a screen reader calls it.",
            |node| node.accessible_label().unwrap_or_default().to_owned(),
            set_accessible_label
        ),
        field!(
            "accessible_description",
            "A hint that a screen reader adds.",
            |node| node.accessible_description().unwrap_or_default().to_owned(),
            set_accessible_description
        ),
        field!(
            "accessible_role",
            "What a screen reader says it is.",
            |node| node.accessible_role(),
            set_accessible_role
        ),
        field!(
            "accessible_hidden",
            "Whether screen readers pass over its subtree.",
            |node| node.is_accessible_hidden(),
            set_accessible_hidden
        ),
    ]
}

fn placement() -> Vec<NodeField> {
    const BOX: &[&str] = &["position", "size", "size_delta", "width", "height"];
    vec![
        field!("aspect_ratio", "A width over a height for it to keep.", |node| node.aspect_ratio(), set_aspect_ratio),
        field!("canvas_scaler", "How it scales to fill its parent.", |node| node.canvas_scaler(), set_canvas_scaler),
        optional(
            "normalized_position",
            "Both anchors at once.",
            |node| (span(node.placement()) == DVec2::ZERO).then(|| node.placement().anchor_min()),
            |node, at| _ = node.set_anchors(Anchors::new(at, at)),
        ),
        field!(
            "anchor_min",
            "The fractions of the parent that its least corner follows.",
            |node| node.placement().anchor_min(),
            |node, min| _ = node.set_anchors(Anchors::new(min, node.placement().anchor_max()))
        )
        .rivals(&["normalized_position"]),
        field!(
            "anchor_max",
            "The fractions of the parent that its greatest corner follows.",
            |node| node.placement().anchor_max(),
            |node, max| _ = node.set_anchors(Anchors::new(node.placement().anchor_min(), max))
        )
        .rivals(&["normalized_position"]),
        field!(
            "in_flow",
            "Whether a container arranges it. Anchors turn this off.",
            |node| node.is_in_flow(),
            set_in_flow
        ),
        field!(
            "anchor_point",
            "The point that the pin goes through, as fractions of its size.",
            |node| node.placement().anchor_point(),
            set_anchor_point
        )
        .alias("pivot"),
        field!(
            "ignore_anchor_point_for_position",
            "Whether `position` places the least corner.",
            |node| node.placement().ignore_anchor_point_for_position(),
            set_ignore_anchor_point_for_position
        ),
        field!(
            "position",
            "Where the pin is, measured from the anchors.",
            |node| node.placement().position(),
            set_position
        )
        .alias("anchored_position"),
        optional(
            "size",
            "Its real size when loaded, under any anchors.",
            |node| {
                Some(node.placement().size_delta())
                    .filter(|_| span(node.placement()) == DVec2::ZERO && node.fits_content() == [false; 2])
            },
            |node, size| _ = node.set_size(size),
        ),
        optional(
            "width",
            "Its real width. Its height follows its content.",
            |node| lone_side(node, 0),
            |node, width| _ = node.set_width(width),
        )
        .rivals(&["size"]),
        optional(
            "height",
            "Its real height. Its width follows its content.",
            |node| lone_side(node, 1),
            |node, height| _ = node.set_height(height),
        )
        .rivals(&["size"]),
        field!(
            "size_delta",
            "Its size less the distance between its anchors.",
            |node| node.placement().size_delta(),
            set_size_delta
        )
        .rivals(&["size", "width", "height"]),
        optional(
            "offset_min",
            "Its least corner, measured from `anchor_min`.",
            |_| None,
            |node, min: DVec2| _ = node.set_offsets(min, DVec2::ZERO),
        )
        .rivals(BOX),
        optional(
            "offset_max",
            "Its greatest corner, measured from `anchor_max`.",
            |_| None,
            |node, max: DVec2| _ = node.set_offsets(offset_min(node.placement()), max),
        )
        .rivals(BOX),
        field!(
            "fit_content",
            "Whether its width, and its height, follow its content.",
            |node| node.fits_content(),
            |node, [width, height]| _ = node.fit_content(width, height)
        ),
        field!(
            "bounds_origin",
            "Its least corner's coordinates in its own space.",
            |node| node.placement().bounds_origin(),
            set_bounds_origin
        ),
        field!(
            "rotation_degrees",
            "It turns the parent's +x toward its +y.",
            |node| Degrees(node.placement().rotation()),
            |node, angle| _ = node.set_rotation(angle.0)
        ),
        field!("scale", "A factor, or one for each axis.", |node| PerAxis(node.placement().scale()), |node, scale| _ =
            node.set_scale_xy(scale.0)),
        field!(
            "skew_degrees",
            "Its slant along each axis.",
            |node| node.placement().skew().to_array().map(Degrees),
            |node, [x, y]| _ = node.set_skew([x.0, y.0])
        ),
        field!(
            "transform",
            "[a, b, c, d, tx, ty], where x' = a x + c y + tx, about the pin.",
            |node| node.placement().transform(),
            set_transform
        ),
        field!("scrolls", "Whether its position is a scroll offset.", |node| node.scrolls(), set_scrolls),
    ]
}

fn item() -> Vec<NodeField> {
    vec![
        field!("grow", "Its share of the spare room along a flex line.", |node| node.layout_item().grow, set_grow),
        optional(
            "shrink",
            "How readily it gives up room.",
            |node| node.layout_item().shrink,
            |node, shrink| _ = node.set_shrink(shrink),
        ),
        field!("basis", "The length from which it grows or shrinks.", |node| node.layout_item().basis, set_basis),
        field!("margin", "The room around it in a container.", |node| node.layout_item().margin, set_margin),
        field!("min_width", "Its least width.", |node| node.layout_item().min[0], set_min_width),
        field!("min_height", "Its least height.", |node| node.layout_item().min[1], set_min_height),
        field!("max_width", "Its greatest width.", |node| node.layout_item().max[0], set_max_width),
        field!("max_height", "Its greatest height.", |node| node.layout_item().max[1], set_max_height),
        field!("align_self", "Overrides its container's `align`.", |node| node.layout_item().align, set_align_self),
        field!(
            "justify_self",
            "Overrides its grid's `justify_items`.",
            |node| node.layout_item().justify,
            set_justify_self
        ),
        field!("grid_cell", "[column, row], counted from 0.", |node| node.layout_item().cell, set_grid_cell),
        field!("grid_span", "How many [columns, rows] it covers.", |node| node.layout_item().span, set_grid_span),
        field!(
            "flow_order",
            "Items flow by this, and then in the file's order.",
            |node| node.layout_item().order,
            set_flow_order
        ),
    ]
}

fn span(placement: &Placement) -> DVec2 {
    placement.anchor_max() - placement.anchor_min()
}

/// The length of the only side that was set, if that says all there is to say of the size.
fn lone_side(node: &NodeRef<'_>, axis: usize) -> Option<f64> {
    let (delta, fits) = (node.placement().size_delta(), node.fits_content());
    let is_lone = !fits[axis] && fits[1 - axis] && delta[1 - axis] == 0.0 && span(node.placement())[axis] == 0.0;
    is_lone.then(|| delta[axis])
}

fn offset_min(placement: &Placement) -> DVec2 {
    let pivot = if placement.ignore_anchor_point_for_position() { DVec2::ZERO } else { placement.anchor_point() };
    placement.position() - pivot * placement.size_delta()
}
