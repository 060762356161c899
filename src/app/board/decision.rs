//! Decides whether a board keeps running under new settings or is replaced. Precedence between the
//! board's own settings, the config and the flags is decided here and nowhere else.

use crate::app::settings::{BoardFlags, Choice, Key};
use crate::world::BoardSettings;

/// The settings that a board remembers.
#[derive(Clone, Debug, PartialEq)]
pub struct SettingsHistory {
    /// The settings that the cells run under.
    pub running: BoardSettings,
    /// The settings that the cells would run under without command-line flags.
    pub own: BoardSettings,
    /// The config's settings when the board last ran. Only a change to these overrules the board's
    /// own.
    pub configured: BoardSettings,
}

impl SettingsHistory {
    /// The history of a board that keeps its settings until the config next changes.
    pub fn fixed(running: BoardSettings, configured: BoardSettings) -> Self {
        Self { own: running.clone(), running, configured }
    }
}

pub struct Decision {
    /// Whether the board keeps running. If not, it is stored unchanged and another replaces it.
    pub continues: bool,
    /// The settings of the board that is on show afterwards.
    pub settings: SettingsHistory,
}

pub fn decide(board: &SettingsHistory, is_pattern: bool, choice: &Choice) -> Decision {
    let mut own = board.own.clone();
    let before = &board.configured;
    let now = &choice.configured;
    // Picking a theme counts as picking a cell size, since each theme has one.
    let picked = choice.picked.map(|key| if key == Key::Theme { Key::CellSize } else { key });
    let applies = |key, changed: bool| picked == Some(key) || changed && !choice.is_provisional;
    if applies(Key::Rule, now.rule != before.rule) {
        own.rule = now.rule.clone();
    }
    if applies(Key::Edges, now.topology != before.topology) {
        own.rule = own.rule.on_grid(now.rule.grid());
        own.topology = now.topology;
    }
    if applies(Key::CellSize, now.cell_size != before.cell_size) {
        own.cell_size = now.cell_size;
    }
    if applies(Key::VolumeSize, now.volume_size != before.volume_size) {
        own.volume_size = now.volume_size;
    }
    // A change to another kind of world (flat, 3D or Lenia) takes the config's edges.
    if !own.rule.is_same_kind(&board.own.rule) {
        own.topology = now.topology;
    }
    let mut running = choice.flags.applied_to(&own);
    if !running.rule.is_same_kind(&own.rule) {
        running.topology = choice.flags.topology.unwrap_or(now.topology);
    }
    let mut configured = if choice.is_provisional { before.clone() } else { now.clone() };
    if !choice.has_screen {
        running.cell_size = board.running.cell_size;
        own.cell_size = board.own.cell_size;
        configured.cell_size = before.cell_size;
    }
    let continues = board.running.is_equivalent(&running, is_pattern);
    Decision { continues, settings: SettingsHistory { running, own, configured } }
}

impl Choice {
    /// Whether the flags, and not the config alone, would replace or crop the board. Such a run is
    /// a try-out: it uses a separate board, and leaves the user's usual one untouched.
    pub fn is_try_out(&self, board: &SettingsHistory, is_pattern: bool) -> bool {
        let flagged = decide(board, is_pattern, self);
        let plain =
            decide(board, is_pattern, &Self { flags: BoardFlags::default(), ..self.clone() });
        !flagged.continues
            && !flagged.settings.running.is_equivalent(&plain.settings.running, is_pattern)
    }

