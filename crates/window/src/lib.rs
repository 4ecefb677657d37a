//! Runs a Thumbtack scene in a winit window.
//!
//! [`run`] owns the event loop, the device and the windows. It draws only when the scene has changed, and sleeps
//! otherwise. A host with an event loop of its own needs [`WindowInput`], [`WindowAccess`] and perhaps an
//! [`Inbox`].
//!
//! ```no_run
//! use std::{thread, time::Duration};
//!
//! use thumbtack_paint::Color;
//! use thumbtack_tree::Scene;
//! use thumbtack_window::{App, WindowError};
//!
//! struct Lamp;
//!
//! impl App for Lamp {
//!     type Message = Color;
//!
//!     fn update(&mut self, scene: &mut Scene, color: Color) {
//!         scene.set_background(color);
//!     }
//! }
//!
//! fn main() -> Result<(), WindowError> {
//!     thumbtack_window::run("Lamp", |_scene, sender| {
//!         thread::spawn(move || {
//!             thread::sleep(Duration::from_secs(1));
//!             sender.send(Color::hex(0xffd54a));
//!         });
//!         Lamp
//!     })
//! }
//! ```

mod access;
mod app;
mod appearance;
mod clipboard;
mod error;
mod graphics;
mod host;
mod input;
mod keys;
mod messages;
mod options;
mod runner;
mod screen;

pub use access::WindowAccess;
pub use app::App;
pub use clipboard::SystemClipboard;
pub use error::WindowError;
pub use input::WindowInput;
pub use messages::{Inbox, Sender};
pub use options::WindowOptions;
pub use runner::{run, try_run};
