//! Translates the arguments that Windows and XScreenSaver give a screensaver into our own flags.

use std::ffi::OsString;
use std::path::Path;

/// Returns `arguments`, which start with the program's name, with those flags translated.
pub fn translated(mut arguments: Vec<OsString>, windows: bool) -> Vec<OsString> {
    if windows && let Some(ours) = from_windows(&arguments) {
        arguments.splice(1.., ours.into_iter().map(OsString::from));
    }
    // XScreenSaver's flags have one dash or two.
    for argument in arguments.iter_mut().skip(1).take_while(|it| *it != "--") {
        if let Some(flag @ ("-root" | "-window" | "-window-id")) = argument.to_str() {
            *argument = format!("-{flag}").into();
        }
    }
    arguments
}

/// Windows passes `/s` to show the saver, `/p HWND` for a preview, and `/c` for the settings. A
/// `.scr` that is run with no argument also shows the settings.
fn from_windows(arguments: &[OsString]) -> Option<Vec<String>> {
    let Some(first) = arguments.get(1) else {
        let extension = Path::new(arguments.first()?).extension()?;
        return extension.eq_ignore_ascii_case("scr").then(|| vec!["--settings".to_owned()]);
    };
    let first = first.to_str()?.strip_prefix(['/', '-'])?.to_ascii_lowercase();
    let next = arguments.get(2).and_then(|it| it.to_str());
    let (letter, window) =
        first.split_once(':').map_or((&*first, next), |(letter, it)| (letter, Some(it)));
    match letter {
        "s" => Some(vec!["--saver".to_owned()]),
        "c" => Some(vec!["--settings".to_owned()]),
        "p" => Some(vec![format!("--window-id={}", window.unwrap_or_default())]),
        _ => None,
    }
}

/// Parses a window's ID: decimal as Windows gives it, or hexadecimal after `0x` as X11 does.
pub fn window_id(text: &str) -> Result<u64, String> {
    let id = match crate::base::text::after_prefix(text.trim(), "0x") {
        Some(digits) => u64::from_str_radix(digits, 16),
        None => text.trim().parse(),
    };
    id.map_err(|_| "a window's ID is a number, such as 1234 or 0x4d2".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn translate(line: &str, windows: bool) -> String {
        translated(line.split(' ').map(OsString::from).collect(), windows)[1..]
            .join(" ".as_ref())
            .into_string()
            .unwrap()
    }

    #[test]
    fn every_hosts_way_of_asking_is_understood() {
        for (theirs, ours) in [
            ("a.scr /s", "--saver"),
            ("a.scr -S", "--saver"),
            ("a.scr /p 1234", "--window-id=1234"),
            ("a.scr /P:1234", "--window-id=1234"),
            ("a.scr /c:77", "--settings"),
            ("a.SCR", "--settings"),
            ("a.exe", ""),
            ("a.exe step -g 3", "step -g 3"),
            ("a.exe -h", "-h"),
        ] {
            assert_eq!(translate(theirs, true), ours);
        }
        assert_eq!(translate("dusklife /s", false), "/s");
        assert_eq!(translate("dusklife -root -window-id 0x1F", false), "--root --window-id 0x1F");
        assert_eq!(window_id("0x1F"), Ok(31));
        assert_eq!(window_id("31"), Ok(31));
    }
}
