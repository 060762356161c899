//! Patterns as people paste them.

mod leftovers;
mod lenia;

use super::pattern::{Placement, rle};
use super::pattern_file::PatternFile;
use crate::automata::engine::Cells;
use crate::base::geometry::Point;

const CELLS: &str = "bo$2bo$3o!";

fn read(text: &str) -> PatternFile {
    PatternFile::read(text, None).unwrap_or_else(|mistake| panic!("{text}: {mistake}"))
}

/// A pattern's rule, and its cells as RLE from the corner of their bounds.
fn rule_and_cells(text: &str) -> (String, String) {
    let file = read(text);
    let plane = Placement { topology: Some(crate::base::geometry::Topology::Infinite), size: None };
    let written = rle::write(&file.pattern().unwrap().place(plane).unwrap());
    (file.rule().to_string(), written.lines().skip(2).collect())
}

#[track_caller]
fn is_glider_under(rule: &str, text: &str) {
    assert_eq!(rule_and_cells(text), (rule.to_owned(), CELLS.to_owned()), "{text}");
    assert_eq!(read(text).warning(), None, "{text}");
}

#[track_caller]
fn is_refused(text: &str, line: usize, cause: &str) {
    let mistake = PatternFile::read(text, None).expect_err(text);
    assert!(mistake.line == line, "{text}: {mistake}");
    assert!(mistake.message.contains(cause), "{text}: {mistake}");
}

#[test]
fn no_markup_round_any_format_changes_its_rule_or_its_cells() {
    let formats = [
        "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
        "x = 3, y = 3, rule = HighLife bo$2bo$3o!",
        "#r 23/36\nx = 3, y = 3\nbo$2bo$3o!",
        "!Rule: B36/S23\n.O\n..O\nOOO",
        "!Rule: B36/S23\n *\n  *\n***",
        "#Life 1.05\n#R 23/36\n.*\n..*\n***",
        "#Life 1.06\n#R 23/36\n1 0\n2 1\n0 2\n1 2\n2 2",
        "[M2]\n#R B36/S23\n.*$..*$***$\n4 0 0 0 1",
        "#MCell 4.20\n#RULE 23/36\n#L .A$..A$3A",
        "# rule: B36/S23\n[[0,1,0],\n[0,0,1],\n[1,1,1]]",
    ];
    let wrappings = [
        ("```", "\n", "```"),
        ("Look:\n```rle\n", "\n", "\n```\nNice, no?"),
        ("~~~\n", "\n", "\n~~~"),
        ("`", "\n", "`"),
        ("See this one:\n[code]", "\n", "[/code]"),
        ("[quote=\"a friend\"]See this one: [CODE=rle]", "\n", "[/CODE] and more[/quote]"),
        ("<pre class=\"rle\"><code>", "\n", "</code></pre>\n<p>Some words</p>"),
        ("<p>", "<br />\n", "</p>"),
        ("<nowiki>", "\n", "</nowiki>"),
        ("On Monday somebody wrote:\n> > ", "\n> > ", ""),
        ("\u{feff}\u{a0}", "\u{200b}\n\u{a0}", ""),
    ];
    for text in formats {
        for (before, line_end, after) in wrappings {
            is_glider_under("B36/S23", &format!("{before}{}{after}", text.replace('\n', line_end)));
        }
    }
    assert!(matches!(read("```3D version=1 size=9\nx=1 y=1 z=1\no!```"), PatternFile::Volume(..)));
}

#[test]
fn a_header_is_found_among_other_words_on_its_line() {
    for line in [
        "Code: Select allx = 3, y = 3, rule = B36/S23:T9,8",
        "[12:03] <somebody> x=3,y=3,rule=B36/S23:T9,8",
        "**x = 3, y = 3, rule = B36/S23:T9,8**",
        "|rle = x = 3, y = 3, rule = HighLife:T9,8",
        "#N Glider x = 3, y = 3, rule = B36/S23:T9,8",
        "x = 3, y = 3, h = -1, v = -1, rule = B36/S23:T9,8",
        "x = 3, y = 3, rule = B36/S23:T9,8, h = -1, v = -1",
        "x = 3, y = 3, rule = B36 / S23 : T9, 8 skip=5",
        "x = 3, y = 3, rule = \"B36/S23:T9,8\"",
        "x = 3, y = 3,\nrule = B36/S23:T9,8",
        "Put it at x = 50, y = 20\nx = 3, y = 3, rule = B36/S23:T9,8",
        "#C x = 1, y = 1, rule = Seeds o!\nx = 3, y = 3, rule = B36/S23:T9,8",
    ] {
        is_glider_under("B36/S23:T9,8", &format!("{line}\n{CELLS}"));
    }
    for text in [
        "\"x = 3, y = 3, rule = B36/S23\\nbo$2bo$3o!\"",
        "#N Glider<br>x = 3, y = 3, rule = B36/S23<br>bo$2bo$3o!",
        "#N Glider x = 3, y = 3, rule = B36/S23 bo$2bo$3o!",
        "Try x = 3, y = 3, rule = B36/S23 bo$ 2bo$3o! and see",
    ] {
        is_glider_under("B36/S23", text);
    }
}

