#include "render/geometry/mesh_store.h"

#include <fmt/format.h>

#include <algorithm>

namespace airlight {
namespace {

/// Unless one mesh has more. Small pages keep staging memory small, and are freed sooner.
constexpr std::size_t mostPageVertices = std::size_t{1} << 19U;

}  // namespace

void MeshStore::update(gpu::Graph& graph, const FlatScene& flatScene) {
    decltype(places_) previous = std::exchange(places_, {});
    // Posed meshes change at every frame, so they keep to pages of their own.
    std::array<std::vector<std::shared_ptr<const Mesh>>, 2> arrivals;
    std::vector<bool> used(pages_.size());
    for (const auto& object : flatScene.objects) {
        for (const Instance& instance : object->instances) {
            if (places_.contains(instance.mesh)) continue;
            if (auto kept = previous.extract(instance.mesh)) {
                used[kept.mapped().page] = true;
                places_.insert(std::move(kept));
            } else {
                places_[instance.mesh] = {};
                arrivals.at(object->animated ? 1 : 0).push_back(instance.mesh);
            }
        }
    }
    for (std::size_t i = 0; i < used.size(); ++i) {
        if (!used[i]) pages_[i] = {};
    }
    for (const auto& meshes : arrivals) {
        for (auto first = meshes.begin(); first != meshes.end();) {
            std::size_t vertices = (*first)->positions.size();
            const auto end = std::find_if(first + 1, meshes.end(), [&](const auto& mesh) {
                return (vertices += mesh->positions.size()) > mostPageVertices;
            });
            addPage(graph, {first, end});
            first = end;
        }
    }
}

void MeshStore::addPage(gpu::Graph& graph, const std::vector<std::shared_ptr<const Mesh>>& meshes) {
    const auto isFree = [](const Page& page) { return !page.positions; };
    Place end{static_cast<std::size_t>(std::ranges::find_if(pages_, isFree) - pages_.begin())};
    for (const auto& mesh : meshes) {
        places_[mesh] = end;
        end.firstVertex += mesh->positions.size();
        end.firstIndex += mesh->indices.size();
    }
    const auto pack = [&]<class T>(const char* name, std::vector<T> Mesh::* values, std::size_t count) {
        gpu::BufferId buffer = graph.buffer(fmt::format("mesh {} {}", name, end.page), count * sizeof(T));
        graph.upload(buffer, gpu::uniqueVersion(), count * sizeof(T), [meshes, values](std::span<std::byte> bytes) {
            auto to = bytes.begin();
            for (const auto& mesh : meshes) to = std::ranges::copy(std::as_bytes(std::span((*mesh).*values)), to).out;
        });
        graph.require(buffer);
        return buffer;
    };
    pages_.resize(std::max(pages_.size(), end.page + 1));
    pages_[end.page] = {pack("positions", &Mesh::positions, end.firstVertex),
                        pack("attributes", &Mesh::attributes, end.firstVertex),
                        pack("indices", &Mesh::indices, end.firstIndex)};
}

}  // namespace airlight
