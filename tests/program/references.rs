//! Compares rendered pictures with stored ones, to catch a fault that both renderers share. After an
//! intended change, redraw them with `DUSKLIFE_UPDATE=1 cargo test references`, and inspect them.

use std::fs;

use crate::user::User;

#[test]
fn each_material_lenia_the_volume_and_the_tower_look_as_they_should() {
    for (name, config, flags) in [
        ("flat", "", "--skip 60"),
        ("liquid", "", "--skip 200 --theme lagoon"),
        ("contour", "", "--skip 200 --theme paper"),
        ("tubes", "", "--skip 200 --theme neon"),
        ("hexagons", "", "--skip 8 --scene honeycomb"),
        ("curtains", "look.scanlines = 0.5", "--skip 200 --theme aurora"),
        ("lenia", "", "--skip 60 --scene abyss"),
        ("volume", "life.rule = 'planet'", "--skip 60"),
        ("tower", "look.view = 'tower'", "gosper-gun --skip 150"),
    ] {
        let user = User::with_config(config);
        user.run(&format!("render a.png {flags} --seed 1 --resolution 240x160"));
        let path = format!("{}/tests/pictures/{name}.png", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("DUSKLIFE_UPDATE").is_some() {
            fs::copy(user.path("a.png"), &path).unwrap();
        }
        // Systems round their sines and powers differently.
        let differing = user.pictures("a.png")[0].difference(&user.pictures(&path)[0], 3);
        assert!(differing < 0.001, "{name}: {differing}");
    }
}
