//! The model behind text fields.

mod buffer;
mod edits;
mod geometry;
mod history;
mod motion;
mod paragraph;
mod sums;
mod view;

use std::{
    cell::{OnceCell, RefCell, RefMut},
    fmt,
    ops::Range,
};

pub use motion::{CaretMotion, SelectionUnit};

use self::{buffer::Buffer, history::History, paragraph::Column, view::View};
use crate::{TextAlign, TextStyle};

/// Editable text in one style, with a selection, undo and input-method composition: all of a text field but its
/// keys, its clipboard and its looks.
///
/// Each paragraph is laid out by itself and only when needed, so an edit shapes one paragraph however long the text
/// is. Offsets are bytes of [`Editor::text`]. Points run right and down from the text's top left corner.
///
/// ```
/// # use thumbtack_text::{Editor, CaretMotion};
/// let mut editor = Editor::multi_line();
/// editor.paste("one\r\ntwo");
/// editor.extend_selection(CaretMotion::WordBackward);
/// editor.insert("2");
/// assert_eq!(editor.text(), "one\n2");
/// editor.undo();
/// assert_eq!(editor.selected_text(), Some("two"));
/// ```
#[derive(Clone)]
pub struct Editor {
    buffer: Buffer,
    revision: u64,
    history: History,
    selection: Selection,
    /// The x that a run of moves up and down keeps to.
    goal_x: Option<f64>,
    /// What the last press selected, while a drag may grow it by the same unit.
    pressed: Option<(Range<usize>, SelectionUnit)>,
    preedit: Option<Preedit>,
    is_multi_line: bool,
    is_masked: bool,
    style: TextStyle,
    column: Column,
    view: OnceCell<RefCell<View>>,
}

/// A place between two graphemes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Caret {
    offset: usize,
    /// Whether it shows beside the grapheme before it. That is another place on screen than beside the one after
    /// it where a line wraps or the direction changes.
    clings_back: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Selection {
    anchor: usize,
    caret: Caret,
}

/// Text that an input method is composing at the caret.
#[derive(Clone)]
struct Preedit {
    text: String,
    cursor: Option<usize>,
}

impl Caret {
    /// Beside the grapheme that starts at `offset`.
    fn before(offset: usize) -> Self {
        Self { offset, clings_back: false }
    }

    /// Beside the grapheme that ends at `offset`.
    fn after(offset: usize) -> Self {
        Self { offset, clings_back: true }
    }

    fn moved_to(self, offset: usize) -> Self {
        Self { offset, ..self }
    }
}

impl From<Caret> for Selection {
    fn from(caret: Caret) -> Self {
        Self { anchor: caret.offset, caret }
    }
}

fn ordered(a: usize, b: usize) -> Range<usize> {
    a.min(b)..a.max(b)
}

impl Editor {
    /// An empty editor of one line, which never wraps. Line breaks put into it become spaces.
    pub fn single_line() -> Self {
        Self::new(false)
    }

    /// An empty editor whose lines wrap at its width. Line breaks of every convention put into it become `\n`.
    pub fn multi_line() -> Self {
        Self::new(true)
    }

    /// An empty editor of one line that is masked; see [`Editor::set_masked`].
    pub fn password() -> Self {
        Self { is_masked: true, ..Self::single_line() }
    }

    fn new(is_multi_line: bool) -> Self {
        let style = TextStyle::new();
        Self {
            buffer: Buffer::new(),
            revision: 0,
            history: History::default(),
            selection: Selection::default(),
            goal_x: None,
            pressed: None,
            preedit: None,
            is_multi_line,
            is_masked: false,
            column: Column { form: style.form.clone(), width: None, wrap: is_multi_line, align: TextAlign::Start },
            style,
            view: OnceCell::new(),
        }
    }

    /// The value. It never includes what an input method is still composing.
    pub fn text(&self) -> &str {
        self.buffer.text()
    }

    /// A number that grows whenever the value changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The selected bytes, which are none where there is only a caret.
    pub fn selection(&self) -> Range<usize> {
        ordered(self.selection.anchor, self.caret())
    }

    /// The end of the selection that moves.
    pub fn caret(&self) -> usize {
        self.selection.caret.offset
    }

    /// What to copy: the selected text, unless there is none or it is masked.
    pub fn selected_text(&self) -> Option<&str> {
        Some(&self.text()[self.selection()]).filter(|text| !text.is_empty() && !self.is_masked)
    }

    /// Whether it takes line breaks.
    pub fn is_multi_line(&self) -> bool {
        self.is_multi_line
    }

    /// Whether it shows dots.
    pub fn is_masked(&self) -> bool {
        self.is_masked
    }

    /// The style.
    pub fn style(&self) -> &TextStyle {
        &self.style
    }

    /// Shows a dot for each grapheme, hides where words end and gives nothing to copy.
    pub fn set_masked(&mut self, masked: bool) {
        if std::mem::replace(&mut self.is_masked, masked) != masked {
            self.view.take();
        }
    }

    /// Replaces the style. A new colour alone lays nothing out again.
    pub fn set_style(&mut self, style: TextStyle) {
        self.set_column(Column { form: style.form.clone(), ..self.column });
        self.style = style;
    }

    /// Sets the width that lines are aligned in and wrap at.
    pub fn set_width(&mut self, width: Option<f64>) {
        let width = width.map(|width| width as f32).filter(|width| width.is_finite()).map(|width| width.max(0.0));
        self.set_column(Column { width, ..self.column.clone() });
    }

    /// Sets whether the lines of a multi-line editor wrap.
    pub fn set_wrap(&mut self, wrap: bool) {
        self.set_column(Column { wrap: wrap && self.is_multi_line, ..self.column.clone() });
    }

    /// Sets where lines lie across the width. `Justify` acts as `Start`.
    pub fn set_align(&mut self, align: TextAlign) {
        self.set_column(Column { align, ..self.column.clone() });
    }

    fn set_column(&mut self, column: Column) {
        if column != self.column {
            self.column = column;
            self.view.take();
        }
    }

    fn view(&self) -> RefMut<'_, View> {
        self.view.get_or_init(|| RefCell::new(View::new(self.column.clone(), &self.buffer))).borrow_mut()
    }

    /// Every change of selection ends here, and ends what went on at the old one.
    fn put_selection(&mut self, Selection { anchor, caret }: Selection) {
        self.cancel_preedit();
        (self.goal_x, self.pressed) = (None, None);
        self.selection =
            Selection { anchor: self.buffer.snap(anchor), caret: caret.moved_to(self.buffer.snap(caret.offset)) };
    }
}

/// Leaves out the text, which may be a password.
impl fmt::Debug for Editor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Editor")
            .field("selection", &self.selection())
            .field("revision", &self.revision)
            .finish_non_exhaustive()
    }
}
