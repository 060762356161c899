//! How long a display waits between saves: briefly for the user's changes, and otherwise long
//! enough to spare the disk.

use std::time::Duration;

const PROMPT_WAIT: Duration = Duration::from_secs(30);
const SHORTEST_UNATTENDED_WAIT: Duration = Duration::from_secs(300);
/// The write budget of an unattended display. Four monitors together stay under 200 MB a day.
const BYTES_A_DAY: f64 = 48e6;

/// A kind of change that the user has made since the last save, the least important first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// A pause, a step, a name or another scene.
    Playback,
    /// An edit to the cells, which could not be recreated if it were lost.
    Edit,
}

/// The time from one save to the next. `written` is the bytes that the last save took, or `None`
/// if it failed or there has been none.
pub fn autosave_wait(unsaved: Option<Change>, written: Option<usize>) -> Duration {
    match (unsaved, written) {
        (None, Some(bytes)) => {
            let paid_for = Duration::from_secs_f64(bytes as f64 / BYTES_A_DAY * 86_400.0);
            paid_for.max(SHORTEST_UNATTENDED_WAIT)
        }
        _ => PROMPT_WAIT,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn four_unattended_boards_of_any_size_write_under_200_megabytes_a_day() {
        for bytes in [1_000, 22_000, 170_000, 3_000_000, 2_000_000_000] {
            let saves = 86_400.0 / autosave_wait(None, Some(bytes)).as_secs_f64();
            assert!(4.0 * saves * (bytes as f64) < 200e6, "{bytes}");
        }
    }

    #[test]
    fn the_users_changes_a_new_board_and_a_failed_save_wait_30_seconds_at_any_size() {
        for (unsaved, written) in
            [(Some(Change::Edit), Some(3_000_000)), (Some(Change::Playback), Some(0)), (None, None)]
        {
            assert_eq!(autosave_wait(unsaved, written).as_secs(), 30);
        }
    }
}
