//! What a screen reader is told of editable text, and what it may ask for.

use std::borrow::Cow;

use thumbtack_text::CaretMotion;
use thumbtack_tree::{
    AccessAction, AccessContext, NodeId, Role,
    accesskit::{Action, ActionData, Invalid, TextPosition, TextSelection},
};

use super::Editing;

/// AccessKit counts the characters of a run in one byte.
const LONGEST_RUN: usize = 255;

/// A stretch of one paragraph.
struct Run<'a> {
    text: &'a str,
    /// How many characters come before it.
    start: usize,
    continues_line: bool,
}

/// Every paragraph has a run, even an empty last one.
fn runs_of(text: &str) -> Vec<Run<'_>> {
    let (mut runs, mut rest, mut start, mut continues_line) = (Vec::new(), text, 0, false);
    loop {
        let most = rest.char_indices().nth(LONGEST_RUN).map_or(rest, |(end, _)| &rest[..end]);
        let text = most.split_inclusive('\n').next().unwrap_or_default();
        runs.push(Run { text, start, continues_line });
        (rest, start, continues_line) = (&rest[text.len()..], start + text.chars().count(), !text.ends_with('\n'));
        if rest.is_empty() && continues_line {
            return runs;
        }
    }
}

impl Editing {
    fn readable_text(&self) -> Cow<'_, str> {
        let text = self.editor.text();
        if self.editor.is_masked() { "•".repeat(text.chars().count()).into() } else { text.into() }
    }

    pub fn describe(&self, role: Role, cx: &mut AccessContext<'_>) {
        cx.set_role(role);
        cx.hide_children();
        cx.add_action(Action::SetTextSelection);
        if self.is_read_only {
            cx.set_read_only();
        } else {
            cx.add_action(Action::SetValue);
            cx.add_action(Action::ReplaceSelectedText);
        }
        if self.is_invalid {
            cx.set_invalid(Invalid::True);
        }
        if let Some(placeholder) = self.placeholder() {
            cx.set_placeholder(placeholder);
        }
        let (id, bounds, text) = (cx.id(), cx.bounds(), self.readable_text());
        cx.set_value(&*text);
        let runs = runs_of(&text);
        for (part, run) in (0..).zip(&runs) {
            let node = cx.add_part(part, Role::TextRun, bounds);
            node.set_value(run.text);
            node.set_character_lengths(run.text.chars().map(|it| it.len_utf8() as u8).collect::<Vec<_>>());
            node.set_word_starts(word_starts(run));
            if run.continues_line {
                node.set_previous_on_line(id.access_part_id(part - 1));
            }
            if runs.get(part as usize + 1).is_some_and(|next| next.continues_line) {
                node.set_next_on_line(id.access_part_id(part + 1));
            }
        }
        let position = |offset: usize| {
            let index = self.editor.text()[..offset].chars().count();
            let part = runs.partition_point(|run| run.start <= index) - 1;
            TextPosition { node: id.access_part_id(part as u32), character_index: index - runs[part].start }
        };
        let (selection, caret) = (self.editor.selection(), self.editor.caret());
        let anchor = if caret == selection.start { selection.end } else { selection.start };
        cx.set_text_selection(TextSelection { anchor: position(anchor), focus: position(caret) });
    }

    /// Returns whether the request was one for text.
    pub(super) fn perform(&mut self, request: &AccessAction, id: NodeId) -> bool {
        match (request.action, &request.data) {
            (Action::SetValue | Action::ReplaceSelectedText, Some(ActionData::Value(text))) if !self.is_read_only => {
                if request.action == Action::SetValue {
                    self.editor.select_all();
                }
                if text.is_empty() && !self.editor.selection().is_empty() {
                    self.editor.delete(CaretMotion::Backward);
                }
                self.editor.paste(text);
            }
            (Action::SetTextSelection, Some(ActionData::SetTextSelection(selection))) => {
                let (readable, text) = (self.readable_text(), self.editor.text());
                let runs = runs_of(&readable);
                let offset = |at: TextPosition| {
                    let (_, run) = (0..).zip(&runs).find(|(part, _)| id.access_part_id(*part) == at.node)?;
                    let character = text.char_indices().nth(run.start.saturating_add(at.character_index));
                    Some(character.map_or(text.len(), |(offset, _)| offset))
                };
                let Some((anchor, caret)) = offset(selection.anchor).zip(offset(selection.focus)) else { return false };
                self.editor.select(anchor, caret);
            }
            _ => return false,
        }
        true
    }
}

fn word_starts(run: &Run<'_>) -> Vec<u8> {
    let spaces_before = std::iter::once(!run.continues_line).chain(run.text.chars().map(char::is_whitespace));
    let characters = (0..=u8::MAX).zip(run.text.chars().zip(spaces_before));
    characters
        .filter(|(_, (it, follows_space))| *follows_space && !it.is_whitespace())
        .map(|(index, _)| index)
        .collect()
}
