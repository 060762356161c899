mod board;
mod clock;
mod depths;
mod evening;
mod guide;
mod horizon;
mod lenia;
mod materials;
mod raster;
mod references;
mod safety;
mod scenes;
mod staging;
mod wall;

use std::time::Duration;

use super::*;
use crate::app::board::Reason;
use crate::automata::engine::Cells;
use crate::base::geometry::{Size, Topology};
use crate::formats::pattern::CLASSICS;
use crate::formats::pattern_file::PatternFile;
use crate::render::camera::Screen;
use crate::render::raster::Raster;
use crate::render::theme::colour::luminance;
use crate::testing::{preferences, universe};
use crate::world::policy::Start;

fn screen(width: u32, height: u32) -> Panes {
    Screen { pixels: Size::new(width, height), density: 1.0 }.into()
}

fn start(config: &str, width: u32, height: u32) -> Saver {
    Saver::new(preferences(config), screen(width, height), BoardSource::New { seed: 5 })
}

fn open(text: &str, width: u32, height: u32) -> Saver {
    let source = BoardSource::of(&PatternFile::read(text, None).unwrap(), None, 1).unwrap();
    Saver::new(preferences(""), screen(width, height), source)
}

fn classic(name: &str) -> &'static str {
    CLASSICS.iter().find(|it| it.0 == name).unwrap().1
}

fn play(saver: &mut Saver, seconds: f64, fps: f64) {
    for _ in 0..(seconds * fps).round() as u32 {
        saver.advance(Duration::from_secs_f64(1.0 / fps));
    }
}

/// On the last day of January 2027, in UTC.
fn at(time: &str) -> jiff::ZonedDateTime {
    format!("2027-01-31T{time}Z")
        .parse::<jiff::Timestamp>()
        .unwrap()
        .to_zoned_datetime(jiff::tz::TimeZone::UTC)
}

/// Plays at ten frames a second, and tells it the time from `from` on.
fn play_from(saver: &mut Saver, from: &str, seconds: u32) {
    let frame = Duration::from_millis(100);
    for number in 0..10 * seconds {
        saver.set_time(at(from).saturating_add(frame * number));
        saver.advance(frame);
    }
}

fn reconfigure(saver: &mut Saver, config: &str) {
    saver.follow(preferences(config), None, &mut NoShelf);
}

/// Turns frames into the relative luminance of each pixel.
struct Photometer {
    raster: Raster,
    weights: [[f32; 256]; 3],
}

impl Photometer {
    fn new() -> Self {
        let weight = |channel, value| {
            luminance(std::array::from_fn(|it| if it == channel { value } else { 0.0 }))
        };
        let weights = [0, 1, 2]
            .map(|channel| std::array::from_fn(|byte| weight(channel, byte as f32 / 255.0)));
        Self { raster: Raster::default(), weights }
    }

    fn read(&mut self, saver: &mut Saver) -> Vec<f32> {
        let mut picture = Vec::new();
        let measure = |pixel: &[u8; 4]| {
            (0..3).map(|it| self.weights[it][usize::from(pixel[it])]).sum::<f32>()
        };
        self.raster.draw(&saver.frame(0), |row| picture.extend(row.iter().map(measure)));
        picture
    }

    fn pixels(&mut self, saver: &mut Saver) -> Vec<[u8; 4]> {
        let mut pixels = Vec::new();
        self.raster.draw(&saver.frame(0), |row| pixels.extend_from_slice(row));
        pixels
    }

    /// A pixel's red, green and blue as light.
    fn linear(&self, pixel: [u8; 4]) -> [f32; 3] {
        [0, 1, 2].map(|it| self.weights[it][usize::from(pixel[it])] / self.weights[it][255])
    }
}

#[test]
fn speed_does_not_depend_on_the_frame_rate() {
    for fps in [2.0, 7.0, 30.0, 144.0] {
        let mut saver = start(&format!("look.fps = {fps}"), 320, 200);
        play(&mut saver, 10.0, fps);
        assert_eq!(saver.world().generation(), 150, "{fps} frames a second");
    }
}

