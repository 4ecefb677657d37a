//! Describing an animation.

use std::{fmt, rc::Rc, time::Duration};

use smallvec::{SmallVec, smallvec};

use super::Numbers;
use crate::{Animatable, AnyProperty, NodeId, Property, Scene, Spring, Timing};

/// What to animate and when. It is only a description: run it with [`NodeMut::animate`](crate::NodeMut::animate),
/// on as many nodes as you like.
///
/// ```
/// # use std::time::Duration;
/// # use thumbtack_tree::{Animation, Group, Property, Scene, Spring};
/// let mut scene = Scene::new([400.0, 300.0]);
/// let toast = scene.add(Scene::ROOT, Group).handle();
/// let show_and_go = Animation::to(Property::POSITION, [0.0, 40.0], Spring::SNAPPY)
///     .then(Animation::delay(Duration::from_secs(2)))
///     .then(Animation::to(Property::OPACITY, 0.0, Duration::from_millis(300)))
///     .then_call(move |scene| scene.remove(toast));
/// scene.node_mut(toast).animate(show_and_go);
///
/// scene.advance_by(Duration::from_secs(5));
/// assert!(!scene.contains(toast));
/// assert_eq!(scene.next_wake(), None);
/// ```
#[doc(alias("Action", "CAAnimation", "Tween"))]
#[derive(Clone)]
#[must_use = "an animation does nothing until it is run with `animate`"]
pub struct Animation(pub(super) Rc<Step>);

type Ending = Rc<dyn Fn(&mut Scene, bool)>;

#[derive(Clone)]
pub(super) enum Step {
    Tween(Box<Tween>),
    Delay(Duration),
    Sequence(Vec<Animation>),
    Parallel(Vec<Animation>),
    /// `None` is for ever.
    Repeat(Animation, Option<u32>),
    On(Animation, NodeId),
    OnEnd(Animation, Ending),
}

#[derive(Clone)]
pub(super) struct Tween {
    pub property: AnyProperty,
    pub from: Option<Numbers>,
    pub velocity: Option<Numbers>,
    pub to: Numbers,
    pub relative: bool,
    pub timing: Timing,
}

impl Tween {
    pub fn new(property: impl Into<AnyProperty>, to: Numbers, timing: impl Into<Timing>) -> Self {
        Self { property: property.into(), from: None, velocity: None, to, relative: false, timing: timing.into() }
    }

    pub fn animation(self) -> Animation {
        Animation::new(Step::Tween(Box::new(self)))
    }
}

impl Animation {
    fn new(step: Step) -> Self {
        Self(Rc::new(step))
    }

    /// Whether it calls no code and names no other node.
    pub(super) fn keeps_to_itself(&self) -> bool {
        let mut waiting: SmallVec<[&Self; 4]> = smallvec![self];
        while let Some(animation) = waiting.pop() {
            match &*animation.0 {
                Step::Tween(_) | Step::Delay(_) => {}
                Step::Sequence(parts) | Step::Parallel(parts) => waiting.extend(parts),
                Step::Repeat(body, _) => waiting.push(body),
                Step::On(..) | Step::OnEnd(..) => return false,
            }
        }
        true
    }

