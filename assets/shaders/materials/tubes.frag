// See src/render/raster/materials/tubes.rs.
float weakness(float strength) {
    float gap = 0.62 * (1.0 - strength);
    return gap * gap;
}

vec3 paint(vec3 ground, vec2 at) {
    vec2 first = floor(at - 0.5), t = fract(at - 0.5);
    vec4 a = texel(first), b = texel(first + vec2(1.0, 0.0));
    vec4 c = texel(first + vec2(0.0, 1.0)), d = texel(first + 1.0);
    vec4 weak = vec4(weakness(a.a), weakness(b.a), weakness(c.a), weakness(d.a));
    vec2 open = mix(1.0 - vec2(max(b.a, c.a), max(a.a, d.a)), vec2(is_cell(first), 1.0 - is_cell(first)), Hexagonal);

    // Squared distances: to the left and the right, and to the top and the bottom.
    vec2 x = vec2(t.x, 1.0 - t.x) * Grid.w, y = vec2(t.y, 1.0 - t.y);
    x *= x;
    y *= y;
    vec2 slant = vec2(t.x - t.y, t.x + t.y - 1.0);
    slant *= slant * Grid.w * Grid.w / (1.0 + Grid.w * Grid.w);
    float top = min(min(x.x + weak.x, x.y + weak.y), max(weak.x, weak.y)) + y.x;
    float bottom = min(min(x.x + weak.z, x.y + weak.w), max(weak.z, weak.w)) + y.y;
    float sides = min(x.x + max(weak.x, weak.z), x.y + max(weak.y, weak.w)) + Hexagonal;
    float slants = min(slant.x + weakness(min(a.a, d.a) * open.x), slant.y + weakness(min(b.a, c.a) * open.y));
    float away = sqrt(min(min(top, bottom), min(sides, slants)));

    vec4 mixed = mix(mix(a, b, t.x), mix(c, d, t.x), t.y);
    vec3 tint = min(mixed.rgb / max(mixed.a, 0.02), 1.0), light = tint * tint;
    float halo = max(1.0 - away / 0.62, 0.0), core = max(1.0 - away / 0.17, 0.0);
    halo *= halo * 0.45;
    vec3 tube = mix(light, tint * 0.5 + 0.5, core * core * (1.0 - Opacity.w));
    return mix(ground * (1.0 - halo * Opacity.w) + light * halo, tube, clamp((0.17 - away) * Grid.z + 0.5, 0.0, 1.0));
}
