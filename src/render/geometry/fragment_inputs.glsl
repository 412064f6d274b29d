// A fragment as the raster units give it. triangle_inputs.glsl gives the same names in compute.
layout(binding = texturingSlot) uniform TexturingBlock { FIRST_UNIFORM TexturingData texturing; };
layout(binding = firstTextureSlot) uniform sampler2D baseColorMap;
layout(binding = firstTextureSlot + 1) uniform sampler2D emissionMap;
layout(binding = firstTextureSlot + 2) uniform sampler2D metalRoughMap;
layout(binding = firstTextureSlot + 3) uniform sampler2D normalMap;
layout(binding = firstTextureSlot + 4) uniform sampler2D occlusionMap;
layout(binding = firstTextureSlot + 5) uniform sampler2D specularMap;
layout(binding = firstTextureSlot + 6) uniform sampler2D transmissionMap;

layout(location = 0) in vec3 placedPosition;
layout(location = 1) in vec3 placedNormal;
layout(location = 2) in vec4 placedTangent;
layout(location = 3) in vec4 vertexUv;
layout(location = 4) in vec4 vertexColor;
layout(location = 5) flat in uvec3 vertexIds;

#define Map sampler2D

bool hasTexture(int slot) { return (kTextures & (1 << slot)) != 0; }
bool hasHoles() { return kCutout; }
bool isFrontFace() { return gl_FrontFacing; }
vec3 fragmentPlace() { return gl_FragCoord.xyz; }

// From this pixel to the next, rightward and downward.
mat2x3 positionSteps() { return mat2x3(dFdx(placedPosition), dFdy(placedPosition)); }
mat2 uvStepsOf(vec4 u, vec4 v) { return mat2(dFdx(uvFrom(vertexUv, u, v)), dFdy(uvFrom(vertexUv, u, v))); }

vec4 sampleMap(Map map, vec4 u, vec4 v) { return texture(map, uvFrom(vertexUv, u, v), view.textureBias); }
float mipLevelOf(Map map, vec4 u, vec4 v) { return textureQueryLod(map, uvFrom(vertexUv, u, v)).x; }
