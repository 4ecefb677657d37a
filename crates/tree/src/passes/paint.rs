//! Repaints nodes and works out how far each subtree reaches, children first.

use thumbtack_paint::{Canvas, Rect};

use crate::{Scene, arena::Key, drawing::ChangeKind, slot::Flags};

impl Scene {
    /// Lays out and paints every node that needs it.
    pub(crate) fn flush(&mut self) {
        self.flush_layout();
        while let Some(keys) = self.paint_queue.take_deepest() {
            self.input.hover.stale = true;
            for &key in &keys {
                self.refresh(key);
            }
            self.paint_queue.recycle(keys);
        }
    }

    #[inline]
    fn refresh(&mut self, key: Key) {
        let slot = &mut self.nodes[key];
        let work = slot.flags & Flags::FOR_PAINT_PASS;
        if work.is_empty() {
            return;
        }
        slot.flags -= work;
        if let Some(children) = &mut slot.children {
            children.tighten();
        }
        if work.contains(Flags::NEEDS_PAINT) && !slot.has(Flags::HOLLOW) && !slot.defers() {
            self.repaint(key);
        }
        let (old, new) = (self.entry(key).map_or(Rect::NOTHING, |entry| entry.reach), self.reach_in_parent(key));
        if work.contains(Flags::RESHAPED) {
            self.record(key, ChangeKind::Reshaped, old, new);
        } else if work.contains(Flags::RECOMPOSED) {
            self.record(key, ChangeKind::Recomposed, old, new);
        } else if work.contains(Flags::MOVED) {
            self.record(key, ChangeKind::Moved, old, new);
        } else if old != new {
            self.record(key, ChangeKind::Grew, Rect::NOTHING, Rect::NOTHING);
        }
        let slot = &self.nodes[key];
        if let (true, Some(parent), index) = (old != new, slot.parent(), slot.entry) {
            if let Some(siblings) = &mut self.nodes[parent].children {
                siblings.set_reach(index, new);
            }
            self.mark(parent, Flags::NEEDS_REACH);
        }
    }

    fn repaint(&mut self, key: Key) {
        self.journal.work.nodes_painted += 1;
        let slot = &mut self.nodes[key];
        let mut canvas = Canvas::new(slot.bounds()).with_y_axis(slot.y_axis()).with_theme(self.themes.of(key).clone());
        slot.node.paint(&mut canvas);
        if canvas.has_read_theme() {
            slot.flags |= Flags::READS_THEME;
        }
        let list = canvas.finish().unwrap_or_else(|error| {
            self.report(self.nodes.id(key), &error);
            *error.rest
        });
        let kept = &mut self.nodes[key].display_list;
        if *kept != list {
            let (old, new) = (kept.bounds(), list.bounds());
            self.hairlines.remove(kept);
            self.hairlines.add(&list);
            *kept = list;
            self.record(key, ChangeKind::Repainted, old, new);
        }
    }

    /// The box, in the node's own space, around its subtree before any blur or shadow.
    #[inline]
    pub(crate) fn content_reach(&self, key: Key) -> Rect {
        let slot = &self.nodes[key];
        let bounds = slot.bounds();
        let mut reach = slot.display_list.bounds();
        if !slot.has(Flags::HOLLOW) && bounds.area() > 0.0 {
            reach = reach.union(bounds);
        }
        if let Some(children) = &slot.children {
            reach = reach.union(children.reach());
        }
        if let Some(clip) = slot.clip() {
            reach = reach.intersection(clip.extent(bounds));
        }
        if let Some((mask, _)) = slot.effects().mask {
            reach = reach.intersection(self.entry(mask.index).map_or(Rect::NOTHING, |entry| entry.reach));
        }
        reach
    }

    /// The box, in the node's own space, around all that its subtree draws, reads or takes hits on.
    #[inline]
    pub(crate) fn reach(&self, key: Key) -> Rect {
        let slot = &self.nodes[key];
        let content = self.content_reach(key);
        let Some(extras) = &slot.extras else { return content };
        let reach = extras.effects.spread(content, slot.y_axis());
        if extras.effects.backdrop_blur > 0.0 {
            let behind = slot.clip().map_or(slot.bounds(), |clip| clip.extent(slot.bounds()));
            reach.union(behind.inflate(3.0 * extras.effects.backdrop_blur))
        } else {
            reach
        }
    }

    #[inline]
    fn reach_in_parent(&self, key: Key) -> Rect {
        let slot = &self.nodes[key];
        let reach = self.reach(key).transform(&slot.to_parent());
        if slot.has(Flags::HIDDEN) || !reach.is_finite() { Rect::NOTHING } else { reach }
    }
}
