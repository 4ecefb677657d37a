//! Random trees, against plain taffy and against themselves laid out from scratch.

use fastrand::Rng;
use taffy::{
    AlignContent, AlignItems, AvailableSpace, FlexDirection, FlexWrap, Size, Style, TaffyTree,
    style_helpers::{auto, fr, length, span},
};
use thumbtack_paint::YAxis;

use super::{containers::Stairs, *};
use crate::{Align, Anchors, AspectRatio, Flex, Grid, Justify, Track};

const ALIGNS: [(Align, AlignItems); 4] = [
    (Align::Stretch, AlignItems::STRETCH),
    (Align::Start, AlignItems::START),
    (Align::Center, AlignItems::CENTER),
    (Align::End, AlignItems::END),
];
const JUSTIFIES: [(Justify, AlignContent); 4] = [
    (Justify::Stretch, AlignContent::NORMAL),
    (Justify::Center, AlignContent::CENTER),
    (Justify::SpaceBetween, AlignContent::SPACE_BETWEEN),
    (Justify::SpaceEvenly, AlignContent::SPACE_EVENLY),
];

fn pick<T: Copy>(rng: &mut Rng, from: &[T]) -> T {
    from[rng.usize(..from.len())]
}

/// One container, in our terms and in taffy's.
fn random_layout(rng: &mut Rng) -> (Layout, Style) {
    let [gap, padding] = [rng.u8(..8), rng.u8(..8)].map(f64::from);
    let ((align, align_items), (justify, justify_content)) = (pick(rng, &ALIGNS), pick(rng, &JUSTIFIES));
    let style = Style { gap: length(gap), padding: length(padding), align_items, justify_content, ..Style::DEFAULT };
    let (flex, style) = match rng.u8(..5) {
        0 => {
            let grid = Grid::columns([Track::Auto, Track::Share(2.0), Track::Share(1.0)]);
            let grid_template_columns = vec![auto(), fr(2.0), fr(1.0)];
            let style = Style { display: taffy::Display::Grid, grid_template_columns, ..style };
            return (grid.gap(gap).padding(padding).align(align).justify(justify).into(), style);
        }
        1 => (Flex::row().wrap(), Style { flex_wrap: FlexWrap::Wrap, ..style }),
        2 => (Flex::row(), style),
        _ => (Flex::column(), Style { flex_direction: FlexDirection::Column, ..style }),
    };
    (flex.gap(gap).padding(padding).align(align).justify(justify).into(), style)
}

/// Where the top of a test's tree goes: for odd seeds, under a turned, scaled parent with y up.
fn stage(seed: u64) -> (Scene, NodeId) {
    let mut scene = Scene::new([800.0, 600.0]);
    let mut stage = scene.add(Scene::ROOT, Group);
    if seed % 2 == 1 {
        stage.set_y_axis(YAxis::Up).set_rotation(0.7).set_scale_xy([1.5, 0.6]);
    }
    let stage = stage.handle().id();
    (scene, stage)
}

#[test]
fn random_trees_match_plain_taffy() {
    for seed in 0..300 {
        let (mut rng, (mut scene, stage)) = (Rng::with_seed(seed), stage(seed));
        let mut taffy = TaffyTree::<Words>::new();
        taffy.disable_rounding();
        let (layout, style) = random_layout(&mut rng);
        let top = container(&mut scene, stage, layout);
        // Plain taffy lets a nested container overflow where CSS, and we, would narrow it. So a tree is either flat and
        // short of room, or nested with plenty.
        let (width, kinds) = if seed % 3 == 0 { (200.0, 1..3) } else { (6000.0, 0..3) };
        scene.node_mut(top).set_width(width);
        let root = taffy.new_leaf(Style { size: Size { width: length(width), height: auto() }, ..style }).unwrap();
        let (mut parents, mut pairs) = (vec![(top, root)], Vec::new());
        // Plain taffy takes an empty container for a leaf, so each gets a child at once.
        let mut empty = None;
        while pairs.len() < 14 || empty.is_some() {
            let (parent, taffy_parent) = empty.unwrap_or_else(|| pick(&mut rng, &parents));
            let (mut words, mut style) = (None, Style::DEFAULT);
            let kind = rng.u8(kinds.clone());
            let node = if kind == 0 {
                let layout;
                (layout, style) = random_layout(&mut rng);
                container(&mut scene, parent, layout)
            } else if kind == 1 {
                scene.add(parent, *words.insert(Words(rng.u32(1..4)))).handle().id()
            } else {
                let size = [rng.u8(5..50), rng.u8(5..50)].map(f64::from);
                (style.size, style.flex_shrink) = (Size { width: length(size[0]), height: length(size[1]) }, 0.0);
                sized(&mut scene, parent, size)
            };
            let (grow, margin, columns) = (f64::from(rng.u8(..3)), f64::from(rng.u8(..4)), rng.u16(1..3));
            scene.node_mut(node).set_grow(grow).set_margin(margin).set_grid_span([columns, 1]);
            (style.flex_grow, style.margin, style.grid_column.end) = (grow as f32, length(margin), span(columns));
            let twin = taffy.new_leaf(style).unwrap();
            taffy.set_node_context(twin, words).unwrap();
            taffy.add_child(taffy_parent, twin).unwrap();
            empty = (kind == 0).then_some((node, twin));
            parents.extend(empty);
            pairs.push((node, twin));
        }
        let measure = |inputs, _, words: Option<&mut Words>, style: &Style| {
            taffy::compute_leaf_layout(
                inputs,
                style,
                |_, _| 0.0,
                |known, room| {
                    let Some(words) = words else { return Size::ZERO };
                    let wanted = words.size_at(None).x as f32;
                    let width = known.width.unwrap_or(match room.width {
                        AvailableSpace::MinContent => 20.0,
                        AvailableSpace::MaxContent => wanted,
                        AvailableSpace::Definite(room) => room.clamp(20.0, wanted),
                    });
                    Size { width, height: words.size_at(Some(width.into())).y as f32 }
                },
            )
        };
        let room = Size { width: AvailableSpace::MaxContent, height: AvailableSpace::MaxContent };
        taffy.compute_layout_with_measure(root, room, measure).unwrap();
        for (index, (node, twin)) in pairs.into_iter().enumerate() {
            let taffy::Layout { location, size, .. } = *taffy.layout(twin).unwrap();
            let expected = [location.x, location.y, size.width, size.height].map(f64::from);
            let found = frame(&mut scene, node);
            let agree = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 0.01);
            assert!(agree, "seed {seed}, node {index}: {found:?} is not {expected:?}");
        }
    }
}

