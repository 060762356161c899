// A dot for each cell, over a fainter one for its trail.
uniform sampler2D Light;
uniform sampler2D Warmth;
uniform sampler2D Shade;
uniform sampler2D Palette;

uniform vec2 Texel;    // one over the size of the planes
uniform float Warmest;
uniform vec2 Blend;    // how far from its middle a dot is unmixed, and the slope beyond
uniform vec4 Outline;  // half a square's flat side, the corners' radius, sharpness, solidity

float cover(float radius, float away) {
    return clamp((radius - away) * Outline.z + 0.5, Outline.w, 1.0);
}

vec3 material(vec3 sky_light, vec4 bloom) {
    vec2 middle = floor(place) + 0.5;
    vec2 inside = place - middle;
    vec2 mixed = (middle + (inside - clamp(inside, -Blend.x, Blend.x)) * Blend.y) * Texel;
    float light = smoothstep(0.0, 254.0 / 255.0, texture2D(Light, mixed).a);
    float warmth = min(texture2D(Warmth, mixed).a, Warmest);
    float shade = texture2D(Shade, middle * Texel).a;

    vec2 entry = (vec2(warmth, shade) * 255.0 + 0.5) / vec2(256.0, 512.0);
    vec3 cell = texture2D(Palette, entry).rgb;
    vec4 trail = texture2D(Palette, entry + vec2(0.0, 0.5));

    float away = length(max(abs(inside) - Outline.x, 0.0));
    float in_trail = trail.a * Opacity.y * cover(Outline.y * 0.8, away);
    float in_cell = light * sqrt(light) * Opacity.x * cover(Outline.y * (0.6 + 0.4 * light), away);

    vec3 colour = sky_light * (1.0 - in_trail * Opacity.w) + trail.rgb * trail.rgb * in_trail;
    return mix(colour * (1.0 - bloom.a) + bloom.rgb, cell * cell, in_cell);
}
