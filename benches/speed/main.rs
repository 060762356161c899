//! The figures of `docs/performance.md`. `cargo bench` prints them, and `cargo bench -- WORD`
//! only one section. With `bgolly` on the path they include the ratios to it.

mod census;
mod frames;
mod lenia;
mod steps;

use cpu_time::ThreadTime;

/// Milliseconds of this thread's CPU time.
fn time(work: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

fn best_of(runs: usize, measure: impl FnMut() -> f64) -> f64 {
    std::iter::repeat_with(measure).take(runs).fold(f64::MAX, f64::min)
}

fn main() {
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    if wanted.as_deref() == Some("empty-window") {
        return empty_window();
    }
    let sections: [(&str, fn()); _] = [
        ("conway", steps::conway),
        ("rules", steps::rules),
        ("plane", steps::plane),
        ("volume", steps::volume),
        ("lenia", lenia::steps),
        ("lenia-scenes", lenia::scenes),
        ("growth", frames::growth),
        ("frames", frames::frames),
        ("scenes", frames::scenes),
        ("depths", frames::depths),
        ("raster", frames::raster),
        ("materials", frames::materials),
        ("census", census::census),
        ("watching", census::watching),
        ("saving", frames::saving),
    ];
    for (name, run) in
        sections.into_iter().filter(|(name, _)| wanted.as_deref().is_none_or(|it| it == *name))
    {
        println!("\n{name}");
        run();
    }
}

/// An empty window, whose memory `benches/peers.sh` compares with the display's.
fn empty_window() {
    use macroquad::window::{Conf, next_frame};
    macroquad::Window::from_config(Conf { fullscreen: true, ..Conf::default() }, async {
        loop {
            std::thread::sleep(std::time::Duration::from_millis(100));
            next_frame().await;
        }
    });
}
