// A bottom-level acceleration structure for each mesh, and a few for the terrain, kept for as long as they are used.
#pragma once

#include "gpu/acceleration.h"
#include "render/geometry/mesh_store.h"

namespace airlight {

/// A mesh, and where it lies on the device.
struct StoredMesh {
    std::shared_ptr<const Mesh> mesh;
    MeshStore::Page page;
    MeshStore::Place place;

    struct Addresses {
        VkDeviceAddress positions, attributes, indices;
    };

    /// Of the cluster's full surface, once the page has been uploaded.
    Addresses addressesOf(const gpu::Device& device, const Cluster& cluster) const;
};

/// A mesh's structure lies about this point of it, so that rays stay precise in one that is far from its own origin.
inline glm::vec3 pivotOf(const Mesh& mesh) { return mesh.bounds.centre(); }

class BottomLevels {
public:
    /// Some rows of the terrain's cells, about its centre.
    struct Band {
        int firstRow = 0;
        gpu::StructureBuilder::Structure structure;
    };

    /// Builds what is new, and retires the rest. Returns whether it built any.
    bool update(gpu::Recorder& recorder, gpu::StructureBuilder& builder, const std::vector<StoredMesh>& meshes,
                const std::optional<PlacedTerrain>& terrain);

    /// Its geometries are the mesh's clusters.
    VkDeviceAddress addressOf(const std::shared_ptr<const Mesh>& mesh) const { return meshes_.at(mesh)->address; }

    const std::vector<Band>& terrain() const { return bands_; }
    static int bandCountOf(const HeightField& field);

private:
    bool updateMeshes(gpu::Recorder& recorder, gpu::StructureBuilder& builder, const std::vector<StoredMesh>& meshes);
    void buildTerrain(gpu::Recorder& recorder, gpu::StructureBuilder& builder);

    std::map<std::shared_ptr<const Mesh>, gpu::StructureBuilder::Structure> meshes_;
    std::shared_ptr<const HeightField> field_;
    Vec3 terrainSize_{0};
    std::vector<Band> bands_;
};

}  // namespace airlight
