//! How a container arranges its children.

use glam::DVec2;

use crate::Timing;

/// A length for each side of a box. One number is for every side, and `[x, y]` for left and right, then top and
/// bottom.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Insets {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Insets {
    /// Each side's length, clockwise from the left.
    pub const fn new(left: f64, top: f64, right: f64, bottom: f64) -> Self {
        Self { left, top, right, bottom }
    }

    pub(super) fn is_finite(self) -> bool {
        [self.left, self.top, self.right, self.bottom].iter().all(|side| side.is_finite())
    }
}

impl From<f64> for Insets {
    fn from(all: f64) -> Self {
        Self::new(all, all, all, all)
    }
}

impl From<[f64; 2]> for Insets {
    fn from([x, y]: [f64; 2]) -> Self {
        Self::new(x, y, x, y)
    }
}

/// Where an item lies across its flex line, or in its grid cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// It fills the room, unless its size was set.
    #[default]
    Stretch,
    /// At the left or the top.
    Start,
    /// In the middle.
    Center,
    /// At the right or the bottom.
    End,
    /// With its first line of text level with its neighbours'.
    Baseline,
}

/// How spare room is shared among items, lines or tracks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Justify {
    /// Wrapped lines and [`Track::Auto`] tracks take it. For flex items it is `Start`, as only growing stretches them.
    #[default]
    Stretch,
    /// All of it comes after them.
    Start,
    /// Half comes before them and half after.
    Center,
    /// All of it comes before them.
    End,
    /// It goes between them.
    SpaceBetween,
    /// Each has an equal share, half on either side.
    SpaceAround,
    /// The spaces between them and at the ends are equal.
    SpaceEvenly,
}

/// The size of a grid's column or row.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Track {
    /// As large as its items want, and larger if room is left that no `Share` takes.
    #[default]
    Auto,
    /// This many pixels.
    Fixed(f64),
    /// This share of the room that is left, but no less than its items need.
    #[doc(alias = "fr")]
    Share(f64),
    /// As large as there is room for, between these two lengths.
    #[doc(alias = "minmax")]
    Between(f64, f64),
}

impl Track {
    fn is_finite(self) -> bool {
        match self {
            Self::Auto => true,
            Self::Fixed(number) | Self::Share(number) => number.is_finite(),
            Self::Between(min, max) => min.is_finite() && max.is_finite(),
        }
    }
}

/// A [`Flex`] or a [`Grid`], for [`NodeMut::set_layout`](crate::NodeMut::set_layout).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Layout {
    /// Whether it is a grid.
    pub is_grid: bool,
    /// The room inside its edges.
    pub padding: Insets,
    /// The room between columns, and between rows.
    pub gap: DVec2,
    /// Where items lie across a flex line, or between the top and bottom of a cell.
    pub align: Align,
    /// How spare room is shared along a flex line, or among a grid's columns.
    pub justify: Justify,
    /// How spare room is shared among wrapped lines, or among a grid's rows.
    pub align_lines: Justify,
    /// How items glide to new places, if they do.
    pub timing: Option<Timing>,
    /// Whether a flex line runs from top to bottom.
    pub is_column: bool,
    /// Whether a flex line starts from the other end.
    pub is_reversed: bool,
    /// Whether flex items that do not fit start a new line.
    pub wraps: bool,
    /// A grid's columns.
    pub columns: Vec<Track>,
    /// The least width of as many equal columns as fit.
    pub fill: Option<f64>,
    /// A grid's first rows.
    pub rows: Vec<Track>,
    /// The size of the rows that a grid adds.
    pub more_rows: Track,
    /// Where items lie between the left and right of a cell.
    pub justify_items: Align,
}

impl Layout {
    pub(super) fn is_finite(&self) -> bool {
        let mut tracks = self.columns.iter().chain(&self.rows).chain([&self.more_rows]);
        self.padding.is_finite()
            && self.gap.is_finite()
            && self.fill.is_none_or(f64::is_finite)
            && tracks.all(|track| track.is_finite())
    }
}

