//! The three drags: moving blocks, drawing a wire, and selecting with a box.

use std::collections::BTreeSet;

use thumbtack::prelude::*;

use super::{
    Message,
    block::{Block, BlockId, Inlet, Socket},
    board::{Board, block_around},
    card::frame_of,
    graph::Edit,
    wire::Wire,
};

/// What a drag began on.
#[derive(Clone, Copy, Debug)]
pub enum Grip {
    Selection,
    Socket(Socket),
    Surface,
}

/// For a node's `event`: claims drags of the primary button, and tells the app of them.
pub fn report_drag(grip: Grip, event: &Event, cx: &mut EventContext<'_>) {
    let message = match event {
        Event::DragStarted(drag) if drag.pointer.button == Some(PointerButton::Primary) => {
            let to_window = cx.node().to_window();
            Message::Grab(grip, to_window.transform_point2(drag.pointer.position - drag.offset), drag.pointer.modifiers)
        }
        Event::Dragged(drag) => Message::DragTo(drag.pointer.window_position),
        Event::DragEnded(drag) => Message::Release { cancelled: drag.cancelled },
        _ => return,
    };
    cx.emit(message);
    cx.set_handled();
}

/// The same for a scroll view, which keeps fingers and the middle button for panning.
pub fn report_mouse_drags(grip: Grip, view: &mut NodeMut<'_, ScrollView>) {
    let report = move |drag: &Drag, event: Event, cx: &mut EventContext<'_>| {
        if (drag.pointer.id, drag.pointer.button) == (PointerId::Mouse, Some(PointerButton::Primary)) {
            report_drag(grip, &event, cx);
        }
    };
    view.on(move |drag: &DragStarted, cx| report(drag, Event::DragStarted(drag.clone()), cx))
        .on(move |drag: &Dragged, cx| report(drag, Event::Dragged(drag.clone()), cx))
        .on(move |drag: &DragEnded, cx| report(drag, Event::DragEnded(drag.clone()), cx));
}

/// A drag in progress. Its points are the board's, so the view can move meanwhile.
pub enum Gesture {
    Move {
        from: DVec2,
        originals: Vec<(BlockId, Block)>,
    },
    Connect {
        fixed: Socket,
        /// The wire that was pulled out of its inlet.
        lifted: Option<Inlet>,
        draft: Handle<Wire>,
        /// The wire that a release would make.
        offer: Option<(Inlet, BlockId)>,
    },
    Select {
        from: DVec2,
        kept: BTreeSet<BlockId>,
        band: Handle<Panel>,
    },
}

impl Gesture {
    pub fn begin(board: &Board, scene: &mut Scene, grip: Grip, at: DVec2, modifiers: Modifiers) -> Option<Self> {
        let (graph, selected) = (board.graph(), &board.selection().blocks);
        let from = board.point_from_window(scene, at);
        Some(match grip {
            Grip::Selection => {
                Self::Move { from, originals: selected.iter().map(|&id| (id, graph.blocks()[&id].clone())).collect() }
            }
            Grip::Socket(socket) => {
                let wired = graph.wires_into(socket.block()).find(|&(inlet, _)| socket == Socket::In(inlet));
                let (fixed, lifted) =
                    wired.map_or((socket, None), |(inlet, source)| (Socket::Out(source), Some(inlet)));
                let mut draft = Wire::new(None);
                draft.color = graph.blocks().get(&fixed.block())?.kind.color();
                show_wire(board, scene, lifted, false);
                Self::Connect { fixed, lifted, draft: scene.add(board.overlay, draft).handle(), offer: None }
            }
            Grip::Surface => {
                let kept = if modifiers.contains(Modifiers::SHIFT) { selected.clone() } else { BTreeSet::new() };
                let band = Panel::new().fill(Token::Accent.fade(0.12));
                Self::Select { from, kept, band: scene.add(board.overlay, band).handle() }
            }
        })
    }

    pub fn drag_to(&mut self, board: &mut Board, scene: &mut Scene, at: DVec2) {
        let (to, zoom) = (board.point_from_window(scene, at), scene.node(board.view).last_viewport().zoom);
        match self {
            Self::Move { from, originals } => {
                let moves = originals.iter().map(|(id, block)| Edit::Block(*id, Some(block.moved_by(to - *from))));
                board.apply(scene, moves.collect());
            }
            Self::Connect { fixed, draft, offer, .. } => {
                let under = scene.hit_test(at).and_then(|node| block_around(scene, node));
                *offer = under.and_then(|block| wire_to(board, *fixed, block, to));
                let (start, end) = match (*offer, *fixed) {
                    (Some((inlet, source)), _) => {
                        (board.point_of(Socket::Out(source)), board.point_of(Socket::In(inlet)))
                    }
                    (None, Socket::Out(_)) => (board.point_of(*fixed), to),
                    (None, Socket::In(_)) => (to, board.point_of(*fixed)),
                };
                scene.node_mut(*draft).set_ends(start, end);
            }
            Self::Select { from, kept, band } => {
                let area = Rect::from_corners(*from, to);
                scene.node_mut(*band).set_frame(area).set_border(1.0 / zoom, Token::Accent);
                let touched = board.graph().blocks().iter().filter(|(_, block)| frame_of(block).overlaps(area));
                board.select(scene, touched.map(|(&id, _)| id).chain(kept.iter().copied()).collect());
            }
        }
    }

    /// Returns the edits that undo it. A cancelled gesture leaves all as it found it.
    pub fn end(self, board: &mut Board, scene: &mut Scene, cancelled: bool) -> Vec<Edit> {
        match self {
            Self::Move { originals, .. } => {
                let undoing = originals.into_iter().map(|(id, block)| Edit::Block(id, Some(block))).collect();
                if !cancelled {
                    return undoing;
                }
                board.apply(scene, undoing);
            }
            Self::Connect { lifted, draft, offer, .. } => {
                scene.remove(draft);
                show_wire(board, scene, lifted, true);
                let exists = offer.is_some_and(|(inlet, source)| board.graph().wires().get(&inlet) == Some(&source));
                if !cancelled && !exists {
                    let removed = lifted.map(|inlet| Edit::Wire(inlet, None));
                    let added = offer.map(|(inlet, source)| Edit::Wire(inlet, Some(source)));
                    return board.apply(scene, removed.into_iter().chain(added).collect());
                }
            }
            Self::Select { band, kept, .. } => {
                scene.remove(band);
                if cancelled {
                    board.select(scene, kept.into_iter().collect());
                }
            }
        }
        Vec::new()
    }
}

/// The wire from `fixed` to the nearest socket of `block` that can take it.
fn wire_to(board: &Board, fixed: Socket, block: BlockId, near: DVec2) -> Option<(Inlet, BlockId)> {
    let kind = &board.graph().blocks()[&block].kind;
    let (inlet, source) = match fixed {
        Socket::In(inlet) => (inlet, kind.has_output().then_some(block)?),
        Socket::Out(source) => {
            let distance = |inlet: &Inlet| board.point_of(Socket::In(*inlet)).distance(near);
            let inlets = (0..kind.inputs().len()).map(|index| Inlet { block, index });
            (inlets.min_by(|a, b| distance(a).total_cmp(&distance(b)))?, source)
        }
    };
    (!board.graph().would_loop(source, inlet)).then_some((inlet, source))
}

fn show_wire(board: &Board, scene: &mut Scene, inlet: Option<Inlet>, is_visible: bool) {
    if let Some(wire) = inlet.and_then(|inlet| board.wire(inlet)) {
        scene.node_mut(wire).set_visible(is_visible);
    }
}
