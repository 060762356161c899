//! Three-dimensional rules, on the command line and in the window.

use crate::user::User;

const GLIDER: &str =
    "3D version=1 size=10 pos=3,3,3\nx=4 y=3 z=2 rule=3D4,5/5\nb2o$o2bo$o2bo/$b2o$b2o!\n";

#[test]
fn step_takes_rle3_and_matrices_three_deep() {
    let user = User::new();
    assert_eq!(user.pipe("step -g 4", GLIDER), GLIDER.replace("3,3,3", "3,2,4 gen=4"));
    let moved = user.pipe("step -g 0 --size 6x5x4 --edges dead", GLIDER);
    assert!(
        moved.starts_with("3D version=1 size=6 pos=1,0,0 extent=6,5,4 edges=dead\n"),
        "{moved}"
    );
    let plus = "[[[0,0,0],[0,0,0],[0,0,0]],[[0,1,0],[1,1,1],[0,1,0]],[[0,0,0],[0,0,0],[0,0,0]]]";
    let next = "[[[0,0,0],[0,1,0],[0,0,0]],[[0,0,0],[0,1,0],[0,0,0]],[[0,0,0],[0,1,0],[0,0,0]]]\n";
    assert_eq!(user.pipe("step --rule 4555", plus), next);
    assert_eq!(user.pipe("step -g 0", "[[[True, False]]]"), "[[[True,False]]]\n");
}

#[test]
fn what_does_not_apply_in_3d_says_so() {
    let user = User::new();
    user.write("glider.rle3", GLIDER);
    user.write("ragged", "[[[0,1],\n[1]]]");
    for (arguments, cause) in [
        ("step glider --rule 4555", "is flat"),
        ("step glider --size 9x9x9", "3D rule"),
        ("step glider.rle3 --rule life", "flat rule"),
        ("step glider.rle3 --size 9x9", "9x9x9"),
        ("step glider.rle3 --size 2x9x9", "does not fit"),
        ("step glider.rle3 --size 9999x9x9", "1024"),
        ("step glider.rle3 --to cells", "plaintext is flat"),
        ("step glider.rle3 --edges infinite", "cannot be infinite"),
        ("step ragged", "ragged:2: this list has 1 cells"),
        ("simulate --rule 4555 --size 9x9", "9x9x9"),
        ("simulate --size 9x9x9", "3D rule"),
        ("simulate --rule 4555 --size 200x200x200", "too large"),
    ] {
        user.is_refused(arguments, 1, cause);
    }
    let (code, _, messages) = User::with_config("life = { rule = '4555', edges = 'infinite' }")
        .attempt("simulate -g 1", "");
    assert_eq!(code, Some(0));
    assert!(messages.contains("its edges wrap"));
}

#[test]
fn switching_between_2d_and_3d_keeps_both_and_each_resumes_exactly() {
    let flat = "life.rule = 'highlife'";
    let deep = "life.rule = '4555'";
    let run = |user: &User, config: &str, flags: &str| {
        user.write("dusklife/config.toml", config);
        user.run(&format!("simulate --session --seed 4 --every 1000 {flags}"))
            .lines()
            .last()
            .unwrap()
            .to_owned()
    };
    let user = User::new();
    let only_flat = User::new();
    let only_deep = User::new();
    run(&user, flat, "-g 30");
    run(&user, deep, "-g 71");
    assert_eq!(run(&user, flat, "-g 30"), run(&only_flat, flat, "-g 60"));
    assert_eq!(run(&user, deep, "-g 79"), run(&only_deep, deep, "-g 150"));
    let session = |user: &User| user.toml("dusklife/session.toml");
    assert_eq!(session(&user)["volume"], session(&only_deep)["volume"]);
    assert!(session(&user)["volume"]["launcher"]["launches"].as_integer() > Some(5));
    run(&user, deep, "-g 1 --fresh");
    run(&user, flat, "-g 0");
    assert_eq!(session(&user)["board"], session(&only_flat)["board"]);
}

#[test]
fn a_volume_and_a_tower_are_drawn_at_any_size() {
    let user = User::new();
    user.write("glider.rle3", GLIDER);
    for (config, flags) in
        [("", "--rule planet"), ("", "glider.rle3"), ("look.view = 'tower'", "gosper-gun")]
    {
        user.write("dusklife/config.toml", config);
        for size in ["1x1", "3000x2", "300x200"] {
            user.run(&format!(
                "render a.png {flags} --theme oled --skip 40 --frames 9 --resolution {size}"
            ));
        }
        let frames = user.pictures("a.png");
        assert!(frames[0].share(|pixel| pixel[0] > 100) > 0.002, "{flags}");
        assert!(frames[0].difference(&frames[8], 30) > 0.001, "{flags}");
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Xvfb, openbox, xdotool and Mesa"]
fn the_display_turns_into_a_volume_that_the_hand_orbits_and_zooms() {
    use crate::desktop::{Desktop, is_bright};

    let desktop = Desktop::new(800, 500);
    let user = User::new();
    let display = desktop.show(&user, "");
    user.write("dusklife/config.toml", "life.rule = 'sun'");
    let left = |screen: &crate::user::Picture| screen.part(0, 0, 150, 400).share(is_bright);
    desktop.await_picture("a globe shows", |screen| {
        left(screen) == 0.0 && screen.part(350, 200, 100, 100).share(is_bright) > 0.3
    });
    desktop.tool("xdotool key space");
    let before = desktop.await_stillness().part(0, 0, 800, 400);
    desktop.tool("xdotool mousemove 300 200 mousedown 1 mousemove 380 220 mouseup 1");
    desktop.await_picture("it has turned", |screen| {
        screen.part(0, 0, 800, 400).difference(&before, 40) > 0.05
    });
    desktop.tool("xdotool click --repeat 6 4");
    desktop.await_picture("it is closer", |screen| left(screen) > 0.05);
    display.stop();
    let session = user.toml("dusklife/session.toml");
    assert!(session["volume"]["cells"].as_str().unwrap().contains("gen="));
    assert!(user.newest_kept()["board"]["generation"].as_integer() > Some(0));
}
