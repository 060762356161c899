// See src/render/raster/materials/liquid.rs.
vec3 paint(vec3 ground, vec2 at) {
    vec4 across, down, value = spline(at, across, down);
    float excess = value.a - 0.23, depth = max(excess, 0.0);
    float steepness = across.a * across.a + down.a * down.a + 1e-6;
    float cover = clamp(excess * Grid.z / sqrt(steepness) + 0.5, 0.0, 1.0);

    vec3 normal = vec3(-across.a, -down.a, sqrt(1.3 * depth)) / sqrt(steepness + 1.3 * depth);
    float facing = -0.6 * normal.x - 0.8 * normal.y;
    float glint = max(0.48 * facing + 0.877 * normal.z, 0.0);
    glint = pow(glint, 64.0);
    float rim = 1.0 - normal.z;
    float caustic = min(facing, 0.0) * min(facing, 0.0);

    vec3 tint = min(value.rgb / max(value.a, 0.05), 1.0), light = tint * tint;
    vec3 body = mix(0.3 * light * tint, light, min(2.4 * depth, 1.0) * normal.z);
    body += light * (0.7 * caustic + 0.4 * ground) + 0.9 * glint + (light + 0.3) * 0.25 * rim * rim * rim;
    return mix(ground, body, cover);
}
