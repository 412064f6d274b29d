#include "assets/gltf/player.h"

#include <meshoptimizer.h>
#include <tbb/parallel_for_each.h>

#include <glm/gtc/matrix_transform.hpp>

#include "assets/gltf/primitives.h"

namespace airlight::gltf {
namespace {

const tinygltf::Primitive& primitiveOf(const tinygltf::Model& model, int node, std::size_t index) {
    return model.meshes[model.nodes[node].mesh].primitives[index];
}

/// Done once for all poses. It also puts neighbours together, which makes clusters of the runs.
TriangleList inCacheOrder(TriangleList list) {
    if (list.topology == Topology::Triangles && !list.indices.empty()) {
        meshopt_optimizeVertexCache(list.indices.data(), list.indices.data(), list.indices.size(),
                                    list.positions.size());
    }
    return list;
}

class Player : public Animator {
public:
    Player(Document document, std::vector<Clip> clips, Sources sources)
        : document_(std::move(document)), clips_(std::move(clips)), sources_(std::move(sources)) {
        for (const InstanceSource& source : sources_.instances) {
            const tinygltf::Primitive& primitive = primitiveOf(document_.model, source.node, source.primitive);
            const bool deforms = isSkinned(document_.model.nodes[source.node], primitive) || !primitive.targets.empty();
            if (deforms && !pliant_.contains(partOf(source)))
                pliant_[partOf(source)] = inCacheOrder(readPrimitive(document_, primitive));
        }
    }

    void pose(ModelAsset& asset, const std::string& clip, double seconds) const override {
        const tinygltf::Model& model = document_.model;
        const Pose pose = poseAt(model, clips_, clip, seconds);
        std::map<Part, PosedMesh> meshes;
        for (const auto& [part, list] : pliant_) meshes[part];
        tbb::parallel_for_each(meshes, [&](auto& entry) {
            const auto [node, primitive] = entry.first;
            TriangleList list = pliant_.at(entry.first);
            entry.second.origin = applyPose(model, pose, node, primitiveOf(model, node, primitive), list);
            dropUnusedVertices(list);
            entry.second.mesh = std::make_shared<Mesh>(buildDeformedMesh(std::move(list)));
        });
        for (std::size_t i = 0; i < asset.instances.size(); ++i) {
            InstanceSource source = sources_.instances[i];
            if (const auto deformed = meshes.find(partOf(source)); deformed != meshes.end()) {
                std::tie(asset.instances[i].mesh, source.origin) =
                    std::pair(deformed->second.mesh, deformed->second.origin);
                // What is left of lines without their edges is not posed.
                std::shared_ptr<const Mesh>& rest = asset.instances[i].withoutEdges;
                if (rest && !rest->clusters.empty()) rest = nullptr;
            }
            asset.instances[i].transform = transformOf(model, pose, source);
        }
        std::erase_if(asset.instances, [](const Instance& instance) { return instance.mesh->clusters.empty(); });
        for (std::size_t i = 0; i < asset.nodes.size(); ++i)
            asset.nodes[i].origin = pose.transforms[sources_.nodes[i]][3];
        for (ModelLight& lamp : asset.lights) {
            const glm::dmat4& transform = pose.transforms[sources_.nodes[lamp.node]];
            lamp.light.position = transform[3];
            if (Vec3(transform[2]) != Vec3(0)) lamp.light.direction = -Vec3(transform[2]);
        }
        for (std::size_t i = 0; i < asset.cameras.size(); ++i) {
            if (const glm::dmat4& transform = pose.transforms[sources_.cameras[i]]; glm::determinant(transform) != 0)
                asset.cameras[i].transform = transform;
        }
    }

    std::vector<std::span<const std::uint8_t>> data() const override {
        std::vector<std::span<const std::uint8_t>> buffers;
        for (const tinygltf::Buffer& buffer : document_.model.buffers) buffers.emplace_back(buffer.data);
        return buffers;
    }

private:
    using Part = std::pair<int, std::size_t>;

    static Part partOf(const InstanceSource& source) { return {source.node, source.primitive}; }

    Document document_;
    std::vector<Clip> clips_;
    Sources sources_;
    std::map<Part, TriangleList> pliant_;  ///< What skins and morphs act on.
};

}  // namespace

PosedMesh poseMesh(const tinygltf::Model& model, const Pose& pose, int node, const tinygltf::Primitive& primitive,
                   TriangleList list) {
    const Vec3 origin = applyPose(model, pose, node, primitive, list);
    if (list.topology != Topology::Triangles) dropUnusedVertices(list);
    return {std::make_shared<Mesh>(buildMesh(list)), origin};
}

glm::dmat4 transformOf(const tinygltf::Model& model, const Pose& pose, const InstanceSource& source) {
    const bool skinned = isSkinned(model.nodes[source.node], primitiveOf(model, source.node, source.primitive));
    return glm::translate(skinned ? source.copy : pose.transforms[source.node] * source.copy, source.origin);
}

std::shared_ptr<const Animator> makePlayer(Document document, std::vector<Clip> clips, Sources sources) {
    return std::make_shared<Player>(std::move(document), std::move(clips), std::move(sources));
}

}  // namespace airlight::gltf
