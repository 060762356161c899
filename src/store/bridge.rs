//! Calls JavaScript functions in `assets/page/page.js` by name, from the WebAssembly build.

use std::io;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    /// Returns the answer's length, or [`NOTHING`] if there is no answer. For an error, returns
    /// `NOTHING - 1 - n`, where `n` is the length of its message.
    fn page_call(
        name: *const u8,
        name_length: usize,
        word: *const u8,
        word_length: usize,
        bytes: *const u8,
        length: usize,
    ) -> isize;
    /// Copies the last call's answer or error message to `target`.
    fn page_answer(target: *mut u8);
}

const NOTHING: isize = -1;

pub fn call(name: &str, word: &str, bytes: &[u8]) -> io::Result<Option<Vec<u8>>> {
    // SAFETY: the script only reads, and only within these slices.
    let code = unsafe {
        page_call(name.as_ptr(), name.len(), word.as_ptr(), word.len(), bytes.as_ptr(), bytes.len())
    };
    if code == NOTHING {
        return Ok(None);
    }
    let mut answer = vec![0; if code < NOTHING { NOTHING - 1 - code } else { code } as usize];
    // SAFETY: the script writes as many bytes as it has just announced.
    unsafe { page_answer(answer.as_mut_ptr()) };
    if code < NOTHING {
        Err(io::Error::other(String::from_utf8_lossy(&answer)))
    } else {
        Ok(Some(answer))
    }
}

/// Makes a call and returns its answer as text, or `None` if there is no answer or it fails.
pub fn ask(name: &str, word: &str) -> Option<String> {
    String::from_utf8(call(name, word, &[]).ok()??).ok()
}

pub fn number(name: &str) -> f64 {
    ask(name, "").and_then(|it| it.parse().ok()).unwrap_or(0.0)
}
