//! An open menu.

use std::time::Duration;

use glam::DVec2;
use thumbtack_paint::{Canvas, Token};
use thumbtack_tree::{
    AccessContext, Anchors, Event, EventContext, Handle, Key, Keystroke, LayoutContext, Node, NodeId, Role, Scene,
    TimerId,
};

use super::{Menu, MenuCommand, Popup, PopupClosed, PopupPanel, Side, height_limit, menu::Entry, menu_row::MenuRow};
use crate::{Panel, ScrollView, marks::row_height, type_ahead::TypeAhead};

/// Between a list's edge and its rows.
pub(super) const PADDING: f64 = 5.0;
const MIN_WIDTH: f64 = 160.0;
const SEPARATOR_HEIGHT: f64 = 9.0;
/// Long enough for the mouse to cut across other rows on its way to a submenu.
const SUBMENU_DELAY: Duration = Duration::from_millis(220);

/// Asks a menu bar for the menu this many to the right.
pub(super) struct StepAside(pub isize);

pub(super) struct MenuList<T> {
    menu: Menu<T>,
    /// The node that is told what was chosen.
    owner: NodeId,
    /// The outermost menu, unless this is it.
    top: Option<NodeId>,
    height_limit: f64,
    /// A node for each entry.
    rows: Vec<NodeId>,
    submenu: Option<(usize, Handle<Self>)>,
    timer: Option<TimerId>,
    type_ahead: TypeAhead,
}

impl<T: MenuCommand> MenuList<T> {
    #[track_caller]
    pub fn open(scene: &mut Scene, menu: Menu<T>, popup: Popup, opener: NodeId, owner: NodeId) -> NodeId {
        let list = Self::new(menu, owner, None, height_limit(scene, popup, opener));
        let list = popup.open(scene, opener, list).handle();
        if scene.is_focus_visible() {
            Self::enter(scene, list);
        }
        list.id()
    }

    fn new(menu: Menu<T>, owner: NodeId, top: Option<NodeId>, height_limit: f64) -> Self {
        let type_ahead = TypeAhead::default();
        Self { menu, owner, top, height_limit, rows: Vec::new(), submenu: None, timer: None, type_ahead }
    }

    fn enter(scene: &mut Scene, list: Handle<Self>) {
        let first = scene.get(list).and_then(|list| Some(list.rows[list.step(None, 1)?]));
        first.map(|row| scene.set_focus(row));
    }

    fn index_of(&self, node: Option<NodeId>) -> Option<usize> {
        self.rows.iter().position(|&row| Some(row) == node)
    }

    /// The next enabled entry in a direction, wrapping round.
    fn step(&self, from: Option<usize>, by: isize) -> Option<usize> {
        let count = self.rows.len() as isize;
        let from = from.map_or(if by > 0 { -1 } else { count }, |row| row as isize);
        let mut rows = (1..=count).map(|step| (from + step * by).rem_euclid(count) as usize);
        rows.find(|&row| self.menu.entries[row].enabled_label().is_some())
    }

    /// Opens this entry's submenu if it has one, and closes any other.
    fn show_submenu(&mut self, index: Option<usize>, cx: &mut EventContext<'_>) -> Option<Handle<Self>> {
        let (top, scene) = (self.top.unwrap_or(cx.id()), cx.scene());
        if let Some((open, list)) = self.submenu.take_if(|open| Some(open.0) != index || !scene.contains(open.1)) {
            scene.remove(list);
            self.mark_open(scene, open, false);
        }
        let index = index?;
        if let (None, Entry::Submenu(_, menu)) = (self.submenu, &self.menu.entries[index]) {
            let beside = scene.node_mut(self.rows[index]).bounds().inflate(PADDING);
            let popup = Popup::new().passive().side(Side::Right).beside(beside).gap(-2.0);
            let list = Self::new(menu.clone(), self.owner, Some(top), self.height_limit);
            self.submenu = Some((index, popup.open(scene, self.rows[index], list).handle()));
            self.mark_open(scene, index, true);
        }
        self.submenu.map(|open| open.1)
    }

    fn mark_open(&self, scene: &mut Scene, index: usize, is_open: bool) {
        if let Some(row) = scene.typed::<MenuRow>(self.rows[index]) {
            scene.node_mut(row).is_open = Some(is_open);
        }
    }

    fn activate(&mut self, index: usize, enters: bool, cx: &mut EventContext<'_>) {
        if let Entry::Item(item) = &self.menu.entries[index] {
            self.close(cx);
            cx.scene().emit(self.owner, item.chosen());
        } else if let Some(list) = self.show_submenu(Some(index), cx).filter(|_| enters) {
            Self::enter(cx.scene(), list);
        }
    }

    fn close(&self, cx: &mut EventContext<'_>) {
        let top = self.top.unwrap_or(cx.id());
        cx.scene().remove(top);
    }