/// Children in a row or a column, as in CSS's flexbox.
#[doc(alias("HorizontalLayoutGroup", "VerticalLayoutGroup", "stack"))]
#[derive(Clone, Debug)]
#[must_use]
pub struct Flex(Layout);

impl Flex {
    /// From left to right.
    pub fn row() -> Self {
        Self(Layout::default())
    }

    /// From top to bottom.
    pub fn column() -> Self {
        Self(Layout { is_column: true, ..Layout::default() })
    }

    /// Starting from the other end.
    pub fn reversed(self) -> Self {
        Self(Layout { is_reversed: true, ..self.0 })
    }

    /// With a new line for the items that do not fit.
    pub fn wrap(self) -> Self {
        Self(Layout { wraps: true, ..self.0 })
    }
}

/// Children in the cells of a table, as in CSS's grid. They fill it row by row, and it adds rows as it needs them.
#[doc(alias = "GridLayoutGroup")]
#[derive(Clone, Debug)]
#[must_use]
pub struct Grid(Layout);

impl Grid {
    /// With these columns.
    pub fn columns(columns: impl IntoIterator<Item = Track>) -> Self {
        Self(Layout { is_grid: true, columns: columns.into_iter().collect(), ..Layout::default() })
    }

    /// With as many equal columns as fit, each at least this wide.
    #[doc(alias = "auto-fill")]
    pub fn fill(min_column_width: f64) -> Self {
        Self(Layout { is_grid: true, fill: Some(min_column_width), ..Layout::default() })
    }

    /// With these as its first rows.
    pub fn rows(self, rows: impl IntoIterator<Item = Track>) -> Self {
        Self(Layout { rows: rows.into_iter().collect(), ..self.0 })
    }

    /// With this size for the rows that it adds.
    #[doc(alias = "grid-auto-rows")]
    pub fn more_rows(self, more_rows: Track) -> Self {
        Self(Layout { more_rows, ..self.0 })
    }

    /// With each item placed so between the left and right of its cell.
    pub fn justify_items(self, justify_items: Align) -> Self {
        Self(Layout { justify_items, ..self.0 })
    }
}

macro_rules! shared_builders {
    ($($container:ident),*) => {$(
        impl $container {
            /// With this much room inside its edges.
            pub fn padding(self, padding: impl Into<Insets>) -> Self {
                Self(Layout { padding: padding.into(), ..self.0 })
            }

            /// With this much room between neighbours.
            #[doc(alias = "spacing")]
            pub fn gap(self, gap: f64) -> Self {
                self.gap_xy([gap; 2])
            }

            /// With one gap between columns and another between rows.
            pub fn gap_xy(self, gap: impl Into<DVec2>) -> Self {
                Self(Layout { gap: gap.into(), ..self.0 })
            }

            /// With each item placed so across its flex line, or between the top and bottom of its cell.
            #[doc(alias = "align-items")]
            pub fn align(self, align: Align) -> Self {
                Self(Layout { align, ..self.0 })
            }

            /// With spare room shared so along a flex line, or among a grid's columns.
            #[doc(alias = "justify-content")]
            pub fn justify(self, justify: Justify) -> Self {
                Self(Layout { justify, ..self.0 })
            }

            /// With spare room shared so among wrapped lines, or among a grid's rows.
            #[doc(alias = "align-content")]
            pub fn align_lines(self, align_lines: Justify) -> Self {
                Self(Layout { align_lines, ..self.0 })
            }

            /// With items that glide to their new places and sizes. New ones just appear.
            pub fn animate(self, timing: impl Into<Timing>) -> Self {
                Self(Layout { timing: Some(timing.into()), ..self.0 })
            }
        }

        impl From<$container> for Layout {
            fn from(container: $container) -> Self {
                container.0
            }
        }
    )*};
}

shared_builders!(Flex, Grid);
