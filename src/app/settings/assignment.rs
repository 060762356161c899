//! `--set table.key=value`

use std::fmt;
use std::str::FromStr;

use super::keys::KEYS;
use super::reading::canonical;
use crate::base::text::{quoted, shortened};

#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    /// Empty if it was left out of a key that does not exist.
    table: String,
    key: String,
    value: String,
}

impl Assignment {
    pub fn is_for(&self, table: &str, key: &str) -> bool {
        canonical(&self.table) == canonical(table) && canonical(&self.key) == canonical(key)
    }

    pub fn value(&self) -> &str {
        &self.value
    }

    /// A line of TOML. A value needs no quotes, since a shell takes them off.
    pub fn to_toml(&self) -> String {
        let string = |text: &str| toml::Value::from(text).to_string();
        let value = match self.value.strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
            _ if self.value.starts_with(['"', '\'']) && !self.value.contains(['\n', '\r']) => {
                self.value.clone()
            }
            Some(list) if list.contains(['"', '\'']) => self.value.replace(['\n', '\r'], " "),
            Some(list) => {
                toml::Value::from(list.split_terminator(',').map(str::trim).collect::<Vec<_>>())
                    .to_string()
            }
            None => string(&self.value),
        };
        let key = |text: &str| toml_edit::Key::new(text).to_string();
        match self.table.as_str() {
            "" => format!("{} = {value}", key(&self.key)),
            table => format!("{}.{} = {value}", key(table), key(&self.key)),
        }
    }
}

impl FromStr for Assignment {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, value) = text
            .split_once('=')
            .ok_or_else(|| format!("--set {}: write it like --set life.speed=30", quoted(text)))?;
        let (table, key) = name.split_once('.').unwrap_or(("", name));
        if let Some(known) = KEYS.iter().find(|it| {
            table.is_empty() && !it.table.is_empty() && canonical(it.name) == canonical(key)
        }) {
            return Err(format!(
                "--set {}: name its table too, as in --set {}.{}=…",
                quoted(text),
                known.table,
                known.name
            ));
        }
        let [table, key, value] = [table, key, value].map(|it| it.trim().to_owned());
        Ok(Self { table, key, value })
    }
}

impl fmt::Display for Assignment {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let dot = if self.table.is_empty() { "" } else { "." };
        let text = format!("{}{dot}{}={}", self.table, self.key, self.value);
        write!(formatter, "--set {}", shortened(&text, 80))
    }
}
