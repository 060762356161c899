use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use crate::desktop::Process;
use crate::user::{Picture, User};
use crate::waiting::eventually;

const SMALL: &str = "--resolution 320x180 --seed 1 --skip 200 --cell-size 10 --fps 12";

fn names(user: &User) -> Vec<String> {
    let name = |entry: fs::DirEntry| entry.file_name().into_string().unwrap();
    let mut names: Vec<String> = fs::read_dir(user.path("")).unwrap().flatten().map(name).collect();
    names.sort();
    names
}

/// The mean absolute difference between two pictures, over all pixels and channels.
fn error(first: &Picture, second: &Picture) -> f64 {
    let bytes = first.pixels.as_flattened().iter().zip(second.pixels.as_flattened());
    bytes.map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / (3 * first.pixels.len()) as f64
}

#[test]
fn y4m_has_the_colours_of_the_png_by_bt709() {
    let user =
        User::with_config("life.start = 'empty'\ngliders.enabled = false\ncolours.sky = '#e07030'");
    let output =
        user.command("render - --resolution 5x3 --seconds 0.1 --fps 29.97").output().unwrap();
    let header = b"YUV4MPEG2 W5 H3 F29970:1000 Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n";
    let frames = output.stdout.strip_prefix(header).unwrap().as_chunks::<{ 6 + 15 + 2 * 6 }>();
    assert_eq!(frames.0.len(), 3);
    assert!(frames.1.is_empty());
    let [y, blue, red] = [6, 21, 27].map(|at| f64::from(frames.0[2][at]));
    let y = (y - 16.0) / 219.0;
    let blue = (blue - 128.0) / 224.0;
    let red = (red - 128.0) / 224.0;
    let decoded = [y + 1.5748 * red, y - 0.1873 * blue - 0.4681 * red, y + 1.8556 * blue];
    for (decoded, expected) in decoded.into_iter().zip([0xe0, 0x70, 0x30]) {
        assert!((decoded * 255.0 - f64::from(expected)).abs() < 2.0, "{decoded}");
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_video_is_tagged_and_shows_what_the_png_does_whatever_its_name() {
    let user = User::new();
    user.run(&format!("render a.png {SMALL}"));
    for (name, codec) in [("-y.mp4", "h264"), ("pipe:1%d.WEBM", "vp9")] {
        user.run(&format!("render {SMALL} --seconds 1.5 -- {name}"));
        fs::rename(user.path(name), user.path("video")).unwrap();
        let tool = |program: &str, arguments: &str| {
            let output = user.program(program).args(arguments.split(' ')).output().unwrap();
            assert!(output.status.success(), "{output:?}");
            String::from_utf8(output.stdout).unwrap()
        };
        let fields = "codec_name,pix_fmt,color_range,color_space,color_transfer,color_primaries,nb_read_frames";
        assert_eq!(
            tool(
                "ffprobe",
                &format!("-count_frames -show_entries stream={fields} -of csv=p=0 video")
            ),
            format!("{codec},yuv420p,tv,bt709,iec61966-2-1,bt709,18\n")
        );
        tool("ffmpeg", "-y -i video -frames:v 1 -sws_flags accurate_rnd+full_chroma_int b.png");
        assert!(error(&user.pictures("a.png")[0], &user.pictures("b.png")[0]) < 3.0);
    }
    assert_eq!(names(&user), ["a.png", "b.png", "video"]);
}

#[test]
fn an_ffmpeg_that_is_missing_or_fails_is_named_and_the_old_file_stays() {
    let user = User::new();
    user.write("a.mp4", "old");
    let is_refused = |cause: &str| {
        let mut render = user.command(&format!("render a.mp4 {SMALL}"));
        let output = render.env("PATH", user.path("bin")).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{said}");
        assert!(said.contains(cause), "{said}");
    };
    is_refused("needs ffmpeg");
    for code in [1, 0] {
        user.write("bin/ffmpeg", format!("#!/bin/sh\necho Unknown encoder >&2\nexit {code}"));
        fs::set_permissions(user.path("bin/ffmpeg"), fs::Permissions::from_mode(0o755)).unwrap();
        is_refused("Unknown encoder");
    }
    assert_eq!(names(&user), ["a.mp4", "bin"]);
    assert_eq!(user.read("a.mp4"), "old");
}

fn interrupt(name: &str) {
    for signal in ["INT", "TERM", "KILL"] {
        let user = User::new();
        user.write(name, "old");
        let mut command = user.command(&format!("render {name} {SMALL} --frames 1000000"));
        let mut render = Process::start(command.stderr(Stdio::null()));
        eventually("it writes", || {
            names(&user).iter().any(|it| it.ends_with(".part")).then_some(())
        });
        render.signal(signal);
        assert_ne!(render.exit_code(), Some(0));
        let left = names(&user);
        assert_eq!(left.len(), if signal == "KILL" { 2 } else { 1 }, "{left:?}");
        assert!(left.iter().all(|it| it.starts_with(name)));
        assert_eq!(user.read(name), "old");
    }
}

#[test]
fn an_interrupted_animation_leaves_nothing_hidden() {
    interrupt("a.gif");
}

#[test]
#[ignore = "needs ffmpeg"]
fn an_interrupted_video_leaves_nothing_hidden() {
    interrupt("a.mp4");
}
