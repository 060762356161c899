use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::automata::engine::{Cells, Universe};
use crate::automata::rule::Rule;
use crate::base::geometry::{Edges, Point, Size, Topology};
use crate::testing::strategies::seeded;

const GLIDERS: &[&str] = &[
    "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
    "Look what I found:\n\n  #N Glider\n  X=3,Y=3,RULE=b3 / s23\n  BO$2BO$\n\n3O! Nice, no?\nBye",
    "x = 1, y = 99\nbo$\n#C in between\n2\nbo$3o",
    "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
    "```\nx = 3, y = 3\nbx$2by$3o\n```",
    "x = 4, y = 3, rule = LifeHistory\nBC$2.ED$3A!",
    "bo$2bo$3o!",
    "A glider\nbo$2bo$3o!\nx = 1, y = 1\no!",
    "!Name: Glider\n!\n.O\n..O\nOOO\n",
    "The glider, by Guy\n  .*.\n  ..*\n  ***\n\nThanks for reading.",
    "#Life 1.05\n#D A glider\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***",
    "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n1 1",
    "1 0\n2 1\n0 2\n1 2\n2 2",
    "[M2] (golly 2.0)\n#R B3/S23\n$$..*$...*$.***$$$$\n4 0 0 0 1",
    "[M2]\n#R LifeHistory\n1 2 1 0 0\n1 0 0 3 0\n1 1 1 0 0\n1 5 0 0 0\n2 1 2 3 4",
    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$..\n#L A$3A",
    "[[0,1,0],[0,0,1],[1,1,1]]",
    "board = [\n [False, True, False],  # top\n [False, False, True],\n [True, True, True],\n]",
    "np.array([[0., 1., 0.],\n [0., 0., 1.],\n [1., 1., 1.]])",
    "[[0 1 0]\n [0 0 1]\n [1 1 1]]",
    "[0,1,0]\n[0,0,1]\n[1,1,1]",
    "My glider\n\n0;1;0\n0;0;1\n1;1;1\n",
    "\"0\",\"1\",\"0\"\n\"0\",\"0\",\"1\"\n\"1\",\"1\",\"1\"\n",
    "010\n001\n111",
];

/// Each cell as `(x, y, state)`, counted from the corner of the cells' bounds.
fn shape(runs: impl IntoIterator<Item = Run>, bounds: Rect) -> BTreeSet<(i64, i64, u8)> {
    let cells =
        |run: Run| run.area().points().map(move |point| (point - bounds.corner(), run.state));
    runs.into_iter().flat_map(cells).map(|(point, state)| (point.x, point.y, state)).collect()
}

fn read_shape(text: &str) -> BTreeSet<(i64, i64, u8)> {
    let pattern = Pattern::read(text).unwrap_or_else(|mistake| panic!("{text}: {mistake}"));
    shape(pattern.runs, pattern.bounds)
}

pub(super) fn runs(universe: &Universe) -> Vec<Run> {
    let mut runs = Vec::new();
    universe.each_run(&mut |run| runs.push(run));
    runs
}

#[test]
fn a_glider_is_the_same_however_it_is_written() {
    let glider = BTreeSet::from([(1, 0, 1), (2, 1, 1), (0, 2, 1), (1, 2, 1), (2, 2, 1)]);
    for text in GLIDERS {
        assert_eq!(read_shape(text), glider, "{text}");
    }
}

#[test]
fn a_blank_line_of_plaintext_is_a_row() {
    assert_eq!(read_shape("O\n\nO"), BTreeSet::from([(0, 0, 1), (0, 2, 1)]));
}

#[test]
fn what_is_no_pattern_gets_its_line_and_cause() {
    let bomb: String =
        (4..40).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    for (text, line, cause) in [
        ("", 1, "no pattern"),
        ("Dear Bob,\nlook at the moon!", 1, "starts no pattern"),
        ("boo!", 1, "starts no pattern"),
        ("It costs $5, ok!", 1, "starts no pattern"),
        ("x = 3, y = 3\nbo$2bo$3o\nsee you soon", 3, "is not RLE"),
        ("x = 3, y = 3\nbo$2bo$3o\nthanks", 3, "is not RLE"),
        ("x = 3, y = 3\nbo$2bo$3", 2, "cut short"),
        ("title\nx = 3, y = 3, rule = WireWorld\n3A!", 2, "WireWorld"),
        ("x = 3, y = 3\n.AB!", 2, "state 2"),
        ("x = 3, y = 3\n99999999999999999999999o!", 2, "the limit"),
        ("x = 3, y = 3\n40000001o!", 2, "over 40000000 cells"),
        (".O.\n.0O\nOOO", 2, "column 2"),
        (".O.\nand then\nOOO", 2, "not cells"),
        ("0 1 0\n0 1\n1 1 1", 2, "row 2 has 2 cells, but row 1 has 3"),
        ("[[0,1],\n[2,1]]", 2, "\"2\" is not a cell"),
        ("NaN,1,0\n0,0,1\n1,1,1", 1, "\"NaN\" is not a cell"),
        ("0,1,0\n0,0,1\n#DIV/0!,1,1", 3, "is not a cell"),
        ("[[0,10],[0,1]]", 1, "\"10\" is not a cell"),
        ("[[0,1],[1,1]", 1, "never closed"),
        ("[[0,1]]\n[[1,1]]", 2, "one list of rows"),
        ("#Life 1.06\n1 2\n3", 3, "two whole numbers"),
        ("#MCell 2.0\n#GAME Rules table\n#L A", 2, "Rules table"),
        ("[M2]\n*$\n4 0 0 0 2", 3, "node 2"),
        (&format!("[M2]\n*$\n{bomb}"), 38, "over 40000000 cells"),
    ] {
        let mistake = Pattern::read(text).expect_err(text);
        assert!(mistake.line == line, "{text}: {mistake}");
        assert!(mistake.message.contains(cause), "{text}: {mistake}");
    }
}

