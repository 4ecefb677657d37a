//! The node types that a scene file can name. Each is a serde struct of its own fields and a line in [`TYPES`].

use serde::{Deserialize, de::DeserializeOwned};
use thumbtack_paint::FillRule;
use thumbtack_tree::{Group, Node, NodeId, Scene};
use thumbtack_widgets::{Panel, Shape};

use super::{
    fields::Fields,
    json::Fault,
    values::{BrushSpec, FillRuleName, PathSpec, Radii, ShadowSpec, StrokeSpec},
};

/// Adds a node under a parent.
pub type Maker = Box<dyn Fn(&mut Scene, NodeId) -> NodeId + Send + Sync>;

type Reader = fn(&mut Fields<'_>) -> Result<Maker, Fault>;

pub const TYPES: &[(&str, Reader)] =
    &[("group", read::<GroupFields>), ("panel", read::<PanelFields>), ("shape", read::<ShapeFields>)];

/// The fields that one type of node has besides those that every node has.
trait OwnFields: DeserializeOwned {
    type Node: Node + Clone + Send + Sync;

    fn into_node(self) -> Self::Node;
}

fn read<F: OwnFields>(fields: &mut Fields<'_>) -> Result<Maker, Fault> {
    let node = fields.take::<F>()?.into_node();
    Ok(Box::new(move |scene, parent| scene.add(parent, node.clone()).handle().id()))
}

#[derive(Deserialize)]
struct GroupFields {}

impl OwnFields for GroupFields {
    type Node = Group;

    fn into_node(self) -> Group {
        Group
    }
}

#[derive(Deserialize)]
struct PanelFields {
    fill: Option<BrushSpec>,
    radius: Option<Radii>,
    border: Option<Border>,
    #[serde(default)]
    shadows: Vec<ShadowSpec>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Border {
    color: BrushSpec,
    width: Option<f64>,
}

impl OwnFields for PanelFields {
    type Node = Panel;

    fn into_node(self) -> Panel {
        let mut panel = Panel::new()
            .fill(self.fill.map(BrushSpec::get).unwrap_or_default())
            .radius(self.radius.map(Radii::get).unwrap_or_default());
        if let Some(Border { color, width }) = self.border {
            panel.set_border(width.unwrap_or(1.0), color.get());
        }
        self.shadows.into_iter().map(ShadowSpec::get).fold(panel, Panel::shadow)
    }
}

#[derive(Deserialize)]
struct ShapeFields {
    path: Option<PathSpec>,
    fill: Option<BrushSpec>,
    #[serde(default, with = "FillRuleName")]
    fill_rule: FillRule,
    stroke: Option<StrokeSpec>,
}

impl OwnFields for ShapeFields {
    type Node = Shape;

    fn into_node(self) -> Shape {
        let mut shape = Shape::new(self.path.map(|path| path.0).unwrap_or_default()).fill_rule(self.fill_rule);
        (shape.fill, shape.stroke) = (self.fill.map(BrushSpec::get), self.stroke.map(StrokeSpec::get));
        shape
    }
}
