#version 100
// A ring with smooth edges.
precision highp float;

varying vec2 place;  // in pixels from its middle
varying vec4 colour;
varying vec4 shape;  // x is its radius, and w its stroke

void main() {
    float away = length(place) - shape.x;
    away = max(away, -away - shape.w);
    gl_FragColor = vec4(colour.rgb, colour.a * clamp(0.5 - away, 0.0, 1.0));
}
