// Poses a loaded glTF model by its animations.
#pragma once

#include "assets/gltf/clips.h"
#include "assets/model.h"

namespace airlight::gltf {

struct PosedMesh {
    std::shared_ptr<const Mesh> mesh;
    Vec3 origin{0};
};

/// What an instance was made from.
struct InstanceSource {
    int node;
    std::size_t primitive;
    glm::dmat4 copy;
    Vec3 origin;
};

/// For a pose that lasts: it is clustered and simplified.
PosedMesh poseMesh(const tinygltf::Model& model, const Pose& pose, int node, const tinygltf::Primitive& primitive,
                   TriangleList list);

glm::dmat4 transformOf(const tinygltf::Model& model, const Pose& pose, const InstanceSource& source);

/// For each part of a ModelAsset, where in the file it came from.
struct Sources {
    std::vector<InstanceSource> instances;
    std::vector<int> nodes, cameras;
};

std::shared_ptr<const Animator> makePlayer(Document document, std::vector<Clip> clips, Sources sources);

}  // namespace airlight::gltf
