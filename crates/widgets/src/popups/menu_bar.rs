//! A row of titles, each of which opens a menu.

use glam::DVec2;
use thumbtack_paint::{Canvas, Color, Rect, Theme, YAxis};
use thumbtack_text::{TextAlign, TextLayout, TextStyle};
use thumbtack_tree::{
    AccessContext, Event, EventContext, Handle, Key, KeyDown, KnownSize, LayoutContext, Node, NodeId, Pointer,
    PointerButton, Role, Scene,
    accesskit::{Action, HasPopup},
};

use super::{
    Menu, MenuChosen, MenuCommand, MenuItem, Popup, PopupClosed,
    menu_list::{MenuList, StepAside},
    menu_row::MenuRow,
};
use crate::{
    ControlState,
    marks::{one_line, paint_highlight},
};

const INSET: f64 = 4.0;
const TITLE_PADDING: f64 = 10.0;

/// A row of titles that open [`Menu`]s. It sends [`MenuChosen`]. Its items' shortcuts work anywhere in the window, and
/// F10 opens its first menu. Using it leaves the focus where it was.
///
/// ```
/// # use thumbtack_tree::{Anchors, Scene, Shortcut};
/// # use thumbtack_widgets::{Menu, MenuBar, MenuChosen, MenuItem};
/// # let mut scene = Scene::new([400.0, 300.0]);
/// let file = Menu::new().item(MenuItem::new("Save", "save").shortcut(Shortcut::command('s')));
/// scene.add(Scene::ROOT, MenuBar::new().menu("File", file))
///     .dock(Anchors::STRETCH_TOP)
///     .on(|chosen: &MenuChosen<&str>, _| println!("{}", chosen.command));
/// ```
#[derive(Debug)]
pub struct MenuBar<T> {
    menus: Vec<(String, Menu<T>)>,
    titles: Vec<Handle<Title>>,
    open: Option<(usize, NodeId)>,
    size: DVec2,
}

impl<T> Default for MenuBar<T> {
    fn default() -> Self {
        Self { menus: Vec::new(), titles: Vec::new(), open: None, size: DVec2::ZERO }
    }
}

impl<T: MenuCommand> MenuBar<T> {
    /// A bar with no menus.
    pub fn new() -> Self {
        Self::default()
    }

    /// With one more menu.
    #[must_use]
    pub fn menu(mut self, title: impl Into<String>, menu: Menu<T>) -> Self {
        self.menus.push((title.into(), menu));
        self
    }

    /// The menu that has this title, to change or replace it.
    pub fn menu_mut(&mut self, title: &str) -> Option<&mut Menu<T>> {
        self.menus.iter_mut().find(|menu| menu.0 == title).map(|menu| &mut menu.1)
    }

    /// The item that has this command, to enable it, tick it or change its label.
    pub fn item_mut(&mut self, command: &T) -> Option<&mut MenuItem<T>> {
        self.menus.iter_mut().find_map(|menu| menu.1.item_mut(command))
    }

    /// Its menus, each with its title.
    pub fn menus(&self) -> &[(String, Menu<T>)] {
        &self.menus
    }

    fn index_of(&self, node: Option<NodeId>) -> Option<usize> {
        self.titles.iter().position(|title| Some(title.id()) == node)
    }

    fn beside(&self, index: usize, by: isize) -> usize {
        (index as isize + by).rem_euclid(self.titles.len() as isize) as usize
    }

    fn show(&mut self, index: Option<usize>, cx: &mut EventContext<'_>) {
        let (id, scene) = (cx.id(), cx.scene());
        if let Some((index, list)) = self.open.take() {
            scene.remove(list);
            scene.node_mut(self.titles[index]).is_open = false;
        }
        if let Some(index) = index {
            let (menu, title) = (self.menus[index].1.clone(), self.titles[index]);
            scene.node_mut(title).is_open = true;
            self.open = Some((index, MenuList::open(scene, menu, Popup::new().gap(2.0), title.id(), id)));
        }
        cx.set_handled();
    }

    /// The mouse switches between open menus. While the press that opened one lasts, it also moves over its rows.
    fn follow(&mut self, pointer: &Pointer, cx: &mut EventContext<'_>) {
        let under = cx.scene().hit_test(pointer.window_position);
        if let Some(index) = self.index_of(under).filter(|&index| self.open.is_some_and(|open| open.0 != index)) {
            self.show(Some(index), cx);
        } else if let Some(row) = row_under(pointer, cx.scene()) {
            cx.scene().set_focus(row);
        }
    }
}

fn row_under(pointer: &Pointer, scene: &mut Scene) -> Option<Handle<MenuRow>> {
    scene.hit_test(pointer.window_position).and_then(|node| scene.typed(node))
}

