//! The graph on its zoomable surface. Every edit goes through here, and touches only the nodes that show it.

use std::collections::{BTreeMap, BTreeSet};

use thumbtack::prelude::*;

use super::{
    Message,
    backdrop::Backdrop,
    block::{Block, BlockId, Inlet, Socket},
    card::{Card, Face, frame_of, place_of},
    gestures::{Grip, report_mouse_drags},
    graph::{Edit, Graph},
    minimap::Minimap,
    wire::{PICK_DISTANCE, Wire},
};

/// Below this zoom no text can be read, so cards become plain tiles.
const LEAST_LEGIBLE_ZOOM: f64 = 0.3;
/// How far the view can go beyond the outermost blocks.
const ROOM: f64 = 2000.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    pub blocks: BTreeSet<BlockId>,
    pub wire: Option<Inlet>,
}

impl FromIterator<BlockId> for Selection {
    fn from_iter<I: IntoIterator<Item = BlockId>>(blocks: I) -> Self {
        Self { blocks: blocks.into_iter().collect(), wire: None }
    }
}

pub struct Board {
    pub view: Handle<ScrollView>,
    /// Above the cards, in the graph's coordinates.
    pub overlay: Handle<Group>,
    graph: Graph,
    selection: Selection,
    backdrop: Handle<Backdrop>,
    wire_layer: Handle<Group>,
    card_layer: Handle<Group>,
    minimap: Minimap,
    cards: BTreeMap<BlockId, (Face, Handle<Panel>)>,
    wires: BTreeMap<Inlet, Handle<Wire>>,
    /// The box around everywhere that a block has been.
    extent: Rect,
    is_distant: bool,
}

