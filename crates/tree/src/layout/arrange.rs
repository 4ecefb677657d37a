//! Making a node a container, and giving its children their rectangles.

use std::rc::Rc;

use glam::DVec2;
use thumbtack_paint::YAxis;

use super::{Container, Layout, memo::Epoch};
use crate::{Animatable, Animation, NodeMut, Property, Scene, Timing, arena::Key, drawing::Order, slot::Flags};

/// The name of [`Property::FLOW_RECT`].
pub(super) const FLOW_RECT: &str = "flow rect";

/// Where a container puts an item, before the item's rotation and scale. Moving it leaves every bit of its size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct FlowRect {
    pub origin: DVec2,
    pub size: DVec2,
}

impl Animatable for FlowRect {
    fn to_numbers(self) -> [f64; 8] {
        [self.origin.x, self.origin.y, self.size.x, self.size.y].to_numbers()
    }

    fn from_numbers([x, y, width, height, ..]: [f64; 8]) -> Self {
        Self { origin: DVec2::new(x, y), size: DVec2::new(width, height).max(DVec2::ZERO) }
    }
}

impl<T: ?Sized> NodeMut<'_, T> {
    /// Makes it a container, which gives its children their places and sizes. It is placed like any node, and fits
    /// them along each axis where its size was never set. Its y axis points down unless it chose one.
    ///
    /// ```
    /// # use thumbtack_tree::{Flex, Group, Scene};
    /// let mut scene = Scene::new([800.0, 600.0]);
    /// let list = scene.add(Scene::ROOT, Group).set_layout(Flex::column().gap(8.0).padding(16.0)).handle();
    /// scene.add(list, Group).set_size([100.0, 20.0]);
    /// let second = scene.add(list, Group).set_height(30.0).handle();
    /// assert_eq!(scene.node_mut(second).frame().to_array(), [16.0, 44.0, 100.0, 30.0]);
    /// assert_eq!(scene.node_mut(list).size().to_array(), [132.0, 90.0]);
    /// ```
    pub fn set_layout(&mut self, layout: impl Into<Layout>) -> &mut Self {
        let layout = layout.into();
        if !self.accepts("layout", layout.is_finite()) {
            return self;
        }
        let container = Container { layout: Rc::new(layout), items: None, arranged: None };
        if self.slot_mut().layout_mut().container.replace(container).is_none() {
            for child in self.slot().child_keys().collect::<Vec<_>>() {
                let arrival = self.scene.entry(child).map_or(0, |entry| entry.order().arrival);
                self.scene.nodes[child].layout_mut().arrival = arrival;
            }
        }
        self.scene.doubt(self.key, Epoch::MAX);
        if self.slot().has(Flags::OWN_AXIS) { self } else { self.set_y_axis(YAxis::Down) }
    }

    /// Stops it being a container. Its children go back to their own positions and sizes.
    pub fn remove_layout(&mut self) -> &mut Self {
        if self.slot().container().is_some() {
            self.slot_mut().layout_mut().container = None;
            for child in self.slot().child_keys().collect::<Vec<_>>() {
                self.scene.left_layout(child, self.key);
            }
            self.scene.doubt(self.key, Epoch::MAX);
        }
        self
    }

    /// Moves an item that is on its way to the rectangle that it was given.
    pub(crate) fn show_in_flow(&mut self, rect: FlowRect) {
        if self.slot().flow_rect().is_some() {
            self.slot_mut().layout_mut().shown = Some(rect);
            self.scene.mark(self.key, Flags::NEEDS_PLACING);
        }
    }
}

impl Scene {
    /// If the node is a container, makes its children's rectangles right for its size.
    pub(crate) fn arrange(&mut self, key: Key) {
        let (size, y_axis, now) = (self.nodes[key].size, self.nodes[key].y_axis(), self.layouts.epoch);
        let Some(container) = &mut self.nodes[key].layout_mut().container else { return };
        if container.arranged.is_some_and(|(old_size, old_axis, _)| (old_size, old_axis) == (size, y_axis)) {
            return;
        }
        container.arranged = Some((size, y_axis, now));
        let timing = container.layout.timing;
        let rects = self.nested(key, |scene| scene.solve_rects(key, size)).unwrap_or_default();
        for (&item, mut rect) in self.items_of(key).iter().zip(rects) {
            if y_axis == YAxis::Up {
                rect.origin.y = size.y - rect.origin.y - rect.size.y;
            }
            self.send_to(item, rect, timing);
        }
    }

    fn send_to(&mut self, item: Key, rect: FlowRect, timing: Option<Timing>) {
        let (state, frames) = (self.nodes[item].layout_mut(), self.layouts.frames);
        match (state.target.replace(rect), timing) {
            (Some(old), _) if old == rect => {}
            (Some(_), Some(timing)) if state.put_at < frames => {
                self.animate(self.nodes.id(item), Animation::to(Property::FLOW_RECT, rect, timing));
            }
            _ => {
                (state.shown, state.put_at) = (Some(rect), frames);
                self.will_set(item, FLOW_RECT);
                self.mark(item, Flags::NEEDS_PLACING);
            }
        }
    }

    /// The children that are in a container's flow, in order.
    pub(super) fn items_of(&mut self, key: Key) -> Rc<[Key]> {
        if let Some(items) = self.nodes[key].container().and_then(|container| container.items.clone()) {
            return items;
        }
        let entries = self.nodes[key].children.iter().flat_map(|children| children.entries());
        let children = entries.filter(|entry| entry.order() != Order::MASK).map(|entry| entry.id.index);
        let mut items: Vec<_> =
            children.filter(|&key| !self.nodes[key].has(Flags::HIDDEN | Flags::OUT_OF_FLOW)).collect();
        items.sort_by_key(|&key| self.nodes[key].layout().map(|state| (state.item.order, state.arrival)));
        let items = Rc::<[Key]>::from(items);
        if let Some(container) = &mut self.nodes[key].layout_mut().container {
            container.items = Some(items.clone());
        }
        items
    }
}
