use crate::hosts::install::xscreensaver::{evident_command, lists_dusklife, with, without};

const OURS: &str = "/bin/dusklife --root";

fn list(entries: &[&str]) -> Vec<u8> {
    let entries: String = entries.iter().map(|it| format!("  {it} \\n\\\n")).collect();
    format!("programs: \\\n{entries}\n").into_bytes()
}

#[test]
fn the_file_gains_one_entry_and_gets_its_bytes_back() {
    for original in [
        &b"# caf\xe9\nselected: 1\nprograms: \\\n  maze --root \\n\\\n- GL: gears \\\n  --root \\n\\\n\nlock: True\n"[..],
        b"programs: maze --root \\n\nlock: True\n",
        b"programs:\n",
    ] {
        let installed = with(original, OURS).unwrap();
        let text = String::from_utf8_lossy(&installed);
        assert!(text.contains("\\\n  GL: \"Dusklife\" /bin/dusklife --root \\n"), "{text}");
        assert!(lists_dusklife(&installed));
        assert_eq!(without(&installed, OURS).unwrap(), original);
    }
    assert_eq!(with(b"lock: True\n", OURS), None);
}

#[test]
fn our_entry_is_found_as_xscreensaver_rewrites_it() {
    for rewritten in [
        "GL: \"Dusklife\" \\\n /bin/dusklife --root \\\n --speed 3",
        "GL: \t\t\t/bin/dusklife --root\t\t",
        "- GL: \t/bin/dusklife\t\t  \\\n\t\t--root --theme neon",
    ] {
        assert_eq!(without(&list(&["a", rewritten, "b"]), OURS), Some(list(&["a", "b"])));
    }
}

#[test]
fn the_users_entries_stay_whatever_they_hold() {
    let theirs = [
        "dusklife -root",
        "/bin/dusklife --root",
        "GL: \"Neon dusk\" /bin/dusklife --root --theme neon",
        "GL: /opt/dusklife --root",
        "GL: /bin/dusklife --rootless",
        "glslideshow -root -image /home/me/dusklife",
    ];
    assert_eq!(without(&list(&theirs), OURS), None);
    assert_eq!(evident_command(&list(&theirs), "/copy/dusklife"), None);
    assert!(!lists_dusklife(&list(&theirs[5..])));

    let copied = "GL: /bin/dusklife --root --theme paper";
    let both = list(&[copied, "GL: /bin/dusklife --root"]);
    assert_eq!(without(&both, OURS), Some(list(&[copied])));
}

#[test]
fn with_no_receipt_an_entry_is_ours_if_it_is_untouched_or_runs_our_copy() {
    let evident = |entry| evident_command(&list(&["a", entry]), "/copy/dusklife");
    assert_eq!(evident("GL: \"Dusklife\" /bin/dusklife --root").unwrap(), OURS);
    assert_eq!(evident("GL: /copy/dusklife --root --speed 3").unwrap(), "/copy/dusklife --root");
    assert_eq!(evident("GL: \"Dusklife\" /bin/dusklife --root --speed 3"), None);
}

#[test]
fn the_selected_program_stays_selected() {
    for (before, after) in [(0, 0), (2, 1)] {
        let file = |selected, entries: &[&str]| {
            [format!("selected:\t{selected}\n").into_bytes(), list(entries)].concat()
        };
        let installed = file(before, &["a", "GL: /bin/dusklife --root", "b"]);
        assert_eq!(without(&installed, OURS), Some(file(after, &["a", "b"])));
    }
}
