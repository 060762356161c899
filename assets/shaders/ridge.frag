#version 100
// A range of hills. src/render/raster/ridges.rs is the same on the CPU: change both together.
precision highp float;

varying vec2 place;   // y is in pixels below the crest
varying vec4 colour;  // at the crest
varying vec4 shape;   // the colour at the foot, and the foot's depth

void main() {
    float down = clamp(place.y / shape.w, 0.0, 1.0);
    float left = min(2.2 - 2.2 * down, 1.0);
    float cover = clamp(place.y + 0.5, 0.0, 1.0) * left * left * (3.0 - 2.0 * left);
    gl_FragColor = vec4(mix(colour.rgb, shape.rgb, down * (2.0 - down)), colour.a * cover);
}
