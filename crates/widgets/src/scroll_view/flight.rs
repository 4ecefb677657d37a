//! The way from one view to another that looks shortest: out, across and in again. It is the path of van Wijk and
//! Nuij's "Smooth and efficient zooming and panning", with ρ² = 2.

use thumbtack_tree::{Easing, EasingCurve};

use super::Viewport;

const SECONDS_PER_LENGTH: f64 = 0.3;
const SECONDS: (f64, f64) = (0.4, 2.5);

#[derive(Clone, Copy, Debug)]
pub(super) struct Flight {
    least_zoom: f64,
    /// How far it goes, in breadths of the first view.
    distance: f64,
    /// Where it begins and ends on an arc whose highest point is at zero.
    arc: (f64, f64),
}

impl Flight {
    /// `None` for a view with no size.
    pub fn new(from: Viewport, to: Viewport, least_zoom: f64) -> Option<Self> {
        let (first, last) = (from.visible_rect(), to.visible_rect());
        let breadth = from.zoom / to.zoom;
        // A zoom on the spot is the limit of a very short way.
        let distance =
            (first.center().distance(last.center()) / first.size().max_element()).max(1e-6 * breadth.min(1.0));
        let (growth, span) = (breadth * breadth - 1.0, 4.0 * distance * distance);
        let arc =
            (-((growth + span) / (4.0 * distance)).asinh(), -((growth - span) / (4.0 * distance * breadth)).asinh());
        (from.size.max_element() > 0.0 && (arc.1 - arc.0).is_finite()).then_some(Self { least_zoom, distance, arc })
    }

    pub fn seconds(&self) -> f64 {
        (SECONDS_PER_LENGTH * (self.arc.1 - self.arc.0)).clamp(SECONDS.0, SECONDS.1)
    }

    /// The view after a share of the time.
    pub fn at(&self, from: Viewport, to: Viewport, share: f64) -> Viewport {
        let (start, end) = self.arc;
        let along = (end - start) * Easing::InOut(EasingCurve::Power(2.0)).at(share);
        let height = (start + along).cosh();
        let moved = along.sinh() / (2.0 * self.distance * height);
        let center = from.visible_rect().center().lerp(to.visible_rect().center(), moved);
        from.pinning(center, from.size / 2.0, (from.zoom * height / start.cosh()).max(self.least_zoom))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use thumbtack_paint::Rect;
    use thumbtack_tree::{Anchors, Scene};

    use crate::{ScrollView, Scrolling};

    /// What is in view at each frame of a flight.
    fn flight(from: Rect, to: Rect) -> Vec<Rect> {
        let mut scene = Scene::new([400.0, 400.0]);
        let view = ScrollView::new().content_rect([1e7, 1e7, 2e7, 2e7]).zoom_range(2e-5..=20.0);
        let view = scene.add(Scene::ROOT, view).dock(Anchors::STRETCH).handle();
        scene.node_mut(view).zoom_to_rect(from, false);
        scene.node_mut(view).fly_to(to);
        let mut seen = vec![scene.node_mut(view).viewport().visible_rect()];
        while scene.node(view).is_moving() {
            scene.advance_by(Duration::from_millis(16));
            seen.push(scene.node_mut(view).viewport().visible_rect());
        }
        seen
    }

    #[test]
    fn a_flight_never_loses_sight_of_the_last_frame_and_lands_on_its_rectangle() {
        let here = Rect::new(2e7, 2e7, 100.0, 100.0);
        let (far, around) = (here.translate([3e5, -1e5]), here.inflate(1e5));
        for (from, to) in [(here, far), (here, around), (around, here), (around, far)] {
            let seen = flight(from, to);
            for pair in seen.windows(2) {
                assert!(pair[0].contains(pair[1].center()), "it jumps from {:?} to {:?}", pair[0], pair[1]);
                assert!((pair[1].size().x / pair[0].size().x).ln().abs() < 0.3);
            }
            let last = seen[seen.len() - 1];
            assert!(last.min.distance(to.min) + last.max.distance(to.max) < 1e-3, "{last:?} is not {to:?}");
        }
        assert!(flight(here, far).iter().any(|view| view.encloses(here) && view.encloses(far)));
    }
}
