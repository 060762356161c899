//! Mistakes of TOML syntax, with the remedy for those that people often make.

use crate::base::text::{Mistake, quoted, shortened};

pub fn explain(text: &str, error: &toml::de::Error) -> Mistake {
    let line = Mistake::at(text, error.span().map_or(0, |span| span.start), "").line;
    let source = text.lines().nth(line - 1).unwrap_or_default();
    let (name, value) = source.split_once('=').unwrap_or((source, ""));
    let name = shortened(name.trim(), 30);
    let value = value.trim();
    let bare = shortened(value.split(" #").next().unwrap_or_default().trim(), 40);
    let message = if source.contains(['“', '”', '‘', '’', '„']) {
        "these quotes are curly; type straight ones: \"like this\"".to_owned()
    } else if source.contains('\u{a0}') {
        "this line has a no-break space, as copied from a web page; type its spaces anew".to_owned()
    } else if source.starts_with("```") {
        "remove this line of backticks, which came with the copied text".to_owned()
    } else if error.message().contains("duplicate") {
        format!("{} stands twice; keep only one", quoted(&name))
    } else if ["true", "false"].contains(&&*bare.to_lowercase()) {
        format!("write it in small letters: {name} = {}", bare.to_lowercase())
    } else if bare.replace(',', ".").parse::<f64>().is_ok() && bare.contains(',') {
        format!("use a decimal point: {name} = {}", bare.replace(',', "."))
    } else if !bare.is_empty() && !bare.contains(['"', '\'', '[']) && bare.parse::<f64>().is_err() {
        format!("put the value in quotes: {name} = \"{bare}\"")
    } else {
        format!(
            "{}; a line is a [table], a key = value, or a # comment",
            shortened(error.message(), 120)
        )
    };
    Mistake::new(line, message)
}
