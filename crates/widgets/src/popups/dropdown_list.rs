//! A dropdown's open list.

use std::{rc::Rc, time::Duration};

use glam::DVec2;
use thumbtack_paint::{Canvas, Color, Theme};
use thumbtack_text::{TextLayout, TextStyle};
use thumbtack_tree::{
    AccessContext, Anchors, Event, EventContext, Handle, Key, Keystroke, Node, NodeId, Role, Scene, accesskit::Action,
};

use super::{Popup, PopupPanel, height_limit, menu_list::PADDING};
use crate::{
    RowAlign, RowClicked, RowExtent, ScrollView, Scrolled, SelectionMode, TableRow, TableSource, TableView,
    marks::{between, one_line, paint_highlight, paint_tick, row_height},
    type_ahead::TypeAhead,
};

/// Half a row shows that there are more.
const MOST_ROWS: f64 = 9.5;
const PAGE: usize = 9;
const INDENT: f64 = 6.0;
const TICK: f64 = 28.0;

/// Tells the dropdown what was chosen in its list.
pub(super) struct Picked(pub usize);

/// The option that a key goes to. The outer `None` is for a key that is not about that.
pub(super) fn option_after(
    stroke: &Keystroke,
    now: Duration,
    options: &[String],
    current: Option<usize>,
    type_ahead: &mut TypeAhead,
) -> Option<Option<usize>> {
    if type_ahead.push(stroke, now) {
        return Some(type_ahead.find(current, options.len(), |option| Some(&options[option])));
    }
    let last = options.len().checked_sub(1).filter(|_| stroke.modifiers.is_empty())?;
    let step = |by: isize| current.map_or(0, |option| option.saturating_add_signed(by).min(last));
    Some(Some(match stroke.key {
        Key::ArrowUp => step(-1),
        Key::ArrowDown => step(1),
        Key::PageUp => step(-(PAGE as isize)),
        Key::PageDown => step(PAGE as isize),
        Key::Home => 0,
        Key::End => last,
        _ => return None,
    }))
}

pub(super) struct DropdownList {
    dropdown: NodeId,
    table: Handle<TableView<Options>>,
    type_ahead: TypeAhead,
}

impl DropdownList {
    pub fn open(
        scene: &mut Scene,
        dropdown: NodeId,
        options: Rc<[String]>,
        chosen: Option<usize>,
        least_width: f64,
        text_width: f64,
    ) -> NodeId {
        let (popup, row) = (Popup::new(), row_height(&scene.node(dropdown).theme()));
        let height =
            ((options.len() as f64).min(MOST_ROWS) * row + 2.0 * PADDING).min(height_limit(scene, popup, dropdown));
        let width = least_width.max(2.0 * PADDING + INDENT + text_width + TICK);
        let options = Options { options, chosen, current: chosen.unwrap_or(0), shows_focus: scene.is_focus_visible() };
        let mut table = TableView::new(options)
            .row_extent(RowExtent::Fixed(row))
            .selection_mode(SelectionMode::None)
            .scrolled_by(ScrollView::new().bounces(false).mouse_drags(false));
        table.scroll_to_row(chosen.unwrap_or(0), RowAlign::Center, false);
        let mut table = scene.add_detached(table);
        table.set_focusable(false).set_accessible_role(Role::GenericContainer);
        let table = table.set_size([width, height - 2.0 * PADDING]).set_position([0.0, PADDING]).handle();
        let list = Self { dropdown, table, type_ahead: TypeAhead::default() };
        popup.open(scene, dropdown, list).set_size([width, height]).handle().id()
    }

    fn pick(&self, option: usize, cx: &mut EventContext<'_>) {
        let id = cx.id();
        cx.scene().remove(id);
        cx.scene().emit(self.dropdown, Picked(option));
        cx.set_handled();
    }

    fn go_to(&self, option: usize, by_keyboard: bool, scene: &mut Scene) {
        let mut table = scene.node_mut(self.table);
        let options = table.source_mut();
        (options.current, options.shows_focus) = (option, by_keyboard);
        if by_keyboard {
            table.scroll_to_row(option, RowAlign::Nearest, false);
        }
    }
}

