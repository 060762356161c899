#version 100
// Nothing but the texture, which Mesa's software renderer turns into a plain copy.
precision highp float;

varying vec2 place;

uniform sampler2D Texture;

void main() {
    gl_FragColor = texture2D(Texture, place);
}
