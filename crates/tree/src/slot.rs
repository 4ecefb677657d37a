//! All that the scene keeps for one node. A scene may hold millions, so rare fields are out of line.

use std::{any::TypeId, num::NonZeroU32, sync::Arc};

use glam::{BVec2, DAffine2, DMat2, DVec2};
use thumbtack_paint::{DisplayList, Rect, YAxis};

use crate::{Clip, CursorIcon, Effects, Group, Node, Placement, arena::Key, children::Children, input::Handler};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Flags: u32 {
        const HIDDEN = 1;
        /// The node's own y axis points up, by its own choice or by inheritance.
        const Y_UP = 1 << 1;
        /// It chose its y axis.
        const OWN_AXIS = 1 << 2;
        /// Its y axis differs from its parent's.
        const FLIPPED = 1 << 3;
        /// Its width, or height, was set, so measuring does not decide it.
        const WIDTH_SET = 1 << 4;
        const HEIGHT_SET = 1 << 5;
        const NO_SNAP = 1 << 6;
        const SCROLLS = 1 << 7;
        /// A plain group: its own rectangle takes no hits, so it is no part of its reach.
        const HOLLOW = 1 << 8;
        /// `measure` gave an answer the last time it was asked.
        const MEASURES = 1 << 9;
        const IGNORES_HITS = 1 << 10;
        /// It was disabled itself.
        const OWN_DISABLED = 1 << 11;
        /// It or an ancestor was.
        const DISABLED = 1 << 12;
        const FOCUSABLE = 1 << 13;
        const SKIPS_TAB = 1 << 14;
        /// A container that it is in leaves it to its own placement.
        const OUT_OF_FLOW = 1 << 15;
        /// Its extras have layout state.
        const HAS_LAYOUT = 1 << 19;

        const NEEDS_PLACING = 1 << 16;
        const NEEDS_MEASURE = 1 << 17;
        const NEEDS_LAYOUT = 1 << 18;
        const FOR_LAYOUT_PASS = Self::NEEDS_PLACING.bits() | Self::NEEDS_MEASURE.bits() | Self::NEEDS_LAYOUT.bits();

        const NEEDS_PAINT = 1 << 20;
        const NEEDS_REACH = 1 << 21;
        const MOVED = 1 << 22;
        const RECOMPOSED = 1 << 23;
        const RESHAPED = 1 << 24;
        const FOR_PAINT_PASS = 0b11111 << 20;
        /// The work that follows a change to the node's own value.
        const VALUE_CHANGED = Self::NEEDS_MEASURE.bits() | Self::NEEDS_LAYOUT.bits() | Self::NEEDS_PAINT.bits();

        /// One of its own methods has its value, so the passes must not call it.
        const LENT = 1 << 25;
        /// A pass went by while it was lent.
        const MISSED_PASS = 1 << 26;
        /// An animation is moving one of its properties.
        const ANIMATED = 1 << 27;
        /// That property is part of its placement, so its subtree does not snap.
        const GLIDES = 1 << 28;
        /// A node made it while being added or laid out.
        const PART = 1 << 30;
        /// Its paint or its layout has read the theme.
        const READS_THEME = 1 << 31;
    }
}

const NO_PARENT: Key = Key::MAX;

pub(crate) struct Slot {
    /// `None` while the slot is free.
    pub stamp: Option<NonZeroU32>,
    pub flags: Flags,
    pub parent_key: Key,
    /// Its place in the parent's [`Children`].
    pub entry: u32,
    /// Greater than the parent's, which is all that the passes need to order their work.
    pub depth: u32,
    pub z_order: i32,
    pub placement: Placement,
    /// The real size, as of the last layout.
    pub size: DVec2,
    /// The translation of [`Slot::to_parent`], as of the last layout.
    pub translation: DVec2,
    pub children: Option<Box<Children>>,
    pub extras: Option<Box<Extras>>,
    pub node: Box<dyn Node>,
    pub display_list: DisplayList,
}

#[derive(Default)]
pub(crate) struct Extras {
    pub name: Option<Arc<str>>,
    pub clip: Option<Clip>,
    pub effects: Effects,
    pub handlers: Vec<Handler>,
    pub cursor: Option<CursorIcon>,
    pub tab_index: i32,
    pub hit_margin: f64,
    pub layout: Option<Box<crate::layout::LayoutState>>,
    pub accessible: Option<Box<crate::accessibility::Overrides>>,
}

