//! What keys, pointers and input methods do to text.

use std::time::Duration;

use glam::DVec2;
use thumbtack_text::SelectionUnit;
use thumbtack_tree::{
    Event, EventContext, Ime, Keystroke, Modifiers, Pointer, PointerButton, PointerId, TimerFired, TimerId,
};

use super::{
    Editing,
    keymap::{Command, Keymap},
};

/// How often a selection grows while the mouse is held outside the box.
const SWEEP_INTERVAL: Duration = Duration::from_millis(40);

/// A drag of the mouse that selects.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sweep {
    at: DVec2,
    timer: Option<TimerId>,
}

impl Editing {
    /// Returns whether the event changed how it looks.
    pub fn respond(&mut self, event: &Event, cx: &mut EventContext<'_>) -> bool {
        let was_focused = self.state.is_focused();
        let changed = self.state.track(event);
        self.sweep = self.sweep.filter(|_| self.state.is_pressed());
        match event {
            Event::TimerFired(TimerFired(timer)) if self.blink.flip(*timer, cx) => return true,
            Event::FocusGained(gained) if !was_focused => {
                if gained.visible && !self.is_suspended && !self.editor.is_multi_line() {
                    self.editor.select_all();
                }
                self.blink.restart(true, cx);
            }
            Event::FocusLost(_) => {
                self.is_suspended = cx.scene().focused().is_none();
                self.editor.set_preedit("", None);
                self.blink.restart(false, cx);
            }
            // Input methods say so whenever the focus moves, which is no reason to scroll.
            Event::Ime(Ime::Enabled | Ime::Disabled) => self.editor.set_preedit("", None),
            _ if self.edit(event, cx) => {
                self.seeks_caret = true;
                self.blink.restart(self.state.is_focused(), cx);
                cx.set_handled();
            }
            _ => return changed,
        }
        true
    }

    /// Returns whether the event was one that moves the caret or changes the text.
    fn edit(&mut self, event: &Event, cx: &mut EventContext<'_>) -> bool {
        match event {
            Event::KeyDown(stroke) => return self.press_key(stroke, cx),
            Event::AccessAction(request) => return self.perform(request, cx.id()),
            Event::Ime(Ime::Preedit(text, cursor)) if !self.is_read_only => {
                self.editor.set_preedit(text, cursor.as_ref().map(|cursor| cursor.end));
            }
            Event::Ime(Ime::Commit(text)) if !self.is_read_only => self.editor.insert(text),
            Event::PointerDown(down) if is_primary_mouse(down) && cx.claim(down.id) => {
                self.select_at(down);
                self.sweep = Some(Sweep { at: down.position, timer: None });
            }
            // A finger's drag is left to scroll.
            Event::Clicked(tap) if tap.id != PointerId::Mouse => self.select_at(tap),
            Event::PointerMoved(moved) if moved.id == PointerId::Mouse => return self.sweep_to(moved.position, cx),
            Event::TimerFired(TimerFired(timer)) => {
                let Some(sweep) = self.sweep.as_mut().filter(|sweep| sweep.timer == Some(*timer)) else { return false };
                let at = sweep.at;
                sweep.timer = None;
                self.sweep_to(at, cx);
            }
            _ => return false,
        }
        true
    }

    fn select_at(&mut self, pointer: &Pointer) {
        let point = pointer.position - self.origin;
        match pointer.clicks {
            _ if pointer.modifiers.contains(Modifiers::SHIFT) => self.editor.extend_selection_to(point),
            0 | 1 => self.editor.select_at(point, SelectionUnit::Grapheme),
            2 => self.editor.select_at(point, SelectionUnit::Word),
            _ => self.editor.select_at(point, SelectionUnit::Paragraph),
        }
    }

    fn sweep_to(&mut self, at: DVec2, cx: &mut EventContext<'_>) -> bool {
        let Some(sweep) = &mut self.sweep else { return false };
        sweep.at = at;
        if sweep.timer.is_none() && !cx.bounds().contains(at) {
            sweep.timer = Some(cx.start_timer(SWEEP_INTERVAL));
        }
        self.editor.extend_selection_to(at - self.origin);
        true
    }

    fn press_key(&mut self, stroke: &Keystroke, cx: &mut EventContext<'_>) -> bool {
        // While it composes, the keys are the input method's.
        if self.editor.preedit().is_some() {
            return true;
        }
        let page = self.editor.is_multi_line().then(|| cx.bounds().size().y - self.editor.line_height());
        let keymap = Keymap { is_apple: Modifiers::COMMAND == Modifiers::META, page };
        match (keymap.command(stroke.key, stroke.modifiers), &stroke.text) {
            (Some(command), _) => self.carry_out(command, cx),
            (None, Some(text)) if !self.is_read_only && !is_menu_key(stroke) => self.editor.insert(text),
            _ => return false,
        }
        let id = cx.id();
        let caret = self.caret().intersection(cx.bounds());
        if !caret.is_nothing() {
            cx.scene().reveal(id, caret);
        }
        true
    }

    fn carry_out(&mut self, command: Command, cx: &mut EventContext<'_>) {
        let (editor, clipboard) = (&mut self.editor, cx.scene().clipboard());
        match command {
            Command::Move(motion) => editor.move_caret(motion),
            Command::Extend(motion) => editor.extend_selection(motion),
            Command::SelectAll => editor.select_all(),
            Command::Copy => editor.selected_text().into_iter().for_each(|text| clipboard.set_text(text)),
            _ if self.is_read_only => {}
            Command::Delete(motion) => editor.delete(motion),
            Command::BreakLine => editor.insert("\n"),
            Command::Cut => editor.cut().into_iter().for_each(|text| clipboard.set_text(&text)),
            Command::Paste => editor.paste(&clipboard.text().unwrap_or_default()),
            Command::Undo => editor.undo(),
            Command::Redo => editor.redo(),
        }
    }
}

fn is_primary_mouse(pointer: &Pointer) -> bool {
    pointer.id == PointerId::Mouse && pointer.button == Some(PointerButton::Primary)
}

/// Alt with a letter is a shortcut, except on Apple systems, where it types.
fn is_menu_key(stroke: &Keystroke) -> bool {
    stroke.modifiers - Modifiers::SHIFT == Modifiers::ALT && Modifiers::COMMAND != Modifiers::META
}
