//! A clipped view over a container that scrolls and zooms.

mod access;
mod bars;
mod content;
mod flight;
mod gestures;
mod input;
mod motion;
mod moving;
mod style;
mod viewport;

use std::ops::RangeInclusive;

pub(crate) use content::room_for_children;
use glam::{BVec2, DVec2};
pub use style::ScrollStyle;
use thumbtack_paint::{Rect, YAxis};
use thumbtack_tree::{
    AccessContext, Clip, Event, EventContext, Group, Handle, HitContext, LayoutContext, Node, NodeId, NodeMut, Scene,
};
pub use viewport::{Scrolled, Viewport, Zoomed};

use self::{
    bars::Bars,
    content::Content,
    gestures::{Finger, Grip},
    moving::{Motion, Request},
};

/// The zoom stays within this factor of 1, so that no geometry overflows.
const ZOOM_LIMIT: f64 = 1e15;

/// The axes along which a view scrolls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ScrollDirection {
    /// Only sideways.
    Horizontal,
    /// Only up and down.
    Vertical,
    /// Every way.
    #[default]
    Both,
}

/// A clipped view over a container, which the user drags, flings and zooms. Add children to its
/// [`content`](ScrollView::content). It opens at the top left.
///
/// ```
/// # use thumbtack_tree::{Anchors, Scene};
/// # use thumbtack_widgets::{Panel, ScrollView, Scrolling};
/// let mut scene = Scene::new([400.0, 300.0]);
/// let view = scene.add(Scene::ROOT, ScrollView::vertical()).dock(Anchors::STRETCH).handle();
/// let content = scene.node(view).content();
/// scene.add(content, Panel::new()).dock(Anchors::STRETCH_TOP).set_height(2000.0);
///
/// scene.node_mut(view).scroll_to([0.0, 5000.0], false);
/// assert_eq!(scene.node_mut(view).viewport().visible_rect().to_array(), [0.0, 1700.0, 400.0, 300.0]);
/// ```
///
/// A node that makes only what is in view, as [`TableView`](crate::TableView) does, keeps a `ScrollView` as a field
/// and passes its [`Node`] methods on to it.
#[doc(alias("ScrollRect", "UIScrollView", "ScrollArea"))]
#[derive(Debug)]
pub struct ScrollView {
    direction: ScrollDirection,
    bounces: bool,
    zoom_range: (f64, f64),
    wheel_zooms: bool,
    mouse_drags: bool,
    opens_fitted: bool,
    /// From the top left, under either y axis.
    align: DVec2,
    content_rect: Option<Rect>,
    style: ScrollStyle,
    bars: Bars,
    container: Option<Handle<Content>>,

    viewport: Viewport,
    y_axis: YAxis,
    /// What handlers were last told.
    announced: Viewport,
    /// Whether it has never been moved, and so keeps to its opening place as sizes change.
    is_untouched: bool,
    requests: Vec<(Request, bool)>,
    motion: Option<Motion>,
    fingers: Vec<Finger>,
    grip: Option<Grip>,
}

impl Default for ScrollView {
    fn default() -> Self {
        let viewport = Viewport { size: DVec2::ZERO, content: Rect::default(), offset: DVec2::ZERO, zoom: 1.0 };
        Self {
            direction: ScrollDirection::Both,
            bounces: true,
            zoom_range: (1.0, 1.0),
            wheel_zooms: false,
            mouse_drags: true,
            opens_fitted: false,
            align: DVec2::ZERO,
            content_rect: None,
            style: ScrollStyle::default(),
            bars: Bars::default(),
            container: None,
            viewport,
            y_axis: YAxis::Down,
            announced: viewport,
            is_untouched: true,
            requests: Vec::new(),
            motion: None,
            fingers: Vec::new(),
            grip: None,
        }
    }
}

impl ScrollView {
    /// A view that scrolls every way, bounces and does not zoom.
    pub fn new() -> Self {
        Self::default()
    }

    /// A view that scrolls up and down. Its container is as wide as it is.
    pub fn vertical() -> Self {
        Self::new().direction(ScrollDirection::Vertical)
    }

    /// A view that scrolls sideways. Its container is as tall as it is.
    pub fn horizontal() -> Self {
        Self::new().direction(ScrollDirection::Horizontal)
    }

    /// Scrolling along these axes.
    #[must_use]
    pub fn direction(mut self, direction: ScrollDirection) -> Self {
        self.set_direction(direction);
        self
    }

    /// With edges that give and spring back, as they do by default, or with hard ones.
    #[doc(alias = "setBounceable")]
    #[must_use]
    pub fn bounces(self, bounces: bool) -> Self {
        Self { bounces, ..self }
    }

    /// Zooming within this range; see [`ScrollView::set_zoom_range`].
    #[must_use]
    pub fn zoom_range(mut self, range: RangeInclusive<f64>) -> Self {
        self.set_zoom_range(range);
        self
    }

