// Debian's libdraco exports a tinygltf of another version, which would shadow libtinygltf's. So it is built here.
#include <nlohmann/json.hpp>

#define TINYGLTF_IMPLEMENTATION
#define TINYGLTF_NO_INCLUDE_JSON
#include <tiny_gltf.h>
