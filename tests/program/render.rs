use std::fs::{self, File};

use crate::user::{Picture, User};

#[test]
fn a_seed_gives_the_same_picture_and_another_seed_another() {
    let user = User::new();
    let [first, again, other] = [1, 1, 2].map(|seed| {
        user.run(&format!("render a.png --resolution 333x211 --seed {seed}"));
        user.pictures("a.png").remove(0)
    });
    assert_eq!((first.width, first.pixels.len()), (333, 333 * 211));
    assert!(first == again);
    assert!(first != other);
    assert!(!user.path("dusklife").exists());
}

#[test]
fn the_oled_sky_is_true_black_and_the_twilight_one_has_no_bands() {
    let user = User::with_config("life.start = 'empty'\ngliders.enabled = false");
    user.run("render a.png --resolution 256x1080 --theme oled");
    assert_eq!(user.pictures("a.png")[0].share(|pixel| pixel == [0; 3]), 1.0);
    user.run("render a.png --resolution 256x1080");
    let sky = user.pictures("a.png").remove(0);
    // Without dither, a row's mean would jump by a whole step at each band.
    let blue = |y| (0..256).map(|x| f64::from(sky.at(x, y)[2])).sum::<f64>() / 256.0;
    assert!((1..1080).all(|y| (blue(y) - blue(y - 1)).abs() < 0.4));
}

#[test]
fn animations_move_and_a_gif_shows_what_the_png_does() {
    let user = User::new();
    for name in ["a.png", "a.gif"] {
        user.run(&format!("render {name} --resolution 320x180 --seed 1 --frames 12 --fps 15"));
    }
    let frames = user.pictures("a.png");
    assert_eq!(frames.len(), 12);
    assert!(frames.array_windows().all(|[before, frame]| frame.difference(before, 40) > 0.001));

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(File::open(user.path("a.gif")).unwrap()).unwrap();
    let mut shown = frames[0].clone();
    let mut hundredths = 0;
    shown.pixels.fill([0; 3]);
    for expected in &frames {
        let frame = decoder.read_next_frame().unwrap().unwrap();
        for (shown, &[red, green, blue, alpha]) in
            shown.pixels.iter_mut().zip(frame.buffer.as_chunks().0)
        {
            *shown = if alpha == 0 { *shown } else { [red, green, blue] };
        }
        hundredths += frame.delay;
        assert!(shown.difference(expected, 24) < 0.01);
    }
    assert_eq!(hundredths, 80);
}

#[test]
fn extreme_sizes_and_every_kind_of_world_are_drawn() {
    let user = User::new();
    user.write("far.rle", "x = 1, y = 1\n2o$2o99999999999$99999999999b3o!");
    for flags in [
        "--resolution 1x1",
        "--resolution 16000x2 --cell-size 1",
        "--resolution 3x5000 --cell-size 200",
        "--resolution 64x64 --rule life:T1,1 --theme territories",
        "--resolution 64x64 --rule life:P3000,3000 --skip 2",
        "--resolution 200x100 --rule 1/2/256 --edges infinite --skip 200",
        "--resolution 200x100 --showcase",
        "--resolution 200x100 far.rle",
        "--resolution 200x100 pulsar --edges dead",
    ] {
        user.run(&format!("render a.png --frames 3 {flags}"));
        assert_eq!(user.pictures("a.png").len(), 3, "{flags}");
    }
}

#[test]
fn a_refusal_leaves_no_file() {
    let user = User::new();
    user.is_refused("render a.jpg", 1, ".png or .gif");
    user.is_refused("render a.png --resolution 20000x20", 1, "at most 16000");
    user.is_refused("render a.png --fps 0", 1, "from 1 to 240");
    user.is_refused("render a.mp4 --resolution 333x211", 1, "--resolution 334x212");
    user.is_refused("render a.gif --seconds 0", 1, "above 0");
    user.is_refused("render a.gif --seconds 1e9", 1, "1000000 frames");
    user.is_refused("render a.gif --seconds 1 --frames 2", 2, "cannot be used with");
    user.is_refused("render a.png --at 2027-02-30T12:00", 1, "like 2027-01-31T21:47:50");
    user.is_refused("render a.png --session", 1, "not been saved yet");
    user.is_refused("render nowhere/a.png", 1, "cannot write");
    assert_eq!(fs::read_dir(user.path("")).unwrap().count(), 0);
}

