//! A node editor. Nodes of the scene emit [`Message`]s, the app turns them into edits of the graph, and the board
//! shows each edit.

mod actions;
mod backdrop;
mod block;
mod board;
mod card;
mod control;
mod dialogs;
mod file;
mod gestures;
mod graph;
mod history;
mod menus;
mod minimap;
mod port;
mod sample;
mod shell;
#[cfg(test)]
mod tests;
mod wire;

use std::path::PathBuf;

use thumbtack::prelude::*;

use self::{
    block::{Block, BlockId, Inlet, Kind},
    board::{Board, Selection},
    gestures::{Gesture, Grip},
    graph::{Edit, Graph},
    history::History,
    menus::Action,
    shell::Shell,
};

#[derive(Clone, Debug)]
pub enum Message {
    Do(Action),
    Pick {
        block: BlockId,
        toggles: bool,
    },
    PickWire(Inlet),
    PickNothing,
    /// A drag began at this point of the window.
    Grab(Grip, DVec2, Modifiers),
    DragTo(DVec2),
    Release {
        cancelled: bool,
    },
    Rename(BlockId),
    SetTitle(BlockId, String),
    SetKind(BlockId, Kind),
    FocusBoard,
    ViewMoved(Viewport),
    LookAt(DVec2),
    AskToOpen(PathBuf),
    Open(PathBuf),
    AskToSave(PathBuf),
    Save(PathBuf),
    Close,
}

impl Message {
    pub const DARK_THEME: Self = Self::Do(Action::Theme { dark: true });
}

pub struct NodeEditor {
    board: Board,
    shell: Shell,
    history: History,
    gesture: Option<Gesture>,
    path: Option<PathBuf>,
    sender: Sender<Message>,
}

/// The editor, on a graph of 5,000 nodes.
pub fn build(scene: &mut Scene, sender: Sender<Message>) -> NodeEditor {
    NodeEditor::new(scene, sender, sample::patches(500))
}

impl NodeEditor {
    fn new(scene: &mut Scene, sender: Sender<Message>, graph: Graph) -> Self {
        let (shell, minimap) = Shell::add(scene);
        let mut board = Board::add(scene, shell.stage, minimap);
        menus::add_context_menu(scene, board.view);
        board.load(scene, graph);
        scene.node_mut(board.view).center_on(sample::FIRST_VIEW, false);
        scene.set_focus(board.view);
        if let Some(face) = board.face(sample::CENTRAL_BLOCK) {
            scene.node_mut(face.card).set_name("drag me");
        }

        let outbox = sender.clone();
        scene
            .node_mut(Scene::ROOT)
            .on(move |message: &Message, _| outbox.send(message.clone()))
            .on(|chosen: &MenuChosen<Action>, cx| cx.emit(Message::Do(chosen.command.clone())))
            .on(|drop: &FilesDropped, cx| {
                drop.paths.iter().take(1).for_each(|path| cx.emit(Message::AskToOpen(path.clone())))
            })
            .on_shortcut(Shortcut::command('y'), |cx| cx.emit(Message::Do(Action::Redo)))
            .on_shortcut(Key::Backspace, |cx| cx.emit(Message::Do(Action::Delete)))
            .on_shortcut(Key::Escape, |cx| cx.emit(Message::Do(Action::Cancel)));

        let mut editor = Self { board, shell, history: History::default(), gesture: None, path: None, sender };
        let viewport = scene.node_mut(editor.board.view).viewport();
        editor.update(scene, Message::ViewMoved(viewport));
        editor
    }

    /// Whether loading has finished. It always has, as nothing loads in the background.
    pub fn is_ready(&self) -> bool {
        true
    }

    /// Changes the graph, as a step that can be undone.
    fn edit(&mut self, scene: &mut Scene, edits: Vec<Edit>, control_of: Option<BlockId>) {
        self.history.record(self.board.apply(scene, edits), control_of);
    }

    fn revise(&mut self, scene: &mut Scene, id: BlockId, control_of: Option<BlockId>, revise: impl FnOnce(&mut Block)) {
        self.end_gesture(scene, true);
        let Some(old) = self.board.graph().blocks().get(&id) else { return };
        let mut new = old.clone();
        revise(&mut new);
        if new != *old {
            self.edit(scene, vec![Edit::Block(id, Some(new))], control_of);
        }
    }

