//! What keeps threads that share a column apart.

use dotglade_ecs::workers::share_out;
use dotglade_ecs::{Component, IndexSet, World};

struct Number(usize);

impl Component for Number {}

const PAGES: usize = 8;
const EVEN: u64 = 0x5555_5555_5555_5555;

/// Each entity has its index, and the even ones are lent.
fn numbered() -> (World, IndexSet) {
    let (mut world, mut lent) = (World::new(), IndexSet::default());
    (0..PAGES * 64).for_each(|index| _ = world.spawn(Number(index)));
    (0..PAGES).for_each(|page| lent.insert_page(page, EVEN));
    (world, lent)
}

#[test]
fn a_part_cannot_read_what_may_be_written_meanwhile() {
    let (mut world, lent) = numbered();
    world.edit_column::<Number>(|_, mut numbers| {
        let mut part = numbers.split(&lent, 2).nth(1).unwrap();
        let (own, others) = part.open(3);
        let readable = [1, 2, 3, 4].map(|page| others.page(page).occupied());
        assert_eq!(readable, [!EVEN, u64::MAX, !EVEN, !EVEN]);
        let taken = own.update(0xff, |slot, _, updated| {
            let readable = (0..70).filter(|&slot| updated.get(slot).is_some());
            assert!(readable.eq([0, 4].into_iter().filter(|&before| before < slot)));
            slot != 2
        });
        assert_eq!(taken, 0b0101_0001);
    });
}

#[test]
fn threads_write_each_lent_slot_once() {
    let (mut world, lent) = numbered();
    world.edit_column::<Number>(|_, mut numbers| {
        share_out(numbers.split(&lent, 1).take(PAGES), |mut part| {
            let page = part.pages().start;
            let (own, others) = part.open(page);
            own.update(u64::MAX, |slot, number, _| {
                number.0 += others.page((page + 1) % PAGES).get(slot + 1).unwrap().0;
                true
            });
        });
    });
    for (index, number) in world.column::<Number>().iter() {
        let added = if index % 2 == 0 { (index + 65) % (PAGES * 64) } else { 0 };
        assert_eq!(number.0, index + added);
    }
}

#[test]
#[should_panic = "contains"]
fn a_part_cannot_open_anothers_page() {
    let (mut world, lent) = numbered();
    world.edit_column::<Number>(|_, mut numbers| {
        _ = numbers.split(&lent, 2).next().unwrap().open(2)
    });
}
