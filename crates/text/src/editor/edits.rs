//! Changing the text.

use std::ops::Range;

use super::{
    Caret, CaretMotion, Editor, Preedit,
    buffer::with_line_breaks,
    history::{Edit, EditKind, History},
    ordered,
};

impl Editor {
    /// Replaces the value, puts the caret at its end and forgets the undo history. The same value changes nothing.
    pub fn set_text(&mut self, text: &str) {
        let text = self.accepted(text);
        if text != self.text() {
            self.history = History::default();
            self.splice(0..self.text().len(), &text);
        }
    }

    /// Types over the selection, or commits what an input method composed. Typing is undone a word at a time.
    pub fn insert(&mut self, text: &str) {
        self.replace_selection(text, EditKind::Typing);
    }

    /// Replaces the selection, as one step of undo.
    pub fn paste(&mut self, text: &str) {
        self.replace_selection(text, EditKind::Whole);
    }

    /// Deletes the selection, or if there is none, from the caret to where `motion` leads. Backspace is
    /// [`CaretMotion::Backward`].
    pub fn delete(&mut self, motion: CaretMotion) {
        self.cancel_preedit();
        if self.selection().is_empty() {
            let to = self.buffer.snap(self.destination(motion).offset);
            self.edit(ordered(self.caret(), to), String::new(), EditKind::Deleting);
        } else {
            self.edit(self.selection(), String::new(), EditKind::Whole);
        }
    }

    /// Deletes and returns [`Editor::selected_text`], if there is any.
    pub fn cut(&mut self) -> Option<String> {
        let text = self.selected_text()?.to_owned();
        self.edit(self.selection(), String::new(), EditKind::Whole);
        Some(text)
    }

    /// Takes back the last step, if there is one, and selects what was selected before it.
    pub fn undo(&mut self) {
        if let Some(edit) = self.history.undo() {
            self.splice(edit.at..edit.at + edit.inserted.len(), &edit.removed);
            self.select_anew(edit.selection_before);
        }
    }

    /// Does again the step that was last taken back, if there is one.
    pub fn redo(&mut self) {
        if let Some(edit) = self.history.redo() {
            self.splice(edit.at..edit.at + edit.removed.len(), &edit.inserted);
        }
    }

    /// Whether there is a step to take back.
    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    /// Whether there is a step to do again.
    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Shows what an input method is composing, underlined at the caret and outside the value. `cursor` is the
    /// caret's byte within it, or `None` to hide the caret.
    ///
    /// Starting to compose deletes the selection. Empty text ends the composition and changes nothing else. Any edit
    /// or change of selection ends it too, so commit with [`Editor::insert`] alone.
    pub fn set_preedit(&mut self, text: &str, cursor: Option<usize>) {
        self.cancel_preedit();
        if !text.is_empty() {
            self.edit(self.selection(), String::new(), EditKind::Typing);
            let text = with_line_breaks(text, " ");
            self.preedit = Some(Preedit { cursor: cursor.map(|cursor| text.floor_char_boundary(cursor)), text });
            self.forget_caret_paragraph();
        }
    }

    /// What an input method is composing, if it is.
    pub fn preedit(&self) -> Option<&str> {
        Some(&self.preedit.as_ref()?.text)
    }

    pub(super) fn cancel_preedit(&mut self) {
        if self.preedit.take().is_some() {
            self.forget_caret_paragraph();
        }
    }

    fn forget_caret_paragraph(&mut self) {
        self.view().forget(self.buffer.paragraph_at(self.caret()));
    }

    fn accepted(&self, text: &str) -> String {
        with_line_breaks(text, if self.is_multi_line { "\n" } else { " " })
    }

    fn replace_selection(&mut self, text: &str, kind: EditKind) {
        self.cancel_preedit();
        // An empty commit or an empty clipboard must not eat the selection.
        if !text.is_empty() {
            self.edit(self.selection(), self.accepted(text), kind);
        }
    }

    fn edit(&mut self, range: Range<usize>, inserted: String, kind: EditKind) {
        if !(range.is_empty() && inserted.is_empty()) {
            let removed = self.text()[range.clone()].to_owned();
            let edit = Edit { at: range.start, removed, inserted, selection_before: self.selection };
            self.splice(range, &edit.inserted);
            self.history.record(edit, kind);
        }
    }

    /// Changes the value, and leaves the caret after the change.
    fn splice(&mut self, range: Range<usize>, with: &str) {
        self.cancel_preedit();
        let (old, new) = self.buffer.replace(range.clone(), with);
        if let Some(view) = self.view.get_mut() {
            view.get_mut().replace(old, new, &self.buffer);
        }
        self.revision += 1;
        self.put_selection(Caret::after(range.start + with.len()).into());
    }
}
