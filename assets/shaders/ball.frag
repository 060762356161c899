#version 100
// A lit ball. src/render/raster/sprites.rs is the same on the CPU: change both together.
precision highp float;

varying vec2 place;   // in pixels from its middle
varying vec4 colour;  // towards the lamp
varying vec4 shape;   // the colour away from it, and the radius

void main() {
    vec2 side = place / shape.w;
    vec3 normal = vec3(side, sqrt(max(1.0 - dot(side, side), 0.0)));
    float lamp = clamp(dot(normal, vec3(-0.46, -0.6, 0.76)), 0.0, 1.0);
    float cover = clamp(((shape.w + 0.5) * (shape.w + 0.5) - dot(place, place)) / (2.0 * shape.w), 0.0, 1.0);
    gl_FragColor = vec4(mix(shape.rgb, colour.rgb, lamp), colour.a * cover);
}
