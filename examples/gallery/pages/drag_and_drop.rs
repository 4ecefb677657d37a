//! Cards that move between columns, and a place for files from the desktop.

use std::path::PathBuf;

use thumbtack::prelude::*;

use super::Page;
use crate::kit::*;

pub const PAGE: Page = Page {
    name: "drag-and-drop",
    title: "Drag and drop",
    summary: "Drag a card to another column; Escape cancels. By keyboard, Tab to a card, press Space, choose a column \
              with the arrows and press Space again.",
    build,
};

#[derive(Clone)]
struct Task(NodeId);

fn build(scene: &mut Scene, page: NodeId) {
    in_both_themes(scene, page, |scene, column| {
        let tasks = section(scene, column, "A board");
        let board = scene.add(tasks, Group).set_layout(Flex::row().gap(12.0)).handle().id();
        let to_do = add_list(scene, board, "To do", &["Sketch the map", "Pick colours", "Write the guide"]);
        scene.node_mut(to_do).set_min_height(200.0);
        add_list(scene, board, "Done", &["Choose a name"]);

        let turned = section(scene, column, "Under a transform");
        let stage = scene.add(turned, Group).set_height(140.0).handle().id();
        let later = add_list(scene, stage, "Later", &["Add a night mode"]);
        scene
            .node_mut(later)
            .set_width(190.0)
            .set_min_height(100.0)
            .dock(Anchors::CENTER)
            .set_rotation(-0.12)
            .set_scale(1.1);

        let files = section(scene, column, "From the desktop");
        let zone =
            scene.add(files, Panel::new().fill(BACKDROP).radius(10.0).border(1.0, LINE)).set_height(56.0).handle();
        let status = scene.add(zone, caption("Drop files here")).dock(Anchors::CENTER).handle();
        scene.add(zone, DropTarget::<Vec<PathBuf>>::new()).on(move |dropped: &Dropped<Vec<PathBuf>>, cx| {
            cx.scene().node_mut(status).set_text(format!("Files dropped: {}", dropped.payload.len()));
        });
    });
}

fn add_list(scene: &mut Scene, parent: NodeId, title: &str, tasks: &[&str]) -> NodeId {
    let mut list = scene.add(parent, Panel::new().fill(BACKDROP).radius(10.0));
    let list = list.set_layout(Flex::column().padding(10.0).gap(8.0)).set_grow(1.0).set_basis(0.0).handle();
    scene.add(list, caption(title).weight(600));
    scene.add(list, DropTarget::<Task>::new()).set_accessible_label(title).on(move |dropped: &Dropped<Task>, cx| {
        if let Err(error) = cx.scene().reparent(dropped.payload.0, list) {
            cx.scene().report(list, error);
        }
    });
    for &task in tasks {
        let mut card = scene.add(list, Panel::new().fill(Token::Raised).radius(6.0).border(1.0, LINE));
        let card = card.set_layout(Flex::row().padding(10.0)).set_cursor(CursorIcon::Grab).handle().id();
        scene.add(card, Label::new(task));
        scene.add(card, DragSource::new(Task(card), task));
    }
    list.id()
}
