//! A model as Thumbtack nodes.

use anyhow::{Result, bail};
use kurbo::{PathEl, Size, Vec2};
use thumbtack::prelude::*;

use crate::{
    model::{self, Edit, FONT_SIZE, ICON, INK, Id, Look, Model, Rgb, SHADOW},
    table,
};

/// The handles of a model's nodes.
pub struct Mirror {
    handles: Vec<AnyHandle>,
    /// Parsed once, and shared by every icon.
    icon: Option<Svg>,
}

/// A node's handle, with the type that an application would know.
#[derive(Clone, Copy)]
enum AnyHandle {
    Other(NodeId),
    Panel(Handle<Panel>),
    Shape(Handle<Shape>),
    Label(Handle<Label>),
    Table(Handle<TableView<Rows>>),
}

impl AnyHandle {
    fn id(self) -> NodeId {
        match self {
            Self::Other(id) => id,
            Self::Panel(handle) => handle.id(),
            Self::Shape(handle) => handle.id(),
            Self::Label(handle) => handle.id(),
            Self::Table(handle) => handle.id(),
        }
    }
}

impl Mirror {
    /// Fills an empty scene.
    pub fn build(scene: &mut Scene, model: &Model) -> Result<Self> {
        scene.set_background(Color::WHITE);
        scene.node_mut(Scene::ROOT).set_snaps_to_pixels(model.snaps);
        let mut mirror = Self { handles: vec![AnyHandle::Other(Scene::ROOT.id())], icon: None };
        for node in &model.nodes[1..] {
            let handle = mirror.add(scene, node)?;
            mirror.handles.push(handle);
        }
        Ok(mirror)
    }

    pub fn apply(&mut self, scene: &mut Scene, index: Id, edit: &Edit) -> Result<()> {
        let id = self.handles[index].id();
        match (edit, self.handles[index]) {
            (Edit::Move(to), _) => _ = scene.node_mut(id).set_position(point(*to)),
            (Edit::Scale(scale), _) => _ = scene.node_mut(id).set_scale(*scale),
            (Edit::Rotate(angle), _) => _ = scene.node_mut(id).set_rotation(*angle),
            (Edit::Resize(to), _) if index == model::ROOT => scene.set_size(size(*to)),
            (Edit::Resize(to), _) => _ = scene.node_mut(id).set_size(size(*to)),
            (Edit::Restack(z_order), _) => _ = scene.node_mut(id).set_z_order(*z_order),
            (Edit::Fade(opacity), _) => _ = scene.node_mut(id).set_opacity(f64::from(*opacity)),
            (Edit::Recolor(rgb), AnyHandle::Panel(panel)) => scene.node_mut(panel).set_fill(color(*rgb)),
            (Edit::Become(Look::Text(text)), AnyHandle::Label(label)) => scene.node_mut(label).set_text(&**text),
            (Edit::Become(Look::Path { outline, .. }), AnyHandle::Shape(shape)) => {
                scene.node_mut(shape).path = path(&outline.path);
            }
            (Edit::Scroll(offset), AnyHandle::Table(table)) => {
                scene.node_mut(table).scroll_view_mut().scroll_to([0.0, *offset], false);
            }
            (Edit::Replace(node), _) => {
                scene.remove(id);
                self.handles[index] = self.add(scene, node)?;
            }
            _ => bail!("node {index} is of the wrong kind for its edit"),
        }
        Ok(())
    }

