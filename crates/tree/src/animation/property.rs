//! The things about a node that can be animated.

use std::{any::Any, fmt, rc::Rc};

use glam::{DAffine2, DVec2};
use thumbtack_paint::Shadow;

use super::{Animatable, Numbers};
use crate::{Anchors, Node, NodeMut, Scene, arena::Key, slot::Flags};

/// A value of type `V` that a node of type `T` has: a name, a getter and a setter. The constants here are those that
/// every node has, and a node type offers its own:
///
/// ```
/// use thumbtack_tree::{Node, Property};
///
/// struct Dial {
///     angle: f64,
/// }
///
/// impl Dial {
///     const ANGLE: Property<f64, Self> = Property::new("angle", |dial| dial.angle, |dial, angle| dial.angle = angle);
/// }
///
/// impl Node for Dial {}
/// ```
pub struct Property<V, T: ?Sized = dyn Node> {
    id: PropertyId,
    fits: fn(&dyn Any) -> bool,
    get: fn(&mut NodeMut<'_, T>) -> V,
    set: fn(&mut NodeMut<'_, T>, V),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PropertyId {
    /// For a built-in property, it is what the setter calls it.
    pub name: &'static str,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Placement,
    Effect,
    /// Part of the node's own value.
    Own,
}

impl PropertyId {
    /// Whether the built-in setter for `name` changes this property.
    pub fn is_set_by(self, name: &str) -> bool {
        let by_axis = matches!((self.name, name), ("size", "width" | "height") | ("width" | "height", "size"));
        self.kind != Kind::Own && (self.name == name || by_axis)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self == other || other.kind != Kind::Own && self.is_set_by(other.name)
    }
}

impl<V, T: Node> Property<V, T> {
    /// A property of a node type. Its name must differ from those of the type's other properties.
    pub const fn new(name: &'static str, get: fn(&mut NodeMut<'_, T>) -> V, set: fn(&mut NodeMut<'_, T>, V)) -> Self {
        Self { id: PropertyId { name, kind: Kind::Own }, fits: <dyn Any>::is::<T>, get, set }
    }
}

macro_rules! built_in {
    ($($(#[$doc:meta])* $vis:vis $constant:ident: $value:ty = $kind:ident $name:literal, $get:expr, $set:expr;)*) => {$(
        impl Property<$value> {
            $(#[$doc])*
            $vis const $constant: Self =
                Self { id: PropertyId { name: $name, kind: Kind::$kind }, fits: |_| true, get: $get, set: $set };
        }
    )*};
}

built_in! {
    /// See [`NodeMut::set_position`].
    pub POSITION: DVec2 = Placement "position", |n| n.placement().position(), |n, v| _ = n.set_position(v);
    /// See [`NodeMut::set_size`].
    pub SIZE: DVec2 = Placement "size", |n| n.size(), |n, v| _ = n.set_size(v);
    /// See [`NodeMut::set_width`].
    pub WIDTH: f64 = Placement "width", |n| n.size().x, |n, v| _ = n.set_width(v);
    /// See [`NodeMut::set_height`].
    pub HEIGHT: f64 = Placement "height", |n| n.size().y, |n, v| _ = n.set_height(v);
    /// See [`NodeMut::set_size_delta`].
    pub SIZE_DELTA: DVec2 = Placement "size", |n| n.slot().size_delta_in_use(), |n, v| _ = n.set_size_delta(v);
    /// See [`NodeMut::set_anchor_point`].
    #[doc(alias = "PIVOT")]
    pub ANCHOR_POINT: DVec2 = Placement "anchor point",
        |n| n.placement().anchor_point(), |n, v| _ = n.set_anchor_point(v);
    /// The anchors, as `[min.x, min.y, max.x, max.y]`. See [`NodeMut::set_anchors`].
    pub ANCHORS: [f64; 4] = Placement "anchors",
        |n| [n.placement().anchor_min().x, n.placement().anchor_min().y,
            n.placement().anchor_max().x, n.placement().anchor_max().y],
        |n, [a, b, c, d]| _ = n.set_anchors(Anchors::new([a, b], [c, d]));
    /// See [`NodeMut::set_bounds_origin`].
    pub BOUNDS_ORIGIN: DVec2 = Placement "bounds origin",
        |n| n.placement().bounds_origin(), |n, v| _ = n.set_bounds_origin(v);
    /// See [`NodeMut::set_rotation`].
    pub ROTATION: f64 = Placement "rotation", |n| n.placement().rotation(), |n, v| _ = n.set_rotation(v);
    /// See [`NodeMut::set_scale_xy`].
    pub SCALE: DVec2 = Placement "scale", |n| n.placement().scale(), |n, v| _ = n.set_scale_xy(v);
    /// See [`NodeMut::set_skew`].
    pub SKEW: DVec2 = Placement "skew", |n| n.placement().skew(), |n, v| _ = n.set_skew(v);
    /// See [`NodeMut::set_transform`].
    pub TRANSFORM: DAffine2 = Placement "transform", |n| n.placement().transform(), |n, v| _ = n.set_transform(v);
    /// See [`NodeMut::set_opacity`].
    pub OPACITY: f64 = Effect "opacity", |n| n.read().effects().opacity, |n, v| _ = n.set_opacity(v);
    /// See [`NodeMut::set_blur_xy`].
    pub BLUR: DVec2 = Effect "blur", |n| n.read().effects().blur, |n, v| _ = n.set_blur_xy(v);
    /// See [`NodeMut::set_backdrop_blur`].
    pub BACKDROP_BLUR: f64 = Effect "backdrop blur",
        |n| n.read().effects().backdrop_blur, |n, v| _ = n.set_backdrop_blur(v);
    /// See [`NodeMut::set_drop_shadow`]. A shadow with no alpha is no shadow.
    pub DROP_SHADOW: Shadow = Effect "drop shadow",
        |n| n.read().effects().drop_shadow.unwrap_or_default(),
        |n, v| _ = n.set_drop_shadow((v.color.a > 0).then_some(v));

    pub(crate) FLOW_RECT: crate::layout::FlowRect = Placement "flow rect",
        |n| n.slot().flow_rect().unwrap_or_default(), |n, v| n.show_in_flow(v);

    // A transition takes the sides one at a time, so that setting a width leaves the height to be measured.
    WIDTH_DELTA: f64 = Placement "width", |n| n.slot().size_delta_in_use().x, |n, v| set_side(n, Flags::WIDTH_SET, v);
    HEIGHT_DELTA: f64 = Placement "height",
        |n| n.slot().size_delta_in_use().y, |n, v| set_side(n, Flags::HEIGHT_SET, v);
}

fn set_side(node: &mut NodeMut<'_>, side: Flags, delta: f64) {
    if node.slot().has(side) {
        node.fix_size_delta(DVec2::splat(delta), [side == Flags::WIDTH_SET, side == Flags::HEIGHT_SET].into());
    }
}

impl<V, T: ?Sized> Clone for Property<V, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<V, T: ?Sized> Copy for Property<V, T> {}

impl<V, T: ?Sized> fmt::Debug for Property<V, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id.name)
    }
}

/// A [`Property`] of any type, for [`Node::transitions`]. Every property converts into one.
#[derive(Clone, Debug)]
pub struct AnyProperty {
    pub(super) id: PropertyId,
    access: Rc<dyn Access>,
}

impl<V: Animatable, T: ?Sized + 'static> From<Property<V, T>> for AnyProperty {
    fn from(property: Property<V, T>) -> Self {
        Self { id: property.id, access: Rc::new(property) }
    }
}

