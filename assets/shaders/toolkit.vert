#version 100
attribute vec2 position;  // in points
attribute vec2 uv;
attribute vec4 colour;    // from 0 to 255, premultiplied

uniform vec2 Window;      // in points

varying vec2 place;
varying vec4 tint;

void main() {
    place = uv;
    tint = colour / 255.0;
    gl_Position = vec4(2.0 * position.x / Window.x - 1.0, 1.0 - 2.0 * position.y / Window.y, 0.0, 1.0);
}
