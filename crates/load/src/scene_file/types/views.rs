//! Nodes that arrange other content.

use thumbtack_tree::{Handle, Scene};
use thumbtack_widgets::{ScrollDirection, ScrollStyle, ScrollView, SplitPane, TabPage, Tabs};

use super::is_within;
use crate::{
    FieldValue, NodeType, NodeTypes, Spelling,
    scene_file::{record::Record, values::Fraction},
};

words! { ScrollDirection: Both Horizontal Vertical; }

pub fn add(types: NodeTypes) -> NodeTypes {
    types.with(scroll_view()).with(split_pane()).with(tabs()).with(tab_page())
}

impl FieldValue for ScrollStyle {
    fn spelling() -> Spelling<Self> {
        let fields = public!(Record::new(Self::default);
            thumb_width: "The width of a scrollbar's thumb.";
            thumb: "Its colour.";
            active_thumb: "Its colour under the mouse.";
            focus_ring: "The colour of the focus ring.";
            selection: "Behind selected rows.";
            stripe: "Behind every other row of a striped table.";
        );
        fields.complete().into_spelling().named("ScrollStyle")
    }
}

fn scroll_view() -> NodeType<ScrollView> {
    let fitted = |view: ScrollView, is_fitted| if is_fitted { view.fitted() } else { view };
    NodeType::new("scroll_view", "A window on larger content.", ScrollView::new)
        .field("direction", "The axes along which it scrolls.", ScrollView::current_direction, ScrollView::direction)
        .field("bounces", "Whether it can be pulled past its ends.", ScrollView::is_bouncy, ScrollView::bounces)
        .field("zoom_range", "Its [least, greatest] zoom.", ScrollView::current_zoom_range, ScrollView::zoom_range)
        .field("wheel_zooms", "Whether a plain wheel zooms it.", ScrollView::zooms_by_wheel, ScrollView::wheel_zooms)
        .field("mouse_drags", "Whether the mouse can drag it.", ScrollView::drags_by_mouse, ScrollView::mouse_drags)
        .field("fitted", "Whether it starts zoomed to fit.", ScrollView::opens_fitted, fitted)
        .field("align", "Where smaller content lies, as fractions.", ScrollView::current_align, ScrollView::align)
        .field("scrollbars", "Whether it shows them.", ScrollView::has_scrollbars, ScrollView::scrollbars)
        .field("style", "Its colours.", ScrollView::current_style, ScrollView::style)
        .field(
            "content_rect",
            "[x, y, width, height], or null to follow the children.",
            ScrollView::given_content_rect,
            set!(set_content_rect),
        )
        .part("content", "What scrolls. Give it the children.", ScrollView::content)
}

fn split_pane() -> NodeType<SplitPane> {
    let stacked = |side_by_side, is_stacked| if is_stacked { SplitPane::stacked() } else { side_by_side };
    NodeType::new("split_pane", "Two panes with a divider to drag.", SplitPane::side_by_side)
        .field("stacked", "Whether one is above the other.", SplitPane::is_stacked, stacked)
        .field(
            "fraction",
            "The first one's share of the room.",
            |it| Fraction(it.current_fraction()),
            |it, share| it.fraction(share.0),
        )
        .field("min_sizes", "The least size of each.", SplitPane::current_min_sizes, |it, [first, second]| {
            it.min_sizes(first, second)
        })
        .part("first", "The left or top pane.", |it| it.panes()[0])
        .part("second", "The right or bottom pane.", |it| it.panes()[1])
}

fn tabs() -> NodeType<Tabs> {
    fn pages(scene: &Scene, tabs: Handle<Tabs>) -> Vec<Handle<TabPage>> {
        scene.node(tabs).children().into_iter().filter_map(|child| scene.typed(child)).collect()
    }
    fn current(scene: &Scene, tabs: Handle<Tabs>) -> Option<usize> {
        Some(pages(scene, tabs).into_iter().position(|page| scene.node(tabs).current() == Some(page)).unwrap_or(0))
    }
    fn show(scene: &mut Scene, tabs: Handle<Tabs>, index: usize) {
        let pages = pages(scene, tabs);
        if is_within(index, pages.len(), scene, tabs.id()) {
            scene.node_mut(tabs).show(pages[index]);
        }
    }
    NodeType::new("tabs", "Shows one of its `tab_page` children at a time.", Tabs::new).late_field(
        "current",
        "The page that shows, counted from 0.",
        current,
        show,
    )
}

fn tab_page() -> NodeType<TabPage> {
    NodeType::new("tab_page", "One page of `tabs`.", || TabPage::new("")).field(
        "title",
        "What its tab says.",
        |it| it.title().to_owned(),
        |_, title| TabPage::new(title),
    )
}
