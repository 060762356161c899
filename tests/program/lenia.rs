use crate::user::User;

/// The last row of `simulate`.
fn last_row(rows: &str) -> Vec<f64> {
    rows.lines().last().unwrap().split(',').map(|it| it.parse().unwrap()).collect()
}

#[test]
fn step_reads_and_writes_256_states() {
    let user = User::new();
    let cells = "x = 5, y = 2, rule = Lenia:R2,T10,m0.5,s0.01,b1\nAXpA.o$2yOqB!";
    assert_eq!(
        user.pipe("step -g 0 --size 5x2", cells),
        "#CXRLE Pos=-2,-1\nx = 5, y = 2, rule = Lenia:R2,T10,m0.5,s0.01,b1:T5,2\nAXpA.yO$2yOqB!\n"
    );
    // Far from the growth centre `m`, a cell's value falls by 255 / T in each step.
    let faded =
        user.pipe("step -g 2 --edges dead", "x = 0, y = 0, rule = Lenia:R2,T5,m0.9,s0.01\nyOA!");
    assert!(
        faded.ends_with("Gen=2\nx = 10, y = 9, rule = Lenia:R2,T5,m0.9,s0.01,b1:P10,9\n4$4.uI!\n"),
        "{faded}"
    );
    let swum = user.run("step orbium -g 50 --size 64x48");
    assert_eq!(user.pipe("step -g 0", &swum), swum);
    assert!(user.pipe("step --rule scutium", &swum).contains("m0.29,s0.045,b1:T64,48"));
}

#[test]
fn what_lenia_cannot_do_is_refused_with_the_cause() {
    let user = User::new();
    user.write("wide.rle", "x = 0, y = 0, rule = orbium\nA99999999.A!");
    user.write("high.rle", "x = 0, y = 0, rule = orbium\nyP!");
    for (arguments, cause) in [
        ("step orbium --edges infinite", "no infinite plane"),
        ("simulate --rule orbium --edges infinite", "no infinite plane"),
        ("render a.png orbium --edges infinite", "no infinite plane"),
        ("step orbium --size 9000x20", "1 to 8192 cells a side"),
        ("step orbium --size 10x10", "does not fit"),
        ("step wide.rle", "1 to 8192 cells a side"),
        ("step high.rle", "state 256"),
        ("simulate --rule orbium --size 4000x2000", "only `step`"),
        ("simulate --rule orbium:T4000,2000", "only `step`"),
        ("simulate --rule orbium --size 9x9x9", "volume"),
        ("step orbium --to cells", "only --to rle"),
        ("step orbium --rule life", "this is a Lenia pattern"),
        ("step breeder --rule orbium", "is a Lenia rule"),
        ("step glider --rule orbium", "is a Lenia rule"),
        ("simulate --rule orbium --set life.start=glider", "is a Lenia rule"),
        ("simulate --rule R13,T10,m0.15,s0.015", "Lenia:"),
        ("census orbium", "no census"),
    ] {
        user.is_refused(arguments, 1, cause);
    }
}

#[test]
fn the_population_is_the_mass_and_a_resumed_run_prints_the_same_rows() {
    let user = User::with_config("life = { rule = 'orbium', start = 'orbium' }");
    // The cell values in the creature's file add up to 19,600.
    assert_eq!(last_row(&user.run("simulate -g 0"))[1], 77.0);
    assert_eq!(
        last_row(&User::new().run("simulate -g 0 --rule orbium --set life.start=orbium"))[1],
        77.0
    );
    let whole = user.run("simulate --seed 4 -g 300 --every 300");
    user.run("simulate --session --seed 4 -g 130");
    assert_eq!(last_row(&user.run("simulate --session -g 170")), last_row(&whole));
    assert!(last_row(&whole)[1] > 200.0, "{whole}");
    assert!(last_row(&whole)[5] >= 3.0, "{whole}");
}

#[test]
fn other_boards_wait_untouched_while_lenia_runs() {
    let user = User::with_config("life.rule = 'life'");
    let flat = user.run("simulate --session --seed 1 -g 40");
    user.write("dusklife/config.toml", "life.rule = 'kronium'");
    let lenia = user.run("simulate --session -g 25");
    for (rule, rows) in [("life", flat), ("kronium", lenia)] {
        user.write("dusklife/config.toml", format!("life.rule = '{rule}'"));
        assert_eq!(last_row(&user.run("simulate --session -g 0")), last_row(&rows));
    }
}

#[test]
fn the_creatures_and_their_scenes_credit_bert_chan() {
    let user = User::new();
    let credits = |what| {
        user.run(what).lines().filter(|it| it.contains("Lenia") && it.contains("Chan")).count()
    };
    assert_eq!([credits("list patterns"), credits("list scenes")], [14, 2]);
}