#[test]
fn a_steady_frame_allocates_nothing() {
    for config in [
        "",
        "life.edges = 'dead'",
        "look.theme = 'territories'",
        "life.rule = 'star-wars'",
        "look.theme = 'paper'",
        "life.rule = 'hexlife'\nlook.theme = 'lagoon'",
    ] {
        let mut saver = start(config, 640, 360);
        let mut raster = Raster::default();
        saver.skip(1_000, || {});
        let mut show = |seconds: u32| {
            for _ in 0..seconds * 10 {
                play(&mut saver, 0.1, 30.0);
                raster.draw(&saver.frame(0), |_| {});
            }
        };
        // Long enough for the drift to have moved the canvas.
        show(70);
        assert_eq!(allocation_counter::measure(|| show(50)).count_total, 0, "{config}");
    }
}

#[test]
fn after_a_sleep_there_is_no_catching_up() {
    let mut saver = start("", 320, 200);
    saver.advance(Duration::from_secs(8 * 3600));
    saver.advance(Duration::MAX);
    assert_eq!(saver.world().generation(), 1);
}

#[test]
fn a_pause_stops_the_world_and_comes_to_rest() {
    let mut saver = start("", 320, 200);
    play(&mut saver, 2.0, 30.0);
    saver.handle(Event::TogglePause);
    assert!(!saver.is_at_rest());
    play(&mut saver, 2.0, 30.0);
    assert!(saver.is_at_rest());
    assert!(saver.world().generation() == 30);
    let mut photometer = Photometer::new();
    let rested = photometer.read(&mut saver);
    play(&mut saver, 1.0, 30.0);
    assert!(photometer.read(&mut saver) == rested);
    saver.handle(Event::TogglePause);
    play(&mut saver, 1.0, 30.0);
    assert_eq!(saver.world().generation(), 45);
}

#[test]
fn no_screen_cuts_a_board_and_what_does_keeps_the_old_one() {
    let mut saver = start("", 600, 300);
    let population = universe(&saver).population();
    for (width, height) in [(60, 60), (300, 1200), (1, 1)] {
        saver.handle(Event::Resized(screen(width, height)));
        assert_eq!(Photometer::new().read(&mut saver).len() as u32, width * height);
    }
    assert_eq!(universe(&saver).extent().size(), Size::new(100, 200));
    assert_eq!(universe(&saver).population(), population);
    assert!(saver.take_kept().is_empty());

    for config in ["look.cell_size = 20", "life.rule = 'life:T10,10'"] {
        let mut saver = start("", 600, 300);
        reconfigure(&mut saver, config);
        assert!(universe(&saver).population() < population);
        assert_eq!(saver.take_kept()[0].saved.world.content().population(), population);
    }
}

#[test]
fn defaults_that_stand_in_for_a_broken_config_leave_the_board_alone() {
    let saved = start("life.rule = 'highlife'\nlook.cell_size = 2", 320, 200).save();
    let defaults = preferences("").provisional();
    let saver = Saver::new(defaults, screen(320, 200), BoardSource::Resume(saved.clone().into()));
    assert_eq!(saver.save().record.settings, saved.record.settings);
    assert_eq!(universe(&saver).population(), saved.world.content().population());
}

#[test]
fn the_tour_shows_every_classic_and_leaves_the_users_board_alone() {
    let mut saver = start("life.showcase = true\nlife.showcase_seconds = 2", 320, 200);
    let mut captions = std::collections::HashSet::new();
    for _ in 0..CLASSICS.len() * 21 {
        play(&mut saver, 0.1, 10.0);
        captions.insert(saver.shown().caption().unwrap().0.to_owned());
    }
    assert_eq!(captions.len(), CLASSICS.len());
    let own = saver.save();
    assert_eq!(
        (own.world.content().generation(), own.record.settings.running.topology),
        (0, Topology::TORUS)
    );
}

