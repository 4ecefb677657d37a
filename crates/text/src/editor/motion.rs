//! Moving the caret and selecting.

use std::ops::Range;

use glam::DVec2;

use super::{Caret, Editor, Selection};

/// Where the caret goes. Left and right are on screen; backward and forward are in reading order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CaretMotion {
    /// Over the grapheme to the left.
    Left,
    /// Over the grapheme to the right.
    Right,
    /// Over the grapheme before.
    Backward,
    /// Over the grapheme after.
    Forward,
    /// A word backward, or forward in a paragraph that reads from right to left.
    WordLeft,
    /// A word forward, or backward in a paragraph that reads from right to left.
    WordRight,
    /// To the start of the word before.
    WordBackward,
    /// To the end of the word after.
    WordForward,
    /// To the line above, or to the start from the first line.
    Up,
    /// To the line below, or to the end from the last line.
    Down,
    /// Up by this height.
    PageUp(f64),
    /// Down by this height.
    PageDown(f64),
    /// To the start of the line on screen.
    LineStart,
    /// To the end of the line on screen.
    LineEnd,
    /// To just after the line break before.
    ParagraphStart,
    /// To just before the next line break.
    ParagraphEnd,
    /// To the start of the text.
    Start,
    /// To the end of the text.
    End,
}

/// What a press selects, and what a drag from it adds at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SelectionUnit {
    /// A press places the caret, as a single click does.
    Grapheme,
    /// As a double click does.
    Word,
    /// As a triple click does.
    Paragraph,
}

impl Editor {
    /// Selects from `anchor` to `caret`, each moved on to the next grapheme boundary if it is not at one.
    pub fn select(&mut self, anchor: usize, caret: usize) {
        self.select_anew(Selection { anchor, caret: Caret { offset: caret, clings_back: caret > anchor } });
    }

    /// Selects all of the text.
    pub fn select_all(&mut self) {
        self.select(0, self.text().len());
    }

    /// Moves the caret and selects nothing. A step of one grapheme from a selection goes to its end on that side.
    pub fn move_caret(&mut self, motion: CaretMotion) {
        self.cancel_preedit();
        let selection = self.selection();
        let forward = match motion {
            _ if selection.is_empty() => None,
            CaretMotion::Left | CaretMotion::Right => Some((motion == CaretMotion::Right) != self.is_rtl()),
            CaretMotion::Backward | CaretMotion::Forward => Some(motion == CaretMotion::Forward),
            _ => None,
        };
        match forward {
            Some(true) => self.select_anew(Caret::after(selection.end).into()),
            Some(false) => self.select_anew(Caret::before(selection.start).into()),
            None => {
                self.extend_selection(motion);
                self.selection.anchor = self.caret();
            }
        }
    }

    /// Moves the caret, and leaves the selection's other end where it is.
    pub fn extend_selection(&mut self, motion: CaretMotion) {
        self.cancel_preedit();
        let is_vertical =
            matches!(motion, CaretMotion::Up | CaretMotion::Down | CaretMotion::PageUp(_) | CaretMotion::PageDown(_));
        let goal_x = is_vertical.then(|| self.goal_x());
        self.select_anew(Selection { caret: self.destination(motion), ..self.selection });
        self.goal_x = goal_x;
    }

    /// Selects the unit nearest to a point, as a press does.
    pub fn select_at(&mut self, point: impl Into<DVec2>, unit: SelectionUnit) {
        let point = point.into();
        if unit == SelectionUnit::Grapheme {
            self.select_anew(self.caret_at(point).into());
        } else {
            let range = self.unit_at(point, unit);
            self.select(range.start, range.end);
            self.pressed = Some((range, unit));
        }
    }

    /// Stretches the selection to a point, as a drag or a shift-click does: by whole words or paragraphs if the
    /// last [`Editor::select_at`] chose one.
    pub fn extend_selection_to(&mut self, point: impl Into<DVec2>) {
        let point = point.into();
        let Some((pressed, unit)) = self.pressed.clone() else {
            return self.select_anew(Selection { caret: self.caret_at(point), ..self.selection });
        };
        let reached = self.unit_at(point, unit);
        if reached.start < pressed.start {
            self.select(pressed.end, reached.start);
        } else {
            self.select(pressed.start, reached.end.max(pressed.end));
        }
        self.pressed = Some((pressed, unit));
    }

    /// A selection that no edit made, so the next edit starts a step of undo.
    pub(super) fn select_anew(&mut self, selection: Selection) {
        self.history.close_step();
        self.put_selection(selection);
    }