    fn pick(&mut self, scene: &mut Scene, block: BlockId, toggles: bool) {
        let Some(face) = self.board.face(block) else { return };
        self.history.end_run();
        scene.node_mut(face.card).bring_to_front();
        let (selected, picked) = (&self.board.selection().blocks, [block].into());
        if toggles {
            self.board.select(scene, selected.symmetric_difference(&picked).copied().collect());
        } else if !selected.contains(&block) {
            self.board.select(scene, Selection::from_iter(picked));
        }
    }

    fn rename(&self, scene: &mut Scene, block: BlockId) {
        match self.board.face(block) {
            // There is no title to edit from afar, so go there first.
            Some(_) if self.board.is_distant() => self.board.zoom_to_selection(scene),
            Some(face) => face.rename(scene),
            None => {}
        }
    }

    /// Returns whether there was one.
    fn end_gesture(&mut self, scene: &mut Scene, cancelled: bool) -> bool {
        let Some(gesture) = self.gesture.take() else { return false };
        self.history.record(gesture.end(&mut self.board, scene, cancelled), None);
        true
    }

    fn show_status(&self, scene: &mut Scene) {
        let (graph, selection) = (self.board.graph(), self.board.selection());
        let selected = selection.blocks.len() + selection.wire.iter().len();
        let counts =
            format!("{} nodes  ·  {} wires  ·  {selected} selected", graph.blocks().len(), graph.wires().len());
        show_text(scene, self.shell.counts, counts);
        let name = self.path.as_deref().map_or("Untitled graph".to_owned(), dialogs::name_of);
        show_text(scene, self.shell.document, if self.history.is_saved() { name } else { name + " (edited)" });

        let has_blocks = !selection.blocks.is_empty();
        let mut menus = scene.node_mut(self.shell.menus);
        for (action, enabled) in [
            (Action::Undo, self.history.can_undo()),
            (Action::Redo, self.history.can_redo()),
            (Action::Rename, selection.blocks.len() == 1),
            (Action::Duplicate, has_blocks),
            (Action::Disconnect, has_blocks),
            (Action::Delete, selected > 0),
        ] {
            menus.item_mut(&action).into_iter().for_each(|item| item.enabled = enabled);
        }
    }
}

fn show_text(scene: &mut Scene, label: Handle<Label>, text: String) {
    if scene.node(label).text() != text {
        scene.node_mut(label).set_text(text);
    }
}

impl App for NodeEditor {
    type Message = Message;

    fn update(&mut self, scene: &mut Scene, message: Message) {
        match message {
            Message::Do(action) => self.perform(scene, action),
            Message::Pick { block, toggles } => self.pick(scene, block, toggles),
            Message::PickWire(inlet) => {
                let wire = self.board.wire(inlet).and(Some(inlet));
                self.board.select(scene, Selection { wire, ..Selection::default() });
            }
            Message::PickNothing => self.board.select(scene, Selection::default()),
            Message::Grab(grip, at, modifiers) => {
                self.end_gesture(scene, true);
                self.gesture = Gesture::begin(&self.board, scene, grip, at, modifiers);
            }
            Message::DragTo(at) => self.gesture.iter_mut().for_each(|drag| drag.drag_to(&mut self.board, scene, at)),
            Message::Release { cancelled } => _ = self.end_gesture(scene, cancelled),
            Message::Rename(block) => self.rename(scene, block),
            Message::SetTitle(id, title) => self.revise(scene, id, None, |block| block.title = title),
            Message::SetKind(id, kind) => self.revise(scene, id, Some(id), |block| block.kind = kind),
            Message::FocusBoard => _ = scene.set_focus(self.board.view),
            Message::ViewMoved(viewport) => {
                self.board.follow_view(scene, &viewport);
                return show_text(scene, self.shell.zoom, format!("{:.0}%", viewport.zoom * 100.0));
            }
            Message::LookAt(point) => scene.node_mut(self.board.view).center_on(point, false),
            Message::AskToOpen(path) => self.ask_to_open(scene, path),
            Message::Open(path) => self.open(scene, path),
            Message::AskToSave(path) => self.ask_to_save(scene, path),
            Message::Save(path) => self.save(scene, path),
            Message::Close => self.sender.close_window(),
        }
        self.show_status(scene);
    }

    fn may_close(&mut self, scene: &mut Scene, _: &Sender<Message>) -> bool {
        if !self.history.is_saved() {
            dialogs::confirm(scene, "Close the editor?", actions::UNSAVED, "Discard and close", Message::Close);
        }
        self.history.is_saved()
    }
}