impl Board {
    pub fn add(scene: &mut Scene, parent: NodeId, minimap: Minimap) -> Self {
        let view = ScrollView::new().zoom_range(0.05..=20.0).mouse_drags(false).bounces(false).align([0.5, 0.5]);
        let mut view = scene.add(parent, view.scrollbars(false));
        view.dock(Anchors::STRETCH).set_name("surface").set_accessible_label("Graph");
        view.on(|&Scrolled(viewport), cx| {
            if cx.target() == cx.id() {
                cx.emit(Message::ViewMoved(viewport));
            }
        });
        view.on(|click: &Clicked, cx| {
            if cx.target() == cx.id() && !click.modifiers.contains(Modifiers::SHIFT) {
                cx.emit(Message::PickNothing);
            }
        });
        report_mouse_drags(Grip::Surface, &mut view);
        let (view, content) = (view.handle(), view.content());
        let backdrop = scene.add(content, Backdrop::default()).set_ignores_hits(true).handle();
        let [wire_layer, card_layer, overlay] = [(); 3].map(|()| scene.add(content, Group).handle());
        scene.node_mut(overlay).set_ignores_hits(true);
        Self {
            view,
            overlay,
            graph: Graph::default(),
            selection: Selection::default(),
            backdrop,
            wire_layer,
            card_layer,
            minimap,
            cards: BTreeMap::new(),
            wires: BTreeMap::new(),
            extent: Rect::NOTHING,
            is_distant: false,
        }
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    pub fn face(&self, id: BlockId) -> Option<Face> {
        self.cards.get(&id).map(|&(face, _)| face)
    }

    pub fn wire(&self, inlet: Inlet) -> Option<Handle<Wire>> {
        self.wires.get(&inlet).copied()
    }

    pub fn is_distant(&self) -> bool {
        self.is_distant
    }

    /// Shows another graph in place of this one.
    pub fn load(&mut self, scene: &mut Scene, graph: Graph) {
        let everything = self.graph.removal(&self.cards.keys().copied().collect());
        self.apply(scene, everything);
        self.extent = Rect::NOTHING;
        let blocks = graph.blocks().iter().map(|(&id, block)| Edit::Block(id, Some(block.clone())));
        let wires = graph.wires().iter().map(|(&inlet, &source)| Edit::Wire(inlet, Some(source)));
        self.apply(scene, blocks.chain(wires).collect());
        self.include(scene, Rect::default());
    }

    /// Returns the edits that undo these.
    pub fn apply(&mut self, scene: &mut Scene, edits: Vec<Edit>) -> Vec<Edit> {
        let mut undoing: Vec<_> = edits.into_iter().map(|edit| self.graph.apply(edit)).collect();
        let (mut rerouted, mut stale) = (BTreeSet::new(), Vec::new());
        for old in &undoing {
            match old {
                Edit::Wire(inlet, _) => {
                    rerouted.insert(*inlet);
                    stale.push(inlet.block);
                }
                Edit::Block(id, old) => {
                    let (old, new) = (old.as_ref(), self.graph.blocks().get(id).cloned());
                    if old.map(|block| block.position) != new.as_ref().map(|block| block.position) {
                        rerouted.extend(self.graph.wires_at(*id));
                    }
                    if old.map(|block| &block.kind) != new.as_ref().map(|block| &block.kind) {
                        stale.push(*id);
                    }
                    self.show_block(scene, *id, old, new.as_ref());
                }
            }
        }
        for inlet in rerouted {
            self.show_wire(scene, inlet);
        }
        for id in self.graph.evaluate(stale) {
            self.cards[&id].0.show_value(scene, self.graph.value(id));
        }
        undoing.reverse();
        undoing
    }

    fn show_block(&mut self, scene: &mut Scene, id: BlockId, old: Option<&Block>, new: Option<&Block>) {
        let Some(block) = new else {
            self.selection.blocks.remove(&id);
            if let Some((face, tile)) = self.cards.remove(&id) {
                scene.remove(face.card);
                scene.remove(tile);
            }
            return;
        };
        let &mut (face, tile) = self.cards.entry(id).or_insert_with(|| {
            let face = Face::add(scene, self.card_layer, id, block);
            face.set_distant(scene, self.is_distant);
            (face, self.minimap.add_tile(scene, block.kind.color()))
        });
        if old.is_some_and(|old| old.title != block.title || old.kind != block.kind) {
            face.show_settings(scene, block);
        }
        scene.node_mut(face.card).set_position(block.position);
        scene.node_mut(tile).set_frame(frame_of(block));
        self.include(scene, frame_of(block));
    }

    fn show_wire(&mut self, scene: &mut Scene, inlet: Inlet) {
        let Some(&source) = self.graph.wires().get(&inlet) else {
            self.selection.wire.take_if(|selected| *selected == inlet);
            return self.wires.remove(&inlet).into_iter().for_each(|wire| scene.remove(wire));
        };
        let wire = *self.wires.entry(inlet).or_insert_with(|| {
            scene.add(self.wire_layer, Wire::new(Some(inlet))).set_hit_margin(PICK_DISTANCE).handle()
        });
        let mut wire = scene.node_mut(wire);
        wire.is_distant = self.is_distant;
        wire.color = self.graph.blocks()[&source].kind.color();
        wire.set_ends(self.point_of(Socket::Out(source)), self.point_of(Socket::In(inlet)));
    }

    /// Makes room for a rectangle, in steps, so that the minimap seldom changes its scale during a drag.
    fn include(&mut self, scene: &mut Scene, rect: Rect) {
        if self.extent.is_nothing() || !self.extent.encloses(rect) {
            self.extent = self.extent.union(rect.inflate(ROOM / 4.0));
            scene.node_mut(self.view).set_content_rect(Some(self.extent.inflate(ROOM)));
            self.minimap.set_extent(scene, self.extent);
        }
    }

    pub fn select(&mut self, scene: &mut Scene, selection: Selection) {
        for id in self.selection.blocks.symmetric_difference(&selection.blocks) {
            scene.node_mut(self.cards[id].0.card).is_selected = selection.blocks.contains(id);
        }
        for inlet in [self.selection.wire, selection.wire].into_iter().flatten() {
            scene.node_mut(self.wires[&inlet]).is_selected = selection.wire == Some(inlet);
        }
        self.selection = selection;
    }

    pub fn follow_view(&mut self, scene: &mut Scene, viewport: &Viewport) {
        self.minimap.show_view(scene, viewport.visible_rect());
        let backdrop = Backdrop::covering(viewport);
        if *scene.node(self.backdrop) != backdrop {
            *scene.node_mut(self.backdrop) = backdrop;
        }
        if self.is_distant != (viewport.zoom < LEAST_LEGIBLE_ZOOM) {
            self.is_distant = !self.is_distant;
            self.cards.values().for_each(|(face, _)| face.set_distant(scene, self.is_distant));
            self.wires.values().for_each(|&wire| scene.node_mut(wire).is_distant = self.is_distant);
        }
    }

    /// Brings the selected blocks into view, or all of them if there are none.
    pub fn zoom_to_selection(&self, scene: &mut Scene) {
        let frames = self.selection.blocks.iter().map(|id| frame_of(&self.graph.blocks()[id]).inflate(80.0));
        scene.node_mut(self.view).zoom_to_rect(frames.reduce(Rect::union).unwrap_or(self.extent), true);
    }

    pub fn point_of(&self, socket: Socket) -> DVec2 {
        DVec2::from(self.graph.blocks()[&socket.block()].position) + place_of(socket)
    }

    pub fn point_from_window(&self, scene: &mut Scene, point: DVec2) -> DVec2 {
        scene.node_mut(self.overlay).point_from_window(point).unwrap_or_default()
    }
}

/// The block whose card is or holds this node.
pub fn block_around(scene: &Scene, node: NodeId) -> Option<BlockId> {
    let card = std::iter::once(node).chain(scene.get(node)?.ancestors()).find_map(|id| scene.typed::<Card>(id))?;
    Some(scene.node(card).block)
}
