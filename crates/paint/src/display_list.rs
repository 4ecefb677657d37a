//! What a node painted, kept until it paints again.

use std::sync::Arc;

use glam::{DAffine2, DVec2};

use crate::{Brush, Color, CornerRadii, GlyphRun, Path, Projection, Rect, Source, Style, Triangles};

/// A rounded rectangle with a border inside its edge.
#[derive(Clone, Debug, PartialEq)]
pub struct BoxItem {
    /// The outer edge.
    pub rect: Rect,
    /// The outer radii, already fitted to the size.
    pub radii: CornerRadii,
    /// The colour within the outer edge.
    pub fill: Color,
    /// The border's width, or 0.
    pub border_width: f32,
    /// The border's colour, drawn over the fill.
    pub border: Color,
    /// Multiplies both colours.
    pub source: Option<Arc<Source>>,
}

/// One step of a [`DisplayList`].
#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    /// Replaces the transform from the following items to the node's own space.
    Transform(DAffine2),
    /// A box.
    Box(BoxItem),
    /// A blurred box.
    Shadow {
        /// The box before blurring.
        rect: Rect,
        /// Its radii.
        radii: CornerRadii,
        /// The standard deviation of the blur.
        sigma: f32,
        /// Its colour.
        color: Color,
    },
    /// A filled or stroked path.
    Path {
        /// The path.
        path: Path,
        /// Its fill rule or stroke.
        style: Style,
        /// What it is painted with.
        brush: Brush,
    },
    /// A mesh.
    Triangles {
        /// The mesh.
        triangles: Triangles,
        /// What its colours are multiplied by.
        brush: Brush,
    },
    /// Text.
    Glyphs {
        /// The glyphs.
        run: GlyphRun,
        /// The start of their baseline.
        origin: DVec2,
        /// What they are painted with.
        brush: Brush,
    },
}

impl Item {
    /// The box around its ink, except for the width of hairlines: see [`DisplayList::hairline_reach`].
    #[inline]
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Transform(_) => Rect::NOTHING,
            Self::Box(item) => item.rect,
            Self::Shadow { rect, sigma, .. } => rect.inflate(3.0 * f64::from(*sigma)),
            Self::Path { path, style: Style::Stroke(stroke), .. } if !stroke.hairline => {
                path.bounds().inflate(stroke.reach())
            }
            Self::Path { path, .. } => path.bounds(),
            Self::Triangles { triangles, .. } => triangles.bounds(),
            Self::Glyphs { run, origin, .. } => run.bounds().translate(*origin),
        }
    }

    fn contains(&self, point: DVec2, to_window: DAffine2) -> bool {
        match self {
            Self::Transform(_) | Self::Shadow { .. } => false,
            Self::Box(item) => item.radii.contains(item.rect, point),
            Self::Path { path, style, .. } => path.contains(style, point, &Projection::from(to_window)),
            Self::Triangles { triangles, .. } => triangles.contains(point),
            Self::Glyphs { .. } => self.bounds().contains(point),
        }
    }
}

/// What a node painted, in order. A [`Canvas`](crate::Canvas) records it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DisplayList(Items);

/// Most nodes paint one thing or nothing, and those need no allocation.
#[derive(Clone, Debug, Default, PartialEq)]
enum Items {
    #[default]
    None,
    One(Item),
    Many {
        items: Vec<Item>,
        bounds: Rect,
    },
}

impl DisplayList {
    /// The items, first painted first.
    #[inline]
    pub fn items(&self) -> &[Item] {
        match &self.0 {
            Items::None => &[],
            Items::One(item) => std::slice::from_ref(item),
            Items::Many { items, .. } => items,
        }
    }

    /// The box around all the ink in the node's own space, except for the width of hairlines.
    #[inline]
    pub fn bounds(&self) -> Rect {
        match &self.0 {
            Items::None => Rect::NOTHING,
            Items::One(item) => item.bounds(),
            Items::Many { bounds, .. } => *bounds,
        }
    }

    /// How many logical pixels hairlines can reach beyond [`DisplayList::bounds`].
    pub fn hairline_reach(&self) -> f64 {
        let reach = |item: &Item| match item {
            Item::Path { style: Style::Stroke(stroke), .. } if stroke.hairline => stroke.reach(),
            _ => 0.0,
        };
        self.items().iter().map(reach).fold(0.0, f64::max)
    }

    /// Whether a point of the node's own space is on a painted shape, even a transparent one. Shadows do not
    /// count. `to_window` gives hairlines their width.
    pub fn contains(&self, point: DVec2, to_window: DAffine2) -> bool {
        let (mut local, mut item_to_window) = (point, to_window);
        self.items().iter().any(|item| {
            if let Item::Transform(transform) = item {
                (local, item_to_window) = (transform.inverse().transform_point2(point), to_window * *transform);
            }
            local.is_finite() && item.contains(local, item_to_window)
        })
    }

    /// Appends an item whose ink is within `bounds` in the node's own space.
    #[inline]
    pub(crate) fn push(&mut self, item: Item, item_bounds: Rect) {
        self.0 = match std::mem::take(&mut self.0) {
            Items::None => Items::One(item),
            Items::One(first) => Items::Many { bounds: first.bounds().union(item_bounds), items: vec![first, item] },
            Items::Many { mut items, bounds } => {
                items.push(item);
                Items::Many { items, bounds: bounds.union(item_bounds) }
            }
        };
    }
}
