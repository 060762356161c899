//! Loads a theme with all that it extends, and writes a theme as one file.

use super::{BuiltIn, Library, choose};
use crate::base::names;
use crate::base::text::quoted;
use crate::render::theme::{self, Shape, Style, Theme};

pub struct ThemeFile {
    pub style: Style,
    /// A message that lists the keys in the file that themes do not use.
    pub warning: Option<String>,
}

pub fn default_theme() -> Theme {
    static THEME: std::sync::LazyLock<Theme> = std::sync::LazyLock::new(|| {
        let name = theme::BUILT_IN[0].0;
        let theme = BuiltIn.theme(name, true).ok().and_then(|it| Theme::complete(name, it.style));
        theme.expect("the default theme is complete")
    });
    THEME.clone()
}

pub fn is_path(name: &str) -> bool {
    name.contains(['/', '\\']) || name.to_lowercase().ends_with(".toml")
}

/// Returns a path unchanged, and a theme's name as the library spells it.
pub fn identify(name: &str, library: &dyn Library) -> Result<String, String> {
    if is_path(name) {
        return Ok(name.to_owned());
    }
    let names = library.theme_names();
    match choose(name, &names) {
        Ok(index) => Ok(names[index].to_owned()),
        Err(remedy) => Err(format!("there is no theme {}; {remedy}", quoted(name))),
    }
}

/// Loads a theme with all that it extends, and adds their warnings to `warnings`.
pub fn load(
    name: &str,
    library: &dyn Library,
    warnings: &mut Vec<String>,
) -> Result<Theme, String> {
    let first = identify(name, library)?;
    let mut chain = Vec::new();
    let mut styles = Vec::new();
    let mut next = Some((first.clone(), false));
    while let Some((name, is_built_in)) = next {
        if chain.contains(&(name.clone(), is_built_in)) {
            let names: Vec<String> =
                chain.iter().map(|it| &it.0).chain([&name]).map(|it| quoted(it)).collect();
            return Err(format!(
                "themes extend each other in a loop: {}; remove one `extends`, or `theme` from a copy of a config",
                names.join(" extends ")
            ));
        }
        let ThemeFile { style, warning } = library.theme(&name, is_built_in)?;
        warnings.extend(warning.filter(|it| !warnings.contains(it)));
        // A user's theme with a built-in theme's name may extend that built-in theme.
        let hides = |parent: &str| {
            parent == name
                && theme::BUILT_IN.iter().any(|it| names::key(it.0) == names::key(parent))
        };
        next = style.extends.as_ref().map(|parent| (parent.clone(), hides(parent)));
        chain.push((name, is_built_in));
        styles.push(style);
    }
    Ok(styles.into_iter().rev().fold(Theme { name: first, ..default_theme() }, Theme::restyled))
}

/// Writes every key of a theme, so that the file depends on no other theme.
pub fn to_toml(theme: &Theme, description: &str) -> String {
    let Theme { speed, cell_size, glow_strength, trail_length, curtains, scanlines, .. } = theme;
    let material = theme.material.name();
    let shape = if theme.shape == Shape::Round { "round" } else { "square" };
    let mut text = format!(
        "description = {}\n\n[life]\nspeed = {speed}\n\n[look]\nmaterial = \"{material}\"\ncell_size = {cell_size}\n\
         shape = \"{shape}\"\nglow = {glow_strength}\ntrail = {trail_length}\ncurtains = {curtains}\n\
         scanlines = {scanlines}\n\n[colours]\n",
        toml::Value::from(description)
    );
    for (key, colours) in [
        ("sky", Some(&theme.sky)),
        ("afterglow", theme.afterglow.as_ref()),
        ("day_sky", theme.day_sky.as_ref()),
        ("newborn", Some(&theme.newborn)),
        ("settled", Some(&theme.settled)),
        ("trail", Some(&theme.trail)),
        ("glow", theme.glow.as_ref()),
        ("dying", theme.dying.as_ref()),
        ("families", theme.families.as_ref()),
    ] {
        text.extend(colours.map(|it| format!("{key} = {}\n", toml::Value::from(it.to_hex()))));
    }
    text
}
