#version 100
// A texture of cells that are too small for dots. See src/render/raster/detail.rs.
precision highp float;

varying vec2 place;  // as a share of the texture
varying vec4 shape;  // its headroom and its opacity

uniform sampler2D Texture;

void main() {
    vec4 texel = texture2D(Texture, place);
    gl_FragColor = vec4(texel.rgb / max(texel.a, 0.0001), min(texel.a * shape.x, 1.0) * shape.y);
}