impl<T: MenuCommand> Node for MenuBar<T> {
    fn added(&mut self, id: NodeId, scene: &mut Scene) {
        for (index, (text, _)) in self.menus.iter().enumerate() {
            let mut text = one_line(text.clone());
            text.set_align(TextAlign::Center);
            let title = Title { text, is_open: false, state: ControlState::default() };
            self.titles.push(scene.add(id, title).set_tab_index((index == 0).then_some(0)).handle());
        }
        scene.node_mut(Scene::ROOT).on_for(id, move |down: &KeyDown, cx| {
            let is_free = !cx.is_handled() && cx.scene().is_reachable(id);
            let Some(bar) = cx.scene().typed::<Self>(id).filter(|_| is_free) else { return };
            let bar = cx.scene().node(bar).contents();
            if let Some(chosen) = bar.menus.iter().find_map(|menu| menu.1.chosen_by(down)) {
                cx.scene().emit(id, chosen);
                cx.set_handled();
            } else if let Some(&first) =
                bar.titles.first().filter(|_| down.key == Key::F(10) && down.modifiers.is_empty())
            {
                cx.scene().click(first);
                cx.set_handled();
            }
        });
    }

    fn restyle(&mut self, theme: &Theme) -> bool {
        let style = TextStyle::new().size(theme.sizes.text);
        let widths = self.menus.iter().map(|menu| title_width(&TextLayout::new(menu.0.clone(), style.clone())));
        self.size = DVec2::new(widths.sum::<f64>() + 2.0 * INSET, theme.sizes.control_height + INSET);
        true
    }

    fn measure(&mut self, _: KnownSize) -> Option<DVec2> {
        Some(self.size)
    }

    fn layout(&mut self, cx: &mut LayoutContext<'_>) {
        let (height, mut x) = (cx.bounds().size().y, INSET);
        for &title in &self.titles {
            let Some(mut title) = cx.scene().get_mut(title) else { continue };
            let width = title_width(&title.text);
            title.set_frame([x, INSET, width, height - 2.0 * INSET]);
            x += width;
        }
    }

    fn paint(&self, canvas: &mut Canvas) {
        let (theme, bounds) = (canvas.theme(), canvas.bounds());
        canvas.fill_rect(bounds, theme.surface);
        canvas.fill_rect(Rect { min: bounds.min.with_y(bounds.max.y - 1.0), ..bounds }, theme.divider);
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        cx.unchanged();
        match (event, self.index_of(Some(cx.target()))) {
            (Event::PointerDown(down), index @ Some(_)) if down.button == Some(PointerButton::Primary) => {
                self.show(index, cx);
            }
            (Event::Clicked(click), index @ Some(_)) if click.clicks == 0 => self.show(index, cx),
            (Event::PointerMoved(moved), _) if self.open.is_some() => self.follow(moved, cx),
            (Event::PointerUp(up), _) => {
                // A menu may have been shifted under a pointer that never left its title.
                let has_left = !cx.bounds().contains(up.position);
                row_under(up, cx.scene()).filter(|_| has_left).into_iter().for_each(|row| cx.scene().click(row));
            }
            (Event::KeyDown(down), Some(index)) if down.modifiers.is_empty() => match down.key {
                Key::ArrowDown | Key::Enter | Key::Space => self.show(Some(index), cx),
                key @ (Key::ArrowLeft | Key::ArrowRight) => {
                    cx.scene().set_focus(self.titles[self.beside(index, if key == Key::ArrowLeft { -1 } else { 1 })]);
                    cx.set_handled();
                }
                _ => {}
            },
            _ => {}
        }
        if let Some(chosen) = event.get::<MenuChosen<T>>() {
            self.menus.iter_mut().for_each(|menu| menu.1.note(chosen));
        } else if let (Some(step), Some((index, _))) = (event.get::<StepAside>(), self.open) {
            self.show(Some(self.beside(index, step.0)), cx);
        } else if event.get().is_some_and(|&PopupClosed(list)| self.open.is_some_and(|open| open.1 == list)) {
            self.show(None, cx);
        }
    }

    fn y_axis(&self) -> Option<YAxis> {
        Some(YAxis::Down)
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        cx.set_role(Role::MenuBar);
    }
}

struct Title {
    text: TextLayout,
    is_open: bool,
    state: ControlState,
}

fn title_width(text: &TextLayout) -> f64 {
    text.measure(None).x.ceil() + 2.0 * TITLE_PADDING
}

impl Node for Title {
    fn restyle(&mut self, theme: &Theme) -> bool {
        self.text.set_style(TextStyle::new().size(theme.sizes.text));
        true
    }

    fn paint(&self, canvas: &mut Canvas) {
        let (theme, bounds) = (canvas.theme(), canvas.bounds());
        let fill = if self.is_open { theme.pressed } else { self.state.fill(Color::TRANSPARENT, &theme) };
        paint_highlight(canvas, bounds, fill, self.state.shows_focus());
        self.text.paint(canvas, bounds, self.state.ink(theme.text, &theme));
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        if !self.state.track(event) {
            cx.unchanged();
        }
    }

    fn focusable(&self) -> bool {
        true
    }

    fn accessibility(&self, cx: &mut AccessContext<'_>) {
        cx.set_role(Role::MenuItem);
        cx.set_label(self.text.text().as_str());
        cx.set_has_popup(HasPopup::Menu);
        cx.set_expanded(self.is_open);
        cx.add_action(Action::Click);
    }
}