    fn unit_at(&self, point: DVec2, unit: SelectionUnit) -> Range<usize> {
        let (paragraph, row) = self.row_at(point.y);
        if unit == SelectionUnit::Word && !self.is_masked {
            let under = paragraph.layout.rows[row].cell_at(point.x as f32).map_or(0, |cell| cell.range.start);
            self.buffer.word_around(paragraph.range.start + self.without_preedit(&paragraph, under))
        } else {
            paragraph.range.start..self.buffer.next_grapheme(paragraph.range.end)
        }
    }

    pub(super) fn destination(&self, motion: CaretMotion) -> Caret {
        let (buffer, offset) = (&self.buffer, self.caret());
        let word = |forward| match (forward, self.is_masked) {
            (true, false) => Caret::after(buffer.next_word(offset)),
            (false, false) => Caret::before(buffer.previous_word(offset)),
            (true, true) => Caret::after(buffer.text().len()),
            (false, true) => Caret::before(0),
        };
        match motion {
            CaretMotion::Left | CaretMotion::Right => self.sideways(motion == CaretMotion::Right),
            CaretMotion::Backward => Caret::before(buffer.previous_grapheme(offset)),
            CaretMotion::Forward => Caret::after(buffer.next_grapheme(offset)),
            CaretMotion::WordLeft | CaretMotion::WordRight => word((motion == CaretMotion::WordRight) != self.is_rtl()),
            CaretMotion::WordBackward | CaretMotion::WordForward => word(motion == CaretMotion::WordForward),
            CaretMotion::Up => self.vertically(false, 0.0),
            CaretMotion::Down => self.vertically(true, 0.0),
            CaretMotion::PageUp(height) => self.vertically(false, height),
            CaretMotion::PageDown(height) => self.vertically(true, height),
            CaretMotion::LineStart | CaretMotion::LineEnd => {
                let (paragraph, row, _) = self.locate(self.selection.caret);
                let Range { start, end } = paragraph.layout.rows[row].range;
                paragraph.in_text(if motion == CaretMotion::LineEnd { Caret::after(end) } else { Caret::before(start) })
            }
            CaretMotion::ParagraphStart => Caret::before(buffer.paragraph_around(offset).start),
            CaretMotion::ParagraphEnd => Caret::after(buffer.paragraph_around(offset).end),
            CaretMotion::Start => Caret::before(0),
            CaretMotion::End => Caret::after(buffer.text().len()),
        }
    }

    fn sideways(&self, right: bool) -> Caret {
        let (paragraph, row, gap) = self.locate(self.selection.caret);
        let cell = if right { Some(gap) } else { gap.checked_sub(1) };
        if let Some(cell) = cell.and_then(|cell| paragraph.layout.rows[row].cells.get(cell)) {
            return paragraph.in_text(cell.edge(right));
        }
        let forward = right != paragraph.layout.is_rtl;
        let Some((next, row)) = self.neighbour(&paragraph, row, forward) else { return self.selection.caret };
        let (row, enters_at_right) = (&next.layout.rows[row], forward == next.layout.is_rtl);
        let entry = next.in_text(row.end(enters_at_right));
        // Where a line wraps, its end and the next one's start are one place in the text, so go one further.
        match if enters_at_right { row.cells.last() } else { row.cells.first() } {
            Some(cell) if entry.offset == self.caret() => next.in_text(cell.edge(!enters_at_right)),
            _ => entry,
        }
    }

    /// Goes row by row, since heights further off may be estimates: one, then as many as stay within `height`.
    fn vertically(&self, down: bool, height: f64) -> Caret {
        let (mut paragraph, mut row, _) = self.locate(self.selection.caret);
        let mut travelled = 0.0;
        loop {
            let Some(next) = self.neighbour(&paragraph, row, down) else {
                return if down { Caret::after(self.text().len()) } else { Caret::before(0) };
            };
            (paragraph, row) = next;
            let reached = &paragraph.layout.rows[row];
            let step = f64::from(reached.bottom - reached.top);
            travelled += step;
            if travelled + step > height || height.is_nan() {
                return paragraph.in_text(reached.caret_at(self.goal_x() as f32));
            }
        }
    }

    fn goal_x(&self) -> f64 {
        self.goal_x.unwrap_or_else(|| self.rect_of(self.selection.caret).min.x)
    }

    /// Whether the caret's paragraph reads from right to left.
    pub fn is_rtl(&self) -> bool {
        self.locate(self.selection.caret).0.layout.is_rtl
    }
}