    /// Takes a property from wherever it is to a value. It takes over from any animation of that property, and a
    /// spring keeps that one's velocity.
    #[doc(alias("MoveTo", "ScaleTo", "RotateTo", "FadeTo", "TintTo"))]
    pub fn to<V: Animatable, T: ?Sized + 'static>(
        property: Property<V, T>,
        value: impl Into<V>,
        timing: impl Into<Timing>,
    ) -> Self {
        Tween::new(property, value.into().to_numbers(), timing).animation()
    }

    /// Adds an amount to a property. If it takes over from another animation, it adds to that one's target.
    #[doc(alias("MoveBy", "RotateBy"))]
    pub fn by<V: Animatable + std::ops::Add, T: ?Sized + 'static>(
        property: Property<V, T>,
        amount: impl Into<V>,
        timing: impl Into<Timing>,
    ) -> Self {
        Tween { relative: true, ..Tween::new(property, amount.into().to_numbers(), timing) }.animation()
    }

    /// Jumps to one value and goes to another.
    pub fn between<V: Animatable, T: ?Sized + 'static>(
        property: Property<V, T>,
        from: impl Into<V>,
        to: impl Into<V>,
        timing: impl Into<Timing>,
    ) -> Self {
        let (from, velocity) = (Some(from.into().to_numbers()), Some(Numbers::default()));
        Tween { from, velocity, ..Tween::new(property, to.into().to_numbers(), timing) }.animation()
    }

    /// Springs to a value, starting at this velocity per second, such as that of a drag that has just ended.
    pub fn thrown<V: Animatable + std::ops::Add, T: ?Sized + 'static>(
        property: Property<V, T>,
        value: impl Into<V>,
        velocity: impl Into<V>,
        spring: Spring,
    ) -> Self {
        let velocity = Some(velocity.into().to_numbers());
        Tween { velocity, ..Tween::new(property, value.into().to_numbers(), spring) }.animation()
    }

    /// Does nothing for a while. The loop sleeps through it.
    #[doc(alias = "DelayTime")]
    pub fn delay(duration: Duration) -> Self {
        Self::new(Step::Delay(duration))
    }

    /// Calls a function, which may change the scene in any way.
    #[doc(alias = "CallFunc")]
    pub fn call(call: impl Fn(&mut Scene) + 'static) -> Self {
        Self::delay(Duration::ZERO).on_end(move |scene, finished| {
            if finished {
                call(scene);
            }
        })
    }

    /// Each in turn, starting at the very moment that the last one ended. If one is interrupted the rest are dropped.
    pub fn sequence(steps: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Step::Sequence(steps.into_iter().collect()))
    }

    /// All at once, until the last has ended. If one is interrupted the others go on, but the whole does not count
    /// as finished.
    #[doc(alias("Spawn", "CAAnimationGroup"))]
    pub fn parallel(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Step::Parallel(parts.into_iter().collect()))
    }

    /// This, and then `next`.
    pub fn then(mut self, next: Self) -> Self {
        let Step::Sequence(steps) = Rc::make_mut(&mut self.0) else { return Self::sequence([self, next]) };
        steps.push(next);
        self
    }

    /// This, and then a [call](Animation::call) if it finished.
    #[doc(alias = "completion")]
    pub fn then_call(self, call: impl Fn(&mut Scene) + 'static) -> Self {
        self.then(Self::call(call))
    }

    /// This and `other` at once.
    pub fn with(mut self, other: Self) -> Self {
        let Step::Parallel(parts) = Rc::make_mut(&mut self.0) else { return Self::parallel([self, other]) };
        parts.push(other);
        self
    }

    /// This, so many times over.
    pub fn repeat(self, times: u32) -> Self {
        Self::new(Step::Repeat(self, Some(times)))
    }

    /// This, again and again until it is stopped or its node is removed.
    #[doc(alias = "RepeatForever")]
    pub fn forever(self) -> Self {
        Self::new(Step::Repeat(self, None))
    }

    /// This, but of another node than the one that the whole is run on.
    #[doc(alias = "TargetedAction")]
    pub fn on(self, node: impl Into<NodeId>) -> Self {
        Self::new(Step::On(self, node.into()))
    }

    /// Calls a function when this ends in any way: with true if it finished, and false if it was interrupted or
    /// stopped or its node was removed.
    pub fn on_end(self, call: impl Fn(&mut Scene, bool) + 'static) -> Self {
        Self::new(Step::OnEnd(self, Rc::new(call)))
    }
}

impl fmt::Debug for Animation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Animation").finish_non_exhaustive()
    }
}
