//! Brushes whose pixels come from the app's own GPU code. They hold no GPU resource themselves.

use std::{any::Any, fmt, marker::PhantomData, sync::Arc};

use crate::{Brush, Color, Rect, Source, next_id};

/// A brush that runs your WGSL for each pixel of a shape. The code defines one function, which returns an sRGB
/// colour with straight alpha:
///
/// ```
/// # use thumbtack_paint::Wgsl;
/// let ripple = Wgsl::new(
///     "fn shade(pixel: Pixel) -> vec4f {
///          let wave = 0.5 + 0.5 * sin(length(pixel.uv - 0.5) * 40.0 - pixel.values[0].x);
///          return vec4f(wave, 0.4, 1.0, 1.0);
///      }",
/// );
/// let at_this_time = ripple.values(&[1.25]);
/// ```
///
/// `Pixel` has `uv`, from 0 to 1 across the shape's bounds; `size`, those bounds in the node's own units; and
/// `values`, an `array<vec4f, 4>`. Each distinct text is compiled once, so put what changes in the values. Code that
/// does not compile paints nothing, and the compiler's message is reported as a problem of the node.
#[derive(Clone, Debug, PartialEq)]
pub struct Wgsl {
    /// The code.
    pub code: Arc<str>,
    /// What the code reads as `pixel.values`, four to a vector.
    pub values: [f32; 16],
    /// What `pixel.uv` spans, or `None` for the bounds of whatever is painted.
    pub bounds: Option<Rect>,
}

impl Wgsl {
    /// A brush from this code, with every value zero.
    pub fn new(code: impl Into<Arc<str>>) -> Self {
        Self { code: code.into(), values: [0.0; 16], bounds: None }
    }

    /// The same code with other values. Those after the sixteenth are ignored.
    #[must_use]
    pub fn values(&self, values: &[f32]) -> Self {
        Self { values: std::array::from_fn(|index| values.get(index).copied().unwrap_or_default()), ..self.clone() }
    }
}

/// Names a function that draws with wgpu into a texture, from a value of type `T`. Register the function on the
/// renderer, and paint with [`Producer::brush`].
pub struct Producer<T> {
    id: u64,
    input: PhantomData<fn(T)>,
}

impl<T: PartialEq + Send + Sync + 'static> Producer<T> {
    /// A new name.
    #[expect(clippy::new_without_default, reason = "each one is distinct, so none is the default")]
    pub fn new() -> Self {
        Self { id: next_id(), input: PhantomData }
    }

    /// The number that renderers know it by.
    pub fn id(self) -> u64 {
        self.id
    }

    /// A brush that stretches what the function draws from `input` over the bounds of whatever is painted, with its
    /// top row at the least y. The function runs when the input or the size on screen changes, and only while the
    /// shape is in or near the view.
    pub fn brush(self, input: T) -> Brush {
        let produced = Produced { producer: self.id, id: next_id(), input: Arc::new(input), bounds: None };
        Brush { source: Some(Arc::new(Source::Produced(produced))), ..Color::WHITE.into() }
    }
}

impl<T> Clone for Producer<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Producer<T> {}

impl<T> fmt::Debug for Producer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "producer#{}", self.id)
    }
}

/// A texture that a [`Producer`] draws.
#[derive(Clone)]
pub struct Produced {
    /// The producer's id.
    pub producer: u64,
    /// Names this request: clones share it.
    pub id: u64,
    input: Arc<dyn Input>,
    /// What the texture spans, or `None` for the bounds of whatever is painted.
    pub bounds: Option<Rect>,
}

impl Produced {
    /// What the producer draws from.
    pub fn input(&self) -> &dyn Any {
        &*self.input
    }
}

impl PartialEq for Produced {
    fn eq(&self, other: &Self) -> bool {
        (self.producer, self.bounds) == (other.producer, other.bounds) && self.input.equals(other.input())
    }
}

impl fmt::Debug for Produced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a texture from producer#{}", self.producer)
    }
}

trait Input: Any + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: PartialEq + Send + Sync + 'static> Input for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl From<Wgsl> for Brush {
    fn from(wgsl: Wgsl) -> Self {
        Self { source: Some(Arc::new(Source::Wgsl(wgsl))), ..Color::WHITE.into() }
    }
}
