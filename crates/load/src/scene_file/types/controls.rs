//! Buttons, fields and the other controls of a form.

use thumbtack_text::StyledText;
use thumbtack_tree::{Handle, Scene};
use thumbtack_widgets::{
    Button, ButtonLook, Checkbox, Dropdown, NumberField, Progress, RadioGroup, Slider, Switch, TextArea, TextField,
};

use super::is_within;
use crate::{NodeType, NodeTypes, scene_file::values::Fraction};

words! { ButtonLook: Plain Primary Destructive Quiet; }

/// The fields of a control with a range of numbers.
macro_rules! numeric {
    ($name:literal, $doc:literal, $control:ident) => {
        NodeType::new($name, $doc, || $control::new(0.0..=1.0))
            .field("range", "Its [least, greatest] values.", $control::range, |_, range| $control::new(range))
            .optional("step", "The distance between its values.", $control::current_step, $control::step)
            .field("value", "Its value.", $control::value, $control::with_value)
    };
}

/// The fields of a control in which text is typed.
macro_rules! editable {
    ($fields:expr, $control:ident) => {
        $fields
            .field("text", "What it holds.", |it| it.text().to_owned(), |it, text| it.with_text(&text))
            .field(
                "placeholder",
                "A hint for when it is empty.",
                |it| it.current_placeholder().to_owned(),
                |it, hint| it.placeholder(&hint),
            )
            .field("style", "How its text looks.", |it| it.current_style().clone(), $control::style)
            .field("read_only", "Whether the user cannot change the text.", $control::is_read_only, set!(set_read_only))
            .field("invalid", "Whether what it holds is marked as a mistake.", $control::is_invalid, set!(set_invalid))
    };
}

pub fn add(types: NodeTypes) -> NodeTypes {
    types
        .with(button())
        .with(checkbox())
        .with(switch())
        .with(radio_group())
        .with(dropdown())
        .with(numeric!("slider", "A knob on a track.", Slider))
        .with(numeric!("number_field", "A number to type or step.", NumberField))
        .with(progress())
        .with(text_field())
        .with(text_area())
}

fn button() -> NodeType<Button> {
    NodeType::new("button", "A button.", || Button::new(""))
        .field("text", "What it says.", |it| it.styled_text().clone(), set!(set_text))
        .field("look", "How much it stands out.", Button::current_look, Button::look)
        .field("icon", "SVG path data for an icon.", |it| it.current_icon().cloned(), set!(set_icon))
}

fn checkbox() -> NodeType<Checkbox> {
    NodeType::new("checkbox", "A box to tick.", || Checkbox::new(""))
        .field("text", "What it says.", |it| it.styled_text().clone(), set!(set_text))
        .field("checked", "Whether it is ticked.", Checkbox::is_checked, Checkbox::checked)
}

fn switch() -> NodeType<Switch> {
    NodeType::new("switch", "A switch.", || Switch::new(""))
        .field("text", "What it says.", |it| it.styled_text().clone(), set!(set_text))
        .field("on", "Whether it is on.", Switch::is_on, Switch::on)
}

fn radio_group() -> NodeType<RadioGroup> {
    fn disabled(scene: &Scene, group: Handle<RadioGroup>) -> Option<Vec<usize>> {
        let group = scene.node(group);
        let is_disabled = |index: &usize| Some(!scene.get(group.option(*index)?)?.is_enabled_itself());
        Some((0..group.options().len()).filter(|index| is_disabled(index) == Some(true)).collect())
    }
    fn disable(scene: &mut Scene, group: Handle<RadioGroup>, indices: Vec<usize>) {
        for index in indices {
            if is_within(index, scene.node(group).options().len(), scene, group.id())
                && let Some(option) = scene.node(group).option(index)
            {
                scene.node_mut(option).set_enabled(false);
            }
        }
    }
    fn choose(scene: &mut Scene, group: Handle<RadioGroup>, index: usize) {
        if is_within(index, scene.node(group).options().len(), scene, group.id()) {
            scene.node_mut(group).set_chosen(Some(index));
        }
    }
    NodeType::new("radio_group", "Options of which one is chosen.", || RadioGroup::new(Vec::<StyledText>::new()))
        .field("options", "The text of each.", |it| it.options().to_vec(), |_, options| RadioGroup::new(options))
        .late_field("chosen", "The chosen option, counted from 0.", |scene, it| scene.node(it).chosen(), choose)
        .late_field("disabled_options", "The options that cannot be chosen.", disabled, disable)
}

fn dropdown() -> NodeType<Dropdown> {
    fn choose(scene: &mut Scene, dropdown: Handle<Dropdown>, index: usize) {
        if is_within(index, scene.node(dropdown).options().len(), scene, dropdown.id()) {
            scene.node_mut(dropdown).set_chosen(index);
        }
    }
    NodeType::new("dropdown", "A list of options that opens.", || Dropdown::new(Vec::<String>::new()))
        .field("options", "The text of each.", |it| it.options().to_vec(), set!(set_options))
        .field(
            "placeholder",
            "A hint for when none is chosen.",
            |it| it.current_placeholder().to_owned(),
            Dropdown::placeholder,
        )
        .late_field("chosen", "The chosen option, counted from 0.", |scene, it| scene.node(it).chosen(), choose)
}

fn progress() -> NodeType<Progress> {
    let with_fraction = |mut progress: Progress, fraction: Option<Fraction>| {
        match fraction {
            Some(fraction) => progress.set_fraction(fraction.0),
            None => progress.set_indeterminate(),
        }
        progress
    };
    NodeType::new("progress", "How much of a job is done.", || Progress::bar(0.0))
        .field("ring", "Whether it is a ring and not a bar.", Progress::is_ring, |bar, ring| {
            if ring { Progress::ring(0.0) } else { bar }
        })
        .field(
            "fraction",
            "From 0 to 1, or null if that is not known.",
            |it| it.fraction().map(Fraction),
            with_fraction,
        )
}

fn text_field() -> NodeType<TextField> {
    let masked = |plain, is_password| if is_password { TextField::password() } else { plain };
    let secret = |field: &TextField| {
        let has_secret = field.editor().is_masked() && !field.text().is_empty();
        has_secret.then_some("it holds a password, which does not belong in a file; empty it first")
    };
    let fields = NodeType::new("text_field", "One line of text to edit.", TextField::new);
    editable!(fields.field("password", "Whether it hides its text.", |it| it.editor().is_masked(), masked), TextField)
        .refuse_saving(secret)
}

fn text_area() -> NodeType<TextArea> {
    editable!(NodeType::new("text_area", "Many lines of text to edit.", TextArea::new), TextArea).field(
        "rows",
        "How many lines tall it measures.",
        TextArea::current_rows,
        TextArea::rows,
    )
}
