//! Works out sizes and transforms, parents first.

use glam::DVec2;

use crate::{KnownSize, LayoutContext, Scene, arena::Key, slot::Flags};

/// A child's size can change its parent's layout, which takes another sweep down the tree. Nodes that never
/// agree are stopped after this many.
const SWEEP_LIMIT: usize = 1024;

impl Scene {
    /// Lays out every node that needs it.
    pub(crate) fn flush_layout(&mut self) {
        if self.in_layout || self.layout_queue.is_empty() {
            return;
        }
        self.in_layout = true;
        self.layouts.begin_pass();
        let mut sweeps = 0;
        while !self.layout_queue.is_empty() || self.wake_watchers() {
            sweeps += 1;
            self.revise_answers();
            let mut next_depth = 0;
            while let Some((depth, keys)) = self.layout_queue.take_from(next_depth) {
                for &key in &keys {
                    self.lay_out(key, sweeps <= SWEEP_LIMIT);
                }
                self.layout_queue.recycle(keys);
                next_depth = depth + 1;
            }
            self.steady_nodes();
        }
        self.in_layout = false;
    }

    /// Brings a node's geometry up to date for a read. From inside [`Node::layout`](crate::Node::layout) that
    /// means only it and its ancestors, as other layouts must not run in the middle of that one.
    #[inline]
    pub(crate) fn settle(&mut self, key: Key) {
        if self.in_layout {
            self.revise_answers();
            let ancestry: smallvec::SmallVec<[Key; 32]> = self.nodes.ancestry(key).collect();
            ancestry.into_iter().rev().for_each(|key| self.place(key));
        } else {
            self.flush_layout();
        }
    }

    #[inline]
    fn lay_out(&mut self, key: Key, may_run: bool) {
        if !self.nodes[key].has(Flags::FOR_LAYOUT_PASS) {
            return;
        }
        self.journal.work.nodes_laid_out += 1;
        self.place(key);
        if self.nodes[key].has(Flags::NEEDS_LAYOUT) {
            self.nodes[key].flags -= Flags::NEEDS_LAYOUT;
            let (id, bounds) = (self.nodes.id(key), self.nodes[key].bounds());
            if self.nodes[key].defers() {
                return;
            }
            if may_run {
                self.lend(key, |node, scene| node.layout(&mut LayoutContext { scene, id, bounds }));
                self.revise_answers();
            } else {
                self.report(id, "its layout keeps undoing itself, so it was stopped");
            }
        }
    }

    #[inline]
    fn place(&mut self, key: Key) {
        if !self.nodes[key].has(Flags::NEEDS_PLACING | Flags::NEEDS_MEASURE) {
            return;
        }
        let parent_size = self.parent_size(key);
        let size = self.size_within(key, parent_size);
        let slot = &mut self.nodes[key];
        let resized = std::mem::replace(&mut slot.size, size) != size;
        let translation = slot.solve_translation(parent_size);
        let moved = std::mem::replace(&mut slot.translation, translation) != translation;
        let (parent, anchored) = (slot.parent(), slot.placement.is_anchored());
        if resized {
            self.mark_resized(key);
        }
        if moved {
            self.mark(key, Flags::MOVED);
        }
        self.nodes[key].flags -= Flags::NEEDS_PLACING | Flags::NEEDS_MEASURE;
        if self.nodes[key].has(Flags::HAS_LAYOUT) {
            self.arrange(key);
        }
        let Some(parent) = parent else { return };
        if anchored && let Some(siblings) = &mut self.nodes[parent].children {
            siblings.anchored = true;
        }
        if (resized || moved) && !self.nodes[parent].has(Flags::HOLLOW) {
            self.mark(parent, Flags::NEEDS_LAYOUT);
        }
    }

    #[inline]
    fn size_within(&mut self, key: Key, parent_size: DVec2) -> DVec2 {
        let slot = &mut self.nodes[key];
        let span = slot.placement.span();
        let given = span * parent_size + slot.placement.size_delta;
        let known = KnownSize {
            width: (slot.has(Flags::WIDTH_SET) || span.x != 0.0).then_some(given.x),
            height: (slot.has(Flags::HEIGHT_SET) || span.y != 0.0).then_some(given.y),
        };
        if slot.has(Flags::HAS_LAYOUT) {
            return self.laid_out_size(key, known);
        }
        if known.width.is_some() && known.height.is_some() {
            return given;
        }
        let with_known = |size: DVec2| DVec2::new(known.width.unwrap_or(size.x), known.height.unwrap_or(size.y));
        if !slot.has(Flags::NEEDS_MEASURE) && with_known(slot.size) == slot.size || slot.defers() {
            return if slot.has(Flags::MEASURES) { with_known(slot.size) } else { given };
        }
        let wanted = self.measure_node(key, known);
        self.nodes[key].flags.set(Flags::MEASURES, wanted.is_some());
        if self.nodes[key].has(Flags::HAS_LAYOUT) {
            // It asked about its children, so from now on its answers are kept.
            return self.laid_out_size(key, known);
        }
        wanted.map_or(given, with_known)
    }

    fn mark_resized(&mut self, key: Key) {
        let slot = &self.nodes[key];
        let follows_bounds = slot.clip().is_some() || slot.effects().backdrop_blur > 0.0;
        let followers = slot.children.as_ref().filter(|children| children.anchored);
        let followers: Vec<Key> = followers.map_or_else(Vec::new, |_| slot.child_keys().collect());
        self.mark(key, Flags::NEEDS_LAYOUT | Flags::NEEDS_PAINT);
        if follows_bounds {
            self.mark(key, Flags::RESHAPED);
        }
        for child in followers {
            if self.nodes[child].placement.is_anchored() {
                self.mark(child, Flags::NEEDS_PLACING);
            }
        }
    }
}
