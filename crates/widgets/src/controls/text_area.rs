//! Many lines of editable text.

use glam::DVec2;
use thumbtack_paint::{Canvas, Rect, Theme, YAxis};
use thumbtack_text::{Editor, TextStyle};
use thumbtack_tree::{
    AccessContext, Clip, CursorIcon, Event, EventContext, HitContext, KnownSize, LayoutContext, Node, NodeId, Role,
    Scene,
};

use super::{LEAST_WIDTH, TextEdited, editing::Editing};
use crate::ScrollView;

/// Editable text that wraps and scrolls. It emits [`TextEdited`]. Only the lines near the view are laid out, so a long
/// text costs about what a short one does.
#[doc(alias("TextEdit", "TextView"))]
#[derive(Debug)]
pub struct TextArea {
    editing: Editing,
    /// It only keeps the offset and the scrollbar. The area paints the lines that are in view itself.
    view: ScrollView,
    rows: u32,
    /// Whether the app has replaced the text since the last layout.
    is_new: bool,
}

impl Default for TextArea {
    fn default() -> Self {
        let view = ScrollView::vertical().mouse_drags(false).bounces(false);
        Self { editing: Editing::new(Editor::multi_line()), view, rows: 4, is_new: true }
    }
}

impl TextArea {
    /// An empty area, four lines high.
    pub fn new() -> Self {
        Self::default()
    }

    /// This many lines high, unless its height is set.
    #[must_use]
    pub fn rows(self, rows: u32) -> Self {
        Self { rows, ..self }
    }

    /// Holding this text.
    #[must_use]
    pub fn with_text(mut self, text: &str) -> Self {
        self.set_text(text);
        self
    }

    /// Replaces the text, goes to its start, forgets the undo history and emits nothing. The same text changes nothing.
    pub fn set_text(&mut self, text: &str) {
        let editor = &mut self.editing.editor;
        let revision = editor.revision();
        editor.set_text(text);
        if editor.revision() != revision {
            editor.select(0, 0);
            self.is_new = true;
        }
    }

    editable_methods!();

    /// How many lines tall it measures.
    pub fn current_rows(&self) -> u32 {
        self.rows
    }

    fn padding(&self) -> DVec2 {
        DVec2::new(self.editing.padding(), self.editing.sizes.spacing)
    }

    /// Lays out what is near the view and the caret. That replaces estimated heights with true ones, so it returns how
    /// far the top line has moved.
    fn settle(&mut self, size: DVec2) -> f64 {
        let (top, width) = (self.view.last_viewport().visible_rect().min.y, size.x - 2.0 * self.padding().x);
        let editor = &mut self.editing.editor;
        let held = (top > 0.0 && !self.is_new).then(|| editor.offset_at([0.0, top]));
        let place = |editor: &Editor| held.map_or(0.0, |offset| editor.rect_at(offset).min.y);
        let before = place(editor);
        editor.set_width(Some(width));
        let settle_around = |y: f64| editor.size(y - size.y..y + 2.0 * size.y);
        settle_around(place(editor));
        if self.editing.seeks_caret {
            settle_around(editor.caret_rect().min.y - size.y / 2.0);
        }
        place(editor) - before
    }

    /// Follows the view, and returns whether it had moved.
    fn follow_view(&mut self) -> bool {
        let origin = self.padding() + self.view.last_viewport().offset;
        std::mem::replace(&mut self.editing.origin, origin) != origin
    }
}

impl Node for TextArea {
    fn added(&mut self, id: NodeId, scene: &mut Scene) {
        self.view.added(id, scene);
        scene.node_mut(id).set_cursor(CursorIcon::Text);
    }

    fn restyle(&mut self, theme: &Theme) -> bool {
        self.editing.restyle(theme)
    }

    fn measure(&mut self, _: KnownSize) -> Option<DVec2> {
        let height = f64::from(self.rows) * self.editor().line_height() + 2.0 * self.padding().y;
        Some(DVec2::new(9.0 * self.editing.sizes.control_height, height.ceil()))
    }

    fn layout(&mut self, cx: &mut LayoutContext<'_>) {
        let (id, size, padding) = (cx.id(), cx.bounds().size(), self.padding());
        let clip = Clip::rounded(self.editing.sizes.radius);
        if cx.scene().node(id).clip() != Some(&clip) {
            cx.scene().node_mut(id).set_clip(clip);
        }
        let (top, shift) = (self.view.last_viewport().visible_rect().min.y, self.settle(size));
        let height = self.editor().size(top + shift..top + shift).y + 2.0 * padding.y;
        self.view.set_content_rect(Some(Rect::new(0.0, 0.0, size.x, height)));
        if std::mem::take(&mut self.is_new) {
            self.view.scroll_to(DVec2::ZERO, false);
        } else if shift != 0.0 {
            self.view.scroll_to([0.0, top + shift], false);
        }
        if std::mem::take(&mut self.editing.seeks_caret) {
            self.view.scroll_into_view(self.editor().caret_rect().translate(padding).inflate(padding.y), false);
        }
        self.view.layout(cx);
        self.follow_view();
        cx.repaint();
    }

    fn min_width(&mut self) -> Option<f64> {
        Some(LEAST_WIDTH)
    }

    fn paint(&self, canvas: &mut Canvas) {
        self.editing.paint_inside(canvas);
        self.editing.paint_outline(canvas);
    }

    fn intercept(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        self.view.intercept(event, cx);
        if self.follow_view() {
            cx.repaint();
        }
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        let revision = self.editor().revision();
        let changed = self.editing.respond(event, cx);
        // The keys and the focus ring are the text's.
        if !cx.is_handled() && !matches!(event, Event::KeyDown(_) | Event::FocusGained(_)) {
            self.view.event(event, cx);
        }
        if self.follow_view() || changed {
            cx.repaint();
        }
        cx.unchanged();
        if self.editor().revision() != revision {
            cx.emit(TextEdited);
        }
    }

    fn ime_area(&self) -> Option<Rect> {
        self.editing.ime_area()
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        self.editing.describe(Role::MultilineTextInput, cx);
    }

    control_basics!();
}
