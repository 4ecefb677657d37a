//! The types of value that can be animated.

use glam::{DAffine2, DMat2, DVec2};
use thumbtack_paint::{Color, CornerRadii, Rect, Shadow};

pub(super) type Numbers = [f64; 8];

/// A value that is up to eight numbers, each of which is animated by itself.
pub trait Animatable: Copy + 'static {
    /// Its numbers. Those that it does not need are 0.
    fn to_numbers(self) -> [f64; 8];

    /// The value for these numbers, which a spring may have taken out of their usual range.
    fn from_numbers(numbers: [f64; 8]) -> Self;
}

impl<const N: usize> Animatable for [f64; N] {
    fn to_numbers(self) -> Numbers {
        const { assert!(N <= 8, "an animated value is at most eight numbers") };
        std::array::from_fn(|i| self.get(i).copied().unwrap_or_default())
    }

    fn from_numbers(numbers: Numbers) -> Self {
        std::array::from_fn(|i| numbers[i])
    }
}

impl Animatable for f64 {
    fn to_numbers(self) -> Numbers {
        [self].to_numbers()
    }

    fn from_numbers([value, ..]: Numbers) -> Self {
        value
    }
}

impl Animatable for DVec2 {
    fn to_numbers(self) -> Numbers {
        self.to_array().to_numbers()
    }

    fn from_numbers([x, y, ..]: Numbers) -> Self {
        Self::new(x, y)
    }
}

impl Animatable for Rect {
    fn to_numbers(self) -> Numbers {
        [self.min.x, self.min.y, self.max.x, self.max.y].to_numbers()
    }

    fn from_numbers([left, top, right, bottom, ..]: Numbers) -> Self {
        Self { min: DVec2::new(left, top), max: DVec2::new(right, bottom) }
    }
}

impl Animatable for CornerRadii {
    fn to_numbers(self) -> Numbers {
        self.0.map(f64::from).to_numbers()
    }

    fn from_numbers(numbers: Numbers) -> Self {
        Self(std::array::from_fn(|i| numbers[i].max(0.0) as f32))
    }
}

/// Mixes premultiplied, so that a fade to transparent does not darken.
impl Animatable for Color {
    fn to_numbers(self) -> Numbers {
        // Premultiplying loses the channels of an invisible colour, so they go along to let it arrive exactly.
        let [r, g, b, a] = self.to_premultiplied();
        [r, g, b, a, f64::from(self.r) / 255.0, f64::from(self.g) / 255.0, f64::from(self.b) / 255.0, 0.0]
    }

    fn from_numbers([r, g, b, a, plain_r, plain_g, plain_b, _]: Numbers) -> Self {
        if a > 0.0 {
            Self::from_premultiplied([r, g, b, a])
        } else {
            Self::from_premultiplied([plain_r, plain_g, plain_b, 1.0]).with_alpha(0.0)
        }
    }
}

impl Animatable for Shadow {
    fn to_numbers(self) -> Numbers {
        let [r, g, b, a] = self.color.to_premultiplied();
        [r, g, b, a, self.offset.x, self.offset.y, self.blur, self.spread]
    }

    fn from_numbers([r, g, b, a, x, y, blur, spread]: Numbers) -> Self {
        Self { color: Color::from_premultiplied([r, g, b, a]), offset: DVec2::new(x, y), blur: blur.max(0.0), spread }
    }
}

/// Goes by rotation, scale, shear and translation, so that a turn does not shrink on the way.
impl Animatable for DAffine2 {
    fn to_numbers(self) -> Numbers {
        let DMat2 { x_axis, y_axis } = self.matrix2;
        let along = x_axis.normalize_or(DVec2::X);
        let [x, y] = self.translation.to_array();
        [along.to_angle(), x_axis.length(), along.dot(y_axis), along.perp_dot(y_axis), x, y].to_numbers()
    }

    fn from_numbers([angle, width, shear, height, x, y, ..]: Numbers) -> Self {
        let linear = DMat2::from_angle(angle) * DMat2::from_cols_array(&[width, 0.0, shear, height]);
        Self::from_mat2_translation(linear, DVec2::new(x, y))
    }
}
