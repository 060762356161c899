//! The JSON that Bert Chan's Lenia program saves and copies: one object with a creature's `name`,
//! the `params` of its rule, and its `cells` as RLE.

use serde::de::IgnoredAny;
use serde_json::Value;

use super::line::Line;
use super::rle::Decoder;
use super::rule_line::Statement;
use super::{Collector, Header, label};
use crate::base::text::{Mistake, line_at};
use crate::formats::doubt::Doubt;

const PARAMS: &str = "\"params\"";

/// The offset of the object whose `params` are on this line.
pub fn start(text: &str, line: Line) -> Option<usize> {
    if line.is_comment() {
        return None;
    }
    let key = line.start + text[line.start..line.end].find(PARAMS)?;
    Some(text[..key].rfind('{').unwrap_or(key))
}

/// The length of the object that a text starts with, or of the whole text if that is not JSON.
pub fn length(text: &str) -> usize {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    if values.next().is_some_and(|it| it.is_ok()) { values.byte_offset() } else { text.len() }
}

fn parse(text: &str) -> Result<Value, Mistake> {
    serde_json::from_str(text).map_err(|error| {
        let cause = if error.is_eof() { "is cut short" } else { "has a mistake here" };
        let line = error.line().clamp(1, text.lines().count().max(1));
        Mistake::new(line, format!("this JSON {cause}"))
    })
}

fn line_of(key: &str, text: &str) -> usize {
    line_at(text, text.find(key).unwrap_or(0))
}

/// The items of a list, or a lone value as a list of one.
fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// The rule, spelt as in the header of the same program's RLE.
pub fn stated_rule(text: &str) -> Result<Option<Statement>, Mistake> {
    let parameter = |(key, value): (&String, &Value)| match value {
        Value::String(list) => format!("{key}=[{list}]"),
        _ => format!("{key}={value}"),
    };
    let kernel = |parameters: &Value| {
        let parameters = parameters.as_object().into_iter().flatten();
        format!("{{{}}}", parameters.map(parameter).collect::<Vec<_>>().join(","))
    };
    let kernels: Vec<String> = items(&parse(text)?["params"]).iter().map(kernel).collect();
    let rule = format!("Lenia({})", kernels.join(","));
    Ok(Some(Statement { line: line_of(PARAMS, text), rule }))
}

pub fn read(text: &str, header: &mut Header, cells: &mut Collector) -> Result<(), Mistake> {
    let creature = parse(text)?;
    header.name = creature["name"].as_str().and_then(label);
    let line = line_of("\"cells\"", text);
    let mistake = |message: String| Mistake::new(line, message);
    // A list holds either the rows of one channel, or a whole pattern for each channel.
    let pieces: Option<Vec<&str>> = items(&creature["cells"]).iter().map(Value::as_str).collect();
    let pieces = pieces.ok_or_else(|| mistake("this creature has no \"cells\" in RLE".into()))?;
    let channels = pieces.iter().filter(|it| it.contains('!')).count();
    if channels > 1 {
        return Err(mistake(format!(
            "this creature has {channels} channels; only one is supported"
        )));
    }
    let mut decoder = Decoder::default();
    for piece in pieces {
        decoder.feed(piece, header, cells).map_err(mistake)?;
        if !piece.ends_with(['$', '!']) {
            decoder.feed("$", header, cells).map_err(mistake)?;
        }
    }
    if channels == 0 {
        header.doubts.add(line, Doubt::CutShort);
    }
    decoder.finish().map_err(mistake)
}
