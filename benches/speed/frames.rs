//! All the work for a frame, and saving.

use std::hint::black_box;
use std::time::Duration;

use cpu_time::ThreadTime;
use dusklife::internals::*;

use crate::{best_of, steps, time};

const UHD: Size = Size::new(3840, 2160);
const ONE_PIXEL: &str = "look.cell_size = 1";

fn saver(config: &str, pixels: Size, density: f64) -> Saver {
    Saver::new(preferences(config), Screen { pixels, density }.into(), BoardSource::New { seed: 1 })
}

fn next_frame(saver: &mut Saver) {
    saver.advance(Duration::from_secs(1) / 30);
    black_box(saver.frame(0));
}

/// The mean and the longest time of this many frames, once the soup has thinned out.
fn frame_times(saver: &mut Saver, frames: u32) -> (f64, f64) {
    saver.skip(3_000, || {});
    next_frame(saver);
    let times: Vec<f64> = (0..frames).map(|_| time(|| next_frame(saver))).collect();
    (times.iter().sum::<f64>() / f64::from(frames), times.into_iter().fold(0.0, f64::max))
}

pub fn frames() {
    for (name, config, density, frames) in [
        ("4K at scale 2", "", 2.0, 9_000),
        ("4K at scale 1", "", 1.0, 9_000),
        ("liquid, 4K at scale 2", "look.material = 'liquid'", 2.0, 1_800),
        ("liquid, 4K at scale 1", "look.material = 'liquid'", 1.0, 1_800),
        ("contour, 4K at scale 2", "look.material = 'contour'", 2.0, 1_800),
        ("contour, 4K at scale 1", "look.material = 'contour'", 1.0, 1_800),
        ("tubes, 4K at scale 2", "look.material = 'tubes'", 2.0, 1_800),
        ("tubes, 4K at scale 1", "look.material = 'tubes'", 1.0, 1_800),
        ("4K, one cell a pixel", ONE_PIXEL, 1.0, 1_800),
    ] {
        let (mean, longest) = frame_times(&mut saver(config, UHD, density), frames);
        println!("  {name}: {mean:.3} ms on average, {longest:.2} ms at most");
    }
}

/// Every scene for 20 seconds, and the changes between them.
pub fn scenes() {
    let mut saver = saver("scenes = { play = 'all', minutes = 0.333, shuffle = false }", UHD, 2.0);
    saver.handle(Event::Unattended);
    for _ in 0..saver.player().preferences.scenes.len() {
        let name = |saver: &Saver| saver.player().scene().unwrap_or_default().to_owned();
        let scene = name(&saver);
        let mut times = Vec::new();
        while name(&saver) == scene {
            times.push(time(|| next_frame(&mut saver)));
        }
        let change = times.pop().unwrap_or(0.0);
        let mean = times.iter().sum::<f64>() / times.len() as f64;
        let longest = times.into_iter().fold(0.0, f64::max);
        println!(
            "  {scene}: {mean:.2} ms on average, {longest:.1} at most, {change:.1} to change to the next"
        );
    }
}

/// Five minutes of the depths in each direction, from the moment that the scene comes on.
pub fn depths() {
    let size = Size::new(1920, 1080);
    for direction in ["down", "up"] {
        let mut saver = saver("", size, 1.0);
        saver.skip(500, || {});
        let config = format!("look = {{ view = 'depths', direction = '{direction}' }}");
        saver.follow(preferences(&config), None, &mut NoShelf);
        let mut raster = Raster::default();
        let mut bare = BareSky::default();
        let mut pixels = vec![[1; 4]; size.area()];
        let mut times = Vec::new();
        let mut drawing = 0.0;
        for _ in 0..9_000 {
            let stepping = time(|| saver.advance(Duration::from_secs(1) / 30));
            let start = ThreadTime::now();
            let frame = saver.frame(0);
            times.push(stepping + start.elapsed().as_secs_f64() * 1e3);
            let stride = size.width as usize;
            let mut target =
                Target { pixels: &mut pixels, stride, order: Order::Bgra, bare: &mut bare };
            drawing += time(|| _ = raster.draw_into(&frame, &mut target));
        }
        let [mean, drawing] = [times.iter().sum(), drawing].map(|it| it / times.len() as f64);
        let longest = times.into_iter().fold(0.0, f64::max);
        println!(
            "  {direction}: {mean:.2} ms on average, {longest:.1} at most, and {drawing:.2} to draw"
        );
    }
}

