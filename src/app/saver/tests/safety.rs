//! Flashing and burn-in, measured on the pixels.

use super::*;

/// The largest share of any 341x256 field at 1024x768 that flashes over three times in a second.
fn flashing_share(config: &str) -> f64 {
    flashing_share_of(start(&format!("life.start = 'soup'\n{config}"), 1024, 768), 6, |_| {})
}

/// Follows one quantity of one pixel.
#[derive(Clone, Copy, Default)]
struct Turns {
    /// Its last peak or trough, whether that counts, and which way it went.
    extreme: (f32, bool),
    direction: f32,
    /// A bit for each of the last 30 frames.
    turns: u32,
}

impl Turns {
    /// A turn is a change of `least`, of which one end `counts`. Returns whether it flashes too often.
    fn note(&mut self, now: f32, counts: bool, least: f32) -> bool {
        let change = now - self.extreme.0;
        let turned =
            change * self.direction <= 0.0 && change.abs() >= least && (counts || self.extreme.1);
        if turned || change * self.direction > 0.0 {
            self.extreme = (now, counts);
            self.direction = change.signum();
        }
        self.turns = (self.turns << 1 | u32::from(turned)) & ((1 << 30) - 1);
        self.turns.count_ones() > 6
    }
}

/// By WCAG's two tests: of luminance, and of saturated red.
fn flashing_share_of(
    mut saver: Saver,
    seconds: u32,
    mut before_frame: impl FnMut(&mut Saver),
) -> f64 {
    const STEP: usize = 3;
    let mut photometer = Photometer::new();
    let width = 1024 / STEP;
    let height = 768 / STEP;
    let mut pixels = vec![[Turns::default(); 2]; width * height];
    let mut worst = 0;
    for _ in 0..30 * seconds {
        before_frame(&mut saver);
        play(&mut saver, 1.0 / 30.0, 30.0);
        let picture = photometer.pixels(&mut saver);
        let mut sums = vec![0i32; (width + 1) * (height + 1)];
        for (index, [general, saturated]) in pixels.iter_mut().enumerate() {
            let x = index % width;
            let y = index / width;
            // Staggered, so as not to fall in step with the cells.
            let [red, green, blue] =
                photometer.linear(picture[(y * STEP + x % STEP) * 1024 + x * STEP + y % STEP]);
            let luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
            let flashes = general.note(luminance, luminance < 0.8, 0.1)
                | saturated.note(
                    (red - green - blue).max(0.0) * 320.0,
                    red >= 0.8 * (red + green + blue) && red > 0.0,
                    20.0,
                );
            let at = (y + 1) * (width + 1) + x + 1;
            sums[at] =
                i32::from(flashes) + sums[at - 1] + sums[at - width - 1] - sums[at - width - 2];
        }
        let across = width / 3;
        let down = height / 3 * (width + 1);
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
        ("Lenia:R13,T1,m0.1,s0.04:T100,75", 15, "gliders.enabled = false\nlife.density = 0.2"),
        ("paraptera", 600, ""),
    ];
    for (rule, speed, look) in at_thirty.chain(others) {
        let share = flashing_share(&format!("life.rule = '{rule}'\nlife.speed = {speed}\n{look}"));
        println!("{rule} at {speed} {look:?}: {share:.3}");
        assert!(share < 0.25, "{rule} at {speed} with {look}: {share}");
    }
}

const RED: &str = "colours = { sky = 'black', newborn = '#c00000', settled = '#c00000' }";

#[test]
#[ignore = "draws thousands of frames, which takes a minute"]
fn no_material_flashes_beyond_the_wcag_thresholds() {
    for material in crate::render::theme::Material::NAMES {
        for (rule, speed, look) in [
            ("seeds", "life.speed = 30", "colours.palette = 'solarized-light'"),
            ("life", "life.speed = 15", "look.cell_size = 20"),
            ("B13/S13H", "", "look.cell_size = 12"),
            ("replicator", "life.speed = 12", RED),
        ] {
            let share = flashing_share(&format!(
                "life.rule = '{rule}'\n{speed}\nlook.material = '{material}'\n{look}"
            ));
            println!("{material}, {rule}: {share:.3}");
            assert!(share < 0.25, "{material}, {rule}: {share}");
        }
    }
}

#[test]
fn saturated_red_flashes_only_without_the_guard() {
    let config = format!("life.rule = 'seeds'\nlife.speed = 30\n{}\n", RED.replace("c0", "a0"));
    assert!(flashing_share(&config) < 0.25);
    assert!(flashing_share(&format!("{config}look.flash_guard = false")) > 0.3);
}

#[test]
#[ignore = "draws thousands of frames, which takes a minute"]
fn nothing_in_three_dimensions_flashes_beyond_the_wcag_threshold() {
    for (rule, speed) in [
        ("life", 2.5),
        ("life", 3.75),
        ("life", 30.0),
        ("seeds", 3.2),
        ("seeds", 3.75),
        ("swarm", 3.75),
        ("swarm", 30.0),
        ("sun", 30.0),
    ] {
        let share = flashing_share(&format!(
            "life.rule = '{rule}'\nlife.speed = {speed}\nlook.view = 'tower'"
        ));
        println!("{rule} at {speed}: {share:.3}");
        assert!(share < 0.25, "{rule} at {speed}: {share}");
    }
}

