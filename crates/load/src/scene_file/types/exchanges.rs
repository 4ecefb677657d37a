//! Dialogs, and drag and drop. From a file, their answers and payloads are strings, as a menu's commands are.

use thumbtack_paint::Path;
use thumbtack_text::StyledText;
use thumbtack_widgets::{Button, ButtonLook, Dialog, DragSource, DropTarget};

use crate::{FieldValue, NodeType, NodeTypes, Spelling, scene_file::record::Record};

pub fn add(types: NodeTypes) -> NodeTypes {
    types.with(dialog()).with(drag_source()).with(drop_target())
}

fn dialog() -> NodeType<Dialog<String>> {
    let choices = |dialog: &Dialog<String>| dialog.choices().map(Choice::of).collect();
    let with_choices = |dialog, choices: Vec<Choice>| choices.into_iter().fold(dialog, |it, choice| choice.add_to(it));
    NodeType::new("dialog", "A card that asks a question, in place.", || Dialog::<String>::new(""))
        .field("title", "Its heading.", |it| it.title().to_owned(), |_, title| Dialog::new(title))
        .field("message", "The text under that.", |it| it.current_message().to_owned(), Dialog::message)
        .field("buttons", "From the left.", choices, with_choices)
        .part("body", "The column between the message and the buttons.", Dialog::body)
}

fn drag_source() -> NodeType<DragSource<String>> {
    let new = || DragSource::new(String::new(), "");
    let labelled = |_, label: String| DragSource::new(label.clone(), label);
    let fields = NodeType::new("drag_source", "Lets its parent be dragged.", new)
        .field("label", "What its preview says.", |it| it.label.clone(), labelled)
        .refuse_saving(|it| {
            it.has_own_preview().then_some("the function given to `preview` cannot be written in a file")
        });
    public!(fields; payload: "What `Dropped<String>` carries. The default is its label.";)
}

fn drop_target() -> NodeType<DropTarget<String>> {
    NodeType::new("drop_target", "Lets its parent take what is dragged.", DropTarget::<String>::new)
        .optional("radius", "Of its highlight's corners.", DropTarget::current_radius, DropTarget::radius)
        .refuse_saving(|it| it.has_test().then_some("the function given to `accepts` cannot be written in a file"))
}

/// One of a dialog's buttons.
#[derive(Clone)]
struct Choice {
    text: StyledText,
    look: ButtonLook,
    icon: Option<Path>,
    answer: String,
    default: bool,
}

impl Choice {
    fn of((button, answer, default): (&Button, &String, bool)) -> Self {
        let (text, icon) = (button.styled_text().clone(), button.current_icon().cloned());
        Self { text, look: button.current_look(), icon, answer: answer.clone(), default }
    }

    fn add_to(self, dialog: Dialog<String>) -> Dialog<String> {
        let mut button = Button::new(self.text).look(self.look);
        button.set_icon(self.icon);
        if self.default { dialog.default_button(button, self.answer) } else { dialog.button(button, self.answer) }
    }
}

impl FieldValue for Choice {
    fn spelling() -> Spelling<Self> {
        let fields = Record::new(|| Self::of((&Button::new(""), &String::new(), false)));
        let saying = |it, text: StyledText| Self { answer: text.as_str().to_owned(), text, ..it };
        let fields = public!(fields.field("text", "What it says.", |it| it.text.clone(), saying).required();
            look: "How much it stands out.";
            icon: "SVG path data for an icon.";
            answer: "What `DialogClosed<String>` carries. The default is its text.";
            default: "Whether Enter presses it.";
        );
        fields.into_spelling()
    }
}
