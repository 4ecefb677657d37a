//! A parsed file, ready to become nodes.

use std::{fmt, path::Path};

use glam::DVec2;
use thumbtack_paint::YAxis;
use thumbtack_tree::{Group, Handle, Node, NodeId, Scene};

use crate::{
    LoadError, NodeTypes, input,
    scene_file::{SceneFile, Sources, Weight},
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
    /// The size that the file gives itself.
    pub size: DVec2,
    /// The nodes of the file and of those that it includes, parents first, in the files' order.
    pub nodes: Vec<NodeId>,
}

impl Document {
    /// Reads a file: an SVG if its name ends in `.svg` or `.svgz`, a scene file if in `.json5` or `.json`, and
    /// otherwise whichever it looks like. It may use files in its own folder and below, and nothing else.
    ///
    /// For a scene file with node types of your own, use [`NodeTypes::open`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        NodeTypes::new().open(path)
    }

    /// Parses an SVG or svgz from memory. It can read no file.
    pub fn from_svg(svg: impl AsRef<[u8]>) -> Result<Self, LoadError> {
        let (bytes, files) = (svg.as_ref(), &mut Vec::new());
        input::on_deep_stack(|| {
            Self::parse(bytes, |text, warnings| svg::parse(text, None, warnings, files).map(Contents::Svg))
        })
    }

    /// Parses a scene file from memory. It can read no file.
    pub fn from_json5(scene_file: impl AsRef<[u8]>) -> Result<Self, LoadError> {
        NodeTypes::new().parse(scene_file)
    }

    pub(crate) fn of_scene_file(bytes: &[u8], sources: &mut Sources<'_>) -> Result<Self, LoadError> {
        Self::parse(bytes, |text, _| SceneFile::parse(text, sources).map(Contents::Scene))
    }

    pub(crate) fn of_file(bytes: &[u8], path: &Path, sources: &mut Sources<'_>) -> Result<Self, LoadError> {
        Self::parse(bytes, |text, warnings| {
            let is_svg = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
                Some("svg" | "svgz") => true,
                Some("json5" | "json") => false,
                _ => text.trim_start().starts_with('<'),
            };
            if !is_svg {
                return SceneFile::parse(text, sources).map(Contents::Scene);
            }
            let mut files = Vec::new();
            let drawing = svg::parse(text, Some(path), warnings, &mut files);
            files.iter().for_each(|file| (sources.notice)(file));
            drawing.map(Contents::Svg)
        })
    }

    fn parse(
        bytes: &[u8],
        parse: impl FnOnce(&str, &mut Vec<String>) -> Result<Contents, LoadError>,
    ) -> Result<Self, LoadError> {
        let mut warnings = Vec::new();
        let contents = parse(&input::text(bytes, &mut warnings)?, &mut warnings)?;
        Ok(Self { contents, warnings })
    }

    pub(crate) fn weight(&self) -> Weight {
        match &self.contents {
            Contents::Svg(drawing) => Weight { nodes: drawing.parts.len(), ..Weight::default() },
            Contents::Scene(file) => file.weight,
        }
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
        Loaded { group, size: self.size(), nodes: self.fill(scene, group.id()) }
    }

    /// Makes its nodes in a box of its size.
    pub(crate) fn fill(&self, scene: &mut Scene, group: NodeId) -> Vec<NodeId> {
        for warning in &self.warnings {
            scene.report(group, warning);
        }
        match &self.contents {
            Contents::Svg(drawing) => drawing.add_to(scene, group),
            Contents::Scene(file) => file.add_to(scene, group),
        }
    }
}

impl Loaded {
    /// The first of these nodes that has this name and type. Unlike [`Scene::find_as`], it tells copies apart.
    pub fn find<T: Node>(&self, scene: &Scene, name: &str) -> Option<Handle<T>> {
        let is_named = |node: &&NodeId| scene.get(**node).is_some_and(|node| node.name() == Some(name));
        self.nodes.iter().filter(is_named).find_map(|&node| scene.typed(node))
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document").field("size", &self.size()).finish_non_exhaustive()
    }
}
