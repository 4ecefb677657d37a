//! What each command does.

use std::path::PathBuf;

use thumbtack::prelude::*;

use super::{
    Message, NodeEditor,
    block::Block,
    board::Selection,
    card::frame_of,
    dialogs::{ask_for_path, confirm, name_of, report_failure},
    file,
    graph::Edit,
    history::History,
    menus::Action,
    shell::theme,
};

pub const UNSAVED: &str = "Your changes have not been saved.";

impl NodeEditor {
    pub(super) fn perform(&mut self, scene: &mut Scene, action: Action) {
        let was_dragging = self.end_gesture(scene, true);
        let (graph, selection) = (self.board.graph(), self.board.selection());
        let suggestion = self.path.clone().unwrap_or_else(|| "graph.json".into());
        match action {
            Action::Open => ask_for_path(scene, "Open", &suggestion, Message::AskToOpen),
            Action::Save if self.path.is_some() => self.save(scene, suggestion),
            Action::Save | Action::SaveAs => ask_for_path(scene, "Save", &suggestion, Message::AskToSave),
            Action::Undo => self.history.undo(|edits| self.board.apply(scene, edits)),
            Action::Redo => self.history.redo(|edits| self.board.apply(scene, edits)),
            Action::Add(kind, at) => {
                let (id, block) = (graph.unused_id(), Block::new(kind, DVec2::ZERO));
                let view = scene.node_mut(self.board.view).viewport().visible_rect();
                let middle = view.center() - frame_of(&block).center();
                let place = at.map_or(middle, |at| self.board.point_from_window(scene, at));
                self.edit(scene, vec![Edit::Block(id, Some(block.moved_by(place)))], None);
                self.board.select(scene, Selection::from_iter([id]));
            }
            Action::Rename => selection.blocks.first().into_iter().for_each(|&id| self.rename(scene, id)),
            Action::Duplicate => {
                let (edits, copies) = graph.duplication(&selection.blocks, [40.0, 40.0]);
                self.edit(scene, edits, None);
                self.board.select(scene, Selection::from_iter(copies));
            }
            Action::Disconnect => self.edit(scene, graph.disconnection(&selection.blocks), None),
            Action::Delete => {
                let wire = selection.wire.map(|inlet| Edit::Wire(inlet, None));
                self.edit(scene, graph.removal(&selection.blocks).into_iter().chain(wire).collect(), None);
            }
            Action::SelectAll => self.board.select(scene, graph.blocks().keys().copied().collect()),
            Action::Cancel if was_dragging => {}
            Action::Cancel => self.board.select(scene, Selection::default()),
            Action::ZoomToSelection => self.board.zoom_to_selection(scene),
            Action::ActualSize => scene.node_mut(self.board.view).zoom_to(1.0, true),
            Action::Theme { dark } => scene.set_theme(theme(dark)),
        }
    }

    pub(super) fn ask_to_open(&mut self, scene: &mut Scene, path: PathBuf) {
        if self.history.is_saved() {
            return self.open(scene, path);
        }
        confirm(scene, &format!("Open {}?", name_of(&path)), UNSAVED, "Discard and open", Message::Open(path));
    }

    /// The graph on the board goes only once the whole file has proved sound.
    pub(super) fn open(&mut self, scene: &mut Scene, path: PathBuf) {
        match file::open(&path) {
            Ok(graph) => {
                self.end_gesture(scene, true);
                self.board.load(scene, graph);
                self.board.zoom_to_selection(scene);
                (self.history, self.path) = (History::default(), Some(path));
            }
            Err(error) => report_failure(scene, "open", &path, &*error),
        }
    }

    pub(super) fn ask_to_save(&mut self, scene: &mut Scene, path: PathBuf) {
        if !path.is_file() || self.path.as_ref() == Some(&path) {
            return self.save(scene, path);
        }
        let question = format!("Replace {}?", name_of(&path));
        confirm(scene, &question, "There is already a file of that name.", "Replace", Message::Save(path));
    }

    pub(super) fn save(&mut self, scene: &mut Scene, path: PathBuf) {
        match file::save(self.board.graph(), &path) {
            Ok(()) => {
                self.history.mark_saved();
                self.path = Some(path);
            }
            Err(error) => report_failure(scene, "save", &path, &*error),
        }
    }
}
