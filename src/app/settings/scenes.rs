//! Loads a scene with all that it extends.

use super::{BUILT_IN_SCENES, Key, Layer, Library, choose};
use crate::base::text::{quoted, suggestion};
use crate::base::{limits, names};

/// Loads a scene, given one of [`Library::scene_names`].
pub fn load(name: &str, library: &dyn Library) -> Result<Layer, String> {
    let mut chain = vec![(name.to_owned(), false)];
    let mut layers = vec![library.scene(name, false)?];
    while let Some(base) = layers[layers.len() - 1].settings.base.clone() {
        let next = identify(&base, &chain[chain.len() - 1].0, library)?;
        let is_loop = chain.contains(&next);
        chain.push(next.clone());
        if is_loop {
            let names: Vec<String> = chain.iter().map(|it| quoted(&it.0)).collect();
            let names = names.join(" extends ");
            return Err(format!(
                "scenes extend each other in a loop: {names}; remove one `extends`"
            ));
        }
        if layers.len() > limits::EXTENDED_SCENES {
            let most = limits::EXTENDED_SCENES;
            return Err(format!("{} extends a chain of more than {most} scenes", quoted(name)));
        }
        layers.push(library.scene(&next.0, next.1)?);
    }
    let mut scene = layers.remove(layers.len() - 1);
    for layer in layers.iter().rev() {
        scene.extend(layer);
    }
    if scene.sets(Key::Base) {
        scene.settle_start().map_err(|it| format!("the start of {}: {it}", quoted(name)))?;
    }
    Ok(scene)
}

/// The scene that `child` extends by the name `base`, and whether only the built-in one will do: a
/// user's scene with a built-in scene's name may extend that.
fn identify(base: &str, child: &str, library: &dyn Library) -> Result<(String, bool), String> {
    let known = library.scene_names();
    let Ok(index) = choose(base, &known) else {
        let remedy = suggestion(base, known.iter().copied(), "see `dusklife list scenes`");
        let [child, base] = [child, base].map(quoted);
        return Err(format!("the scene {child} extends {base}, which is no scene; {remedy}"));
    };
    let name = known[index];
    let built_in = BUILT_IN_SCENES.iter().find(|it| names::key(it.0) == names::key(name));
    Ok(match built_in {
        Some(built_in) if name == child => (built_in.0.to_owned(), true),
        _ => (name.to_owned(), false),
    })
}
