//! The window's layout and controls.

use thumbtack::prelude::*;

use super::{Message, request::GREEN, table::Table, timeline::Timeline, traffic::RATE};

const HEADER_HEIGHT: f64 = 68.0;
const TOOLBAR_HEIGHT: f64 = 56.0;
const MARGIN: f64 = 20.0;

pub struct Page {
    pub timeline: Handle<Timeline>,
    pub table: Table,
    /// Shows while the worker loads, sorts or searches.
    pub spinner: Handle<Progress>,
    lamp: Handle<Panel>,
    status: Handle<Label>,
    pause: Handle<Button>,
}

impl Page {
    pub fn new(scene: &mut Scene, sender: &Sender<Message>) -> Self {
        scene.set_background(Token::Background);
        let header = add_bar(scene, Scene::ROOT.id(), HEADER_HEIGHT);
        scene
            .add(header, Label::new("Storefront API").size(21.0).bold())
            .set_shrink(0.0)
            .set_margin(Insets::new(0.0, 0.0, 8.0, 0.0));
        let lamp = scene.add(header, Panel::new().radius(4.0)).set_size([8.0, 8.0]).handle();
        let status =
            scene.add(header, Label::new("").size(13.0).color(Token::MutedText).max_lines(1)).set_grow(1.0).handle();
        for (name, seconds) in [("All", None), ("1 hour", Some(3600)), ("5 min", Some(300)), ("15 s", Some(15))] {
            let span = seconds.map(|seconds| (seconds * RATE) as f64);
            add_button(scene, header, Button::new(name), sender, move || Message::ShowLatest(span));
        }
        let pause = add_button(scene, header, Button::new("").primary(), sender, || Message::TogglePause);
        scene.node_mut(pause).set_width(108.0).set_margin(Insets::new(12.0, 0.0, 0.0, 0.0));

        let mut split = scene.add(Scene::ROOT, SplitPane::stacked().fraction(0.5).min_sizes(290.0, 170.0));
        let [upper, lower] = split.dock(Anchors::STRETCH).set_offset_min([0.0, HEADER_HEIGHT]).panes();
        let charts = add_card(scene, upper, [0.0, 10.0]);
        let mut timeline = scene.add(charts, Timeline::default());
        let timeline = timeline.dock(Anchors::STRETCH).set_name("surface").set_cursor(CursorIcon::Crosshair).handle();

        let card = add_card(scene, lower, [10.0, MARGIN]);
        let (table, spinner) = add_requests(scene, card, sender);
        let page = Self { timeline, table, spinner, lamp, status, pause };
        page.show_paused(scene, false);
        page
    }

    pub fn show_paused(&self, scene: &mut Scene, is_paused: bool) {
        let mut icon = Path::builder();
        let (action, status, color): (_, _, Brush) = if is_paused {
            icon.polygon([[7.0, 5.0], [19.0, 12.0], [7.0, 19.0]]);
            ("Resume", "Paused", Token::DisabledText.into())
        } else {
            icon.polyline([[8.0, 5.0], [8.0, 19.0]]).polyline([[16.0, 5.0], [16.0, 19.0]]);
            ("Pause", "Live", GREEN.into())
        };
        scene.node_mut(self.pause).set_text(action);
        scene.node_mut(self.pause).set_icon(Some(icon.build()));
        scene.node_mut(self.lamp).set_fill(color);
        scene.node_mut(self.status).set_text(format!("{status}  ·  Drag the charts to pan, Ctrl and wheel to zoom"));
    }
}

fn add_requests(scene: &mut Scene, card: NodeId, sender: &Sender<Message>) -> (Table, Handle<Progress>) {
    let bar = add_bar(scene, card, TOOLBAR_HEIGHT);
    scene.add(bar, Label::new("Recent requests").size(15.0).bold());
    let count = Label::new("Loading").style(TextStyle::new().size(13.0).tabular_numbers()).color(Token::MutedText);
    let count = scene.add(bar, count.wrap(false)).set_name("row count").handle();
    let mut spinner = scene.add(bar, Progress::ring(0.0).indeterminate());
    let spinner = spinner.set_size([16.0, 16.0]).set_accessible_label("Working").handle();
    scene.add(bar, Group).set_grow(1.0);

    let new_rows = add_button(scene, bar, Button::new("Show 0 new"), sender, || Message::ShowNewRows);
    scene.node_mut(new_rows).set_name("show new").set_enabled(false);
    let (toggler, searcher) = (sender.clone(), sender.clone());
    let mut errors = scene.add(bar, Switch::new("Errors only"));
    errors.set_margin([10.0, 0.0]).on(move |&Toggled(only), _| toggler.send(Message::ErrorsOnly(only)));
    let mut filter = scene.add(bar, TextField::new().placeholder("Filter by path, status or region"));
    filter.on(move |TextChanged(text), _| searcher.send(Message::Search(text.clone())));
    let filter = filter.set_width(260.0).set_shrink(1.0).set_accessible_label("Filter").handle();
    scene.node_mut(Scene::ROOT).on_shortcut(Shortcut::command('f'), move |cx| _ = cx.scene().set_focus(filter));

    let mut body = scene.add(card, Group);
    let body = body.dock(Anchors::STRETCH).set_offsets([8.0, TOOLBAR_HEIGHT], [-8.0, -8.0]).handle();
    (Table::new(scene, body, count, new_rows, sender), spinner)
}

/// Adds a row along the top of `parent`.
fn add_bar(scene: &mut Scene, parent: NodeId, height: f64) -> NodeId {
    let row = Flex::row().gap(8.0).padding([MARGIN, 0.0]).align(Align::Center);
    scene.add(parent, Group).dock(Anchors::STRETCH_TOP).set_height(height).set_layout(row).handle().id()
}

fn add_card(scene: &mut Scene, parent: NodeId, [above, below]: [f64; 2]) -> NodeId {
    let mut card = scene.add(parent, Panel::new().fill(Token::Surface).border(1.0, Token::Divider).radius(12.0));
    card.dock(Anchors::STRETCH).set_offsets([MARGIN, above], [-MARGIN, -below]).handle().id()
}

fn add_button(
    scene: &mut Scene,
    parent: NodeId,
    button: Button,
    sender: &Sender<Message>,
    message: impl Fn() -> Message + 'static,
) -> Handle<Button> {
    let sender = sender.clone();
    scene.add(parent, button).on(move |_: &Clicked, _| sender.send(message())).handle()
}
