//! The engine, against a copy of memory and against Golly.

use std::hint::black_box;
use std::process::Command;

use dusklife::Edges;
use dusklife::internals::*;
use rand::RngExt;

use crate::{best_of, time};

const FULL_HD: Size = Size::new(1920, 1080);

pub fn soup(rule: &str, topology: Topology, size: Size) -> Universe {
    let mut universe = Universe::new(topology, size, &rule.parse().unwrap(), 0);
    let mut rng = rng(1, 0);
    for cell in Rect::from(size).points().filter(|_| rng.random()) {
        universe.paint(Run::cell(cell, 1));
    }
    universe
}

/// The milliseconds that `count` calls of `work` take.
fn time_repeated(count: u32, mut work: impl FnMut()) -> f64 {
    time(|| {
        for _ in 0..count {
            work();
        }
    })
}

/// Our milliseconds per generation, averaged over the first `generations`.
pub fn ours(start: &Universe, generations: u32) -> f64 {
    let run = || {
        let mut universe = start.clone();
        time_repeated(generations, || universe.step())
    };
    best_of(5, run) / f64::from(generations)
}

/// A command's milliseconds of CPU time, or `None` if it fails.
fn process_time(command: &[&str]) -> Option<f64> {
    let script = "TIMEFORMAT='%3U %3S'; time \"$@\" &>/dev/null";
    let output = Command::new("bash").args(["-c", script, "bash"]).args(command).output();
    let times = output.ok().filter(|it| it.status.success()).map(|it| decode(&it.stderr))?;
    Some(times.split_whitespace().filter_map(|it| it.parse::<f64>().ok()).sum::<f64>() * 1e3)
}

/// bgolly's milliseconds per generation, less the time that it takes to load. NaN without bgolly.
fn golly(start: &Universe, generations: u32) -> f64 {
    let file = tempfile::Builder::new().suffix(".rle").tempfile().unwrap();
    std::fs::write(&file, write_rle(start).split_once('\n').unwrap().1).unwrap();
    let path = file.path().to_str().unwrap();
    let algorithm = if start.layers() > 1 { "Generations" } else { "QuickLife" };
    let run = |generations: u32| golly_time(algorithm, path, generations.into(), 0.0);
    let Some(loading) = run(0) else { return f64::NAN };
    (best_of(2, || run(generations).unwrap()) - loading) / f64::from(generations)
}

/// bgolly's milliseconds to load a file and run it in one step. `None` if it is stopped after
/// `seconds`, or is missing. 0 seconds set no limit.
fn golly_time(algorithm: &str, path: &str, generations: u64, seconds: f64) -> Option<f64> {
    let last = generations.to_string();
    let step = generations.max(1).to_string();
    let limit = seconds.to_string();
    process_time(&[
        "timeout", &limit, "bgolly", "-q", "-q", "-a", algorithm, "-m", &last, "-i", &step, path,
    ])
}

pub fn conway() {
    for size in [FULL_HD, Size::new(3840, 2160)] {
        let torus = soup("life", Topology::TORUS, size);
        let golly = golly(&soup("life", Topology::Infinite, size), 1_000);
        let Universe::Finite(start) = &torus else { unreachable!() };
        let mut copies = [live_cells(start).clone(), live_cells(start).clone()];
        let mut copy = || {
            let [from, to] = black_box(&mut copies);
            to.copy_from(from);
            copies.swap(0, 1);
        };
        let memcpy = best_of(5, || time_repeated(1_000, &mut copy)) / 1e3;
        println!("  {size}: QuickLife {golly:.4} ms, memcpy {memcpy:.4} ms");
        for (name, level) in instruction_sets() {
            let run = || {
                let mut board = start.clone();
                time_repeated(1_000, || step_with(&mut board, level))
            };
            let step = best_of(5, run) / 1e3;
            println!(
                "    {name}: {step:.4} ms, {:.1}x QuickLife, {:.1} memcpys",
                golly / step,
                step / memcpy
            );
        }
        let usual = ours(&torus, 1_000);
        let odd =
            ours(&soup("life", Topology::TORUS, Size::new(size.width - 1, size.height)), 1_000);
        let dead = ours(&soup("life", Topology::Finite(Edges::Dead), size), 1_000);
        println!(
            "    one cell narrower: {:.2}x the time; dead edges: {:.2}x",
            odd / usual,
            dead / usual
        );
    }
}