/// Times each material on the same cells, alternating between them frame by frame.
pub fn materials() {
    for (size, density) in [(Size::new(1920, 1080), 1.0), (Size::new(3024, 1964), 2.0)] {
        let names = ["dots", "liquid", "contour", "tubes"];
        let mut runs = names.map(|name| {
            let saver = saver(&format!("look.material = '{name}'"), size, density);
            (saver, Raster::default(), BareSky::default(), vec![[1; 4]; size.area()], 0.0)
        });
        for frame in 0..200 {
            for (saver, raster, bare, pixels, total) in &mut runs {
                if frame % 20 == 0 {
                    saver.skip(1_000, || {});
                }
                saver.advance(Duration::from_secs(1) / 30);
                let mut target =
                    Target { pixels, stride: size.width as usize, order: Order::Bgra, bare };
                let frame = saver.frame(0);
                *total += time(|| _ = raster.draw_into(&frame, &mut target)) / 200.0;
            }
        }
        for (name, run) in names.iter().zip(&runs) {
            println!("  {size}, {name}: {:.2} ms, {:.1}x dots", run.4, run.4 / runs[0].4);
        }
    }
}

pub fn growth() {
    let [small, large] = [UHD, Size::new(12_144, 6_830)].map(|size| {
        let step = steps::ours(&steps::soup("life", Topology::TORUS, size), 100);
        let mut frame = 0.0;
        let memory = allocation_counter::measure(|| {
            frame = frame_times(&mut saver(ONE_PIXEL, size, 1.0), 60).0
        });

        println!("  {size}: step {step:.3} ms, frame {frame:.2} ms, {} MB", memory.bytes_max >> 20);
        [step, frame, memory.bytes_max as f64]
    });
    let [step, frame, memory] = [0, 1, 2].map(|it| large[it] / small[it]);
    println!("  ten times the cells: step {step:.1}x, frame {frame:.1}x, memory {memory:.1}x");
}

/// Times drawing a frame and copying its pixels alternately, so that both see the same load.
pub fn raster() {
    let full_hd = Size::new(1920, 1080);
    let mac_book = Size::new(3024, 1964);
    for (name, config, size, density) in [
        ("default cells", "", full_hd, 1.0),
        ("default cells", "", mac_book, 2.0),
        ("one cell a pixel", ONE_PIXEL, full_hd, 1.0),
        ("the volume of 4555", "life.rule = '4555'", full_hd, 1.0),
    ] {
        let mut saver = saver(config, size, density);
        let mut raster = Raster::default();
        let mut bare = BareSky::default();
        let [mut pixels, mut copy] = [(); 2].map(|()| vec![[1; 4]; size.area()]);
        let mut drawing = Vec::new();
        let mut copying = Vec::new();
        for _ in 0..20 {
            saver.skip(500, || {});
            let mut draw = |_| {
                saver.advance(Duration::from_secs(1) / 30);
                let frame = saver.frame(0);
                let stride = size.width as usize;
                let order = Order::Bgra;
                let mut target = Target { pixels: &mut pixels, stride, order, bare: &mut bare };
                time(|| _ = raster.draw_into(&frame, &mut target))
            };
            drawing.extend((0..20).map(&mut draw));
            copying.extend((0..20).map(|_| time(|| black_box(&mut copy).copy_from_slice(&pixels))));
        }
        let [frame, copy] = [drawing, copying].map(|it| it.iter().sum::<f64>() / it.len() as f64);
        println!("  {size}, {name}: {frame:.2} ms, {:.1}x a copy's {copy:.2} ms", frame / copy);
    }
}

pub fn saving() {
    let folder = tempfile::tempdir().unwrap();
    let mut writer = Session::new(folder.path(), None).lock().unwrap();
    let mut saver = saver(ONE_PIXEL, UHD, 1.0);
    for generations in [10, 2_990] {
        saver.skip(generations, || {});
        let snapshot = best_of(3, || time(|| drop(saver.save())));
        let saved = saver.save();
        let save = best_of(3, || {
            // A session that is up to date is not written.
            let _ = std::fs::remove_file(writer.path());
            time(|| _ = writer.save(&saved, &Vec::new).unwrap())
        });
        let load = best_of(3, || time(|| drop(writer.load().unwrap())));
        let generation = saver.world().generation();
        println!(
            "  generation {generation}: snapshot {snapshot:.1} ms, save {save:.0} ms, load {load:.0} ms"
        );
    }
}
