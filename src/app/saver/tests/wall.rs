//! A display that is always on.

use super::*;
use crate::app::settings::Overrides;
use crate::testing::BuiltIn;

const NIGHT: &str = "look.night = '23:00-07:00'\n";
const SECOND: Duration = Duration::from_secs(1);

fn wallpaper(config: &str, width: u32, height: u32) -> Saver {
    let overrides = Overrides { is_wallpaper: true, ..Overrides::default() };
    let behind = Preferences::new(preferences(config).config, overrides, &BuiltIn);
    let mut saver =
        Saver::new(behind.unwrap(), screen(width, height), BoardSource::New { seed: 5 });
    saver.handle(Event::Unattended);
    saver
}

/// Ticks as a host does, for so long. Returns how many pictures were new.
fn run(saver: &mut Saver, seconds: u32, conditions: Conditions) -> usize {
    let mut passed = Duration::ZERO;
    let mut wait = Duration::ZERO;
    let mut pictures = 0;
    while passed < SECOND * seconds {
        let tick = saver.tick(wait, conditions);
        pictures += usize::from(tick.picture == Picture::New);
        (wait, passed) = (tick.wait, passed + tick.wait);
    }
    pictures
}

#[test]
fn night_falls_and_lifts_slowly_and_is_never_brighter_than_day() {
    let brightness = |config: &str, time| {
        let mut saver = start(&format!("{NIGHT}{config}"), 64, 64);
        play(&mut saver, 1.0, 10.0);
        saver.set_time(at(time));
        (saver.brightness() * 100.0).round()
    };
    let times = ["22:59:59", "23:00:01", "23:01", "23:02", "00:00", "07:00", "07:01", "07:02"];
    let by_time = times.map(|it| brightness("look.brightness = 0.9", it));
    assert_eq!(by_time, [90.0, 90.0, 60.0, 30.0, 30.0, 30.0, 60.0, 90.0]);
    assert_eq!(brightness("look.brightness = 0.2", "03:00"), 20.0);
    assert_eq!(brightness("scenes.play = 'brain'", "03:00"), 30.0);
}

#[test]
fn a_black_night_is_at_rest_until_the_morning_or_a_visitor() {
    let mut saver =
        start(&format!("{NIGHT}look.night_brightness = 0\n clock.show = 'corner'"), 160, 90);
    saver.set_time(at("03:00"));
    run(&mut saver, 3, Conditions::default());
    assert_eq!((run(&mut saver, 60, Conditions::default()), saver.world().generation()), (0, 0));
    assert!(Photometer::new().read(&mut saver).iter().all(|&it| it == 0.0));
    saver.handle(Event::Touched);
    assert!(run(&mut saver, 90, Conditions::default()) > 1_000);
    assert!(saver.is_at_rest());
    saver.set_time(at("07:03"));
    assert!(run(&mut saver, 2, Conditions::default()) > 50);
    assert!(saver.brightness() == 1.0);
}

#[test]
fn with_no_frames_on_battery_a_whole_picture_is_held_until_the_power_is_back() {
    let battery = Conditions { on_battery: true, ..Conditions::default() };
    for config in ["", "scenes.play = 'brain'", "life.rule = '4555'"] {
        let mut saver = start(&format!("look.battery_fps = 0\n{config}"), 320, 180);
        saver.handle(Event::Unattended);
        run(&mut saver, 20, battery);
        let generation = saver.world().generation();
        let picture = Photometer::new().read(&mut saver);
        assert!(picture.iter().any(|&it| it > 0.1));
        assert!(saver.caption().is_none());
        assert_eq!((run(&mut saver, 600, battery), saver.world().generation()), (0, generation));
        assert!(!saver.save().record.is_paused);
        assert!(run(&mut saver, 2, Conditions { is_busy: true, ..battery }) > 50);
        assert!(run(&mut saver, 2, Conditions::default()) > 50);
    }
}

#[test]
fn a_held_picture_still_dims_on_time() {
    let battery = Conditions { on_battery: true, ..Conditions::default() };
    let mut saver = start("look = { battery_fps = 0, dim_after_minutes = 1 }", 64, 64);
    run(&mut saver, 55, battery);
    assert_eq!(saver.brightness(), 1.0);
    assert!(run(&mut saver, 30, battery) > 15);
    assert!(saver.brightness() == 0.0);
}

#[test]
fn the_wallpaper_is_slower_and_dimmer_and_has_its_own_scene() {
    let for_saver = "scenes.play = 'all'\nlook.dim_after_minutes = 1\nidle.keep_awake = true\n";
    let mut saver = wallpaper(for_saver, 160, 90);
    assert!((595..605).contains(&run(&mut saver, 100, Conditions::default())));
    assert_eq!((saver.shown().speed(), saver.brightness()), (3.0, 0.65));
    assert!(saver.player().scene().is_none());
    assert!(!saver.player().own.setup.settings().keep_awake);

    let mut saver = wallpaper(&format!("{for_saver}wallpaper.scene = 'clock'"), 160, 90);
    run(&mut saver, 5, Conditions::default());
    assert_eq!((saver.shown().speed(), saver.brightness(), saver.caption()), (2.0, 0.65, None));
    assert!(preferences("wallpaper.scene = 'clock'").scenes.is_empty());
}

#[test]
#[ignore = "simulates seven hours, or with DUSKLIFE_TEST_LONG a week at 1080p"]
fn the_wallpapers_memory_is_flat() {
    let is_long = std::env::var_os("DUSKLIFE_TEST_LONG").is_some();
    let (seconds, width) = if is_long { (86_400, 1_920) } else { (3_600, 640) };
    let config =
        format!("{NIGHT}clock.show = 'cells'\nlook.sky_follows_time = true\nwallpaper.fps = 1");
    let mut saver = wallpaper(&config, width, width * 9 / 16);
    let mut raster = Raster::default();
    let mut time = at("21:00");
    let mut growth_in_a_round = || {
        let round = || {
            for second in 0..seconds {
                time = time.saturating_add(SECOND);
                saver.set_time(time.clone());
                saver.tick(SECOND, Conditions::default());
                if second % 300 == 0 {
                    raster.draw(&saver.frame(0), |_| {});
                    drop((saver.save(), saver.take_kept(), saver.guide.reports.drain(..).count()));
                }
            }
        };
        allocation_counter::measure(round).bytes_current
    };
    let growth: [i64; 7] = std::array::from_fn(|_| growth_in_a_round());
    println!("bytes gained in each round: {growth:?}");
    assert!(growth[0] > 0);
    assert!(growth[1..].iter().sum::<i64>() < 20_000);
}
