//! One property of one node on its way to a value.

use std::{array::from_fn, time::Duration};

use super::{
    Numbers,
    property::{Kind, PropertyId},
    script::Tween,
};
use crate::{AnimationId, AnyProperty, NodeId, Scene, Timing, slot::Flags};

pub(super) struct Track {
    pub serial: u64,
    pub run: AnimationId,
    pub property: PropertyId,
    from: Numbers,
    pub to: Numbers,
    velocity: Numbers,
    timing: Timing,
    start: Duration,
    length: Duration,
    /// Whether the app has set the built-in property since.
    pub overridden: bool,
    /// What an own property read as after the last frame. If that changes, the app has set it.
    written: Numbers,
}

impl Track {
    fn value(&self, time: Duration) -> Numbers {
        let elapsed = time.saturating_sub(self.start);
        match self.timing {
            _ if elapsed >= self.length => self.to,
            _ if elapsed.is_zero() => self.from,
            Timing::Eased(_, easing) => {
                let way = easing.at(elapsed.div_duration_f64(self.length));
                from_fn(|i| self.from[i] + (self.to[i] - self.from[i]) * way)
            }
            Timing::Spring(spring) => {
                let solution = spring.solution(elapsed.as_secs_f64());
                from_fn(|i| self.to[i] + solution(self.from[i] - self.to[i], self.velocity[i]).0)
            }
        }
    }

    fn velocity(&self, time: Duration) -> Numbers {
        let elapsed = time.saturating_sub(self.start);
        match self.timing {
            _ if elapsed >= self.length => Numbers::default(),
            Timing::Eased(..) => {
                const STEP: Duration = Duration::from_millis(1);
                let (before, after) = (self.value(time.saturating_sub(STEP)), self.value(time.saturating_add(STEP)));
                from_fn(|i| (after[i] - before[i]) / (2.0 * STEP.as_secs_f64()))
            }
            Timing::Spring(spring) => {
                let solution = spring.solution(elapsed.as_secs_f64());
                from_fn(|i| solution(self.from[i] - self.to[i], self.velocity[i]).1)
            }
        }
    }

    /// Whether the property, which reads as `current`, is still this track's to move.
    pub fn is_in_charge(&self, current: &Numbers) -> bool {
        !self.overridden && (self.property.kind != Kind::Own || self.written == *current)
    }
}

impl Scene {
    pub(super) fn track_of(&mut self, node: NodeId, wanted: impl Fn(&Track) -> bool) -> Option<&mut Track> {
        self.animator.nodes.get_mut(&node)?.tracks.iter_mut().find(|track| wanted(track))
    }

    /// Starts a track in place of any for the same property, and returns its serial.
    pub(super) fn start_track(
        &mut self,
        run: AnimationId,
        node: NodeId,
        tween: &Tween,
        start: Duration,
    ) -> Option<u64> {
        let (key, Tween { property, timing, .. }) = (self.nodes.key(node)?, tween);
        let name = property.id.name;
        if !property.fits(self, key) {
            self.report(node, format_args!("it was not animated, as the property {name:?} is of another node type"));
            return None;
        }
        let current = property.read(self, key);
        let old = self.track_of(node, |track| track.property == property.id).filter(|old| old.is_in_charge(&current));
        // A side has two sets of numbers, real and less the anchors' span, so only its velocity carries over.
        let same_numbers = old.as_deref().filter(|old| !old.property.is_set_by("size"));
        let from = tween.from.or(same_numbers.map(|old| old.value(start))).unwrap_or(current);
        let base = same_numbers.map_or(from, |old| old.to);
        let to = if tween.relative { from_fn(|i| base[i] + tween.to[i]) } else { tween.to };
        let velocity = tween.velocity.or(old.map(|old| old.velocity(start))).unwrap_or_default();
        if ![from, to, velocity].as_flattened().iter().all(|number| number.is_finite()) {
            self.report(node, format_args!("an animation of its {name} with a NaN or an infinity in it was ignored"));
            return None;
        }
        let length = match timing {
            Timing::Eased(length, _) => *length,
            Timing::Spring(spring) => spring.settling_time(&from_fn(|i| from[i] - to[i]), &velocity),
        };
        let (serial, property, timing) = (self.animator.next_serial(), property.id, *timing);
        let tracks = &mut self.animator.edit(node).tracks;
        tracks.retain(|track| !track.property.overlaps(property));
        tracks.reserve_exact(1);
        let (overridden, written) = (false, current);
        tracks.push(Track { serial, run, property, from, to, velocity, timing, start, length, overridden, written });
        self.nodes[key].flags |= Flags::ANIMATED;
        Some(serial)
    }

    /// Sets the property for this time, and returns when the track ends. `None` if it has lost the property.
    pub(super) fn step_track(
        &mut self,
        node: NodeId,
        serial: u64,
        property: &AnyProperty,
        now: Duration,
    ) -> Option<Duration> {
        let (key, is_own) = (self.nodes.key(node)?, property.id.kind == Kind::Own);
        let current = if is_own { property.read(self, key) } else { Numbers::default() };
        let track = self.track_of(node, |track| track.serial == serial).filter(|track| track.is_in_charge(&current))?;
        let (value, end) = (track.value(now), track.start.saturating_add(track.length));
        property.write(self, key, value);
        if is_own {
            let written = property.read(self, key);
            self.track_of(node, |track| track.serial == serial)?.written = written;
        }
        Some(end)
    }

    pub(super) fn end_track(&mut self, node: NodeId, serial: u64) {
        self.animator.edit(node).tracks.retain(|track| track.serial != serial);
    }
}
