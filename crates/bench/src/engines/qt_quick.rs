//! Qt Quick, through the C++ driver in `qt/`, which times its own frames.

use std::{
    collections::HashSet,
    io::{BufRead, BufReader, BufWriter, Read, Write},
    path::Path,
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
};

use anyhow::{Context, Result, bail};

use super::{Engine, Timing};
use crate::{
    memory,
    model::{Edit, FONT, Id, Look, Model, Node, Rgb, Step},
};

pub struct QtQuick {
    driver: Child,
    commands: BufWriter<ChildStdin>,
    answers: BufReader<ChildStdout>,
    picture_bytes: usize,
    /// Which nodes have items. A group gets them when it first comes into view.
    is_made: Vec<bool>,
    /// The groups with a size that are in view. The others are hidden.
    shown: HashSet<Id>,
}

impl QtQuick {
    pub fn new(model: &Model, driver: &Path) -> Result<Self> {
        let spawned = Command::new(driver).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = spawned.with_context(|| format!("cannot run {}", driver.display()))?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).context("the driver has no pipes")?;
        let [width, height] = model.pixels().map(usize::from);
        let mut qt = Self {
            driver: child,
            commands: BufWriter::new(input),
            answers: BufReader::new(output),
            picture_bytes: width * height * 4,
            is_made: vec![false; model.nodes.len()],
            shown: HashSet::new(),
        };
        // Its boxes have smooth edges of their own, and its paths do not.
        writeln!(qt.commands, "{width} {height} {}", if model.has_paths() { 4 } else { 1 })?;
        if model.has_text() {
            write!(qt.commands, "font {} ", FONT.len())?;
            qt.commands.write_all(FONT)?;
        }
        qt.cull(model)?;
        // A clip makes a group a batch of its own, so that a change to one box uploads only its group again.
        for (id, node) in model.nodes.iter().enumerate() {
            if model.edits_are_sparse && id > 0 && matches!(node.look, Look::Group) {
                writeln!(qt.commands, "clip {id}")?;
            }
        }
        Ok(qt)
    }

    /// Makes and shows what has come into view, and hides what has left it. Qt is not charged for finding out.
    fn cull(&mut self, model: &Model) -> Result<()> {
        let (mut new, mut shown) = (Vec::new(), HashSet::new());
        model.walk(|step| {
            let Step::Enter(id, node, _) = step else { return true };
            new.push(id);
            new.extend(model.children[id].iter().filter(|child| !matches!(model.nodes[**child].look, Look::Group)));
            if matches!(node.look, Look::Group) && !node.size.is_zero_area() {
                shown.insert(id);
            }
            model.children[id].first().is_some_and(|child| matches!(model.nodes[*child].look, Look::Group))
        });
        for id in new {
            if !std::mem::replace(&mut self.is_made[id], true) {
                self.make(id, &model.nodes[id])?;
            }
        }
        for id in shown.symmetric_difference(&self.shown) {
            writeln!(self.commands, "show {id} {}", u8::from(shown.contains(id)))?;
        }
        self.shown = shown;
        Ok(())
    }

    fn make(&mut self, id: Id, node: &Node) -> Result<()> {
        let Node { parent, position, size, scale, .. } = node;
        let place = format!("{id} {parent} {} {} {} {}", position.x, position.y, size.width, size.height);
        let (out, color) = (&mut self.commands, packed(node.color));
        match &node.look {
            Look::Group => writeln!(out, "group {place}\nscale {id} {scale}"),
            Look::Box { radius, .. } => writeln!(out, "box {place} {color} {radius}"),
            Look::Table { rows, .. } => writeln!(out, "table {place} {rows}"),
            Look::Path { outline, even_odd, border } => {
                let (data, [even_odd, border]) = (outline.to_svg(), [*even_odd, *border].map(u8::from));
                writeln!(out, "path {place} {color} {even_odd} {border} {} {data}", data.len())
            }
            _ => bail!("the Qt driver draws only boxes, paths and tables"),
        }?;
        Ok(())
    }

    fn ask(&mut self, command: &str) -> Result<()> {
        writeln!(self.commands, "{command}")?;
        Ok(self.commands.flush()?)
    }
}

impl Engine for QtQuick {
    fn frame(&mut self, model: &Model, edits: &[(Id, Edit)]) -> Result<Timing> {
        for (id, edit) in edits {
            match edit {
                Edit::Move(to) => writeln!(self.commands, "move {id} {} {}", to.x, to.y),
                Edit::Scale(scale) => writeln!(self.commands, "scale {id} {scale}"),
                Edit::Recolor(color) => writeln!(self.commands, "color {id} {}", packed(*color)),
                Edit::Scroll(offset) => writeln!(self.commands, "scroll {id} {offset}"),
                _ => bail!("the Qt driver only moves, scales, recolours and scrolls"),
            }?;
        }
        self.cull(model)?;
        self.ask("frame")?;
        let mut answer = String::new();
        self.answers.read_line(&mut answer)?;
        let (cpu, total) = answer.trim_end().split_once(' ').context("the Qt driver has stopped")?;
        Ok(Timing { cpu: cpu.parse()?, total: total.parse()? })
    }

    fn picture(&mut self) -> Result<Vec<u8>> {
        self.ask("picture")?;
        let mut pixels = vec![0; self.picture_bytes];
        self.answers.read_exact(&mut pixels)?;
        Ok(pixels)
    }

    fn peak_mib(&self, _: f64) -> Result<f64> {
        memory::peak_mib(self.driver.id())
    }
}

impl Drop for QtQuick {
    fn drop(&mut self) {
        // It must be gone before the next engine is timed. If it has stopped already, there is nothing to do.
        _ = self.driver.kill().and_then(|()| self.driver.wait());
    }
}

fn packed([r, g, b]: Rgb) -> u32 {
    u32::from_be_bytes([0, r, g, b])
}
