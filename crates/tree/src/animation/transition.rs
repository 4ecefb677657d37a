//! Animating whatever a block of code changes, and noticing what the app sets.

use std::num::NonZeroU32;

use rustc_hash::FxHashSet;

use super::{
    Numbers,
    property::{Kind, PropertyId},
    script::Tween,
};
use crate::{AnyProperty, NodeId, Scene, Timing, arena, arena::Key, slot::Flags};

/// A transition whose block is running.
pub(super) struct Block {
    /// Nodes with later stamps were added within it.
    stamp: NonZeroU32,
    /// A layout that the block happens to trigger is no part of it.
    in_layout: bool,
    seen: FxHashSet<(NodeId, PropertyId)>,
    before: Vec<(NodeId, AnyProperty, Numbers)>,
}

impl Scene {
    /// Runs `change`, and animates what it set from the old values to the new: placement, opacity, blurs, drop
    /// shadows and each node's own [`Node::transitions`](crate::Node::transitions). Nodes that it adds just appear.
    ///
    /// A value that is already on its way to what `change` sets carries on undisturbed, so a layout can place its
    /// children in a transition every time that it runs.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use thumbtack_tree::{Easing, Group, Scene};
    /// let mut scene = Scene::new([400.0, 300.0]);
    /// let card = scene.add(Scene::ROOT, Group).handle();
    /// scene.transition((Duration::from_secs(1), Easing::Linear), |scene| {
    ///     scene.node_mut(card).set_position([100.0, 0.0]).set_opacity(0.0);
    /// });
    /// scene.advance_by(Duration::from_millis(250));
    /// assert_eq!(scene.node(card).placement().position().x, 25.0);
    /// assert_eq!(scene.node(card).effects().opacity, 0.75);
    /// ```
    #[doc(alias("CATransaction", "withAnimation"))]
    pub fn transition<R>(&mut self, timing: impl Into<Timing>, change: impl FnOnce(&mut Self) -> R) -> R {
        self.flush_layout();
        let (stamp, in_layout) = (arena::next_stamp(), self.in_layout);
        self.animator.blocks.push(Block { stamp, in_layout, seen: FxHashSet::default(), before: Vec::new() });
        let result = change(self);
        let (timing, block) = (timing.into(), self.animator.blocks.pop());
        let mut animations = Vec::new();
        for (node, property, old) in block.into_iter().flat_map(|block| block.before) {
            let Some(key) = self.nodes.key(node) else { continue };
            let new = property.read(self, key);
            let track = self.track_of(node, |track| track.property == property.id);
            if new != old || track.as_ref().is_some_and(|track| track.to == new) {
                // The old track goes on, or else hands its velocity to the new one.
                let carries_on = track.is_some_and(|track| {
                    track.overridden = false;
                    track.to == new
                });
                property.write(self, key, old);
                animations.extend((!carries_on).then(|| (node, Tween::new(property, new, timing).animation())));
            } else if let Some(track) = track {
                track.overridden = true;
            }
        }
        for (node, animation) in animations {
            self.animate(node, animation);
        }
        result
    }

    /// Called before the app sets the built-in property of this name.
    #[inline]
    pub(crate) fn will_set(&mut self, key: Key, name: &str) {
        if self.nodes[key].has(Flags::ANIMATED) || !self.animator.blocks.is_empty() {
            self.note_set(key, name);
        }
    }

    /// Called before the app changes the node's own value.
    #[inline]
    pub(crate) fn will_change_value(&mut self, key: Key) {
        if !self.animator.blocks.is_empty() && self.records(key) {
            for property in self.nodes[key].node.transitions() {
                self.remember(key, property);
            }
        }
    }

    #[inline(never)]
    fn note_set(&mut self, key: Key, name: &str) {
        if self.animator.writing == Some(key) {
            return;
        }
        if self.records(key) {
            for property in AnyProperty::set_by(name) {
                self.remember(key, property);
            }
        }
        let tracks = self.animator.nodes.get_mut(&self.nodes.id(key)).into_iter().flat_map(|node| &mut node.tracks);
        tracks.filter(|track| track.property.is_set_by(name)).for_each(|track| track.overridden = true);
    }

    fn records(&self, key: Key) -> bool {
        let covers = |block: &Block| block.in_layout == self.in_layout && self.nodes.id(key).stamp < block.stamp;
        self.animator.writing != Some(key) && self.animator.blocks.last().is_some_and(covers)
    }

    fn remember(&mut self, key: Key, property: AnyProperty) -> Option<()> {
        let node = self.nodes.id(key);
        (property.fits(self, key) && self.animator.blocks.last_mut()?.seen.insert((node, property.id))).then_some(())?;
        let old = property.read(self, key);
        let track = self.track_of(node, |track| track.property == property.id);
        match track.map(|track| (track.serial, track.run, track.is_in_charge(&old), track.to)) {
            Some((serial, run, is_in_charge, _)) if !is_in_charge || !self.is_running(run) => {
                self.end_track(node, serial)
            }
            // Nothing says which part of its own value the block sets. Starting the block from the target tells a
            // property that it left alone from one that it set to where the animation happens to be.
            Some((.., target)) if property.id.kind == Kind::Own => property.write(self, key, target),
            _ => {}
        }
        self.animator.blocks.last_mut()?.before.push((node, property, old));
        Some(())
    }
}
