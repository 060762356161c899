//! How much a display writes.

use std::collections::BTreeMap;
use std::time::SystemTime;

use super::*;
use crate::store::files;

/// Each file's length and the time when it was written.
type Files = BTreeMap<PathBuf, (u64, SystemTime)>;

impl User {
    /// Dates all files back, so that any later write shows however coarse the clock is.
    fn age_files(&self) {
        for path in self.files().keys() {
            let file = fs::File::options().write(true).open(path).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(1 << 30)).unwrap();
        }
    }

    fn files(&self) -> Files {
        let mut paths = [files::list(self.0.path()), files::list(&self.path("boards"))].concat();
        // A backup is the old file under another name, and a lock is empty.
        paths.retain(|it| {
            !it.to_string_lossy().contains(".backup.") && !it.to_string_lossy().ends_with(".lock")
        });
        let describe = |path: PathBuf| {
            let metadata = path.metadata().unwrap();
            (path, (metadata.len(), metadata.modified().unwrap()))
        };
        paths.into_iter().map(describe).collect()
    }

    fn bytes_written_by(&self, work: impl FnOnce()) -> u64 {
        self.age_files();
        let before = self.files();
        work();
        let written = self.files().into_iter().filter(|(path, now)| before.get(path) != Some(now));
        written.map(|(_, (length, _))| length).sum()
    }
}

#[test]
fn nothing_is_written_for_a_paused_board_try_out_or_scene() {
    for line in
        ["", "--theme=territories", "--rule=4555", "--rule=orbium", "glider", "--scene=brain"]
    {
        let (user, _) = User::with_board();
        let mut host = user.start(line);
        host.play(9);
        host.saver.handle(Event::TogglePause);
        host.play(2);
        host.wait(30);
        let written = user.bytes_written_by(|| {
            for _ in 0..3 {
                host.play(2);
                host.wait(86_400);
            }
            host.finish().unwrap();
        });
        assert_eq!(written, 0, "{line}");
    }
}

#[test]
fn a_paused_drawing_is_not_written_for_being_opened_and_closed() {
    let (user, _) = User::with_drawing();
    user.visit("", 2);
    assert_eq!(user.bytes_written_by(|| _ = user.visit("", 2)), 0);
}

#[test]
fn a_large_board_left_alone_for_a_day_writes_under_50_megabytes_and_a_stroke_is_saved_in_30_seconds()
 {
    let user = User::new();
    let mut host = user.start("--theme=fireflies");
    host.saver.handle(Event::Resized(screen(1_280, 720)));
    host.edit(Edit::StartOver(Start::Soup));
    host.wait(0);
    let mut written = 0;
    for _ in 0..24 * 60 / 4 {
        host.saver.advance(Duration::from_millis(100));
        written += user.bytes_written_by(|| host.wait(4 * 60));
    }
    assert!((30_000_000..50_000_000).contains(&written), "{written}");

    host.draw(9);
    host.wait(0);
    host.draw(20);
    assert_eq!(user.bytes_written_by(|| host.wait(29)), 0);
    assert!(user.bytes_written_by(|| host.wait(1)) > 0);
}
