//! The colours and sizes that controls share.

use crate::{Brush, Color, Shadow};

macro_rules! colors {
    ($($(#[$doc:meta])* $field:ident $token:ident $light:expr, $dark:expr;)*) => {
        /// Names one of a [`Theme`]'s colours. It goes wherever a [`Brush`] does, and is looked up as the node paints,
        /// so it follows a change of theme.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Token {
            $($(#[$doc])* $token,)*
        }

        /// Colours, sizes and shadows. Start from [`Theme::light`] or [`Theme::dark`], and change any field.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Theme {
            $($(#[$doc])* pub $field: Color,)*
            /// Whether its text is lighter than its surfaces.
            pub is_dark: bool,
            /// Its lengths.
            pub sizes: ThemeSizes,
            /// Under a card or a knob.
            pub shadow: Shadow,
            /// Under a menu or a dialog.
            pub popup_shadow: Shadow,
        }

        impl Theme {
            fn new(is_dark: bool) -> Self {
                let shade = |alpha: f64| Color::hex(0x05070c).with_alpha(if is_dark { 3.0 * alpha } else { alpha });
                Self {
                    $($field: if is_dark { $dark } else { $light },)*
                    is_dark,
                    sizes: ThemeSizes::default(),
                    shadow: Shadow::new(shade(0.1), [0.0, 1.0], 3.0),
                    popup_shadow: Shadow::new(shade(0.18), [0.0, 8.0], 24.0),
                }
            }

            /// The colour that a token names.
            pub fn color(&self, token: Token) -> Color {
                match token {
                    $(Token::$token => self.$field,)*
                }
            }
        }
    };
}

const fn hex(rgb: u32) -> Color {
    Color::hex(rgb)
}

colors! {
    /// Behind everything in a window.
    background Background hex(0xf5f6f8), hex(0x15171c);
    /// A card, a list or a side bar.
    surface Surface hex(0xffffff), hex(0x1e2128);
    /// A menu, a tooltip or a dialog.
    raised Raised hex(0xffffff), hex(0x282c35);
    /// The inside of a text field or an empty checkbox.
    field Field hex(0xffffff), hex(0x16181e);
    /// A plain button.
    control Control hex(0xffffff), hex(0x2b2f39);
    /// Laid over whatever is under the mouse. It is translucent.
    hover Hover hex(0x1b2540).with_alpha(0.055), hex(0xffffff).with_alpha(0.06);
    /// Laid over whatever is being pressed. It is translucent.
    pressed Pressed hex(0x1b2540).with_alpha(0.11), hex(0xffffff).with_alpha(0.11);
    /// The empty part of a progress bar, and the fill of a disabled control.
    track Track hex(0xe3e6eb), hex(0x343944);
    /// Dims what is behind a modal dialog. It is translucent.
    scrim Scrim hex(0x0b0e16).with_alpha(0.4), hex(0x000000).with_alpha(0.55);
    /// Text and icons.
    text Text hex(0x1a1e27), hex(0xeceef2);
    /// Captions and placeholders.
    muted_text MutedText hex(0x565f6e), hex(0xb0b7c4);
    /// The text of a disabled control.
    disabled_text DisabledText hex(0x969daa), hex(0x6f7684);
    /// Whatever is chosen, switched on or the main action. It is also legible as text.
    accent Accent hex(0x2c5bdc), hex(0x7ea4ff);
    /// Text and marks on the accent colour and on the danger colour.
    on_accent OnAccent hex(0xffffff), hex(0x0d1220);
    /// Errors and destructive actions. It is also legible as text.
    danger Danger hex(0xc4262e), hex(0xff8a8a);
    /// The outline that shows where a control is.
    border Border hex(0x838b99), hex(0x78808f);
    /// A faint line between things, or around a card.
    divider Divider hex(0xdfe2e8), hex(0x363b46);
    /// The ring that shows the keyboard focus.
    focus_ring FocusRing hex(0x2c5bdc), hex(0x9dbaff);
    /// Behind selected text and rows, which keep their own colour.
    selection Selection hex(0xd3e0ff), hex(0x2b4070);
}

/// A [`Theme`]'s lengths, in a node's own units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ThemeSizes {
    /// The height of a button, a field or a menu's row.
    pub control_height: f64,
    /// The corners of a control.
    pub radius: f64,
    /// The corners of a card, a menu or a dialog.
    pub large_radius: f64,
    /// The gap between things that belong together. Padding is a multiple of it.
    pub spacing: f64,
    /// The width of a control's outline.
    pub border_width: f64,
    /// The width of the focus ring.
    pub focus_ring_width: f64,
    /// The font size of controls.
    pub text: f64,
    /// The font size of captions and tooltips.
    pub small_text: f64,
    /// The font size of headings.
    pub heading: f64,
}

impl Default for ThemeSizes {
    fn default() -> Self {
        Self {
            control_height: 32.0,
            radius: 6.0,
            large_radius: 10.0,
            spacing: 8.0,
            border_width: 1.0,
            focus_ring_width: 2.0,
            text: 14.0,
            small_text: 12.0,
            heading: 18.0,
        }
    }
}

impl Theme {
    /// Dark text on light surfaces.
    pub fn light() -> Self {
        Self::new(false)
    }

    /// Light text on dark surfaces.
    pub fn dark() -> Self {
        Self::new(true)
    }

    /// With another colour for the accent, the focus ring and the selection.
    #[must_use]
    pub fn with_accent(self, accent: Color) -> Self {
        Self { accent, focus_ring: accent, selection: self.surface.mix(accent, 0.22), ..self }
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::light()
    }
}

impl Token {
    /// A brush of this colour, with its alpha multiplied by `opacity`.
    pub fn fade(self, opacity: f64) -> Brush {
        Brush::from(self).fade(opacity)
    }
}

impl From<Token> for Brush {
    fn from(token: Token) -> Self {
        Self { color: Color::WHITE, source: None, token: Some(token) }
    }
}

/// A [`Color`] or a [`Token`], for where a gradient will not do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnyColor {
    /// The same in every theme.
    Fixed(Color),
    /// Looked up in the theme.
    Token(Token),
}

impl AnyColor {
    /// What it is in this theme.
    pub fn resolve(self, theme: &Theme) -> Color {
        match self {
            Self::Fixed(color) => color,
            Self::Token(token) => theme.color(token),
        }
    }
}

impl From<AnyColor> for Brush {
    fn from(color: AnyColor) -> Self {
        match color {
            AnyColor::Fixed(color) => color.into(),
            AnyColor::Token(token) => token.into(),
        }
    }
}

impl From<Color> for AnyColor {
    fn from(color: Color) -> Self {
        Self::Fixed(color)
    }
}

impl From<Token> for AnyColor {
    fn from(token: Token) -> Self {
        Self::Token(token)
    }
}
