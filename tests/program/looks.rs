use crate::desktop::Desktop;
use crate::user::{Picture, User};

fn render(user: &User, flags: &str) -> (Vec<u8>, String) {
    let (code, _, messages) =
        user.attempt(&format!("render a.png --seed 1 --skip 40 --resolution 160x100 {flags}"), "");
    assert_eq!(code, Some(0), "{messages}");
    (std::fs::read(user.path("a.png")).unwrap(), messages)
}

#[test]
fn a_theme_may_extend_another_be_a_path_or_be_a_copy_of_a_config() {
    let config = "[life]\nrule = 'life'\n[look]\ntheme = 'aurora'\nglow = 2\nfps = 30\n[idle]\nafter_seconds = 9";
    let expected = render(&User::with_config(config), "").0;
    let user = User::new();
    let extension = "extends = 'aurora'\nlook.glow = 2";
    user.write("dusklife/themes/mine.toml", extension);
    user.write("elsewhere/shared.toml", "extends = 'mine'");
    user.write("dusklife/themes/copy.toml", config);
    for theme in ["mine", "elsewhere/shared.toml"] {
        assert!(
            render(&user, &format!("--theme {theme}")) == (expected.clone(), String::new()),
            "{theme}"
        );
    }
    let (picture, warning) = render(&user, "--theme copy");
    assert!(picture == expected, "{warning}");
    assert!(
        ["copy.toml:2", "rule", "fps", "after_seconds"].iter().all(|it| warning.contains(it)),
        "{warning}"
    );
    user.write("shared/base.toml", extension);
    user.write("shared/top.toml", "extends = 'base.toml'");
    assert!(render(&user, "--theme shared/top.toml").0 == expected);
    user.write("shared/colours", "#204060\n#ffcc00\n");
    user.write("shared/top.toml", "colours.palette = 'colours'");
    let listed = User::with_config("colours.palette = ['#204060', '#ffcc00']");
    assert!(render(&user, "--theme shared/top.toml") == render(&listed, ""));
    user.write("shared/top.toml", "extends = '../shared/top.toml'");
    user.is_refused("render a.png --theme shared/top.toml", 1, "loop");

    user.write("dusklife/themes/aurora.toml", extension);
    assert!(render(&user, "--theme aurora").0 == expected);

    user.write("dusklife/themes/hen.toml", "extends = 'egg'");
    user.write("dusklife/themes/egg.toml", "extends = 'hen'");
    user.is_refused("render a.png --theme hen", 1, "\"hen\" extends \"egg\" extends \"hen\"");
    user.is_refused("config check", 1, "loop");
    user.is_refused("render a.png --theme gone.toml", 1, "cannot read");
}

#[test]
fn colours_that_hide_a_chosen_theme_are_named() {
    let user = User::with_config("colours = { sky = 'black', palette = 'nord' }");
    assert!(render(&user, "--theme neon").1.contains("take palette, sky out"));
    assert_eq!(render(&user, "").1, "");
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and Mesa"]
fn a_palettes_file_is_followed_and_its_last_colours_stay() {
    let desktop = Desktop::new(640, 400);
    let user = User::with_config("colours.palette = '~/wal/colors'");
    // The palette's background is the middle of its sky.
    let has_sky = |sky: [u8; 3]| {
        move |picture: &Picture| {
            let is_sky =
                |x: &usize| (0..3).all(|it| picture.at(*x, 200)[it].abs_diff(sky[it]) < 12);
            (0..640).filter(is_sky).count() > 640 * 3 / 10
        }
    };
    user.write("wal/colors", "#204060\n#ffcc00\n");
    let display = desktop.open(&user, "");
    desktop.await_picture("the first palette", has_sky([0x20, 0x40, 0x60]));
    user.write("wal/colors", "#602040\n#00ccff\n");
    desktop.await_picture("the second", has_sky([0x60, 0x20, 0x40]));
    user.write("wal/colors", "Dear diary");
    let is_kept = |it: &Picture| it.has_notice() && has_sky([0x60, 0x20, 0x40])(it);
    desktop.await_picture("the mistake, in the second", is_kept);
    display.stop();
    let display = desktop.open(&user, "");
    desktop.await_picture("the same in the next run", is_kept);
    user.write("wal/colors", "#f0f0d0\n#cc0000\n");
    desktop.await_picture("the third", |it| !it.has_notice() && has_sky([0xf0, 0xf0, 0xd0])(it));
    user.write("wal/colors", "background #204060\ncolor3 #ffcc00\ninclude ~/themes/now.conf\n");
    desktop.await_picture("a config whose theme is missing", has_sky([0x20, 0x40, 0x60]));
    user.write("themes/now.conf", "background #602040\n");
    desktop.await_picture("the theme that it includes", has_sky([0x60, 0x20, 0x40]));
    user.write("themes/now.conf", "background #206040\n");
    desktop.await_picture("that theme's change", has_sky([0x20, 0x60, 0x40]));
    display.stop();
}
