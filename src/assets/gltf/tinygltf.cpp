// Debian's libdraco exports a tinygltf of another version, which would shadow libtinygltf's. So it is built here, which
// also gives access to its parsers of single objects: its public loader takes only text.
#include <nlohmann/json.hpp>

#include "assets/gltf/parser.h"
#include "core/failure.h"

#define TINYGLTF_IMPLEMENTATION
#define TINYGLTF_NO_INCLUDE_JSON
#include <tiny_gltf.h>  // NOLINT(readability-duplicate-include)

namespace airlight::gltf {
namespace {

using Json = nlohmann::json;

/// `parse` is as tinygltf's functions are, and never keeps the text of extras.
template <class Item, class Parse>
void parseList(const Json& owner, const char* name, std::vector<Item>& items, const Parse& parse) {
    if (!owner.contains(name)) return;
    if (!owner[name].is_array()) reject("it is not valid glTF: its {} are no list", name);
    for (const Json& object : owner[name]) {
        std::string error = object.is_object() ? "" : "it is no object";
        if (!object.is_object() || !parse(&items.emplace_back(), &error, object, false)) {
            reject("it is not valid glTF: in {} {}: {}", name, &object - &owner[name][0],
                   error.substr(0, error.find('\n')));
        }
    }
}

}  // namespace

tinygltf::Model parseModel(const Json& root) {
    tinygltf::Model model;
    model.extensionsUsed = root.value("extensionsUsed", std::vector<std::string>());
    model.extensionsRequired = root.value("extensionsRequired", std::vector<std::string>());
    tinygltf::ParseExtensionsProperty(&model.extensions, nullptr, root);
    model.defaultScene = -1;
    tinygltf::ParseIntegerProperty(&model.defaultScene, nullptr, root, "scene", false);
    parseList(root, "scenes", model.scenes, [](tinygltf::Scene* scene, std::string* error, const Json& object, bool) {
        return !object.contains("nodes") ||
               tinygltf::ParseIntegerArrayProperty(&scene->nodes, error, object, "nodes", true);
    });
    parseList(root, "meshes", model.meshes, [&](tinygltf::Mesh* mesh, std::string* error, const Json& object, bool) {
        // It passes over a primitive that it cannot read.
        return tinygltf::ParseMesh(mesh, &model, error, object, false) &&
               mesh->primitives.size() == object.at("primitives").size();
    });
    parseList(root, "textures", model.textures,
              [](tinygltf::Texture* texture, std::string* error, const Json& object, bool) {
                  return tinygltf::ParseTexture(texture, error, object, false, "");
              });
    parseList(root, "bufferViews", model.bufferViews, tinygltf::ParseBufferView);
    parseList(root, "accessors", model.accessors, tinygltf::ParseAccessor);
    parseList(root, "nodes", model.nodes, tinygltf::ParseNode);
    parseList(root, "materials", model.materials, tinygltf::ParseMaterial);
    parseList(root, "animations", model.animations, tinygltf::ParseAnimation);
    parseList(root, "skins", model.skins, tinygltf::ParseSkin);
    parseList(root, "samplers", model.samplers, tinygltf::ParseSampler);
    parseList(root, "cameras", model.cameras, tinygltf::ParseCamera);
    if (const Json::json_pointer punctual("/extensions/KHR_lights_punctual"); root.contains(punctual))
        parseList(root[punctual], "lights", model.lights, tinygltf::ParseLight);
    return model;
}

}  // namespace airlight::gltf
