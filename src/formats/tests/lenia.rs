//! The files of Bert Chan's Lenia program, and what it copies.

use super::*;

const OURS: &str = "x = 3, y = 2, rule = Lenia:R4,T5,m0.11,s0.012,b1;1/3\n.pAyO$2B!";
const PARAMETERS: &str = "R=4,T=5,b=[1,1/3],m=0.11,s=0.012";
const PARAMS: &str = "{\"R\":4,\"T\":5,\"b\":\"1,1/3\",\"m\":0.11,\"s\":0.012,\"kn\":1,\"gn\":1}";

fn as_rle(parameters: &str) -> String {
    format!("#N A1 - Test 球\nx = 2, y = 3, rule = Lenia({parameters})\n.pAyO$\n2B.!\n")
}

fn as_json(params: &str, cells: &str) -> String {
    format!(
        "{{\"code\":\"A1\",\"name\":\"Test\",\"cname\":\"球\",\n\"params\":{params},\n\"cells\":{cells}}}"
    )
}

fn cells(file: &PatternFile) -> Vec<(Point, u8)> {
    file.runs().flat_map(|run| run.area().points().map(move |point| (point, run.state))).collect()
}

#[test]
fn a_creature_has_its_own_rule_in_every_form() {
    let ours = read(OURS);
    for text in [
        as_rle(&format!("{PARAMETERS},kn=1,gn=1")),
        as_rle(&format!("{{{PARAMETERS},h=1,r=1,c=[0, 0]}}")),
        as_json(PARAMS, "\".pAyO$2B.!\"") + ",",
        as_json(PARAMS, "\" .pAyO$ B B .!\""),
        as_json(PARAMS, "[\n\".pAyO$\",\n\"2B.!\"]"),
        as_json(PARAMS, "[\".pAyO\", \"2B.!\"]"),
        format!("Look:\n```json\n[{}]\n```", as_json(&format!("[{PARAMS}]"), "[\".pAyO$2B.!\"]")),
    ] {
        let theirs = read(&text);
        assert_eq!(theirs.rule(), ours.rule(), "{text}");
        assert_eq!(cells(&theirs), cells(&ours), "{text}");
        assert_eq!(theirs.warning(), None, "{text}");
        assert!(theirs.caption().unwrap().contains("Test"), "{text}");
    }
}

#[test]
fn what_we_lack_is_refused_by_name() {
    for (extra, cause) in [
        ("kn=2", "kernel is exponential"),
        ("kn=4", "kernel is staircase"),
        ("gn=2", "growth function is Gaussian"),
        ("gn=9", "growth function is unknown"),
        ("r=0.5", "\"r=0.5\" is not supported"),
        ("c=[0,1]", "several channels"),
        ("w=3", "\"w=3\" is not a parameter"),
    ] {
        is_refused(&as_rle(&format!("{PARAMETERS},{extra}")), 2, cause);
    }
    is_refused(&as_rle(&format!("{{{PARAMETERS}}}, {{{PARAMETERS}}}")), 2, "2 kernels");
    is_refused(&as_json(&PARAMS.replace("\"gn\":1", "\"gn\":3"), "\"A!\""), 2, "is step");
    is_refused(&as_json(&format!("[{PARAMS},{PARAMS}]"), "\"A!\""), 2, "2 kernels");
    is_refused(&as_json(PARAMS, "[\"A!\", \"B!\", \"C!\"]"), 3, "3 channels");
    is_refused(&as_json(PARAMS, "\"A$A%A!\""), 3, "three or more dimensions");
    is_refused(as_json(PARAMS, "\"A!\"").trim_end_matches('}'), 3, "cut short");
}

#[test]
fn a_catalogue_gives_its_first_creature_with_a_warning() {
    let creature = as_json(PARAMS, "\"A!\"");
    let warning = read(&format!("[{{\"name\":\"A class\"}},\n{creature},\n{creature}]")).warning();
    assert_eq!(warning.unwrap(), "line 6: there is a second pattern here, which is left out");
}