pub fn rules() {
    let conway = ours(&soup("life", Topology::TORUS, FULL_HD), 1_000);
    for rule in ["highlife", "day-and-night"] {
        println!(
            "  {rule}: {:.2}x Conway's time",
            ours(&soup(rule, Topology::TORUS, FULL_HD), 1_000) / conway
        );
    }
    let intricate = "B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6ek8";
    for (rule, generations) in [
        ("star-wars", 30),
        ("fireworks", 30),
        ("tlife", 1_000),
        ("just-friends", 1_000),
        (intricate, 1_000),
    ] {
        let step = ours(&soup(rule, Topology::TORUS, FULL_HD), generations);
        let plane = soup(rule, Topology::Infinite, FULL_HD);
        let golly = golly(&plane, generations);
        println!("  {rule}: torus {step:.4} ms, {:.1}x bgolly", golly / step);
        let Universe::Infinite(start) = &plane else { unreachable!() };
        for (name, level) in instruction_sets() {
            let run = || {
                let mut plane = start.clone();
                time_repeated(generations, || plane.step_with(level))
            };
            let step = best_of(5, run) / f64::from(generations);
            println!("    plane, {name}: {step:.4} ms, {:.1}x bgolly", golly / step);
        }
    }
}

pub fn plane() {
    let soup = soup("life", Topology::Infinite, FULL_HD);
    let mut ash = soup.clone();
    for _ in 0..30_000 {
        ash.step();
    }
    let mut cases = vec![("soup".to_owned(), soup, 1_000), ("ash".to_owned(), ash, 30_000)];
    if let Ok(path) = std::env::var("DUSKLIFE_BENCH_PATTERN") {
        let pattern = Pattern::read(&decode(&std::fs::read(&path).unwrap())).unwrap();
        cases.push((
            pattern.header.name.clone().unwrap_or(path),
            pattern.place(Placement::default()).unwrap(),
            11_040,
        ));
    }
    for (name, start, generations) in cases {
        let step = ours(&start, generations);
        println!("  {name}: {step:.4} ms, {:.1}x QuickLife", golly(&start, generations) / step);
    }
    long_runs();
}

/// The whole of `dusklife step` against the whole of bgolly, on Golly's own patterns. Most runs are
/// a power of two long, which suits bgolly's HashLife best.
fn long_runs() {
    for (name, generations) in [
        ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 11_040_000),
        ("Life/Guns/golly-ticker.rle", 1 << 20),
        ("Life/Guns/Cordership-gun-p784.rle", 1 << 20),
        ("Life/Miscellaneous/twinprimes.rle", 1 << 17),
        ("Life/Miscellaneous/fermat-primes.rle", 1 << 19),
        ("Life/Breeders/breeder.lif", 1 << 40),
        ("Life/Methuselahs/lidka-predecessor.rle", 40_000),
        ("HashLife/metapixel-galaxy.mc.gz", 35_328),
        ("HashLife/gotts-dots.mc", 1 << 30),
        ("HashLife/jagged.mc", 1 << 20),
        ("HashLife/broken-lines.mc", 1 << 20),
        ("HashLife/linear-propagator-p237228340.mc.gz", 1 << 20),
        ("Non-Totalistic/Sierpinski-builder.rle", 1 << 30),
    ] {
        let path = format!("/usr/share/golly/Patterns/{name}");
        let count = generations.to_string();
        let command = [env!("CARGO_BIN_EXE_dusklife"), "step", &path, "-g", &count, "--to", "mc"];
        let hashlife = || golly_time("HashLife", &path, generations, 0.0);
        if hashlife().is_none() {
            return;
        }
        let hashlife = best_of(3, || hashlife().unwrap());
        // QuickLife would take hours over most of these, so it is stopped once it has clearly lost.
        let quicklife = golly_time("QuickLife", &path, generations, 1.0 + 3.0 * hashlife / 1e3);
        let best = quicklife.map_or(hashlife, |it| it.min(hashlife));
        let ours = best_of(3, || process_time(&command).unwrap());
        println!("  {name}, {generations}: {ours:.0} ms, {:.1}x bgolly's best", best / ours);
    }
}

pub fn volume() {
    let extent = Extent([128; 3]);
    let mut rng = rng(1, 0);
    let cells: Vec<u8> = extent.places().map(|_| u8::from(rng.random_bool(0.2))).collect();
    let mut volume = Volume::new(extent, Edges::Wrap, VolumeRule::BAYS_4555);
    for (place, &cell) in extent.places().zip(&cells) {
        volume.set(place, cell == 1);
    }
    let naive = best_of(3, || time(|| drop(black_box(naive_volume_step(&cells, &volume)))));
    println!("  {extent}: naive {naive:.1} ms");
    for (name, level) in instruction_sets() {
        let step = best_of(5, || time_repeated(100, || volume.step_with(level))) / 100.0;
        println!("    {name}: {step:.3} ms, {:.0}x naive", naive / step);
    }
}
