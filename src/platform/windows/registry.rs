//! The user's registry.

use std::ptr::null_mut;

use anyhow::Result;
use windows_registry::CURRENT_USER;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    SPI_SETSCREENSAVEACTIVE, SPI_SETSCREENSAVETIMEOUT, SPIF_SENDCHANGE, SystemParametersInfoW,
};

use crate::platform::RegistryValue;

pub fn read_setting(RegistryValue { key, name }: RegistryValue) -> Option<String> {
    CURRENT_USER.open(key).ok()?.get_string(name).ok()
}

/// Sets a value of the user's registry, or with `None` removes it.
pub fn write_setting(
    RegistryValue { key, name }: RegistryValue,
    value: Option<&str>,
) -> Result<()> {
    let opened = CURRENT_USER.create(key)?;
    value.map_or_else(|| opened.remove_value(name), |value| opened.set_string(name, value))?;
    // Tell Windows about these two settings, which it otherwise reads only at login.
    let action = match name {
        "ScreenSaveActive" => SPI_SETSCREENSAVEACTIVE,
        "ScreenSaveTimeOut" => SPI_SETSCREENSAVETIMEOUT,
        _ => return Ok(()),
    };
    if key == crate::platform::DESKTOP_KEY
        && let Some(number) = value.and_then(|it| it.parse().ok())
    {
        // SAFETY: these actions take a number and no pointer.
        unsafe { SystemParametersInfoW(action, number, null_mut(), SPIF_SENDCHANGE) };
    }
    Ok(())
}
