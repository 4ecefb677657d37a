//! How a block looks: a card with a title, ports and a control.

use thumbtack::prelude::*;

use super::{
    Message,
    block::{Block, BlockId, Inlet, Kind, Socket},
    control::Control,
    gestures::{Grip, report_drag},
    port::Port,
};

const WIDTH: f64 = 180.0;
const HEADER: f64 = 30.0;
const ROW: f64 = 24.0;
const CONTROL: f64 = 28.0;
const MARGIN: f64 = 14.0;
const RADIUS: f64 = 8.0;
const TITLE: Rect = Rect::new(MARGIN, 0.0, WIDTH - 2.0 * MARGIN, HEADER);

fn row_middle(row: usize) -> f64 {
    HEADER + 4.0 + ROW * (row as f64 + 0.5)
}

/// Where a block's card lies on the board.
pub fn frame_of(block: &Block) -> Rect {
    Rect::from_origin_size(block.position, [WIDTH, row_middle(block.kind.inputs().len().max(1)) + CONTROL + 4.0])
}

/// Where a socket lies on its card.
pub fn place_of(socket: Socket) -> DVec2 {
    match socket {
        Socket::In(inlet) => DVec2::new(0.0, row_middle(inlet.index)),
        Socket::Out(_) => DVec2::new(WIDTH, row_middle(0)),
    }
}

/// It paints the box. All else is in its [`Face`].
pub struct Card {
    pub block: BlockId,
    pub is_selected: bool,
    /// Whether it is too far away to read, and so is a plain tile of colour.
    pub is_distant: bool,
    color: Color,
}

impl Node for Card {
    fn paint(&self, canvas: &mut Canvas) {
        let bounds = canvas.bounds();
        let filled = |fill: Brush, radii: CornerRadii| BoxStyle { fill, radii, ..BoxStyle::default() };
        if self.is_distant {
            let fill = if self.is_selected { Token::Text.into() } else { self.color.into() };
            return canvas.draw_box(bounds, &filled(fill, RADIUS.into()));
        }
        let (ring, color) = if self.is_selected { (2.5, Token::Accent.into()) } else { (1.0, Token::Border.fade(0.4)) };
        canvas.draw_box(bounds.inflate(ring), &filled(color, (RADIUS + ring).into()));
        canvas.draw_box(bounds, &filled(Token::Raised.into(), RADIUS.into()));
        canvas.draw_box([0.0, 0.0, WIDTH, HEADER], &filled(self.color.into(), [RADIUS, RADIUS, 0.0, 0.0].into()));
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        cx.unchanged();
        report_drag(Grip::Selection, event, cx);
        if matches!(event, Event::DoubleClicked(click) if TITLE.contains(click.position)) {
            cx.emit(Message::Rename(self.block));
        }
    }

    // On the way down, because a control keeps its presses to itself.
    fn intercept(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        cx.unchanged();
        if let Event::PointerDown(down) = event
            && down.button != Some(PointerButton::Middle)
        {
            cx.emit(Message::Pick { block: self.block, toggles: down.modifiers.contains(Modifiers::SHIFT) });
        }
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        cx.set_role(Role::Group);
    }
}

/// A card and the nodes on it.
#[derive(Clone, Copy)]
pub struct Face {
    pub card: Handle<Card>,
    details: Handle<Group>,
    title: Handle<Label>,
    readout: Handle<Label>,
    control: Control,
}

impl Face {
    pub fn add(scene: &mut Scene, parent: Handle<Group>, id: BlockId, block: &Block) -> Self {
        let (frame, kind) = (frame_of(block), &block.kind);
        let card = Card { block: id, is_selected: false, is_distant: false, color: kind.color() };
        let card = scene.add(parent, card).set_frame(frame).handle();
        let details = scene.add(card, Group).handle();
        let line = |text: &str| Label::new(text).size(12.0).max_lines(1).vertical_align(VerticalAlign::Center);
        let row = |row, left, width| Rect::new(left, row_middle(row) - ROW / 2.0, width, ROW);

        let title = line(&block.title).size(13.0).weight(FontWeight::SEMIBOLD).color(Color::WHITE);
        let title = scene.add(details, title).set_frame(TITLE).handle();
        scene.node_mut(card).set_labelled_by(title);
        for (index, name) in kind.inputs().iter().enumerate() {
            scene.add(details, line(name).color(Token::MutedText)).set_frame(row(index, MARGIN, 40.0));
            Port::add(scene, details, Socket::In(Inlet { block: id, index }), kind.color());
        }
        if kind.has_output() {
            Port::add(scene, details, Socket::Out(id), kind.color());
        }
        let readout = line("").weight(FontWeight::SEMIBOLD).align(TextAlign::End);
        let width = if matches!(kind, Kind::Meter(_)) { 40.0 } else { 100.0 };
        let readout = scene.add(details, readout).set_frame(row(0, WIDTH - MARGIN - width, width)).handle();

        let place = Rect::new(MARGIN, frame.size().y - CONTROL - 12.0, WIDTH - 2.0 * MARGIN, CONTROL);
        let control = Control::add(scene, details, id, kind, place, row(0, 36.0, 88.0));
        Self { card, details, title, readout, control }
    }

    pub fn show_settings(self, scene: &mut Scene, block: &Block) {
        scene.node_mut(self.title).set_text(block.title.as_str());
        self.control.show_setting(scene, &block.kind);
    }

    pub fn show_value(self, scene: &mut Scene, value: f64) {
        let text = format!("{value:.2}");
        if scene.node(self.readout).text() != text {
            scene.node_mut(self.readout).set_text(text);
            self.control.show_value(scene, value);
        }
    }

    pub fn set_distant(self, scene: &mut Scene, is_distant: bool) {
        scene.node_mut(self.card).is_distant = is_distant;
        scene.node_mut(self.details).set_visible(!is_distant);
    }

    /// Lays a field over the title. Enter or a click elsewhere keeps what was typed, and Escape does not.
    pub fn rename(self, scene: &mut Scene) {
        let (block, old) = (scene.node(self.card).block, scene.node(self.title).text().to_owned());
        let mut field = scene.add(self.details, TextField::new().with_text(&old));
        field.editor_mut().select_all();
        let field = field.set_frame([2.0, 2.0, WIDTH - 4.0, HEADER - 4.0]).set_accessible_label("Title").handle();
        let finish = move |keeps: bool, cx: &mut EventContext<'_>| {
            let scene = cx.scene();
            let Some(title) = scene.get(field).map(|field| field.text().trim().to_owned()) else { return };
            if scene.focused() == Some(field.id()) {
                scene.emit(self.card, Message::FocusBoard);
            }
            if keeps && !title.is_empty() {
                scene.emit(self.card, Message::SetTitle(block, title));
            }
            scene.remove(field);
        };
        scene
            .node_mut(field)
            .on(move |_: &Submitted, cx| finish(true, cx))
            .on(move |_: &FocusLost, cx| finish(true, cx))
            .on(|_: &DoubleClicked, cx| cx.set_handled())
            .on_shortcut(Key::Escape, move |cx| finish(false, cx));
        scene.set_focus(field);
    }
}
