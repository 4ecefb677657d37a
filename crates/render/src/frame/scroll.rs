//! Copies what is already drawn when a large subtree has only moved by whole pixels.

use std::time::Duration;

use glam::{DAffine2, DVec2};
use thumbtack_paint::{BoxItem, Item, Rect};
use thumbtack_tree::{
    Clip, NodeId, Scene,
    drawing::{Change, ChangeKind, DrawnNode, Order},
};

use super::damage::Damage;
use crate::{
    geometry::{Drift, invert, scales},
    gpu::Resources,
    kept::{basis::Pose, clip::PixelBox, picture::Picture, region::around},
};

/// A copy moves the whole picture, so it pays only if it saves drawing this share of it.
const WORTHWHILE: f64 = 1.0 / 8.0;
/// With more things than this around the moving one, most of it would be drawn again anyway.
const OBSTACLE_LIMIT: usize = 32;

pub struct Scroll {
    node: NodeId,
    shift: DVec2,
    /// All the pixels that the move touches.
    touched: Rect,
    /// Those where the moving subtree is unclipped and over a plain ground.
    area: Rect,
    /// Other things there, which the copy would drag along.
    obstacles: Vec<Rect>,
}

impl Scroll {
    /// The scroll that saves the most, if any does. It must be looked for before the changes are followed.
    pub fn find(damage: &mut Damage<'_>, changes: &[Change]) -> Option<Self> {
        let picture = &damage.picture;
        if picture.has_backdrops || picture.next_refinement().is_some() || picture.is_all_damaged() {
            return None;
        }
        let moves = changes.iter().filter(|change| change.kind == ChangeKind::Moved && change.node != Scene::ROOT);
        let node = moves.max_by(|a, b| a.damage.area().total_cmp(&b.damage.area()))?.node;
        let before = damage.spaces.get(node)?.to_parent;
        let moved = changes.iter().filter(|change| change.node == node && change.kind == ChangeKind::Moved);
        let touched = moved.fold(Rect::NOTHING, |all, change| all.union(change.damage));
        let scroll = Self::trace(damage, DrawnNode::get(damage.scene, node)?, before, touched)?;
        (scroll.target().area() >= damage.picture.bounds().area() * WORTHWHILE).then_some(scroll)
    }

    /// Goes down from the root to the node, gathering clips and obstacles.
    fn trace(damage: &Damage<'_>, node: DrawnNode<'_>, before: DAffine2, touched: Rect) -> Option<Self> {
        let mut line: Vec<_> = std::iter::successors(Some(node), |node| node.parent()).collect();
        line.reverse();
        if line[0].id() != Scene::ROOT || line.iter().any(|node| node.effects().is_some() || !node.is_visible()) {
            return None;
        }
        let mut poses = vec![Pose { to_pixels: damage.to_pixels, snaps: true, moved_at: Duration::ZERO }];
        for node in &line {
            poses.push(poses.last()?.descend(*node, node.to_parent(), false));
        }
        let [.., parent, now] = poses[..] else { return None };
        let shift = Drift::between(&parent.descend(node, before, false).to_pixels, &now.to_pixels).whole_pixels()?;
        let touched = touched.transform(&parent.to_pixels).inflate(damage.padding + 0.5).round_out();
        let touched = touched.intersection(damage.picture.bounds());
        let mut scroll = Self { node: node.id(), shift, touched, area: touched, obstacles: Vec::new() };
        for (ancestor, pose) in line.iter().zip(&poses[1..]).take(line.len() - 1) {
            if let Some(clip) = ancestor.clip() {
                let Clip::Bounds(radii) = clip else { return None };
                let shape = PixelBox::new(ancestor.bounds(), *radii, pose.to_pixels, pose.snaps);
                scroll.touched = scroll.touched.intersection(shape.hull);
                scroll.area = scroll.area.intersection(shape.interior);
            }
        }
        let mut above = Vec::new();
        for (pair, pose) in line.windows(2).zip(&poses[1..]) {
            scroll.look_around(pair[0], pair[1].in_parent()?.0, pose, damage.padding, &mut above)?;
        }
        scroll.obstacles.append(&mut above);
        (scroll.obstacles.len() <= OBSTACLE_LIMIT).then_some(scroll)
    }

