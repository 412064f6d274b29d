#include "assets/gltf/claims.h"

#include <set>

#include "core/limits.h"

namespace airlight::gltf {
namespace {

class ClaimCounter {
public:
    explicit ClaimCounter(const tinygltf::Model& model) : model_(model) {
        for (const tinygltf::Buffer& buffer : model.buffers) allowance_ += buffer.data.size();
    }

    /// The other attributes and the morph targets must be as long as the positions, so they need no count of their own.
    void add(const tinygltf::Primitive& primitive) {
        const auto position = primitive.attributes.find("POSITION");
        if (position == primitive.attributes.end()) return;
        const tinygltf::Accessor& points = at(model_.accessors, position->second, "accessor");
        if (points.bufferView < 0 && !points.sparse.isSparse && primitive.targets.empty()) return;
        std::size_t corners = countOf(position->second);
        if (primitive.indices >= 0) corners = countOf(primitive.indices);
        const std::size_t each = primitive.mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1;
        limits::require(faces_ += corners / each, limits::meshElements, "faces");
        if (primitive.indices < 0) limits::require(vertices_ += corners, limits::meshElements, "vertices");
    }

    /// One that is damaged is only a warning, later.
    void add(const tinygltf::Animation& animation) {
        for (const tinygltf::AnimationChannel& channel : animation.channels) {
            if (channel.sampler < 0 || channel.sampler >= std::ssize(animation.samplers)) continue;
            const tinygltf::AnimationSampler& sampler = animation.samplers[channel.sampler];
            const std::size_t width = channel.target_path == "weights" ? 1 : 4;
            for (const auto& [accessor, numbers] :
                 {std::pair(sampler.input, std::size_t{1}), {sampler.output, width}}) {
                if (accessor < 0 || accessor >= std::ssize(model_.accessors)) continue;
                limits::require(keys_ += numbers * countOf(accessor), limits::meshElements, "numbers in animations");
            }
        }
    }

private:
    std::size_t countOf(int index) {
        const tinygltf::Accessor& accessor = at(model_.accessors, index, "accessor");
        limits::require(accessor.count, limits::meshElements, "elements in an accessor");
        if (accessor.bufferView < 0)
            limits::require(unstored_ += accessor.count, allowance_, "elements in sparse or empty accessors");
        return accessor.count;
    }

    const tinygltf::Model& model_;
    std::size_t allowance_ = 1'000'000;  ///< And one for each byte of data.
    std::size_t unstored_ = 0, faces_ = 0, vertices_ = 0, keys_ = 0;
};

}  // namespace

void checkClaims(const tinygltf::Model& model) {
    ClaimCounter counter(model);
    // Nodes share a mesh where they pose it alike.
    std::set<std::tuple<int, int, std::vector<double>>> posed;
    for (const tinygltf::Node& node : model.nodes) {
        if (node.mesh < 0 || !posed.emplace(node.mesh, node.skin, node.weights).second) continue;
        for (const tinygltf::Primitive& primitive : at(model.meshes, node.mesh, "mesh").primitives)
            counter.add(primitive);
    }
    for (const tinygltf::Animation& animation : model.animations) counter.add(animation);
}

}  // namespace airlight::gltf
