//! Where copied text goes.

use crate::Scene;

/// Where a scene's text is copied to and pasted from. A window gives its scene the system's.
pub trait Clipboard {
    /// The text that it holds, if any.
    fn text(&mut self) -> Option<String>;

    /// Replaces what it holds.
    fn set_text(&mut self, text: &str);
}

/// Keeps text in memory until a host gives a clipboard.
#[derive(Default)]
pub(crate) struct Clipboards {
    in_memory: InMemory,
    given: Option<Box<dyn Clipboard>>,
}

#[derive(Default)]
struct InMemory(Option<String>);

impl Clipboard for InMemory {
    fn text(&mut self) -> Option<String> {
        self.0.clone()
    }

    fn set_text(&mut self, text: &str) {
        self.0 = Some(text.to_owned());
    }
}

impl Scene {
    /// The clipboard that it was [given](Scene::set_clipboard), or else one of its own in memory.
    pub fn clipboard(&mut self) -> &mut dyn Clipboard {
        match &mut self.clipboards.given {
            Some(given) => &mut **given,
            None => &mut self.clipboards.in_memory,
        }
    }

    /// Copies to and pastes from this clipboard. A window does this for you.
    pub fn set_clipboard(&mut self, clipboard: impl Clipboard + 'static) {
        self.clipboards.given = Some(Box::new(clipboard));
    }

    /// Whether it was given a clipboard.
    pub fn has_clipboard(&self) -> bool {
        self.clipboards.given.is_some()
    }
}
