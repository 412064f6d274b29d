#include "assets/gltf/nodes.h"

#include <glm/gtc/type_ptr.hpp>

#include "assets/gltf/accessors.h"
#include "assets/gltf/container.h"
#include "assets/gltf/materials.h"
#include "assets/gltf/player.h"
#include "assets/gltf/primitives.h"
#include "assets/texture_files.h"
#include "core/limits.h"

namespace airlight::gltf {
namespace {

std::vector<glm::dmat4> copiesOf(const tinygltf::Model& model, const tinygltf::Node& node) {
    const tinygltf::Value* attributes = extensionMember(node.extensions, "EXT_mesh_gpu_instancing", "attributes");
    if (attributes == nullptr) return {glm::dmat4(1)};
    const auto read = [&](const char* name) {
        if (!attributes->Has(name)) return std::vector<glm::vec4>();
        const int accessor = indexOf(&attributes->Get(name));
        limits::require(at(model.accessors, accessor, "accessor").count, limits::instances, "instances");
        return readVectors(model, accessor);
    };
    std::vector<glm::vec4> translations = read("TRANSLATION");
    std::vector<glm::vec4> rotations = read("ROTATION");
    std::vector<glm::vec4> scales = read("SCALE");
    const std::size_t count = std::max({translations.size(), rotations.size(), scales.size()});
    translations.resize(count, glm::vec4(0));
    rotations.resize(count, {0, 0, 0, 1});
    scales.resize(count, glm::vec4(1));
    std::vector<glm::dmat4> copies(count);
    for (std::size_t i = 0; i < count; ++i) copies[i] = compose(translations[i], rotations[i], scales[i]);
    return copies;
}

Light lightOf(const tinygltf::Light& source, const glm::dmat4& transform) {
    Light light{
        .position = transform[3], .direction = -Vec3(transform[2]), .intensity = glm::max(source.intensity, 0.0)};
    if (source.type == "directional") {
        light.kind = LightKind::Directional;
    } else if (source.type == "spot") {
        light.kind = LightKind::Spot;
        light.outerAngle = glm::clamp(glm::degrees(source.spot.outerConeAngle), 1e-3, 90.0);
        light.innerAngle = glm::clamp(glm::degrees(source.spot.innerConeAngle), 0.0, light.outerAngle);
    } else if (source.type != "point") {
        reject("a light has the unknown type \"{}\"", source.type);
    }
    if (glm::length(light.direction) == 0) light.direction = {0, 0, -1};
    if (source.color.size() == 3) light.color = toColor(glm::max(glm::make_vec3(source.color.data()), 0.0));
    if (source.range > 0) light.range = source.range;
    return light;
}

ModelCamera readCamera(const tinygltf::Camera& source, const tinygltf::Node& node, const glm::dmat4& transform) {
    ModelCamera camera{.name = node.name.empty() ? source.name : node.name, .transform = transform};
    if (source.type == "orthographic") {
        camera.projection = Projection::Orthographic;
        camera.height = 2 * std::abs(source.orthographic.ymag);
        camera.near = source.orthographic.znear;
    } else {
        camera.fov = glm::clamp(glm::degrees(source.perspective.yfov), 0.01, 175.0);
        camera.near = source.perspective.znear;
    }
    return camera;
}

bool isHidden(const tinygltf::Node& node) {
    const tinygltf::Value* visible = extensionMember(node.extensions, "KHR_node_visibility", "visible");
    return visible != nullptr && visible->IsBool() && !visible->Get<bool>();
}

/// Passes over work whose data is in a compression that cannot be read. That has had its warning.
template <class Work>
void unlessUnsupported(const Work& work) {
    try {
        work();
    } catch (const Failure& failure) {
        if (failure.diagnostic.code != ErrorCode::Unsupported) throw;
    }
}

class TreeReader {
public:
    explicit TreeReader(const std::filesystem::path& file)
        : document_(readDocument(file)),
          pose_(poseOf(document_.model, document_.model.nodes)),
          visited_(document_.model.nodes.size()) {}

    ModelAsset read() {
        limits::require(model().materials.size(), limits::materials, "materials");
        // Even an image that nothing shows is the model's, and must be found so that no output replaces it.
        for (const tinygltf::Image& image : model().images) {
            if (!isDataUri(image.uri)) findTexture(document_.folder, percentDecoded(image.uri));
        }
        asset_.surfaces = readMaterials(document_);
        asset_.variants = variantNamesOf(model());
        for (const int root : roots()) visit(root, -1, true, 0);
        std::vector<Clip> clips = readClips(document_);
        if (asset_.instances.empty()) document_.warn("its scene holds nothing to draw");
        asset_.warnings = std::move(document_.warnings);
        if (!clips.empty()) asset_.animator = makePlayer(std::move(document_), std::move(clips), std::move(sources_));
        return std::move(asset_);
    }

private:
    const tinygltf::Model& model() const { return document_.model; }

