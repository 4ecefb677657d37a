//! Text that measures and paints itself.

use std::{
    cell::{Ref, RefCell},
    num::NonZeroU32,
};

use glam::{DVec2, Vec2};
use parley::{Alignment, AlignmentOptions};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use thumbtack_paint::{Brush, Canvas, Rect};

use crate::{
    StyledText, TextStyle, ellipsis,
    line::Line,
    shape::{Shaped, Source, shape},
    styled_text::SpanId,
};

/// Where lines lie across their box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum TextAlign {
    /// At the left, or at the right if the text reads from right to left.
    #[default]
    Start,
    /// Opposite to `Start`.
    End,
    /// At the left.
    Left,
    /// In the middle.
    Center,
    /// At the right.
    Right,
    /// As `Start`, with spaces widened so that wrapped lines fill the width.
    Justify,
}

impl TextAlign {
    /// How much of the spare width lies left of a line.
    pub(crate) fn fraction(self, is_rtl: bool) -> f64 {
        match (self, is_rtl) {
            (Self::Center, _) => 0.5,
            (Self::Left, _) | (Self::Start | Self::Justify, false) | (Self::End, true) => 0.0,
            (Self::Right, _) | (Self::Start | Self::Justify, true) | (Self::End, false) => 1.0,
        }
    }
}

/// Where text lies in a box that is taller than it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum VerticalAlign {
    /// At the top.
    #[default]
    Top,
    /// In the middle.
    Center,
    /// At the bottom.
    Bottom,
}

/// Styled text that measures and paints itself at any width.
///
/// It works only when asked and keeps the result, so keep it from one paint to the next. A new colour or alignment
/// costs nothing, and a new width only breaks the lines again.
#[derive(Clone, Debug)]
pub struct TextLayout {
    text: StyledText,
    style: TextStyle,
    align: TextAlign,
    vertical_align: VerticalAlign,
    wrap: bool,
    max_lines: Option<NonZeroU32>,
    kept: RefCell<Kept>,
}

#[derive(Clone, Debug, Default)]
struct Kept {
    /// The width of the longest line when none is wrapped. `None` until the text is shaped.
    natural_width: Option<f32>,
    /// The width of the longest word, once the text is shaped.
    min_width: f32,
    /// Far larger than the lines, so text that is short and has always fitted goes without.
    shaped: Option<Box<Shaped>>,
    block: Option<Block>,
}

/// The lines at one width.
#[derive(Clone, Debug)]
struct Block {
    lines: SmallVec<[Line; 1]>,
    size: Vec2,
    /// Infinite for every width at which nothing wraps.
    broken_at: f32,
    is_rtl: bool,
    is_truncated: bool,
}

/// Text up to this many bytes seldom wraps, and is quick to shape once more if it does.
const SHORT_TEXT: usize = 64;
/// Text still fits a box of its own measured width after the rounding errors of layout.
const SLACK: f32 = 1.0 + 1e-5;

impl Default for TextLayout {
    fn default() -> Self {
        Self::new(StyledText::new(), TextStyle::new())
    }
}

impl TextLayout {
    /// Text in a style, which its spans override.
    pub fn new(text: impl Into<StyledText>, style: TextStyle) -> Self {
        Self {
            text: text.into(),
            style,
            align: TextAlign::Start,
            vertical_align: VerticalAlign::Top,
            wrap: true,
            max_lines: None,
            kept: RefCell::default(),
        }
    }

    /// The text.
    pub fn text(&self) -> &StyledText {
        &self.text
    }

    /// The style.
    pub fn style(&self) -> &TextStyle {
        &self.style
    }

    /// Where its lines lie between left and right.
    pub fn align(&self) -> TextAlign {
        self.align
    }

    /// Where its lines lie between top and bottom.
    pub fn vertical_align(&self) -> VerticalAlign {
        self.vertical_align
    }

    /// Whether long lines break.
    pub fn wraps(&self) -> bool {
        self.wrap
    }

    /// The most lines that it shows.
    pub fn max_lines(&self) -> Option<u32> {
        self.max_lines.map(NonZeroU32::get)
    }

