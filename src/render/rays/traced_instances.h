// What of a flat scene the device's rays can meet, as the entries of a top-level structure.
#pragma once

#include "assets/flat_scene.h"
#include "render/rays/bottom_levels.h"

namespace airlight {

struct TracedInstances {
    TracedInstances(std::shared_ptr<const FlatScene> of, const MeshStore& store);

    /// One instance, or those of a model that rays treat alike.
    struct Entry {
        std::size_t group = 0;
        std::size_t firstMember = 0;  ///< It has one for each mesh of its group.
        int mask = 0;
        bool opaque = false;
        std::optional<std::size_t> object{};  ///< Unset for an instance alone.
        /// Of the mesh or the model. Its structure lies about it, so that rays stay precise far from their origin.
        Vec3 pivot{0};
    };

    /// From `origin`, where `places` has it. Only today's meshes can be traced, so what has others there stays put.
    glm::dmat4 transformOf(const Entry& entry, const FlatScene& places) const;

    std::shared_ptr<const FlatScene> flatScene;
    Vec3 origin;  ///< Of the top level.
    std::vector<Entry> entries;
    std::vector<const Instance*> members;
    std::vector<MeshGroup> groups;
    std::vector<int> firstClusters{0};  ///< Of each group; and last, how many there are.
    std::optional<PlacedTerrain> terrain;
    int masks = 0;

private:
    std::size_t addGroup(MeshGroup group);
    void addInstance(const Instance& instance, const MeshStore& store);
    void addModel(std::size_t object, std::span<const Instance> instances, const MeshStore& store);

    std::map<const Mesh*, std::size_t> loneGroups_;
};

gpu::Rows rowsOf(const glm::dmat4& transform);

}  // namespace airlight
