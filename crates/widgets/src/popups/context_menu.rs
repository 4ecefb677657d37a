//! A menu that opens on a secondary click.

use glam::DVec2;
use thumbtack_tree::{
    Event, EventContext, Key, KeyDown, LongPressed, Modifiers, Node, NodeId, PointerId, Scene, SecondaryClicked,
};

use super::{Menu, MenuChosen, MenuCommand, Popup, attach, menu_list::MenuList};

/// A [`Menu`] for the node that it is added to. It opens on a secondary click, a finger's long press, the menu key or
/// Shift+F10, and is upright under any transform. It sends [`MenuChosen`], which bubbles on to that node. Its items'
/// shortcuts work while the focus is within that node.
///
/// ```
/// # use thumbtack_tree::Scene;
/// # use thumbtack_widgets::{ContextMenu, Menu, MenuChosen, MenuItem, Panel};
/// # let mut scene = Scene::new([400.0, 300.0]);
/// let card = scene.add(Scene::ROOT, Panel::new()).set_size([200.0, 100.0]).handle();
/// scene.add(card, ContextMenu::new(Menu::new().item(MenuItem::new("Delete", ()))))
///     .on(move |_: &MenuChosen<()>, cx| cx.scene().remove(card));
/// ```
#[derive(Debug)]
pub struct ContextMenu<T> {
    /// What it shows when it next opens.
    pub menu: Menu<T>,
}

/// A [`ContextMenu`] is about to open, and a handler may still change its items.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContextMenuOpening {
    /// The deepest node that was clicked, or the one that has the focus.
    pub target: NodeId,
    /// Where in the window it opens: at the pointer, or the middle of the focused node.
    pub window_position: DVec2,
}

/// With a point of the window.
struct OpenAt(DVec2);

impl<T: MenuCommand> ContextMenu<T> {
    /// A context menu that shows this.
    pub fn new(menu: Menu<T>) -> Self {
        Self { menu }
    }
}

impl<T: MenuCommand> Node for ContextMenu<T> {
    fn added(&mut self, id: NodeId, scene: &mut Scene) {
        let Some(mut node) = attach(scene, id) else { return };
        let open = move |at: DVec2, cx: &mut EventContext<'_>| {
            let target = cx.target();
            cx.scene().emit(id, ContextMenuOpening { target, window_position: at });
            cx.scene().emit(id, OpenAt(at));
            cx.set_handled();
        };
        node.on_for(id, move |click: &SecondaryClicked, cx| open(click.window_position, cx));
        // A handler on the way up would take long presses from the mouse too, and its slow clicks with them.
        node.intercept_for(id, move |press: &LongPressed, cx| {
            let (node, target) = (cx.id(), cx.target());
            if press.id != PointerId::Mouse && !has_inner_menu(cx.scene(), target, node) {
                open(press.window_position, cx);
            }
        });
        node.on_for(id, move |down: &KeyDown, cx| {
            let Some(menu) = cx.scene().typed::<Self>(id).filter(|_| !cx.is_handled()) else { return };
            if let Some(chosen) = cx.scene().node(menu).menu.chosen_by(down) {
                cx.scene().emit(id, chosen);
                cx.set_handled();
            } else if down.key == Key::ContextMenu || (down.key, down.modifiers) == (Key::F(10), Modifiers::SHIFT) {
                let target = cx.target();
                let mut focused = cx.scene().node_mut(target);
                open(focused.bounds().transform(&focused.to_window()).center(), cx);
            }
        });
    }

    fn event(&mut self, event: &Event, cx: &mut EventContext<'_>) {
        cx.unchanged();
        let id = cx.id();
        if let Some(chosen) = event.get() {
            self.menu.note(chosen as &MenuChosen<T>);
        } else if let Some(&OpenAt(at)) = event.get() {
            cx.set_handled();
            let scene = cx.scene();
            if let Some(node) = scene.node(id).parent().filter(|_| !self.menu.entries.is_empty())
                && let Some(point) = scene.node_mut(node).point_from_window(at)
            {
                MenuList::open(scene, self.menu.clone(), Popup::new().upright().at(point).gap(2.0), node, id);
            }
        }
    }

    fn type_name(&self) -> &'static str {
        TYPE_NAME
    }
}

const TYPE_NAME: &str = "ContextMenu";

/// Whether a node from `target` up to just below `top` has a context menu of its own.
fn has_inner_menu(scene: &Scene, target: NodeId, top: NodeId) -> bool {
    let route = std::iter::once(target).chain(scene.node(target).ancestors()).take_while(|&node| node != top);
    route.flat_map(|node| scene.node(node).children()).any(|child| scene.node(child).type_name() == TYPE_NAME)
}