    /// Replaces the text.
    pub fn set_text(&mut self, text: impl Into<StyledText>) {
        let text = text.into();
        if !text.has_form_of(&self.text) {
            self.kept.take();
        }
        self.text = text;
    }

    /// Replaces the style.
    pub fn set_style(&mut self, style: TextStyle) {
        if style.form != self.style.form {
            self.kept.take();
        }
        self.style = style;
    }

    /// Sets where lines lie across the box.
    pub fn set_align(&mut self, align: TextAlign) {
        if (align == TextAlign::Justify) != (self.align == TextAlign::Justify) {
            self.kept.get_mut().block = None;
        }
        self.align = align;
    }

    /// Sets where the text lies in a taller box.
    pub fn set_vertical_align(&mut self, align: VerticalAlign) {
        self.vertical_align = align;
    }

    /// Sets whether lines wrap at the width, as they do by default, or run over it.
    pub fn set_wrap(&mut self, wrap: bool) {
        if std::mem::replace(&mut self.wrap, wrap) != wrap {
            self.kept.get_mut().block = None;
        }
    }

    /// Shows at most this many lines, and at least one. Text that is cut short ends in an ellipsis.
    pub fn set_max_lines(&mut self, lines: Option<u32>) {
        let lines = lines.map(|lines| NonZeroU32::new(lines).unwrap_or(NonZeroU32::MIN));
        if std::mem::replace(&mut self.max_lines, lines) != lines {
            self.kept.get_mut().block = None;
        }
    }

    /// The size of the text in a box of this width, or with all the room it wants. Empty text is one line high.
    pub fn measure(&self, width: Option<f64>) -> DVec2 {
        self.block(width).size.as_dvec2()
    }

    /// The least width that shows it properly: that of its longest word, or of all of it if it does not wrap. Text
    /// that may end in an ellipsis needs none.
    #[doc(alias = "min-content")]
    pub fn min_width(&self) -> f64 {
        if self.max_lines.is_some() {
            return 0.0;
        }
        if self.kept.borrow().natural_width.is_none() {
            self.block(None);
        }
        let kept = self.kept.borrow();
        kept.natural_width.filter(|_| !self.wrap).unwrap_or(kept.min_width).into()
    }

    /// How far below the top of a box of this size its first baseline lies.
    pub fn baseline_in(&self, size: DVec2) -> f64 {
        self.baseline(Some(size.x)) + (size.y - self.measure(Some(size.x)).y) * self.fraction_above()
    }

    /// How much of a box's spare height is above the text.
    fn fraction_above(&self) -> f64 {
        match self.vertical_align {
            VerticalAlign::Top => 0.0,
            VerticalAlign::Center => 0.5,
            VerticalAlign::Bottom => 1.0,
        }
    }

    /// How many lines show at this width.
    pub fn line_count(&self, width: Option<f64>) -> usize {
        self.block(width).lines.len()
    }

    /// How far below the top of the text its first baseline lies, at this width.
    pub fn baseline(&self, width: Option<f64>) -> f64 {
        self.block(width).lines.first().map_or(0.0, |line| line.origin.y.into())
    }

    /// Whether an ellipsis stands for some of the text at this width.
    pub fn is_truncated(&self, width: Option<f64>) -> bool {
        self.block(width).is_truncated
    }

