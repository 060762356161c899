#version 100
// A box with round corners and smooth edges. Discs and lines are such boxes too.
precision highp float;

varying vec2 place;  // in pixels from its middle
varying vec4 colour;
varying vec4 shape;  // half its width and height, the corners' radius, and its stroke or else 0

void main() {
    vec2 beyond = abs(place) - shape.xy + shape.z;
    float away = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - shape.z;
    if (shape.w > 0.0) away = max(away, -away - shape.w);
    gl_FragColor = vec4(colour.rgb, colour.a * clamp(0.5 - away, 0.0, 1.0));
}
