//! A question that must be answered before anything else is done.

use thumbtack_paint::{Canvas, Token};
use thumbtack_text::FontWeight;
use thumbtack_tree::{
    AccessContext, Clicked, Event, EventContext, Flex, Group, Handle, Insets, Justify, Key, Node, NodeId, NodeMut,
    Role, Scene,
};

use super::{MenuCommand, Popup, PopupPanel, host::Escaped};
use crate::{Button, Label, Submitted};

const WIDTH: f64 = 400.0;

/// A [modal](Popup::modal) card with a title, a message, any content and a row of buttons. It keeps the focus, and
/// nothing beneath it gets pointers, keys or shortcuts. Each button stands for an answer, and Escape for none.
///
/// One that is added like any node, and not opened, is the same card in place. It blocks nothing, and only its
/// buttons close it.
///
/// ```
/// # use thumbtack_tree::Scene;
/// # use thumbtack_widgets::{Button, Dialog, DialogClosed};
/// # let mut scene = Scene::new([600.0, 400.0]);
/// Dialog::new("Delete this note?")
///     .message("It cannot be brought back.")
///     .button(Button::new("Cancel"), false)
///     .button(Button::new("Delete").destructive(), true)
///     .open(&mut scene, Scene::ROOT)
///     .on(|closed: &DialogClosed<bool>, _| println!("{:?}", closed.0));
/// ```
#[doc(alias("modal", "alert", "MessageBox"))]
#[derive(Debug)]
#[must_use]
pub struct Dialog<T> {
    title: String,
    message: String,
    /// The buttons as they were given, each with its answer.
    choices: Vec<(Button, T)>,
    buttons: Vec<Handle<Button>>,
    default: Option<usize>,
    body: Option<NodeId>,
    is_modal: bool,
}

/// A [`Dialog`] is closing with the answer of one of its buttons, or with none on Escape. The focus is back where it
/// was, and the dialog's content can still be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DialogClosed<T>(pub Option<T>);

struct Pressed(usize);
struct Finished;

impl<T: MenuCommand> Dialog<T> {
    /// A dialog with only a title.
    pub fn new(title: impl Into<String>) -> Self {
        let (title, message) = (title.into(), String::new());
        Self { title, message, choices: Vec::new(), buttons: Vec::new(), default: None, body: None, is_modal: false }
    }

    /// With text under the title.
    pub fn message(self, message: impl Into<String>) -> Self {
        Self { message: message.into(), ..self }
    }

    /// With one more button, to the right of the others.
    pub fn button(mut self, button: Button, answer: T) -> Self {
        self.choices.push((button, answer));
        self
    }

    /// With one more button, which Enter presses. It starts with the focus unless the body has a control.
    pub fn default_button(self, button: Button, answer: T) -> Self {
        Self { default: Some(self.choices.len()), ..self }.button(button, answer)
    }

    /// Shows it in the theme of `opener`. It is 400 wide until you set its width.
    ///
    /// # Panics
    /// If `opener` was removed.
    #[track_caller]
    pub fn open(self, scene: &mut Scene, opener: impl Into<NodeId>) -> NodeMut<'_, Self> {
        Popup::modal().open(scene, opener, self)
    }

    /// A flex column between the message and the buttons, to add content to.
    ///
    /// # Panics
    /// If the dialog is not yet in a scene.
    #[track_caller]
    pub fn body(&self) -> NodeId {
        self.body.expect("a Dialog has no body until it is opened")
    }

    /// Its title.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The text under its title.
    pub fn current_message(&self) -> &str {
        &self.message
    }

    /// Its buttons as they were given, each with its answer and whether it is the default.
    pub fn choices(&self) -> impl Iterator<Item = (&Button, &T, bool)> {
        self.choices.iter().enumerate().map(|(index, (button, answer))| (button, answer, self.default == Some(index)))
    }

    /// The button for an answer, such as to disable it while a field is empty.
    pub fn button_for(&self, answer: &T) -> Option<Handle<Button>> {
        self.buttons.get(self.choices.iter().position(|(_, other)| other == answer)?).copied()
    }

    fn close(&self, answer: Option<T>, cx: &mut EventContext<'_>) {
        let (id, scene) = (cx.id(), cx.scene());
        scene.node(id).parent().filter(|_| self.is_modal).into_iter().for_each(|popup| scene.pop_focus_scope(popup));
        scene.emit(id, DialogClosed(answer));
        scene.emit(id, Finished);
        cx.set_handled();
    }
}

impl<T: MenuCommand> Node for Dialog<T> {
    fn added(&mut self, id: NodeId, scene: &mut Scene) {
        // A popup's content is made before it has a parent.
        self.is_modal = scene.node(id).parent().is_none();
        let sizes = scene.node(id).theme().sizes;
        let gap = sizes.spacing;
        scene.node_mut(id).set_width(WIDTH).set_layout(Flex::column().padding(3.0 * gap).gap(gap));
        scene.add(id, Label::new(self.title.clone()).size(sizes.heading).weight(FontWeight::SEMIBOLD));
        if !self.message.is_empty() {
            let message = Label::new(self.message.clone()).size(sizes.text).line_height(1.4).color(Token::MutedText);
            scene.add(id, message).set_margin(Insets::new(0.0, 0.0, 0.0, gap));
        }
        self.body = Some(scene.add(id, Group).set_layout(Flex::column().gap(gap)).handle().id());
        let row = Flex::row().wrap().gap(gap).justify(Justify::End).padding(Insets::new(0.0, gap, 0.0, 0.0));
        let row = scene.add(id, Group).set_layout(row).handle();
        for (index, (button, _)) in self.choices.iter().enumerate() {
            let mut button = scene.add(row, button.clone());
            self.buttons
                .push(button.set_min_width(10.0 * gap).on(move |_: &Clicked, cx| cx.emit(Pressed(index))).handle());
        }
        scene.request_tick(id);
    }

    fn paint(&self, canvas: &mut Canvas) {
        PopupPanel.paint(canvas);
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        cx.unchanged();
        let (id, default) = (cx.id(), self.default.map(|index| self.buttons[index]));
        let is_enter = matches!(event, Event::KeyDown(down) if down.key == Key::Enter && !down.repeat);
        if let Some(&Pressed(index)) = event.get() {
            self.close(Some(self.choices[index].1.clone()), cx);
        } else if let Some(Escaped) = event.get() {
            self.close(None, cx);
        } else if let Some(Finished) = event.get() {
            cx.scene().remove(id);
        } else if let Some(button) = default.filter(|_| is_enter || event.get::<Submitted>().is_some()) {
            cx.scene().click(button);
        } else if let (Event::Tick(_), Some(button)) = (event, default) {
            let scene = cx.scene();
            let has_control = scene.node(self.body()).subtree().any(|node| scene.node(node).is_focusable());
            if !has_control && scene.focused() == Some(id) {
                scene.set_focus(button);
            }
        }
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        cx.set_role(Role::Dialog);
        if self.is_modal {
            cx.set_modal();
        }
        cx.set_label(self.title.as_str());
        if !self.message.is_empty() {
            cx.set_description(self.message.as_str());
        }
    }
}
