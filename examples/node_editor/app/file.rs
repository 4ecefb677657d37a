//! Graphs as JSON files.

use std::{collections::BTreeMap, error::Error, fs, io::Write, path::Path};

use serde::{Deserialize, Serialize};

use super::{
    block::{Block, FARTHEST, GREATEST_NUMBER, Inlet, Kind},
    graph::{Edit, Graph},
};

const BYTE_LIMIT: u64 = 32 << 20;
const BLOCK_LIMIT: usize = 50_000;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with \"nodes\" and \"wires\"")]
struct Contents {
    nodes: Vec<Block>,
    wires: Vec<Wire>,
}

/// It names nodes by their place in the list, from 0.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a wire with \"from\", \"to\" and \"input\"")]
struct Wire {
    from: usize,
    to: usize,
    input: usize,
}

/// Writes beside the file and then renames, so the file is always either the old one or the new one, whole.
pub fn save(graph: &Graph, path: &Path) -> Result<()> {
    let places: BTreeMap<_, _> = graph.blocks().keys().copied().zip(0..).collect();
    let wire = |(to, from): (&Inlet, _)| Wire { from: places[from], to: places[&to.block], input: to.index };
    let (nodes, wires) = (graph.blocks().values().cloned().collect(), graph.wires().iter().map(wire).collect());
    let bytes = serde_json::to_vec_pretty(&Contents { nodes, wires })?;
    check_size(bytes.len() as u64, places.len())?;

    // A link is followed, not replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().filter(|folder| folder.is_dir()).ok_or("Its folder does not exist")?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    if path.exists() {
        draft.as_file().set_permissions(plain_file(&path)?.permissions())?;
    }
    draft.write_all(&bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&path).map_err(|failure| failure.error)?;
    Ok(())
}

pub fn open(path: &Path) -> Result<Graph> {
    let length = plain_file(path)?.len();
    check_size(length, 0)?;
    let Contents { nodes, wires } =
        serde_json::from_slice(&fs::read(path)?).map_err(|error| format!("It is not a saved graph: {error}"))?;
    check_size(length, nodes.len())?;

    let mut graph = Graph::default();
    for (id, block) in nodes.into_iter().enumerate() {
        check_block(&block).map_err(|fault| format!("Node {id} {fault}"))?;
        graph.apply(Edit::Block(id, Some(block)));
    }
    for (place, wire) in wires.into_iter().enumerate() {
        let inlet = check_wire(&wire, &graph).map_err(|fault| format!("Wire {place} {fault}"))?;
        graph.apply(Edit::Wire(inlet, Some(wire.from)));
    }
    let count = graph.blocks().len();
    if graph.evaluate(0..count).len() < count {
        return Err("Its wires form a loop, and a node cannot feed itself".into());
    }
    Ok(graph)
}

fn plain_file(path: &Path) -> Result<fs::Metadata> {
    Ok(Some(fs::metadata(path)?).filter(fs::Metadata::is_file).ok_or("It is a folder or a device, not a file")?)
}

fn check_size(bytes: u64, blocks: usize) -> Result<()> {
    if bytes > BYTE_LIMIT || blocks > BLOCK_LIMIT {
        return Err(format!("A graph's file holds at most {BLOCK_LIMIT} nodes and {} MiB", BYTE_LIMIT >> 20).into());
    }
    Ok(())
}

fn check_block(block: &Block) -> Result<()> {
    let fault = match block.kind {
        _ if block.position.iter().any(|along| along.abs() > FARTHEST) => format!("lies beyond ±{FARTHEST}"),
        Kind::Number(value) if value.abs() > GREATEST_NUMBER => format!("holds {value}, beyond ±{GREATEST_NUMBER}"),
        Kind::Level(value) | Kind::Mix(value) if !(0.0..=1.0).contains(&value) => format!("holds {value}, not 0 to 1"),
        _ => return Ok(()),
    };
    Err(fault.into())
}

fn check_wire(&Wire { from, to, input }: &Wire, graph: &Graph) -> Result<Inlet> {
    let kind =
        |id| graph.blocks().get(&id).map(|block| &block.kind).ok_or(format!("names node {id}, which is missing"));
    let inlet = Inlet { block: to, index: input };
    let fault = if !kind(from)?.has_output() {
        format!("leaves node {from}, which has no output")
    } else if input >= kind(to)?.inputs().len() {
        format!("enters node {to}, which has no input {input}")
    } else if graph.wires().contains_key(&inlet) {
        format!("enters input {input} of node {to}, which already has a wire")
    } else {
        return Ok(inlet);
    };
    Err(fault.into())
}
