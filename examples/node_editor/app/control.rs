//! The control that holds each kind of block's setting.

use thumbtack::prelude::*;

use super::{
    Message,
    block::{BlockId, GREATEST_NUMBER, Kind, Operation},
};

#[derive(Clone, Copy)]
pub enum Control {
    Number(Handle<NumberField>),
    Slider(Handle<Slider>),
    Dropdown(Handle<Dropdown>),
    Switch(Handle<Switch>),
    Meter(Handle<TextField>, Handle<Progress>),
}

impl Control {
    /// Puts the control at `place`, and a meter's bar in the middle of `gauge`.
    pub fn add(scene: &mut Scene, parent: Handle<Group>, id: BlockId, kind: &Kind, place: Rect, gauge: Rect) -> Self {
        let set = move |kind, cx: &mut EventContext<'_>| cx.emit(Message::SetKind(id, kind));
        let mut slider = |label, kind: fn(f64) -> Kind| {
            let mut slider = scene.add(parent, Slider::new(0.0..=1.0).step(0.01));
            slider.set_frame(place).set_accessible_label(label);
            Self::Slider(slider.on(move |&ValueChanged(value), cx| set(kind(value), cx)).handle())
        };
        let control = match kind {
            Kind::Level(_) => slider("Level", Kind::Level),
            Kind::Mix(_) => slider("Amount", Kind::Mix),
            Kind::Number(_) => {
                let mut field = scene.add(parent, NumberField::new(-GREATEST_NUMBER..=GREATEST_NUMBER).step(0.01));
                field.set_frame(place).set_accessible_label("Number");
                Self::Number(field.on(move |&ValueChanged(value), cx| set(Kind::Number(value), cx)).handle())
            }
            Kind::Math(_) => {
                let mut list = scene.add(parent, Dropdown::new(Operation::ALL.map(|each| format!("{each:?}"))));
                list.set_frame(place).set_accessible_label("Operation");
                Self::Dropdown(list.on(move |&OptionChosen(at), cx| set(Kind::Math(Operation::ALL[at]), cx)).handle())
            }
            Kind::Gate(_) => {
                let mut switch = scene.add(parent, Switch::new("Let through"));
                Self::Switch(switch.set_frame(place).on(move |&Toggled(on), cx| set(Kind::Gate(on), cx)).handle())
            }
            Kind::Meter(_) => {
                let bar = [gauge.min.x, gauge.center().y - 3.0, gauge.size().x, 6.0];
                let bar = scene.add(parent, Progress::bar(0.0)).set_frame(bar).set_accessible_label("Reading").handle();
                let mut field = scene.add(parent, TextField::new().placeholder("Note"));
                field.set_frame(place).set_accessible_label("Note");
                Self::Meter(field.on(move |TextChanged(note), cx| set(Kind::Meter(note.clone()), cx)).handle(), bar)
            }
        };
        control.show_setting(scene, kind);
        control
    }

    pub fn show_setting(self, scene: &mut Scene, kind: &Kind) {
        match (self, kind) {
            (Self::Number(field), &Kind::Number(value)) => scene.node_mut(field).set_value(value),
            (Self::Slider(slider), &(Kind::Level(value) | Kind::Mix(value))) => scene.node_mut(slider).set_value(value),
            (Self::Dropdown(list), &Kind::Math(operation)) => scene.node_mut(list).set_chosen(operation as usize),
            (Self::Switch(switch), &Kind::Gate(on)) => scene.node_mut(switch).set_on(on),
            (Self::Meter(field, _), Kind::Meter(note)) => scene.node_mut(field).set_text(note),
            _ => {}
        }
    }

    pub fn show_value(self, scene: &mut Scene, value: f64) {
        if let Self::Meter(_, bar) = self {
            scene.node_mut(bar).set_fraction(value);
        }
    }
}
