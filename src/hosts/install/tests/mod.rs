#[cfg(unix)]
mod macos;
mod xscreensaver;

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
fn only_a_desktop_entry_as_install_writes_it_is_ours() {
    let written = texts::desktop_entry("/a b/dusklife");
    assert!(texts::is_our_desktop_entry(written.as_bytes()));
    for changed in [written.replace(" %f", " --theme neon %f"), written + "NoDisplay=true\n"] {
        assert!(!texts::is_our_desktop_entry(changed.as_bytes()), "{changed}");
    }
}
