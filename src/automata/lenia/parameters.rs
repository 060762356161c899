//! Translates the parameters that Bert Chan's Lenia program writes, such as
//! `R=13,T=10,b=[1,1/3],m=0.15,s=0.015,kn=1,gn=1`, into our own notation.

use crate::base::text::quoted;

/// The functions that `kn` and `gn` choose, numbered from 1. Only the first of each is supported.
const KERNELS: [&str; 4] = ["polynomial", "exponential", "step", "staircase"];
const GROWTHS: [&str; 3] = ["polynomial", "Gaussian", "step"];

/// `list` has no white space. A program for several kernels puts braces round each kernel's list.
pub fn translate(list: &str) -> Result<String, String> {
    let kernels = list.matches('{').count();
    if kernels > 1 {
        return Err(format!(
            "it has {kernels} kernels; only one kernel and one channel are supported"
        ));
    }
    let mut is_in_brackets = false;
    let fields = list.trim_matches(['{', '}']).split(|symbol| {
        is_in_brackets = symbol == '[' || is_in_brackets && symbol != ']';
        symbol == ',' && !is_in_brackets
    });
    let mut own = Vec::new();
    for field in fields.filter(|it| !it.is_empty()) {
        let (key, value) = field.split_once('=').unwrap_or((field, ""));
        let value = value.trim_matches(['[', ']']);
        match key {
            "R" | "T" | "m" | "s" | "b" => own.push(format!("{key}{}", value.replace(',', ";"))),
            "kn" | "gn" | "h" | "r" if value.parse() == Ok(1.0) => {}
            "c" if value == "0,0" => {}
            "kn" => return Err(unsupported("kernel", &KERNELS, field, value)),
            "gn" => return Err(unsupported("growth function", &GROWTHS, field, value)),
            "c" => return Err("it has several channels; only one is supported".into()),
            "h" | "r" => {
                return Err(format!("{} is not supported; only {key}=1 is", quoted(field)));
            }
            _ => return Err(format!("{} is not a parameter that dusklife knows", quoted(field))),
        }
    }
    Ok(own.join(","))
}

fn unsupported(noun: &str, names: &[&str], field: &str, number: &str) -> String {
    let name = number.parse::<usize>().ok().and_then(|it| names.get(it.checked_sub(1)?));
    format!(
        "its {noun} is {} ({}); only the {} one is supported",
        name.unwrap_or(&"unknown"),
        quoted(field),
        names[0]
    )
}
