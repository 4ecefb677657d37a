//! A push button.

use glam::DVec2;
use thumbtack_paint::{Canvas, Color, Path, Rect, Theme, YAxis};
use thumbtack_text::{FontWeight, StyledText, TextStyle, VerticalAlign};
use thumbtack_tree::{AccessContext, Event, EventContext, HitContext, Key, KnownSize, Node, Role};

use super::{ControlState, caption::Caption, icons::paint_icon, state::rounded};

/// How much a [`Button`] stands out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ButtonLook {
    /// Outlined.
    #[default]
    Plain,
    /// Filled with the accent colour, for the main action.
    Primary,
    /// Filled with the danger colour, for what cannot be undone.
    Destructive,
    /// With no fill or outline until it is hovered, for toolbars.
    Quiet,
}

/// A push button. Its handlers get [`Clicked`](thumbtack_tree::Clicked) from a pointer, Space, Enter or a screen
/// reader, and no ancestor does.
///
/// ```
/// # use thumbtack_tree::{Clicked, Scene};
/// # use thumbtack_widgets::Button;
/// # let mut scene = Scene::new([200.0, 100.0]);
/// scene.add(Scene::ROOT, Button::new("Save").primary()).on(|_: &Clicked, _| println!("saved"));
/// ```
#[derive(Clone, Debug)]
pub struct Button {
    caption: Caption,
    icon: Option<Path>,
    look: ButtonLook,
    state: ControlState,
}

impl Button {
    /// A plain button. Text that does not fit ends in an ellipsis.
    pub fn new(text: impl Into<StyledText>) -> Self {
        let mut caption = Caption::new(text, TextStyle::new().weight(FontWeight::MEDIUM));
        caption.layout.set_vertical_align(VerticalAlign::Center);
        caption.layout.set_max_lines(Some(1));
        caption.layout.set_wrap(false);
        Self { caption, icon: None, look: ButtonLook::Plain, state: ControlState::default() }
    }

    /// With this look.
    #[must_use]
    pub fn look(self, look: ButtonLook) -> Self {
        Self { look, ..self }
    }

    /// With the [primary](ButtonLook::Primary) look.
    #[must_use]
    pub fn primary(self) -> Self {
        self.look(ButtonLook::Primary)
    }

    /// With the [destructive](ButtonLook::Destructive) look.
    #[must_use]
    pub fn destructive(self) -> Self {
        self.look(ButtonLook::Destructive)
    }

    /// With an icon before its text: a path on a grid of 24 by 24, which is stroked 2 wide in the text's colour.
    #[must_use]
    pub fn icon(self, icon: Path) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Its text.
    pub fn text(&self) -> &str {
        self.caption.text()
    }

    /// Changes its text.
    pub fn set_text(&mut self, text: impl Into<StyledText>) {
        self.caption.layout.set_text(text);
    }

    /// Changes its look.
    pub fn set_look(&mut self, look: ButtonLook) {
        self.look = look;
    }

    /// Changes its icon.
    pub fn set_icon(&mut self, icon: Option<Path>) {
        self.icon = icon;
    }

    /// Its text, with its spans.
    pub fn styled_text(&self) -> &StyledText {
        self.caption.layout.text()
    }

    /// How it looks.
    pub fn current_look(&self) -> ButtonLook {
        self.look
    }

    /// Its icon.
    pub fn current_icon(&self) -> Option<&Path> {
        self.icon.as_ref()
    }

    /// The room that the icon takes before the text.
    fn indent(&self) -> f64 {
        let gap = if self.text().is_empty() { 0.0 } else { 0.75 * self.caption.sizes.spacing };
        if self.icon.is_some() { self.caption.mark_side() + gap } else { 0.0 }
    }
}

impl Node for Button {
    fn restyle(&mut self, theme: &Theme) -> bool {
        self.caption.restyle(theme)
    }

    fn measure(&mut self, _: KnownSize) -> Option<DVec2> {
        let sizes = &self.caption.sizes;
        let width = (self.indent() + self.caption.layout.measure(None).x + 3.5 * sizes.spacing).ceil();
        Some(DVec2::new(if self.text().is_empty() { sizes.control_height } else { width }, sizes.control_height))
    }

    fn paint(&self, canvas: &mut Canvas) {
        let (bounds, theme, state) = (canvas.bounds(), canvas.theme(), self.state);
        let (none, sizes) = (Color::TRANSPARENT, &theme.sizes);
        let (fill, border, ink) = match self.look {
            ButtonLook::Plain => (state.fill(theme.control, &theme), state.border(&theme), theme.text),
            ButtonLook::Primary => (state.strong_fill(theme.accent, &theme), none, theme.on_accent),
            ButtonLook::Destructive => (state.strong_fill(theme.danger, &theme), none, theme.on_accent),
            ButtonLook::Quiet => (state.fill(none, &theme), none, theme.text),
        };
        canvas.draw_box(bounds, &rounded(sizes.radius, fill, sizes.border_width, border));
        state.paint_focus_ring(canvas, bounds, sizes.radius);

        let (ink, indent, height) = (state.ink(ink, &theme), self.indent(), bounds.size().y);
        let width = self.caption.layout.measure(None).x.min(bounds.size().x - indent - sizes.spacing).max(0.0);
        let left = bounds.center().x - (indent + width) / 2.0;
        if let Some(icon) = &self.icon {
            paint_icon(canvas, icon, Rect::new(left.round(), bounds.min.y, self.caption.mark_side(), height), 2.0, ink);
        }
        self.caption.layout.paint(canvas, [left + indent, bounds.min.y, width, height], ink);
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        match event {
            Event::Clicked(_) => cx.set_handled(),
            Event::KeyDown(down) if down.key == Key::Enter && down.modifiers.is_empty() => {
                cx.set_handled();
                // A held key must not also press whatever the first press brought up.
                if !down.repeat {
                    let id = cx.id();
                    cx.scene().click(id);
                }
            }
            _ => {}
        }
        if !self.state.track_as_button(event, cx) {
            cx.unchanged();
        }
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        self.caption.describe(Role::Button, cx);
    }

    control_basics!();
}
