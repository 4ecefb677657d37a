//! One line of editable text.

use glam::DVec2;
use thumbtack_paint::{Canvas, Rect, Theme, YAxis};
use thumbtack_text::{Editor, TextStyle};
use thumbtack_tree::{
    AccessContext, CursorIcon, Event, EventContext, HitContext, Key, KnownSize, LayoutContext, Node, NodeId, Role,
    Scene,
};

use super::{
    LEAST_WIDTH, Submitted, TextChanged,
    editing::{Editing, Line},
};

/// One line of editable text. It emits [`TextChanged`], and [`Submitted`] for Enter, which then goes on to its
/// ancestors.
///
/// ```
/// # use thumbtack_tree::Scene;
/// # use thumbtack_widgets::{Submitted, TextField};
/// # let mut scene = Scene::new([300.0, 100.0]);
/// let search = TextField::new().placeholder("Search");
/// scene.add(Scene::ROOT, search).on(|Submitted(query): &Submitted, _| println!("looking for {query}"));
/// ```
#[doc(alias("TextInput", "InputField", "EditBox"))]
#[derive(Debug)]
pub struct TextField {
    editing: Editing,
    line: Line,
}

impl Default for TextField {
    fn default() -> Self {
        Self { editing: Editing::new(Editor::single_line()), line: Line::default() }
    }
}

impl TextField {
    /// An empty field.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty field that shows dots, and gives its text to no clipboard, input method or screen reader.
    pub fn password() -> Self {
        Self { editing: Editing::new(Editor::password()), line: Line::default() }
    }

    /// Holding this text.
    #[must_use]
    pub fn with_text(mut self, text: &str) -> Self {
        self.set_text(text);
        self
    }

    /// Replaces the text, forgets the undo history and emits nothing. The same text changes nothing.
    pub fn set_text(&mut self, text: &str) {
        self.editing.editor.set_text(text);
    }

    editable_methods!();
}

impl Node for TextField {
    fn added(&mut self, id: NodeId, scene: &mut Scene) {
        scene.node_mut(id).set_cursor(CursorIcon::Text);
    }

    fn restyle(&mut self, theme: &Theme) -> bool {
        self.editing.restyle(theme)
    }

    fn measure(&mut self, _: KnownSize) -> Option<DVec2> {
        Some(Line::size(&self.editing, 6.0))
    }

    fn layout(&mut self, cx: &mut LayoutContext<'_>) {
        let trailing = self.editing.padding();
        self.line.layout(&mut self.editing, trailing, cx);
    }

    fn min_width(&mut self) -> Option<f64> {
        Some(LEAST_WIDTH)
    }

    fn paint(&self, canvas: &mut Canvas) {
        self.line.paint(&self.editing, self.editing.padding(), canvas);
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        let revision = self.editor().revision();
        if !self.editing.respond(event, cx) {
            cx.unchanged();
        }
        if self.editor().revision() != revision {
            cx.emit(TextChanged(self.text().to_owned()));
        }
        if matches!(event, Event::KeyDown(down) if down.key == Key::Enter && !down.repeat) && !cx.is_handled() {
            cx.emit(Submitted(self.text().to_owned()));
        }
    }

    fn ime_area(&self) -> Option<Rect> {
        self.editing.ime_area()
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        self.editing.describe(if self.editor().is_masked() { Role::PasswordInput } else { Role::TextInput }, cx);
    }

    control_basics!();
}