    /// With a wheel that zooms without Control held, as on a map. A trackpad's slide still scrolls.
    #[must_use]
    pub fn wheel_zooms(self, wheel_zooms: bool) -> Self {
        Self { wheel_zooms, ..self }
    }

    /// Whether the mouse's primary button drags the content, as it does by default. Fingers and the middle button
    /// always do.
    #[must_use]
    pub fn mouse_drags(self, mouse_drags: bool) -> Self {
        Self { mouse_drags, ..self }
    }

    /// Zoomed to show all of its content, through any resizing, until it is first moved.
    #[must_use]
    pub fn fitted(self) -> Self {
        Self { opens_fitted: true, ..self }
    }

    /// With content that is smaller than the view at these fractions of the room over, from the top left.
    /// `[0.5, 0.5]` centres it.
    #[must_use]
    pub fn align(self, fractions: impl Into<DVec2>) -> Self {
        Self { align: fractions.into().to_array().map(|share| bounded(share, 0.0, 1.0)).into(), ..self }
    }

    /// With scrollbars where the content overflows, as by default, or with none.
    #[must_use]
    pub fn scrollbars(mut self, shown: bool) -> Self {
        self.bars.are_off = !shown;
        self
    }

    /// With these colours.
    #[must_use]
    pub fn style(self, style: ScrollStyle) -> Self {
        Self { style, ..self }
    }

    /// Over content of this size, from the origin, whatever its children are.
    #[must_use]
    pub fn content_size(self, size: impl Into<DVec2>) -> Self {
        self.content_rect(Rect::from_origin_size(DVec2::ZERO, size))
    }

    /// Over this part of the container's space, whatever its children are.
    #[must_use]
    pub fn content_rect(mut self, rect: impl Into<Rect>) -> Self {
        self.set_content_rect(Some(rect.into()));
        self
    }

    /// The container, to add children to. The view places and sizes it.
    ///
    /// # Panics
    /// If the view was not yet added to a scene.
    #[doc(alias = "getContainer")]
    #[track_caller]
    pub fn content(&self) -> NodeId {
        self.container.expect("a ScrollView has no content node until it is added to a scene").id()
    }

    /// What it showed at the last layout or event. Through a [`NodeMut`], [`Scrolling::viewport`] lays out first.
    pub fn last_viewport(&self) -> Viewport {
        self.viewport
    }

    /// Whether it is being dragged or pinched, or is coasting, bouncing or gliding.
    pub fn is_moving(&self) -> bool {
        self.grip.is_some() || self.motion.is_some()
    }

    /// Changes the axes that it scrolls along.
    pub fn set_direction(&mut self, direction: ScrollDirection) {
        self.direction = direction;
    }

    /// Sets the least and greatest zoom. Both are kept from 1e-15 to 1e15, and the greatest is at least the least.
    pub fn set_zoom_range(&mut self, range: RangeInclusive<f64>) {
        let least = bounded(*range.start(), 1.0 / ZOOM_LIMIT, ZOOM_LIMIT);
        self.zoom_range = (least, bounded(*range.end(), least, ZOOM_LIMIT));
    }

    /// Sets the part of the container's space that it scrolls over. What is in view stays, as far as it can. With
    /// `None`, the default, that is from the origin to the far edges of the children.
    #[doc(alias = "setContentSize")]
    pub fn set_content_rect(&mut self, rect: Option<Rect>) {
        self.content_rect = rect;
    }

    /// Changes its colours.
    pub fn set_style(&mut self, style: ScrollStyle) {
        self.style = style;
    }

    /// The axes along which it scrolls.
    pub fn current_direction(&self) -> ScrollDirection {
        self.direction
    }

    /// Whether it can be pulled past its ends.
    pub fn is_bouncy(&self) -> bool {
        self.bounces
    }

    /// Its least and greatest zoom.
    pub fn current_zoom_range(&self) -> RangeInclusive<f64> {
        self.zoom_range.0..=self.zoom_range.1
    }

    /// Whether a plain wheel zooms it.
    pub fn zooms_by_wheel(&self) -> bool {
        self.wheel_zooms
    }

    /// Whether the mouse can drag its content.
    pub fn drags_by_mouse(&self) -> bool {
        self.mouse_drags
    }

    /// Whether it starts zoomed to fit.
    pub fn opens_fitted(&self) -> bool {
        self.opens_fitted
    }

    /// Where content that is smaller than the view lies.
    pub fn current_align(&self) -> DVec2 {
        self.align
    }

    /// Whether it shows scrollbars.
    pub fn has_scrollbars(&self) -> bool {
        !self.bars.are_off
    }

    /// Its colours and the width of its thumbs.
    pub fn current_style(&self) -> ScrollStyle {
        self.style
    }

    /// Its content's rectangle, unless that follows the children.
    pub fn given_content_rect(&self) -> Option<Rect> {
        self.content_rect
    }

