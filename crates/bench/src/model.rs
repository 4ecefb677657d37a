//! A scene and its edits as plain data that every engine can read.

use std::{
    collections::{HashMap, HashSet},
    rc::Rc,
};

use kurbo::{Affine, BezPath, PathEl, Rect, Shape, Size, Vec2};

/// The size of the view, unless a workload says otherwise.
pub const VIEW: Size = Size::new(1920.0, 1080.0);
/// The node that everything else is under.
pub const ROOT: Id = 0;
/// The shadow of a shadowed box: its alpha over black, how far it falls, and its standard deviation.
pub const SHADOW: (u8, f64, f64) = (96, 3.0, 4.0);
/// The colour of borders and of a table's text.
pub const INK: Rgb = [32, 36, 44];
/// The font of all text, its size, and how far below a line's top its baseline is.
pub const FONT: &[u8] = damascene_fonts_inter::INTER_VARIABLE;
pub const FONT_SIZE: f64 = 14.0;
pub const BASELINE: f64 = 13.5625;
/// The path data of an icon, 16 by 16.
pub const ICON: &str = "M8 1a5 5 0 0 1 5 5c0 3-5 9-5 9S3 9 3 6a5 5 0 0 1 5-5zm0 3a2 2 0 0 0 0 4a2 2 0 0 0 0-4z";

/// A node's place in [`Model::nodes`]. A parent's is lower than its children's.
pub type Id = usize;
pub type Rgb = [u8; 3];

/// What a node draws.
#[derive(Clone, Default)]
pub enum Look {
    /// Nothing. If it has a size, its children stay inside that, so a peer can skip it when it is out of view.
    #[default]
    Group,
    Box {
        radius: f64,
        shadow: bool,
    },
    /// A filled path. Its border is one device pixel wide, with bevel joins.
    Path {
        outline: Rc<Outline>,
        even_odd: bool,
        border: bool,
    },
    /// One line.
    Text(Rc<str>),
    Icon,
    /// Rows as [`crate::table`] describes them, scrolled by `offset`.
    Table {
        rows: usize,
        offset: f64,
    },
    File(Rc<File>),
}

/// An SVG or a scene file, and the shapes that it describes.
pub struct File {
    pub text: String,
    pub is_svg: bool,
    pub shapes: Vec<Node>,
}

/// A path with its bounds, which are kept so that the peers can cull for free.
pub struct Outline {
    pub path: BezPath,
    pub bounds: Rect,
}

impl Outline {
    pub fn new(path: BezPath) -> Rc<Self> {
        Rc::new(Self { bounds: path.bounding_box(), path })
    }

    /// As SVG path data, to a thousandth.
    pub fn to_svg(&self) -> String {
        let mut data = String::new();
        for element in &self.path {
            let (letter, points) = match element {
                PathEl::MoveTo(to) => ('M', &[to][..]),
                PathEl::LineTo(to) => ('L', &[to][..]),
                PathEl::QuadTo(a, to) => ('Q', &[a, to][..]),
                PathEl::CurveTo(a, b, to) => ('C', &[a, b, to][..]),
                PathEl::ClosePath => ('Z', &[][..]),
            };
            data.push(letter);
            data.extend(points.iter().map(|point| format!("{:.3} {:.3} ", point.x, point.y)));
        }
        data
    }
}

#[derive(Clone)]
pub enum Clip {
    /// The node's box, with this corner radius.
    Rounded(f64),
    Path(Rc<Outline>),
}

/// One node. It scales and turns about its top left corner.
#[derive(Clone)]
pub struct Node {
    pub parent: Id,
    pub position: Vec2,
    /// Whether its position is in fractions of the view.
    pub is_pinned: bool,
    pub size: Size,
    pub scale: f64,
    pub rotation: f64,
    pub z_order: i32,
    pub color: Rgb,
    pub look: Look,
    pub clip: Option<Clip>,
    pub opacity: f32,
    /// A standard deviation.
    pub blur: f32,
}

impl Node {
    pub fn group(parent: Id, position: impl Into<Vec2>) -> Self {
        Self {
            parent,
            position: position.into(),
            is_pinned: false,
            size: Size::ZERO,
            scale: 1.0,
            rotation: 0.0,
            z_order: 0,
            color: INK,
            look: Look::Group,
            clip: None,
            opacity: 1.0,
            blur: 0.0,
        }
    }

    pub fn new(parent: Id, position: impl Into<Vec2>, look: Look, color: Rgb) -> Self {
        Self { look, color, ..Self::group(parent, position) }
    }

    pub fn sized(self, size: impl Into<Size>) -> Self {
        Self { size: size.into(), ..self }
    }

    pub fn to_parent(&self, view: Size) -> Affine {
        let unit = if self.is_pinned { view } else { Size::new(1.0, 1.0) };
        let (sin, cos) = if self.rotation == 0.0 { (0.0, 1.0) } else { self.rotation.sin_cos() };
        let (sin, cos) = (sin * self.scale, cos * self.scale);
        Affine::new([cos, sin, -sin, cos, self.position.x * unit.width, self.position.y * unit.height])
    }

