//! How a scene file spells numbers, lists and the toolkit's own values.

mod input;
mod layout;
mod lists;
mod paint;
mod text;
mod theme;

use std::{ops::RangeInclusive, time::Duration};

use glam::{DAffine2, DVec2};
pub use paint::{AnyClip, Outline, no_image};
use thumbtack_paint::Rect;

use super::{FieldValue, Spelling, json::Token};

macro_rules! primitives {
    ($($($name:ty),*: $label:literal $token:ident;)*) => {$($(
        impl FieldValue for $name {
            fn spelling() -> Spelling<Self> {
                Spelling::primitive($label, |token| matches!(token, Token::$token(_)))
            }
        }
    )*)*};
}

primitives! {
    bool: "true or false" Bool;
    f64, f32: "a number" Number;
    i32, i64, u8, u16, u32, u64, usize: "a whole number" Number;
    String: "a string" Text;
}

pub fn snake_case(name: &str) -> String {
    let mut spelled = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && !spelled.is_empty() {
            spelled.push('_');
        }
        spelled.extend(letter.to_lowercase());
    }
    spelled
}

/// Without the noise that a change of units leaves in the last digits.
fn tidy(number: f64) -> f64 {
    format!("{number:.11e}").parse().unwrap_or(number)
}

/// An angle in radians, written in degrees.
#[derive(Clone, Copy)]
pub struct Degrees(pub f64);

impl FieldValue for Degrees {
    fn spelling() -> Spelling<Self> {
        Spelling::new().like(|degrees: f64| Self(degrees.to_radians()), |angle| Some(tidy(angle.0.to_degrees())))
    }
}

/// A number from 0 to 1.
#[derive(Clone, Copy)]
pub struct Fraction(pub f64);

impl FieldValue for Fraction {
    fn spelling() -> Spelling<Self> {
        let read = |number: f64| match number {
            0.0..=1.0 => Ok(Self(number)),
            _ => Err(format!("it is from 0 to 1, not {number}")),
        };
        Spelling::new().parsed(read, |fraction| Some(fraction.0))
    }
}

/// `[x, y]`, or one number for both.
#[derive(Clone, Copy)]
pub struct PerAxis(pub DVec2);

impl FieldValue for PerAxis {
    fn spelling() -> Spelling<Self> {
        Spelling::new()
            .like(|both| Self(DVec2::splat(both)), |pair| (pair.0.x == pair.0.y).then_some(pair.0.x))
            .like(Self, |pair| Some(pair.0))
    }
}

impl FieldValue for DVec2 {
    fn spelling() -> Spelling<Self> {
        Spelling::new().like(Self::from_array, |pair| Some(pair.to_array()))
    }
}

impl FieldValue for DAffine2 {
    fn spelling() -> Spelling<Self> {
        Spelling::new().like(|columns| Self::from_cols_array(&columns), |affine| Some(affine.to_cols_array()))
    }
}

/// `[x, y, width, height]`.
impl FieldValue for Rect {
    fn spelling() -> Spelling<Self> {
        Spelling::new().like(|[x, y, w, h]: [f64; 4]| Self::new(x, y, w, h), |rect| Some(rect.to_array()))
    }
}

/// `[least, greatest]`.
impl FieldValue for RangeInclusive<f64> {
    fn spelling() -> Spelling<Self> {
        let read = |[start, end]: [f64; 2]| match start <= end {
            true => Ok(start..=end),
            false => Err(format!("the least comes first, but {start} is above {end}")),
        };
        Spelling::new().parsed(read, |range| Some([*range.start(), *range.end()]))
    }
}

/// Seconds.
impl FieldValue for Duration {
    fn spelling() -> Spelling<Self> {
        let read = |seconds: f64| Self::try_from_secs_f64(seconds).map_err(|_| format!("{seconds} is no time to take"));
        Spelling::new().parsed(read, |time| Some(tidy(time.as_secs_f64())))
    }
}