impl Slot {
    #[inline]
    pub fn new<T: Node>(node: T) -> Self {
        let mut flags = match node.y_axis() {
            None => Flags::empty(),
            Some(YAxis::Down) => Flags::OWN_AXIS,
            Some(YAxis::Up) => Flags::OWN_AXIS | Flags::Y_UP,
        };
        flags.set(Flags::HOLLOW, TypeId::of::<T>() == TypeId::of::<Group>());
        flags.set(Flags::FOCUSABLE, node.focusable());
        Self {
            stamp: None,
            flags,
            parent_key: NO_PARENT,
            entry: 0,
            depth: 0,
            z_order: 0,
            placement: Placement::default(),
            size: DVec2::ZERO,
            translation: DVec2::ZERO,
            children: None,
            extras: None,
            node: Box::new(node),
            display_list: DisplayList::default(),
        }
    }

    #[inline]
    pub fn has(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }

    /// Whether a pass must skip the node's own method for now. It runs once the node is back.
    #[inline]
    pub fn defers(&mut self) -> bool {
        let lent = self.has(Flags::LENT);
        if lent {
            self.flags |= Flags::MISSED_PASS;
        }
        lent
    }

    #[inline]
    pub fn parent(&self) -> Option<Key> {
        (self.parent_key != NO_PARENT).then_some(self.parent_key)
    }

    pub fn take_parent(&mut self) -> Option<Key> {
        let parent = self.parent();
        self.parent_key = NO_PARENT;
        parent
    }

    #[inline]
    pub fn y_axis(&self) -> YAxis {
        if self.has(Flags::Y_UP) { YAxis::Up } else { YAxis::Down }
    }

    /// The axis that the node's placement is read along.
    pub fn parent_y_axis(&self) -> YAxis {
        if self.has(Flags::Y_UP) != self.has(Flags::FLIPPED) { YAxis::Up } else { YAxis::Down }
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::from_origin_size(self.placement.bounds_origin(), self.size)
    }

    /// The size delta, with the last measured size along each axis that measuring decides.
    pub fn size_delta_in_use(&self) -> DVec2 {
        let unset = BVec2::new(!self.has(Flags::WIDTH_SET), !self.has(Flags::HEIGHT_SET));
        let measured = unset & self.placement.span().cmpeq(DVec2::ZERO) & BVec2::splat(self.has(Flags::MEASURES));
        DVec2::select(measured, self.size, self.placement.size_delta)
    }

    /// The anchor point, in the node's own space.
    #[inline]
    pub fn pivot(&self) -> DVec2 {
        let pivot = self.placement.anchor_point() * self.size;
        let flipped = self.has(Flags::FLIPPED);
        self.placement.bounds_origin() + if flipped { pivot.with_y(self.size.y - pivot.y) } else { pivot }
    }

    #[inline]
    pub fn linear(&self) -> DMat2 {
        let linear = self.placement.linear();
        if self.has(Flags::FLIPPED) { DMat2::from_cols(linear.x_axis, -linear.y_axis) } else { linear }
    }

    /// Where the anchor point is in the parent.
    #[inline]
    pub fn pin(&self, parent_size: DVec2) -> DVec2 {
        match self.flow_rect() {
            Some(rect) => rect.origin + self.placement.anchor_point() * rect.size,
            None => self.placement.pin(parent_size, self.size),
        }
    }

    /// The translation that puts the anchor point on the pin.
    #[inline]
    pub fn solve_translation(&self, parent_size: DVec2) -> DVec2 {
        self.pin(parent_size) + self.placement.transform().translation - self.linear() * self.pivot()
    }

    #[inline]
    pub fn to_parent(&self) -> DAffine2 {
        DAffine2::from_mat2_translation(self.linear(), self.translation)
    }

    pub fn extras_mut(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    #[inline]
    pub fn clip(&self) -> Option<&Clip> {
        self.extras.as_ref()?.clip.as_ref()
    }

    #[inline]
    pub fn effects(&self) -> &Effects {
        self.extras.as_ref().map_or(&Effects::NONE, |extras| &extras.effects)
    }

    pub fn child_keys(&self) -> impl Iterator<Item = Key> {
        self.children.iter().flat_map(|children| children.entries()).map(|entry| entry.id.index)
    }
}