impl Node for DropdownList {
    fn added(&mut self, id: NodeId, scene: &mut Scene) {
        scene.reparent(self.table, id).expect("both nodes are new");
    }

    fn paint(&self, canvas: &mut Canvas) {
        PopupPanel.paint(canvas);
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        let (now, target, scene) = (cx.now(), cx.target(), cx.scene());
        let table = scene.node(self.table).contents();
        let (options, current) = (&table.source().options, table.source().current);
        match event {
            Event::PointerMoved(_) if let Some(row) = table.row_of(scene, target).filter(|&row| row != current) => {
                self.go_to(row, false, scene);
                cx.set_handled();
            }
            Event::KeyDown(stroke) => match option_after(stroke, now, options, Some(current), &mut self.type_ahead) {
                Some(option) => self.go_to(option.unwrap_or(current), true, scene),
                None if matches!(stroke.key, Key::Enter | Key::Space | Key::Tab) && !stroke.repeat => {
                    self.pick(current, cx)
                }
                None => {}
            },
            _ if let Some(&RowClicked(row)) = event.get() => self.pick(row, cx),
            // The current option may now have another node.
            _ if event.get::<Scrolled>().is_some() => cx.set_handled(),
            _ => cx.unchanged(),
        }
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        let table = cx.scene().node(self.table).contents();
        cx.set_role(Role::ListBox);
        cx.set_size_of_set(table.row_count());
        if let Some(((_, row), _)) = table.cell(table.source().current) {
            cx.set_active_descendant(row.id().access_id());
        }
    }
}

struct Options {
    options: Rc<[String]>,
    chosen: Option<usize>,
    /// The one that Enter picks.
    current: usize,
    shows_focus: bool,
}

impl TableSource for Options {
    type Cell = (NodeId, Handle<OptionRow>);

    fn row_count(&self) -> usize {
        self.options.len()
    }

    fn create_cell(&mut self, scene: &mut Scene, parent: NodeId, _: usize) -> Self::Cell {
        let row = OptionRow { text: one_line(""), index: 0, is_chosen: false, is_current: false, shows_focus: false };
        (parent, scene.add(parent, row).dock(Anchors::STRETCH).set_offsets([PADDING, 0.0], [-PADDING, 0.0]).handle())
    }

    fn fill_cell(&mut self, scene: &mut Scene, &mut (holder, row): &mut Self::Cell, TableRow { index, .. }: TableRow) {
        // The row describes itself, so the node around it gives only the reading order.
        scene.node_mut(holder).set_accessible_role(Role::GenericContainer).set_accessible_with(|node| {
            node.remove_action(Action::Click);
            node.clear_position_in_set();
            node.clear_selected();
        });
        let row = &mut *scene.node_mut(row);
        row.text.set_text(self.options[index].clone());
        (row.index, row.is_chosen, row.is_current) = (index, self.chosen == Some(index), self.current == index);
        row.shows_focus = self.shows_focus && row.is_current;
    }
}

struct OptionRow {
    text: TextLayout,
    index: usize,
    is_chosen: bool,
    is_current: bool,
    shows_focus: bool,
}

impl Node for OptionRow {
    fn restyle(&mut self, theme: &Theme) -> bool {
        self.text.set_style(TextStyle::new().size(theme.sizes.text));
        true
    }

    fn paint(&self, canvas: &mut Canvas) {
        let (theme, bounds) = (canvas.theme(), canvas.bounds());
        let fill = if self.is_current { theme.selection } else { Color::TRANSPARENT };
        paint_highlight(canvas, bounds, fill, self.shows_focus);
        self.text.paint(canvas, between(bounds, INDENT, TICK), theme.text);
        if self.is_chosen {
            paint_tick(canvas, DVec2::new(bounds.max.x - TICK / 2.0, bounds.center().y), theme.accent);
        }
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        cx.set_role(Role::ListBoxOption);
        cx.set_label(self.text.text().as_str());
        cx.set_selected(self.is_chosen);
        cx.set_position_in_set(self.index);
        cx.add_action(Action::Click);
    }
}
