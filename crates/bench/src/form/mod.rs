//! A scrolling form of 2,000 controls, built from each toolkit's own.

mod egui;
mod thumbtack;

use anyhow::Result;
use kurbo::Point;

use crate::{
    engines::{EngineName, Timing},
    measure::mean,
    model::Model,
};

/// Each row has a caption, a text field, a checkbox, a slider and a button.
const ROWS: usize = 500;
const ROW_HEIGHT: f64 = 36.0;
const FRAMES: usize = 20;

pub const STEPS: [&str; 4] = ["first frame", "resize", "hover", "keystroke"];

enum Act {
    /// Draws at the model's size, which may have changed.
    Show,
    Point(Point),
    Type(char),
}

trait Form {
    fn frame(&mut self, model: &Model, act: Act) -> Result<Timing>;

    /// Gives the focus to the first row's field.
    fn focus(&mut self);

    /// The text of the first row's field.
    fn typed(&self) -> String;
}

/// The mean CPU and total time of each of [`STEPS`]. The first frame starts from an open device.
pub fn run(engine: EngineName) -> Result<[[f64; 2]; 4]> {
    let mut model = Model::new();
    let (mut form, first): (Box<dyn Form>, _) = match engine {
        EngineName::Egui => egui::EguiForm::open(&model).map(|(form, first)| (Box::new(form) as _, first))?,
        _ => thumbtack::OurForm::open(&model).map(|(form, first)| (Box::new(form) as _, first))?,
    };
    let mut time = |form: &mut dyn Form, step: &dyn Fn(&mut Model, usize) -> Act| -> Result<[f64; 2]> {
        let frame = |index| {
            let act = step(&mut model, index);
            form.frame(&model, act)
        };
        // The first of each kind makes pipelines and glyphs.
        let timings = (0..=FRAMES).map(frame).collect::<Result<Vec<_>>>()?.split_off(1);
        let (cpu, total): (Vec<_>, Vec<_>) = timings.iter().map(|it| (it.cpu, it.total)).unzip();
        Ok([mean(&cpu), mean(&total)])
    };
    let resize = time(&mut *form, &|model, index| {
        model.view.width = 1920.0 - 3.0 * (FRAMES - index) as f64;
        Act::Show
    })?;
    let hover = time(&mut *form, &|_, index| Act::Point(Point::new(1880.0, (index as f64 + 0.6) * ROW_HEIGHT)))?;
    form.focus();
    let keystroke = time(&mut *form, &|_, index| Act::Type(char::from(b'a' + index as u8)))?;
    anyhow::ensure!(form.typed().len() >= FRAMES, "{engine} took only {:?}", form.typed());
    Ok([[first.cpu, first.total], resize, hover, keystroke])
}
