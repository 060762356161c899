//! Compares our results cell for cell with those of `bgolly`, Golly's command-line engine.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::install::files_under;
use crate::user::User;

/// The cells of an RLE file as `(y, x, length, state)`, from the corner of their bounds. This parser
/// shares no code with ours, so that a fault in ours cannot cancel itself out.
fn runs(rle: &str) -> Vec<(i64, i64, i64, u32)> {
    let history = rle.contains("LifeHistory");
    let body = rle
        .lines()
        .filter(|line| !line.starts_with('#') && !line.starts_with("x "))
        .flat_map(str::bytes);
    let mut runs = Vec::<(i64, i64, i64, u32)>::new();
    let mut x = 0;
    let mut y = 0;
    let mut count = 0;
    let mut prefix = 0;
    for byte in body.take_while(|&byte| byte != b'!') {
        match byte {
            b'0'..=b'9' => count = count * 10 + i64::from(byte - b'0'),
            b'p'..=b'y' => prefix = u32::from(byte - b'o') * 24,
            b'$' => (x, y) = (0, y + std::mem::take(&mut count).max(1)),
            _ => {
                let state = match byte {
                    b'A'..=b'X' => std::mem::take(&mut prefix) + u32::from(byte - b'@'),
                    _ => u32::from(byte == b'o'),
                };
                let state = if history { state % 2 } else { state };
                let length = std::mem::take(&mut count).max(1);
                match runs.last_mut() {
                    _ if state == 0 => {}
                    Some(last) if (last.0, last.1 + last.2, last.3) == (y, x, state) => {
                        last.2 += length
                    }
                    _ => runs.push((y, x, length, state)),
                }
                x += length;
            }
        }
    }
    let top = runs.first().map_or(0, |it| it.0);
    let left = runs.iter().map(|it| it.1).min().unwrap_or(0);
    runs.into_iter().map(|(y, x, length, state)| (y - top, x - left, length, state)).collect()
}

/// Runs a pattern file in Golly for some more generations.
fn golly(user: &User, file: &Path, generations: u64, start: u64) -> Option<String> {
    ["QuickLife", "Generations", "HashLife", "RuleLoader"].into_iter().find_map(|algorithm| {
        let _ = fs::remove_file(user.path("golly.rle"));
        let mut command = user.program("timeout");
        command.args([
            "120",
            "bgolly",
            "-q",
            "-q",
            "-s",
            "/usr/share/golly/Rules/",
            "-o",
            "golly.rle",
        ]);
        command.args(["-a", algorithm, "-m", &(start + generations).to_string(), "-i", "1"]);
        command
            .arg(file)
            .output()
            .unwrap()
            .status
            .success()
            .then(|| fs::read_to_string(user.path("golly.rle")).ok())?
    })
}

#[test]
#[ignore = "needs Golly"]
fn soups_of_every_rule_family_and_edge_match() {
    let user = User::new();
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let base64 = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let mut map = |first: &str, length: usize, last: &str| {
        let digits: String =
            (2..length).map(|_| char::from(base64[dice.random_range(0..64)])).collect();
        format!("MAP{first}{digits}{last}")
    };
    let maps = [
        map("A", 86, "A"),
        map("g", 86, "A"),
        map("g", 86, "w"),
        map("B", 22, "A"),
        map("C", 6, "Q"),
        map("A", 86, "A/5"),
        map("B", 22, "A/3"),
    ];
    let named = user.run("list rules");
    let named = named.lines().map(|line| line.split_whitespace().nth(1).unwrap());
    let named = named.filter(|rule| !rule.starts_with("3D") && !rule.starts_with("Lenia"));
    let others = "B03/S23 B0123478/S01234678 B013568/S01 B0124-k/S1c25 B2ce3ai4q/S1e2-a3k4wz5y6n7c B2/S013V \
                  B013/S2V B02/S34V B245/S3H B01/S26H B02/S3H 2a3/2-k4/5 12/2/4H 12/1/3V 23/3/256";
    for rule in named.chain(others.split(' ')).chain(maps.iter().map(String::as_str)) {
        for grid in ["", ":T70,41", ":P70,41", ":T64,64"] {
            let mut row = || {
                (0..64).map(|_| if dice.random_bool(0.4) { 'o' } else { 'b' }).collect::<String>()
            };
            let rows: Vec<String> = (0..41).map(|_| row()).collect();
            user.write(
                "soup.rle",
                format!("x = 64, y = 41, rule = {rule}{grid}\n{}!\n", rows.join("$\n")),
            );
            for generations in [1, 40] {
                let ours = user.run(&format!("step soup.rle -g {generations}"));
                let theirs = golly(&user, Path::new("soup.rle"), generations, 0).expect(rule);
                assert!(runs(&ours) == runs(&theirs), "{rule}{grid} after {generations}");
            }
            // Golly must also open what we write as the same board.
            user.write("ours.rle", user.run("step soup.rle -g 7"));
            let theirs = golly(&user, Path::new("ours.rle"), 9, 7).expect(rule);
            assert!(
                runs(&user.run("step soup.rle -g 16")) == runs(&theirs),
                "{rule}{grid} written"
            );
        }
    }
}

#[test]
#[ignore = "needs Golly"]
fn a_pattern_meets_the_edges_of_its_grid_as_in_golly_whatever_size_it_claims() {
    let user = User::new();
    for size in ["x = 0, y = 0", "x = 3, y = 0", "x = 99, y = 3", "x = 3, y = 3", "x = 8, y = 5"] {
        user.write("a.rle", format!("{size}, rule = B3/S23:P21,16\nb2o$2o$bo!\n"));
        let theirs = golly(&user, Path::new("a.rle"), 60, 0).unwrap();
        assert!(runs(&user.run("step a.rle -g 60")) == runs(&theirs), "{size}");
    }
}

