//! Nothing of weight in a text is dropped in silence.

use super::*;

const BODY: &str = "x = 3, y = 3\nbo$2bo$3o!";

#[track_caller]
fn warns(text: &str, line: usize, cause: &str) {
    let warning = read(text).warning().unwrap_or_default();
    assert!(warning.starts_with(&format!("line {line}: ")), "{text}: {warning}");
    assert!(warning.contains(cause), "{text}: {warning}");
}

#[test]
fn a_rule_that_a_comment_states_plainly_is_used() {
    for line in ["#C Rule: HighLife", "#C rule = 23/36", "#D Rulestring: B36/S23", "#C B36/S23"] {
        is_glider_under("B36/S23", &format!("#N Replicator\n{line}\n{BODY}"));
    }
    is_glider_under("B36/S23", "{\"rule\": \"HighLife\", \"cells\": [[0,1,0],[0,0,1],[1,1,1]]}");
    assert_eq!(read("# Rule: planet\n[[[1]]]").rule().name(), "planet");
}

#[test]
fn a_rule_that_is_only_mentioned_gets_a_warning_with_its_line() {
    for (remark, named) in [
        ("runs under 23/36", "23/36"),
        ("A HighLife replicator", "HighLife"),
        ("Found in Day & Night.", "Day & Night"),
        ("made for the seeds rule", "seeds"),
        ("see S23/B36", "S23/B36"),
        ("Rule: Larger than Life", "Larger than Life"),
    ] {
        warns(&format!("#N Glider\n#C {remark}\n{BODY}"), 2, &format!("\"{named}\""));
    }
    for remark in
        ["Found in 3/4/2020", "a replicator in a maze", "with 1/2 of it", "in Life, as 23/3"]
    {
        is_glider_under("B3/S23", &format!("#C {remark}\n{BODY}"));
    }
}

#[test]
fn rules_that_disagree_get_a_warning() {
    warns("#C Rule: HighLife\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!", 1, "under \"B3/S23\"");
    warns("x = 3, y = 3, rule = Life (B36/S23)\nbo$2bo$3o!", 1, "\"B36/S23\"");
    warns("Rule: Seeds\nRule: HighLife\n.O\n..O\nOOO", 1, "under \"HighLife\"");
}

#[test]
fn a_name_that_other_programs_use_for_another_rule_never_runs_unnoticed() {
    for name in ["HexLife", "Hex Life", "hexlife:T9,9", "HexLifeHistory"] {
        warns(&format!("#N A\nx = 1, y = 1, rule = {name}\no!"), 2, "LifeViewer");
    }
    warns("x = 1, y = 1, rule = Lenia\no!", 1, "Orbium");
    assert_eq!(read("x = 1, y = 1, rule = B2/S34H\no!").warning(), None);
    is_refused("x = 1, y = 1, rule = B - ibis\no!", 1, "\"B - ibis\"");
}

#[test]
fn a_second_pattern_gets_a_warning_and_lends_the_first_nothing() {
    let patterns = [
        BODY,
        "bo$2bo$3o!",
        "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2",
        "[M2]\n.*$..*$***$",
        "#MCell 4.20\n#L .A$..A$3A",
        "!Name: Glider\n.O\n..O\nOOO",
    ];
    for pattern in patterns {
        let text = format!("{pattern}\n\n{pattern}\nRule: Seeds");
        assert_eq!(rule_and_cells(&text), ("B3/S23".into(), CELLS.into()), "{text}");
        let line = pattern.lines().count() + 2 + usize::from(pattern.starts_with('!'));
        warns(&text, line, "second pattern");
    }
    warns(&format!("x = 3, y = 3\nbo$2bo$3o\n{BODY}"), 3, "second pattern");
    warns(&format!("OO\nOO\nand then<br>{BODY}"), 1, "second pattern");
    for pattern in [".O\n..O\nOOO", "010\n001\n111", "[[0,1,0],\n[0,0,1],\n[1,1,1]]"] {
        for (text, line) in [
            (format!("[code]{pattern}[/code]\nand\n[code]{pattern}[/code]"), 5),
            (format!("One:\n{pattern}\n\nAnother:\n{pattern}"), 7),
        ] {
            assert_eq!(rule_and_cells(&text).1, CELLS, "{text}");
            warns(&text, line, "second pattern");
        }
    }
    warns("[[[1]]]\n[[[0]]]", 2, "second pattern");
    warns("3D\nx=1 y=1 z=1\no!\n3D version=1\nx=1 y=1 z=1\no!", 4, "second pattern");
    warns("0 1\n1 1\n\n1 1\n1 0", 3, "one table");
}

#[test]
fn the_titles_of_columns_say_which_is_x() {
    for (titles, row) in [
        ("y,x", "Y,X"),
        ("Row;Column", "Y;X"),
        ("Y position,X position", "Y,X"),
        ("Row index,Column index", "Y,X"),
        ("y,x", "\"Y\",\"X\""),
        ("# y x", "Y X"),
        ("\"pos_y\",\"pos_x\"", "Y.0,X.0"),
        (",x,y", "7,X,Y"),
        ("id\ty\tx", "7\tY\tX"),
        ("| y | x |\n|---|---|", "| Y | X |"),
    ] {
        let cell = |(x, y): (&str, &str)| row.replace('X', x).replace('Y', y);
        let cells = [("1", "0"), ("2", "1"), ("0", "2"), ("1", "2"), ("2", "2")].map(cell);
        is_glider_under("B3/S23", &format!("{titles}\n{}", cells.join("\n")));
    }
    warns("My cells\nfrom left,from top\n1,0\n2,1\n0,2", 2, "read as x and then y");
    is_refused("x,y,alive\n0,0,1\n0,1,0", 1, "\"alive\" is neither x nor y");
    is_refused("x,y\n0,0\n1.5,2", 3, "two whole numbers");
    is_refused("1,0\n2,1\n0,2\nNaN,1", 4, "\"NaN\"");
}

#[test]
fn a_comma_between_other_delimiters_is_a_decimal_comma() {
    for delimiter in [";", "\t", " "] {
        for text in
            ["1,0;0,0\n2,0;1,0\n0,0;2,0\n1,0;2,0\n2,0;2,0", "0,0;1,0;0,0\n0;0;1\n1,00;1,0;1,0"]
        {
            is_glider_under("B3/S23", &text.replace(';', delimiter));
        }
    }
    is_glider_under(
        "B3/S23",
        "\"0,0\",\"1,0\",\"0,0\"\n\"0,0\",\"0,0\",\"1,0\"\n\"1,0\",\"1,0\",\"1,0\"",
    );
    assert_eq!(rule_and_cells("x;y\n0,0;0,0\n1,0;0,0\n0,0;1,0\n1,0;1,0").1, "2o$2o!");
    is_refused("0,1;1,0\n1,0;1,0", 1, "\"0,1\" is not a cell");
    is_refused("1,0;0,0", 1, "decimal commas");
}

#[test]
fn no_cell_of_a_table_slips_into_another_column() {
    is_refused("1,,0\n,1,0", 1, "blank");
    is_refused(",1,\n,,1\n1,1,1", 1, "blank");
    is_refused(",a,b\n0,0,1\n1,1,0", 1, "row numbers");
    is_glider_under("B3/S23", ",,0,1,0\n,,0,0,1\n,,1,1,1");
    is_refused("1,1\n,\n1,1", 2, "blank");
    is_refused("0,1,0\n#N/A,1,1\n1,1,1", 2, "\"#N/A\" is not a cell");
    is_refused("10 11\n11 10", 1, "\"10\" is not a cell");
}