    pub(crate) fn colors(&self) -> &ScrollStyle {
        &self.style
    }

    fn axes(&self) -> BVec2 {
        BVec2::new(self.direction != ScrollDirection::Vertical, self.direction != ScrollDirection::Horizontal)
    }

    fn zooms(&self) -> bool {
        self.zoom_range.0 < self.zoom_range.1
    }

    /// Takes in the sizes of the view and its content, and carries out what the app asked for.
    pub(crate) fn resolve(&mut self, cx: &mut LayoutContext<'_>) {
        let (id, size) = (cx.id(), cx.bounds().size().max(DVec2::ZERO));
        let scene = cx.scene();
        let before = self.viewport;
        self.y_axis = scene.node(id).y_axis();
        (self.viewport.size, self.viewport.content) = (size, self.size_container(scene, id, size));
        self.adapt(before);
        for (request, animated) in std::mem::take(&mut self.requests) {
            if self.carry_out(request, animated).is_none() {
                scene.report(id, "a scroll or zoom to a NaN or an infinity was ignored");
            }
        }
    }

    /// Returns the content rect.
    fn size_container(&mut self, scene: &mut Scene, id: NodeId, view: DVec2) -> Rect {
        if self.content_rect.take_if(|rect| !rect.is_finite()).is_some() {
            scene.report(id, "a content rect with a NaN or an infinity in it was ignored");
        }
        let Some(mut container) = self.container.and_then(|container| scene.get_mut(container)) else {
            return Rect::default();
        };
        let fits = if self.content_rect.is_some() { BVec2::FALSE } else { self.axes() };
        if container.fits != fits {
            container.fits = fits;
        }
        if let Some(rect) = self.content_rect.map(|rect| Rect::from_corners(rect.min, rect.max)) {
            container.set_size(rect.size());
            return rect;
        }
        let mut size = DVec2::select(fits, container.placement().size_delta(), view);
        container.set_size(size);
        // The container is laid out after the view, which is too late for a request to scroll to a new child.
        if !self.requests.is_empty() {
            size = DVec2::select(fits, room_for_children(scene, self.content()), view);
            scene.node_mut(self.content()).set_size(size);
        }
        Rect::from_origin_size(DVec2::ZERO, size)
    }

    /// Moves the container and the thumbs to match the viewport, and tells handlers.
    pub(crate) fn show(&mut self, scene: &mut Scene, id: NodeId) {
        let viewport = self.viewport;
        if let Some(mut container) = self.container.and_then(|container| scene.get_mut(container)) {
            container.set_position(viewport.offset).set_scale(viewport.zoom);
        }
        self.show_bars(scene);
        if self.motion.is_some() {
            scene.request_tick(id);
        }
        let before = std::mem::replace(&mut self.announced, viewport);
        if before.zoom != viewport.zoom {
            scene.emit(id, Zoomed(viewport));
        }
        if before != viewport {
            scene.emit(id, Scrolled(viewport));
        }
    }
}

/// The number within bounds, or the lower bound for a NaN.
pub(crate) fn bounded(value: f64, min: f64, max: f64) -> f64 {
    if value.is_nan() { min } else { value.clamp(min, max) }
}

impl Node for ScrollView {
    fn added(&mut self, id: NodeId, scene: &mut Scene) {
        scene.node_mut(id).set_clip(Clip::BOUNDS);
        self.container = Some(scene.add(id, Content { fits: BVec2::FALSE }).set_scrolls(true).handle());
        let overlay = scene.add(id, Group).handle();
        self.bars.add_to(scene, overlay.id());
    }

    fn layout(&mut self, cx: &mut LayoutContext<'_>) {
        let id = cx.id();
        self.resolve(cx);
        self.show(cx.scene(), id);
    }

    fn hit(&self, point: DVec2, cx: &HitContext<'_>) -> bool {
        cx.bounds().contains(point)
    }

    // Both move the container themselves, so the view is never measured or painted for a scroll.
    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        let id = cx.id();
        if self.respond(event, cx) {
            self.show(cx.scene(), id);
        }
        cx.unchanged();
    }

    fn intercept(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        let id = cx.id();
        if self.watch(event, cx) {
            self.show(cx.scene(), id);
        }
        cx.unchanged();
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        self.describe(cx);
    }

    fn focusable(&self) -> bool {
        true
    }
}

impl AsRef<Self> for ScrollView {
    fn as_ref(&self) -> &Self {
        self
    }
}

/// Reads what a [`ScrollView`], or a node that holds one, shows.
pub trait Scrolling {
    /// What it shows, after every change so far.
    fn viewport(&mut self) -> Viewport;
}

impl<T: Node + AsRef<ScrollView>> Scrolling for NodeMut<'_, T> {
    fn viewport(&mut self) -> Viewport {
        // Any read of geometry lays out first.
        self.size();
        T::as_ref(self).viewport
    }
}
