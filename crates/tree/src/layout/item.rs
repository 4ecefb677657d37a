//! How a child behaves in its container.

use super::{Align, Insets, memo::Epoch};
use crate::{NodeMut, slot::Flags};

/// A length in a container. A number is pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Length {
    /// The size that was set, or else the content's.
    #[default]
    Auto,
    /// This many pixels.
    Pixels(f64),
    /// This fraction of the room inside the container's padding.
    #[doc(alias = "percent")]
    Fraction(f64),
}

impl From<f64> for Length {
    fn from(pixels: f64) -> Self {
        Self::Pixels(pixels)
    }
}

/// How a node behaves in its container. The setters of [`NodeMut`] change it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item {
    /// Its share of the spare room.
    pub grow: f64,
    /// How readily it gives up room, if that was set.
    pub shrink: Option<f64>,
    /// The length from which it grows or shrinks.
    pub basis: Length,
    /// The room around it.
    pub margin: Insets,
    /// Its least width and height.
    pub min: [Option<f64>; 2],
    /// Its greatest width and height.
    pub max: [Option<f64>; 2],
    /// What overrides its container's `align`.
    pub align: Option<Align>,
    /// What overrides its grid's `justify_items`.
    pub justify: Option<Align>,
    /// Its column, then its row.
    pub cell: Option<[u16; 2]>,
    /// How many columns and rows it covers.
    pub span: [u16; 2],
    /// Its place in the flow.
    pub order: i32,
}

impl Item {
    pub(super) const USUAL: Self = Self {
        grow: 0.0,
        shrink: None,
        basis: Length::Auto,
        margin: Insets::new(0.0, 0.0, 0.0, 0.0),
        min: [None; 2],
        max: [None; 2],
        align: None,
        justify: None,
        cell: None,
        span: [1; 2],
        order: 0,
    };

    /// The nearest length that it may have along an axis. The least wins over the greatest.
    pub(super) fn limit(&self, axis: usize, length: f64) -> f64 {
        length.min(self.max[axis].unwrap_or(length)).max(self.min[axis].unwrap_or(f64::MIN))
    }
}

impl Default for Item {
    fn default() -> Self {
        Self::USUAL
    }
}

impl<T: ?Sized> NodeMut<'_, T> {
    /// Whether a container that it is in arranges it. Out of the flow it takes no room, and its own position and
    /// anchors place it. Giving it anchors takes it out.
    #[doc(alias("ignoreLayout", "absolute"))]
    pub fn set_in_flow(&mut self, in_flow: bool) -> &mut Self {
        if self.switch(Flags::OUT_OF_FLOW, !in_flow, Flags::NEEDS_PLACING)
            && let Some(parent) = self.slot().parent()
        {
            self.scene.left_layout(self.key, parent);
        }
        self
    }

    /// Gives it this share of the spare room along its flex line. The default is 0.
    #[doc(alias = "flex-grow")]
    pub fn set_grow(&mut self, grow: f64) -> &mut Self {
        self.edit_item("grow factor", grow.is_finite(), |item| item.grow = grow)
    }

    /// How readily it gives up room when its flex line is too short. The default is 1, or 0 if its size along the
    /// line was set. It stops at its least size, or without one at what its content needs.
    #[doc(alias = "flex-shrink")]
    pub fn set_shrink(&mut self, shrink: f64) -> &mut Self {
        self.edit_item("shrink factor", shrink.is_finite(), |item| item.shrink = Some(shrink))
    }

    /// Sets the length along its flex line from which it grows or shrinks.
    #[doc(alias = "flex-basis")]
    pub fn set_basis(&mut self, basis: impl Into<Length>) -> &mut Self {
        let basis = basis.into();
        let finite = !matches!(basis, Length::Pixels(number) | Length::Fraction(number) if !number.is_finite());
        self.edit_item("basis", finite, |item| item.basis = basis)
    }

    /// Keeps this much room around it in its container.
    pub fn set_margin(&mut self, margin: impl Into<Insets>) -> &mut Self {
        let margin = margin.into();
        self.edit_item("margin", margin.is_finite(), |item| item.margin = margin)
    }

    /// Sets its least width, in or out of a container. `None` removes the limit.
    pub fn set_min_width(&mut self, width: impl Into<Option<f64>>) -> &mut Self {
        self.set_limit("least width", width.into(), |item| &mut item.min[0])
    }

    /// Sets its least height, in or out of a container. `None` removes the limit.
    pub fn set_min_height(&mut self, height: impl Into<Option<f64>>) -> &mut Self {
        self.set_limit("least height", height.into(), |item| &mut item.min[1])
    }

    /// Sets its greatest width, in or out of a container. `None` removes the limit.
    pub fn set_max_width(&mut self, width: impl Into<Option<f64>>) -> &mut Self {
        self.set_limit("greatest width", width.into(), |item| &mut item.max[0])
    }

    /// Sets its greatest height, in or out of a container. `None` removes the limit.
    pub fn set_max_height(&mut self, height: impl Into<Option<f64>>) -> &mut Self {
        self.set_limit("greatest height", height.into(), |item| &mut item.max[1])
    }

    /// Overrides its container's [`align`](super::Flex::align).
    pub fn set_align_self(&mut self, align: impl Into<Option<Align>>) -> &mut Self {
        self.edit_item("alignment", true, |item| item.align = align.into())
    }

    /// Overrides its grid's [`justify_items`](super::Grid::justify_items).
    pub fn set_justify_self(&mut self, justify: impl Into<Option<Align>>) -> &mut Self {
        self.edit_item("alignment", true, |item| item.justify = justify.into())
    }

    /// Puts it in the grid cell at `[column, row]`, counted from 0. With `None` it takes the next free one.
    pub fn set_grid_cell(&mut self, cell: impl Into<Option<[u16; 2]>>) -> &mut Self {
        self.edit_item("grid cell", true, |item| item.cell = cell.into())
    }

    /// Makes it cover `[columns, rows]` of its grid.
    pub fn set_grid_span(&mut self, span: [u16; 2]) -> &mut Self {
        self.edit_item("grid span", true, |item| item.span = span)
    }

    /// Items flow by this number, which starts as 0, and then in the order that they came. It does not change how
    /// they draw, and a z-order does not change how they flow.
    pub fn set_flow_order(&mut self, order: i32) -> &mut Self {
        self.edit_item("flow order", true, |item| item.order = order)
    }

    fn set_limit(&mut self, what: &str, limit: Option<f64>, field: fn(&mut Item) -> &mut Option<f64>) -> &mut Self {
        self.edit_item(what, limit.is_none_or(f64::is_finite), |item| *field(item) = limit)
    }

    fn edit_item(&mut self, what: &str, finite: bool, edit: impl FnOnce(&mut Item)) -> &mut Self {
        let old = self.slot().layout().map_or(Item::USUAL, |state| state.item.clone());
        let mut item = old.clone();
        edit(&mut item);
        if self.accepts(what, finite) && item != old {
            self.slot_mut().layout_mut().item = item;
            self.scene.doubt(self.key, Epoch::MAX);
            if let Some(parent) = self.slot().parent() {
                self.scene.flow_changed(parent);
            }
        }
        self
    }
}
