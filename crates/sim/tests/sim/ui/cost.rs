use dotglade_sim::{Hidden, SpriteFill, Text};

use super::*;

/// 5,000 buttons and their labels, drawn once.
fn buttons() -> (Page, Vec<(Entity, Entity)>) {
    let mut page = Page::new(640.0, 360.0, 1.0);
    let (root, mut buttons) = (page.world.spawn(UiNode::filling()), Vec::new());
    for row in 0..50 {
        let row = page.child(root, boxed(0.0, 7.0 * row as f32, 600.0, 7.0));
        for place in 0..100 {
            let button = page.child(row, (boxed(6.0 * place as f32, 0.0, 6.0, 7.0), plain()));
            let text = Text::new(format!("{place:02}")).with_size(8.0);
            buttons.push((button, page.child(button, (UiNode::filling(), text))));
        }
    }
    assert_eq!(page.update(), UiCounters { nodes_laid_out: 10_051, texts_shaped: 5000 });
    page.take_changed();
    (page, buttons)
}

impl Page {
    /// How many quads the renderer would upload.
    fn take_changed(&mut self) -> usize {
        self.ui.drawn().0.changed.drain(..).map(|range| range.len()).sum()
    }
}

#[test]
fn a_still_ui_costs_nothing_and_is_one_run() {
    let (mut page, _) = buttons();
    page.ui.animate(&mut page.world, 0.1);
    let since = page.world.checkpoint();
    let ship = page.world.spawn(());
    page.child(ship, Hidden);
    let frame = || {
        page.ui.animate(&mut page.world, 0.1);
        assert_eq!(page.update(), UiCounters::default());
    };
    assert_eq!(allocation_counter::measure(frame).count_total, 0);
    assert_eq!((page.take_changed(), page.ui.drawn().0.runs.len()), (0, 1));
    assert_eq!(page.world.column::<UiRect>().touched_since(since).count(), 0);
}

#[test]
fn one_changed_label_is_all_that_is_laid_out_and_written() {
    let (mut page, buttons) = buttons();
    for text in ["71", "1234", "", "5"] {
        page.edit::<Text>(buttons[2500].1).text = text.into();
        assert_eq!(page.update(), UiCounters { nodes_laid_out: 1, texts_shaped: 1 });
        assert!((1..=4).contains(&page.take_changed()));
    }
}

#[test]
fn colours_fills_and_reveals_lay_nothing_out() {
    let (mut page, buttons) = buttons();
    let (button, label) = buttons[77];
    *page.edit(button) = Sprite::solid(RED).with_fill(SpriteFill::Horizontal, 0.5);
    *page.edit(label) = page.edit::<Text>(label).clone().with_color(BLUE).with_reveal(1.0);
    page.edit::<UiNode>(button).opacity = 0.5;
    page.edit::<UiNode>(buttons[5].0);
    assert_eq!(page.update(), UiCounters::default());
    assert_eq!(page.take_changed(), 3);
}

#[test]
fn hiding_showing_and_spawning_leave_the_other_quads_alone() {
    let (mut page, buttons) = buttons();
    page.world.insert(buttons[9].0, Hidden);
    assert_eq!((page.update(), page.take_changed()), (UiCounters::default(), 3));
    page.world.remove::<Hidden>(buttons[9].0);
    assert_eq!(page.update(), UiCounters { nodes_laid_out: 2, texts_shaped: 0 });
    assert_eq!(page.take_changed(), 3);
    let written = (0..20).map(|_| {
        page.child(buttons[3].0, (UiNode::filling(), plain()));
        assert_eq!(page.update().nodes_laid_out, 1);
        page.take_changed()
    });
    assert_eq!(written.filter(|&quads| quads > 1).count(), 1, "room is made once");
}

#[test]
fn the_list_of_changes_stays_short_when_nobody_empties_it() {
    let (mut page, buttons) = buttons();
    for (turn, &(button, _)) in buttons.iter().cycle().step_by(7).take(20_000).enumerate() {
        page.edit::<Sprite>(button).color = Color::hex(turn as u32);
        page.update();
        assert!(page.ui.drawn().0.changed.len() <= 1024);
    }
}

#[test]
fn only_another_image_breaks_a_run() {
    let mut page = Page::new(64.0, 64.0, 1.0);
    page.add_image("a.png", 4, 4);
    page.add_image("b.png", 4, 4);
    for path in ["a.png", "a.png", "b.png", "b.png"] {
        page.world.spawn((UiNode::default(), plain(), Text::new("x")));
        page.world.spawn((UiNode::default(), Sprite::new(path)));
    }
    page.update();
    assert_eq!(page.ui.drawn().0.runs.len(), 2);
}
