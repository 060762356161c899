use proptest::prelude::*;
use rand::RngExt;

use super::*;
use crate::automata::engine::{Cells, Run};
use crate::base::geometry::{Size, Symmetry, Topology};
use crate::formats::apgcode::Apgcode;
use crate::formats::pattern::{CLASSICS, Pattern, Placement};
use crate::formats::species::{commonest, tally};
use crate::testing::strategies::seeded;
use crate::world::random;

const PULSAR: &str = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401";

fn read(text: &str) -> Universe {
    Pattern::read(text).unwrap().place(Placement::default()).unwrap()
}

fn classic(name: &str) -> Universe {
    read(CLASSICS.iter().find(|it| it.0 == name).unwrap().1)
}

fn cells(universe: &Universe) -> Vec<Point> {
    let mut cells = Vec::new();
    universe.each_run(&mut |run| cells.extend(run.area().points()));
    cells
}

fn run(mut universe: Universe, generations: u32) -> Universe {
    for _ in 0..generations {
        universe.step();
    }
    universe
}

fn empty(rule: &str, topology: Topology, side: u32) -> Universe {
    Universe::new(topology, Size::new(side, side), &rule.parse().unwrap(), 0)
}

fn put(universe: &mut Universe, code: &str, x: i64, y: i64) {
    let code: Apgcode = code.parse().unwrap();
    for cell in code.cells() {
        universe.set(cell + Point::new(x, y), 1);
    }
}

fn objects(universe: &Universe) -> Vec<Object> {
    Census::take(universe).unwrap().into_objects()
}

/// The census as text, such as "2 block, 1 glider, 5 unsettled".
fn count(universe: &Universe) -> String {
    let census = Census::take(universe).unwrap();
    let unsettled =
        Some(census.unsettled()).filter(|&it| it > 0).map(|it| format!("{it} unsettled"));
    let counts = tally(census.into_objects().iter().map(Object::species));
    let counts = counts
        .iter()
        .map(|(code, count)| format!("{count} {}", code.name().unwrap_or(code.as_str())));
    counts.chain(unsettled).collect::<Vec<_>>().join(", ")
}

#[test]
fn objects_that_merely_stand_close_are_counted_apart() {
    assert_eq!(count(&read("OO.OO\nOO.OO")), "2 block");
    assert_eq!(count(&run(read("OOO\n.O."), 20)), "4 blinker");
    assert_eq!(count(&run(read("OOOOOOO"), 20)), "4 beehive");
}

#[test]
fn parts_that_need_each_other_are_one_object() {
    assert_eq!(count(&read("OO..\nO..O\n..OO")), "1 aircraft carrier");
    assert_eq!(count(&read("OO..\nO...\n...O\n..OO")), "1 beacon");
    for generation in 0..30 {
        assert_eq!(count(&run(classic("hwss"), generation)), "1 heavyweight spaceship");
        let shuttle = objects(&run(classic("queen-bee-shuttle"), generation));
        assert_eq!(shuttle.iter().map(Object::period).collect::<Vec<_>>(), [30]);
    }
}

#[test]
fn every_named_or_counted_species_is_recognised_as_itself_in_any_phase() {
    let names = include_str!("../../../assets/species/names.csv").lines().skip(1);
    let named = names.map(|line| line.split(',').next().unwrap().parse().unwrap());
    for (number, code) in named.chain(commonest()).enumerate() {
        let mut universe = empty("life", Topology::Infinite, 0);
        let symmetry = Symmetry::all().nth(number % 8).unwrap();
        for cell in code.cells() {
            universe.set(symmetry.apply(cell), 1);
        }
        let found = objects(&run(universe, number as u32 % 7));
        assert_eq!(found.iter().map(Object::species).collect::<Vec<_>>(), [&code]);
    }
}

#[test]
fn the_r_pentomino_ends_as_it_is_known_to() {
    assert_eq!(count(&classic("r-pentomino")), "5 unsettled");
    assert_eq!(
        count(&run(classic("r-pentomino"), 1_103)),
        "8 block, 6 glider, 4 blinker, 4 beehive, 1 boat, 1 ship, 1 loaf"
    );
}

#[test]
fn a_guns_gliders_are_counted_and_the_gun_is_not() {
    let counted = count(&run(classic("gosper-gun"), 600));
    assert!(counted.starts_with("20 glider"), "{counted}");
    assert!(counted.ends_with("unsettled"), "{counted}");
}

#[test]
fn an_object_is_whole_across_the_seams_of_a_torus() {
    for (x, y) in [(-6, 10), (10, -6), (-3, -9), (57, 57)] {
        let mut torus = empty("life", Topology::TORUS, 70);
        put(&mut torus, PULSAR, x, y);
        assert_eq!(count(&torus), "1 pulsar");
    }
    let mut small = empty("life", Topology::TORUS, 8);
    put(&mut small, "xq4_153", 0, 0);
    for generation in 0..32 {
        assert_eq!(count(&run(small.clone(), generation)), "1 glider");
    }
}

