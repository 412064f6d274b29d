#include "assets/gltf/posing.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "assets/gltf/accessors.h"
#include "core/limits.h"

namespace airlight::gltf {
namespace {

glm::dmat4 localTransform(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) return glm::make_mat4(node.matrix.data());
    return compose(node.translation.size() == 3 ? glm::make_vec3(node.translation.data()) : Vec3(0),
                   node.rotation.size() == 4 ? glm::make_vec4(node.rotation.data()) : glm::dvec4(0, 0, 0, 1),
                   node.scale.size() == 3 ? glm::make_vec3(node.scale.data()) : Vec3(1));
}

glm::vec3 unitOrZero(Vec3 direction) {
    const double length = glm::length(direction);
    return length > 0 && length < infinity ? direction / length : Vec3(0);
}

void addTarget(const tinygltf::Model& model, const AttributeAccessors& target, double weight, std::vector<Vec3>& points,
               std::vector<VertexAttributes>& vertices) {
    const auto add = [&](const std::string& name, const auto& store) {
        const std::vector<glm::vec4> changes = readAttribute(model, target, name, points.size());
        for (std::size_t i = 0; i < changes.size(); ++i) store(i, weight * glm::dvec4(changes[i]));
    };
    add("POSITION", [&](std::size_t i, Vec3 change) { points[i] += change; });
    add("NORMAL", [&](std::size_t i, glm::vec3 change) {
        if (vertices[i].normal != glm::vec3(0)) vertices[i].normal += change;
    });
    add("TANGENT", [&](std::size_t i, glm::vec3 change) {
        if (vertices[i].tangent.w != 0) vertices[i].tangent += glm::vec4(change, 0);
    });
    add("TEXCOORD_0", [&](std::size_t i, glm::vec2 change) { vertices[i].uv += glm::vec4(change, 0, 0); });
    add("TEXCOORD_1", [&](std::size_t i, glm::vec2 change) { vertices[i].uv += glm::vec4(0, 0, change); });
    const bool hasAlpha =
        target.contains("COLOR_0") && at(model.accessors, target.at("COLOR_0"), "accessor").type == TINYGLTF_TYPE_VEC4;
    add("COLOR_0", [&](std::size_t i, glm::vec4 change) {
        vertices[i].color += glm::vec4(glm::vec3(change), hasAlpha ? change.a : 0);
    });
}

std::vector<glm::dmat4> jointMatrices(const tinygltf::Model& model, const Pose& pose, const tinygltf::Skin& skin) {
    std::vector<glm::dmat4> matrices(skin.joints.size(), glm::dmat4(1));
    if (skin.inverseBindMatrices >= 0) matrices = readMatrices(model, skin.inverseBindMatrices);
    if (matrices.size() < skin.joints.size()) {
        reject("a skin has {} joints but {} inverse bind matrices", skin.joints.size(), matrices.size());
    }
    matrices.resize(skin.joints.size());
    for (std::size_t i = 0; i < matrices.size(); ++i) {
        matrices[i] = at(pose.transforms, skin.joints[i], "node") * matrices[i];
    }
    return matrices;
}

/// One JOINTS_n with its WEIGHTS_n.
struct Influences {
    std::vector<glm::vec4> joints, weights;
};

std::vector<Influences> readInfluences(const tinygltf::Model& model, const AttributeAccessors& attributes,
                                       std::size_t count) {
    std::vector<Influences> sets;
    for (int set = 0; attributes.contains(fmt::format("JOINTS_{}", set)); ++set) {
        const std::string weights = fmt::format("WEIGHTS_{}", set);
        if (!attributes.contains(weights)) reject("a primitive has JOINTS_{} but no {}", set, weights);
        limits::require((sets.size() + 1) * count, limits::meshElements, "sets of joints on vertices");
        sets.push_back({readAttribute(model, attributes, fmt::format("JOINTS_{}", set), count),
                        readAttribute(model, attributes, weights, count)});
    }
    return sets;
}

/// Weights are made to sum to one in doubles: a float's error in them is a metre at survey coordinates.
glm::dmat4 blendFor(std::size_t vertex, const std::vector<Influences>& sets, const std::vector<glm::dmat4>& joints) {
    const auto joint = [&](float index) -> const glm::dmat4& {
        return at(joints, static_cast<int>(glm::clamp(index, -1.0F, 1e9F)), "joint");
    };
    glm::dmat4 sum(0);
    double total = 0;
    for (const Influences& set : sets) {
        for (int i = 0; i < 4; ++i) {
            const double weight = set.weights[vertex][i];
            if (weight <= 0) continue;
            sum += weight * joint(set.joints[vertex][i]);
            total += weight;
        }
    }
    return total > 0 ? sum / total : joint(sets.front().joints[vertex].x);
}

void skin(const std::vector<Influences>& sets, const std::vector<glm::dmat4>& joints, std::vector<Vec3>& points,
          TriangleList& list) {
    std::vector<std::uint8_t> mirrored(points.size());
    tbb::parallel_for(std::size_t{0}, points.size(), [&](std::size_t i) {
        const glm::dmat4 blend = blendFor(i, sets, joints);
        const glm::dmat3 axes(blend);
        // The inverse transpose times the determinant, which is defined even for a flattened joint.
        const glm::dmat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                                   glm::cross(axes[0], axes[1]));
        const float hand = glm::determinant(axes) < 0 ? -1 : 1;
        mirrored[i] = hand < 0 ? 1 : 0;
        VertexAttributes& vertex = list.attributes[i];
        points[i] = transformPoint(blend, points[i]);
        vertex.normal = hand * unitOrZero(cofactors * Vec3(vertex.normal));
        vertex.tangent = {unitOrZero(axes * Vec3(vertex.tangent)), hand * vertex.tangent.w};
    });
    if (list.topology != Topology::Triangles) return;
    for (std::size_t i = 0; i < list.indices.size(); i += 3) {
        if (mirrored[list.indices[i]] != 0) std::swap(list.indices[i + 1], list.indices[i + 2]);
    }
}

