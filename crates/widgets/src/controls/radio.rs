//! One choice among a few.

use glam::DVec2;
use thumbtack_paint::{Canvas, Color, Theme, YAxis};
use thumbtack_text::{StyledText, TextStyle};
use thumbtack_tree::{
    AccessContext, Event, EventContext, Flex, Handle, HitContext, Key, KnownSize, LayoutContext, Node, NodeId, Role,
    Scene,
};

use super::{ControlState, OptionChosen, caption::Caption, state::rounded};

/// A column of options, of which one at most is chosen. It is one stop for Tab, the arrows move the choice, and it
/// emits [`OptionChosen`]. It is a flex container, so give it another layout for a row or a grid.
#[derive(Clone, Debug)]
pub struct RadioGroup {
    /// The options, until it is added and they become `buttons`.
    texts: Vec<StyledText>,
    buttons: Vec<Handle<RadioButton>>,
    chosen: Option<usize>,
}

impl RadioGroup {
    /// With these options, and none chosen.
    pub fn new(options: impl IntoIterator<Item = impl Into<StyledText>>) -> Self {
        Self { texts: options.into_iter().map(Into::into).collect(), buttons: Vec::new(), chosen: None }
    }

    /// With this option chosen.
    #[must_use]
    pub fn with_chosen(mut self, index: usize) -> Self {
        self.set_chosen(Some(index));
        self
    }

    /// The option that is chosen.
    pub fn chosen(&self) -> Option<usize> {
        self.chosen
    }

    /// Chooses an option, and emits nothing. An index past the last chooses none.
    pub fn set_chosen(&mut self, index: Option<usize>) {
        self.chosen = index.filter(|&index| index < self.texts.len());
    }

    /// The node of an option, to disable or hide it, once the group is in a scene.
    pub fn option(&self, index: usize) -> Option<NodeId> {
        Some(self.buttons.get(index)?.id())
    }

    /// The text of each option.
    pub fn options(&self) -> &[StyledText] {
        &self.texts
    }

    fn choose(&mut self, index: usize, cx: &mut EventContext<'_>) {
        cx.set_handled();
        if self.chosen.replace(index) != Some(index) {
            cx.emit(OptionChosen(index));
        }
    }

    /// Chooses the next option that can take the focus.
    fn step(&mut self, from: usize, forward: bool, cx: &mut EventContext<'_>) {
        let count = self.buttons.len();
        let mut others = (1..=count).map(|step| (from + if forward { step } else { count - step }) % count);
        if let Some(index) = others.find(|&index| cx.scene().set_focus(self.buttons[index])) {
            self.choose(index, cx);
        }
    }
}

impl Node for RadioGroup {
    fn added(&mut self, id: NodeId, scene: &mut Scene) {
        scene.node_mut(id).set_layout(Flex::column().gap(4.0));
        for text in self.texts.iter().cloned() {
            let caption = Caption::new(text, TextStyle::new());
            let button = RadioButton { caption, is_chosen: false, state: ControlState::default() };
            self.buttons.push(scene.add(id, button).handle());
        }
    }

    fn layout(&mut self, cx: &mut LayoutContext<'_>) {
        let scene = cx.scene();
        let is_open =
            |&index: &usize| scene.get(self.buttons[index]).is_some_and(|it| it.is_enabled() && it.is_visible());
        let tab_stop = self.chosen.into_iter().chain(0..self.buttons.len()).find(is_open).or(self.chosen).unwrap_or(0);
        for (index, &button) in self.buttons.iter().enumerate() {
            let Some(mut button) = scene.get_mut(button) else { continue };
            button.set_tab_index((index == tab_stop).then_some(0));
            if button.is_chosen != (self.chosen == Some(index)) {
                button.is_chosen = !button.is_chosen;
            }
        }
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        let target = || self.buttons.iter().position(|button| button.id() == cx.target());
        match (event, target()) {
            (Event::Clicked(_), Some(index)) => self.choose(index, cx),
            (Event::KeyDown(down), Some(index)) if down.modifiers.is_empty() => match down.key {
                Key::ArrowDown | Key::ArrowRight => self.step(index, true, cx),
                Key::ArrowUp | Key::ArrowLeft => self.step(index, false, cx),
                _ => cx.unchanged(),
            },
            _ if event.get::<OptionSwitched>().is_some() => cx.set_handled(),
            _ => cx.unchanged(),
        }
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        cx.set_role(Role::RadioGroup);
    }

    fn y_axis(&self) -> Option<YAxis> {
        Some(YAxis::Down)
    }
}

/// An option was enabled or disabled, so its group may need another stop for Tab.
struct OptionSwitched;

#[derive(Debug)]
struct RadioButton {
    caption: Caption,
    is_chosen: bool,
    state: ControlState,
}

impl Node for RadioButton {
    sized_by_mark_and_caption!();

    fn paint(&self, canvas: &mut Canvas) {
        let (theme, state, side) = (canvas.theme(), self.state, self.caption.mark_side());
        let mark = self.caption.paint_beside(DVec2::splat(side), canvas, state);
        state.paint_mark(canvas, mark, side / 2.0, self.is_chosen);
        if self.is_chosen {
            let dot = rounded(side, state.ink(theme.on_accent, &theme), 0.0, Color::TRANSPARENT);
            canvas.draw_box(mark.inflate(-(0.28 * side).round()), &dot);
        }
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        if let Event::EnabledChanged(_) = event {
            cx.emit(OptionSwitched);
        }
        if !self.state.track_as_button(event, cx) {
            cx.unchanged();
        }
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        self.caption.describe(Role::RadioButton, cx);
        cx.set_toggled(self.is_chosen.into());
    }

    control_basics!();
}
