#version 100
// The mesh is the sky's grid. Its colours come as normals, which unlike colours are not bytes.
attribute vec3 position;
attribute vec4 normal;

uniform vec4 Pane;     // its corner and size, as shares of the window
uniform vec2 Screen;   // in pixels
uniform vec4 View;     // the screen's corner in dots, and pixels to a dot across and down

varying vec3 sky;
varying vec2 pixel;
varying vec2 place;

void main() {
    sky = normal.rgb;
    pixel = position.xy * Screen;
    place = View.xy + pixel / View.zw;
    vec2 on_window = Pane.xy + position.xy * Pane.zw;
    gl_Position = vec4(on_window.x * 2.0 - 1.0, 1.0 - on_window.y * 2.0, 0.0, 1.0);
}