/// Whole numbers, so that positions that were floats stay exact.
Vec3 originFor(const std::vector<Vec3>& points) {
    Bounds bounds;
    for (const Vec3& point : points) {
        if (!glm::all(glm::lessThan(glm::abs(point), Vec3(1e30)))) reject("a vertex lies too far from the origin");
        bounds.add(point);
    }
    const Vec3 centre = glm::round(bounds.centre());
    const double far = std::max(1000.0, 16 * largest(bounds.size()));
    return glm::mix(Vec3(0), centre, glm::greaterThan(glm::abs(centre), Vec3(far)));
}

}  // namespace

glm::dmat4 compose(Vec3 translation, glm::dvec4 rotation, Vec3 scale) {
    const glm::dquat turn = glm::normalize(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z));
    return glm::scale(glm::translate(glm::dmat4(1), translation) * glm::mat4_cast(turn), scale);
}

std::vector<int> rootNodes(const tinygltf::Model& model) {
    std::vector<bool> isChild(model.nodes.size());
    for (const tinygltf::Node& node : model.nodes) {
        for (const int child : node.children) {
            at(model.nodes, child, "node");
            if (isChild[child]) reject("node {} is its own ancestor or has two parents", child);
            isChild[child] = true;
        }
    }
    std::vector<int> roots;
    for (int node = 0; node < std::ssize(isChild); ++node) {
        if (!isChild[node]) roots.push_back(node);
    }
    return roots;
}

Pose poseOf(const tinygltf::Model& model, const std::vector<tinygltf::Node>& nodes) {
    Pose pose;
    std::size_t weights = 0;
    for (const tinygltf::Node& node : nodes) {
        pose.transforms.push_back(localTransform(node));
        const bool inherits = node.weights.empty() && node.mesh >= 0;
        pose.weights.push_back(inherits ? at(model.meshes, node.mesh, "mesh").weights : node.weights);
        limits::require(weights += pose.weights.back().size(), limits::meshElements, "morph weights");
    }
    std::vector<bool> reached(model.nodes.size());
    for (std::vector<int> pending = rootNodes(model); !pending.empty();) {
        const int parent = pending.back();
        pending.pop_back();
        reached[parent] = true;
        for (const int child : model.nodes[parent].children) {
            pose.transforms[child] = pose.transforms[parent] * pose.transforms[child];
            pending.push_back(child);
        }
    }
    if (const auto lost = std::find(reached.begin(), reached.end(), false); lost != reached.end()) {
        reject("node {} is its own ancestor, or lies under one that is", lost - reached.begin());
    }
    return pose;
}

bool isSkinned(const tinygltf::Node& node, const tinygltf::Primitive& primitive) {
    return node.skin >= 0 && primitive.attributes.contains("JOINTS_0");
}

Vec3 applyPose(const tinygltf::Model& model, const Pose& pose, int node, const tinygltf::Primitive& primitive,
               TriangleList& list) {
    if (list.indices.empty()) return Vec3(0);
    std::vector<Vec3> points(list.positions.begin(), list.positions.end());
    const std::vector<double>& weights = pose.weights[node];
    for (std::size_t i = 0; i < std::min(weights.size(), primitive.targets.size()); ++i) {
        if (weights[i] != 0) addTarget(model, primitive.targets[i], weights[i], points, list.attributes);
    }
    if (!primitive.targets.empty()) {
        for (VertexAttributes& vertex : list.attributes) vertex.normal = unitOrZero(vertex.normal);
    }
    if (isSkinned(model.nodes[node], primitive)) {
        skin(readInfluences(model, primitive.attributes, points.size()),
             jointMatrices(model, pose, at(model.skins, model.nodes[node].skin, "skin")), points, list);
    }
    const Vec3 origin = originFor(points);
    for (std::size_t i = 0; i < points.size(); ++i) list.positions[i] = points[i] - origin;
    return origin;
}

}  // namespace airlight::gltf
