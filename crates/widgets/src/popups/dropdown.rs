//! A choice of one option from a list that opens on demand.

use std::{cmp::Reverse, rc::Rc};

use glam::DVec2;
use thumbtack_paint::{Canvas, Theme, YAxis};
use thumbtack_text::{TextLayout, TextStyle};
use thumbtack_tree::{
    AccessAction, AccessContext, Event, EventContext, Key, Keystroke, KnownSize, LayoutContext, Modifiers, Node,
    NodeId, Role,
    accesskit::{Action, HasPopup},
};

use super::{
    PopupClosed,
    dropdown_list::{DropdownList, Picked, option_after},
};
use crate::{
    ControlState, OptionChosen,
    controls::rounded,
    marks::{between, one_line, paint_chevron},
    type_ahead::TypeAhead,
};

const PADDING: f64 = 10.0;
const ARROW: f64 = 30.0;
/// Only this many of the longest options are shaped to find the width, so that a long list is quick to make.
const MEASURED_OPTIONS: usize = 32;

/// A box that shows one option and opens a list of them all, which scrolls if it is long. The arrows and typing choose
/// an option whether or not it is open. It emits [`OptionChosen`].
///
/// ```
/// # use thumbtack_tree::Scene;
/// # use thumbtack_widgets::{Dropdown, OptionChosen};
/// # let mut scene = Scene::new([400.0, 300.0]);
/// scene.add(Scene::ROOT, Dropdown::new(["Small", "Medium", "Large"]).with_chosen(1))
///     .set_accessible_label("Size")
///     .on(|chosen: &OptionChosen, _| println!("option {}", chosen.0));
/// ```
#[doc(alias("select", "ComboBox", "picker"))]
#[derive(Debug)]
pub struct Dropdown {
    options: Rc<[String]>,
    chosen: Option<usize>,
    placeholder: String,
    text: TextLayout,
    /// Of the widest option, once it is known.
    text_width: Option<f64>,
    height: f64,
    list: Option<NodeId>,
    is_list_stale: bool,
    type_ahead: TypeAhead,
    state: ControlState,
}

impl Dropdown {
    /// With these options, of which none is chosen.
    pub fn new(options: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            options: options.into_iter().map(Into::into).collect(),
            chosen: None,
            placeholder: String::new(),
            text: one_line(""),
            text_width: None,
            height: 0.0,
            list: None,
            is_list_stale: false,
            type_ahead: TypeAhead::default(),
            state: ControlState::default(),
        }
    }

    /// With this option chosen.
    #[must_use]
    pub fn with_chosen(mut self, option: usize) -> Self {
        self.set_chosen(option);
        self
    }

    /// Showing this hint while nothing is chosen.
    #[must_use]
    pub fn placeholder(mut self, hint: impl Into<String>) -> Self {
        self.placeholder = hint.into();
        self.set_chosen(self.chosen);
        self
    }

    /// Its options.
    pub fn options(&self) -> &[String] {
        &self.options
    }

    /// The index of the chosen option.
    pub fn chosen(&self) -> Option<usize> {
        self.chosen
    }

    /// The text of the chosen option.
    pub fn value(&self) -> Option<&str> {
        Some(&self.options[self.chosen?])
    }

    /// Chooses an option, or none if there is no such option. It emits nothing.
    pub fn set_chosen(&mut self, option: impl Into<Option<usize>>) {
        self.chosen = option.into().filter(|&option| option < self.options.len());
        self.text.set_text(self.value().unwrap_or(&self.placeholder).to_owned());
    }

    /// Replaces its options and closes its list. The choice stays if an option has the same text.
    pub fn set_options(&mut self, options: impl IntoIterator<Item = impl Into<String>>) {
        let options: Rc<[String]> = options.into_iter().map(Into::into).collect();
        let kept = options.iter().position(|option| Some(option.as_str()) == self.value());
        (self.options, self.text_width, self.is_list_stale) = (options, None, true);
        self.set_chosen(kept);
    }

    /// The hint that it shows while nothing is chosen.
    pub fn current_placeholder(&self) -> &str {
        &self.placeholder
    }

    fn text_width(&mut self) -> f64 {
        *self.text_width.get_or_insert_with(|| {
            let mut longest: Vec<_> = self.options.iter().collect();
            if longest.len() > MEASURED_OPTIONS {
                longest.select_nth_unstable_by_key(MEASURED_OPTIONS, |option| Reverse(option.len()));
            }
            let texts = longest.into_iter().take(MEASURED_OPTIONS).chain([&self.placeholder]);
            let widths = texts.map(|text| TextLayout::new(text.clone(), self.text.style().clone()).measure(None).x);
            widths.fold(0.0, f64::max).ceil()
        })
    }

    fn open(&mut self, cx: &mut EventContext<'_>) {
        if self.list.is_none() && !self.options.is_empty() {
            let (id, width, text_width) = (cx.id(), cx.bounds().size().x, self.text_width());
            self.is_list_stale = false;
            self.list = Some(DropdownList::open(cx.scene(), id, self.options.clone(), self.chosen, width, text_width));
        }
    }

    fn choose(&mut self, option: usize, cx: &mut EventContext<'_>) {
        if self.chosen != Some(option) {
            self.set_chosen(option);
            cx.emit(OptionChosen(option));
        }
    }

    /// Returns whether the key was its own.
    fn press_key(&mut self, stroke: &Keystroke, cx: &mut EventContext<'_>) -> bool {
        if let Some(option) = option_after(stroke, cx.now(), &self.options, self.chosen, &mut self.type_ahead) {
            option.into_iter().for_each(|option| self.choose(option, cx));
            return true;
        }
        let opens = match stroke.key {
            Key::Space | Key::Enter | Key::F(4) => stroke.modifiers.is_empty(),
            Key::ArrowDown => stroke.modifiers == Modifiers::ALT,
            _ => false,
        };
        if opens && !stroke.repeat {
            self.open(cx);
        }
        opens
    }
}

