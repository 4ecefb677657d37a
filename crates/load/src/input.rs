//! From a file to text, and a safe place to parse it.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
    thread,
};

use crate::{LoadError, error::Result, limits};

/// Room for the parsers, which recurse, to reach [`limits::DEPTH`]. Only what is used is ever committed.
const STACK_BYTES: usize = 128 << 20;

/// The start of an svgz file.
const GZIP: &[u8] = &[0x1f, 0x8b];

/// The contents of a file.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    read_limited(File::open(path).map_err(|error| LoadError::new(format!("cannot open it: {error}")))?, "read")
}

/// The folder whose files a document may use.
pub fn folder_of(file: &Path) -> Option<PathBuf> {
    std::path::absolute(file).ok()?.parent()?.canonicalize().ok()
}

/// The file of this name, if it is in `folder` or below once every link is followed. `notice` is told where it is
/// looked for.
pub fn resolve(name: &str, folder: Option<&Path>, notice: impl FnOnce(&Path)) -> Result<PathBuf> {
    let outside = || LoadError::new("a document may read only files in its own folder and below");
    let folder = folder.ok_or_else(|| LoadError::new("a document from memory or within an SVG may read no files"))?;
    let path = folder.join(name);
    // Merely following a path to elsewhere could reach a network share.
    if name.contains("://") || !path.starts_with(folder) {
        return Err(outside());
    }
    let found = path.canonicalize();
    if found.as_ref().is_ok_and(|found| !found.starts_with(folder)) {
        return Err(outside());
    }
    notice(&path);
    match found {
        Ok(path) if path.is_file() => Ok(path),
        Ok(_) => Err(LoadError::new("it is not a file")),
        Err(error) => Err(LoadError::new(error)),
    }
}

fn read_limited(source: impl Read, verb: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = source.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|error| LoadError::new(format!("cannot {verb} it: {error}")))?;
    if bytes.len() > limits::FILE_BYTES {
        return Err(LoadError::new(format!("its contents are over the limit of {} MiB", limits::FILE_BYTES >> 20)));
    }
    Ok(bytes)
}

/// The text in a file's bytes, which may be gzipped.
pub fn text(bytes: &[u8], warnings: &mut Vec<String>) -> Result<String> {
    let inflated = bytes.starts_with(GZIP).then(|| read_limited(flate2::read::GzDecoder::new(bytes), "decompress"));
    let inflated = inflated.transpose()?;
    let (text, _, damaged) = encoding_rs::UTF_8.decode(inflated.as_deref().unwrap_or(bytes));
    if text.trim_start().is_empty() {
        return Err(LoadError::new("it is empty"));
    }
    if damaged {
        warnings.push("the file is not UTF-8, so some characters were replaced; save it as UTF-8".to_owned());
    }
    Ok(text.into_owned())
}

/// Runs a parser on a stack of its own, so that no file can overflow the caller's.
pub fn on_deep_stack<T: Send>(parse: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    thread::scope(|scope| {
        let parser = thread::Builder::new().name("thumbtack-load".into()).stack_size(STACK_BYTES);
        let parser = parser.spawn_scoped(scope, parse);
        let parser = parser.map_err(|error| LoadError::new(format!("cannot start a thread to parse it: {error}")))?;
        parser.join().unwrap_or_else(|_| Err(LoadError::new("the parser failed on it")))
    })
}
