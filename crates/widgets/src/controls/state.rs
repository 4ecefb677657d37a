//! What every control keeps track of, and the looks that follow from it.

use thumbtack_paint::{BoxStyle, Canvas, Color, Rect, Theme};
use thumbtack_tree::{Event, EventContext, Key, PointerButton};

/// Whether a control is hovered, pressed, focused or disabled. Keep one in your node, show it every event, and ask it
/// for colours and the focus ring as you paint.
///
/// ```
/// # use thumbtack_paint::Canvas;
/// # use thumbtack_tree::{Event, EventContext, Node};
/// # use thumbtack_widgets::ControlState;
/// struct Swatch(ControlState);
///
/// impl Node for Swatch {
///     fn event(&mut self, event: &Event, cx: &mut EventContext) {
///         if !self.0.track_as_button(event, cx) {
///             cx.unchanged();
///         }
///     }
///
///     fn paint(&self, canvas: &mut Canvas) {
///         let theme = canvas.theme();
///         canvas.fill_rect(canvas.bounds(), self.0.strong_fill(theme.accent, &theme));
///         self.0.paint_focus_ring(canvas, canvas.bounds(), 0.0);
///     }
///
///     fn focusable(&self) -> bool {
///         true
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ControlState {
    is_hovered: bool,
    is_held_by_pointer: bool,
    is_held_by_key: bool,
    is_focused: bool,
    shows_focus: bool,
    is_disabled: bool,
}

impl ControlState {
    /// Takes note of an event, and returns whether that changed the state.
    pub fn track(&mut self, event: &Event) -> bool {
        let (before, primary) = (*self, Some(PointerButton::Primary));
        match event {
            Event::PointerEntered(_) => self.is_hovered = true,
            Event::PointerLeft(_) => self.is_hovered = false,
            Event::PointerDown(down) if down.button == primary => self.is_held_by_pointer = true,
            Event::PointerUp(up) if up.button == primary => self.is_held_by_pointer = false,
            Event::PointerCancelled(_) => self.is_held_by_pointer = false,
            Event::FocusGained(gained) => (self.is_focused, self.shows_focus) = (true, gained.visible),
            Event::FocusLost(_) => (self.is_focused, self.shows_focus, self.is_held_by_key) = (false, false, false),
            Event::EnabledChanged(enabled) => self.is_disabled = !enabled.0,
            _ => {}
        }
        *self != before
    }

    /// [`ControlState::track`], for a control that is clicked. Releasing Space [clicks](thumbtack_tree::Scene::click)
    /// it, and it does not look pressed while the pointer that pressed it has strayed off it.
    pub fn track_as_button(&mut self, event: &Event, cx: &mut EventContext<'_>) -> bool {
        let (before, id) = (*self, cx.id());
        match event {
            Event::PointerMoved(moved) if moved.button == Some(PointerButton::Primary) => {
                self.is_held_by_pointer = cx.bounds().contains(moved.position);
            }
            Event::KeyDown(down) if self.is_focused && down.key == Key::Space && down.modifiers.is_empty() => {
                self.is_held_by_key = true;
                cx.set_handled();
            }
            Event::KeyUp(up) if up.key == Key::Space && self.is_held_by_key => {
                self.is_held_by_key = false;
                cx.set_handled();
                cx.scene().click(id);
            }
            _ => _ = self.track(event),
        }
        *self != before
    }

    /// Whether the mouse is over it.
    pub fn is_hovered(self) -> bool {
        self.is_hovered
    }

    /// Whether it is held down.
    pub fn is_pressed(self) -> bool {
        self.is_held_by_pointer || self.is_held_by_key
    }

    /// Whether it has the keyboard focus.
    pub fn is_focused(self) -> bool {
        self.is_focused
    }

    /// Whether it has the focus and the user is working by keyboard.
    pub fn shows_focus(self) -> bool {
        self.shows_focus
    }

    /// Whether neither it nor an ancestor is disabled.
    pub fn is_enabled(self) -> bool {
        !self.is_disabled
    }

    /// A quiet fill, such as a surface's or none at all, as it looks in this state.
    pub fn fill(self, at_rest: Color, theme: &Theme) -> Color {
        self.pick([at_rest, theme.hover.over(at_rest), theme.pressed.over(at_rest), at_rest.fade(0.5)])
    }

    /// A strong fill, such as the accent colour, as it looks in this state.
    pub fn strong_fill(self, at_rest: Color, theme: &Theme) -> Color {
        self.pick([at_rest, at_rest.mix(theme.text, 0.14), at_rest.mix(theme.text, 0.3), theme.track])
    }

    /// The colour of its outline in this state.
    pub fn border(self, theme: &Theme) -> Color {
        self.pick([theme.border, theme.muted_text, theme.muted_text, theme.track])
    }

    /// The colour of its text and marks: `enabled`, unless it is disabled.
    pub fn ink(self, enabled: Color, theme: &Theme) -> Color {
        if self.is_disabled { theme.disabled_text } else { enabled }
    }

    /// Paints the focus ring just outside a box with corners of this radius, if it [should show](Self::shows_focus).
    pub fn paint_focus_ring(self, canvas: &mut Canvas, around: Rect, radius: f64) {
        if self.shows_focus {
            let theme = canvas.theme();
            let width = theme.sizes.focus_ring_width;
            let reach = width + theme.sizes.border_width;
            canvas
                .draw_box(around.inflate(reach), &rounded(radius + reach, Color::TRANSPARENT, width, theme.focus_ring));
        }
    }

    /// Paints the box of a checkbox, a radio button or a switch, and its focus ring.
    pub(super) fn paint_mark(self, canvas: &mut Canvas, mark: Rect, radius: f64, is_on: bool) {
        let theme = canvas.theme();
        let style = match is_on {
            true => rounded(radius, self.strong_fill(theme.accent, &theme), 0.0, Color::TRANSPARENT),
            false => rounded(radius, self.fill(theme.field, &theme), theme.sizes.border_width, self.border(&theme)),
        };
        canvas.draw_box(mark, &style);
        self.paint_focus_ring(canvas, mark, radius);
    }

    fn pick(self, [at_rest, hovered, pressed, disabled]: [Color; 4]) -> Color {
        match self {
            Self { is_disabled: true, .. } => disabled,
            _ if self.is_pressed() => pressed,
            Self { is_hovered: true, .. } => hovered,
            _ => at_rest,
        }
    }
}

pub(crate) fn rounded(radius: f64, fill: Color, border_width: f64, border: Color) -> BoxStyle {
    BoxStyle { fill: fill.into(), radii: radius.into(), border_width: border_width as f32, border: border.into() }
}
