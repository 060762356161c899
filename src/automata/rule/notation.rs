//! Parses a rule without its grid suffix. This file splits it into birth, survival and states; the
//! `ca-rules` crate reads the letters of Hensel notation, as in `B2-a/S12`.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use ca_rules::ParseNtLife;

use super::{NAMED_RULES, Rule, Table};
use crate::base::text::{after_prefix, suggestion};

pub fn parse(text: &str) -> Result<Rule, String> {
    let compact: String = text.split_whitespace().collect();
    let rule = match after_prefix(&compact, "MAP") {
        Some(map) => parse_map(map)?,
        None => Parts::split(&compact).ok_or_else(|| explain_unknown(&compact))?.into_rule()?,
    };
    if rule.states > 2 && rule.table.lives(0) {
        return Err("a Generations rule cannot have B0".into());
    }
    Ok(rule)
}

fn explain_unknown(text: &str) -> String {
    match text.to_ascii_lowercase().as_bytes() {
        [b'r', b'0'..=b'9', ..] if text.contains('.') && !text.contains("..") => {
            "a Lenia rule starts with Lenia:".into()
        }
        [b'r', b'0'..=b'9', ..] => "Larger than Life rules are not supported".into(),
        [b'3', b'd', ..] => "a 3D rule needs a volume, such as an RLE3 file".into(),
        [b'l', b'e', b'n', b'i', b'a', ..] => "a Lenia rule needs cells of 256 states".into(),
        [b'w', b'0'..=b'9', ..] => "one-dimensional rules are not supported".into(),
        _ => suggestion(
            text,
            NAMED_RULES.iter().map(|named| named.name),
            "write births and survivals, such as \"B3/S23\", or a name from `dusklife list \
             rules`; rule tables are not supported",
        ),
    }
}

fn parse_states(text: Option<&str>) -> Result<u16, String> {
    let states = text.map_or(Ok(2), str::parse).ok().filter(|states| (2..=256).contains(states));
    states.ok_or_else(|| "a Generations rule has 2 to 256 states".into())
}

/// Parses the text after `MAP`: a table in base64 over 9, 7 or 5 cells, and an optional `/states`.
fn parse_map(text: &str) -> Result<Rule, String> {
    let wrong = || "MAP takes 86, 22 or 6 characters of base64".to_owned();
    // A slash is also a base64 digit, so only the length tells where the table ends.
    let length = [86, 22].into_iter().find(|&length| text.len() >= length).unwrap_or(6);
    let (digits, rest) = text.split_at_checked(length).ok_or_else(wrong)?;
    let states = match rest.trim_start_matches('=') {
        "" => 2,
        rest => parse_states(Some(rest.strip_prefix('/').ok_or_else(wrong)?))?,
    };
    let cells: &[u32] = match (length, states) {
        (86, _) => &[8, 7, 6, 5, 4, 3, 2, 1, 0],
        // Golly 3.3 reads a two-state hexagonal table from the bottom row up.
        (22, 2) => &[1, 0, 5, 4, 3, 8, 7],
        (22, _) => &[8, 7, 5, 4, 3, 1, 0],
        _ => &[7, 5, 4, 3, 1],
    };
    let lenient = GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true);
    let decoder = GeneralPurpose::new(&base64::alphabet::STANDARD, lenient);
    let bytes = decoder.decode(digits).map_err(|_| wrong())?;
    let table = Table::from_fn(|neighbourhood| {
        let index = cells.iter().fold(0, |index, cell| index << 1 | neighbourhood >> cell & 1);
        bytes.get(index / 8).is_some_and(|byte| byte << (index % 8) & 0x80 != 0)
    });
    let spelling =
        if states == 2 { format!("MAP{digits}") } else { format!("MAP{digits}/{states}") };
    Ok(Rule { table, states, grid: None, spelling: spelling.into() })
}

#[derive(Default)]
struct Parts {
    birth: Option<String>,
    survival: Option<String>,
    states: Option<String>,
    /// `H` for hexagonal, `V` for von Neumann, or empty for the usual eight neighbours.
    neighbourhood: &'static str,
}

