//! Runs taffy over one container. To taffy every child is a leaf, which answers questions about its size.

use std::{iter::Map, ops::Range, rc::Rc};

use glam::DVec2;
use taffy::{
    AvailableSpace, Baselines, LayoutInput, LayoutOutput, Line, NodeId, RequestedAxis, RunMode, Size, SizingMode,
};

use super::{
    Align, FlowRect,
    item::Item,
    memo::Question,
    styles::{ItemStyle, container_style, narrow},
};
use crate::{KnownSize, Scene, arena::Key};

/// The container's id. Its items' ids are their places in the flow.
const CONTAINER: NodeId = NodeId::new(u64::MAX);

struct Solver<'a> {
    scene: &'a mut Scene,
    style: taffy::Style,
    items: Rc<[Key]>,
    /// No height can matter, so no text need be wrapped to find one.
    widths_only: bool,
    needs_baselines: bool,
    rects: Vec<FlowRect>,
}

impl Scene {
    /// Answers a question about a container's content.
    pub(super) fn solve_for(&mut self, key: Key, question: Question) -> f64 {
        use {AvailableSpace::*, Question::*, RequestedAxis::*};
        let (width, height, room, axis) = match question {
            Width => (None, None, MaxContent, Horizontal),
            WidthAt(height) => (None, Some(height), MaxContent, Horizontal),
            MinWidth => (None, None, MinContent, Horizontal),
            MinWidthAt(height) => (None, Some(height), MinContent, Horizontal),
            HeightAt(width) => (Some(width), None, MaxContent, Vertical),
            BaselineAt(width, height) => (Some(width), Some(height), MaxContent, Both),
        };
        let mut solver = Solver::new(self, key);
        solver.widths_only = width.is_none() && height.is_none();
        solver.needs_baselines |= axis == Both;
        let output = solver.run(KnownSize { width, height }, room, axis);
        f64::from(match axis {
            Horizontal => output.size.width,
            Vertical => output.size.height,
            Both => output.baselines.first.unwrap_or(output.size.height),
        })
    }

    /// The rectangle of each item of a container of this size, with y down.
    pub(super) fn solve_rects(&mut self, key: Key, size: DVec2) -> Vec<FlowRect> {
        let mut solver = Solver::new(self, key);
        solver.rects = vec![FlowRect::default(); solver.items.len()];
        let known = KnownSize { width: Some(size.x), height: Some(size.y) };
        solver.run(known, AvailableSpace::MaxContent, RequestedAxis::Both);
        solver.rects
    }
}

impl<'a> Solver<'a> {
    fn new(scene: &'a mut Scene, key: Key) -> Self {
        let items = scene.items_of(key);
        scene.journal.work.items_arranged += items.len();
        let layout = scene.nodes[key].container().map(|container| container.layout.clone()).unwrap_or_default();
        let align = |&item: &Key| scene.nodes[item].layout().and_then(|state| state.item.align).unwrap_or(layout.align);
        let needs_baselines = items.iter().any(|item| align(item) == Align::Baseline);
        let style = container_style(&layout);
        Self { scene, style, items, widths_only: false, needs_baselines, rects: Vec::new() }
    }

    fn run(&mut self, known: KnownSize, room: AvailableSpace, axis: RequestedAxis) -> LayoutOutput {
        let known =
            Size { width: known.width, height: known.height }.map(|side| side.map(|side| narrow(side.max(0.0))));
        let inputs = LayoutInput {
            run_mode: if axis == RequestedAxis::Both { RunMode::PerformLayout } else { RunMode::ComputeSize },
            sizing_mode: SizingMode::ContentSize,
            axis,
            known_dimensions: known,
            known_dimensions_are_definite: Size { width: true, height: true },
            parent_size: Size::NONE,
            available_space: Size {
                width: known.width.map_or(room, AvailableSpace::Definite),
                height: known.height.map_or(AvailableSpace::MaxContent, AvailableSpace::Definite),
            },
            vertical_margins_are_collapsible: Line::FALSE,
        };
        if self.style.display == taffy::Display::Grid {
            taffy::compute_grid_layout(self, CONTAINER, inputs)
        } else {
            taffy::compute_flexbox_layout(self, CONTAINER, inputs)
        }
    }

    fn item_style(&self, id: NodeId) -> ItemStyle<'_> {
        let slot = &self.scene.nodes[self.items[usize::from(id)]];
        let item = slot.layout().map_or(&Item::USUAL, |state| &state.item);
        ItemStyle { item, size: slot.set_size(), direction: self.style.flex_direction }
    }

    /// The width of an item's content in this much room: what it wants, or what there is, but not less than it needs.
    fn width_in(&mut self, key: Key, height: Option<f64>, room: AvailableSpace) -> f64 {
        let wanted = self.scene.content_width(key, height, room == AvailableSpace::MinContent);
        match room.into_option().map(f64::from) {
            Some(room) if room < wanted => room.max(self.scene.content_width(key, height, true)).min(wanted),
            _ => wanted,
        }
    }
}

