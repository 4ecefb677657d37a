//! Containers and items in taffy's terms.

use taffy::{
    AlignContent, AlignItems, Dimension, FlexDirection, GridPlacement, GridTemplateComponent, LengthPercentage,
    LengthPercentageAuto, Line, RepetitionCount, Size, TrackSizingFunction,
    style_helpers::{auto, fr, length, line, minmax, percent, repeat},
};

use super::{Align, Insets, Justify, Layout, Length, Track, item::Item};
use crate::KnownSize;

/// Taffy works in `f32`. Sums and products of numbers up to this stay finite there.
const LARGEST: f64 = 1e12;
/// Taffy has no more grid lines than this.
const LAST_LINE: u16 = 10_000;

pub(super) fn narrow(number: f64) -> f32 {
    number.clamp(-LARGEST, LARGEST) as f32
}

fn positive(number: f64) -> f32 {
    narrow(number.max(0.0))
}

pub(super) fn container_style(layout: &Layout) -> taffy::Style {
    let tracks = |tracks: &[Track]| tracks.iter().map(|&size| GridTemplateComponent::Single(track(size))).collect();
    let filled =
        |min: f64| vec![repeat(RepetitionCount::AutoFill, vec![minmax(length(narrow(min.max(1.0))), fr(1.0))])];
    taffy::Style {
        display: if layout.is_grid { taffy::Display::Grid } else { taffy::Display::Flex },
        padding: sides(layout.padding).map(|side| LengthPercentage::length(positive(side))),
        gap: Size { width: length(positive(layout.gap.x)), height: length(positive(layout.gap.y)) },
        align_items: align(layout.align),
        justify_items: align(layout.justify_items),
        justify_content: justify(layout.justify),
        align_content: justify(layout.align_lines),
        flex_direction: match (layout.is_column, layout.is_reversed) {
            (false, false) => FlexDirection::Row,
            (false, true) => FlexDirection::RowReverse,
            (true, false) => FlexDirection::Column,
            (true, true) => FlexDirection::ColumnReverse,
        },
        flex_wrap: if layout.wraps { taffy::FlexWrap::Wrap } else { taffy::FlexWrap::NoWrap },
        grid_template_columns: layout.fill.map_or_else(|| tracks(&layout.columns), filled),
        grid_template_rows: tracks(&layout.rows),
        grid_auto_rows: layout.is_grid.then(|| track(layout.more_rows)).into_iter().collect(),
        ..taffy::Style::DEFAULT
    }
}

fn sides(Insets { left, top, right, bottom }: Insets) -> taffy::Rect<f64> {
    taffy::Rect { left, right, top, bottom }
}

fn track(track: Track) -> TrackSizingFunction {
    match track {
        Track::Auto => auto(),
        Track::Fixed(size) => length(positive(size)),
        Track::Share(share) => fr(positive(share)),
        Track::Between(min, max) => minmax(length(positive(min)), length(positive(max))),
    }
}

fn align(align: Align) -> AlignItems {
    match align {
        Align::Stretch => AlignItems::STRETCH,
        Align::Start => AlignItems::FLEX_START,
        Align::Center => AlignItems::CENTER,
        Align::End => AlignItems::FLEX_END,
        Align::Baseline => AlignItems::BASELINE,
    }
}

fn justify(justify: Justify) -> AlignContent {
    match justify {
        Justify::Stretch => AlignContent::NORMAL,
        Justify::Start => AlignContent::FLEX_START,
        Justify::Center => AlignContent::CENTER,
        Justify::End => AlignContent::FLEX_END,
        Justify::SpaceBetween => AlignContent::SPACE_BETWEEN,
        Justify::SpaceAround => AlignContent::SPACE_AROUND,
        Justify::SpaceEvenly => AlignContent::SPACE_EVENLY,
    }
}

pub(super) struct ItemStyle<'a> {
    pub item: &'a Item,
    pub size: KnownSize,
    /// Its container's.
    pub direction: FlexDirection,
}

impl ItemStyle<'_> {
    fn lines(&self, axis: usize) -> Line<GridPlacement<String>> {
        let start = self.item.cell.map(|cell| line(cell[axis].min(LAST_LINE) as i16 + 1));
        Line { start: start.unwrap_or(GridPlacement::Auto), end: GridPlacement::Span(self.item.span[axis].max(1)) }
    }
}

fn lengths([width, height]: [Option<f64>; 2]) -> Size<LengthPercentageAuto> {
    Size { width, height }.map(|side| side.map_or(auto(), |side| length(positive(side))))
}

impl taffy::CoreStyle for ItemStyle<'_> {
    type CustomIdent = String;

    fn size(&self) -> Size<Dimension> {
        lengths([self.size.width, self.size.height]).map(Dimension::from)
    }

    fn min_size(&self) -> Size<LengthPercentageAuto> {
        lengths(self.item.min)
    }

    fn max_size(&self) -> Size<LengthPercentageAuto> {
        lengths(self.item.max)
    }

    fn margin(&self) -> taffy::Rect<LengthPercentageAuto> {
        sides(self.item.margin).map(|side| length(narrow(side)))
    }
}

impl taffy::FlexboxItemStyle for ItemStyle<'_> {
    fn flex_basis(&self) -> Dimension {
        match self.item.basis {
            Length::Auto => auto(),
            Length::Pixels(pixels) => length(positive(pixels)),
            Length::Fraction(fraction) => percent(positive(fraction)),
        }
    }

    fn flex_grow(&self) -> f32 {
        positive(self.item.grow)
    }

    fn flex_shrink(&self) -> f32 {
        let is_row = matches!(self.direction, FlexDirection::Row | FlexDirection::RowReverse);
        let set = if is_row { self.size.width } else { self.size.height };
        self.item.shrink.map_or(if set.is_some() { 0.0 } else { 1.0 }, positive)
    }

    fn align_self(&self) -> Option<AlignItems> {
        self.item.align.map(align)
    }
}

impl taffy::GridItemStyle for ItemStyle<'_> {
    fn grid_column(&self) -> Line<GridPlacement<String>> {
        self.lines(0)
    }

    fn grid_row(&self) -> Line<GridPlacement<String>> {
        self.lines(1)
    }

    fn align_self(&self) -> Option<AlignItems> {
        self.item.align.map(align)
    }

    fn justify_self(&self) -> Option<AlignItems> {
        self.item.justify.map(align)
    }
}
