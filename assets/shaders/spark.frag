#version 100
// A round light with a soft edge. src/render/raster/sprites.rs is the same on the CPU: change both together.
precision highp float;

varying vec2 place;   // from its middle, as a share of its radius
varying vec4 colour;  // of its core
varying vec4 shape;   // the colour of its rim, and its hardness

void main() {
    float inside = max(1.0 - dot(place, place), 0.0);
    float light = min(inside * inside * inside * shape.w, 1.0);
    gl_FragColor = vec4(mix(shape.rgb, colour.rgb, light), colour.a * light);
}
