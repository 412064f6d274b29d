#include "assets/gltf/nodes.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "assets/gltf/accessors.h"
#include "assets/gltf/materials.h"
#include "assets/gltf/primitives.h"
#include "core/limits.h"

namespace airlight::gltf {
namespace {

glm::dmat4 compose(Vec3 translation, glm::dvec4 rotation, Vec3 scale) {
    const glm::dquat turn = glm::normalize(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z));
    return glm::scale(glm::translate(glm::dmat4(1), translation) * glm::mat4_cast(turn), scale);
}

glm::dmat4 localTransform(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) return glm::make_mat4(node.matrix.data());
    return compose(node.translation.size() == 3 ? glm::make_vec3(node.translation.data()) : Vec3(0),
                   node.rotation.size() == 4 ? glm::make_vec4(node.rotation.data()) : glm::dvec4(0, 0, 0, 1),
                   node.scale.size() == 3 ? glm::make_vec3(node.scale.data()) : Vec3(1));
}

std::vector<glm::dmat4> copiesOf(const tinygltf::Model& model, const tinygltf::Node& node) {
    const tinygltf::Value* attributes = extensionMember(node.extensions, "EXT_mesh_gpu_instancing", "attributes");
    if (attributes == nullptr) return {glm::dmat4(1)};
    const auto read = [&](const char* name) {
        if (!attributes->Has(name)) return std::vector<glm::vec4>();
        return readVectors(model, static_cast<int>(numberOr(&attributes->Get(name), -1)));
    };
    std::vector<glm::vec4> translations = read("TRANSLATION");
    std::vector<glm::vec4> rotations = read("ROTATION");
    std::vector<glm::vec4> scales = read("SCALE");
    const std::size_t count = std::max({translations.size(), rotations.size(), scales.size()});
    limits::require(count, limits::instances, "instances");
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
        light.innerAngle = glm::degrees(source.spot.innerConeAngle);
        light.outerAngle = glm::degrees(source.spot.outerConeAngle);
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

class TreeReader {
public:
    explicit TreeReader(const std::filesystem::path& file)
        : document_(readDocument(file)), visited_(document_.model.nodes.size()) {}

    ModelAsset read() {
        limits::require(model().materials.size(), limits::materials, "materials");
        asset_.surfaces = readMaterials(document_);
        for (const int root : roots()) visit(root, -1, glm::dmat4(1), 0);
        if (!model().animations.empty()) document_.warn("animations are not played");
        if (asset_.instances.empty()) document_.warn("its scene holds no triangles");
        asset_.warnings = std::move(document_.warnings);
        return std::move(asset_);
    }

private:
    const tinygltf::Model& model() const { return document_.model; }

    std::vector<int> roots() const {
        if (!model().scenes.empty()) return at(model().scenes, std::max(model().defaultScene, 0), "scene").nodes;
        std::vector<int> orphans(model().nodes.size());
        for (std::size_t i = 0; i < orphans.size(); ++i) orphans[i] = static_cast<int>(i);
        for (const tinygltf::Node& node : model().nodes) {
            for (const int child : node.children) std::erase(orphans, child);
        }
        return orphans;
    }

    void visit(int index, int parentNumber, const glm::dmat4& parent, std::size_t depth) {
        const tinygltf::Node& node = at(model().nodes, index, "node");
        if (visited_[index]) reject("node {} is its own ancestor or has two parents", index);
        visited_[index] = true;
        limits::require(depth, limits::nodeDepth, "levels of nodes");
        const glm::dmat4 transform = parent * localTransform(node);
        const auto number = static_cast<int>(asset_.nodes.size());
        asset_.nodes.push_back({node.name, parentNumber, transform[3]});
        if (node.skin >= 0) document_.warn("skins are not posed");
        if (node.mesh >= 0) addMesh(node, number, transform);
        if (node.camera >= 0 && glm::determinant(transform) != 0) {
            asset_.cameras.push_back(readCamera(at(model().cameras, node.camera, "camera"), node, transform));
        }
        if (const tinygltf::Value* light = extensionMember(node.extensions, "KHR_lights_punctual", "light")) {
            const tinygltf::Light& source = at(model().lights, static_cast<int>(numberOr(light, -1)), "light");
            asset_.lights.push_back({node.name.empty() ? source.name : node.name, lightOf(source, transform), number});
        }
        for (const int child : node.children) visit(child, number, transform, depth + 1);
    }

    void addMesh(const tinygltf::Node& node, int number, const glm::dmat4& transform) {
        const std::vector<glm::dmat4> copies = copiesOf(model(), node);
        for (const tinygltf::Primitive& primitive : at(model().meshes, node.mesh, "mesh").primitives) {
            std::shared_ptr<const Mesh>& mesh = meshes_[&primitive];
            if (!mesh) mesh = std::make_shared<Mesh>(buildMesh(readPrimitive(document_, primitive)));
            if (mesh->clusters.empty()) continue;
            std::size_t surface = model().materials.size();
            if (primitive.material >= 0) {
                surface = &at(model().materials, primitive.material, "material") - model().materials.data();
            }
            limits::require(asset_.instances.size() + copies.size(), limits::instances, "instances");
            for (const glm::dmat4& copy : copies) asset_.instances.push_back({mesh, surface, transform * copy, number});
        }
    }

    Document document_;
    std::vector<bool> visited_;
    std::map<const tinygltf::Primitive*, std::shared_ptr<const Mesh>> meshes_;
    ModelAsset asset_;
};

}  // namespace

ModelAsset load(const std::filesystem::path& file) { return TreeReader(file).read(); }

}  // namespace airlight::gltf
