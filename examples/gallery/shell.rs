//! The frame around the pages: a side list, a title and a summary.

use thumbtack::prelude::*;

use crate::{kit::*, pages::PAGES};

const SIDE_WIDTH: f64 = 220.0;
const ROW_HEIGHT: f64 = 30.0;
const HEADER_HEIGHT: f64 = 104.0;
const FOOTER_HEIGHT: f64 = 52.0;
const MARGIN: f64 = 28.0;

pub enum Message {
    Show(usize),
    /// Moves this many pages down the list, and wraps around.
    Step(isize),
}

pub struct Gallery {
    current: usize,
    rows: Vec<Handle<Row>>,
    title: Handle<Label>,
    summary: Handle<Label>,
    body: Handle<Group>,
}

impl Gallery {
    pub fn new(scene: &mut Scene, sender: &Sender<Message>, first_page: usize) -> Self {
        scene.set_background(BACKDROP);
        let main = scene.add(Scene::ROOT, Group).dock(Anchors::STRETCH).set_offset_min([SIDE_WIDTH, 0.0]).handle();
        let mut add_line = |label: Label, top: f64, bottom: f64| {
            scene.add(main, label).dock(Anchors::STRETCH_TOP).set_offsets([MARGIN, top], [-MARGIN, bottom]).handle()
        };
        let title = add_line(heading("").size(24.0), 22.0, 54.0);
        let summary = add_line(caption("").size(14.0).max_lines(2), 58.0, HEADER_HEIGHT - 4.0);
        let inset = MARGIN - GAP / 2.0;
        let body =
            scene.add(main, Group).dock(Anchors::STRETCH).set_offsets([inset, HEADER_HEIGHT], [-inset; 2]).handle();

        let list = add_side_bar(scene);
        let content = scene.node(list).content();
        let rows = (0..PAGES.len()).map(|index| add_row(scene, content, index, sender.clone())).collect();

        let pager = sender.clone();
        scene.node_mut(Scene::ROOT).intercept(move |down: &KeyDown, cx| {
            let step = match down.key {
                Key::ArrowUp | Key::PageUp => -1,
                Key::ArrowDown | Key::PageDown => 1,
                _ => return,
            };
            // While the focus is in a page, the keys are the page's.
            if [Scene::ROOT.id(), list.id()].contains(&cx.target()) {
                pager.send(Message::Step(step));
                cx.set_handled();
            }
        });
        let sender = sender.clone();
        scene.node_mut(Scene::ROOT).on_shortcut(Shortcut::command('q'), move |_| sender.quit());

        let mut gallery = Self { current: first_page, rows, title, summary, body };
        gallery.show(scene, first_page);
        gallery
    }

    fn show(&mut self, scene: &mut Scene, index: usize) {
        let page = &PAGES[index];
        scene.node_mut(self.rows[self.current]).is_current = false;
        scene.node_mut(self.rows[index]).is_current = true;
        scene.reveal(self.rows[index], [0.0, 0.0, 1.0, ROW_HEIGHT]);
        scene.node_mut(self.title).set_text(page.title);
        scene.node_mut(self.summary).set_text(page.summary);
        scene.remove_children(self.body);
        let group = scene.add(self.body, Group).dock(Anchors::STRETCH).set_name(page.name).handle();
        (page.build)(scene, group.id());
        self.current = index;
    }
}

impl App for Gallery {
    type Message = Message;

    fn update(&mut self, scene: &mut Scene, message: Message) {
        let index = match message {
            Message::Show(index) => index,
            Message::Step(step) => (self.current as isize + step).rem_euclid(PAGES.len() as isize) as usize,
        };
        if index != self.current {
            self.show(scene, index);
        }
    }
}