    /// Paints the text upright in `rect`, wrapped and aligned to it but not clipped. `default_brush` is for text
    /// whose style gives no colour. A gradient spans all the text that takes it.
    pub fn paint(&self, canvas: &mut Canvas, rect: impl Into<Rect>, default_brush: impl Into<Brush>) {
        let rect = rect.into();
        let block = self.block(Some(rect.size().x));
        let fractions = DVec2::new(self.align.fraction(block.is_rtl), self.fraction_above());
        let origin = |line: &Line| {
            let spare = rect.size() - Vec2::new(line.width, block.size.y).as_dvec2();
            rect.min + spare * fractions + DVec2::new(0.0, line.origin.y.into())
        };

        let base = self.style.brush.clone().unwrap_or_else(|| default_brush.into());
        let owner = |span| match self.text.style_of(span).and_then(TextStyle::brush) {
            Some(brush) => (span, brush),
            None => (SpanId::default(), &base),
        };
        let mut extents = FxHashMap::<SpanId, Rect>::default();
        for line in &block.lines {
            for (span, ink) in line.ink().filter(|(span, _)| owner(*span).1.source.is_some()) {
                let extent = extents.entry(owner(span).0).or_insert(Rect::NOTHING);
                *extent = extent.union(ink.translate(origin(line)));
            }
        }
        let brush_of = |span| {
            let (owner, brush) = owner(span);
            extents.get(&owner).map_or_else(|| brush.clone(), |extent| brush.clone().spanning(*extent))
        };
        canvas.with_y_down(rect.center(), |canvas| {
            for line in &block.lines {
                line.paint(canvas, origin(line), f64::from(base.color.a) / 255.0, brush_of);
            }
        });
    }

    fn block(&self, width: Option<f64>) -> Ref<'_, Block> {
        thread_local!(static SPARE: RefCell<Option<Box<Shaped>>> = const { RefCell::new(None) });
        let width = width.filter(|width| !width.is_nan() && (self.wrap || self.max_lines.is_some()));
        let width = width.map_or(f32::INFINITY, |width| width.max(0.0) as f32 * SLACK);
        let limit = |natural: f32| if natural <= width { f32::INFINITY } else { width };

        let mut kept = self.kept.borrow_mut();
        if kept.natural_width.map(limit).is_none_or(|at| kept.block.as_ref().is_none_or(|block| block.broken_at != at))
        {
            let was_kept = kept.shaped.is_some();
            let mut shaped = kept.shaped.take().unwrap_or_else(|| {
                let mut shaped = SPARE.take().unwrap_or_default();
                shape(&Source::whole(&self.text, &self.style.form), &mut shaped);
                shaped
            });
            if kept.natural_width.is_none() {
                kept.min_width = shaped.calculate_content_widths().min;
            }
            let at = limit(*kept.natural_width.get_or_insert(shaped.width()));
            if was_kept || at.is_finite() {
                let alignment = if self.align == TextAlign::Justify { Alignment::Justify } else { Alignment::Left };
                shaped.set_alignment(alignment, AlignmentOptions::default());
                shaped.break_all_lines((self.wrap && at.is_finite()).then_some(at));
            }
            kept.block = Some(self.lines_of(&shaped, at));
            if was_kept || at.is_finite() || shaped.text_len() > SHORT_TEXT {
                kept.shaped = Some(shaped);
            } else {
                SPARE.set(Some(shaped));
            }
        }
        drop(kept);
        Ref::map(self.kept.borrow(), |kept| kept.block.as_ref().expect("it was just made"))
    }

    fn lines_of(&self, shaped: &Shaped, width: f32) -> Block {
        let shown = self.max_lines.map_or(usize::MAX, |lines| lines.get() as usize);
        let is_rtl = shaped.is_rtl();
        let mut lines: SmallVec<[Line; 1]> = shaped.lines().take(shown).map(|line| Line::new(line, is_rtl)).collect();
        let mut height = shaped.height();
        let overflows = self.max_lines.is_some() && !self.wrap && lines.last().is_some_and(|line| line.width > width);
        let is_truncated = shaped.len() > shown || overflows;
        if is_truncated && let Some(last) = shaped.get(lines.len() - 1) {
            let cut = ellipsis::last_line(&self.text, &self.style.form, shaped, last.text_range().start, width);
            let top = last.metrics().block_min_coord;
            lines.pop();
            lines.extend(cut.lines().map(|line| {
                let mut line = Line::new(line, is_rtl);
                line.origin.y += top;
                line
            }));
            height = top + cut.height();
        }
        let size = Vec2::new(lines.iter().map(|line| line.width).fold(0.0, f32::max), height);
        Block { lines, size, broken_at: width, is_rtl, is_truncated }
    }
}
