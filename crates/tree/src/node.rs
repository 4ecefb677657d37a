//! The trait that every node type implements.

use std::any::Any;

use glam::{DAffine2, DVec2};
use thumbtack_paint::{Canvas, DisplayList, Rect, Theme, YAxis};

use crate::{AnyProperty, Event, EventContext, NodeId, Scene, slot::Flags};

/// What makes one type of node differ from another. Every method has a default, so a painted node is one method.
///
/// The scene calls these only when something that they depend on has changed. Any mutable access through a
/// [`NodeMut`](crate::NodeMut) counts as a change, so there is nothing to invalidate by hand.
///
/// ```
/// use thumbtack_paint::{Canvas, Color, FillRule, Path};
/// use thumbtack_tree::{Node, Scene};
///
/// struct Dot(Color);
///
/// impl Node for Dot {
///     fn paint(&self, canvas: &mut Canvas) {
///         let bounds = canvas.bounds();
///         canvas.fill(&Path::circle(bounds.center(), bounds.size().x / 2.0), FillRule::NonZero, self.0);
///     }
/// }
///
/// let mut scene = Scene::new([100.0, 100.0]);
/// let dot = scene.add(Scene::ROOT, Dot(Color::BLACK)).set_size([40.0, 40.0]).handle();
/// assert_eq!(scene.hit_test([20.0, 20.0]), Some(dot.id()));
/// assert_eq!(scene.hit_test([2.0, 2.0]), None);
/// ```
#[allow(unused_variables)]
pub trait Node: Any {
    /// Runs once, as the node is added, to make the children that are parts of it and to set it up. Its own value is
    /// lent out as `self` meanwhile, so reach it only by `id`, and do not remove it.
    fn added(&mut self, id: NodeId, scene: &mut Scene) {}

    /// Takes from the theme what [`Node::measure`] needs, such as a font size. It runs as the node is added and
    /// whenever its theme changes. Return whether anything changed, to be measured, laid out and painted again. Paint
    /// and layout need not use this, as their contexts give the theme.
    fn restyle(&mut self, theme: &Theme) -> bool {
        false
    }

    /// The size that the content wants, given the sides that are already decided. A node that answers takes
    /// that size along each axis where its size was never set and its anchors do not stretch it.
    fn measure(&mut self, known: KnownSize) -> Option<DVec2> {
        None
    }

    /// Like [`Node::measure`], for a node whose size depends on its children's. It runs again when one that it asked
    /// about changes size. Write one of the two.
    fn measure_children(&mut self, known: KnownSize, cx: &mut crate::MeasureContext<'_>) -> Option<DVec2> {
        self.measure(known)
    }

    /// The least width that the content fits in, such as a text's longest word. A container does not shrink it
    /// further. With `None` that is its measured width.
    fn min_width(&mut self) -> Option<f64> {
        None
    }

    /// How far below its top its first line of text sits, at this size. With `None` that is its bottom.
    fn baseline(&mut self, size: DVec2) -> Option<f64> {
        None
    }

    /// Places the children. It runs when the node or its size has changed, and when a child has come, gone,
    /// moved or changed size.
    fn layout(&mut self, cx: &mut LayoutContext<'_>) {}

    /// Paints the node in its own space. It runs when the node or its bounds have changed, and never for a move.
    fn paint(&self, canvas: &mut Canvas) {}

    /// Whether a point of the node's own space is on it. The default is the true shape of what it painted.
    /// Only points within the node's bounds or the box around its paint are sure to be offered. To take hits beside
    /// the paint too, [set a margin](crate::NodeMut::set_hit_margin).
    fn hit(&self, point: DVec2, cx: &HitContext<'_>) -> bool {
        cx.is_painted(point)
    }

    /// Responds to an event that is for the node or has bubbled up from a descendant. Positions are in its own space.
    ///
    /// The node is measured, laid out and painted again afterwards, unless it says that it is
    /// [unchanged](EventContext::unchanged). After a pointer move that it did not handle, it is only painted. A paint
    /// that gives the same picture draws nothing.
    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        cx.unchanged();
    }

    /// The capture phase: like [`Node::event`], but on the way down, before any descendant is told.
    fn intercept(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        cx.unchanged();
    }

    /// Describes the node to screen readers, and to tests. It runs only while one is reading, when the node has changed.
    /// A node that sets no role is decoration and is left out. Requests come back as
    /// [`AccessAction`](crate::AccessAction) events.
    fn accessibility(&self, cx: &mut crate::AccessContext<'_>) {}

    /// Whether a node of this type starts out able to have the keyboard focus.
    fn focusable(&self) -> bool {
        false
    }

    /// Where its caret is, in its own space, if it takes text. While it has the focus, this turns the input method
    /// on and places the candidate box.
    fn ime_area(&self) -> Option<Rect> {
        None
    }

    /// The properties of its own that a [transition](Scene::transition) animates, such as its colours.
    fn transitions(&self) -> Vec<AnyProperty> {
        Vec::new()
    }

    /// The y axis that a node of this type starts with. `None` inherits the parent's.
    fn y_axis(&self) -> Option<YAxis> {
        None
    }

    /// The type's name, for tools and messages.
    fn type_name(&self) -> &'static str {
        let path = std::any::type_name::<Self>().split('<').next().unwrap_or_default();
        path.rsplit("::").next().unwrap_or_default()
    }
}

/// A node that only holds other nodes. It paints nothing and takes no hits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Group;

impl Node for Group {}

/// The sides of a node that are decided before it is measured.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KnownSize {
    /// The width, unless the node may choose it.
    pub width: Option<f64>,
    /// The height, unless the node may choose it.
    pub height: Option<f64>,
}

/// What [`Node::layout`] works with.
pub struct LayoutContext<'a> {
    pub(crate) scene: &'a mut Scene,
    pub(crate) id: NodeId,
    pub(crate) bounds: Rect,
}

impl LayoutContext<'_> {
    /// The node being laid out.
    pub fn id(&self) -> NodeId {
        self.id
    }

    /// Its rectangle, in its own space.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The scene, to add, remove and place children. The node's own value is lent out as `self` meanwhile, so
    /// reach the node only by its [`LayoutContext::id`].
    pub fn scene(&mut self) -> &mut Scene {
        self.scene
    }

    /// Paints the node again, because laying it out changed how it looks.
    pub fn repaint(&mut self) {
        if let Some(key) = self.scene.nodes.key(self.id) {
            self.scene.mark(key, Flags::NEEDS_PAINT);
        }
    }
}

/// What [`Node::hit`] works with.
pub struct HitContext<'a> {
    pub(crate) display_list: &'a DisplayList,
    pub(crate) bounds: Rect,
    pub(crate) to_window: DAffine2,
}

impl HitContext<'_> {
    /// The node's rectangle, in its own space.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// From the node's own space to the window's, for tolerances in screen pixels.
    pub fn to_window(&self) -> DAffine2 {
        self.to_window
    }

    /// Whether the point is on a shape that the node painted, even a transparent one.
    pub fn is_painted(&self, point: DVec2) -> bool {
        self.display_list.contains(point, self.to_window)
    }
}
