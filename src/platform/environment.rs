//! Tells which Linux desktop or compositor the session runs, from its environment variables.

use super::variable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Environment {
    /// GNOME, or a desktop that shares its settings, such as Ubuntu's or Budgie.
    Gnome,
    Cinnamon,
    Mate,
    Plasma,
    Sway,
    I3,
    Hyprland,
    Omarchy,
    Niri,
    Labwc,
    /// Any other desktop, and every other system.
    Other,
}

impl Environment {
    pub fn current() -> Self {
        let names = variable("XDG_CURRENT_DESKTOP").unwrap_or_default().to_lowercase();
        let is = |name| names.split(':').any(|it| it == name);
        let has = |name| variable(name).is_some();
        let is_hyprland = is("hyprland") || has("HYPRLAND_INSTANCE_SIGNATURE");
        [
            (Self::Plasma, is("kde")),
            (Self::Cinnamon, is("x-cinnamon")),
            (Self::Mate, is("mate")),
            (Self::Gnome, is("gnome")),
            (Self::Omarchy, is_hyprland && has("OMARCHY_PATH")),
            (Self::Hyprland, is_hyprland),
            // sway sets `I3SOCK` too.
            (Self::Sway, is("sway") || has("SWAYSOCK")),
            (Self::I3, is("i3") || has("I3SOCK")),
            (Self::Niri, is("niri")),
            (Self::Labwc, is("labwc")),
        ]
        .into_iter()
        .find_map(|(environment, matches)| matches.then_some(environment))
        .unwrap_or(Self::Other)
    }
}
