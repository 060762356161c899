//! Tells which program a file belongs to by its content, since such files go by any name.

use super::reader::{File, Reader, Result, Slot};
use super::{
    documents, foot, ghostty, iterm2, kitty, layouts, wezterm, windows_terminal, xresources,
};
use crate::base::text::is_garbled;

type Parser = fn(&File, &mut Reader) -> Result;

/// Reads a file of any program. If none is recognised, no colours are set.
pub fn read_any(file: &File, reader: &mut Reader) -> Result {
    let mut lines = file.lines().map(|it| it.1);
    let first = lines.find(|it| !it.starts_with("//")).unwrap_or_default();
    let parser: Option<Parser> = if first.starts_with("bplist") || first.starts_with('<') {
        Some(iterm2::read)
    } else if first.starts_with('{') {
        Some(read_json)
    } else if kitty::is_main_config(file) {
        Some(kitty::read)
    } else if is_list(file) {
        Some(read_list)
    } else {
        file.lines().find_map(|(_, line)| by_line(line))
    };
    match (parser, file.lines().find(|it| is_garbled(it.1) || it.1.contains('\0'))) {
        (Some(parser), _) => parser(file, reader),
        (None, Some((line, _))) => Err(file.syntax_error(line, "UTF-8")),
        (None, None) => Ok(()),
    }
}

/// The parser of the only program that has such a line.
fn by_line(line: &str) -> Option<Parser> {
    let (key, rest) =
        line.split_at(line.find([' ', '\t', '\u{a0}', '=', ':']).unwrap_or(line.len()));
    let sign = rest.trim_start().chars().next().unwrap_or_default();
    let is_quoted = rest.contains(['"', '\'']);
    let is_numbered = matches!(Slot::of_key(key), Some(Slot::Ansi(_)));
    let is_foots =
        ["regular", "bright"].iter().any(|it| key.strip_prefix(it).is_some_and(is_digit));
    Some(match (key, sign) {
        ("#define", _) | ("#include", '"' | '<') => xresources::read,
        _ if key.starts_with(['#', '!', ';']) => return None,
        _ if line.contains("require") && line.contains("wezterm") => wezterm::read,
        ("color_scheme" | "config.color_scheme", '=') => wezterm::read,
        ("colors" | "import" | "palette" | "base00", ':') => read_yaml,
        (_, ':')
            if xresources::slot_of(key).is_some() && (is_numbered || key.contains(['*', '.'])) =>
        {
            xresources::read
        }
        ("include", '=') => foot::read,
        (_, '=') if is_foots => foot::read,
        ("palette" | "theme" | "config-file", '=') => ghostty::read,
        (_, '=') if is_numbered && !is_quoted => ghostty::read,
        ("import" | "general.import" | "ansi" | "primary" | "normal" | "red", '=') => read_toml,
        (_, '=') if is_numbered || key.starts_with("colors") => read_toml,
        _ if key.starts_with("[colors.") => read_toml,
        ("include" | "globinclude", _) => kitty::read,
        _ if is_numbered => kitty::read,
        _ => return None,
    })
}

fn is_digit(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0'..=b'7'])
}

/// Whether a file is pywal's plain list, with one colour on each line.
fn is_list(file: &File) -> bool {
    let is_colour = |line: &str| {
        line.strip_prefix('#')
            .and_then(|it| it.as_bytes().get(..6))
            .is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit))
    };
    file.lines().any(|it| is_colour(it.1)) && file.lines().all(|it| it.1.starts_with('#'))
}

fn read_list(file: &File, reader: &mut Reader) -> Result {
    let colours = file.lines().filter(|it| !it.1.contains(' '));
    for (number, (line, colour)) in (0..16).zip(colours) {
        reader.set(Slot::Ansi(number), colour, file, line);
        if number == 0 {
            reader.set(Slot::Background, colour, file, line);
        }
    }
    Ok(())
}

fn read_json(file: &File, reader: &mut Reader) -> Result {
    let document = documents::json(file)?;
    if document.get("profiles").or(document.get("schemes")).is_some() {
        return windows_terminal::read(&document, file, reader);
    }
    layouts::apply(&document, file, reader);
    Ok(())
}

fn read_toml(file: &File, reader: &mut Reader) -> Result {
    read_with_imports(&documents::toml(file)?, file, reader)
}

fn read_yaml(file: &File, reader: &mut Reader) -> Result {
    read_with_imports(&documents::yaml(file)?, file, reader)
}

/// Alacritty loads its imports in order, and the file that names them last.
fn read_with_imports(document: &serde_json::Value, file: &File, reader: &mut Reader) -> Result {
    let imports = document.get("import").or(document.pointer("/general/import"));
    for name in
        imports.and_then(|it| it.as_array()).into_iter().flatten().filter_map(|it| it.as_str())
    {
        if let Some(imported) = reader.open(&file.resolve(name), file)? {
            let is_yaml = name.ends_with(".yml") || name.ends_with(".yaml");
            if is_yaml { read_yaml(&imported, reader)? } else { read_toml(&imported, reader)? }
        }
    }
    layouts::apply(document, file, reader);
    Ok(())
}