/// Runs a pattern file in Golly's HashLife up to a generation, and writes it to `golly.mc`.
fn jump_in_golly(user: &User, file: &Path, generation: u64) {
    let mut command = user.program("timeout");
    command.args(["120", "bgolly", "-q", "-q", "-a", "HashLife", "-o", "golly.mc"]);
    command.args(["-m", &generation.to_string(), "-i", &generation.max(1).to_string()]);
    assert!(command.arg(file).output().unwrap().status.success(), "{file:?}");
}

#[test]
#[ignore = "needs Golly"]
fn long_runs_match_gollys_hashlife_in_cells_and_position() {
    let user = User::new();
    for (name, generations) in [
        ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 11_040_000),
        ("Life/Breeders/spacefiller.rle", 1 << 50),
        ("Life/Methuselahs/lidka-predecessor.rle", 40_001),
        ("HashLife/metapixel-galaxy.mc.gz", 35_328),
        ("HashLife/metapixel-p216-gun.mc.gz", 4_096),
        ("HashLife/catacryst.mc", 1_000_000),
        ("Non-Totalistic/Sierpinski-builder.rle", 1_000_000),
        ("Non-Totalistic/JustFriends/p8256c4dirtyrake.rle", 1_000_000),
    ] {
        // Both programs start from Golly's macrocell, since they place RLE with no position apart.
        jump_in_golly(&user, &Path::new("/usr/share/golly/Patterns").join(name), 0);
        user.write("start.mc", user.read("golly.mc"));
        let ours = user.run(&format!("step start.mc --to mc -g {generations}"));
        jump_in_golly(&user, Path::new("start.mc"), generations);
        assert!(user.run("step golly.mc -g 0 --to mc") == ours, "{name}");

        user.write("ours.mc", &ours);
        jump_in_golly(&user, Path::new("ours.mc"), 0);
        assert!(user.run("step golly.mc -g 0 --to mc") == ours, "{name} written");
    }
}

#[test]
#[ignore = "needs Golly"]
fn golly_puts_our_macrocell_where_it_puts_our_rle() {
    let user = User::new();
    for flags in ["", "--rule B2/S34H", "--rule B2/S013V", "--rule tlife", "--size 71x40"] {
        let [from_rle, from_macrocell] = ["rle", "mc"].map(|format| {
            let file = format!("ours.{format}");
            user.write(&file, user.run(&format!("step gosper-gun -g 9 {flags} --to {format}")));
            jump_in_golly(&user, Path::new(&file), 0);
            user.run("step golly.mc -g 0")
        });
        assert_eq!(from_macrocell, from_rle, "{flags}");
        assert_eq!(
            from_macrocell,
            user.run(&format!("step gosper-gun -g 9 {flags} --to rle")),
            "{flags}"
        );
    }
}

/// Tries Golly's own patterns, or the folder `DUSKLIFE_TEST_PATTERNS`. `--nocapture` shows the counts.
#[test]
#[ignore = "needs Golly"]
fn every_pattern_of_a_collection_matches_or_is_refused_for_a_true_reason() {
    let folder =
        std::env::var("DUSKLIFE_TEST_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into());
    let user = User::new();
    let mut tally = BTreeMap::new();
    let mut wrong = Vec::new();
    for path in files_under(Path::new(&folder)) {
        let name = path.file_name().unwrap().to_str().unwrap();
        let step = |generations: &str| {
            user.command("step --to rle -g").arg(generations).arg(&path).output().unwrap()
        };
        let output = step("30");
        let ours = String::from_utf8(output.stdout).unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        let verdict = if output.status.success() {
            let reached: u64 =
                ours.split_once("Gen=").unwrap().1.lines().next().unwrap().parse().unwrap();
            let same =
                golly(&user, &path, 30, reached - 30).is_some_and(|it| runs(&it) == runs(&ours));
            same.then_some("matches")
        } else {
            // A rule that we refuse must be one that Golly's Life and Generations engines refuse too.
            let foreign = || {
                let refuses = |algorithm| {
                    let mut command = user.program("timeout");
                    command.args(["60", "bgolly", "-m", "0", "-a", algorithm]).arg(&path);
                    !command.output().unwrap().stdout.ends_with(b"\n")
                        || !command.output().unwrap().status.success()
                };
                refuses("HashLife") && refuses("Generations")
            };
            let says = |words: &str| message.contains(words);
            match () {
                () if says("its grid is") => Some("refused: another grid"),
                () if says("one-dimensional") => Some("refused: one-dimensional"),
                () if says("the limit") => Some("refused: over a limit"),
                () if says("zip archive") => {
                    name.ends_with(".zip").then_some("refused: a zip archive")
                }
                () if says("not supported") || says("cannot run the rule") => {
                    foreign().then_some("refused: another kind of rule")
                }
                () => [".lua", ".md"]
                    .iter()
                    .any(|it| name.ends_with(it))
                    .then_some("refused: no pattern"),
            }
        };
        match verdict {
            Some(verdict) => *tally.entry(verdict).or_insert(0) += 1,
            None => wrong.push(format!("{name}: {message}")),
        }
    }
    println!("{tally:#?}");
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert!(tally["matches"] > 100, "{wrong:#?}");
}