    std::vector<int> roots() const {
        if (model().scenes.empty()) return rootNodes(model());
        return at(model().scenes, std::max(model().defaultScene, 0), "scene").nodes;
    }

    void visit(int index, int parentNumber, bool shown, std::size_t depth) {
        const tinygltf::Node& node = at(model().nodes, index, "node");
        if (visited_[index]) reject("node {} is in its scene twice", index);
        visited_[index] = true;
        limits::require(depth, limits::nodeDepth, "levels of nodes");
        shown = shown && !isHidden(node);
        const glm::dmat4& transform = pose_.transforms[index];
        const auto number = static_cast<int>(asset_.nodes.size());
        asset_.nodes.push_back({node.name, parentNumber, transform[3]});
        sources_.nodes.push_back(index);
        if (shown && node.mesh >= 0) {
            for (const tinygltf::Primitive& primitive : at(model().meshes, node.mesh, "mesh").primitives) {
                unlessUnsupported([&] { addPrimitive(index, number, primitive); });
            }
        }
        if (node.camera >= 0 && glm::determinant(transform) != 0) {
            asset_.cameras.push_back(readCamera(at(model().cameras, node.camera, "camera"), node, transform));
            sources_.cameras.push_back(index);
        }
        if (const tinygltf::Value* light = extensionMember(node.extensions, "KHR_lights_punctual", "light");
            light != nullptr && shown) {
            const tinygltf::Light& source = at(model().lights, indexOf(light), "light");
            asset_.lights.push_back({node.name.empty() ? source.name : node.name, lightOf(source, transform), number});
        }
        for (const int child : node.children) visit(child, number, shown, depth + 1);
    }

    /// Nodes share a mesh where they pose it alike.
    const PosedMesh& meshOf(int node, const tinygltf::Primitive& primitive) {
        PosedMesh& posed = meshes_[{&primitive, model().nodes[node].skin, pose_.weights[node]}];
        if (posed.mesh) return posed;
        posed = poseMesh(model(), pose_, node, primitive, readPrimitive(document_, primitive));
        limits::require(vertices_ += posed.mesh->positions.size(), limits::meshElements, "vertices");
        return posed;
    }

    std::size_t surfaceOf(const tinygltf::Primitive& primitive, int material, Topology topology) {
        std::size_t surface = model().materials.size();
        if (material >= 0) {
            surface = &at(model().materials, material, "material") - model().materials.data();
        }
        const bool canBeLit = topology == Topology::Triangles || primitive.attributes.contains("NORMAL");
        if (canBeLit || asset_.surfaces[surface].material.shading == Shading::Unlit) return surface;
        const auto [copy, isNew] = unlitCopies_.try_emplace(surface, asset_.surfaces.size());
        if (isNew) asset_.surfaces.push_back(unlitCopyOf(asset_.surfaces[surface]));
        return copy->second;
    }

    void addPrimitive(int index, int number, const tinygltf::Primitive& primitive) {
        const tinygltf::Node& node = model().nodes[index];
        const PosedMesh& posed = meshOf(index, primitive);
        if (posed.mesh->clusters.empty()) return;
        const std::vector<glm::dmat4> copies = copiesOf(model(), node);
        limits::require(asset_.instances.size() + copies.size(), limits::instances, "instances");
        const std::size_t surface = surfaceOf(primitive, primitive.material, posed.mesh->topology);
        std::shared_ptr<std::map<std::size_t, std::size_t>> variants;
        for (const auto& [variant, material] : variantMaterialsOf(primitive)) {
            if (!variants) variants = std::make_shared<std::map<std::size_t, std::size_t>>();
            (*variants)[variant] = surfaceOf(primitive, material, posed.mesh->topology);
        }
        const std::size_t place = &primitive - model().meshes[node.mesh].primitives.data();
        for (const glm::dmat4& copy : copies) {
            const InstanceSource& source = sources_.instances.emplace_back(index, place, copy, posed.origin);
            asset_.instances.push_back({posed.mesh, surface, transformOf(model(), pose_, source), number});
            asset_.instances.back().variants = variants;
        }
    }

    Document document_;
    Pose pose_;
    std::vector<bool> visited_;
    std::map<std::tuple<const tinygltf::Primitive*, int, std::vector<double>>, PosedMesh> meshes_;
    std::map<std::size_t, std::size_t> unlitCopies_;
    std::size_t vertices_ = 0;
    ModelAsset asset_;
    Sources sources_;
};

}  // namespace

ModelAsset load(const std::filesystem::path& file) { return TreeReader(file).read(); }

}  // namespace airlight::gltf
