//! Themes and their tokens.

use thumbtack_paint::{Theme, Token};

use crate::{FieldValue, Spelling, scene_file::record::Record};

macro_rules! tokens {
    ($($field:ident $token:ident,)*) => {
        words! { Token: $($token)*; }

        fn colors(fields: Record<Theme>) -> Record<Theme> {
            public!(fields; $($field: "The colour of the token of this name.";)*)
        }
    };
}

tokens! {
    background Background, surface Surface, raised Raised, field Field, control Control, hover Hover, pressed Pressed,
    track Track, scrim Scrim, text Text, muted_text MutedText, disabled_text DisabledText, accent Accent,
    on_accent OnAccent, danger Danger, border Border, divider Divider, focus_ring FocusRing, selection Selection,
}

/// `"light"`, `"dark"`, or one of them with changes.
impl FieldValue for Theme {
    fn spelling() -> Spelling<Self> {
        let base = |_, is_dark| if is_dark { Self::dark() } else { Self::light() };
        let fields =
            Record::new(Self::light).field("dark", "Whether it starts as the dark theme.", |it| it.is_dark, base);
        let fields = public!(colors(fields);
            shadow: "Under a card or a knob.";
            popup_shadow: "Under a menu or a dialog.";
            sizes.control_height: "The height of a button, a field or a menu's row.";
            sizes.radius: "The corners of a control.";
            sizes.large_radius: "The corners of a card, a menu or a dialog.";
            sizes.spacing: "The gap between things that belong together.";
            sizes.border_width: "The width of a control's outline.";
            sizes.focus_ring_width: "The width of the focus ring.";
            sizes.text as "text_size": "The font size of controls.";
            sizes.small_text as "small_text_size": "The font size of captions and tooltips.";
            sizes.heading as "heading_size": "The font size of headings.";
        );
        Spelling::words([("light", Self::light()), ("dark", Self::dark())]).or(fields.complete()).named("Theme")
    }
}
