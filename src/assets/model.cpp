#include "assets/model.h"

#include <algorithm>
#include <set>

#include "assets/edge_lines.h"
#include "assets/found_files.h"
#include "assets/gltf/nodes.h"
#include "assets/import/builder.h"
#include "assets/outline_shell.h"
#include "core/failure.h"
#include "files/files.h"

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

ModelAsset loadGltf(const std::filesystem::path& file) {
    ModelAsset model = gltf::load(file);
    exemptOutlineShells(model);
    return model;
}

template <void (*read)(imported::ModelBuilder&)>
ModelAsset loadWith(const std::filesystem::path& file) {
    imported::ModelBuilder builder(file);
    read(builder);
    return builder.finish();
}

struct Format {
    std::string_view extension;
    ModelAsset (*load)(const std::filesystem::path&);
};

constexpr std::array formats{Format{".gltf", loadGltf},
                             Format{".glb", loadGltf},
                             Format{".obj", loadWith<imported::readObj>},
                             Format{".fbx", loadWith<imported::readFbx>},
                             Format{".dae", loadWith<imported::readCollada>},
                             Format{".kmz", loadWith<imported::readKmz>},
                             Format{".ifc", loadWith<imported::readIfc>},
                             Format{".ply", loadWith<imported::readPly>},
                             Format{".stl", loadWith<imported::readStl>}};

}  // namespace

std::string modelPatterns() {
    std::string patterns;
    for (const Format& format : formats) patterns += fmt::format(" *{}", format.extension);
    return patterns.substr(1);
}

ModelAsset loadModel(const std::filesystem::path& file) {
    return located({.file = file}, [&] {
        const std::string extension = extensionOf(file);
        const auto* const format = std::ranges::find(formats, extension, &Format::extension);
        if (format == formats.end()) {
            throw Failure({.code = ErrorCode::Unsupported,
                           .message = fmt::format("cannot open files of type \"{}\"", extension),
                           .remedy = fmt::format("Models are {}, and scenes are *.toml", modelPatterns())});
        }
        const FoundFiles found;
        ModelAsset model = format->load(file);
        model.namedFiles = found.list();
        findEdgeLines(model);
        nameUniquely(model.nodes, "node");
        nameUniquely(model.lights, "lamp");
        nameUniquely(model.surfaces, "material");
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
