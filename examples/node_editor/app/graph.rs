//! The blocks, their wires and the values that flow along them. It knows nothing of the scene.

use std::collections::{BTreeMap, BTreeSet};

use super::block::{Block, BlockId, Inlet};

/// One reversible change. `None` removes.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Block(BlockId, Option<Block>),
    /// Feeds an inlet from a block's output.
    Wire(Inlet, Option<BlockId>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    blocks: BTreeMap<BlockId, Block>,
    sources: BTreeMap<Inlet, BlockId>,
    /// The same wires, by the block that they leave.
    targets: BTreeSet<(BlockId, Inlet)>,
    values: BTreeMap<BlockId, f64>,
}

impl Graph {
    pub fn blocks(&self) -> &BTreeMap<BlockId, Block> {
        &self.blocks
    }

    /// The source of each inlet that has one.
    pub fn wires(&self) -> &BTreeMap<Inlet, BlockId> {
        &self.sources
    }

    /// What a block gave when it was last [evaluated](Self::evaluate).
    pub fn value(&self, block: BlockId) -> f64 {
        self.values.get(&block).copied().unwrap_or_default()
    }

    pub fn unused_id(&self) -> BlockId {
        self.blocks.last_key_value().map_or(0, |(last, _)| last + 1)
    }

    pub fn wires_into(&self, block: BlockId) -> impl Iterator<Item = (Inlet, BlockId)> {
        let inlets = Inlet { block, index: 0 }..=Inlet { block, index: usize::MAX };
        self.sources.range(inlets).map(|(&inlet, &source)| (inlet, source))
    }

    fn fed_by(&self, block: BlockId) -> impl Iterator<Item = Inlet> {
        let first = Inlet { block: 0, index: 0 };
        self.targets.range((block, first)..(block + 1, first)).map(|&(_, inlet)| inlet)
    }

    /// The wires that enter or leave a block.
    pub fn wires_at(&self, block: BlockId) -> impl Iterator<Item = Inlet> {
        self.wires_into(block).map(|(inlet, _)| inlet).chain(self.fed_by(block))
    }

    /// Returns the edit that undoes it.
    pub fn apply(&mut self, edit: Edit) -> Edit {
        match edit {
            Edit::Block(id, Some(block)) => Edit::Block(id, self.blocks.insert(id, block)),
            Edit::Block(id, None) => {
                self.values.remove(&id);
                Edit::Block(id, self.blocks.remove(&id))
            }
            Edit::Wire(inlet, source) => {
                let old = self.sources.remove(&inlet);
                if let Some(old) = old {
                    self.targets.remove(&(old, inlet));
                }
                self.sources.extend(source.map(|source| (inlet, source)));
                self.targets.extend(source.map(|source| (source, inlet)));
                Edit::Wire(inlet, old)
            }
        }
    }

    pub fn would_loop(&self, source: BlockId, inlet: Inlet) -> bool {
        self.downstream([inlet.block]).contains(&source)
    }

    /// Computes these blocks again and all that they feed, and returns those it computed. Any in a loop are left out.
    pub fn evaluate(&mut self, changed: impl IntoIterator<Item = BlockId>) -> Vec<BlockId> {
        let stale = self.downstream(changed);
        let stale_inputs = |id| self.wires_into(id).filter(|(_, source)| stale.contains(source)).count();
        let mut waiting: BTreeMap<_, _> = stale.iter().map(|&id| (id, stale_inputs(id))).collect();
        let mut ready: Vec<_> = stale.iter().copied().filter(|id| waiting[id] == 0).collect();
        let mut done = Vec::new();
        while let Some(id) = ready.pop() {
            let input = |index| self.sources.get(&Inlet { block: id, index }).map_or(0.0, |&source| self.value(source));
            self.values.insert(id, self.blocks[&id].kind.compute([0, 1].map(input)));
            done.push(id);
            for inlet in self.fed_by(id) {
                if *waiting.entry(inlet.block).and_modify(|count| *count -= 1).or_default() == 0 {
                    ready.push(inlet.block);
                }
            }
        }
        done
    }

    /// Those of these blocks that exist, and all that they feed.
    fn downstream(&self, blocks: impl IntoIterator<Item = BlockId>) -> BTreeSet<BlockId> {
        let mut waiting: Vec<_> = blocks.into_iter().filter(|id| self.blocks.contains_key(id)).collect();
        let mut found = BTreeSet::new();
        while let Some(id) = waiting.pop() {
            if found.insert(id) {
                waiting.extend(self.fed_by(id).map(|inlet| inlet.block));
            }
        }
        found
    }

    /// The edits that remove these blocks and their wires.
    pub fn removal(&self, blocks: &BTreeSet<BlockId>) -> Vec<Edit> {
        self.disconnection(blocks).into_iter().chain(blocks.iter().map(|&id| Edit::Block(id, None))).collect()
    }

    /// The edits that remove the wires at these blocks.
    pub fn disconnection(&self, blocks: &BTreeSet<BlockId>) -> Vec<Edit> {
        blocks.iter().flat_map(|&id| self.wires_at(id)).map(|inlet| Edit::Wire(inlet, None)).collect()
    }

    /// The edits that copy these blocks, with the wires among them, and the ids of the copies.
    pub fn duplication(&self, blocks: &BTreeSet<BlockId>, offset: [f64; 2]) -> (Vec<Edit>, BTreeSet<BlockId>) {
        let copies: BTreeMap<_, _> = blocks.iter().copied().zip(self.unused_id()..).collect();
        let added = copies.iter().map(|(id, &copy)| Edit::Block(copy, Some(self.blocks[id].moved_by(offset.into()))));
        let wires = blocks.iter().flat_map(|&id| self.wires_into(id)).filter_map(|(inlet, source)| {
            Some(Edit::Wire(Inlet { block: copies[&inlet.block], ..inlet }, Some(*copies.get(&source)?)))
        });
        (added.chain(wires).collect(), copies.values().copied().collect())
    }
}
