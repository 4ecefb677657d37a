//! The pages, one a file. To add one, give its file a `PAGE` and name it in the list below.

use thumbtack::prelude::*;

pub struct Page {
    /// For `--page` and the PNG's file name.
    pub name: &'static str,
    pub title: &'static str,
    /// A sentence or two under the title.
    pub summary: &'static str,
    /// Fills a group that follows the window's size. The group is removed when the page is left.
    pub build: fn(&mut Scene, NodeId),
}

mod anchor_points;
mod anchors;
mod animation;
mod blend_modes;
mod brushes;
mod controls;
mod drag_and_drop;
mod effects;
mod fill_rules;
mod form;
mod images;
mod input;
mod layout;
mod map;
mod menus;
mod scrolling;
mod table;
mod text;
mod text_fields;
mod views;

/// In the order of the side list. The gallery opens on the first, so nothing on it should move.
#[rustfmt::skip]
pub const PAGES: &[Page] = &[
    anchor_points::PAGE,
    anchors::PAGE,
    layout::PAGE,
    fill_rules::PAGE,
    brushes::PAGE,
    images::PAGE,
    effects::PAGE,
    blend_modes::PAGE,
    text::PAGE,
    input::PAGE,
    animation::PAGE,
    controls::PAGE,
    text_fields::PAGE,
    form::PAGE,
    menus::PAGE,
    views::PAGE,
    drag_and_drop::PAGE,
    scrolling::PAGE,
    map::PAGE,
    table::PAGE,
];
