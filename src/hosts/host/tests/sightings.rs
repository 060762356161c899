//! Which displays add to the sightings, and who is told of them.

use super::*;
use crate::store::sightings::SightingsFile;

impl User {
    fn sighted(&self) -> u64 {
        SightingsFile::new(Some(self.0.path())).load().unwrap().iter().map(|it| it.1.count).sum()
    }
}

#[test]
fn what_a_screensaver_saw_is_news_once_and_outlives_a_fresh_board() {
    let user = User::new();
    user.visit("--saver", 100);
    let sighted = user.sighted();
    assert!(sighted > 30, "{sighted}");
    assert!(user.start("").take_news().is_some());
    assert_eq!(user.start("").take_news(), None);
    user.visit("--fresh", 0);
    assert_eq!(user.sighted(), sighted);
}

#[test]
fn what_the_user_saw_is_no_news() {
    let user = User::new();
    user.visit("", 100);
    assert!(user.sighted() > 30);
    assert_eq!(user.start("").take_news(), None);
}

#[test]
fn displays_of_different_boards_add_up_and_a_second_copy_adds_nothing() {
    let lines = ["--saver", "--saver --rule=highlife"];
    let sighted = |is_together: bool, has_copy: bool| {
        let (user, _) = User::with_board();
        let finish = |mut host: Host| {
            host.play(60);
            drop(host.finish());
        };
        if is_together {
            let hosts = lines.map(|line| user.start(line));
            has_copy.then(|| user.start("--saver")).into_iter().chain(hosts).for_each(finish);
        } else {
            for line in lines.into_iter().rev() {
                finish(user.start(line));
            }
        }
        user.sighted()
    };
    let in_turn = sighted(false, false);
    assert!(in_turn > 30);
    assert_eq!([sighted(true, false), sighted(true, true)], [in_turn; 2]);
}
