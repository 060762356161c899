//! Parses the formats that have a tree of keys, each into the same kind of value.

use serde_json::Value;
use serde_saphyr::DuplicateKeyPolicy;

use super::reader::{File, Result};
use crate::base::text::line_at;

/// JSON, with the comments and trailing commas that Windows Terminal allows.
pub fn json(file: &File) -> Result<Value> {
    jsonc_parser::parse_to_serde_value(&file.text, &Default::default())
        .map_err(|error| file.syntax_error(error.line_display(), "JSON"))
}

pub fn toml(file: &File) -> Result<Value> {
    toml::from_str(&file.text).map_err(|error| {
        let line = line_at(&file.text, error.span().map_or(0, |span| span.start));
        file.syntax_error(line, "TOML, in which each colour stands in quotes")
    })
}

pub fn yaml(file: &File) -> Result<Value> {
    let options = serde_saphyr::options! {
        duplicate_keys: DuplicateKeyPolicy::LastWins,
        with_snippet: false,
    };
    serde_saphyr::from_str_with_options(&file.text, options).map_err(|error| {
        let line = error.location().map_or(1, |it| it.line() as usize);
        file.syntax_error(line, "YAML, in which each colour stands in quotes")
    })
}
