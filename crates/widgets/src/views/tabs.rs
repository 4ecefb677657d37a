//! Pages of which one shows at a time, under a strip of their titles.

use glam::DVec2;
use thumbtack_paint::{Canvas, Rect, Theme, YAxis};
use thumbtack_tree::{
    AccessContext, Anchors, Clip, Event, EventContext, Handle, HitContext, Key, Keystroke, KnownSize, LayoutContext,
    MeasureContext, Modifiers, Node, NodeId, Role, Scene,
};

use super::tab::Tab;
use crate::ScrollView;

const INSET: f64 = 6.0;
const GAP: f64 = 2.0;

/// Shows one of the [`TabPage`]s that are added to it, under a strip of their titles, which scrolls if it must. Remove a
/// page to remove its tab, and disable it to grey that out. It emits [`TabChosen`].
///
/// ```
/// # use thumbtack_tree::{Anchors, Scene};
/// # use thumbtack_widgets::{Label, TabPage, Tabs};
/// let mut scene = Scene::new([400.0, 300.0]);
/// let tabs = scene.add(Scene::ROOT, Tabs::new()).dock(Anchors::STRETCH).handle();
/// let general = scene.add(tabs, TabPage::new("General")).handle();
/// let privacy = scene.add(tabs, TabPage::new("Privacy")).handle();
/// scene.add(privacy, Label::new("Nothing is shared."));
/// scene.node_mut(tabs).show(privacy);
/// ```
#[doc(alias("TabView", "notebook"))]
#[derive(Debug, Default)]
pub struct Tabs {
    strip: Option<Handle<ScrollView>>,
    strip_height: f64,
    tabs: Vec<(Handle<TabPage>, Handle<Tab>)>,
    current: Option<Handle<TabPage>>,
    /// The page that showed at the last layout, and its index.
    shown: Option<(Handle<TabPage>, usize)>,
}

/// The user went to this page of some [`Tabs`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TabChosen {
    /// Its place in the strip.
    pub index: usize,
    /// The page.
    pub page: Handle<TabPage>,
}

impl Tabs {
    /// With no pages. The first that is added shows.
    pub fn new() -> Self {
        Self::default()
    }

    /// Goes to one of its pages. It emits nothing.
    pub fn show(&mut self, page: Handle<TabPage>) {
        self.current = Some(page);
    }

    /// The page that shows, as of the last layout or [`Tabs::show`].
    pub fn current(&self) -> Option<Handle<TabPage>> {
        self.current
    }

    fn choose(&mut self, index: usize, cx: &mut EventContext<'_>) {
        let (page, tab) = self.tabs[index];
        if self.current.replace(page) != Some(page) {
            cx.emit(TabChosen { index, page });
        }
        // The focus may be in the page that is about to be hidden.
        cx.scene().set_focus(tab);
        cx.set_handled();
    }

    /// The enabled tab that a key goes to.
    fn tab_after(&self, stroke: &Keystroke, is_in_strip: bool, scene: &Scene) -> Option<usize> {
        let (count, here) = (self.tabs.len() as isize, self.shown?.1 as isize);
        let (plain, control) = (is_in_strip && stroke.modifiers.is_empty(), stroke.modifiers == Modifiers::CONTROL);
        let (from, by) = match stroke.key {
            Key::ArrowLeft if plain => (here, -1),
            Key::ArrowRight if plain => (here, 1),
            Key::Home if plain => (-1, 1),
            Key::End if plain => (count, -1),
            Key::PageUp if control => (here, -1),
            Key::PageDown | Key::Tab if control => (here, 1),
            Key::Tab if stroke.modifiers == Modifiers::CONTROL | Modifiers::SHIFT => (here, -1),
            _ => return None,
        };
        let mut indices = (1..=count).map(|step| (from + step * by).rem_euclid(count) as usize);
        indices.find(|&index| scene.is_reachable(self.tabs[index].1.id()))
    }

    fn index_of(&self, node: NodeId) -> Option<usize> {
        self.tabs.iter().position(|tab| tab.1 == node)
    }

    /// Gives each page a tab, and takes away those of pages that have gone.
    fn match_pages(&mut self, scene: &mut Scene, id: NodeId, strip: NodeId) {
        let pages: Vec<_> = scene.node(id).children().into_iter().filter_map(|node| scene.typed(node)).collect();
        let mut old = std::mem::take(&mut self.tabs);
        for page in pages {
            let kept = old.iter().position(|tab| tab.0 == page).map(|index| old.remove(index).1);
            self.tabs.push((page, kept.unwrap_or_else(|| scene.add(strip, Tab::new()).handle())));
        }
        old.into_iter().for_each(|tab| scene.remove(tab.1));
    }
}

