//! The frame around the pages: a side list, a title and a summary.

use thumbtack::prelude::*;

use crate::{kit::*, pages::PAGES};

const SIDE_WIDTH: f64 = 220.0;
const ROW_HEIGHT: f64 = 30.0;
const HEADER_HEIGHT: f64 = 104.0;
const MARGIN: f64 = 28.0;

pub enum Message {
    Show(usize),
    /// Moves this many pages down the list, and wraps around.
    Step(isize),
}

pub struct Gallery {
    current: usize,
    /// Behind the current page's row.
    highlight: Handle<Panel>,
    names: Vec<Handle<Label>>,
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
        let highlight = Panel::new().fill(BLUE.fade(0.11)).radius(7.0);
        let highlight = scene.add(list, highlight).dock(Anchors::STRETCH_TOP).set_height(ROW_HEIGHT).handle();
        let names = (0..PAGES.len()).map(|index| add_row(scene, list, index, sender.clone())).collect();

        for (key, step) in [(Key::ArrowUp, -1), (Key::PageUp, -1), (Key::ArrowDown, 1), (Key::PageDown, 1)] {
            let sender = sender.clone();
            scene.node_mut(Scene::ROOT).on_shortcut(key, move |_| sender.send(Message::Step(step)));
        }
        let sender = sender.clone();
        scene.node_mut(Scene::ROOT).on_shortcut(Shortcut::command('q'), move |_| sender.quit());

        let mut gallery = Self { current: first_page, highlight, names, title, summary, body };
        gallery.show(scene, first_page);
        gallery
    }

    fn show(&mut self, scene: &mut Scene, index: usize) {
        let page = &PAGES[index];
        scene.node_mut(self.names[self.current]).set_color(INK);
        scene.node_mut(self.names[index]).set_color(BLUE);
        scene.node_mut(self.highlight).set_position([0.0, row_top(index)]);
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

/// Returns the group that the rows go in.
fn add_side_bar(scene: &mut Scene) -> Handle<Group> {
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
    let tack = Shape::new(tack).fill(SURFACE).stroke(outline, SURFACE);
    scene.add(badge, tack).set_normalized_position([0.5, 0.5]).set_rotation(0.6);
    scene.add(side, heading("Thumbtack").size(17.0)).set_pivot([0.0, 0.5]).set_position([60.0, 38.0]);

    scene.add(side, caption("↑ ↓ to change page")).dock(Anchors::BOTTOM_LEFT).set_position([22.0, -16.0]);
    scene.add(side, Group).dock(Anchors::STRETCH).set_offsets([10.0, 76.0], [-11.0, -44.0]).handle()
}

fn add_row(scene: &mut Scene, list: Handle<Group>, index: usize, sender: Sender<Message>) -> Handle<Label> {
    let row = scene.add(list, Panel::new().radius(7.0)).handle();
    scene
        .node_mut(row)
        .dock(Anchors::STRETCH_TOP)
        .set_height(ROW_HEIGHT)
        .set_position([0.0, row_top(index)])
        .set_cursor(CursorIcon::Pointer)
        .on(move |_: &PointerEntered, cx| cx.scene().node_mut(row).set_fill(INK.fade(0.05)))
        .on(move |_: &PointerLeft, cx| cx.scene().node_mut(row).set_fill(Color::TRANSPARENT))
        .on(move |_: &Clicked, _| sender.send(Message::Show(index)));
    let name = Label::new(PAGES[index].title).size(13.5).weight(500).color(INK);
    scene.add(row, name).dock(Anchors::LEFT).set_position([12.0, 0.0]).handle()
}

fn row_top(index: usize) -> f64 {
    index as f64 * (ROW_HEIGHT + 2.0)
}
