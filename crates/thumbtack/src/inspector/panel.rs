//! The panel at the window's right: a bar, the tree, and three pages.

use super::{
    Request,
    explanation::Explanation,
    facts::Facts,
    form::Form,
    frames::Frames,
    kit::{self, caption, column},
    outline::Outline,
};
use crate::{
    Align, Anchors, Button, ButtonLook, Clicked, Flex, FontWeight, Group, Handle, Label, NodeId, Panel, Path, Rect,
    Role, Scene, SplitPane, TabPage, Tabs, Token,
};

pub const WIDTH: f64 = 340.0;
const BAR_HEIGHT: f64 = 42.0;

pub struct SidePanel {
    pub node: NodeId,
    pub pick: Handle<Button>,
    pub outline: Outline,
    pub form: Form,
    pub frames: Frames,
    explanation: Explanation,
    /// For each page that is about a node: what it shows of one, and the hint that it shows without.
    pages: [[NodeId; 2]; 2],
}

impl SidePanel {
    pub fn new(scene: &mut Scene) -> Self {
        let mut panel = scene.add_detached(Panel::new().fill(Token::Surface));
        let node = panel.set_z_order(2).set_accessible_role(Role::Pane).set_accessible_label("Inspector").handle().id();
        let pick = add_bar(scene, node);
        let mut split = scene.add(node, SplitPane::stacked().fraction(0.27).min_sizes(48.0, 120.0));
        let [upper, lower] = split.dock(Anchors::STRETCH).set_offset_min([0.0, BAR_HEIGHT]).panes();
        let outline = Outline::new(scene, upper);
        scene.node_mut(outline.view).dock(Anchors::STRETCH);
        let tabs = scene.add(lower, Tabs::new()).dock(Anchors::STRETCH).handle();
        let pages = ["Placement", "Explanation"].map(|title| {
            let page = scene.add(tabs, TabPage::new(title)).handle().id();
            let hint = caption("Select a node in the tree,\nor press Pick and click one.").centered().line_height(1.5);
            [column(scene, page), scene.add(page, hint).dock(Anchors::CENTER).set_ignores_hits(true).handle().id()]
        });
        let (form, explanation) = (Form::new(scene, pages[0][0]), Explanation::new(scene, pages[1][0]));
        let page = scene.add(tabs, TabPage::new("Frames")).handle().id();
        let frames = column(scene, page);
        let frames = Frames::new(scene, frames);
        scene.add(node, Panel::new().fill(Token::Divider)).dock(Anchors::STRETCH_LEFT).set_width(1.0);
        Self { node, pick, outline, form, frames, explanation, pages }
    }

    /// Also gives it a tighter copy of the scene's theme.
    pub fn place(&self, scene: &mut Scene, frame: Rect) {
        let mut theme = (*scene.node(Scene::ROOT).theme()).clone();
        theme.sizes = Default::default();
        (theme.sizes.control_height, theme.sizes.text, theme.sizes.radius) = (26.0, kit::TEXT_SIZE, 5.0);
        let mut panel = scene.node_mut(self.node);
        if *panel.set_frame(frame).read().theme() != theme {
            panel.set_theme(theme);
        }
    }

    pub fn show(&mut self, scene: &mut Scene, facts: Option<&Facts>, overwrites_typing: bool) {
        self.outline.refresh(scene);
        self.frames.show(scene);
        for [content, hint] in self.pages {
            scene.node_mut(content).set_visible(facts.is_some());
            scene.node_mut(hint).set_visible(facts.is_none());
        }
        if let Some(facts) = facts {
            self.form.show(scene, facts, overwrites_typing);
            self.explanation.show(scene, facts);
        }
    }
}

/// Returns the button that starts picking.
fn add_bar(scene: &mut Scene, panel: NodeId) -> Handle<Button> {
    let layout = Flex::row().gap(4.0).align(Align::Center).padding(crate::Insets::new(14.0, 0.0, 8.0, 0.0));
    let bar = scene.add(panel, Group).set_layout(layout).dock(Anchors::STRETCH_TOP).set_height(BAR_HEIGHT).handle();
    scene.add(bar, Panel::new().fill(Token::Divider)).dock(Anchors::STRETCH_BOTTOM).set_height(1.0);
    scene.add(bar, Label::new("Inspector").size(13.0).weight(FontWeight::SEMIBOLD)).set_grow(1.0);
    let arrow = Path::polygon([[5.0, 4.0], [19.0, 11.0], [13.0, 13.0], [11.0, 19.0]]);
    let mut pick = scene.add(bar, Button::new("Pick").icon(arrow));
    let pick = pick.on(|_: &Clicked, cx| cx.emit(Request::TogglePicking)).handle();
    let cross = Path::builder().polyline([[6.0, 6.0], [18.0, 18.0]]).polyline([[18.0, 6.0], [6.0, 18.0]]).build();
    let mut close = scene.add(bar, Button::new("").icon(cross).look(ButtonLook::Quiet));
    close.set_accessible_label("Close the inspector").on(|_: &Clicked, cx| cx.emit(Request::Close));
    pick
}