/// The largest change of any pixel from one frame to the next.
fn largest_jump(
    saver: &mut Saver,
    frames: u32,
    mut before_frame: impl FnMut(&mut Saver, u32),
) -> f32 {
    let mut photometer = Photometer::new();
    let mut last = photometer.read(saver);
    let mut largest = 0.0f32;
    for frame in 0..frames {
        before_frame(saver, frame);
        play(saver, 1.0 / 30.0, 30.0);
        let now = photometer.read(saver);
        largest =
            now.iter().zip(&last).fold(largest, |most, (now, last)| most.max((now - last).abs()));
        last = now;
    }
    largest
}

#[test]
fn at_one_generation_a_second_nothing_pops() {
    let config = "life.speed = 1\nlook.rotate = ['paper']\nlook.rotate_minutes = 0.256\n";
    let jump = largest_jump(&mut start(config, 320, 200), 600, |saver, frame| {
        if frame == 100 {
            reconfigure(saver, &format!("{config}look.cell_size = 9"));
        }
    });
    assert!((0.01..0.25).contains(&jump), "{jump}");
}

#[test]
fn the_timer_dims_to_black_until_someone_returns() {
    let mut saver = start("look.dim_after_minutes = 0.5", 160, 100);
    let mut photometer = Photometer::new();
    play(&mut saver, 60.0, 10.0);
    assert!(saver.is_at_rest());
    assert!(photometer.read(&mut saver).iter().all(|&it| it == 0.0));
    saver.handle(Event::Touched);
    play(&mut saver, 1.0, 10.0);
    assert!(!saver.is_at_rest());
    assert!(photometer.read(&mut saver).iter().any(|&it| it > 0.1));
}

#[test]
fn the_sky_follows_the_time_of_day_if_asked() {
    let brightness = |config: &str, hour| {
        let mut saver =
            start(&format!("life.start = 'empty'\ngliders.enabled = false\n{config}"), 64, 64);
        saver.set_time(at(hour));
        play(&mut saver, 2.0, 10.0);
        Photometer::new().read(&mut saver).iter().sum::<f32>()
    };
    let [night, dusk, noon] =
        ["01:00", "18:30", "12:00"].map(|hour| brightness("look.sky_follows_time = true", hour));
    assert!(night * 2.0 < dusk, "{night} {dusk} {noon}");
    assert!(dusk * 2.0 < noon, "{night} {dusk} {noon}");
    assert_eq!(brightness("", "01:00"), brightness("", "12:00"));
}

#[test]
fn the_view_keeps_a_ship_in_sight() {
    for name in ["glider", "lwss", "hwss", "spider", "dart", "weekender", "schick-engine"] {
        let mut saver = open(classic(name), 1280, 720);
        for _ in 0..200 {
            play(&mut saver, 0.2, 30.0);
            let projection = saver.views().projection(0);
            let bounds = universe(&saver).bounds();
            let first = projection.cell_at([0.0; 2]);
            let last = projection.cell_at([1280.0, 720.0]);
            let seen = crate::base::geometry::Rect {
                left: first.x,
                top: first.y,
                right: last.x,
                bottom: last.y,
            };
            assert!(seen.encloses(bounds), "{name} at {}", saver.world().generation());
        }
    }
}

/// Runs as a host does, for so many seconds. Returns the ticks.
fn run_ticks(saver: &mut Saver, seconds: f64, conditions: Conditions) -> Vec<Tick> {
    let mut ticks = Vec::new();
    let mut wait = Duration::ZERO;
    let mut passed = 0.0;
    while passed < seconds {
        ticks.push(saver.tick(wait, conditions));
        passed += wait.as_secs_f64();
        wait = ticks[ticks.len() - 1].wait;
    }
    ticks
}

#[test]
fn a_frame_rate_changed_while_it_runs_leaves_the_speed_as_it_is() {
    let mut saver = start("", 160, 100);
    for fps in [30, 2, 60] {
        reconfigure(&mut saver, &format!("look.fps = {fps}"));
        let before = saver.world().generation();
        let ticks = run_ticks(&mut saver, 9.99, Conditions::default());
        assert_eq!(ticks.len(), 10 * fps + 1);
        assert!((149..=151).contains(&(saver.world().generation() - before)), "{fps}");
    }
}

