//! Long runs, which must leak no memory, threads or files. They are short unless
//! `DUSKLIFE_TEST_LONG` is set.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::desktop::{Desktop, Process, is_burning};
use crate::user::User;

const TIME_IN_EACH_STATE: Duration = Duration::from_millis(1_200);

fn is_long() -> bool {
    std::env::var_os("DUSKLIFE_TEST_LONG").is_some()
}

/// Returns a process's resident kilobytes, threads and open files. The kilobytes include the
/// textures of software OpenGL.
fn usage(process: &Process) -> [usize; 3] {
    let status = fs::read_to_string(format!("/proc/{}/status", process.0.id())).unwrap();
    let field = |name: &str| {
        status.split(name).nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap()
    };
    [
        field("RssAnon:"),
        field("Threads:"),
        fs::read_dir(format!("/proc/{}/fd", process.0.id())).unwrap().count(),
    ]
}

/// The lower quartile of the growth between samples, for each kind of usage. A leak raises the
/// quartile, while a peak or a single step does not.
fn growth(samples: &[[usize; 3]]) -> [isize; 3] {
    [0, 1, 2].map(|kind| {
        let mut steps: Vec<isize> = samples
            .array_windows()
            .map(|[early, late]| late[kind] as isize - early[kind] as isize)
            .collect();
        steps.sort();
        steps[steps.len() / 4]
    })
}

fn is_flat(samples: &[[usize; 3]], kilobytes_a_round: usize) -> bool {
    let [kilobytes, threads, files] = growth(samples);
    println!("kilobytes, threads and files: {samples:?}; {kilobytes} kB a round");
    kilobytes <= kilobytes_a_round as isize && threads <= 0 && files <= 0
}

/// Asserts that the samples are flat, and that they would not be with a leak of twice the limit.
fn assert_flat(samples: &[[usize; 3]], kilobytes_a_round: usize) {
    assert!(is_flat(samples, kilobytes_a_round));
    let leak = |(round, &[kilobytes, threads, files]): (usize, &[usize; 3])| {
        [kilobytes + 2 * kilobytes_a_round * round, threads, files]
    };
    let leaking: Vec<_> = samples.iter().enumerate().map(leak).collect();
    assert!(!is_flat(&leaking, kilobytes_a_round), "the samples are too noisy to tell");
}

#[test]
#[ignore = "runs for a while, or with DUSKLIFE_TEST_LONG for ten million generations"]
fn simulate_does_not_grow() {
    let user = User::new();
    let generations = if is_long() { 10_000_000 } else { 150_000 };
    // The pipe buffers hundreds of rows, so the run is doubled to keep the process alive until
    // the last sample.
    let arguments = format!("simulate -g {} --every {}", 2 * generations, generations / 5_000);
    let mut process = Process::start(user.command(&arguments).stdout(Stdio::piped()));
    let mut rows =
        BufReader::new(process.0.stdout.take().unwrap()).lines().skip(1).step_by(250).skip(1);
    let samples: Vec<_> = rows.by_ref().take(20).map(|_| usage(&process)).collect();
    assert_eq!(samples.len(), 20);
    assert_flat(&samples, 10);
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and Mesa; with DUSKLIFE_TEST_LONG it takes 20 minutes"]
fn the_window_does_not_grow_through_reloads_resizes_and_themes() {
    let desktop = Desktop::new(900, 600);
    let user = User::new();
    let mut command = user.command("--window=800x500");
    // The tunables make glibc return freed memory at once, so that the resident size shows real use.
    let tunables = "glibc.malloc.mmap_threshold=32768:glibc.malloc.trim_threshold=32768";
    command.env("GLIBC_TUNABLES", tunables).env("DISPLAY", &desktop.display);
    let mut display = Process::start(command.stderr(Stdio::null()));
    desktop.await_picture("cells show", |screen| screen.share(is_burning) > 0.0003);
    let end = Instant::now() + Duration::from_secs(if is_long() { 20 * 60 } else { 0 });
    let mut samples = Vec::new();
    while Instant::now() < end || samples.len() < 8 {
        for (config, size, keys) in [
            ("look = { theme = 'paper', quality = 'high' }", "500 500", "p Escape"),
            (
                "look = { theme = 'territories', quality = 'low' }\nlife.rule = 'star-wars'",
                "800 200",
                "s Escape",
            ),
            ("look.quality = 'high'\nlife.rule = '4555'", "1 1", "g"),
            ("[look\n", "640 400", "question Escape"),
            ("look = { view = 'tower', rotate = 'all', rotate_minutes = 0.05 }", "300 420", "g"),
            ("life.edges = 'infinite'", "800 500", "n ctrl+z"),
        ] {
            user.write("dusklife/config.toml", config);
            desktop.tool(&format!("xdotool search --name ^dusklife$ windowsize {size}"));
            desktop.tool(&format!("xdotool key {keys}"));
            display.assert_runs_for(TIME_IN_EACH_STATE);
        }
        samples.push(usage(&display));
    }
    desktop.await_movement();
    display.stop();
    // The first rounds load shaders and fonts, and the undo history grows for a dozen more.
    assert_flat(&samples[2..], if is_long() { 100 } else { 1_000 });
}
