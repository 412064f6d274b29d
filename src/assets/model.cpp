#include "assets/model.h"

#include <set>

#include "assets/gltf/nodes.h"
#include "assets/outline_shell.h"
#include "core/failure.h"
#include "core/files.h"

namespace airlight {

namespace {

template <class Part>
void nameUniquely(std::vector<Part>& parts, std::string_view kind) {
    std::set<std::string> taken;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        std::string& name = parts[index].name;
        if (name.empty()) name = fmt::format("{} {}", kind, index);
        while (!taken.insert(name).second) name += fmt::format(" #{}", index);
    }
}

}  // namespace

ModelAsset loadModel(const std::filesystem::path& file) {
    return located({.file = file}, [&] {
        const std::string extension = extensionOf(file);
        if (extension != ".gltf" && extension != ".glb") {
            throw Failure({.code = ErrorCode::Unsupported,
                           .message = fmt::format("cannot open files of type \"{}\"", extension),
                           .remedy = "Models are .gltf or .glb, and scenes are .toml"});
        }
        ModelAsset model = gltf::load(file);
        nameUniquely(model.nodes, "node");
        nameUniquely(model.lights, "lamp");
        nameUniquely(model.surfaces, "material");
        exemptOutlineShells(model);
        for (Diagnostic& warning : model.warnings) warning.file = file;
        return model;
    });
}

Bounds boundsOf(const Instance& instance) {
    const auto followsAnAxis = [&](int axis) {
        const Vec3 column = glm::abs(Vec3(instance.transform[axis]));
        return column.x + column.y + column.z <= largest(column) * (1 + 1e-6);
    };
    if (followsAnAxis(0) && followsAnAxis(1) && followsAnAxis(2)) {
        return instance.mesh->bounds.transformed(instance.transform);
    }
    Bounds bounds;
    for (const glm::vec3& position : instance.mesh->positions) bounds.add(transformPoint(instance.transform, position));
    return bounds;
}

}  // namespace airlight
