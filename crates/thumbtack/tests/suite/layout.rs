//! Containers with real text, scrolling and input. The tree crate tests the algorithms.

use thumbtack::{drawing::Reader, prelude::*};

const TEXT: &str = "Sphinx of black quartz, judge my vow";

/// Runs a test in a plain scene, and under a turned, scaled parent with y up.
fn under_each_parent(test: impl Fn(&mut Scene, NodeId)) {
    for turned in [false, true] {
        let mut scene = Scene::new([800.0, 600.0]);
        let mut parent = scene.add(Scene::ROOT, Group);
        parent.set_size([300.0, 200.0]).dock(Anchors::CENTER);
        if turned {
            parent.set_y_axis(YAxis::Up).set_rotation(0.6).set_scale_xy([1.4, 0.8]);
        }
        let parent = parent.handle().id();
        test(&mut scene, parent);
        assert_eq!(scene.take_problems(), []);
    }
}

fn text_size(text: &str, width: Option<f64>) -> DVec2 {
    TextLayout::new(text, TextStyle::new()).measure(width)
}

#[track_caller]
fn assert_near(found: DVec2, expected: DVec2) {
    assert!(found.abs_diff_eq(expected, 1e-3), "{found} is not {expected}");
}

#[test]
fn a_card_is_as_tall_as_its_wrapped_text() {
    under_each_parent(|scene, parent| {
        let card = scene.add(parent, Panel::new()).set_layout(Flex::row().gap(10.0).padding(5.0)).handle();
        scene.add(card, Panel::new()).set_size([30.0, 4.0]);
        let label = scene.add(card, Label::new(TEXT)).handle();
        assert_near(scene.node_mut(card).size(), text_size(TEXT, None) + DVec2::new(50.0, 10.0));
        assert_eq!(scene.node(label).text_layout().line_count(None), 1);

        let wrapped = text_size(TEXT, Some(100.0)).y;
        assert!(wrapped > 2.0 * text_size(TEXT, None).y);
        assert_near(scene.node_mut(card).set_width(150.0).size(), DVec2::new(150.0, wrapped + 10.0));
    });
}

#[test]
fn a_label_shrinks_to_its_longest_word_unless_it_does_not_wrap_or_may_be_cut() {
    under_each_parent(|scene, parent| {
        let text = "an extraordinary cat";
        for (label, least) in [
            (Label::new(text), text_size("extraordinary", None).x),
            (Label::new(text).wrap(false), text_size(text, None).x),
            (Label::new(text).max_lines(1), 30.0),
        ] {
            let row = scene.add(parent, Group).set_layout(Flex::row()).set_width(30.0).handle();
            let width = scene.add(row, label).size().x;
            assert!((width - least).abs() < 0.01, "{width} is not {least}");
        }
    });
}

#[test]
fn labels_of_two_sizes_share_a_baseline() {
    under_each_parent(|scene, parent| {
        let row = scene.add(parent, Group).set_layout(Flex::row().align(Align::Baseline)).handle();
        let labels = [12.0, 40.0].map(|size| scene.add(row, Label::new("Ag").size(size)).handle());
        let [small, large] =
            labels.map(|label| scene.node_mut(label).frame().min.y + scene.node(label).text_layout().baseline(None));
        assert!((small - large).abs() < 1e-3, "{small} is not {large}");
    });
}

#[test]
fn items_take_hits_where_they_were_put() {
    under_each_parent(|scene, parent| {
        let layout = Grid::columns([Track::Share(1.0); 3]).gap(6.0);
        let grid = scene.add(parent, Group).set_layout(layout).dock(Anchors::STRETCH).handle();
        let cells = [(); 6].map(|()| scene.add(grid, Panel::new().fill(Color::BLACK)).handle().id());
        let to_window = scene.node_mut(grid).to_window();
        for (point, expected) in
            [([50.0, 50.0], Some(cells[0])), ([250.0, 150.0], Some(cells[5])), ([99.0, 50.0], None)]
        {
            assert_eq!(scene.hit_test(to_window.transform_point2(point.into())), expected);
        }
    });
}

#[test]
fn a_scroll_view_scrolls_over_a_column_as_it_grows_and_shrinks() {
    under_each_parent(|scene, parent| {
        for nested in [false, true] {
            let view = scene.add(parent, ScrollView::vertical()).dock(Anchors::STRETCH).handle();
            let mut column = scene.node(view).content();
            if nested {
                column = scene.add(column, Group).dock(Anchors::STRETCH_TOP).handle().id();
            }
            scene.node_mut(column).set_layout(Flex::column().gap(10.0).padding(20.0));
            let rows = [(); 10].map(|()| scene.add(column, Panel::new()).set_height(50.0).handle());
            assert_near(scene.node_mut(view).viewport().content.size(), DVec2::new(300.0, 630.0));
            assert_near(scene.node_mut(rows[9]).size(), DVec2::new(260.0, 50.0));
            scene.node_mut(rows[3]).set_visible(false);
            assert_near(scene.node_mut(view).viewport().content.size(), DVec2::new(300.0, 570.0));
        }
    });
}

#[test]
fn a_new_colour_or_letter_in_a_large_form_lays_out_a_handful_of_nodes() {
    under_each_parent(|scene, parent| {
        let view = scene.add(parent, ScrollView::vertical()).dock(Anchors::STRETCH).handle();
        let column = scene.node(view).content();
        scene.node_mut(column).set_layout(Flex::column().gap(4.0));
        let mut add_row = |index: usize| {
            let row = scene.add(column, Group).set_layout(Flex::row().gap(8.0)).handle();
            scene.add(row, Label::new(format!("Field {index}"))).set_width(80.0);
            let field = scene.add(row, Panel::new()).set_layout(Flex::row().padding(6.0)).set_width(150.0).handle();
            (field, scene.add(field, Label::new("ab")).handle())
        };
        let (field, text) = (0..1000).map(&mut add_row).collect::<Vec<_>>()[500];
        let mut reader = Reader::default();
        reader.read(scene);

        scene.node_mut(field).set_fill(Color::BLACK);
        let work = reader.read(scene).0;
        assert_eq!((work.nodes_laid_out, work.nodes_measured, work.items_arranged, work.nodes_painted), (1, 0, 0, 1));

        scene.node_mut(text).set_text("abc");
        let work = reader.read(scene).0;
        assert!(work.nodes_laid_out <= 5 && work.items_arranged <= 20, "{work:?}");
    });
}
