//! The census, and what watching costs a display.

use std::hint::black_box;
use std::time::Duration;

use dusklife::internals::*;

use crate::{best_of, steps, time};

fn take(universe: &Universe) -> f64 {
    best_of(5, || time(|| drop(black_box(Census::take(universe)))))
}

pub fn census() {
    // Those of `benches/census.py`.
    if let Some(folder) = std::env::var_os("DUSKLIFE_BENCH_ASHES") {
        let read = |entry: std::io::Result<std::fs::DirEntry>| {
            let text = std::fs::read_to_string(entry.unwrap().path()).unwrap();
            Pattern::read(&text, None).unwrap().place(Placement::default()).unwrap()
        };
        let ashes: Vec<Universe> = std::fs::read_dir(folder).unwrap().map(read).collect();
        let all = time(|| ashes.iter().for_each(|it| drop(black_box(Census::take(it)))));
        return println!("dusklife: {all:.0} ms");
    }
    for size in [Size::new(960, 540), Size::new(1920, 1080), Size::new(3840, 2160)] {
        let mut universe = steps::soup("life", Topology::TORUS, size);
        (0..1_000).for_each(|_| universe.step());
        let burning = take(&universe);
        (0..40_000).for_each(|_| universe.step());
        let census = Census::take(&universe).unwrap();
        let (unsettled, objects) = (census.unsettled(), census.into_objects().len());
        println!(
            "{size}: {:.1} ms for {objects} objects, with {unsettled} cells unsettled; \
             {burning:.0} ms while it burns",
            take(&universe)
        );
    }
}

/// The same frames with nobody to watch, and as a screensaver.
pub fn watching() {
    for (name, config) in [
        ("default", ""),
        ("labels for all", "look.labels = 'all'"),
        ("one cell a pixel", "look.cell_size = 1"),
    ] {
        let [(bare, bare_longest), (mean, longest)] = [false, true].map(|is_live| {
            let screen = Screen { pixels: Size::new(1920, 1080), density: 1.0 };
            let setup = setup(&format!("look.camera = 'still'\n{config}"));
            let mut saver = Saver::new(setup, screen.into(), BoardSource::New { seed: 1 });
            saver.skip(3_000, || {});
            if is_live {
                saver.handle(Event::Unattended);
            }
            let mut raster = Raster::default();
            let (mut pixels, mut bare) = (vec![[0; 4]; screen.pixels.area()], BareSky::default());
            let mut frame = || {
                let work = time(|| saver.advance(Duration::from_secs(1) / 30));
                let (pixels, bare) = (&mut pixels[..], &mut bare);
                let target = &mut Target { pixels, stride: 1920, order: Order::Bgra, bare };
                (work, work + time(|| _ = black_box(raster.draw_into(&saver.frame(0), target))))
            };
            (0..60).for_each(|_| _ = frame());
            let times: Vec<(f64, f64)> = (0..5_400).map(|_| frame()).collect();
            let mean = times.iter().map(|it| it.1).sum::<f64>() / times.len() as f64;
            (mean, times.iter().map(|it| it.0).fold(0.0, f64::max))
        });
        println!(
            "{name}: {mean:.2} ms a drawn frame, {:.2} times as long; the longest before drawing \
             {longest:.1} ms, and unwatched {bare_longest:.1}",
            mean / bare
        );
    }
}
