//! From text to usvg's tree, within the limits and without leaving the file's folder.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use usvg::{ImageHrefResolver, ImageKind, Resolvers, Tree, roxmltree};

use super::{
    expansion::{self, Weight},
    fonts,
};
use crate::{LoadError, error::Result, input, limits};

/// What is learnt of an SVG besides its picture.
pub struct Notes {
    /// What was left out.
    pub warnings: BTreeSet<String>,
    /// What screen readers call the elements, by id.
    pub labels: HashMap<String, String>,
}

/// Parses an SVG, and adds the other files that it needs to `files`.
pub fn read(text: &str, file: Option<&Path>, files: &mut Vec<PathBuf>) -> Result<(Tree, Notes)> {
    let folder = file.and_then(input::folder_of);
    let (reader, xml) = (Reader::default(), xml(text)?);
    let tree = reader.tree(&xml, folder.as_deref(), 0)?;
    let state = std::mem::take(&mut *reader.state());
    files.extend(state.files);
    let labels = xml.descendants().filter_map(label).collect();
    state.refusal.map_or(Ok((tree, Notes { warnings: state.warnings, labels })), Err)
}

fn label(element: roxmltree::Node<'_, '_>) -> Option<(String, String)> {
    let id = element.attribute("id")?;
    let title = || element.children().find(|child| child.has_tag_name("title"))?.text();
    Some((id.to_owned(), element.attribute("aria-label").or_else(title)?.trim().to_owned()))
}

/// Parses the XML of an SVG.
pub fn xml(text: &str) -> Result<roxmltree::Document<'_>> {
    expansion::check_text(text)?;
    // The white space between elements counts as nodes too.
    let nodes_limit = 3 * limits::NODES as u32;
    let options = roxmltree::ParsingOptions { allow_dtd: true, nodes_limit, ..Default::default() };
    let xml = roxmltree::Document::parse_with_options(text, options).map_err(|error| xml_error(&error, text))?;
    match xml.root_element().tag_name().name() {
        "svg" => Ok(xml),
        other => Err(LoadError::new(format!("not an SVG: its root element is <{other}>"))),
    }
}

fn xml_error(error: &roxmltree::Error, text: &str) -> LoadError {
    use roxmltree::Error::{NodesLimitReached, UnclosedRootNode, UnexpectedEndOfStream};
    match error {
        _ if !text.trim_start().starts_with('<') => LoadError::new("not an SVG: it does not begin with `<`"),
        NodesLimitReached => LoadError::new(format!("it has more than the limit of {} elements", limits::NODES)),
        UnclosedRootNode | UnexpectedEndOfStream => {
            let (lines, last) = text.lines().fold((0, ""), |(count, _), line| (count + 1, line));
            LoadError::new("the file is cut short: it ends before `</svg>`").at(lines, last.chars().count() + 1)
        }
        _ => {
            let (at, cause) = (error.pos(), error.to_string());
            let cause = format!("not valid XML: {}", cause.replace(&format!(" at {at}"), ""));
            LoadError::new(cause).at(at.row as usize, at.col as usize)
        }
    }
}

/// What a file and the SVGs embedded in it share. usvg wants its callbacks to be `Sync`, hence the lock.
#[derive(Default)]
struct Reader(Mutex<State>);

#[derive(Default)]
struct State {
    spent: Weight,
    /// One copy of each image, however often it is used.
    images: HashSet<Arc<Vec<u8>>>,
    warnings: BTreeSet<String>,
    files: BTreeSet<PathBuf>,
    /// A limit that was passed within a callback, which cannot return it.
    refusal: Option<LoadError>,
}

impl Reader {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn charge(&self, cost: Weight) -> Result<()> {
        let mut state = self.state();
        state.spent.charge(cost).inspect_err(|error| state.refusal = Some(error.clone()))
    }

    fn tree(&self, xml: &roxmltree::Document<'_>, folder: Option<&Path>, embedding: usize) -> Result<Tree> {
        let text = xml.input_text();
        self.charge(expansion::weigh(xml)?)?;
        if xml.descendants().any(|node| node.has_tag_name("text")) && !fonts::any_installed() {
            self.state().warnings.insert("its text was left out, as no font is installed".to_owned());
        }
        // usvg drops the property, so it cannot be told which strokes have it.
        if text.contains("vector-effect") && text.contains("non-scaling-stroke") {
            let warning = "`vector-effect: non-scaling-stroke` is not honoured, so those strokes scale like the rest";
            self.state().warnings.insert(warning.to_owned());
        }
        let image_href = ImageHrefResolver {
            resolve_data: Box::new(|_, bytes, _, _| self.or_warn("an embedded image", || self.image(bytes, embedding))),
            resolve_string: Box::new(|href, _, _| {
                self.or_warn(&format!("the image {href:?}"), || {
                    let name = percent_encoding::percent_decode_str(href).decode_utf8_lossy();
                    let path = input::resolve(&name, folder, |file| _ = self.state().files.insert(file.to_owned()));
                    let bytes = input::read(&path?)?;
                    self.charge(Weight::of_image(bytes.len()))?;
                    self.image(Arc::new(bytes), embedding)
                })
            }),
        };
        // usvg counts two levels for each `use`.
        let options = usvg::Options { max_depth: 2 * limits::DEPTH as u32, ..Default::default() };
        Tree::from_xmltree(xml, &options, &Resolvers { image_href, font: &*fonts::RESOLVER }).map_err(|error| {
            LoadError::new(match error {
                usvg::Error::InvalidSize => "its width and height must be above zero".to_owned(),
                usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached) => {
                    "its `use` elements refer to one another without end".to_owned()
                }
                usvg::Error::ParsingFailed(roxmltree::Error::NoRootNode) => {
                    "not an SVG: its root element is in another namespace".to_owned()
                }
                error => error.to_string(),
            })
        })
    }

    fn or_warn(&self, what: &str, load: impl FnOnce() -> Result<ImageKind>) -> Option<ImageKind> {
        if self.state().refusal.is_some() {
            return None;
        }
        load().inspect_err(|error| _ = self.state().warnings.insert(format!("{what} was left out: {error}"))).ok()
    }

    /// Goes by the contents, as the declared type is often wrong.
    fn image(&self, bytes: Arc<Vec<u8>>, embedding: usize) -> Result<ImageKind> {
        let raster = match bytes[..] {
            [0x89, b'P', b'N', b'G', ..] => ImageKind::PNG,
            [0xff, 0xd8, ..] => ImageKind::JPEG,
            [b'G', b'I', b'F', ..] => ImageKind::GIF,
            [b'R', b'I', b'F', b'F', ..] => ImageKind::WEBP,
            _ if embedding == limits::EMBEDDING => {
                return Err(LoadError::new(format!("SVGs may be embedded only {} deep", limits::EMBEDDING)));
            }
            _ => {
                let text = input::text(&bytes, &mut Vec::new())?;
                if !text.trim_start().starts_with('<') {
                    return Err(LoadError::new("it is no PNG, JPEG, GIF, WebP or SVG"));
                }
                // As in a browser, an SVG that is used as an image reads no files.
                return self.tree(&xml(&text)?, None, embedding + 1).map(ImageKind::SVG);
            }
        };
        let images = &mut self.state().images;
        let shared = images.get(&bytes).cloned().unwrap_or(bytes);
        images.insert(shared.clone());
        Ok(raster(shared))
    }
}
