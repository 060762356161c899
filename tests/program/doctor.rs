use std::process::Command;

use crate::user::User;

/// Runs `doctor`. Returns its exit code, the status and subject of each line, and the whole report.
fn examine(mut command: Command) -> (Option<i32>, String, String) {
    let output = command.output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    let head = |line: &str| line[..17].split_whitespace().collect::<Vec<_>>().join(" ");
    (output.status.code(), report.lines().map(head).collect::<Vec<_>>().join(", "), report)
}

#[test]
fn without_a_display_it_says_what_to_do_and_changes_nothing() {
    let user = User::new();
    let (code, heads, report) = examine(user.command("doctor"));
    assert_eq!(
        (code, heads.as_str()),
        (
            Some(1),
            "ok dusklife, FAIL display, ok config, ok boards, FAIL idle time, ok inhibitors, FAIL installed, FAIL watcher, ok wallpaper, ok lock screen"
        )
    );
    assert!(report.contains("~/dusklife/config.toml"), "{report}");
    assert!(report.contains("Run `dusklife install`"), "{report}");
    assert!(std::fs::read_dir(user.path("")).unwrap().next().is_none());

    user.write("dusklife", "a file in the folder's place");
    assert!(examine(user.command("doctor")).1.contains("warn boards"));
}

#[test]
#[ignore = "needs Xvfb, openbox and Mesa"]
fn it_passes_once_the_saver_would_start_even_with_a_mistake_or_no_opengl() {
    let desktop = crate::desktop::Desktop::new(400, 300);
    let user = User::new();
    let doctor = |drivers: Option<&str>| {
        let mut command = user.command("doctor");
        command.env("DISPLAY", &desktop.display).envs(drivers.map(|it| ("LIBGL_DRIVERS_PATH", it)));
        examine(command)
    };
    let (code, heads, _) = doctor(None);
    assert_eq!(code, Some(1), "{heads}");
    assert!(heads.contains("ok inhibitors, FAIL installed, FAIL watcher"), "{heads}");

    assert_eq!(desktop.open(&user, "install").exit_code(), Some(0));
    let (code, heads, report) = doctor(None);
    assert_eq!(code, Some(0), "{report}");
    assert!(heads.split(", ").all(|it| it.starts_with("ok")), "{report}");
    assert!(report.contains("400x300"), "{report}");
    assert!(report.contains("llvmpipe"), "{report}");

    user.write("dusklife/config.toml", "[look]\nfsp = 3");
    let (code, heads, report) = doctor(Some("nowhere"));
    assert_eq!(code, Some(0), "{report}");
    assert!(heads.contains("ok surface, warn OpenGL, warn config"), "{report}");
    assert!(report.contains("config.toml:2"), "{report}");
}
