// See src/render/raster/materials/lenia.rs.
uniform vec3 Low, High, Cool, Hot;  // the light of the wake, of flesh, of the bell and of new growth
uniform float Radius;

vec3 paint(vec3 ground, vec2 at) {
    vec4 across, down, value = spline(at, across, down);
    float bell = value.r, flesh = value.g, growth = value.b, wake = value.a;
    vec2 steepness = (across.rg * across.rg + down.rg * down.rg) * Radius * Radius;
    vec2 towards = (across.rg * 0.6 + down.rg * 0.8) * Radius;
    float depth = max(bell - 0.17, 0.0);
    vec3 colour = mix(ground, Low, 0.8 * wake * sqrt(wake) * (1.0 - 0.7 * min(4.0 * depth, 1.0)));

    float scale = 1.0 / sqrt(22.0 * depth + steepness.x + 1e-6);
    float upright = sqrt(22.0 * depth) * scale, facing = towards.x * scale;
    float rim = (1.0 - upright) * (1.0 - upright);
    colour = mix(colour, Cool, min(40.0 * depth, 1.0) * min(0.03 + rim * (0.55 + 0.5 * facing * facing), 1.0));

    float edge = steepness.y / (steepness.y + 14.0);
    float lit = clamp(0.5 + 0.05 * towards.y + 0.7 * facing, 0.0, 1.0);
    float fire = growth * min(1.3 * flesh + 0.1, 1.0);
    vec3 tint = mix(Cool, High, min(0.25 * flesh * flesh + 1.5 * fire, 1.0));
    tint = mix(tint, Hot, smoothstep(0.0, 1.0, 1.5 * fire - 0.35));
    float density = 0.1 + 0.3 * lit * lit + 0.5 * edge + 0.75 * growth * growth;
    colour = mix(colour, tint, min(smoothstep(0.0, 1.0, 2.6 * flesh) * density, 1.0));

    float glint = pow(max(0.45 * facing + 0.893 * upright, 0.0), 64.0);
    return colour + (Cool + 0.3) * 0.3 * glint * min(2.0 * depth, 1.0);
}
