//! The time that a census takes, and its cost to a running display.

use std::hint::black_box;
use std::time::Duration;

use cpu_time::ThreadTime;
use dusklife::internals::*;

use crate::{best_of, steps, time};

fn take(universe: &Universe) -> f64 {
    best_of(5, || time(|| drop(black_box(Census::take(universe)))))
}

pub fn census() {
    // The settled soups that `benches/census.py` writes.
    if let Some(folder) = std::env::var_os("DUSKLIFE_BENCH_ASHES") {
        let read = |entry: std::io::Result<std::fs::DirEntry>| {
            let text = std::fs::read_to_string(entry.unwrap().path()).unwrap();
            Pattern::read(&text).unwrap().place(Placement::default()).unwrap()
        };
        let ashes: Vec<Universe> = std::fs::read_dir(folder).unwrap().map(read).collect();
        let all = time(|| {
            for ash in &ashes {
                drop(black_box(Census::take(ash)));
            }
        });
        return println!("dusklife: {all:.0} ms");
    }
    for size in [Size::new(960, 540), Size::new(1920, 1080), Size::new(3840, 2160)] {
        let mut universe = steps::soup("life", Topology::TORUS, size);
        for _ in 0..1_000 {
            universe.step();
        }
        let burning = take(&universe);
        for _ in 0..40_000 {
            universe.step();
        }
        let census = Census::take(&universe).unwrap();
        let unsettled = census.unsettled();
        let objects = census.into_objects().len();
        println!(
            "{size}: {:.1} ms for {objects} objects, with {unsettled} cells unsettled; \
             {burning:.0} ms while it burns",
            take(&universe)
        );
    }
}

/// In milliseconds: a frame's mean without drawing and with `raster`, and the longest without.
fn frames(config: &str, is_watched: bool) -> [f64; 3] {
    const FRAMES: u32 = 5_400;
    let screen = Screen { pixels: Size::new(1920, 1080), density: 1.0 };
    let setup = preferences(&format!("look.camera = 'still'\n{config}"));
    let mut saver = Saver::new(setup, screen.into(), BoardSource::New { seed: 1 });
    saver.skip(3_000, || {});
    if is_watched {
        saver.handle(Event::Unattended);
    }
    let mut raster = Raster::default();
    let mut bare = BareSky::default();
    let mut pixels = vec![[0; 4]; screen.pixels.area()];
    let mut measure = || {
        let mut work = time(|| saver.advance(Duration::from_secs(1) / 30));
        let start = ThreadTime::now();
        let frame = saver.frame(0);
        work += start.elapsed().as_secs_f64() * 1e3;
        let pixels = &mut pixels[..];
        let bare = &mut bare;
        let target = &mut Target { pixels, stride: 1920, order: Order::Bgra, bare };
        [work, work + time(|| _ = black_box(raster.draw_into(&frame, target)))]
    };
    for _ in 0..60 {
        measure();
    }
    let times: Vec<[f64; 2]> = (0..FRAMES).map(|_| measure()).collect();
    let mean = |index: usize| times.iter().map(|it| it[index]).sum::<f64>() / f64::from(FRAMES);
    [mean(0), mean(1), times.iter().map(|it| it[0]).fold(0.0, f64::max)]
}

/// Compares the same frames with and without the census.
pub fn watching() {
    for (name, config) in [("default", ""), ("labels for all", "look.labels = 'all'")] {
        let [bare, bare_drawn, bare_longest] = frames(config, false);
        let [work, drawn, longest] = frames(config, true);
        println!(
            "{name}: {work:.3} ms a frame, {:.2} times as long; with raster {drawn:.2} ms, {:.2} \
             times; the longest {longest:.1} ms, and unwatched {bare_longest:.1}",
            work / bare,
            drawn / bare_drawn,
        );
    }
}