fn edit(scene: &mut Scene, nodes: &mut Vec<NodeId>, rng: &mut Rng) {
    let (id, other) = (pick(rng, nodes), pick(rng, nodes));
    let (number, flag, is_top) = (f64::from(rng.u8(..)), rng.bool(), id == nodes[0]);
    let mut node = scene.node_mut(id);
    match rng.u8(..24) {
        0..3 => nodes.push(container(scene, id, random_layout(rng).0)),
        3..7 => nodes.push(scene.add(id, Words(rng.u32(1..12))).handle().id()),
        7 => nodes.push(scene.add(id, Stairs).handle().id()),
        8 => _ = node.set_width(number),
        9 => _ = node.set_height(number),
        10 => _ = node.fit_content(flag, rng.bool()),
        11 => _ = node.set_grow(number % 3.0).set_margin(number % 5.0).set_flow_order(rng.i32(0..2)),
        12 => _ = node.set_max_width(flag.then_some(number)).set_min_height(rng.bool().then_some(number)),
        13 => _ = node.set_align_self(flag.then_some(Align::Baseline)),
        14 => _ = node.set_aspect_ratio(flag.then_some(AspectRatio::WidthControlsHeight(2.0))),
        15 if !is_top => _ = node.set_visible(flag || rng.bool()),
        16 if flag => _ = node.set_anchors(pick(rng, &[Anchors::STRETCH_MIDDLE, Anchors::CENTER])),
        16 => _ = node.set_in_flow(true),
        17 => _ = node.bring_to_front(),
        18 if !is_top => _ = scene.reparent(id, other),
        19 if !is_top && flag => {
            scene.remove(id);
            nodes.retain(|&node| scene.contains(node));
        }
        20 => _ = scene.node_mut(nodes[0]).set_anchors(Anchors::CENTER).set_width(number * 3.0),
        21 if scene.node(id).type_name() == "Group" && flag => _ = scene.node_mut(id).remove_layout(),
        21 if scene.node(id).type_name() == "Group" => _ = scene.node_mut(id).set_layout(random_layout(rng).0),
        _ => scene.typed::<Words>(id).into_iter().for_each(|words| scene.node_mut(words).0 = rng.u32(1..12)),
    }
}

#[test]
fn laying_out_after_each_edit_equals_laying_out_once() {
    // Each shown node's size, and its place if it is in a flow. Another may keep a position from `Stairs`.
    let play = |seed, steps, flushes: bool| {
        let (mut rng, (mut scene, stage)) = (Rng::with_seed(seed), stage(seed));
        let mut nodes = vec![container(&mut scene, stage, Flex::column())];
        for step in 0..steps {
            edit(&mut scene, &mut nodes, &mut rng);
            if flushes && (seed % 3 != 0 || step % 4 == 0) {
                work(&mut scene);
            }
        }
        work(&mut scene);
        assert_eq!(scene.take_problems(), []);
        nodes.retain(|&node| scene.node(node).ancestors().chain([node]).all(|above| scene.node(above).is_visible()));
        let geometry = |node: NodeId| {
            let slot = &scene.nodes[node.index];
            (slot.size, slot.flow_rect().map(|_| slot.to_parent()))
        };
        nodes.into_iter().map(geometry).collect::<Vec<_>>()
    };
    for seed in 0..300 {
        for steps in [15, 40, 80, 150] {
            assert_eq!(play(seed, steps, true), play(seed, steps, false), "seed {seed}, {steps} steps");
        }
    }
}
