// See src/render/raster/materials/hexagons.rs.
vec3 paint(vec3 ground, vec2 at) {
    vec2 first = floor(at - 0.5), t = fract(at - 0.5);
    float left = is_cell(first);
    float x = mix(1.0 - t.x, t.x, left) * Grid.w;
    float upper = max(x, 0.5 * x + 0.866 * t.y);
    float lower = max(Grid.w - x, 0.5 * (Grid.w - x) + 0.866 * (1.0 - t.y));
    vec4 cell = texel(first + (upper < lower ? vec2(1.0 - left, 0.0) : vec2(left, 1.0)));
    vec3 tint = min(cell.rgb / max(cell.a, 0.02), 1.0);
    float cover = clamp((0.37 + 0.14 * cell.a - min(upper, lower)) * Grid.z + 0.5, 0.0, 1.0);
    return mix(ground, tint * tint, cover * cell.a);
}