impl taffy::LayoutPartialTree for Solver<'_> {
    type CoreContainerStyle<'a>
        = &'a taffy::Style
    where
        Self: 'a;
    type CustomIdent = String;

    fn get_core_container_style(&self, _: NodeId) -> &taffy::Style {
        &self.style
    }

    fn set_unrounded_layout(&mut self, id: NodeId, layout: &taffy::Layout) {
        // A side that was set keeps the digits that `f32` lacks.
        let set = self.item_style(id).size;
        let side = |side: f32, set: Option<f64>| set.filter(|&set| narrow(set) == side).unwrap_or(side.into());
        let size = DVec2::new(side(layout.size.width, set.width), side(layout.size.height, set.height));
        if let Some(rect) = self.rects.get_mut(usize::from(id)) {
            *rect = FlowRect { origin: DVec2::new(layout.location.x.into(), layout.location.y.into()), size };
        }
    }

    fn compute_child_layout(&mut self, id: NodeId, inputs: LayoutInput) -> LayoutOutput {
        let key = self.items[usize::from(id)];
        let set = self.scene.nodes[key].set_size();
        let own = if inputs.sizing_mode == SizingMode::InherentSize { set } else { KnownSize::default() };
        let known = inputs.known_dimensions.map(|side| side.map(f64::from));
        let limit = |scene: &Scene, axis, length: f64| match inputs.sizing_mode {
            SizingMode::InherentSize => scene.limit(key, axis, length).max(0.0),
            SizingMode::ContentSize => length.max(0.0),
        };

        let height = if self.widths_only {
            set.height.map(|height| self.scene.limit(key, 1, height))
        } else {
            known.height.or(own.height.map(|height| limit(self.scene, 1, height)))
        };
        let width = known.width.unwrap_or_else(|| {
            let width = own.width.unwrap_or_else(|| self.width_in(key, height, inputs.available_space.width));
            limit(self.scene, 0, width)
        });
        let wrapped_at = self.scene.limit(key, 0, width);
        let height = match height {
            Some(height) => height,
            None if self.widths_only || inputs.axis == RequestedAxis::Horizontal => 0.0,
            None => {
                let height = self.scene.ask(key, Question::HeightAt(wrapped_at));
                limit(self.scene, 1, height)
            }
        };

        let mut output = LayoutOutput::from_outer_size(Size { width, height }.map(narrow));
        if self.needs_baselines && !self.widths_only && inputs.run_mode == RunMode::PerformLayout {
            let baseline = self.scene.ask(key, Question::BaselineAt(wrapped_at, height));
            output.baselines = Baselines::from_first(Some(narrow(baseline)));
        }
        output
    }
}

impl taffy::TraversePartialTree for Solver<'_> {
    type ChildIter<'a>
        = Map<Range<usize>, fn(usize) -> NodeId>
    where
        Self: 'a;

    fn child_ids(&self, parent: NodeId) -> Self::ChildIter<'_> {
        (0..self.child_count(parent)).map(NodeId::from)
    }

    fn child_count(&self, parent: NodeId) -> usize {
        if parent == CONTAINER { self.items.len() } else { 0 }
    }

    fn get_child_id(&self, _: NodeId, index: usize) -> NodeId {
        index.into()
    }
}

impl taffy::LayoutFlexboxContainer for Solver<'_> {
    type FlexboxContainerStyle<'a>
        = &'a taffy::Style
    where
        Self: 'a;
    type FlexboxItemStyle<'a>
        = ItemStyle<'a>
    where
        Self: 'a;

    fn get_flexbox_container_style(&self, _: NodeId) -> &taffy::Style {
        &self.style
    }

    fn get_flexbox_child_style(&self, id: NodeId) -> ItemStyle<'_> {
        self.item_style(id)
    }
}

impl taffy::LayoutGridContainer for Solver<'_> {
    type GridContainerStyle<'a>
        = &'a taffy::Style
    where
        Self: 'a;
    type GridItemStyle<'a>
        = ItemStyle<'a>
    where
        Self: 'a;

    fn get_grid_container_style(&self, _: NodeId) -> &taffy::Style {
        &self.style
    }

    fn get_grid_child_style(&self, id: NodeId) -> ItemStyle<'_> {
        self.item_style(id)
    }
}
