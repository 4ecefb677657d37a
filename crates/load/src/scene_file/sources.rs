//! What a scene file refers to: other files, and the images and SVGs that it carries.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use base64::{Engine, prelude::BASE64_STANDARD};
use thumbtack_paint::Image;

use super::{
    NodeTypes,
    json::{Fault, Value},
};
use crate::{Document, LoadError, Svg, input, limits};

/// Is told of each file that a document needs, whether or not it is there.
pub type Notice<'a> = dyn FnMut(&Path) + Send + 'a;

/// The state of loading one document, with all that it includes.
pub struct Sources<'a> {
    pub types: &'a NodeTypes,
    pub notice: &'a mut Notice<'a>,
    pub scope: Scope,
    /// The files that are being read, each included by the one before.
    chain: Vec<PathBuf>,
    included: HashMap<PathBuf, Arc<Document>>,
    bytes: usize,
    pixels: usize,
    value_depth: usize,
}

/// What names mean in the file that is being read.
#[derive(Default)]
pub struct Scope {
    pub folder: Option<PathBuf>,
    pub assets: HashMap<String, String>,
    images: HashMap<String, Image>,
    svgs: HashMap<String, Svg>,
}

impl<'a> Sources<'a> {
    pub fn new(types: &'a NodeTypes, notice: &'a mut Notice<'a>) -> Self {
        let (scope, chain, included) = Default::default();
        Self { types, notice, scope, chain, included, bytes: 0, pixels: 0, value_depth: 0 }
    }

    /// Reads a file, in a scope of its own.
    pub fn open(&mut self, path: &Path) -> Result<Document, LoadError> {
        (self.notice)(path);
        let scope = Scope { folder: input::folder_of(path), ..Scope::default() };
        let outer = std::mem::replace(&mut self.scope, scope);
        self.chain.push(path.canonicalize().unwrap_or_else(|_| path.to_owned()));
        let document = self.read(path).and_then(|bytes| Document::of_file(&bytes, path, self));
        self.chain.pop();
        self.scope = outer;
        document.map_err(|error| error.in_file(path))
    }

    pub(super) fn include(&mut self, name: &str) -> Result<Arc<Document>, String> {
        let path = self.resolve(name)?;
        if let Some(start) = self.chain.iter().position(|file| *file == path) {
            let names = self.chain[start..].iter().chain([&path]).map(|file| file.file_name().unwrap_or_default());
            let names: Vec<_> = names.map(|name| name.to_string_lossy()).collect();
            return Err(format!("files cannot include one another in a circle: {}", names.join(" includes ")));
        }
        let known = self.included.get(&path).cloned();
        if self.chain.len() + known.as_ref().map_or(0, |known| known.weight().includes) > limits::INCLUDES {
            return Err(format!("includes nest deeper than the limit of {}", limits::INCLUDES));
        }
        let document = match known {
            Some(document) => document,
            None => Arc::new(self.open(&path).map_err(|error| error.to_string())?),
        };
        self.included.insert(path, document.clone());
        Ok(document)
    }

    pub(super) fn image(&mut self, name: String) -> Result<Image, String> {
        if let Some(image) = self.scope.images.get(&name) {
            return Ok(image.clone());
        }
        let source = self.look_up(&name)?;
        let bytes = match source.strip_prefix("data:").and_then(|url| url.split_once(";base64,")) {
            Some((_, data)) => BASE64_STANDARD.decode(data).map_err(|error| format!("not valid base64: {error}"))?,
            None => {
                let path = self.resolve(&source)?;
                self.read(&path).map_err(|error| error.in_file(&path).to_string())?
            }
        };
        let image = Image::decode(&bytes).map_err(|error| error.to_string())?;
        self.pixels += image.pixels().len() / 4;
        if self.pixels > limits::IMAGE_PIXELS {
            return Err(format!("the images have more than the limit of {} pixels in all", limits::IMAGE_PIXELS));
        }
        Ok(self.scope.images.entry(name).or_insert(image).clone())
    }

    pub(super) fn svg(&mut self, name: String) -> Result<Svg, String> {
        if let Some(svg) = self.scope.svgs.get(&name) {
            return Ok(svg.clone());
        }
        let source = self.look_up(&name)?;
        let svg = if source.trim_start().starts_with('<') {
            Svg::parse(source)
        } else {
            let path = self.resolve(&source)?;
            self.read(&path).and_then(|bytes| Svg::load(&bytes, Some(&path))).map_err(|error| error.in_file(&path))
        };
        let svg = svg.map_err(|error| error.to_string())?;
        svg.files().iter().for_each(|file| (self.notice)(file));
        Ok(self.scope.svgs.entry(name).or_insert(svg).clone())
    }

    /// Reads the inside of an object that is a field's value. Such values are cloned and dropped by recursion.
    pub(super) fn within<T>(
        &mut self,
        value: Value<'_>,
        read: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        if self.value_depth == limits::VALUE_DEPTH {
            return Err(value.fault(format!("its objects nest deeper than the limit of {}", limits::VALUE_DEPTH)));
        }
        self.value_depth += 1;
        let read = read(self);
        self.value_depth -= 1;
        read
    }

    fn look_up(&self, name: &str) -> Result<String, String> {
        let Some(key) = name.strip_prefix('#') else { return Ok(name.to_owned()) };
        self.scope.assets.get(key).cloned().ok_or_else(|| format!("the file's `assets` have no {key:?}"))
    }

    fn resolve(&mut self, name: &str) -> Result<PathBuf, String> {
        let path = input::resolve(name, self.scope.folder.as_deref(), &mut *self.notice);
        path.map_err(|error| format!("cannot use {name:?}: {error}"))
    }

    fn read(&mut self, path: &Path) -> Result<Vec<u8>, LoadError> {
        let bytes = input::read(path)?;
        self.bytes += bytes.len();
        if self.bytes > limits::FILE_BYTES {
            let limit = limits::FILE_BYTES >> 20;
            return Err(LoadError::new(format!("the document's files are over the limit of {limit} MiB in all")));
        }
        Ok(bytes)
    }
}

/// The images and SVGs of a scene that is being saved. Each is written once, however many nodes share it.
#[derive(Default)]
pub struct Assets {
    pub sources: Vec<String>,
    images: HashMap<u64, String>,
    /// By the address of their text, which the scene keeps alive.
    svgs: HashMap<usize, String>,
}

impl Assets {
    pub(super) fn image(&mut self, image: &Image) -> String {
        let embed = || format!("data:image/png;base64,{}", BASE64_STANDARD.encode(image.to_png()));
        self.images.entry(image.id()).or_insert_with(|| add(&mut self.sources, embed())).clone()
    }

    pub(super) fn svg(&mut self, svg: &Svg) -> Option<String> {
        let text = svg.files().is_empty().then(|| svg.text())?;
        Some(self.svgs.entry(text.as_ptr().addr()).or_insert_with(|| add(&mut self.sources, text.to_owned())).clone())
    }
}

fn add(sources: &mut Vec<String>, source: String) -> String {
    sources.push(source);
    format!("#{}", sources.len())
}
