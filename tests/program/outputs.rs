//! The files that `render` and `simulate --boards` must not replace.

use std::fs;

use crate::user::User;

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!\n";
const SMALL: &str = "--resolution 32x32 --skip 1";

#[test]
fn a_read_only_file_is_refused_before_anything_is_written() {
    let user = User::new();
    for (name, command) in [
        ("a.png", format!("render a.png {SMALL}")),
        ("a.gif", format!("render a.gif {SMALL}")),
        ("rows/20.rle", "simulate -g 30 --every 10 --boards rows".to_owned()),
    ] {
        user.write(name, "mine");
        let mut permissions = user.path(name).metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(user.path(name), permissions).unwrap();
        user.is_refused(&command, 1, "is read-only");
        assert_eq!(user.read(name), "mine");
    }
    assert!(!user.path("rows/0.rle").exists());
    user.run("simulate -g 30 --every 15 --boards rows");
}

#[test]
fn an_output_that_is_also_the_input_is_refused_under_any_name() {
    let user = User::new();
    for (name, command) in [
        ("a.png", format!("render a.png ./a.png {SMALL}")),
        ("a.png", format!("render a.png --set life.start=a.png {SMALL}")),
        ("rows/0.rle", "simulate --set life.start=rows/0.rle --boards rows/../rows".to_owned()),
        (
            "dusklife/patterns/0.rle",
            "simulate --set life.start=\"0\" --boards dusklife/patterns".into(),
        ),
    ] {
        user.write(name, GLIDER);
        user.is_refused(&command, 1, "is also the input");
        assert_eq!(user.read(name), GLIDER);
    }
}