#[test]
fn the_frame_rate_is_the_least_of_the_configs_the_batterys_and_the_hosts_unless_the_user_is_busy() {
    let usual = Conditions::default();
    for (conditions, fps) in [
        (usual, 60.0),
        (Conditions { on_battery: true, ..usual }, 5.0),
        (Conditions { most_fps: 20.0, ..usual }, 20.0),
        (Conditions { on_battery: true, is_busy: true, ..usual }, 30.0),
    ] {
        let tick =
            start("look = { fps = 60, battery_fps = 5 }", 64, 64).tick(Duration::ZERO, conditions);
        assert_eq!(tick.wait, Duration::from_secs_f64(1.0 / fps));
    }
}

#[test]
fn dimmed_or_unseen_it_draws_nothing_and_rests() {
    let mut saver = start("look.dim_after_minutes = 0.1", 64, 64);
    let unseen = run_ticks(&mut saver, 5.0, Conditions { is_seen: false, ..Conditions::default() });
    assert!(unseen.iter().all(|it| it.is_resting && it.picture == Picture::Unseen));
    assert_eq!(saver.world().generation(), 0);
    run_ticks(&mut saver, 30.0, Conditions::default());
    let dimmed = run_ticks(&mut saver, 60.0, Conditions::default());
    assert!(dimmed.len() <= 61);
    assert!(dimmed.iter().all(|it| it.is_resting && it.picture == Picture::Same));
    saver.handle(Event::Touched);
    assert_eq!(saver.tick(Duration::ZERO, Conditions::default()).picture, Picture::New);
}

#[test]
fn a_screensaver_shelves_a_pattern_that_has_settled_and_leaves_a_lively_one() {
    for (name, has_settled) in [
        ("block", true),
        ("pulsar", true),
        ("queen-bee-shuttle", true),
        ("glider", true),
        ("gosper-gun", false),
        ("acorn", false),
    ] {
        let resumed = BoardSource::Resume(open(classic(name), 320, 200).save().into());
        let mut saver = Saver::new(preferences(""), screen(320, 200), resumed);
        saver.handle(Event::Unattended);
        assert_eq!(saver.world().is_pattern(), !has_settled, "{name}");
        let reasons: Vec<Reason> = saver.take_kept().iter().map(|it| it.reason).collect();
        assert_eq!(reasons, &[Reason::Settled][..has_settled.into()], "{name}");
    }
    // One that was asked for by name is shown for a while first.
    let mut saver = open(classic("pi-heptomino"), 320, 200);
    saver.handle(Event::Unattended);
    play(&mut saver, 25.0, 10.0);
    assert!(saver.world().is_pattern());
    play(&mut saver, 10.0, 10.0);
    assert!(!saver.world().is_pattern());
    assert!(saver.world().activity() > 0.01);
}

#[test]
fn a_pause_is_saved_and_only_a_screensaver_ignores_it() {
    let mut saver = start("life.start = 'sparks'", 320, 200);
    saver.handle(Event::TogglePause);
    for (event, generations) in [(Event::Attended, 0), (Event::Unattended, 15)] {
        let mut resumed =
            Saver::new(preferences(""), screen(320, 200), BoardSource::Resume(saver.save().into()));
        resumed.handle(event);
        play(&mut resumed, 1.0, 30.0);
        assert_eq!(
            (resumed.world().generation(), resumed.save().record.is_paused),
            (generations, generations == 0)
        );
    }
}

#[test]
fn families_outlast_a_restart_and_a_resize() {
    let config = "look.theme = 'territories'";
    let mut saver = start(config, 640, 360);
    play(&mut saver, 20.0, 30.0);
    let without = Saved { families: Vec::new(), ..saver.save() };
    let founders =
        Saver::new(preferences(config), screen(640, 360), BoardSource::Resume(without.into()));
    let saved = saver.save();
    assert_eq!(saved.families.len() as u64, saver.world().stats().population);
    assert_ne!(founders.save().families, saved.families);
    let mut resumed = Saver::new(
        preferences(config),
        screen(640, 360),
        BoardSource::Resume(saved.clone().into()),
    );
    assert_eq!(resumed.save().families, saved.families);
    resumed.handle(Event::Resized(screen(900, 500)));
    assert_eq!(resumed.save().families, saved.families);
}
