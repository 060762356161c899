#version 100
// Draws a Frame. src/render/raster/mod.rs is the same picture on the CPU: change both together.
precision highp float;

varying vec3 sky;
varying vec2 pixel;
varying vec2 place;    // in dots

uniform sampler2D Light;
uniform sampler2D Warmth;
uniform sampler2D Shade;
uniform sampler2D Bloom;
uniform sampler2D Palette;

uniform float Warmest;
uniform vec2 Texel;    // one over the size of the planes
uniform vec2 Blend;    // how far from its middle a dot is unmixed, and the slope beyond
uniform vec4 Outline;  // half a square's flat side, the corners' radius, sharpness, solidity
uniform vec4 Opacity;  // of cells, of trails, of everything; how much a trail hides the sky

float cover(float radius, float away) {
    return clamp((radius - away) * Outline.z + 0.5, Outline.w, 1.0);
}

void main() {
    vec2 middle = floor(place) + 0.5;
    vec2 inside = place - middle;
    vec2 mixed = (middle + (inside - clamp(inside, -Blend.x, Blend.x)) * Blend.y) * Texel;
    float light = smoothstep(0.0, 254.0 / 255.0, texture2D(Light, mixed).a);
    float warmth = min(texture2D(Warmth, mixed).a, Warmest);
    float shade = texture2D(Shade, middle * Texel).a;

    vec2 entry = (vec2(warmth, shade) * 255.0 + 0.5) / vec2(256.0, 512.0);
    vec3 cell = texture2D(Palette, entry).rgb;
    vec4 trail = texture2D(Palette, entry + vec2(0.0, 0.5));
    vec4 bloom = texture2D(Bloom, place * Texel);
    bloom *= bloom;

    float away = length(max(abs(inside) - Outline.x, 0.0));
    float in_trail = trail.a * Opacity.y * cover(Outline.y * 0.8, away);
    float in_cell = light * sqrt(light) * Opacity.x * cover(Outline.y * (0.6 + 0.4 * light), away);

    vec3 colour = sky * sky * (1.0 - in_trail * Opacity.w) + trail.rgb * trail.rgb * in_trail;
    colour = mix(colour * (1.0 - bloom.a) + bloom.rgb, cell * cell, in_cell);

    // Under half a step either way, so that black stays black.
    float noise = (fract(dot(floor(pixel), vec2(0.7548777, 0.5698403))) - 0.5) * (0.98 / 255.0);
    gl_FragColor = vec4(sqrt(colour) * Opacity.z + noise, 1.0);
}
