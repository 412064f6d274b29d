// Where a model's nodes stand, and what its morphs and skins then do to its vertices.
#pragma once

#include "assets/gltf/document.h"
#include "assets/mesh.h"

namespace airlight::gltf {

/// Each list has an entry for every node of the file.
struct Pose {
    std::vector<glm::dmat4> transforms;        ///< To the file's own space.
    std::vector<std::vector<double>> weights;  ///< Of its mesh's morph targets.
};

/// Rotation is a quaternion with w last.
glm::dmat4 compose(Vec3 translation, glm::dvec4 rotation, Vec3 scale);

/// The nodes without a parent. Refuses a node with two.
std::vector<int> rootNodes(const tinygltf::Model& model);

/// `nodes` are the model's own, or a copy that an animation has moved. Refuses a cycle.
Pose poseOf(const tinygltf::Model& model, const std::vector<tinygltf::Node>& nodes);

/// If so, its posed vertices are in the file's own space, and the node's transform has no effect on them.
bool isSkinned(const tinygltf::Node& node, const tinygltf::Primitive& primitive);

/// Morphs and then skins the vertices of one of a node's primitives. Returns the point that their positions are now
/// measured from, which is zero unless they lie too far out for floats.
Vec3 applyPose(const tinygltf::Model& model, const Pose& pose, int node, const tinygltf::Primitive& primitive,
               TriangleList& list);

}  // namespace airlight::gltf