    /// Notes all that `parent` draws over the area, other than its child at `skipped`.
    fn look_around(
        &mut self,
        parent: DrawnNode<'_>,
        skipped: Order,
        pose: &Pose,
        padding: f64,
        above: &mut Vec<Rect>,
    ) -> Option<()> {
        let mut others = vec![(Order::OWN_PAINT, parent.id(), parent.display_list().bounds())];
        let area = self.area.inflate(padding).transform(&invert(pose.to_pixels)?);
        parent.children_in(area, |order, id, reach| others.push((order, id, reach)));
        others.retain(|other| other.0 != skipped && other.2.overlaps(area));
        others.sort_unstable_by_key(|other| other.0);
        for (order, id, reach) in Some(others).filter(|others| others.len() <= OBSTACLE_LIMIT)? {
            let other = parent.other(id)?;
            let own_pose =
                if order == Order::OWN_PAINT { *pose } else { pose.descend(other, other.to_parent(), false) };
            let is_plain = other.child_count() == 0 && other.effects().is_none() && other.clip().is_none();
            let items = other.display_list().items();
            let by_item =
                (order == Order::OWN_PAINT || is_plain) && !items.iter().any(|item| matches!(item, Item::Transform(_)));
            let pixels = |reach: Rect, pose: &Pose| reach.transform(&pose.to_pixels).inflate(padding + 1.0).round_out();
            if !by_item {
                if order < skipped { &mut self.obstacles } else { &mut *above }.push(pixels(reach, pose));
                continue;
            }
            for item in items {
                match item {
                    Item::Box(ground) if self.shrink_to(ground, &own_pose) => {
                        if order < skipped && ground.fill.a == 255 {
                            self.obstacles.clear();
                        }
                    }
                    _ if order < skipped => self.obstacles.push(pixels(item.bounds(), &own_pose)),
                    _ => above.push(pixels(item.bounds(), &own_pose)),
                }
            }
        }
        Some(())
    }

    /// If a box is of one colour over most of the area, shrinks the area to that part.
    fn shrink_to(&mut self, item: &BoxItem, pose: &Pose) -> bool {
        let interior = PixelBox::new(item.rect, item.radii, pose.to_pixels, pose.snaps).interior;
        let border = (f64::from(item.border_width) * scales(&pose.to_pixels).max_element()).ceil();
        let plain = self.area.intersection(interior.inflate(if border > 0.0 { -border - 1.0 } else { 0.0 }));
        let is_ground = item.source.is_none() && plain.area() >= 0.75 * self.area.area();
        if is_ground {
            self.area = plain;
        }
        is_ground
    }

    /// The pixels that the copy fills.
    fn target(&self) -> Rect {
        self.area.intersection(self.area.translate(self.shift))
    }

    /// Whether the copy takes care of this change's damage.
    pub fn explains(&self, change: &Change) -> bool {
        change.node == self.node && change.kind == ChangeKind::Moved
    }

    /// The node that moved, and the pixels that its move uncovers.
    pub fn uncovered(&self) -> Option<(NodeId, [Rect; 4])> {
        (self.shift != DVec2::ZERO).then(|| (self.node, around(self.touched, self.target())))
    }

    /// Plans the copy, and damages what it leaves wrong.
    pub fn apply(self, picture: &mut Picture, gpu: &mut Resources) {
        let target = self.target();
        let stale: Vec<Rect> = picture.damage.rects().iter().chain(&self.obstacles).copied().collect();
        if self.shift != DVec2::ZERO {
            picture.damage.add_around(self.touched, target);
            for rect in stale {
                picture.add_damage(rect.intersection(target));
                picture.add_damage(rect.translate(self.shift).intersection(target));
            }
        }
        if self.shift == DVec2::ZERO || picture.damage.encloses(target) {
            return;
        }
        // A texture cannot be copied onto itself, so the picture moves to its spare.
        let next = gpu.resized(&mut picture.spare, picture.texture.size);
        gpu.plan.copy(&picture.texture, &next, target.translate(-self.shift), self.shift);
        for rest in around(picture.bounds(), target).into_iter().filter(|rest| !picture.damage.encloses(*rest)) {
            gpu.plan.copy(&picture.texture, &next, rest, DVec2::ZERO);
        }
        picture.spare = Some(std::mem::replace(&mut picture.texture, next));
    }
}
