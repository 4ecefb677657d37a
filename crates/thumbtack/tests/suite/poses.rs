//! Runs a behaviour test plainly, and again under an awkward transform.

use thumbtack::prelude::*;

/// The size of the parent that [`in_every_pose`] gives a test.
pub const STAGE: [f64; 2] = [640.0, 480.0];

/// Runs `test` with a harness and a parent of size [`STAGE`] to add nodes to: once at the window's origin, and once
/// under a rotated, zoomed, y-up node. The parent's own y axis points down both times, so the same numbers work.
pub fn in_every_pose(mut test: impl FnMut(&mut Harness, NodeId)) {
    for is_turned in [false, true] {
        // A failing test shows its output, and so which pose it was in.
        println!("{}", if is_turned { "under a rotated, zoomed, y-up parent" } else { "untransformed" });
        let mut ui = Harness::new(if is_turned { [1300.0, 1300.0] } else { STAGE });
        let mut outer = ui.scene.add(Scene::ROOT, Group);
        outer.set_size(STAGE);
        if is_turned {
            outer.set_y_axis(YAxis::Up).dock(Anchors::CENTER).set_rotation(0.5).set_scale(1.5);
        }
        let outer = outer.handle();
        let stage = ui.scene.add(outer, Group).set_size(STAGE).set_y_axis(YAxis::Down).handle();
        test(&mut ui, stage.id());
    }
}
