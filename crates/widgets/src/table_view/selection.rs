//! Selecting rows, by code, pointer and keyboard.

use std::ops::Range;

use thumbtack_tree::{Event, EventContext, Key, Keystroke, Modifiers};

use super::{RowAlign, RowOrder, RowSet, TableSource, TableView};

/// How many rows the user can select.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SelectionMode {
    /// None. The keys scroll.
    None,
    /// One.
    #[default]
    Single,
    /// Any, with Shift for a stretch and Control or Command for one more.
    Multiple,
}

/// The user changed a table's selection to this.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RowsSelected(pub RowSet);

/// This row was clicked or tapped, and nothing in its cell handled that.
#[doc(alias = "tableCellTouched")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowClicked(pub usize);

/// This row was double-clicked, or Enter was pressed on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowActivated(pub usize);

#[derive(Debug, Default)]
pub(super) struct Selection {
    pub mode: SelectionMode,
    pub rows: RowSet,
    /// The row that the keys move on from.
    pub cursor: Option<usize>,
    /// The row that Shift stretches from.
    pivot: Option<usize>,
    pub shows_cursor: bool,
}

impl Selection {
    pub fn renumber(&mut self, removed: Range<usize>, added: usize, follow: impl Fn(usize) -> Option<usize>) {
        self.rows.splice(removed, added);
        (self.cursor, self.pivot) = (self.cursor.and_then(&follow), self.pivot.and_then(&follow));
    }

    /// Whether a row is selected, the cursor and the pivot.
    pub fn marks_of(&self, row: usize) -> [bool; 3] {
        [self.rows.contains(row), self.cursor == Some(row), self.pivot == Some(row)]
    }

    pub fn mark(&mut self, row: usize, [selected, is_cursor, is_pivot]: [bool; 3]) {
        self.rows.set(row..row + 1, selected);
        self.cursor = is_cursor.then_some(row).or(self.cursor);
        self.pivot = is_pivot.then_some(row).or(self.pivot);
    }

    fn choose(&mut self, row: usize, modifiers: Modifiers) {
        let held = |modifier| self.mode == SelectionMode::Multiple && modifiers.contains(modifier);
        let (stretches, adds) = (held(Modifiers::SHIFT), held(Modifiers::COMMAND));
        let pivot = self.pivot.filter(|_| stretches).unwrap_or(row);
        if !adds {
            self.rows = RowSet::default();
        }
        self.rows.set(pivot.min(row)..pivot.max(row) + 1, stretches || !self.rows.contains(row));
        (self.cursor, self.pivot) = (Some(row), Some(pivot));
    }
}

impl<S: TableSource> TableView<S> {
    /// The selected rows.
    pub fn selection(&self) -> &RowSet {
        &self.selection.rows
    }

    /// The row that the keys move on from.
    pub fn cursor(&self) -> Option<usize> {
        self.selection.cursor
    }

    /// Selects just this row, or none. It neither scrolls nor sends [`RowsSelected`].
    pub fn select(&mut self, row: impl Into<Option<usize>>) {
        self.set_selection(RowSet::from_iter(row.into()));
    }

    /// Selects those of these rows that exist, whatever the mode, and puts the cursor on the first.
    pub fn set_selection(&mut self, rows: impl Into<RowSet>) {
        let mut rows = rows.into();
        rows.set(self.source.row_count()..usize::MAX, false);
        (self.selection.cursor, self.selection.pivot) = (rows.first(), rows.first());
        self.selection.rows = rows;
    }

    /// Returns whether the event was the table's, and so not its scroll view's.
    pub(super) fn respond(&mut self, event: &Event, cx: &mut EventContext<'_>) -> bool {
        let (id, target) = (cx.id(), cx.target());
        let selects = self.selection.mode != SelectionMode::None;
        match event {
            Event::Clicked(pointer) => {
                let Some(row) = self.row_of(cx.scene(), target) else { return false };
                if selects {
                    self.change_selection(cx, |selection| selection.choose(row, pointer.modifiers));
                }
                cx.emit(RowClicked(row));
            }
            Event::DoubleClicked(_) => {
                let Some(row) = self.row_of(cx.scene(), target) else { return false };
                cx.emit(RowActivated(row));
            }
            // Keys that bubble up from a control in a cell may scroll, but do not select.
            Event::KeyDown(stroke) if selects && target == id && self.press_key(stroke, cx).is_some() => {
                cx.set_handled();
            }
            // With a cursor to show, the whole table needs no ring.
            Event::FocusGained(focus) if selects && self.row_count() > 0 => {
                self.selection.shows_cursor = focus.visible;
            }
            Event::FocusLost(_) if self.selection.shows_cursor => self.selection.shows_cursor = false,
            // Cells that were kept for an animation can go now.
            Event::TimerFired(timer) if self.cells.timer == Some(timer.0) => self.cells.timer = None,
            _ => return false,
        }
        true
    }

    fn change_selection(&mut self, cx: &mut EventContext<'_>, change: impl FnOnce(&mut Selection)) {
        let before = self.selection.rows.clone();
        change(&mut self.selection);
        if self.selection.rows != before {
            cx.emit(RowsSelected(self.selection.rows.clone()));
        }
    }

    /// The cursor, or the row where it would start.
    pub(super) fn cursor_or_first(&self) -> usize {
        self.selection.cursor.unwrap_or_else(|| self.visible_rows().start)
    }

    fn press_key(&mut self, stroke: &Keystroke, cx: &mut EventContext<'_>) -> Option<()> {
        let (last, modifiers) = (self.row_count().checked_sub(1)?, stroke.modifiers);
        let is_multiple = self.selection.mode == SelectionMode::Multiple;
        let (here, view) = (self.cursor_or_first(), self.visible_span());
        let (back, on, page_back, page_on) = match self.order {
            RowOrder::TopDown => (Key::ArrowUp, Key::ArrowDown, Key::PageUp, Key::PageDown),
            RowOrder::BottomUp => (Key::ArrowDown, Key::ArrowUp, Key::PageDown, Key::PageUp),
            RowOrder::LeftToRight => (Key::ArrowLeft, Key::ArrowRight, Key::PageUp, Key::PageDown),
        };
        let step = usize::from(self.selection.cursor.is_some());
        let (start, page) = (self.rows.span(here).start, view.end - view.start);
        let row = match stroke.key {
            _ if modifiers.contains(Modifiers::ALT) => return None,
            key if key == back => here.saturating_sub(step),
            key if key == on => here + step,
            key if key == page_back => (self.rows.nearest(start - page) + 1).min(here.saturating_sub(1)),
            key if key == page_on => self.rows.nearest(start + page).max(here + 1),
            Key::Home => 0,
            Key::End => last,
            Key::Space => here,
            Key::Enter => return self.selection.cursor.map(|row| cx.emit(RowActivated(row))),
            Key::Char('a' | 'A') if is_multiple && modifiers == Modifiers::COMMAND => {
                self.change_selection(cx, |selection| selection.rows = (0..last + 1).into());
                return Some(());
            }
            _ => return None,
        };
        let row = row.min(last);
        if is_multiple && modifiers == Modifiers::COMMAND && stroke.key != Key::Space {
            self.selection.cursor = Some(row);
        } else {
            self.change_selection(cx, |selection| selection.choose(row, modifiers));
        }
        self.scroll_to_row(row, RowAlign::Nearest, false);
        Some(())
    }
}