impl Parts {
    fn split(text: &str) -> Option<Self> {
        // In `B2S345C4`, a capital C gives the number of states; a small c is a Hensel letter.
        let slashless = !text.contains(['/', '_']);
        let text = if slashless { text.replace('C', "g") } else { text.to_owned() };
        let text = text.to_ascii_lowercase();
        let mut parts = Self::default();
        let mut unlabelled = Vec::new();
        for (position, mut field) in text.split(['/', '_']).enumerate() {
            for (letter, neighbourhood) in [('h', "H"), ('v', "V")] {
                if let Some(rest) = field.strip_suffix(letter) {
                    field = rest;
                    parts.neighbourhood = neighbourhood;
                }
            }
            if position == 2 && !field.starts_with(['b', 's']) {
                fill(&mut parts.states, field.trim_start_matches(['c', 'g']))?;
            } else if field.starts_with(['b', 's', 'g']) {
                parts.take_labelled(field)?;
            } else {
                unlabelled.push(field);
            }
        }
        if slashless && !unlabelled.is_empty() {
            return None;
        }
        for field in unlabelled {
            fill(&mut parts.survival, field).or_else(|| fill(&mut parts.birth, field))?;
        }
        Some(parts)
    }

    /// Stores a labelled field such as `b3`, or several that are run together, such as `b3s23`.
    fn take_labelled(&mut self, field: &str) -> Option<()> {
        let labels = ['b', 's', 'g'];
        for (label, value) in field.matches(labels).zip(field.split(labels).skip(1)) {
            let part = match label {
                "b" => &mut self.birth,
                "s" => &mut self.survival,
                _ => &mut self.states,
            };
            fill(part, value)?;
        }
        Some(())
    }

    fn into_rule(self) -> Result<Rule, String> {
        let neighbourhood = self.neighbourhood;
        let states = parse_states(self.states.as_deref())?;
        let birth = checked(&self.birth.unwrap_or_default(), neighbourhood)?;
        let survival = checked(&self.survival.unwrap_or_default(), neighbourhood)?;
        let two_state = format!("B{birth}/S{survival}{neighbourhood}");
        let table = Table::parse_rule(&two_state).map_err(|error| error.to_string())?;
        let spelling = match states {
            2 => two_state,
            _ => format!("{survival}/{birth}/{states}{neighbourhood}"),
        };
        Ok(Rule { table, states, grid: None, spelling: spelling.into() })
    }
}

/// Stores `value` in `part`. Fails if `part` is already set, or `value` is not a list of counts.
fn fill(part: &mut Option<String>, value: &str) -> Option<()> {
    let is_counts = value.bytes().next().is_none_or(|first| first.is_ascii_digit())
        && value.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    if !is_counts || part.is_some() {
        return None;
    }
    *part = Some(value.to_owned());
    Some(())
}

/// Validates a list of neighbour counts with their Hensel letters, and returns it in rising order.
fn checked(counts: &str, neighbourhood: &str) -> Result<String, String> {
    let most = match neighbourhood {
        "V" => b'4',
        "H" => b'6',
        _ => b'8',
    };
    let mut groups: Vec<&str> = Vec::new();
    let mut rest = counts;
    while let Some(start) = rest.rfind(|character: char| character.is_ascii_digit()) {
        groups.push(&rest[start..]);
        rest = &rest[..start];
    }
    groups.sort_unstable();
    groups.dedup();
    for group in &groups {
        if group.as_bytes()[0] > most {
            return Err(format!("neighbour counts run from 0 to {}", char::from(most)));
        }
        if group.len() > 1 && Table::parse_rule(&format!("B{group}/S{neighbourhood}")).is_err() {
            return Err(format!("{group:.16} is not a count with letters of Hensel's notation"));
        }
    }
    Ok(groups.concat())
}

impl ParseNtLife for Table {
    fn from_bs(birth: Vec<u8>, survival: Vec<u8>) -> Self {
        Self::from_fn(|neighbourhood| {
            let without_centre = (neighbourhood >> 5 << 4 | neighbourhood & 0xf) as u8;
            let list = if neighbourhood & Self::CENTRE == 0 { &birth } else { &survival };
            list.contains(&without_centre)
        })
    }
}
