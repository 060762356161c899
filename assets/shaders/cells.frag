#version 100
// Draws a Frame, with one of materials/ appended. src/render/raster is the same picture on the CPU:
// change both together.
precision highp float;

varying vec3 sky;
varying vec2 pixel;
varying vec2 place;    // in dots

uniform sampler2D Bloom;
uniform vec4 OnBloom;    // the screen's corner and a pixel's size, as shares of the bloom
uniform vec4 Opacity;    // of cells, of trails, of everything; how much light hides the sky
uniform vec2 Scanlines;  // their depth, and their period in pixels

// The pixel's light, from that of the sky and the bloom.
vec3 material(vec3 sky_light, vec4 bloom);

void main() {
    vec4 bloom = texture2D(Bloom, OnBloom.xy + pixel * OnBloom.zw);
    vec3 colour = min(sqrt(material(sky * sky, bloom * bloom)), 1.0);
    float line = 0.5 - 0.5 * cos(6.2831853 * fract(floor(pixel.y) / Scanlines.y));

    // Under half a step either way, so that black stays black.
    float noise = (fract(dot(floor(pixel), vec2(0.7548777, 0.5698403))) - 0.5) * (0.98 / 255.0);
    gl_FragColor = vec4(colour * Opacity.z * (1.0 - Scanlines.x * line) + noise, 1.0);
}
