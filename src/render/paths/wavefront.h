// Traces paths in waves. Each round of a wave traces all its rays, shades what they found, and queues the next.
#pragma once

#include "render/lights/lamps.h"
#include "render/paths/path_data.h"
#include "render/rays/ray_tracer.h"

namespace airlight {

/// What all paths of a frame share.
struct PathInputs {
    const RayTracer& tracer;
    gpu::Args args;  ///< The medium, the shadow maps, the cache, the materials, the G-buffer, all lamps and their tree.
    gpu::ImageId surround;
    PathBudget budget{};
    int terrainId = -1, waterMaterial = 0;
    bool lowHaze = false;
    std::vector<shared::PunctualLightData> lamps{};
};

/// Blocks of pixels that each start some paths from one of their pixels.
struct PathGrid {
    PathGrid(const PassContext& context, const PathInputs& scene, int blockSide, int pathsPerBlock, int turn);

    shared::WaveData data{};
};

class Wave {
public:
    /// Sharp paths go on through mirrors and glass alone. Those that start through glass do so even without bounced
    /// light.
    enum class Kind : std::uint8_t { Gathering, Sharp, Refracting };

    /// Calls `declare` for each wave that the grid needs. The last takes on the paths of `riders` too, if it has room,
    /// as a wave's cost on a GPU lies more in its rounds than in its paths.
    static void forEach(const PassContext& context, const PathInputs& scene, const PathGrid& grid,
                        const std::function<void(Wave&)>& declare, const PathGrid* riders = nullptr);

    /// The same wave as its riders see it, if it has any.
    std::optional<Wave> riders() const;

    /// For the passes that start and end it, with sendPath() bound to the first queue.
    gpu::Args args() const { return argsFor(0, 0); }

    /// Traces what was started, for at most so many segments.
    void trace(Kind kind, int segments) const;

    /// The same, with the shadow rays of paths that are not in a queue: one set for each path of the wave. Gives their
    /// visibilities. With no segments, it traces only those.
    gpu::BufferId traceWithFirstShadows(int segments) const;

    /// Of `bytes` for each path that a wave can hold.
    gpu::BufferId buffer(const char* name, std::size_t bytes, gpu::Memory memory = gpu::Memory::Device) const;

    int blockCount() const { return data_.blockCount; }
    int pathCount() const { return data_.blockCount * data_.pathsPerBlock; }

private:
    Wave(const PassContext& context, const PathInputs& scene, const shared::WaveData& data,
         std::optional<shared::WaveData> riders);

    RayBatch batchOf(int segment, bool sharp) const;
    void traceOn(Kind kind, int segments) const;

    gpu::Args argsFor(int segment, int lastSegment) const;

    const PassContext& context_;
    const PathInputs& scene_;
    shared::WaveData data_;
    std::optional<shared::WaveData> riders_;
    int allPaths_;
    gpu::BufferId queues_, hits_, shadowRays_, visibilities_;
    std::array<gpu::BufferId, 2> rays_, paths_;
    gpu::Args fixed_;
};

}  // namespace airlight
