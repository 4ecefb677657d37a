//! The system's clipboard.

use thumbtack_tree::Clipboard;

/// The system's clipboard, for [`Scene::set_clipboard`](thumbtack_tree::Scene::set_clipboard). [`run`](crate::run)
/// gives one to every scene. It connects when it is first used, and a failure is logged as a `tracing` warning.
#[derive(Default)]
pub struct SystemClipboard {
    /// Kept open, because on X11 the program that copied serves the text.
    connection: Option<arboard::Clipboard>,
}

impl SystemClipboard {
    /// One that has not connected yet.
    pub fn new() -> Self {
        Self::default()
    }

    fn attempt<T>(&mut self, call: impl FnOnce(&mut arboard::Clipboard) -> Result<T, arboard::Error>) -> Option<T> {
        let connection = self.connection.take().map_or_else(arboard::Clipboard::new, Ok);
        match connection.and_then(|connection| call(self.connection.insert(connection))) {
            Ok(value) => Some(value),
            Err(arboard::Error::ContentNotAvailable) => None,
            Err(error) => {
                tracing::warn!("the clipboard could not be used: {error}");
                None
            }
        }
    }
}

impl Clipboard for SystemClipboard {
    fn text(&mut self) -> Option<String> {
        self.attempt(arboard::Clipboard::get_text)
    }

    fn set_text(&mut self, text: &str) {
        self.attempt(|clipboard| clipboard.set_text(text));
    }
}
