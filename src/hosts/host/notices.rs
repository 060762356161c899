//! What is wrong, in words on screen and on standard error.

use std::time::Duration;

use crate::store::clock::Instant;
use crate::store::files::report;

/// How long a remark stays on screen. A mistake in the config stays until it is mended.
const REMARK: Duration = Duration::from_secs(15);

#[derive(Default)]
pub struct Notices {
    mistake: Option<String>,
    remarks: Vec<(String, Instant)>,
}

impl Notices {
    pub fn remark(&mut self, message: String) {
        let earlier = self.remarks.iter().position(|(earlier, _)| *earlier == message);
        match earlier {
            Some(index) => drop(self.remarks.remove(index)),
            None => report(&message),
        }
        self.remarks.push((message, Instant::now()));
    }

    pub fn set_mistake(&mut self, error: Option<&anyhow::Error>) {
        self.mistake = error.map(|error| format!("{error:#}")).inspect(|it| report(it));
    }

    pub fn expire(&mut self) {
        self.remarks.retain(|(_, made_at)| made_at.elapsed() < REMARK);
    }

    /// Takes a remark off screen early.
    pub fn withdraw(&mut self, message: &str) {
        self.remarks.retain(|(remark, _)| remark != message);
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        let remarks = self.remarks.iter().map(|(remark, _)| remark.as_str());
        self.mistake.as_deref().into_iter().chain(remarks)
    }
}