    /// Returns whether the key was the menu's.
    fn press_key(&mut self, stroke: &Keystroke, cx: &mut EventContext<'_>) -> bool {
        let (id, current) = (cx.id(), self.index_of(cx.scene().focused()));
        let on_submenu = current.filter(|&row| matches!(self.menu.entries[row], Entry::Submenu(..)));
        let is_typed = self.type_ahead.push(stroke, cx.now());
        let mut next = None;
        match (stroke.key, current, on_submenu) {
            _ if is_typed => {
                next = self.type_ahead.find(current, self.rows.len(), |row| self.menu.entries[row].enabled_label());
            }
            (Key::ArrowDown, ..) => next = self.step(current, 1),
            (Key::ArrowUp, ..) => next = self.step(current, -1),
            (Key::Home | Key::PageUp, ..) => next = self.step(None, 1),
            (Key::End | Key::PageDown, ..) => next = self.step(None, -1),
            (Key::Enter | Key::Space, ..) if stroke.repeat => {}
            (Key::Enter | Key::Space, Some(row), _) | (Key::ArrowRight, _, Some(row)) => self.activate(row, true, cx),
            (Key::ArrowLeft, ..) if self.top.is_some() => cx.scene().remove(id),
            (Key::ArrowLeft, ..) => cx.scene().emit(self.owner, StepAside(-1)),
            (Key::ArrowRight, ..) => cx.scene().emit(self.owner, StepAside(1)),
            (Key::Tab | Key::F(10), ..) => self.close(cx),
            _ => return false,
        }
        if let Some(row) = next {
            self.timer = None;
            cx.scene().set_focus(self.rows[row]);
            self.show_submenu(None, cx);
        }
        true
    }
}

impl<T: MenuCommand> Node for MenuList<T> {
    fn added(&mut self, id: NodeId, scene: &mut Scene) {
        let mut view = scene.add(id, ScrollView::vertical().bounces(false).mouse_drags(false));
        let content = view
            .dock(Anchors::STRETCH)
            .set_offsets([0.0, PADDING], [0.0, -PADDING])
            .set_focusable(false)
            .set_accessible_role(Role::GenericContainer)
            .content();
        let has_ticks =
            self.menu.entries.iter().any(|entry| matches!(entry, Entry::Item(item) if item.checked.is_some()));
        let rows = self.menu.entries.iter().map(|entry| match MenuRow::new(entry, has_ticks) {
            Some(row) => {
                scene.add(content, row).set_tab_index(None).set_enabled(entry.enabled_label().is_some()).handle().id()
            }
            None => {
                scene.add(content, Panel::new().fill(Token::Divider)).set_accessible_role(Role::Splitter).handle().id()
            }
        });
        self.rows = rows.collect();
    }

    fn layout(&mut self, cx: &mut LayoutContext<'_>) {
        let (id, row_height, scene) = (cx.id(), row_height(&cx.theme()), cx.scene());
        let widths = self.rows.iter().filter_map(|&row| Some(scene.node(scene.typed::<MenuRow>(row)?).width()));
        let (width, mut y) = (widths.fold(MIN_WIDTH, f64::max), 0.0);
        for (&row, entry) in self.rows.iter().zip(&self.menu.entries) {
            let (frame, height) = match entry {
                Entry::Separator => {
                    ([0.0, y + (SEPARATOR_HEIGHT - 1.0) / 2.0, width + 2.0 * PADDING, 1.0], SEPARATOR_HEIGHT)
                }
                _ => ([PADDING, y, width, row_height], row_height),
            };
            scene.node_mut(row).set_frame(frame);
            y += height;
        }
        scene
            .node_mut(id)
            .set_size((DVec2::new(width, y) + 2.0 * PADDING).min(DVec2::new(f64::MAX, self.height_limit)));
    }

    fn paint(&self, canvas: &mut Canvas) {
        PopupPanel.paint(canvas);
    }

    // On the way down, or the scroll view would take the arrows.
    fn intercept(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        cx.unchanged();
        if matches!(event, Event::KeyDown(stroke) if self.press_key(stroke, cx)) {
            cx.set_handled();
        }
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        cx.unchanged();
        let (id, target, focused) = (cx.id(), cx.target(), cx.scene().focused());
        let (row, current) = (self.index_of(Some(target)), self.index_of(focused));
        let enabled = row.filter(|&row| self.menu.entries[row].enabled_label().is_some());
        match (event, enabled) {
            (Event::PointerMoved(_), Some(_)) if row != current => {
                cx.scene().set_focus(target);
                self.timer = Some(cx.start_timer(SUBMENU_DELAY));
            }
            (Event::PointerLeft(_), _) if current.is_some() && self.submenu.is_none() && self.top.is_none() => {
                cx.scene().set_focus(id);
            }
            (Event::TimerFired(timer), _) if self.timer == Some(timer.0) && current.is_some() => {
                self.show_submenu(current, cx);
            }
            (Event::Clicked(click), Some(row)) => self.activate(row, click.clicks == 0, cx),
            _ if event
                .get::<PopupClosed>()
                .is_some_and(|closed| self.submenu.is_some_and(|open| open.1 == closed.0)) =>
            {
                self.show_submenu(None, cx);
                if focused.is_none() {
                    cx.scene().set_focus(target);
                }
            }
            _ => {}
        }
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        cx.set_role(Role::Menu);
    }
}
