//! Lenia's engine against SciPy, and what its scenes cost.

use std::hint::black_box;
use std::process::Command;
use std::time::Duration;

use dusklife::Edges;
use dusklife::internals::*;
use rand::RngExt;

use crate::{best_of, time};

const BOARD: Size = Size::new(384, 216);
const STEPS: u32 = 200;

/// SciPy's time for a step, or NaN without a `python3` that has SciPy.
fn scipy() -> f64 {
    let output = Command::new("python3")
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/lenia.py"))
        .output();
    output.ok().and_then(|it| decode(&it.stdout).trim().parse().ok()).unwrap_or(f64::NAN)
}

pub fn steps() {
    let Ok(PatternFile::Lenia(orbium)) = BuiltIn.pattern("orbium") else { unreachable!() };
    let mut six = Values::empty(BOARD);
    for index in 0..6 {
        six.overlay(&orbium.creature(13), Rect::from(BOARD).part(index, 3, 2).centre(), None);
    }
    let mut rng = rng(1, 0);
    let full = Values::from_fn(BOARD, |_| 0.3 * rng.random::<f32>());
    let scipy = scipy();
    println!("  {BOARD}: SciPy {scipy:.3} ms");
    for (name, level) in instruction_sets() {
        let mut stepper = Stepper::new(&orbium.rule);
        let mut step = |values: &mut Values| time(|| stepper.step_with(values, Edges::Wrap, level));
        let swim = || {
            let mut values = six.clone();
            let time = (0..STEPS).map(|_| step(&mut values)).sum();
            assert!(values.mass() > 0.9 * six.mass());
            time
        };
        let six = best_of(5, swim) / f64::from(STEPS);
        // Each step from the same cells, since noise would soon die.
        let full =
            best_of(5, || (0..STEPS).map(|_| step(&mut full.clone())).sum()) / f64::from(STEPS);
        let [sparse_ratio, full_ratio] = [scipy / six, scipy / full];
        println!(
            "    {name}: six Orbia {six:.3} ms, {sparse_ratio:.1}x; full {full:.3} ms, {full_ratio:.2}x"
        );
    }
}

/// Shares of a core over five minutes: of the steps with their tending, and of all but drawing at
/// 60 frames a second. Then `raster`'s time for a frame.
pub fn scenes() {
    const SECONDS: u32 = 300;
    for scene in ["abyss", "wings"] {
        for pixels in [Size::new(1920, 1080), Size::new(3840, 2160)] {
            let screen = Screen { pixels, density: 1.0 };
            let open = || {
                Saver::new(
                    preferences(&format!("scenes.play = '{scene}'")),
                    screen.into(),
                    BoardSource::New { seed: 1 },
                )
            };
            let mut saver = open();
            let mut world =
                World::resume(saver.world().snapshot(), pixels, saver.world().policy().clone());
            let steps = time(|| {
                for _ in 0..saver.shown().speed() as u32 * SECONDS {
                    world.step();
                }
            });
            let mut raster = Raster::default();
            let mut bare = BareSky::default();
            let mut buffer = vec![[0; 4]; pixels.area()];
            let mut all = 0.0;
            let mut longest = 0.0f64;
            let mut drawing = 0.0;
            for frame in 0..60 * SECONDS {
                let work = time(|| {
                    saver.advance(Duration::from_secs(1) / 60);
                    black_box(saver.frame(0));
                });
                all += work;
                longest = longest.max(work);
                if frame % 600 < 10 {
                    let mut target = Target {
                        pixels: &mut buffer,
                        stride: pixels.width as usize,
                        order: Order::Bgra,
                        bare: &mut bare,
                    };
                    let frame = saver.frame(0);
                    drawing +=
                        time(|| _ = raster.draw_into(&frame, &mut target)) / f64::from(SECONDS);
                }
            }
            let [steps, all] = [steps, all].map(|it| it / 10.0 / f64::from(SECONDS));
            println!(
                "  {scene}, {pixels}: steps {steps:.1}%, all {all:.1}%, longest {longest:.1} ms; raster {drawing:.1} ms"
            );
        }
    }
}