    fn add(&mut self, scene: &mut Scene, node: &model::Node) -> Result<AnyHandle> {
        let (parent, fill) = (self.handles[node.parent].id(), color(node.color));
        let handle = match &node.look {
            Look::Group => AnyHandle::Other(scene.add(parent, Group).handle().id()),
            Look::Box { radius, shadow } => {
                let mut panel = Panel::new().fill(fill).radius(*radius);
                if *shadow {
                    let (alpha, fall, sigma) = SHADOW;
                    panel = panel.shadow(Shadow::new(Color::rgba(0, 0, 0, alpha), [0.0, fall], 2.0 * sigma));
                }
                AnyHandle::Panel(scene.add(parent, panel).handle())
            }
            Look::Path { outline, even_odd, border } => {
                let rule = if *even_odd { FillRule::EvenOdd } else { FillRule::NonZero };
                let mut shape = Shape::new(path(&outline.path)).fill(fill).fill_rule(rule);
                if *border {
                    shape.set_stroke(Stroke::hairline(1.0).join(LineJoin::Bevel), color(INK));
                }
                AnyHandle::Shape(scene.add(parent, shape).handle())
            }
            Look::Text(text) => AnyHandle::Label(scene.add(parent, label(text, node.color)).handle()),
            Look::Icon => AnyHandle::Other(scene.add(parent, self.icon()?.color(fill)).handle().id()),
            Look::Table { rows, .. } => {
                // The peers' tables have no scrollbars.
                let table = TableView::new(Rows(*rows)).scrolled_by(ScrollView::new().scrollbars(false));
                let table = table.row_extent(RowExtent::Fixed(table::ROW_HEIGHT)).striped(true);
                AnyHandle::Table(scene.add(parent, table).handle())
            }
            Look::File(file) => {
                let parsed =
                    if file.is_svg { Document::from_svg(&file.text) } else { Document::from_json5(&file.text) };
                AnyHandle::Other(parsed?.add_to(scene, parent).group.id())
            }
        };
        place(&mut scene.node_mut(handle.id()), node);
        Ok(handle)
    }

    fn icon(&mut self) -> Result<Svg> {
        if let Some(icon) = &self.icon {
            return Ok(icon.clone());
        }
        let shape = format!("<path fill='currentColor' d='{ICON}'/>");
        let icon = Svg::parse(format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'>{shape}</svg>"))?;
        Ok(self.icon.insert(icon).clone())
    }
}

/// Sets only what differs from the default, as an application would.
fn place(added: &mut NodeMut<'_>, node: &model::Node) {
    if node.is_pinned {
        added.set_normalized_position(point(node.position));
    } else {
        added.set_position(point(node.position));
    }
    if !node.size.is_zero_area() {
        added.set_size(size(node.size));
    }
    if node.scale != 1.0 || node.rotation != 0.0 {
        added.set_scale(node.scale).set_rotation(node.rotation);
    }
    if node.z_order != 0 {
        added.set_z_order(node.z_order);
    }
    if node.opacity != 1.0 || node.blur != 0.0 {
        added.set_opacity(node.opacity.into()).set_blur(node.blur.into());
    }
    if let Some(clip) = &node.clip {
        added.set_clip(match clip {
            model::Clip::Rounded(radius) => Clip::rounded(*radius),
            model::Clip::Path(outline) => Clip::Path(path(&outline.path), FillRule::NonZero),
        });
    }
}

/// A table's source, of this many rows.
struct Rows(usize);

impl TableSource for Rows {
    type Cell = [Handle<Label>; table::COLUMNS];

    fn row_count(&self) -> usize {
        self.0
    }

    fn create_cell(&mut self, scene: &mut Scene, parent: NodeId, _: usize) -> Self::Cell {
        let add = |column| scene.add(parent, label("", INK)).set_position(point(table::text_position(column))).handle();
        std::array::from_fn(add)
    }

    fn fill_cell(&mut self, scene: &mut Scene, labels: &mut Self::Cell, row: TableRow) {
        for (column, label) in labels.iter().enumerate() {
            scene.node_mut(*label).set_text(table::text(row.index, column));
        }
    }
}

fn label(text: &str, rgb: Rgb) -> Label {
    Label::new(text).size(FONT_SIZE).color(color(rgb)).wrap(false)
}

fn color([r, g, b]: Rgb) -> Color {
    Color::rgb(r, g, b)
}

fn point(point: Vec2) -> DVec2 {
    DVec2::new(point.x, point.y)
}

fn size(size: Size) -> DVec2 {
    point(size.to_vec2())
}

pub fn path(outline: &kurbo::BezPath) -> Path {
    let mut builder = Path::builder();
    for element in outline {
        match element {
            PathEl::MoveTo(to) => builder.move_to([to.x, to.y]),
            PathEl::LineTo(to) => builder.line_to([to.x, to.y]),
            PathEl::QuadTo(a, to) => builder.quad_to([a.x, a.y], [to.x, to.y]),
            PathEl::CurveTo(a, b, to) => builder.cubic_to([a.x, a.y], [b.x, b.y], [to.x, to.y]),
            PathEl::ClosePath => builder.close(),
        };
    }
    builder.build()
}
