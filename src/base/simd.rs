//! Runs plain loops with the widest vectors that this processor has.

use std::sync::OnceLock;

use fearless_simd::{Level, Simd, dispatch};

static CHOSEN: OnceLock<Level> = OnceLock::new();

/// The instruction sets that this processor can run, widest first.
pub fn available() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = [
        ("avx512", best.as_avx512().map(Level::Avx512)),
        ("avx2", best.as_avx2().map(Level::Avx2)),
        ("sse2", best.as_sse2().map(Level::Sse2)),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let levels = [(if cfg!(target_arch = "aarch64") { "neon" } else { "portable" }, Some(best))];
    levels.into_iter().filter_map(|(name, level)| Some((name, level?))).collect()
}

/// Uses the named instruction set from now on. Call it before anything is stepped or drawn.
pub fn force(wanted: &str) -> Result<(), String> {
    let levels = available();
    match levels.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)) {
        Some(&(_, level)) => CHOSEN.set(level).map_err(|_| "the choice is already made".into()),
        None => {
            let names: Vec<_> = levels.iter().map(|(name, _)| *name).collect();
            Err(format!("this processor offers {}", names.join(", ")))
        }
    }
}

pub fn level() -> Level {
    *CHOSEN.get_or_init(Level::new)
}

/// Whether this instruction set can shift lanes from one vector into the next in one instruction.
#[inline(always)]
pub fn slides_cheaply(level: Level) -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return level.as_avx512().is_some();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    !level.is_fallback()
}

/// An instruction that looks up every byte of a vector in a small table.
#[derive(Clone, Copy)]
#[cfg_attr(not(any(target_arch = "x86", target_arch = "x86_64")), allow(dead_code))]
pub enum Shuffle {
    Of16Bytes,
    Of64Bytes,
}

/// The shuffle of this instruction set, if it has been measured to beat plain logic.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
#[inline(always)]
pub fn shuffle(level: Level) -> Option<Shuffle> {
    match level.as_avx512() {
        Some(_) => Some(Shuffle::Of64Bytes),
        None => level.as_avx2().map(|_| Shuffle::Of16Bytes),
    }
}

#[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
#[inline(always)]
pub fn shuffle(_: Level) -> Option<Shuffle> {
    None
}

/// Compiles `work` once for each instruction set and runs the version for `level`. Only inlined
/// code is compiled that way, so mark the closure and all that it calls `#[inline(always)]`. Make
/// it a `move` closure, since borrowed numbers are reloaded after every write in a loop.
#[inline(always)]
pub fn vectorized_for<R>(level: Level, work: impl FnOnce() -> R) -> R {
    dispatch!(level, simd => simd.vectorize(work))
}

#[inline(always)]
pub fn vectorized<R>(work: impl FnOnce() -> R) -> R {
    vectorized_for(level(), work)
}

#[cfg(all(test, target_arch = "aarch64"))]
mod tests {
    #[test]
    fn on_arm_the_tests_run_on_neon() {
        assert!(super::level().as_neon().is_some());
    }
}
