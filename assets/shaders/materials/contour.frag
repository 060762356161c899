// See src/render/raster/materials/contour.rs.
uniform vec3 Low, High;  // the light of the ground
uniform vec3 Cool, Hot;  // and of cells
uniform vec2 Lines;      // how far the levels have shifted, and half a line's width in pixels

vec3 paint(vec3 ground, vec2 at) {
    vec4 across, down, value = spline(at, across, down);
    const vec2 LEVELS = vec2(1.0, 256.0) * 255.0 / 65535.0 * 12.0;
    float height = dot(value.rg, LEVELS) + Lines.x;
    float slope = length(vec2(dot(across.rg, LEVELS), dot(down.rg, LEVELS))) / Grid.z + 1e-5;

    float level = floor(height + 0.5), above = (height - level) / slope;
    float band = max(level - 1.0 + clamp(above + 0.5, 0.0, 1.0), 0.0) / 12.0;
    vec3 colour = mix(ground, mix(Low, High, band * band), min(1.5 * band, 0.85));
    float line = clamp(Lines.y + 0.5 - abs(above), 0.0, 1.0) * min(level, 1.0) * clamp(1.2 - 2.0 * slope, 0.0, 1.0);
    colour = mix(colour, mix(Cool, Hot, band), line * 0.6);

    vec4 cell = texel(floor(at));
    float away = length((fract(at) - 0.5) * vec2(Grid.w, 1.0));
    float ink = clamp((0.2 * cell.b - away) * Grid.z + 0.5, 0.0, 1.0) * cell.b;
    return mix(colour, mix(Cool, Hot, cell.a), ink);
}
