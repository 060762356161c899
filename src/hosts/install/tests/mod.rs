#[cfg(unix)]
mod macos;

use super::*;

fn places(program: &str) -> Places {
    let mut code = vec![0; 200];
    code[0x3c] = 64;
    code[64..68].copy_from_slice(b"PE\0\0");
    let home = PathBuf::from("/home/R&D");
    let (config, data) = (home.join("config"), home.join("data"));
    Places {
        home,
        config,
        data,
        program: program.into(),
        code,
        program_stays: false,
        saver_bundle: Vec::new(),
    }
}

fn content(parts: &[Part], name: &str) -> Option<Vec<u8>> {
    parts.iter().find_map(|part| match part {
        Part::File { path, bytes, .. } if path.ends_with(name) => Some(bytes.clone()),
        _ => None,
    })
}

#[cfg(unix)]
#[test]
fn on_macos_a_bare_program_gets_an_app_and_an_installed_app_stays() {
    for (program, started) in [
        ("/tmp/dusklife", "/home/R&amp;D/Applications/Dusklife.app/Contents/MacOS/dusklife"),
        ("/Applications/Dusklife.app/Contents/MacOS/dusklife", ">/Applications/Dusklife.app"),
    ] {
        let parts = parts(System::MacOs, &places(program), Wishes::default()).unwrap();
        assert!(
            String::from_utf8(content(&parts, "org.dusklife.idle.plist").unwrap())
                .unwrap()
                .contains(started)
        );
        assert_eq!(
            parts.iter().any(|it| matches!(it, Part::App { .. })),
            program.starts_with("/tmp")
        );
    }
}

#[test]
fn on_windows_the_scr_is_the_program_without_a_console() {
    let parts = parts(System::Windows, &places("dusklife.exe"), Wishes::default()).unwrap();
    assert_eq!(content(&parts, "dusklife.scr").unwrap()[64 + 92], 2);
    assert!(texts::without_console(b"\x7fELF").is_err());
}

#[test]
fn a_path_stays_one_word_in_a_desktop_entry() {
    assert!(texts::desktop_entry(r#"/a b/$x"%\"#).contains(r#"Exec="/a b/\\$x\\"%%\\\\" %f"#));
    assert!(
        parts(
            System::Linux,
            &Places { program_stays: true, ..places("/a\nExec=b") },
            Wishes::default()
        )
        .is_err()
    );
}

#[test]
fn xscreensavers_file_gains_one_entry_and_gets_its_bytes_back() {
    for original in [
        &b"# caf\xe9\nselected: 1\nprograms: \\\n  maze --root \\n\\\n- GL: gears \\\n  --root \\n\\\n\nlock: True\n"[..],
        b"programs: maze --root \\n\nlock: True\n",
        b"programs:\n",
    ] {
        let installed = xscreensaver::with(original, "/bin/dusklife");
        assert!(String::from_utf8_lossy(&installed).contains("\\\n  GL: \"Dusklife\" /bin/dusklife --root \\n"));
        assert_eq!(xscreensaver::with(&installed, "/bin/dusklife"), installed);
        assert_eq!(xscreensaver::without(&installed), original);
    }
    assert_eq!(xscreensaver::with(b"lock: True\n", "dusklife"), b"lock: True\n");
    let rewritten = b"programs: \\\n  a \\n\\\n  GL: \"Dusklife\" \\\n /bin/dusklife --root \\\n --speed 3 \\n\\\n  b \\n\\\n\n";
    assert_eq!(xscreensaver::without(rewritten), b"programs: \\\n  a \\n\\\n  b \\n\\\n\n");
}
