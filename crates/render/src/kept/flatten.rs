//! Lists what a small subtree paints, in order, so that it can share its parent's quads.

use glam::DAffine2;
use smallvec::SmallVec;
use thumbtack_paint::{Item, Rect};
use thumbtack_tree::{
    Effects,
    drawing::{DrawnNode, Order},
};

use crate::geometry::EVERYTHING;

/// A subtree of more nodes than this is a space of its own.
pub const NODE_LIMIT: usize = 32;
/// So is one of more quads than this, roughly.
const WEIGHT_LIMIT: usize = 256;

/// One item to draw.
pub struct Piece<'a> {
    pub item: &'a Item,
    pub to_space: DAffine2,
    pub opacity: f32,
    pub snaps: bool,
}

impl Piece<'_> {
    #[inline]
    pub fn reach(&self) -> Rect {
        self.item.bounds().transform(&self.to_space)
    }
}

#[derive(Default)]
pub struct Pieces<'a> {
    pub list: Vec<Piece<'a>>,
    /// About how many quads they make.
    pub weight: usize,
    /// Whether anything was decided by measuring gaps in pixels.
    pub measured_gaps: bool,
}

impl<'a> Pieces<'a> {
    pub fn clear(&mut self) {
        self.list.clear();
        (self.weight, self.measured_gaps) = (0, false);
    }

    /// Adds what a space's own node paints within `interest`.
    pub fn add_own_paint(&mut self, node: DrawnNode<'a>, interest: Rect) {
        self.add_items(node, &DAffine2::IDENTITY, true, |piece| piece.reach().overlaps(interest));
    }

    /// Adds a whole subtree, unless it must be a space. Ink within `gap` of other ink may share its pixels.
    #[inline]
    pub fn add_subtree(&mut self, node: DrawnNode<'a>, gap: f64) -> bool {
        let (count, weight) = (self.list.len(), self.weight);
        let mut room = Room { nodes: NODE_LIMIT, weight: weight + WEIGHT_LIMIT, gap };
        let fits = self.add_node(node, node.to_parent(), true, &mut room).is_some();
        if !fits {
            self.list.truncate(count);
            self.weight = weight;
        }
        fits
    }

    /// Recursion is at most [`NODE_LIMIT`] deep.
    #[inline]
    fn add_node(&mut self, node: DrawnNode<'a>, to_space: DAffine2, snaps: bool, room: &mut Room) -> Option<()> {
        room.nodes = room.nodes.checked_sub(1).filter(|left| *left >= node.child_count())?;
        let opacity = node.effects().map_or(Some(1.0), only_opacity)?;
        if node.clip().is_some() || node.scrolls() || node.display_list().items().len() > WEIGHT_LIMIT {
            return None;
        }
        let (first, snaps) = (self.list.len(), snaps && node.allows_snapping());
        if node.child_count() == 0 {
            self.add_items(node, &to_space, snaps, |_| true);
        } else {
            self.add_family(node, to_space, snaps, room)?;
        }
        if opacity < 1.0 {
            self.fade(first, opacity, room.gap)?;
        }
        (self.weight <= room.weight).then_some(())
    }

    fn add_family(&mut self, node: DrawnNode<'a>, to_space: DAffine2, snaps: bool, room: &mut Room) -> Option<()> {
        let mut family: SmallVec<[_; 8]> = smallvec::smallvec![(Order::OWN_PAINT, node.id())];
        node.children_in(EVERYTHING, |order, id, _| family.push((order, id)));
        family.sort_unstable_by_key(|entry| entry.0);
        for (order, id) in family {
            if order == Order::OWN_PAINT {
                self.add_items(node, &to_space, snaps, |_| true);
            } else {
                let child = node.other(id)?;
                self.add_node(child, to_space * child.to_parent(), snaps, room)?;
            }
        }
        Some(())
    }

    #[inline]
    fn add_items(&mut self, node: DrawnNode<'a>, to_space: &DAffine2, snaps: bool, keep: impl Fn(&Piece<'a>) -> bool) {
        let mut item_to_space = *to_space;
        for item in node.display_list().items() {
            let weight = match item {
                Item::Transform(transform) => {
                    item_to_space = *to_space * *transform;
                    continue;
                }
                Item::Glyphs { run, .. } => run.glyphs().len(),
                Item::Triangles { triangles, .. } => triangles.iter().len(),
                _ => 1,
            };
            let piece = Piece { item, to_space: item_to_space, opacity: 1.0, snaps };
            if keep(&piece) {
                self.list.push(piece);
                self.weight += weight;
            }
        }
    }

    /// Fading pieces one by one equals fading them as a picture only if no two share a pixel.
    fn fade(&mut self, first: usize, opacity: f32, gap: f64) -> Option<()> {
        let pieces = &mut self.list[first..];
        self.measured_gaps |= pieces.len() > 1;
        let mut seen: SmallVec<[Rect; 8]> = SmallVec::new();
        for piece in pieces {
            let reach = piece.reach();
            let may_overlap_itself = matches!(piece.item, Item::Triangles { .. });
            if opacity > 0.0
                && (may_overlap_itself || seen.len() == NODE_LIMIT || seen.iter().any(|other| other.overlaps(reach)))
            {
                return None;
            }
            seen.push(reach.inflate(gap));
            piece.opacity *= opacity;
        }
        Some(())
    }
}

struct Room {
    nodes: usize,
    weight: usize,
    gap: f64,
}

fn only_opacity(effects: &Effects) -> Option<f32> {
    let mut others = effects.clone();
    others.opacity = 1.0;
    (others == Effects::NONE).then_some(effects.opacity as f32)
}
