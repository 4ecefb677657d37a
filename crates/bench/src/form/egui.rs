//! The form in egui, in a plain scroll area: every row exists for the keyboard and for screen readers, as in ours.

use std::time::Instant;

use anyhow::Result;
use egui::{Align, CentralPanel, Event, Id, Layout, ScrollArea, Slider, TextEdit, Ui, pos2, vec2};

use super::{Act, Form, ROW_HEIGHT, ROWS};
use crate::{
    engines::{Timing, egui::Egui, peer_gpu::PeerGpu},
    model::Model,
};

struct Row {
    caption: String,
    text: String,
    enabled: bool,
    amount: f64,
}

pub struct EguiForm {
    egui: Egui,
    rows: Vec<Row>,
}

impl EguiForm {
    pub fn open(model: &Model) -> Result<(Self, Timing)> {
        let gpu = PeerGpu::new(model, peer_wgpu::TextureUsages::RENDER_ATTACHMENT)?;
        let start = Instant::now();
        let row = |index: usize| Row {
            caption: format!("Setting {index}"),
            text: format!("Value {index}"),
            enabled: index.is_multiple_of(2),
            amount: (index % 100) as f64,
        };
        let mut form = Self { egui: Egui::on(gpu, model), rows: (0..ROWS).map(row).collect() };
        let first = form.pass(model, Vec::new(), start)?;
        Ok((form, first))
    }

    fn pass(&mut self, model: &Model, events: Vec<Event>, start: Instant) -> Result<Timing> {
        let (context, rows) = (self.egui.context.clone(), &mut self.rows);
        let output = context.run_ui(Egui::input(model, events), |ui| {
            CentralPanel::default().show(ui, |ui| {
                ui.spacing_mut().item_spacing = vec2(8.0, 0.0);
                ScrollArea::vertical()
                    .show(ui, |ui| rows.iter_mut().enumerate().for_each(|(index, row)| row.show(ui, index)));
            });
        });
        self.egui.finish(model, output, start)
    }
}

impl Row {
    fn show(&mut self, ui: &mut Ui, index: usize) {
        let size = vec2(ui.available_width(), ROW_HEIGHT as f32);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.add_sized([120.0, size.y], egui::Label::new(&self.caption));
            ui.add(TextEdit::singleline(&mut self.text).id(Id::unique(index)).desired_width(size.x - 380.0));
            ui.checkbox(&mut self.enabled, "Enabled");
            ui.add(Slider::new(&mut self.amount, 0.0..=100.0).show_value(false));
            _ = ui.button("Reset");
        });
    }
}

impl Form for EguiForm {
    fn frame(&mut self, model: &Model, act: Act) -> Result<Timing> {
        self.egui.gpu.fit(model);
        let events = match act {
            Act::Show => None,
            Act::Point(at) => Some(Event::PointerMoved(pos2(at.x as f32, at.y as f32))),
            Act::Type(letter) => Some(Event::Text(letter.into())),
        };
        self.pass(model, events.into_iter().collect(), Instant::now())
    }

    fn focus(&mut self) {
        self.egui.context.memory_mut(|memory| memory.request_focus(Id::unique(0_usize)));
    }

    fn typed(&self) -> String {
        self.rows[0].text.clone()
    }
}
