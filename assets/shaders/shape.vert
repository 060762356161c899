#version 100
attribute vec3 position;  // as a share of the window
attribute vec2 texcoord;
attribute vec4 color0;
attribute vec4 normal;

varying vec2 place;
varying vec4 colour;
varying vec4 shape;

void main() {
    place = texcoord;
    colour = color0 / 255.0;
    shape = normal;
    gl_Position = vec4(position.x * 2.0 - 1.0, 1.0 - position.y * 2.0, 0.0, 1.0);
}