#[test]
fn words_after_a_rule_are_never_taken_for_hensels_letters() {
    for words in
        ["nice", "in Golly", "a c/4 ship", "c/4", "(HighLife)", "- by Guy", "# 1970", "Enjoy!"]
    {
        is_glider_under("B36/S23", &format!("x = 3, y = 3, rule = B36/S23 {words}\n{CELLS}"));
    }
    for rule in ["HighLife (B36/S23)", "High Life, as usual", "B36 S23", "B36,S23", "B3 6/S2 3."] {
        let text = format!("x = 3, y = 3, rule = {rule}\n{CELLS}");
        match rule.contains(",S") {
            true => is_refused(&text, 1, "cannot run the rule"),
            false => is_glider_under("B36/S23", &text),
        }
    }
}

#[test]
fn a_rule_that_could_be_another_is_refused() {
    for rule in [
        "Conway++",
        "Life*",
        "orbium+",
        "planet-",
        "Life without Dearth",
        "Seeds (2)",
        "B3/S23 5 gliders",
        "B3 S239",
        "B3/S23 bo",
        "B3/S23:T9,8+1",
        "LifeHistory14",
    ] {
        is_refused(&format!("x = 3, y = 3, rule = {rule}\n{CELLS}"), 1, "cannot run the rule");
    }
    for header in ["x = 3, y = 3, B36/S23", "x = 3, y = 3, r = HighLife", "x = 3, y = 3bo$"] {
        is_refused(&format!("{header}\n{CELLS}"), 1, "is not like");
    }
}

#[test]
fn a_rule_line_counts_in_any_spacing_and_a_comment_that_begins_alike_does_not() {
    let bodies = [
        "\nx = 3, y = 3\nbo$2bo$3o!",
        "\nbo$2bo$3o!",
        "\n.O\n..O\nOOO",
        "#Life 1.05\n.*\n..*\n***",
        "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2",
        "[M2]\n.*$..*$***$",
        "#MCell 4.20\n#L .A$..A$3A",
    ];
    for (first, rest) in bodies.map(|it| it.split_once('\n').unwrap()) {
        for line in [
            "#r23/36",
            "#R23/36",
            "#r\t23/36",
            "#R  B36 / S23",
            "# r 23/36",
            "#rHighLife",
            "#RULE23/36",
            "#Rule : b36s23",
        ] {
            is_glider_under("B36/S23", &format!("{first}\n{line}\n{rest}"));
        }
        for line in ["#Really small", "#Rules are few", "#rules/and/such", "#Rs"] {
            is_glider_under("B3/S23", &format!("{first}\n{line}\n{rest}"));
        }
        is_refused(&format!("{first}\n#r23/39\n{rest}"), 2, "0 to 8");
    }
    for line in ["!rule=B36/S23", "! Rule :HighLife", "Rule: B36/S23", "rule = 23/36\nA title"] {
        is_glider_under("B36/S23", &format!("{line}\n.O\n..O\nOOO"));
    }
    for mark in ['!', '#'] {
        is_refused(&format!("{mark}Rule: WireWorld\n.O\n..O\nOOO"), 1, "WireWorld");
    }
    is_glider_under("B3/S23", "#R -22 -57\nx = 3, y = 3\nbo$2bo$3o!");
}

#[test]
fn marked_and_aged_cells_are_alive() {
    is_glider_under("B36/S23", "x = 3, y = 3, rule = B36/S23History\nBA$.DE$ACA!");
    is_glider_under("B3/S2-i34q:T9,8", "x = 3, y = 3, rule = tlifeSuper:T9,8\nNG$.pBpA$MOQ!");
    is_glider_under("B3/S23", "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .B$..aC$XDA");
}

