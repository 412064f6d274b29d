#version 460

layout(location = 0) in vec2 place;
layout(location = 1) in vec4 roughness;
layout(location = 0) out vec2 patchPlace;
layout(location = 1) out vec4 patchRoughness;

void main() {
    patchPlace = place;
    patchRoughness = roughness;
}
