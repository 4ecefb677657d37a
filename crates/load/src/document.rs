//! A parsed file, ready to become nodes.

use std::{fmt, path::Path};

use glam::DVec2;
use thumbtack_paint::YAxis;
use thumbtack_tree::{Group, Handle, NodeId, Scene};

use crate::{
    LoadError, input,
    scene_file::SceneFile,
    svg::{self, Drawing},
};

/// An SVG or a scene file, read and checked. Add it to scenes as often as you like: the copies share their paths
/// and images. It can be opened on one thread and added on another.
pub struct Document {
    contents: Contents,
    warnings: Vec<String>,
}

enum Contents {
    Svg(Drawing),
    Scene(SceneFile),
}

/// The nodes that [`Document::add_to`] made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// A y-down box of the document's size that holds the rest. Place, scale or remove this.
    pub group: Handle<Group>,
    /// The file's own nodes, parents first, in the file's order.
    pub nodes: Vec<NodeId>,
}

impl Document {
    /// Reads a file: an SVG if its name ends in `.svg` or `.svgz`, a scene file if in `.json5` or `.json`, and
    /// otherwise whichever it looks like. An SVG may use images in its own folder and below, and nothing else.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let path = path.as_ref();
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let parse = |text: &str, warnings: &mut Vec<String>| match extension.to_str() {
            Some("svg" | "svgz") => svg::parse(text, Some(path), warnings).map(Contents::Svg),
            Some("json5" | "json") => SceneFile::parse(text).map(Contents::Scene),
            _ if text.trim_start().starts_with('<') => svg::parse(text, Some(path), warnings).map(Contents::Svg),
            _ => SceneFile::parse(text).map(Contents::Scene),
        };
        input::read(path).and_then(|bytes| Self::parse(&bytes, parse)).map_err(|error| error.in_file(path))
    }

    /// Parses an SVG or svgz from memory. It can read no file.
    pub fn from_svg(svg: impl AsRef<[u8]>) -> Result<Self, LoadError> {
        Self::parse(svg.as_ref(), |text, warnings| svg::parse(text, None, warnings).map(Contents::Svg))
    }

    /// Parses a scene file from memory.
    pub fn from_json5(scene_file: impl AsRef<[u8]>) -> Result<Self, LoadError> {
        Self::parse(scene_file.as_ref(), |text, _| SceneFile::parse(text).map(Contents::Scene))
    }

    fn parse(
        bytes: &[u8],
        parse: impl FnOnce(&str, &mut Vec<String>) -> Result<Contents, LoadError> + Send,
    ) -> Result<Self, LoadError> {
        let mut warnings = Vec::new();
        let text = input::text(bytes, &mut warnings)?;
        let contents = input::on_deep_stack(|| parse(&text, &mut warnings))?;
        Ok(Self { contents, warnings })
    }

    /// The size that the file gives itself.
    pub fn size(&self) -> DVec2 {
        match &self.contents {
            Contents::Svg(drawing) => drawing.size(),
            Contents::Scene(file) => file.size,
        }
    }

    /// Makes its nodes under `parent`. Whatever had to be left out, such as a missing image, is
    /// [reported](Scene::take_problems).
    ///
    /// # Panics
    /// If `parent` was removed.
    #[track_caller]
    pub fn add_to(&self, scene: &mut Scene, parent: impl Into<NodeId>) -> Loaded {
        let group = scene.add(parent, Group).set_y_axis(YAxis::Down).set_size(self.size()).handle();
        let nodes = match &self.contents {
            Contents::Svg(drawing) => drawing.add_to(scene, group.id()),
            Contents::Scene(file) => file.add_to(scene, group.id()),
        };
        for warning in &self.warnings {
            scene.report(group, warning);
        }
        Loaded { group, nodes }
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document").field("size", &self.size()).finish_non_exhaustive()
    }
}
