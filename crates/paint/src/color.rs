//! sRGB colours.

use std::{fmt, str::FromStr};

/// An sRGB colour with straight (not premultiplied) alpha, 8 bits a channel.
///
/// It parses from CSS notation: `"#3b82f6"`, `"#3b82f680"`, `"rgb(59, 130, 246)"`, `"tomato"`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha: 0 is invisible and 255 opaque.
    pub a: u8,
}

impl Color {
    /// Invisible.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Opaque white.
    pub const WHITE: Self = Self::rgb(255, 255, 255);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, 255)
    }

    /// A colour with alpha.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r, g, b)
    }

    /// The same colour with this alpha, from 0 to 1.
    #[must_use]
    pub const fn with_alpha(self, alpha: f64) -> Self {
        Self { a: (alpha * 255.0 + 0.5) as u8, ..self }
    }

    /// The same colour with its alpha multiplied by `opacity`.
    #[must_use]
    pub const fn fade(self, opacity: f64) -> Self {
        self.with_alpha(self.a as f64 / 255.0 * opacity)
    }

    /// `[r, g, b, a]`.
    pub const fn to_array(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a]
    }

    /// The channels from 0 to 1, each colour multiplied by alpha. Colours mix and blend in this form.
    pub fn to_premultiplied(self) -> [f64; 4] {
        let [r, g, b, a] = self.to_array().map(|channel| f64::from(channel) / 255.0);
        [r * a, g * a, b * a, a]
    }

    /// The inverse of [`Color::to_premultiplied`]. Channels out of range are clamped.
    pub fn from_premultiplied([r, g, b, a]: [f64; 4]) -> Self {
        let [r, g, b] = [r, g, b].map(|channel| if a > 0.0 { (channel / a * 255.0 + 0.5) as u8 } else { 0 });
        Self::rgb(r, g, b).with_alpha(a)
    }

    /// The colour `amount` of the way from this one to `other`.
    #[must_use]
    pub fn mix(self, other: Self, amount: f64) -> Self {
        let (from, to) = (self.to_premultiplied(), other.to_premultiplied());
        Self::from_premultiplied(std::array::from_fn(|i| from[i] + (to[i] - from[i]) * amount))
    }

    /// What shows where this colour is painted over `ground`.
    #[must_use]
    pub fn over(self, ground: Self) -> Self {
        let (top, ground) = (self.to_premultiplied(), ground.to_premultiplied());
        Self::from_premultiplied(std::array::from_fn(|i| top[i] + ground[i] * (1.0 - top[3])))
    }

    pub(crate) fn multiply(self, other: Self) -> Self {
        let (own, other) = (self.to_array(), other.to_array());
        let [r, g, b, a] = std::array::from_fn(|i| ((u16::from(own[i]) * u16::from(other[i]) + 127) / 255) as u8);
        Self::rgba(r, g, b, a)
    }
}

/// Text that is no CSS colour.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a colour: write it like \"#3b82f6\", \"#3b82f680\", \"rgb(59, 130, 246)\" or \"tomato\"")]
pub struct ParseColorError(String);

impl FromStr for Color {
    type Err = ParseColorError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let color = svgtypes::Color::from_str(text).map_err(|_| ParseColorError(text.to_owned()))?;
        Ok(Self::rgba(color.red, color.green, color.blue, color.alpha))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.r, self.g, self.b)?;
        if self.a == 255 { Ok(()) } else { write!(f, "{:02x}", self.a) }
    }
}

impl fmt::Debug for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parses_css_and_prints_what_it_parses() {
        assert_eq!("tomato".parse(), Ok(Color::rgb(255, 99, 71)));
        assert_eq!(" #0F8 ".parse(), Ok(Color::rgb(0, 255, 136)));
        for color in [Color::hex(0x3b82f6), Color::rgba(1, 2, 3, 4)] {
            assert_eq!(color.to_string().parse(), Ok(color));
        }
        assert!("bleu".parse::<Color>().is_err_and(|error| error.to_string().contains("\"bleu\"")));
    }

    #[test]
    fn mixing_toward_transparent_does_not_darken() {
        assert_eq!(Color::WHITE.mix(Color::TRANSPARENT, 0.5), Color::rgba(255, 255, 255, 128));
    }
}
