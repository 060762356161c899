#version 100
precision highp float;

varying vec2 place;

uniform sampler2D Texture;

void main() {
    gl_FragColor = texture2D(Texture, place);
}
