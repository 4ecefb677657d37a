//! The form in Thumbtack.

use anyhow::{Context, Result};
use thumbtack::prelude::*;

use super::{Act, Form, ROW_HEIGHT, ROWS};
use crate::{
    engines::{
        Timing,
        thumbtack::{Screen, Thumbtack},
    },
    model::Model,
};

pub struct OurForm {
    screen: Screen,
    scene: Scene,
    first_field: Handle<TextField>,
}

impl OurForm {
    pub fn open(model: &Model) -> Result<(Self, Timing)> {
        let (mut screen, mut scene) = Thumbtack::empty()?;
        screen.fit(model);
        let mut fields = Vec::new();
        let first = screen.frame(&mut scene, |scene| {
            scene.node_mut(Scene::ROOT).set_snaps_to_pixels(true);
            let content = scene.add(Scene::ROOT, ScrollView::vertical()).dock(Anchors::STRETCH).content();
            let mut column = scene.add(content, Group);
            let column = column.dock(Anchors::STRETCH_TOP).set_layout(Flex::column().padding(8.0)).handle();
            for index in 0..ROWS {
                let mut row = scene.add(column, Group);
                let row = row.set_layout(Flex::row().gap(8.0).align(Align::Center)).set_height(ROW_HEIGHT).handle();
                scene.add(row, Label::new(format!("Setting {index}"))).set_width(120.0);
                fields
                    .push(scene.add(row, TextField::new().with_text(&format!("Value {index}"))).set_grow(1.0).handle());
                scene.add(row, Checkbox::new("Enabled").checked(index % 2 == 0));
                scene.add(row, Slider::new(0.0..=100.0).with_value((index % 100) as f64));
                scene.add(row, Button::new("Reset"));
            }
            Ok(())
        })?;
        Ok((Self { screen, scene, first_field: *fields.first().context("the form has rows")? }, first))
    }
}

impl Form for OurForm {
    fn frame(&mut self, model: &Model, act: Act) -> Result<Timing> {
        self.screen.fit(model);
        self.screen.frame(&mut self.scene, |scene| {
            match act {
                Act::Show => scene.set_size([model.view.width, model.view.height]),
                Act::Point(at) => _ = scene.handle_input(Input::PointerMoved(PointerId::Mouse, [at.x, at.y].into())),
                Act::Type(letter) => {
                    scene.handle_input(Input::KeyDown { key: letter.into(), text: Some(letter.into()), repeat: false });
                    scene.handle_input(Input::KeyUp(letter.into()));
                }
            }
            Ok(())
        })
    }

    fn focus(&mut self) {
        self.scene.set_focus(self.first_field);
    }

    fn typed(&self) -> String {
        self.scene.node(self.first_field).text().to_owned()
    }
}
