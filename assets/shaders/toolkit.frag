#version 100
precision highp float;

varying vec2 place;
varying vec4 tint;

uniform sampler2D Picture;

void main() {
    gl_FragColor = tint * texture2D(Picture, place);
}
