//! The examples in the README and the manual, run exactly as written.

use std::fs;
use std::path::{Path, PathBuf};

use crate::user::User;

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders = ["", "docs", "docs/contributing"].map(|it| fs::read_dir(root.join(it)).unwrap());
    let paths = folders.into_iter().flatten().map(|it| it.unwrap().path());
    paths
        .filter(|path| path.extension().is_some_and(|it| it == "md"))
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

fn blocks(language: &str) -> Vec<String> {
    let pages = pages();
    let fenced = pages.iter().flat_map(|(_, text)| text.split("```").skip(1).step_by(2));
    let blocks: Vec<String> = fenced
        .filter_map(|block| Some(block.strip_prefix(language)?.strip_prefix('\n')?.to_owned()))
        .collect();
    assert!(!blocks.is_empty());
    blocks
}

#[cfg(unix)]
fn shell(user: &User, line: &str) -> String {
    let script = format!("dusklife() {{ \"$0\" \"$@\"; }}\n{line}");
    let output = user.program("sh").args(["-ec", &script, crate::user::PROGRAM]).output().unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[cfg(unix)]
#[test]
fn every_console_example_prints_what_it_shows() {
    for example in blocks("console").iter().flat_map(|block| block.split("$ ").skip(1)) {
        let (line, shown) = example.split_once('\n').unwrap();
        assert_eq!(shell(&User::new(), line), shown, "{line}");
    }
}

#[cfg(unix)]
#[test]
fn every_example_of_render_draws_its_picture() {
    let user = User::new();
    user.run("simulate --session -g 9");
    for line in blocks("sh")
        .iter()
        .flat_map(|block| block.lines())
        .filter(|line| line.starts_with("dusklife render"))
    {
        shell(&user, line);
        assert!(user.path(line.split(' ').nth(2).unwrap()).exists(), "{line}");
    }
}

#[test]
fn every_example_of_a_config_a_theme_or_a_scene_is_accepted() {
    // The example of `sightings.toml` is tested in `src/store`.
    for block in blocks("toml").into_iter().filter(|it| !it.starts_with("version")) {
        let user = User::new();
        let file = match (block.starts_with("description"), block.contains("[life]")) {
            (true, true) => "scenes/mine.toml",
            (true, false) => "themes/mine.toml",
            (false, _) => "config.toml",
        };
        user.write(&format!("dusklife/{file}"), block);
        user.run("config check");
    }
}

/// The anchor that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|it| it.is_alphanumeric() || *it == '-').collect()
}

#[test]
fn every_link_leads_to_a_file_and_its_heading() {
    for (path, text) in pages() {
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for target in targets.filter(|it| !it.starts_with("https:")) {
            let (file, wanted) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(file.exists(), "{}: {target}", path.display());
            if !wanted.is_empty() {
                let page = fs::read_to_string(file).unwrap();
                let mut headings = page.lines().filter(|it| it.starts_with('#'));
                assert!(headings.any(|it| anchor(it) == wanted), "{}: {target}", path.display());
            }
        }
    }
}