    /// The settings under which to resume the stored board `waiting`, when the user asks for
    /// `wanted`. `None` unless it already runs under those, or was last shown under this config.
    pub fn resumes(
        &self,
        waiting: &SettingsHistory,
        is_pattern: bool,
        wanted: &SettingsHistory,
    ) -> Option<SettingsHistory> {
        if waiting.running.is_equivalent(&wanted.running, is_pattern) {
            return Some(wanted.clone());
        }
        let is_asked_for = waiting.configured == wanted.configured
            && (!self.picked.is_some_and(Key::shapes_board)
                || waiting.running.rule == wanted.running.rule);
        let Decision { continues, settings } = decide(waiting, is_pattern, self);
        (continues && is_asked_for).then_some(settings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Parses a rule, edges, a cell size and a volume's side, separated by spaces.
    fn settings(text: &str) -> BoardSettings {
        let words: Vec<&str> = text.split(' ').collect();
        BoardSettings {
            rule: words[0].parse().unwrap(),
            topology: words[1].parse().unwrap(),
            cell_size: words[2].parse().unwrap(),
            volume_size: words[3].parse().unwrap(),
        }
    }

    fn choice(config: &str, how: &str) -> Choice {
        let mut choice = Choice {
            configured: settings(config),
            flags: BoardFlags::default(),
            picked: None,
            is_provisional: false,
            has_screen: true,
        };
        match how.split_once(' ').unwrap_or((how, "")) {
            ("--rule", rule) => choice.flags.rule = rule.parse().ok(),
            ("--edges", edges) => choice.flags.topology = edges.parse().ok(),
            ("--cell-size", size) => choice.flags.cell_size = size.parse().ok(),
            ("pick", "rule") => choice.picked = Some(Key::Rule),
            ("pick", "edges") => choice.picked = Some(Key::Edges),
            ("provisional", _) => choice.is_provisional = true,
            ("headless", _) => choice.has_screen = false,
            _ => assert_eq!(how, ""),
        }
        choice
    }

    const LIFE: &str = "life wrap 6 40";
    const PATTERN: &str = "highlife infinite 6 40";
    const GRID: &str = "life:T20,20 wrap 6 40";
    const VOLUME: &str = "4555 wrap 6 40";

    #[test]
    fn a_board_continues_unless_its_cells_would_change() {
        #[rustfmt::skip]
        let table = [
            // board, config before, config now, how, what it switches to
            (LIFE, LIFE, LIFE, "", None),
            (LIFE, LIFE, "maze wrap 6 40", "", Some("maze wrap 6 40")),
            (LIFE, LIFE, "life dead 6 40", "", Some("life dead 6 40")),
            (LIFE, LIFE, "life wrap 12 40", "", Some("life wrap 12 40")),
            (LIFE, LIFE, "life wrap 6 16", "", None),
            (LIFE, LIFE, GRID, "", Some(GRID)),
            (LIFE, LIFE, "maze dead 2 40", "provisional", None),
            (LIFE, LIFE, "life wrap 12 40", "headless", None),
            (LIFE, LIFE, LIFE, "--rule B3/S23", None),
            (LIFE, LIFE, LIFE, "--rule seeds", Some("seeds wrap 6 40")),
            (LIFE, LIFE, LIFE, "--cell-size 3", Some("life wrap 3 40")),
            (LIFE, LIFE, "maze wrap 6 40", "--rule life", None),
            (PATTERN, LIFE, LIFE, "", None),
            (PATTERN, LIFE, "life wrap 12 40", "", None),
            (PATTERN, LIFE, "seeds wrap 6 40", "", Some("seeds infinite 6 40")),
            (PATTERN, LIFE, "life dead 6 40", "", Some("highlife dead 6 40")),
            (PATTERN, LIFE, LIFE, "pick rule", Some("life infinite 6 40")),
            (PATTERN, LIFE, LIFE, "pick edges", Some("highlife wrap 6 40")),
            (PATTERN, LIFE, VOLUME, "", Some(VOLUME)),
            (PATTERN, LIFE, LIFE, "--rule 4555", Some(VOLUME)),
            (GRID, GRID, "life:T20,20 dead 12 40", "", None),
            (GRID, GRID, GRID, "--edges dead", Some("life:P20,20 dead 6 40")),
            (GRID, GRID, GRID, "--edges infinite", Some("life infinite 6 40")),
            (VOLUME, VOLUME, "4555 infinite 12 40", "", None),
            (VOLUME, VOLUME, "4555 wrap 6 16", "", Some("4555 wrap 6 16")),
            (VOLUME, VOLUME, LIFE, "", Some(LIFE)),
        ];
        for (own, before, now, how, expected) in table {
            let board = SettingsHistory::fixed(settings(own), settings(before));
            let decision = decide(&board, own == PATTERN, &choice(now, how));
            let switched = (!decision.continues).then_some(decision.settings.running);
            assert_eq!(switched, expected.map(settings), "{own}, config {now}, {how}");
        }
    }

    #[test]
    fn flags_are_a_try_out_only_if_it_is_they_that_change_the_cells() {
        let board = SettingsHistory::fixed(settings(LIFE), settings(LIFE));
        for (config, how, expected) in [
            (LIFE, "--rule seeds", true),
            (LIFE, "--edges dead", true),
            (LIFE, "--cell-size 12", true),
            (LIFE, "--cell-size 6", false),
            (LIFE, "--rule life", false),
            ("maze wrap 6 40", "--rule maze", false),
            ("maze wrap 6 40", "--cell-size 6", false),
        ] {
            assert_eq!(choice(config, how).is_try_out(&board, false), expected, "{config} {how}");
        }
    }

    #[test]
    fn a_pattern_comes_back_with_the_config_that_showed_it_but_not_for_another_picked_rule() {
        let pattern = SettingsHistory::fixed(settings(PATTERN), settings(LIFE));
        let wanted = SettingsHistory::fixed(settings("life infinite 6 40"), settings(LIFE));
        assert_eq!(choice(LIFE, "").resumes(&pattern, true, &wanted), Some(pattern.clone()));
        assert_eq!(choice(LIFE, "pick rule").resumes(&pattern, true, &wanted), None);
    }
}