/// Returns the view that the rows go in.
fn add_side_bar(scene: &mut Scene) -> Handle<ScrollView> {
    let side =
        scene.add(Scene::ROOT, Panel::new().fill(SURFACE)).dock(Anchors::STRETCH_LEFT).set_width(SIDE_WIDTH).handle();
    scene.add(side, Panel::new().fill(LINE)).dock(Anchors::STRETCH_RIGHT).set_width(1.0);

    let badge = scene.add(side, Panel::new().fill(RED).radius(8.0)).set_frame([20.0, 23.0, 30.0, 30.0]).handle();
    let tack = Path::builder()
        .polygon([
            [-4.5, -8.0],
            [4.5, -8.0],
            [3.0, -6.0],
            [3.0, -2.0],
            [6.0, 2.0],
            [-6.0, 2.0],
            [-3.0, -2.0],
            [-3.0, -6.0],
        ])
        .polyline([[0.0, 2.0], [0.0, 9.0]])
        .build();
    let outline = Stroke::new(1.6).cap(LineCap::Round).join(LineJoin::Round);
    let tack = Shape::new(tack).fill(Color::WHITE).stroke(outline, Color::WHITE);
    scene.add(badge, tack).set_normalized_position([0.5, 0.5]).set_rotation(0.6);
    scene.add(side, heading("Thumbtack").size(17.0)).set_pivot([0.0, 0.5]).set_position([60.0, 38.0]);

    let mut footer = scene.add(side, ThemeSwitch(None));
    footer.dock(Anchors::STRETCH_BOTTOM).set_offsets([0.0, -FOOTER_HEIGHT], [-1.0, 0.0]);
    let mut list = scene.add(side, ScrollView::vertical().mouse_drags(false));
    list.dock(Anchors::STRETCH).set_offsets([0.0, 72.0], [-1.0, -FOOTER_HEIGHT]).set_accessible_label("Pages").handle()
}

/// Holds the switch, and keeps it right when the system changes the theme.
struct ThemeSwitch(Option<Handle<Switch>>);

impl Node for ThemeSwitch {
    fn added(&mut self, id: NodeId, scene: &mut Scene) {
        scene.add(id, Panel::new().fill(LINE)).dock(Anchors::STRETCH_TOP).set_height(1.0);
        let mut switch = scene.add(id, Switch::new("Dark theme"));
        switch.dock(Anchors::LEFT).set_position([22.0, 0.0]).on(|&Toggled(is_dark), cx| {
            cx.scene().set_theme(if is_dark { Theme::dark() } else { Theme::light() });
        });
        self.0 = Some(switch.handle());
    }

    fn layout(&mut self, cx: &mut LayoutContext<'_>) {
        let is_dark = cx.theme().is_dark;
        if let Some(switch) = self.0 {
            cx.scene().node_mut(switch).set_on(is_dark);
        }
    }
}

fn add_row(scene: &mut Scene, list: NodeId, index: usize, sender: Sender<Message>) -> Handle<Row> {
    let mut name = TextLayout::new(PAGES[index].title, TextStyle::new().size(13.5).weight(500));
    name.set_vertical_align(VerticalAlign::Center);
    let top = index as f64 * (ROW_HEIGHT + 2.0) + 4.0;
    let mut row = scene.add(list, Row { name, is_current: false, state: ControlState::default() });
    row.dock(Anchors::STRETCH_TOP).set_offsets([10.0, top], [-12.0, top + ROW_HEIGHT]);
    row.set_cursor(CursorIcon::Pointer).on(move |_: &Clicked, _| sender.send(Message::Show(index))).handle()
}

/// A page's name in the side list.
struct Row {
    name: TextLayout,
    is_current: bool,
    state: ControlState,
}

impl Node for Row {
    fn paint(&self, canvas: &mut Canvas) {
        let (bounds, theme) = (canvas.bounds(), canvas.theme());
        let fill = if self.is_current { theme.accent.fade(0.12) } else { self.state.fill(Color::TRANSPARENT, &theme) };
        canvas.draw_box(bounds, &BoxStyle { fill: fill.into(), radii: 7.0.into(), ..BoxStyle::default() });
        self.name.paint(canvas, bounds.translate([12.0, 0.0]), if self.is_current { theme.accent } else { theme.text });
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        if !self.state.track(event) {
            cx.unchanged();
        }
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        cx.set_role(Role::Tab);
        cx.set_label(self.name.text().as_str());
        cx.set_selected(self.is_current);
    }
}