#[test]
fn what_is_read_in_spite_of_a_doubt_has_a_warning() {
    let warning = |text| read(text).warning().unwrap_or_default();
    assert!(warning("x = 2, y = 2, rule = LifeSuper\nF$2A!").contains("state 6"));
    assert!(warning("x = 4, y = 4\n4o$4o$o").contains("cut short"));
    for (text, doubt) in [
        ("3D version=1 size=9\nx=2 y=1 z=2\n2o/", "cut short"),
        ("x = 3, y = 3\nbo$2bo$3o\nbob", "words after it"),
        ("It runs under B36/S23, I think.\n.O\n..O\nOOO", "another rule"),
        ("#C Made for (b36/s23).\nx = 3, y = 3\nbo$2bo$3o!", "another rule"),
        ("Rule: WireWorld\n.O\n..O\nOOO", "another rule"),
        ("Rule: be kind\n.O\n..O\nOOO", "another rule"),
        ("0,,1\n1,,1", "empty column"),
        ("0\t1\t\t1\n1\t1\t\t0", "empty column"),
        ("*****\n.O.\n..O\nOOO\n*****", "line of *"),
        (". O .\n. . O\nO O O\n\n* * *", "line of *"),
    ] {
        assert!(warning(text).contains(doubt), "{text}");
    }
    for text in [
        "x = 4, y = 3\n4o$4o$o",
        "3D version=1 size=9\nx=2 y=1 z=1\n2o!",
        "#C Also in B36/S23\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        "A c/4 ship of B3/S23, by Bob/Sue\n.O\n..O\nOOO",
        "0, 1,\n\n1, 1,",
        "***\n*..\n.*.",
        "***",
    ] {
        assert_eq!(warning(text), "", "{text}");
    }
    let under_life = PatternFile::read("For B36/S23:\nOOO", Some(&"life".parse().unwrap()));
    assert_eq!(under_life.unwrap().warning(), None);
}

#[test]
fn a_picture_may_be_drawn_in_other_marks() {
    for picture in [
        " *\n  *\n***",
        "\t O\n\t  O\n\tOOO",
        "A title\n-------\n x\n  x\nxxx",
        " O\n..O\nOOO",
        ".O\n    ..O\n    OOO",
        ".X.\n..X\nXXX",
        "-@-\n--@\n@@@",
        ". O .\n. . O\nO O O",
        "□■□\n□□■\n■■■",
        "!A glider\n.#.\n..#\n###",
        " #\n  #\n###",
        "#####\n# A banner\n#####\n.O\n..O\nOOO",
        "#####\n0 1 0\n0 0 1\n1 1 1",
        "#Life 1.05\n#P 0 0\n *\n  *\n***",
    ] {
        is_glider_under("B3/S23", picture);
    }
    assert_eq!(rule_and_cells("##.\n#..\n..#").1, "2o$o$2bo!");
    assert_eq!(rule_and_cells("* *\n\n  *").1, "obo2$2bo!");
    is_refused("OXO\nOOX\nXXX", 1, "either O or X");
    is_refused("#N Glider\n#\n.#.\n..#\n###", 1, "start a comment with !");
    is_refused(".O O\nOO..", 1, "column 3");
}

#[test]
fn a_matrix_opens_under_a_row_of_titles() {
    for title in [
        "a,b,c",
        "A,B,C",
        "col1,col2,col3",
        "Glider,,",
        "My glider,,\n,,",
        "\"V1\",\"V2\",\"V3\"",
        "0,1,2",
        "1,2,3",
        "3x3",
    ] {
        is_glider_under("B3/S23", &format!("{title}\n0,1,0\n0,0,1\n1,1,1"));
    }
    is_glider_under("B3/S23", "x,y\n1,0\n2,1\n0,2\n1,2\n2,2");
    assert_eq!(rule_and_cells("x,y\n0,0\n0,1").1, "o$o!");
    is_refused("2,2,2\n0,1,0", 1, "\"2\" is not a cell");
    is_refused(",a,b\n0,0,1\n1,1,0", 1, "starts no pattern");
}

#[test]
fn a_matrix_three_deep_may_be_in_floats() {
    for floats in ["[[[0., 1.]]]", "[[[0.0, 1.00]]]", "[[[0.0e+00 1.0e+00]]]"] {
        assert_eq!(read(floats), read("[[[0,1]]]"), "{floats}");
    }
    is_refused("[[[0.5, 1]]]", 1, "\"0.5\" does not belong");
}

#[test]
fn a_pattern_of_no_stated_size_lies_in_the_corner_of_its_grid() {
    for (size, corner) in [("0, y = 0", (0, 0)), ("30, y = 3", (0, 0)), ("3, y = 3", (4, 3))] {
        let file = read(&format!("x = {size}, rule = B3/S23:P11,8\n{CELLS}"));
        let board = file.pattern().unwrap().place(Placement::default()).unwrap();
        assert_eq!(board.bounds().corner(), Point::new(corner.0, corner.1), "{size}");
    }
}

