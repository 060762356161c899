<?xml version="1.0" encoding="UTF-8"?>

<screensaver name="dusklife" _label="Dusklife" gl="yes">

  <command arg="--root"/>

  <select id="theme">
    <option id="theme-config" _label="Theme from the config"/>
    <option id="twilight" _label="Twilight" arg-set="--theme twilight"/>
    <option id="fireflies" _label="Fireflies" arg-set="--theme fireflies"/>
    <option id="oled" _label="Oled" arg-set="--theme oled"/>
    <option id="paper" _label="Paper" arg-set="--theme paper"/>
    <option id="lighthouse" _label="Lighthouse" arg-set="--theme lighthouse"/>
    <option id="territories" _label="Territories" arg-set="--theme territories"/>
    <option id="aurora" _label="Aurora" arg-set="--theme aurora"/>
    <option id="embers" _label="Embers" arg-set="--theme embers"/>
    <option id="neon" _label="Neon" arg-set="--theme neon"/>
    <option id="phosphor" _label="Phosphor" arg-set="--theme phosphor"/>
    <option id="lagoon" _label="Lagoon" arg-set="--theme lagoon"/>
    <option id="pearl" _label="Pearl" arg-set="--theme pearl"/>
    <option id="survey" _label="Survey" arg-set="--theme survey"/>
    <option id="filament" _label="Filament" arg-set="--theme filament"/>
  </select>

  <select id="speed">
    <option id="speed-config" _label="Speed from the config"/>
    <option id="slow" _label="Slow" arg-set="--speed 4"/>
    <option id="fast" _label="Fast" arg-set="--speed 30"/>
  </select>

  <boolean id="scenes" _label="Play all scenes" arg-set="--scene all"/>
  <boolean id="showcase" _label="Tour the classic patterns" arg-set="--showcase"/>

  <_description>
A twilight Game of Life that sends in gliders when activity dies out, and
carries on where it left off.

For every other setting, run: dusklife --settings
  </_description>
</screensaver>
