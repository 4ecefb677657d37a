//! A live 3D view, drawn with wgpu into a texture that the renderer composites.

use std::sync::LazyLock;

use thumbtack::prelude::*;

use crate::world::{View, World};

static PRODUCER: LazyLock<Producer<View>> = LazyLock::new(Producer::new);

/// Shows a [`View`], which a drag orbits. It holds no GPU resource, so it outlives a lost device.
#[derive(Clone, Debug, Default)]
pub struct SceneView {
    /// What it shows.
    pub view: View,
}

impl SceneView {
    /// Seconds that its waves have run.
    pub const TIME: Property<f64, Self> = Property::new("time", |it| it.view.time, |it, time| it.view.time = time);

    /// Teaches a renderer to draw every node of this type.
    pub fn register(gpu: &Gpu, renderer: &mut Renderer) {
        let mut world = World::new(&gpu.device, &gpu.queue, Production::FORMAT);
        renderer.set_producer(*PRODUCER, move |production, view| {
            world.draw(production.encoder, production.target, production.size, view);
        });
    }
}

impl Node for SceneView {
    fn paint(&self, canvas: &mut Canvas) {
        let style = BoxStyle { fill: PRODUCER.brush(self.view), radii: 10.0.into(), ..BoxStyle::default() };
        canvas.draw_box(canvas.bounds(), &style);
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext) {
        match event {
            Event::PointerDown(down) if down.button == Some(PointerButton::Primary) => _ = cx.claim(down.id),
            Event::DragStarted(drag) if drag.pointer.button == Some(PointerButton::Primary) => cx.set_handled(),
            Event::Dragged(drag) => self.view.orbit(drag.delta.to_array()),
            _ => cx.unchanged(),
        }
    }

    fn accessibility(&self, cx: &mut AccessContext) {
        cx.set_role(Role::Canvas);
    }
}
