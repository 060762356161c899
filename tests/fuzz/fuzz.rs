//! Feeds the reader that `DUSKLIFE_READER` names. See `run.sh`.

#![no_main]

use dusklife::internals::readers;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match std::env::var("DUSKLIFE_READER").as_deref() {
    Ok("pattern") => readers::pattern(bytes),
    Ok("rule") => readers::rule(bytes),
    Ok("palette") => readers::palette(bytes),
    Ok("session") => readers::session(bytes),
    other => panic!("there is no reader {other:?}"),
});
