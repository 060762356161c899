//! The built-in patterns.

macro_rules! classics {
    ($($extension:literal: $($name:literal)*;)*) => {
        &[$($(($name, include_str!(concat!("../../../assets/patterns/", $name, $extension))),)*)*]
    };
}

pub const CLASSICS: &[(&str, &str)] = classics! {
    ".cells":
    "block" "beehive" "loaf" "boat" "eater" "blinker" "toad" "beacon" "pulsar" "octagon"
    "fumarole" "figure-eight" "galaxy" "tumbler" "pentadecathlon" "queen-bee-shuttle"
    "twin-bees-shuttle" "glider" "lwss" "mwss" "hwss" "schick-engine" "coe-ship" "dart"
    "canada-goose" "spider" "weekender" "loafer" "copperhead" "gosper-gun" "new-gun" "simkin-gun"
    "puffer-train" "blinker-puffer" "space-rake" "noahs-ark" "r-pentomino" "acorn" "rabbits"
    "diehard" "thunderbird" "pi-heptomino" "small-exploder" "exploder";
    ".rle": "sir-robin" "breeder" "spacefiller" "turing-machine";
};

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::automata::engine::{Cells, Universe};
    use crate::base::geometry::Point;
    use crate::formats::pattern::{Pattern, Placement};

    /// A known fact about a pattern. Distances are `(shorter, longer)`, whichever way it faces.
    enum Fact {
        /// The pattern's period, and how far it moves in one period.
        Repeats(u64, (i64, i64)),
        /// A gun's period. Each period adds a glider's five cells.
        Fires(u64),
        /// A puffer's period, and how far its front moves in one period while leaving cells behind.
        Puffs(u64, (i64, i64)),
        /// The generation at which the population becomes constant, and that population.
        Settles(usize, u64),
        /// The first generation at which only still lifes and blinkers are left.
        Rests(u64),
        /// The name of another pattern that this one turns into.
        Becomes(&'static str),
        /// A number of generations. Running twice as many adds over three times as many cells.
        GrowsQuadratically(u64),
        /// A number of generations after which nearly all cells are the same, though most move.
        Cycles(u64),
    }
    use Fact::*;

    fn fact(name: &str) -> Fact {
        let oscillates = |period| Repeats(period, (0, 0));
        match name {
            "block" | "beehive" | "loaf" | "boat" | "eater" => oscillates(1),
            "blinker" | "toad" | "beacon" => oscillates(2),
            "pulsar" => oscillates(3),
            "octagon" | "fumarole" => oscillates(5),
            "figure-eight" | "galaxy" => oscillates(8),
            "tumbler" => oscillates(14),
            "pentadecathlon" => oscillates(15),
            "queen-bee-shuttle" => oscillates(30),
            "twin-bees-shuttle" => oscillates(46),
            "glider" | "canada-goose" => Repeats(4, (1, 1)),
            "lwss" | "mwss" | "hwss" => Repeats(4, (0, 2)),
            "schick-engine" => Repeats(12, (0, 6)),
            "coe-ship" => Repeats(16, (0, 8)),
            "dart" => Repeats(3, (0, 1)),
            "spider" => Repeats(5, (0, 1)),
            "weekender" => Repeats(7, (0, 2)),
            "loafer" => Repeats(7, (0, 1)),
            "copperhead" => Repeats(10, (0, 1)),
            "sir-robin" => Repeats(6, (1, 2)),
            "breeder" => GrowsQuadratically(4_000),
            "spacefiller" => GrowsQuadratically(200),
            "turing-machine" => Cycles(11_040),
            "gosper-gun" => Fires(30),
            "new-gun" => Fires(46),
            "simkin-gun" => Fires(120),
            "puffer-train" => Puffs(140, (0, 70)),
            "blinker-puffer" => Puffs(8, (0, 4)),
            "space-rake" => Puffs(20, (0, 10)),
            "noahs-ark" => Puffs(1344, (112, 112)),
            "r-pentomino" => Settles(1_103, 116),
            "acorn" => Settles(5_206, 633),
            "rabbits" => Settles(17_331, 1_744),
            "diehard" => Settles(130, 0),
            "thunderbird" => Rests(243),
            "pi-heptomino" => Rests(173),
            "small-exploder" => {
                Becomes("6bo$5bobo$5bobo$6bo2$b2o7b2o$o2bo5bo2bo$b2o7b2o2$6bo$5bobo$5bobo$6bo!")
            }
            "exploder" => Becomes(include_str!("../../../assets/patterns/pulsar.cells")),
            _ => panic!("nothing is proved of {name}"),
        }
    }

    fn open(text: &str) -> Universe {
        Pattern::read(text).unwrap().place(Placement::default()).unwrap()
    }

    fn after(universe: &Universe, generations: u64) -> Universe {
        let mut later = universe.clone();
        for _ in 0..generations {
            later.step();
        }
        later
    }

    fn cells(universe: &Universe, origin: Point) -> HashSet<Point> {
        let mut cells = HashSet::new();
        universe.each_run(&mut |run| cells.extend(run.area().points().map(|cell| cell - origin)));
        cells
    }

    fn shape(universe: &Universe) -> HashSet<Point> {
        cells(universe, universe.bounds().corner())
    }

    #[test]
    fn every_classic_does_what_it_is_known_for() {
        for (name, text) in CLASSICS {
            let start = open(text);
            match fact(name) {
                Repeats(period, distance) => {
                    let first = (1..=period).find(|&it| shape(&after(&start, it)) == shape(&start));
                    let Point { x, y } =
                        after(&start, period).bounds().corner() - start.bounds().corner();
                    let moved = (x.abs().min(y.abs()), x.abs().max(y.abs()));
                    assert_eq!(first, Some(period), "{name}");
                    assert_eq!(moved, distance, "{name}");
                }
                Fires(period) => {
                    let early = after(&start, 5 * period);
                    let late = after(&start, 6 * period);
                    assert!(
                        cells(&early, Point::ORIGIN).is_subset(&cells(&late, Point::ORIGIN)),
                        "{name}"
                    );
                    assert_eq!(late.population(), early.population() + 5, "{name}");
                }
                Puffs(period, (short, long)) => {
                    let early = after(&start, 3 * period);
                    let late = after(&start, 4 * period);
                    let front = |universe: &Universe, origin: Point| {
                        let mut cells = cells(universe, origin);
                        cells.retain(|&cell| start.bounds().grown(8).contains(cell));
                        cells
                    };
                    let flies = crate::base::geometry::Symmetry::all().any(|symmetry| {
                        let step = symmetry.apply(Point::new(short, long));
                        let engine = front(&early, step.times(3));
                        engine.len() > 10 && engine == front(&late, step.times(4))
                    });
                    assert!(flies, "{name}");
                    assert!(late.population() > early.population(), "{name}");
                }
                Settles(generation, population) => {
                    let mut universe = start;
                    let step = |_| {
                        universe.step();
                        universe.population()
                    };
                    let populations: Vec<u64> = (0..generation + 100).map(step).collect();
                    let last_odd = populations.iter().rposition(|&it| it != population).unwrap();
                    assert_eq!(last_odd + 2, generation, "{name}");
                }
                Rests(generation) => {
                    let at = |generation| cells(&after(&start, generation), Point::ORIGIN);
                    assert_eq!(
                        (0..500).find(|&it| at(it) == at(it + 2)),
                        Some(generation),
                        "{name}"
                    );
                }
                GrowsQuadratically(generations) => {
                    let gain =
                        |generations| after(&start, generations).population() - start.population();
                    assert!(gain(2 * generations) > 3 * gain(generations), "{name}");
                }
                Cycles(period) => {
                    let first = cells(&start, Point::ORIGIN);
                    let changed = |generations| {
                        first
                            .symmetric_difference(&cells(
                                &after(&start, generations),
                                Point::ORIGIN,
                            ))
                            .count()
                    };
                    assert!(changed(period) < first.len() / 100, "{name}");
                    assert!(changed(7) > first.len() / 2, "{name}");
                }
                Becomes(other) => {
                    let becomes =
                        |generation| shape(&after(&start, generation)) == shape(&open(other));
                    assert!((60..63).any(becomes), "{name}");
                }
            }
        }
    }
}