#[test]
fn what_only_a_boards_edges_hold_together_is_not_counted() {
    let mut ring = empty("life", Topology::TORUS, 6);
    for y in [0, 2, 4] {
        ring.paint(Run { start: Point::new(0, y), length: 6, state: 1 });
    }
    assert_eq!(count(&ring), "18 unsettled");
    assert_eq!(count(&read("[[1,1,1,0,0,1,1],[0,0,0,0,0,1,1]]")), "1 block, 3 unsettled");
}

#[test]
fn a_ship_counts_until_it_is_about_to_strike() {
    let mut universe = read("bo$2bo$3o12$13b2o$13b2o!");
    assert_eq!(count(&universe), "1 glider, 1 block");
    let found = objects(&universe);
    assert_eq!(found.iter().filter_map(Object::heading).collect::<Vec<_>>(), ["south-east"]);
    universe = run(universe, 32);
    assert_eq!(count(&universe), "9 unsettled");
}

#[test]
fn a_long_ship_is_whole_when_its_sparks_are_far_behind_it() {
    let cordership = "xq96_yzweaa270so80gkue8zyzy16621yb66zyzy7g8gyeggzypgbp16y9oo01221yd11zyq16a1p\
        7xo4ozyfgy88g9y11yg4ario8ggzyb79832p62kggwk8ykgy61111zyg111ggyn270reoz0u2ewggya1221yq33z115s\
        c431y6ccz0osoey42596ydg8c8zx1yr1327566zy2ooyd8s2cozyo3dfzya66";
    for generation in (0..96).step_by(6) {
        assert_eq!(count(&run(read(cordership), generation)), format!("1 {cordership}"));
    }
}

#[test]
fn oscillators_side_by_side_are_found_though_together_they_take_too_long_to_repeat() {
    let shuttle = classic("twin-bees-shuttle");
    let mut closest = 0;
    for gap in 0..8 {
        let mut both = shuttle.clone();
        put(&mut both, "xp15_4r4z4r4", shuttle.bounds().right + gap, 0);
        if objects(&both).iter().map(Object::period).sum::<u32>() == 46 + 15 {
            break;
        }
        closest += 1;
    }
    // Any closer, and the pentadecathlon, which swells by three cells, touches the shuttle's block.
    assert!(closest <= 4, "{closest}");
}

#[test]
fn other_rules_have_their_own_objects_or_say_why_they_have_none() {
    assert_eq!(count(&read("x = 0, y = 0, rule = seeds\no$bo$bo$o!")), "1 xq1_69");
    assert_eq!(count(&read("x = 0, y = 0, rule = B3/S023\no3bo!")), "2 xs1_1");
    for (rule, reason) in [
        ("brians-brain", "two states"),
        ("hexlife", "hexagons"),
        (&format!("MAP{}", "Q".repeat(86)), "directions"),
    ] {
        let message = Recogniser::new(&rule.parse().unwrap()).err().unwrap();
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn an_object_keeps_its_key_through_its_phases_and_round_a_torus() {
    let mut torus = empty("life", Topology::TORUS, 90);
    put(&mut torus, "xq4_6frc", 60, 0);
    put(&mut torus, "xp15_4r4z4r4", -4, 40);
    put(&mut torus, "xp15_4r4z4r4", 30, 40);
    let keys = |universe: &Universe| -> std::collections::BTreeSet<u32> {
        objects(universe).iter().map(|it| it.key).collect()
    };
    assert_eq!(keys(&torus).len(), 3);
    for generations in [1, 2, 7, 33, 401] {
        assert_eq!(keys(&run(torus.clone(), generations)), keys(&torus));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn what_is_counted_is_there_once_and_goes_on_as_foretold(
        rule in prop::sample::select(&[
            "life", "life", "highlife", "tlife", "day-and-night", "B36/S125", "B2/S013V",
            "B017/S1", "B013568/S01", "B0123478/S34678",
        ][..]),
        topology in prop::sample::select(&[Topology::TORUS, Topology::Finite(Edges::Dead), Topology::Infinite][..]),
        side in 32..90u32,
        generations in 0..400u32,
        seed: u64,
    ) {
        let (mut universe, mut rng) = (empty(rule, topology, side), random::rng(seed, 0));
        for cell in Rect::from(Size::new(side, side)).points() {
            if rng.random_bool(0.3) {
                universe.set(cell, 1);
            }
        }
        let mut universe = run(universe, if topology == Topology::Infinite { generations / 8 } else { generations });
        let census = Census::take(&universe).unwrap();
        if census.generation > universe.generation() {
            universe.step();
        }
        let (unsettled, objects) = (census.unsettled(), census.into_objects());
        let counted = objects.iter().flat_map(|it| it.cells_at(universe.generation())).count();
        prop_assert_eq!(counted as u64 + unsettled, cells(&universe).len() as u64);
        for elapsed in 0..=16 {
            for object in &objects {
                // Near a dead edge, a ship is only checked to survive for one period.
                let may_have_struck = object.is_ship() && topology != Topology::TORUS && elapsed > object.period();
                prop_assert!(object.is_in(&universe) || may_have_struck, "{}", object.species());
            }
            universe.step();
        }
    }
}