impl Node for Tabs {
    fn added(&mut self, id: NodeId, scene: &mut Scene) {
        let mut strip = scene.add(id, ScrollView::horizontal().scrollbars(false).bounces(false).mouse_drags(false));
        self.strip =
            Some(strip.dock(Anchors::STRETCH_TOP).set_focusable(false).set_accessible_role(Role::TabList).handle());
    }

    fn restyle(&mut self, theme: &Theme) -> bool {
        self.strip_height = theme.sizes.control_height + theme.sizes.spacing;
        true
    }

    fn measure_children(&mut self, known: KnownSize, cx: &mut MeasureContext<'_>) -> Option<DVec2> {
        let pages = cx.children().into_iter().filter(|&child| self.strip.is_none_or(|strip| strip != child));
        let sizes = pages.map(|page| cx.preferred_size(page, KnownSize { height: None, ..known }));
        Some(sizes.fold(DVec2::ZERO, DVec2::max) + DVec2::new(0.0, self.strip_height))
    }

    fn layout(&mut self, cx: &mut LayoutContext<'_>) {
        let (id, scene) = (cx.id(), cx.scene());
        let Some(strip) = self.strip.filter(|&strip| scene.contains(strip)) else { return };
        let content = scene.node_mut(strip).set_height(self.strip_height).content();
        self.match_pages(scene, id, content);
        // When the current page goes, the one that takes its place shows.
        let nearest = self.shown.map_or(0, |shown| shown.1).min(self.tabs.len().saturating_sub(1));
        let current = self.tabs.iter().position(|tab| Some(tab.0) == self.current).unwrap_or(nearest);
        self.current = self.tabs.get(current).map(|tab| tab.0);
        let was_shown = std::mem::replace(&mut self.shown, self.current.map(|page| (page, current)));
        let mut x = INSET;
        for (index, &(page, tab)) in self.tabs.iter().enumerate() {
            let (is_current, mut page) = (index == current, scene.node_mut(page));
            page.set_visible(is_current).set_offsets([0.0, self.strip_height], [0.0, 0.0]);
            let (title, is_enabled) = (page.title.clone(), page.read().is_enabled());
            let mut tab = scene.node_mut(tab);
            if tab.text.text().as_str() != title || tab.is_current != is_current {
                tab.text.set_text(title);
                tab.is_current = is_current;
            }
            let width = tab.width();
            tab.set_frame([x, 0.0, width, self.strip_height])
                .set_enabled(is_enabled)
                .set_tab_index(is_current.then_some(0));
            if is_current && was_shown != self.shown {
                scene.node_mut(strip).scroll_into_view([x - INSET, 0.0, width + 2.0 * INSET, 0.0], false);
            }
            x += width + GAP;
        }
    }

    fn paint(&self, canvas: &mut Canvas) {
        let rule = Rect::new(0.0, self.strip_height - 1.0, canvas.bounds().size().x, 1.0);
        canvas.fill_rect(rule, canvas.theme().divider);
    }

    // On the way down, or the strip would scroll by the arrows.
    fn intercept(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        match (event, self.index_of(cx.target())) {
            (Event::Clicked(_), Some(index)) => self.choose(index, cx),
            (Event::KeyDown(down), Some(_)) if let Some(index) = self.tab_after(down, true, cx.scene()) => {
                self.choose(index, cx);
            }
            _ => cx.unchanged(),
        }
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        match event {
            Event::KeyDown(down) if let Some(index) = self.tab_after(down, false, cx.scene()) => self.choose(index, cx),
            _ if event.get::<PageChanged>().is_some() => cx.set_handled(),
            _ => cx.unchanged(),
        }
    }

    fn y_axis(&self) -> Option<YAxis> {
        Some(YAxis::Down)
    }
}

/// One page of [`Tabs`], which size it and show or hide it. Add children to it, and give it a layout if you like.
#[derive(Debug)]
pub struct TabPage {
    title: String,
    is_retitled: bool,
}

struct PageChanged;

impl TabPage {
    /// A page whose tab says this.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), is_retitled: false }
    }

    /// What its tab says.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Changes what its tab says.
    pub fn set_title(&mut self, title: impl Into<String>) {
        (self.title, self.is_retitled) = (title.into(), true);
    }
}

impl Node for TabPage {
    fn added(&mut self, id: NodeId, scene: &mut Scene) {
        scene.node_mut(id).dock(Anchors::STRETCH).set_clip(Clip::BOUNDS);
    }

    fn layout(&mut self, cx: &mut LayoutContext<'_>) {
        let id = cx.id();
        if std::mem::take(&mut self.is_retitled) {
            cx.scene().emit(id, PageChanged);
        }
    }

    fn hit(&self, _: DVec2, _: &HitContext<'_>) -> bool {
        false
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        cx.unchanged();
        if let Event::EnabledChanged(_) = event {
            cx.emit(PageChanged);
        }
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        cx.set_role(Role::TabPanel);
        cx.set_label(self.title.as_str());
    }
}
