#version 100
// One colour through a mask.
precision highp float;

varying vec2 place;  // in pixels from its middle
varying vec4 colour;
varying vec4 shape;  // its width and height

uniform sampler2D Texture;

void main() {
    gl_FragColor = vec4(colour.rgb, colour.a * texture2D(Texture, place / shape.xy + 0.5).a);
}
