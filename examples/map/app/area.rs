//! The node that a map is made of, and its colours by day and by night.

use thumbtack::prelude::*;

/// The built-in theme, with the sea for its background.
pub fn theme(is_dark: bool) -> Theme {
    let mut theme = if is_dark { Theme::dark() } else { Theme::light() };
    theme.background = Color::hex(if is_dark { 0x0c1726 } else { 0xb3d6ea });
    theme
}

/// One of a few colours that go together, for telling countries apart.
pub fn tint(index: usize) -> Color {
    const TINTS: [u32; 7] = [0xf3dfa9, 0xcfe3b0, 0xf2c9b4, 0xd9cde8, 0xf6eccb, 0xb9dcc3, 0xeec6cf];
    Color::hex(TINTS[index % TINTS.len()])
}

/// What a path stands for.
#[derive(Clone, Copy)]
pub enum Ink {
    Shallows,
    Land(Color, FillRule),
    /// A river so many pixels wide.
    River(f64),
    /// A line so many pixels wide, and how strong it is from 0 to 1.
    Border(f64, f64),
}

/// A path that follows the theme. Like any node, it takes hits on what it paints, and so not in its holes.
pub struct Area {
    pub path: Path,
    pub ink: Ink,
}

impl Node for Area {
    fn paint(&self, canvas: &mut Canvas) {
        let is_dark = canvas.theme().is_dark;
        let pick = |light, dark| Color::hex(if is_dark { dark } else { light });
        let line = |width| Stroke::hairline(width).join(LineJoin::Bevel);
        match self.ink {
            Ink::Shallows => canvas.fill(&self.path, FillRule::EvenOdd, pick(0xdff1f8, 0x1d3550).fade(0.35)),
            Ink::Land(color, rule) => canvas.fill(&self.path, rule, if is_dark { by_night(color) } else { color }),
            Ink::River(width) => canvas.stroke(&self.path, &line(width), pick(0x74b2d8, 0x3f7cb0)),
            Ink::Border(width, strength) => {
                canvas.stroke(&self.path, &line(width), pick(0x5c4d6b, 0xc6cde0).fade(strength));
            }
        }
    }
}

fn by_night(color: Color) -> Color {
    let [red, green, blue, _] = color.to_array().map(|channel| (f64::from(channel) / 255.0).powi(2));
    Color::from_premultiplied([0.05 + 0.3 * red, 0.08 + 0.31 * green, 0.12 + 0.3 * blue, 1.0])
}
