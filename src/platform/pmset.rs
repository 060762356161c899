//! Reads the output of macOS's `pmset -g custom`. It is compiled everywhere for its test.

/// The minutes after which the display sleeps on one power source.
pub fn display_sleep(output: &str, on_battery: bool) -> Option<f64> {
    let heading = if on_battery { "Battery Power:" } else { "AC Power:" };
    let from_heading = output.lines().skip_while(|it| it.trim() != heading).skip(1);
    let mut section = from_heading.take_while(|it| !it.trim_end().ends_with(':'));
    let value = section.find_map(|it| it.trim().strip_prefix("displaysleep"))?;
    value.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_power_source_has_its_own_timer() {
        let laptop = "Battery Power:\n Sleep On Power Button 1\n displaysleep         2\n sleep  1\n\
                      AC Power:\n sleep                1\n displaysleep         10\n";
        assert_eq!(display_sleep(laptop, true), Some(2.0));
        assert_eq!(display_sleep(laptop, false), Some(10.0));
        assert_eq!(display_sleep("AC Power:\n displaysleep 0\n", true), None);
    }
}