#[test]
fn any_number_of_lines_may_come_before_the_header() {
    for line in ["#C A remark\n", "Some words of a long letter\n"] {
        let letter = line.repeat(20_000);
        is_glider_under("B36/S23", &format!("{letter}x = 3, y = 3, rule = B36/S23\n{CELLS}"));
        assert!(matches!(read(&format!("{letter}3D\nx=1 y=1 z=1\no!")), PatternFile::Volume(..)));
    }
}

#[test]
fn words_round_a_pattern_never_become_part_of_it() {
    for text in [
        "Somebody wrote:\n> x = 2, y = 2, rule = Seeds\n> 2o$2o!\n\nMine:\nx = 3, y = 3\nbo$2bo$3o!",
        "> OO\n> OO\n\n.O.\n..O\nOOO",
        "&gt; .O.\n..O\nOOO",
        "On 3/4/2020 at 10:15, Bob wrote:\n======\n.O.\n..O\nOOO\nThanks,\nRob\n:)\n--\nJo",
        "*** Glider ***\n.*.\n..*\n***",
        "<div>.O.</div><div>..O</div><div>OOO</div>",
        "<p>&nbsp;*</p><p>&nbsp;&nbsp;*<br></p><p>***</p>",
        "!Name: Glider\nbo\\$2bo\\$3o\\!",
        "010 # the top row\n001\n111",
        "0.0e+00 1.0e+00 0E+00\n0.0 0.0 1.0\n1 1 1",
        "A = [0 1 0; 0 0 1; 1 1 1];",
        "array([[0, 1, 0],\n [0, 0, 1],\n [1, 1, 1]], dtype=uint8)",
        "| a | b | c |\n|---|---|---|\n| 0 | 1 | 0 |\n| 0 | 0 | 1 |\n| 1 | 1 | 1 |",
        "x;y\n1;0\n2;1\n0;2\n1;2\n2;2",
        "#MCell 4.20\n#L.A$..A\n$3A",
    ] {
        is_glider_under("B3/S23", text);
    }
    for text in [
        "Here it is: x = 3, y = 3, rule = B36/S23\n#C A remark\nbo$2bo$3o!",
        "Here is the one that I found: x = 3,\ny = 3, rule = HighLife\nbo$2bo$3o!",
        "#N Glider #r 23/36 x = 3, y = 3 bo$2bo$3o!",
        "*x = 3, y = 3, rule = B36/S23*\nbo$2bo$3o!",
        "B36/S23\nbo$2bo$3o!",
        "x: 3, y: 3, rule: B36/S23\nbo$2bo$3o!",
        "!Rules: B36/S23\n.O\n..O\nOOO",
        "!Rule: HighLife\nbo$2bo$3o!",
        "**Rule:** B36/S23\n.O\n..O\nOOO",
        ".O\n..O\nOOO\n!Rulestring: B36/S23",
    ] {
        is_glider_under("B36/S23", text);
    }
    for text in
        ["#r 23/36\nxq4_153", "https://catagolue.example/object?rule=b36s23&apgcode=xq4_153"]
    {
        assert_eq!(rule_and_cells(text).0, "B36/S23");
    }
    assert_eq!(rule_and_cells("x = 1, y = 1, rule = B3/S2 - i34q\no!").0, "B3/S2-i34q");
}

#[test]
fn cells_are_never_dropped_as_words() {
    for (text, line, cause) in [
        (".O.\n..O\nOOO <- a glider", 3, "cells and words"),
        ("Here it is: .O.\n..O\nOOO", 1, "cells and words"),
        (".O.\n..O\nOOO\n\nxoxo", 1, "cells or words"),
        ("0 1 0\n0 0 1\n1 1 1  a glider here", 3, "is not a cell"),
        ("#Life 1.06\n1 0\n2 2 # the last cell", 3, "two whole numbers"),
        ("#Life 1.05\n.*\n*** thanks to all", 3, "is not cells"),
        ("#Life 1.06 1 0 2 1 0 2", 1, "line ends"),
        ("#MCell 4.20 #L .A$..A$3A", 1, "line ends"),
        ("Here it is: 010\n001\n111", 1, "is not a cell"),
        ("1\t\n\t1", 1, "blank"),
        (
            "Here is the one that I found: x = 3, y = 3, rule =\nHighLife\nbo$2bo$3o!",
            1,
            "cannot run",
        ),
        ("x = 1, y = 1, rule = B2/S34 hex\no!", 1, "cannot run"),
    ] {
        is_refused(text, line, cause);
    }
}

#[test]
fn a_mistake_is_on_its_line_of_the_text_as_it_was_pasted() {
    is_refused("See [code]x = 3, y = 3<br>bo$<br>2bo$\n3?![/code]", 2, "is not RLE");
}
