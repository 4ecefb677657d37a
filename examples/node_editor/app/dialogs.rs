//! Questions and notices. Each answer comes back as a message.

use std::path::{Path as FilePath, PathBuf};

use thumbtack::prelude::*;

use super::Message;

/// Asks for a file's path. `verb` names the button.
pub fn ask_for_path(scene: &mut Scene, verb: &str, suggestion: &FilePath, then: fn(PathBuf) -> Message) {
    let dialog = Dialog::new(format!("{verb} a graph")).button(Button::new("Cancel"), false);
    let dialog = dialog.default_button(Button::new(verb).primary(), true).open(scene, Scene::ROOT).handle();
    let body = scene.node(dialog).body();
    let mut field = scene.add(body, TextField::new().with_text(&suggestion.to_string_lossy()));
    field.editor_mut().select_all();
    let field = field.set_accessible_label("Path").handle();
    scene.set_focus(field);
    scene.node_mut(dialog).on(move |closed: &DialogClosed<bool>, cx| {
        let path = PathBuf::from(cx.scene().node(field).text());
        if closed.0 == Some(true) && !path.as_os_str().is_empty() {
            cx.scene().emit(Scene::ROOT, then(path));
        }
    });
}

/// Asks before something is lost.
pub fn confirm(scene: &mut Scene, question: &str, loss: &str, verb: &str, then: Message) {
    let dialog = Dialog::new(question).message(loss).default_button(Button::new("Cancel"), false);
    let mut dialog = dialog.button(Button::new(verb).destructive(), true).open(scene, Scene::ROOT);
    dialog.on(move |closed: &DialogClosed<bool>, cx| {
        if closed.0 == Some(true) {
            cx.scene().emit(Scene::ROOT, then.clone());
        }
    });
}

pub fn report_failure(scene: &mut Scene, verb: &str, path: &FilePath, cause: &dyn std::error::Error) {
    // A cause may quote the file, at any length.
    let cause: String = cause.to_string().chars().take(300).collect();
    Dialog::new(format!("Cannot {verb} {}", name_of(path)))
        .message(format!("{cause}.\nNothing was changed."))
        .default_button(Button::new("OK").primary(), ())
        .open(scene, Scene::ROOT);
}

pub fn name_of(path: &FilePath) -> String {
    path.file_name().unwrap_or(path.as_os_str()).display().to_string()
}