#[test]
fn a_pattern_is_centred_as_golly_centres_it_and_never_cut() {
    let glider = Pattern::read(GLIDERS[0]).unwrap();
    let on = |width, height| {
        glider.place(Placement { topology: None, size: Some(Size::new(width, height)) })
    };
    assert_eq!(on(10, 7).unwrap().bounds(), Rect::new(Point::new(4, 2), Size::new(3, 3)));
    assert!(on(2, 7).is_err_and(|message| message.contains("3x3, which does not fit on a 2x7")));
}

#[test]
fn a_name_loses_its_control_characters() {
    let pattern = Pattern::read("#N a\u{1b}[31mb\nx = 1, y = 1\no!").unwrap();
    assert_eq!(pattern.header.name.as_deref(), Some("a [31mb"));
}

pub(super) fn any_universe(rules: &'static [&str]) -> impl Strategy<Value = Universe> {
    let topologies = [Topology::TORUS, Topology::Finite(Edges::Dead), Topology::Infinite];
    let runs = prop::collection::vec((-80..150i64, -5..70i64, 1..90u32, any::<u16>()), 0..40);
    let choices = (prop::sample::select(rules), prop::sample::select(topologies.to_vec()));
    (choices, 1..150u32, 1..70u32, 0..9u64, runs).prop_map(
        |((rule, topology), width, height, generation, runs)| {
            let rule: Rule = rule.parse().unwrap();
            let mut universe = Universe::new(topology, Size::new(width, height), &rule, generation);
            for (x, y, length, state) in runs {
                let state = (state % rule.states()) as u8;
                universe.paint(Run { start: Point::new(x, y), length, state });
            }
            universe
        },
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn rle_brings_back_the_same_universe(before in any_universe(&["Life", "B03/S23", "/2/3", "1/2/256"])) {
        let text = rle::write(&before);
        let after = Pattern::read(&text).unwrap().place(Placement::default()).unwrap();
        prop_assert_eq!(runs(&after), runs(&before));
        prop_assert_eq!(after.grid(), before.grid());
        prop_assert_eq!(after.generation(), before.generation());
        prop_assert_eq!(after.rule().on_grid(None), before.rule().clone());
        prop_assert!(text.lines().all(|line| line.len() <= 70));
    }

    #[test]
    fn plaintext_and_matrices_bring_back_the_same_cells(universe in any_universe(&["Life", "Seeds"])) {
        let expected = shape(runs(&universe), universe.bounds());
        prop_assert_eq!(&read_shape(&plaintext::write(&universe).unwrap()), &expected);
        for example in ["[[0]]", "[[true]]", "0 1", "01", "0,1", "True False"] {
            let style = matrix::Style::of(example).unwrap();
            prop_assert_eq!(&read_shape(&matrix::write(&universe, style).unwrap()), &expected);
        }
    }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn a_mangled_file_is_read_or_refused_at_one_of_its_lines(
        text in prop::sample::select(GLIDERS),
        edits in prop::collection::vec((any::<prop::sample::Index>(), "[ -~\né…]|[0-9]{1,20}|"), 1..5),
    ) {
        let mut pieces: Vec<String> = text.chars().map(String::from).collect();
        for (index, replacement) in edits {
            *index.get_mut(&mut pieces) = replacement;
        }
        let text = pieces.concat();
        match Pattern::read(&text) {
            Ok(pattern) => prop_assert!(pattern.runs.iter().all(|run| pattern.bounds.encloses(run.area()))),
            Err(mistake) => prop_assert!((1..=text.lines().count().max(1)).contains(&mistake.line)),
        }
    }
}