#[test]
fn a_loops_seam_is_an_ordinary_frame() {
    let user = User::new();
    let change = |[before, after]: [&Picture; 2]| -> u64 {
        let bytes = before.pixels.as_flattened().iter().zip(after.pixels.as_flattened());
        bytes.map(|(before, after)| u64::from(before.abs_diff(*after))).sum()
    };
    for flags in
        ["", "--scene lagoon", "--scene labyrinth", "--rule 4555", "--scene clock --at 11:59:58"]
    {
        let [plain, looped] = ["", "--loop"].map(|it| {
            user.run(&format!(
                "render a.png --resolution 320x180 --seed 1 --seconds 4 --fps 15 {it} {flags}"
            ));
            let frames = user.pictures("a.png");
            let mut changes: Vec<u64> =
                frames.array_windows().map(|[a, b]| change([a, b])).collect();
            changes.sort_unstable();
            assert_eq!(frames.len(), 60);
            let ordinary = changes[changes.len() / 2] as f64;
            [change([&frames[59], &frames[0]]) as f64 / ordinary, changes[58] as f64 / ordinary]
        });
        println!("{flags}: the seam and the largest change: {plain:.2?}, and looped {looped:.2?}");
        assert!(looped[0] <= 1.5, "{flags}");
        assert!(plain[0] > 1.5, "{flags}");
    }
}

#[test]
fn the_time_is_local_unless_it_names_a_zone_and_the_night_goes_by_it() {
    let user = User::with_config("clock.show = 'corner'\nlook.night = '23:00-07:00'");
    let picture = |zone: &str, time: &str| {
        let mut render = user
            .command(&format!("render a.png --resolution 320x180 --seed 1 --skip 0 --at {time}"));
        assert!(render.env("TZ", zone).status().unwrap().success());
        user.pictures("a.png").remove(0)
    };
    let evening = picture("CET-1", "2027-01-31T21:47:50");
    assert!(evening == picture("CET-1", "2027-01-31T20:47:50Z"));
    assert!(evening == picture("JST-9", "2027-01-31T21:47:50[+01:00]"));
    assert!(evening != picture("CET-1", "2027-01-31T21:48:50"));
    let is_bright = |pixel: [u8; 3]| pixel[0] > 80;
    assert!(evening.share(is_bright) > 0.01);
    assert!(picture("CET-1", "3:00").share(is_bright) == 0.0);
}

#[test]
fn a_name_may_have_254_bytes() {
    let user = User::new();
    for name in ["a".repeat(250) + ".png", "🌒".repeat(62) + "ab.gif"] {
        user.run(&format!("render {name} --resolution 32x32 --frames 2"));
        assert_eq!(name.len(), 254);
        assert!(user.path(&name).exists());
    }
    user.is_refused(&format!("render {}.png", "a".repeat(300)), 1, "cannot write");
    assert_eq!(fs::read_dir(user.path("")).unwrap().count(), 2);
}

#[test]
fn a_scale_draws_the_same_board_as_a_dense_screen_would() {
    let user = User::new();
    user.run("render a.png --resolution 300x180 --seed 1 --skip 50");
    user.run("render b.png --resolution 900x540 --seed 1 --skip 50 --scale 3");
    let [plain, dense] = ["a.png", "b.png"].map(|name| user.pictures(name).remove(0));
    let mut shrunk = plain.clone();
    for (index, pixel) in shrunk.pixels.iter_mut().enumerate() {
        *pixel = dense.at(index % 300 * 3 + 1, index / 300 * 3 + 1);
    }
    assert!(shrunk.difference(&plain, 80) < 0.01);
}

#[test]
fn a_fresh_picture_is_of_a_new_board_even_with_a_session() {
    let user = User::new();
    user.run("simulate --session -g 9 --seed 1");
    let picture = |flags: &str| {
        user.run(&format!("render a.png --resolution 160x90 --seed 2 --at 21:00 {flags}"));
        std::fs::read(user.path("a.png")).unwrap()
    };
    assert_eq!(picture("--fresh"), picture(""));
    assert_eq!(picture("--fresh --session"), picture(""));
}