#[test]
#[ignore = "draws thousands of frames, which takes a minute"]
fn no_flight_flashes_beyond_the_wcag_threshold() {
    for (rule, speed, look) in [
        ("life", 15, ""),
        ("seeds", 30, ""),
        ("B03/S23", 9, ""),
        ("maze", 6, ""),
        ("day-and-night", 6, "colours.settled = 'white'"),
        ("replicator", 12, RED),
    ] {
        let share = flashing_share(&format!(
            "life.rule = '{rule}'\nlife.speed = {speed}\nlook.view = 'horizon'\n{look}"
        ));
        println!("{rule} at {speed}: {share:.3}");
        assert!(share < 0.25, "{rule} at {speed}: {share}");
    }
}

#[test]
#[ignore = "draws thousands of frames, which takes a minute"]
fn a_dive_flashes_beyond_the_wcag_threshold_only_without_the_guard() {
    let share = |look: &str| {
        let mut saver = start(&format!("look.view = 'depths'\n{look}"), 1024, 768);
        saver.skip(300, || {});
        let share = flashing_share_of(saver, 80, |_| {});
        println!("{look:?}: {share:.3}");
        share
    };
    for look in ["", "look.direction = 'up'", "look.theme = 'paper'", "life.speed = 600", RED] {
        assert!(share(look) < 0.25, "{look}");
    }
    assert!(share("look.flash_guard = false") > 0.25);
}

/// A dive that has flown for some time, with its user watching.
fn dive_after(seconds: f64, look: &str, width: u32, height: u32) -> Saver {
    let mut saver = start(&format!("look.view = 'depths'\n{look}"), width, height);
    saver.skip(300, || {});
    saver.handle(Event::Attended);
    play(&mut saver, seconds, 5.0);
    saver
}

#[test]
#[ignore = "draws thousands of frames, which takes a minute"]
fn the_wheel_makes_a_dive_flash_only_without_the_guard() {
    // Each run goes through one level, at this many octaves a second.
    let share = |look: &str, octaves: f64, pointer: [f64; 2]| {
        let saver = dive_after(150.0, look, 1024, 768);
        let turn = CameraMove::Zoom((octaves / 30.0).exp2(), pointer);
        let seconds = (12.0 / octaves.abs()) as u32;
        flashing_share_of(saver, seconds, |saver| saver.handle(Event::MoveCamera(0, turn)))
    };
    for pointer in [[512.0, 384.0], [200.0, 150.0]] {
        for octaves in [0.5, 1.5, 4.0, -0.5, -1.2, -4.0] {
            let share = share("", octaves, pointer);
            println!("{octaves} about {pointer:?}: {share:.3}");
            assert!(share < 0.25, "{octaves} about {pointer:?}: {share}");
        }
        assert!(share("look.flash_guard = false", -1.2, pointer) > 0.25);
    }
}

#[test]
fn one_notch_of_the_wheel_does_not_dim_a_dive() {
    let mut saver = dive_after(75.0, "", 1920, 1080);
    let before = saver.frame(0).params.brightness;
    saver.handle(Event::MoveCamera(0, CameraMove::Zoom(1.25, [800.0, 500.0])));
    play(&mut saver, 0.5, 30.0);
    assert_eq!(saver.frame(0).params.brightness, before);
}

#[test]
fn a_dive_into_a_crowded_board_on_a_light_sky_flashes_only_without_the_guard() {
    let [guarded, bare] = [true, false].map(|is_guarded| {
        let look =
            format!("look = {{ view = 'depths', theme = 'paper', flash_guard = {is_guarded} }}");
        let mut saver = start(&look, 1024, 768);
        saver.skip(10, || {});
        flashing_share_of(saver, 11, |_| {})
    });
    assert!(guarded < 0.25, "{guarded}");
    assert!(bare > 0.25, "{bare}");
}

#[test]
fn seeds_flashes_only_without_the_guard() {
    assert!(flashing_share("life.rule = 'seeds'\nlife.speed = 30") < 0.25);
    assert!(flashing_share("life.rule = 'seeds'\nlife.speed = 30\nlook.flash_guard = false") > 0.4);
}

#[test]
fn holding_a_step_key_does_not_get_round_the_guard() {
    let mut saver = start("life = { rule = 'seeds', start = 'soup', speed = 15 }", 1024, 768);
    saver.handle(Event::Attended);
    saver.skip(200, || {});
    let mut frames = 0..;
    let share = flashing_share_of(saver, 6, |saver| match frames.next() {
        Some(..90) => saver.handle(Event::StepForward),
        _ => saver.edit(Edit::StepBack).unwrap(),
    });
    assert!(share < 0.25, "{share}");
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
    let mut photometer = Photometer::new();
    let mut lit_for = vec![0u32; 480 * 270];
    let mut longest = 0;
    for sample in 0..8 * 720 {
        saver.set_time(at("22:00").saturating_add(Duration::from_secs(5 * sample)));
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
    let cases = [
        "",
        "gliders.enabled = false",
        "gliders.enabled = false\nlife.edges = 'dead'",
        "clock.show = 'cells'\nlook.material = 'liquid'",
        "clock.show = 'corner'",
        "look.view = 'horizon'\nlook.nightfall = 'never'\nlife.speed = 0.5",
    ];
    for config in cases {
        let minutes = longest_lit(config);
        println!("{config:?}: {minutes:.1} minutes");
        assert!(minutes < 30.0);
    }
    for material in ["liquid", "contour", "tubes"] {
        let minutes =
            longest_lit(&format!("gliders.enabled = false\nlook.material = '{material}'"));
        println!("{material}: {minutes:.1} minutes");
        assert!(minutes < 30.0);
    }
    assert!(longest_lit("gliders.enabled = false\nlook.drift = false") > 400.0);
}
