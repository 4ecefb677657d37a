//! `thumbtack inspect`.

use std::{
    io::{self, BufWriter, Write},
    path::Path,
};

use serde::Serialize;
use thumbtack::{Document, NodeId, Scene};

use crate::{Result, print_warnings};

#[derive(Serialize)]
struct Geometry {
    name: Option<String>,
    r#type: String,
    size: [f64; 2],
    frame: [f64; 4],
    world_corners: [[f64; 2]; 4],
    local_position: [f64; 2],
    offset_min: [f64; 2],
    offset_max: [f64; 2],
}

pub fn run(file: &Path, json: bool) -> Result {
    let document = Document::open(file)?;
    let mut scene = Scene::new(document.size());
    let nodes = document.add_to(&mut scene, Scene::ROOT).nodes;
    drop(document);
    let mut out = BufWriter::new(io::stdout().lock());
    let print = if json { print_json } else { print_tree };
    print(&mut scene, &nodes, &mut out)?;
    out.flush()?;
    print_warnings(&mut scene, file);
    Ok(())
}

fn print_json(scene: &mut Scene, nodes: &[NodeId], out: &mut dyn Write) -> io::Result<()> {
    for (index, &id) in nodes.iter().enumerate() {
        let mut node = scene.node_mut(id);
        let geometry = Geometry {
            name: node.read().name().map(str::to_owned),
            r#type: snake_case(node.read().type_name()),
            size: node.size().into(),
            frame: node.frame().to_array(),
            world_corners: node.world_corners().map(Into::into),
            local_position: node.local_position().into(),
            offset_min: node.offset_min().into(),
            offset_max: node.offset_max().into(),
        };
        write!(out, "{}\n  {}", if index == 0 { '[' } else { ',' }, serde_json::to_string(&geometry)?)?;
    }
    writeln!(out, "\n]")
}

fn print_tree(scene: &mut Scene, nodes: &[NodeId], out: &mut dyn Write) -> io::Result<()> {
    let mut ancestors = Vec::new();
    for &id in nodes {
        // Adding zero turns -0 into 0.
        let [x, y, width, height] = scene.node_mut(id).frame().to_array().map(|n| (n * 1e3).round() / 1e3 + 0.0);
        let node = scene.node(id);
        while ancestors.pop_if(|last| Some(*last) != node.parent()).is_some() {}
        write!(out, "{:indent$}{}", "", snake_case(node.type_name()), indent = 2 * ancestors.len())?;
        if let Some(name) = node.name() {
            write!(out, " {name:?}")?;
        }
        write!(out, "  {width} x {height} at {x}, {y}")?;
        if node.parent().and_then(|parent| scene.node(parent).effects().mask).is_some_and(|(mask, _)| mask == id) {
            write!(out, "  (mask)")?;
        }
        writeln!(out, "{}", if node.is_visible() { "" } else { "  (hidden)" })?;
        ancestors.push(id);
    }
    Ok(())
}

/// A type's name as a scene file spells it.
fn snake_case(name: &str) -> String {
    let mut spelled = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && !spelled.is_empty() {
            spelled.push('_');
        }
        spelled.extend(letter.to_lowercase());
    }
    spelled
}