    /// The box around all that it and its children draw, where that is known.
    fn extent(&self) -> Option<Rect> {
        match &self.look {
            Look::Path { outline, .. } => Some(outline.bounds),
            Look::Group if !self.size.is_zero_area() => Some(self.size.to_rect()),
            _ => None,
        }
    }
}

/// One change to one node.
#[derive(Clone)]
pub enum Edit {
    Move(Vec2),
    Scale(f64),
    Recolor(Rgb),
    Fade(f32),
    Rotate(f64),
    /// For the root, this resizes the view.
    Resize(Size),
    /// Sets the z-order.
    Restack(i32),
    Scroll(f64),
    /// Changes the text or the path.
    Become(Look),
    /// Removes a node that has no children, and adds this one to the same parent, in front.
    Replace(Box<Node>),
}

/// A whole scene. It is also the application state that immediate-mode peers draw from.
pub struct Model {
    pub nodes: Vec<Node>,
    /// In paint order.
    pub children: Vec<Vec<Id>>,
    /// In logical pixels.
    pub view: Size,
    pub scale_factor: f64,
    /// Whether Thumbtack rounds boxes and text to device pixels.
    pub snaps: bool,
    /// Whether a frame changes only a box or two, which Qt has a setting for.
    pub edits_are_sparse: bool,
}

/// One step of a walk in paint order.
pub enum Step<'a> {
    /// A node, with its transform to device pixels.
    Enter(Id, &'a Node, Affine),
    /// The end of a node's children.
    Leave(&'a Node),
}

impl Model {
    pub fn new() -> Self {
        let root = Node::group(ROOT, Vec2::ZERO);
        Self {
            nodes: vec![root],
            children: vec![Vec::new()],
            view: VIEW,
            scale_factor: 1.0,
            snaps: false,
            edits_are_sparse: false,
        }
    }

    pub fn add(&mut self, node: Node) -> Id {
        let id = self.nodes.len();
        self.children[node.parent].push(id);
        self.children.push(Vec::new());
        self.nodes.push(node);
        id
    }

    /// The target's size in device pixels.
    pub fn pixels(&self) -> [u16; 2] {
        [self.view.width, self.view.height].map(|side| (side * self.scale_factor).round() as u16)
    }

    pub fn has_paths(&self) -> bool {
        self.nodes.iter().any(|node| matches!(node.look, Look::Path { .. }))
    }

    pub fn has_text(&self) -> bool {
        self.nodes.iter().any(|node| matches!(node.look, Look::Text(_) | Look::Table { .. }))
    }

    pub fn apply(&mut self, edits: &[(Id, Edit)]) {
        // The nodes that have come to the front of those with their z-order, and when.
        let mut arrivals = HashMap::new();
        for (id, edit) in edits {
            let node = &mut self.nodes[*id];
            match edit {
                Edit::Move(position) => node.position = *position,
                Edit::Scale(scale) => node.scale = *scale,
                Edit::Recolor(color) => node.color = *color,
                Edit::Fade(opacity) => node.opacity = *opacity,
                Edit::Rotate(angle) => node.rotation = *angle,
                Edit::Resize(size) if *id == ROOT => self.view = *size,
                Edit::Resize(size) => node.size = *size,
                Edit::Restack(z_order) => node.z_order = *z_order,
                Edit::Scroll(to) => {
                    if let Look::Table { offset, .. } = &mut node.look {
                        *offset = *to;
                    }
                }
                Edit::Become(look) => node.look = look.clone(),
                Edit::Replace(new) => node.clone_from(new),
            }
            if matches!(edit, Edit::Restack(_) | Edit::Replace(_)) {
                arrivals.insert(*id, arrivals.len());
            }
        }
        for parent in arrivals.keys().map(|id| self.nodes[*id].parent).collect::<HashSet<_>>() {
            self.children[parent].sort_by_cached_key(|id| (self.nodes[*id].z_order, arrivals.get(id)));
        }
    }

    /// Visits what may be in view. `visit` answers an `Enter` with whether it wants the node's children and its
    /// `Leave`.
    pub fn walk(&self, mut visit: impl FnMut(Step<'_>) -> bool) {
        let view = (self.view * self.scale_factor).to_rect().inflate(1.0, 1.0);
        let mut open = vec![(ROOT, Affine::scale(self.scale_factor), self.children[ROOT].iter())];
        while let Some((parent, parent_to_pixels, children)) = open.last_mut() {
            let Some(&id) = children.next() else {
                visit(Step::Leave(&self.nodes[*parent]));
                open.pop();
                continue;
            };
            let node = &self.nodes[id];
            let to_pixels = *parent_to_pixels * node.to_parent(self.view);
            let in_view = node.extent().is_none_or(|extent| to_pixels.transform_rect_bbox(extent).overlaps(view));
            if in_view && visit(Step::Enter(id, node, to_pixels)) {
                open.push((id, to_pixels, self.children[id].iter()));
            }
        }
    }
}
