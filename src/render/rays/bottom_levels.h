// A bottom-level acceleration structure for each group of meshes, and a few for the terrain, kept for as long as they
// are used.
#pragma once

#include "gpu/acceleration.h"
#include "render/geometry/mesh_store.h"

namespace airlight {

/// A mesh, and where it lies on the device and in its structure.
struct StoredMesh {
    std::shared_ptr<const Mesh> mesh;
    MeshStore::Page page;
    MeshStore::Place place;
    gpu::Rows transform;

    struct Addresses {
        VkDeviceAddress positions, attributes, indices;
    };

    /// Of the cluster's full surface, once the page has been uploaded.
    Addresses addressesOf(const gpu::Device& device, const Cluster& cluster) const;
};

/// The geometries of its structure are all their clusters, in order.
using MeshGroup = std::vector<StoredMesh>;

class BottomLevels {
public:
    /// Some rows of the terrain's cells, about its centre.
    struct Band {
        int firstRow = 0;
        gpu::StructureBuilder::Structure structure;
    };

    /// Builds what is new, and retires the rest. Returns whether it built any.
    bool update(gpu::Recorder& recorder, gpu::StructureBuilder& builder, const std::vector<MeshGroup>& groups,
                const std::optional<PlacedTerrain>& terrain);

    /// By its place in the last update().
    VkDeviceAddress addressOf(std::size_t group) const { return groups_.at(group)->address; }

    const std::vector<Band>& terrain() const { return bands_; }
    static int bandCountOf(const HeightField& field);

private:
    using Key = std::vector<std::pair<std::shared_ptr<const Mesh>, gpu::Rows>>;

    bool updateGroups(gpu::Recorder& recorder, gpu::StructureBuilder& builder, const std::vector<MeshGroup>& groups);
    void buildTerrain(gpu::Recorder& recorder, gpu::StructureBuilder& builder);

    std::map<Key, gpu::StructureBuilder::Structure> built_;
    std::vector<gpu::StructureBuilder::Structure> groups_;
    std::shared_ptr<const HeightField> field_;
    Vec3 terrainSize_{0};
    std::vector<Band> bands_;
};

}  // namespace airlight
