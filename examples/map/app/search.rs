//! The card with the map's title, the search field and its results.

use thumbtack::prelude::*;

use super::{
    Message,
    atlas::Plan,
    gazetteer::{Gazetteer, PlaceId},
    kit,
};

const RESULTS: usize = 6;

pub struct Search {
    title: Handle<Label>,
    summary: Handle<Label>,
    field: Handle<TextField>,
    list: Handle<Group>,
    results: Vec<(PlaceId, Handle<Panel>)>,
    /// The result that Enter goes to.
    current: usize,
    sender: Sender<Message>,
}

impl Search {
    pub fn new(scene: &mut Scene, sender: &Sender<Message>) -> Self {
        let card = kit::card(scene, Anchors::TOP_LEFT, Flex::column().gap(8.0).padding(12.0));
        scene.node_mut(card).set_width(kit::CARD_WIDTH);
        let head = scene.add(card, Group).set_layout(Flex::column().gap(2.0).padding([2.0, 0.0])).handle();
        let title = scene.add(head, kit::heading("Map")).handle();
        let summary = scene.add(head, kit::caption("Drop an SVG here to open it")).handle();

        let mut field = scene.add(card, TextField::new().placeholder("Search for a place"));
        field.set_accessible_label("Search");
        field.on(sender.relay(|TextChanged(text)| Message::Search(text.clone())));
        field.on(sender.relay(|_: &Submitted| Message::GoToResult));
        for (key, steps) in [(Key::ArrowUp, -1), (Key::ArrowDown, 1)] {
            let sender = sender.clone();
            field.on_shortcut(key, move |_| sender.send(Message::StepResults(steps)));
        }
        let field = field.handle();
        scene.node_mut(Scene::ROOT).on_shortcut(Shortcut::command('f'), move |cx| _ = cx.scene().set_focus(field));

        let list = scene.add(card, Group).set_layout(Flex::column()).set_visible(false).handle();
        Self { title, summary, field, list, results: Vec::new(), current: 0, sender: sender.clone() }
    }

    pub fn introduce(&mut self, scene: &mut Scene, plan: &Plan) {
        scene.node_mut(self.title).set_text(plan.title.as_str());
        scene.node_mut(self.summary).set_text(plan.summary.as_str());
        self.clear(scene);
    }

    pub fn clear(&mut self, scene: &mut Scene) {
        scene.node_mut(self.field).set_text("");
        self.show(scene, &Gazetteer::default(), "");
    }

    pub fn show(&mut self, scene: &mut Scene, places: &Gazetteer, text: &str) {
        scene.remove_children(self.list);
        scene.node_mut(self.list).set_visible(!text.trim().is_empty());
        self.results.clear();
        for id in places.search(text, RESULTS) {
            let place = &places[id];
            let mut row = scene.add(self.list, Panel::new().radius(6.0).fill(Color::TRANSPARENT));
            row.set_layout(Flex::column().padding([8.0, 5.0])).set_cursor(CursorIcon::Pointer);
            row.set_accessible_role(Role::Button).set_accessible_label(&place.name);
            let row = row.on(self.sender.relay(move |_: &Clicked| Message::GoTo(id))).handle();
            scene.add(row, Label::new(place.name.as_str()).weight(550).max_lines(1));
            scene.add(row, kit::caption(&place.caption).max_lines(1));
            self.results.push((id, row));
        }
        if self.results.is_empty() {
            scene.add(self.list, kit::caption("No place has that name."));
        }
        self.current = 0;
        self.step(scene, 0);
    }

    pub fn step(&mut self, scene: &mut Scene, steps: isize) {
        self.current = self.current.saturating_add_signed(steps).min(self.results.len().saturating_sub(1));
        for (index, &(_, row)) in self.results.iter().enumerate() {
            scene.node_mut(row).set_fill(Token::Selection.fade(if index == self.current { 1.0 } else { 0.0 }));
        }
    }

    pub fn current(&self) -> Option<PlaceId> {
        self.results.get(self.current).map(|&(id, _)| id)
    }
}
