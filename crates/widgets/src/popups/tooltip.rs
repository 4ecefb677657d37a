//! A line of help that shows when the mouse or the keyboard rests on a node.

use std::time::Duration;

use glam::DVec2;
use thumbtack_paint::{Canvas, Color, Rect, Theme};
use thumbtack_text::{TextLayout, TextStyle};
use thumbtack_tree::{
    AccessContext, Event, EventContext, FocusGained, FocusLost, KnownSize, LayoutContext, Node, NodeId, PointerDown,
    PointerEntered, PointerLeft, Role, Scene, TimerId,
};

use super::{Popup, Side, attach};
use crate::controls::rounded;

const MAX_WIDTH: f64 = 280.0;
const PADDING: DVec2 = DVec2::new(9.0, 6.0);
/// Beside a node taller than this on screen, a tooltip would be far from the mouse, so it goes under the mouse.
const TALL: f64 = 120.0;
const CURSOR_HEIGHT: f64 = 16.0;

/// Help for the node that it is added to, shown when the mouse or the keyboard focus has rested there. It is upright
/// and of one size under any transform. Where nodes with tooltips nest, the innermost shows. Screen readers get it as
/// the node's description.
///
/// ```
/// # use thumbtack_tree::Scene;
/// # use thumbtack_widgets::{Panel, Tooltip};
/// # let mut scene = Scene::new([400.0, 300.0]);
/// let swatch = scene.add(Scene::ROOT, Panel::new()).set_size([24.0, 24.0]).handle();
/// let tip = scene.add(swatch, Tooltip::new("Fill colour")).handle();
/// scene.node_mut(tip).set_text("Stroke colour");
/// ```
#[derive(Debug)]
pub struct Tooltip {
    text: String,
    side: Side,
    delay: Duration,
    timer: Option<TimerId>,
    bubble: Option<NodeId>,
}

#[derive(Clone, Copy)]
enum Cue {
    Wait,
    Hide,
}

/// Tells the tooltips further out that this one has shown.
struct Shown(NodeId);

impl Tooltip {
    /// A tooltip that shows under its node after half a second.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), side: Side::Below, delay: Duration::from_millis(500), timer: None, bubble: None }
    }

    /// On this side of its node, where there is room.
    #[must_use]
    pub fn side(self, side: Side) -> Self {
        Self { side, ..self }
    }

    /// Showing after this long.
    #[must_use]
    pub fn delay(self, delay: Duration) -> Self {
        Self { delay, ..self }
    }

    /// Changes what it says from the next time that it shows. With no text it does not show.
    pub fn set_text(&mut self, text: impl Into<String>) {
        self.text = text.into();
    }

    /// What it says.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The side on which it shows.
    pub fn current_side(&self) -> Side {
        self.side
    }

    /// How long it waits to show.
    pub fn current_delay(&self) -> Duration {
        self.delay
    }

    fn hide(&mut self, scene: &mut Scene) {
        self.timer.take().map(|timer| scene.cancel_timer(timer));
        self.bubble.take().into_iter().for_each(|bubble| scene.remove(bubble));
    }

    fn show(&mut self, scene: &mut Scene, id: NodeId) -> Option<()> {
        let node = scene.node(id).parent().filter(|_| !self.text.is_empty())?;
        let mut popup = Popup::new().passive().upright().side(self.side).align(0.5).gap(6.0);
        let mouse = scene.mouse_position().filter(|_| scene.is_hovered(node));
        let mut owner = scene.node_mut(node);
        if owner.bounds().transform(&owner.to_window()).size().y > TALL
            && let Some(mouse) = mouse
        {
            popup = popup.at(owner.point_from_window(mouse)?).gap(CURSOR_HEIGHT + 6.0);
        }
        let text = TextLayout::new(self.text.clone(), TextStyle::new());
        let bubble = popup.open(scene, node, Bubble { text, tooltip: id }).set_ignores_hits(true).handle().id();
        self.bubble = Some(bubble);
        scene.emit(node, Shown(id));
        Some(())
    }
}

impl Node for Tooltip {
    fn added(&mut self, id: NodeId, scene: &mut Scene) {
        let Some(mut node) = attach(scene, id) else { return };
        let cue = move |cue: Cue, cx: &mut EventContext<'_>| cx.scene().emit(id, cue);
        node.on_for(id, move |_: &PointerEntered, cx| cue(Cue::Wait, cx))
            .on_for(id, move |_: &PointerLeft, cx| cue(Cue::Hide, cx))
            .on_for(id, move |gained: &FocusGained, cx| cue(if gained.visible { Cue::Wait } else { Cue::Hide }, cx))
            .on_for(id, move |_: &FocusLost, cx| cue(Cue::Hide, cx))
            .intercept_for(id, move |_: &PointerDown, cx| cue(Cue::Hide, cx))
            .on_for(id, move |shown: &Shown, cx| {
                if shown.0 != id {
                    cue(Cue::Hide, cx);
                }
            });
    }

    fn layout(&mut self, cx: &mut LayoutContext<'_>) {
        let (id, scene) = (cx.id(), cx.scene());
        if let Some(node) = scene.node(id).parent() {
            scene.node_mut(node).set_accessible_description(&self.text);
        }
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        cx.unchanged();
        let id = cx.id();
        if let Some(cue) = event.get::<Cue>() {
            cx.set_handled();
            self.hide(cx.scene());
            self.timer = matches!(cue, Cue::Wait).then(|| cx.start_timer(self.delay));
        } else if let Event::TimerFired(_) = event {
            self.show(cx.scene(), id);
        }
    }
}

struct Bubble {
    text: TextLayout,
    tooltip: NodeId,
}

impl Node for Bubble {
    fn added(&mut self, id: NodeId, scene: &mut Scene) {
        scene.watch(id, self.tooltip);
    }

    fn layout(&mut self, cx: &mut LayoutContext<'_>) {
        let id = cx.id();
        if !cx.scene().contains(self.tooltip) {
            cx.scene().remove(id);
        }
    }

    fn restyle(&mut self, theme: &Theme) -> bool {
        self.text.set_style(TextStyle::new().size(theme.sizes.small_text).line_height(1.35));
        true
    }

    fn measure(&mut self, _: KnownSize) -> Option<DVec2> {
        let width = self.text.measure(None).x.ceil().min(MAX_WIDTH);
        Some(DVec2::new(width, self.text.measure(Some(width)).y.ceil()) + 2.0 * PADDING)
    }

    fn paint(&self, canvas: &mut Canvas) {
        let (theme, bounds) = (canvas.theme(), canvas.bounds());
        canvas.box_shadow(bounds, theme.sizes.radius, &theme.shadow);
        canvas.draw_box(bounds, &rounded(theme.sizes.radius, theme.text, 0.0, Color::TRANSPARENT));
        self.text.paint(canvas, Rect { min: bounds.min + PADDING, max: bounds.max - PADDING }, theme.surface);
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        cx.set_role(Role::Tooltip);
        cx.set_label(self.text.text().as_str());
    }
}
