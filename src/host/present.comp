// A window's pixels: the picture stretched to its place, under an overlay at the window's own resolution.
#version 460

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform sampler2D picture;
layout(binding = 1) readonly buffer OverlayBlock { uint overlay[]; };
layout(binding = 2) readonly buffer PlaceBlock { vec4 place; };  // the picture's corner and extent
layout(binding = 3, rgba8) uniform writeonly image2D window;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(window);
    if (any(greaterThanEqual(pixel, size))) return;
    vec2 uv = (vec2(pixel) + 0.5 - place.xy) / max(place.zw, 1e-6);
    vec3 under = uv == clamp(uv, 0.0, 1.0) ? textureLod(picture, uv, 0.0).rgb : vec3(0);
    vec4 over = unpackUnorm4x8(overlay[pixel.y * size.x + pixel.x]);
    imageStore(window, pixel, vec4(over.rgb + (1.0 - over.a) * under, 1));
}
