#version 100
attribute vec3 position;  // as a share of the window
attribute vec2 texcoord;

varying vec2 place;

void main() {
    place = texcoord;
    gl_Position = vec4(position.x * 2.0 - 1.0, 1.0 - position.y * 2.0, 0.0, 1.0);
}
