//! The TOML tables that hold the cells and the running state in a saved board's file.
//!
//! The cells, the rule and the generation must be valid. Everything else is a cache: if it is
//! corrupt or does not match the cells, it is dropped, and the running board rebuilds it.

mod flat;
mod lenia;
mod volume;

use std::io::Write;

use anyhow::Result;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
pub use flat::{BoardTable, flat_tables, read_flat};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
pub use lenia::LeniaTable;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
pub use volume::VolumeTable;

use crate::store::files;
use crate::world::Provenance;
use crate::world::census::{CensusPass, Known};
use crate::world::depths::Bookmark;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RunTable {
    #[serde(flatten)]
    provenance: Provenance,
    #[serde(deserialize_with = "cache")]
    pub drifted: f64,
    #[serde(deserialize_with = "cache")]
    history: String,
    #[serde(deserialize_with = "cache", skip_serializing_if = "String::is_empty")]
    repeats: String,
    #[serde(deserialize_with = "cache", skip_serializing_if = "String::is_empty")]
    pub families: String,
    #[serde(deserialize_with = "cache", rename = "watch")]
    pub census: Option<CensusTable>,
    #[serde(deserialize_with = "cache")]
    pub dive: Option<Bookmark>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct CensusTable {
    #[serde(rename = "last_look")]
    last_pass: Option<CensusPass>,
    excused: bool,
    known: String,
}

/// Deserialises a cache. A malformed one gives the default, and does not fail the whole file.
pub fn cache<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(
    deserializer: D,
) -> Result<T, D::Error> {
    let value = toml::Value::deserialize(deserializer).ok();
    Ok(value.and_then(|it| it.try_into().ok()).unwrap_or_default())
}

pub fn pack(pieces: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Result<String> {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
    for piece in pieces {
        packer.write_all(piece.as_ref())?;
    }
    Ok(BASE64_STANDARD.encode(packer.finish()?))
}

/// The reverse of [`pack`]. `None` if the text is garbled, or holds more than `limit` bytes.
pub fn unpack(text: &str, limit: usize) -> Option<Vec<u8>> {
    files::read_at_most(ZlibDecoder::new(&BASE64_STANDARD.decode(text).ok()?[..]), limit).ok()
}

/// Like [`unpack`], but returns `None` unless the result is exactly `length` bytes long.
pub fn unpack_exactly(text: &str, length: usize) -> Option<Vec<u8>> {
    unpack(text, length).filter(|bytes| bytes.len() == length)
}

impl CensusTable {
    pub fn new(known: &Known) -> Self {
        Self {
            last_pass: known.last_pass,
            excused: known.is_excused,
            known: BASE64_STANDARD.encode(known.to_bytes()),
        }
    }

    /// If the list of known objects is garbled, the next census counts nothing, so that no object
    /// is counted twice.
    pub fn read(&self) -> Known {
        let bytes = BASE64_STANDARD.decode(&self.known);
        let is_excused = self.excused || bytes.is_err();
        Known::from_bytes(self.last_pass, is_excused, &bytes.unwrap_or_default())
    }
}