impl Node for Dropdown {
    fn restyle(&mut self, theme: &Theme) -> bool {
        self.text.set_style(TextStyle::new().size(theme.sizes.text));
        (self.text_width, self.height) = (None, theme.sizes.control_height);
        true
    }

    fn measure(&mut self, known: KnownSize) -> Option<DVec2> {
        Some(DVec2::new(known.width.unwrap_or_else(|| PADDING + self.text_width() + ARROW + 8.0), self.height))
    }

    fn layout(&mut self, cx: &mut LayoutContext<'_>) {
        if let Some(list) = self.list.filter(|_| self.is_list_stale) {
            cx.scene().remove(list);
        }
    }

    fn paint(&self, canvas: &mut Canvas) {
        let (theme, bounds, state) = (canvas.theme(), canvas.bounds(), self.state);
        let border = if self.list.is_some() { theme.accent } else { state.border(&theme) };
        let style = rounded(theme.sizes.radius, state.fill(theme.control, &theme), theme.sizes.border_width, border);
        canvas.draw_box(bounds, &style);
        state.paint_focus_ring(canvas, bounds, theme.sizes.radius);
        let ink = if self.chosen.is_some() { theme.text } else { theme.muted_text };
        self.text.paint(canvas, between(bounds, PADDING, ARROW), state.ink(ink, &theme));
        let arrow = bounds.center().with_x(bounds.max.x - ARROW / 2.0);
        paint_chevron(canvas, arrow, DVec2::Y, state.ink(theme.muted_text, &theme));
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        let changed = self.state.track(event);
        let action = event.get::<AccessAction>().map(|asked| asked.action);
        match event {
            Event::Clicked(_) => self.open(cx),
            Event::KeyDown(stroke) if self.press_key(stroke, cx) => {}
            _ if action == Some(Action::Expand) => self.open(cx),
            _ if action == Some(Action::Collapse) => self.list.into_iter().for_each(|list| cx.scene().remove(list)),
            _ if let Some(&Picked(option)) = event.get() => self.choose(option, cx),
            _ if event.get().is_some_and(|&PopupClosed(list)| self.list == Some(list)) => self.list = None,
            _ if changed => return,
            _ => return cx.unchanged(),
        }
        cx.set_handled();
    }

    fn focusable(&self) -> bool {
        true
    }

    fn y_axis(&self) -> Option<YAxis> {
        Some(YAxis::Down)
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        cx.set_role(Role::ComboBox);
        cx.set_has_popup(HasPopup::Listbox);
        cx.set_expanded(self.list.is_some());
        cx.add_action(Action::Click);
        cx.add_action(if self.list.is_some() { Action::Collapse } else { Action::Expand });
        match self.value() {
            Some(value) => cx.set_value(value),
            None => cx.set_placeholder(self.placeholder.as_str()),
        }
    }
}
