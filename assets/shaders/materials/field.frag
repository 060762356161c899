// What the materials that read a Field share. Each of them defines `paint`.
uniform sampler2D Field;
uniform vec4 Mapping;  // texels to a dot, and where the planes' corner lies on the field
uniform vec4 Grid;     // one over the field's size; a texel's height in pixels, and its width over that
uniform float Hexagonal;

vec3 paint(vec3 ground, vec2 at);

vec3 material(vec3 sky_light, vec4 bloom) {
    vec3 ground = min(sky_light * (1.0 - bloom.a) + bloom.rgb, 1.0);
    return mix(ground, paint(ground, place * Mapping.xy + Mapping.zw), Opacity.x);
}

vec4 texel(vec2 index) {
    return texture2D(Field, (index + 0.5) * Grid.xy);
}

// On a hexagonal field, 1 for a texel that is a cell, and 0 for one between two.
float is_cell(vec2 index) {
    return 1.0 - mod(index.x + index.y, 2.0);
}

// The quadratic B-spline through the nine texels round `at`, and its slopes for a texel's height.
vec4 spline(vec2 at, out vec4 across, out vec4 down) {
    vec2 first = floor(at) - 1.0, t = fract(at);
    vec3 x = vec3(0.5 * (1.0 - t.x) * (1.0 - t.x), 0.5 + t.x - t.x * t.x, 0.5 * t.x * t.x);
    vec3 y = vec3(0.5 * (1.0 - t.y) * (1.0 - t.y), 0.5 + t.y - t.y * t.y, 0.5 * t.y * t.y);
    vec3 dx = vec3(t.x - 1.0, 1.0 - 2.0 * t.x, t.x) / Grid.w;
    vec3 dy = vec3(t.y - 1.0, 1.0 - 2.0 * t.y, t.y);
    vec4 value = vec4(0.0);
    across = down = value;
    for (int row = 0; row < 3; row++) {
        vec2 start = first + vec2(0.0, float(row));
        vec4 a = texel(start), b = texel(start + vec2(1.0, 0.0)), c = texel(start + vec2(2.0, 0.0));
        vec4 along = a * x.x + b * x.y + c * x.z;
        value += along * y[row];
        down += along * dy[row];
        across += (a * dx.x + b * dx.y + c * dx.z) * y[row];
    }
    return value;
}
