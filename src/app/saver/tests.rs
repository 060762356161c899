use super::*;
use crate::automata::engine::Cells;
use crate::base::geometry::{Size, Topology};
use crate::formats::pattern::{CLASSICS, Pattern, Placement};
use crate::render::camera::Screen;
use crate::render::raster::Raster;
use crate::render::theme::colour::luminance;
use crate::testing::setup;

fn screen(width: u32, height: u32) -> Panes {
    Screen { pixels: Size::new(width, height), density: 1.0 }.into()
}

fn start(config: &str, width: u32, height: u32) -> Saver {
    Saver::new(setup(config), screen(width, height), BoardSource::New { seed: 5 })
}

fn play(saver: &mut Saver, seconds: f64, fps: f64) {
    (0..(seconds * fps).round() as u32)
        .for_each(|_| saver.advance(Duration::from_secs_f64(1.0 / fps)));
}

fn reconfigure(saver: &mut Saver, config: &str) {
    saver.handle(Event::Reconfigured(setup(config).into(), None));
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
    for config in
        ["", "life.edges = 'dead'", "look.theme = 'territories'", "life.rule = 'star-wars'"]
    {
        let (mut saver, mut raster) = (start(config, 640, 360), Raster::default());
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
    assert!(saver.is_at_rest() && saver.world().generation() == 30);
    let mut photometer = Photometer::new();
    let rested = photometer.read(&mut saver);
    play(&mut saver, 1.0, 30.0);
    assert!(photometer.read(&mut saver) == rested);
    saver.handle(Event::TogglePause);
    play(&mut saver, 1.0, 30.0);
    assert_eq!(saver.world().generation(), 45);
}

#[test]
fn a_board_keeps_its_own_rule_until_that_key_of_the_config_changes() {
    let pattern = Pattern::read("x = 3, y = 1, rule = B36/S23\n3o!", None).unwrap();
    let universe = pattern.place(Placement::default()).unwrap();
    let opened = Saver::new(
        setup(""),
        screen(320, 200),
        BoardSource::Pattern { universe, caption: None, seed: 1 },
    );
    let resumed = |config: &str| {
        let physics =
            Saver::new(setup(config), screen(320, 200), BoardSource::Resume(opened.save().into()))
                .world()
                .physics();
        format!("{} {}", physics.rule, physics.topology)
    };
    assert_eq!(resumed("life.speed = 3"), "B36/S23 infinite");
    assert_eq!(resumed("life.rule = 'seeds'"), "B2/S infinite");
    assert_eq!(resumed("life.edges = 'dead'"), "B36/S23 dead");
}

#[test]
fn a_flag_changes_a_resumed_board_for_one_run() {
    let mut flagged = setup("");
    flagged.overrides.rule = Some("seeds".parse().unwrap());
    let once = Saver::new(
        flagged,
        screen(320, 200),
        BoardSource::Resume(start("", 320, 200).save().into()),
    );
    let next = Saver::new(setup(""), screen(320, 200), BoardSource::Resume(once.save().into()));
    assert_eq!([once, next].map(|it| it.world().physics().rule.to_string()), ["B2/S", "B3/S23"]);
}

#[test]
fn no_screen_cuts_a_board_and_what_does_keeps_the_old_one() {
    let mut saver = start("", 600, 300);
    let population = saver.world().universe().population();
    for (width, height) in [(60, 60), (300, 1200), (1, 1)] {
        saver.handle(Event::Resized(screen(width, height)));
        assert_eq!(Photometer::new().read(&mut saver).len() as u32, width * height);
    }
    assert_eq!(saver.world().universe().extent().size(), Size::new(100, 200));
    assert_eq!(saver.world().universe().population(), population);
    assert!(saver.take_replaced().is_none());

    for config in ["look.cell_size = 20", "life.rule = 'life:T10,10'"] {
        let mut saver = start("", 600, 300);
        reconfigure(&mut saver, config);
        assert!(saver.world().universe().population() < population);
        assert_eq!(saver.take_replaced().unwrap().world.universe.population(), population);
    }
}

#[test]
fn defaults_that_stand_in_for_a_broken_config_leave_the_board_alone() {
    let saved = start("life.rule = 'highlife'\nlook.cell_size = 2", 320, 200).save();
    let mut defaults = setup("");
    defaults.provisional = true;
    let saver = Saver::new(defaults, screen(320, 200), BoardSource::Resume(saved.clone().into()));
    assert_eq!(saver.save().heritage, saved.heritage);
    assert_eq!(saver.world().universe().population(), saved.world.universe.population());
}

#[test]
fn the_tour_shows_every_classic_and_leaves_the_users_board_alone() {
    let mut saver = start("life.showcase = true\nlife.showcase_seconds = 2", 320, 200);
    let mut captions = std::collections::HashSet::new();
    for _ in 0..CLASSICS.len() * 21 {
        play(&mut saver, 0.1, 10.0);
        captions.insert(saver.caption().unwrap().0.to_owned());
    }
    assert_eq!(captions.len(), CLASSICS.len());
    let own = saver.save().world.universe;
    assert_eq!((own.generation(), own.topology()), (0, Topology::TORUS));
}

/// The largest change of any pixel from one frame to the next.
fn largest_jump(
    saver: &mut Saver,
    frames: u32,
    mut before_frame: impl FnMut(&mut Saver, u32),
) -> f32 {
    let mut photometer = Photometer::new();
    let (mut last, mut largest) = (photometer.read(saver), 0.0f32);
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
    let config = "life.speed = 1\nlook.rotate = ['paper']\nlook.rotate_minutes = 0.2\n";
    let jump = largest_jump(&mut start(config, 320, 200), 600, |saver, frame| {
        if frame == 100 {
            reconfigure(saver, &format!("{config}look.cell_size = 9"));
        }
    });
    assert!((0.01..0.25).contains(&jump), "{jump}");
}

#[test]
fn the_timer_dims_to_black_until_someone_returns() {
    let (mut saver, mut photometer) =
        (start("look.dim_after_minutes = 0.5", 160, 100), Photometer::new());
    play(&mut saver, 60.0, 10.0);
    assert!(saver.is_at_rest() && photometer.read(&mut saver).iter().all(|&it| it == 0.0));
    saver.handle(Event::Touched);
    play(&mut saver, 1.0, 10.0);
    assert!(!saver.is_at_rest() && photometer.read(&mut saver).iter().any(|&it| it > 0.1));
}

#[test]
fn the_sky_follows_the_time_of_day_if_asked() {
    let brightness = |config: &str, hour| {
        let mut saver =
            start(&format!("life.start = 'empty'\ngliders.enabled = false\n{config}"), 64, 64);
        saver.handle(Event::Hour(hour));
        play(&mut saver, 2.0, 10.0);
        Photometer::new().read(&mut saver).iter().sum::<f32>()
    };
    let [night, dusk, noon] =
        [1.0, 18.5, 12.0].map(|hour| brightness("look.sky_follows_time = true", hour));
    assert!(night * 2.0 < dusk && dusk * 2.0 < noon, "{night} {dusk} {noon}");
    assert_eq!(brightness("", 1.0), brightness("", 12.0));
}

/// The largest share of any 341x256 field at 1024x768 that flashes over three times in a second.
fn flashing_share(config: &str) -> f64 {
    const STEP: usize = 3;
    let (mut saver, mut photometer) = (start(config, 1024, 768), Photometer::new());
    let (width, height) = (1024 / STEP, 768 / STEP);
    // For every third pixel: its last peak or trough, which way it went, and when it turned.
    let mut pixels = vec![(0.0f32, 0.0f32, 0u32); width * height];
    let mut worst = 0;
    for _ in 0..180 {
        play(&mut saver, 1.0 / 30.0, 30.0);
        let picture = photometer.read(&mut saver);
        let mut sums = vec![0i32; (width + 1) * (height + 1)];
        for (index, (extreme, direction, turns)) in pixels.iter_mut().enumerate() {
            let (x, y) = (index % width, index / width);
            // Staggered, so as not to fall in step with the cells.
            let now = picture[(y * STEP + x % STEP) * 1024 + x * STEP + y % STEP];
            let change = now - *extreme;
            let turned =
                change * *direction <= 0.0 && change.abs() >= 0.1 && now.min(*extreme) < 0.8;
            if turned || change * *direction > 0.0 {
                (*extreme, *direction) = (now, change.signum());
            }
            *turns = (*turns << 1 | u32::from(turned)) & ((1 << 30) - 1);
            let at = (y + 1) * (width + 1) + x + 1;
            sums[at] = i32::from(turns.count_ones() > 6) + sums[at - 1] + sums[at - width - 1]
                - sums[at - width - 2];
        }
        let (across, down) = (width / 3, height / 3 * (width + 1));
        for at in (0..sums.len() - down - across).filter(|at| at % (width + 1) + across <= width) {
            worst = worst
                .max(sums[at + down + across] - sums[at + down] - sums[at + across] + sums[at]);
        }
    }
    f64::from(worst) / (width / 3 * (height / 3)) as f64
}

#[test]
#[ignore = "draws thousands of frames, which takes a minute"]
fn no_rule_or_speed_flashes_beyond_the_wcag_threshold() {
    let looks = [
        "",
        "look.theme = 'paper'",
        "look.cell_size = 1",
        "look.cell_size = 40\nlook.shape = 'square'",
    ];
    let at_thirty = ["life", "seeds", "replicator"]
        .into_iter()
        .flat_map(|rule| looks.map(|look| (rule, 30, look)));
    let others = [
        ("life", 15, looks[3]),
        ("seeds", 9, ""),
        ("seeds", 15, ""),
        ("life", 600, ""),
        ("B03/S23", 30, ""),
        ("/2/3", 60, looks[3]),
    ];
    for (rule, speed, look) in at_thirty.chain(others) {
        let share = flashing_share(&format!("life.rule = '{rule}'\nlife.speed = {speed}\n{look}"));
        println!("{rule} at {speed} {look:?}: {share:.3}");
        assert!(share < 0.25, "{rule} at {speed} with {look}: {share}");
    }
}

#[test]
#[ignore = "draws thousands of frames, which takes a minute"]
fn nothing_in_three_dimensions_flashes_beyond_the_wcag_threshold() {
    for (rule, speed) in [
        ("life", 3.75),
        ("life", 30.0),
        ("seeds", 3.2),
        ("seeds", 3.75),
        ("swarm", 3.75),
        ("swarm", 30.0),
    ] {
        let share = flashing_share(&format!(
            "life = {{ rule = '{rule}', speed = {speed} }}\nlook.view = 'tower'"
        ));
        println!("{rule} at {speed}: {share:.3}");
        assert!(share < 0.25, "{rule} at {speed}: {share}");
    }
}

#[test]
fn without_the_guard_seeds_would_flash() {
    assert!(flashing_share("life.rule = 'seeds'\nlife.speed = 30\nlook.flash_guard = false") > 0.4);
}

#[test]
fn the_guard_leaves_every_theme_alone_once_life_has_thinned_out() {
    for (theme, _) in crate::render::theme::BUILT_IN {
        let mut saver = start(&format!("look.theme = '{theme}'"), 1920, 1080);
        saver.skip(500, || {});
        let restrained = |_: &u32| {
            play(&mut saver, 0.2, 30.0);
            saver.frame(0).params.cell_opacity < 0.8
        };
        assert!((0..300).filter(restrained).count() <= 3, "{theme}");
    }
}

/// The longest that any pixel stays lit in eight hours, in minutes, looking every five seconds.
fn longest_lit(config: &str) -> f64 {
    let mut saver = start(&format!("look.fps = 1\n{config}"), 480, 270);
    let (mut photometer, mut lit_for, mut longest) = (Photometer::new(), vec![0u32; 480 * 270], 0);
    for _ in 0..8 * 720 {
        play(&mut saver, 5.0, 1.0);
        for (lit_for, luminance) in lit_for.iter_mut().zip(photometer.read(&mut saver)) {
            *lit_for = if luminance > 0.1 { *lit_for + 1 } else { 0 };
            longest = longest.max(*lit_for);
        }
    }
    f64::from(longest) / 12.0
}

#[test]
#[ignore = "draws thousands of frames, which takes a minute"]
fn no_pixel_stays_lit_for_long_in_a_night() {
    let cases = ["", "gliders.enabled = false", "gliders.enabled = false\nlife.edges = 'dead'"];
    for config in cases {
        let minutes = longest_lit(config);
        println!("{config:?}: {minutes:.1} minutes");
        assert!(minutes < 30.0);
    }
    assert!(longest_lit("gliders.enabled = false\nlook.drift = false") > 400.0);
}

#[test]
fn the_view_keeps_a_ship_in_sight() {
    for name in ["glider", "lwss", "hwss", "spider", "dart", "weekender", "schick-engine"] {
        let text = CLASSICS.iter().find(|it| it.0 == name).unwrap().1;
        let universe = Pattern::read(text, None).unwrap().place(Placement::default()).unwrap();
        let mut saver = Saver::new(
            setup(""),
            screen(1280, 720),
            BoardSource::Pattern { universe, caption: None, seed: 0 },
        );
        for _ in 0..200 {
            play(&mut saver, 0.2, 30.0);
            let (projection, bounds) = (saver.projection(0), saver.world().universe().bounds());
            let (first, last) = (projection.cell_at([0.0; 2]), projection.cell_at([1280.0, 720.0]));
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

#[test]
fn browsing_through_sizes_and_back_loses_nothing() {
    for (usual, others) in [
        ("", ["look.theme = 'territories'", "look.theme = 'fireflies'"]),
        (
            "life.rule = 'sun'",
            [
                "life = { rule = 'sun', volume_size = 24 }",
                "life = { rule = 'sun', volume_size = 16 }",
            ],
        ),
    ] {
        let mut saver = start(usual, 640, 360);
        let (before, population) = (saver.to_file(), saver.census().population);
        for config in others {
            reconfigure(&mut saver, config);
            play(&mut saver, 2.0, 30.0);
            let kept = saver.take_replaced().unwrap();
            assert_eq!(
                kept.volume.map_or(kept.world.universe.population(), |it| it.volume.population()),
                population
            );
        }
        reconfigure(&mut saver, usual);
        assert_eq!(saver.to_file(), before);
    }
}
