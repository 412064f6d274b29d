// Meshes on the device. Those that arrive together share a page, so a new one moves no other.
#pragma once

#include "assets/flat_scene.h"
#include "gpu/graph.h"

namespace airlight {

class MeshStore {
public:
    struct Page {
        gpu::BufferId positions, attributes, indices;
    };

    struct Place {
        std::size_t page = 0;
        std::uint32_t firstVertex = 0, firstIndex = 0;
    };

    /// Uploads what is new, and frees the pages that the flat scene no longer uses.
    void update(gpu::Graph& graph, const FlatScene& flatScene);

    const Place& placeOf(const std::shared_ptr<const Mesh>& mesh) const { return places_.at(mesh); }
    const Page& page(std::size_t index) const { return pages_[index]; }

private:
    void addPage(gpu::Graph& graph, const std::vector<std::shared_ptr<const Mesh>>& meshes);

    std::map<std::shared_ptr<const Mesh>, Place> places_;
    std::vector<Page> pages_;  ///< A free one has no buffers.
};

}  // namespace airlight