impl AnyProperty {
    /// The properties that the built-in setter for `name` changes.
    pub(super) fn set_by(name: &str) -> Vec<Self> {
        fn pick<V: Animatable>(name: &str, from: &[Property<V>]) -> impl Iterator<Item = AnyProperty> {
            from.iter().filter(move |property| property.id.is_set_by(name)).map(|&property| property.into())
        }
        use Property as P;
        pick(name, &[P::POSITION, P::ANCHOR_POINT, P::BOUNDS_ORIGIN, P::SCALE, P::SKEW, P::BLUR])
            .chain(pick(name, &[P::WIDTH_DELTA, P::HEIGHT_DELTA, P::ROTATION, P::OPACITY, P::BACKDROP_BLUR]))
            .chain(pick(name, &[P::ANCHORS]))
            .chain(pick(name, &[P::TRANSFORM]))
            .chain(pick(name, &[P::DROP_SHADOW]))
            .collect()
    }

    pub(super) fn fits(&self, scene: &Scene, key: Key) -> bool {
        self.access.fits(&*scene.nodes[key].node)
    }

    pub(super) fn read(&self, scene: &mut Scene, key: Key) -> Numbers {
        self.access.read(scene, key)
    }

    /// Sets the value, without that counting as a set by the app.
    pub(super) fn write(&self, scene: &mut Scene, key: Key, value: Numbers) {
        let outer = scene.animator.writing.replace(key);
        self.access.write(scene, key, value);
        scene.animator.writing = outer;
    }
}

trait Access: fmt::Debug {
    fn fits(&self, node: &dyn Any) -> bool;
    fn read(&self, scene: &mut Scene, key: Key) -> Numbers;
    fn write(&self, scene: &mut Scene, key: Key, value: Numbers);
}

impl<V: Animatable, T: ?Sized> Access for Property<V, T> {
    fn fits(&self, node: &dyn Any) -> bool {
        (self.fits)(node)
    }

    fn read(&self, scene: &mut Scene, key: Key) -> Numbers {
        (self.get)(&mut NodeMut::new(scene, key)).to_numbers()
    }

    fn write(&self, scene: &mut Scene, key: Key, value: Numbers) {
        (self.set)(&mut NodeMut::new(scene, key), V::from_numbers(value));
    }
}
