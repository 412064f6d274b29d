#include "render/geometry/compute_raster.h"
#include <fmt/format.h>
#include <bit>
#include "render/context/pass_context.h"
#include "render/geometry/image_array.h"
#include "shaders/raster_bands_comp.h"
#include "shaders/raster_clear_comp.h"
#include "shaders/raster_depths_comp.h"
#include "shaders/raster_texels_comp.h"
#include "shaders/raster_triangles_comp.h"

namespace airlight {

using namespace gpu;
using namespace shared;

namespace {

constexpr std::size_t mostRasterPieces = std::size_t{1} << (32 - triangleBits), mostRuns = 4'000'000;
constexpr int mostBands = 1 << 21;

/// Enough to fill a large GPU. They share the work by striding.
constexpr std::size_t stridingThreads = 1 << 19;

RasterSurfaceData rasterSurfaceOf(const Surface& surface, const TextureStore& textures, ImageArray& images) {
    const SurfaceTraits traits(surface);
    const auto bitIf = [](bool holds, int pass) { return holds ? 1 << pass : 0; };
    const int solidPasses = bitIf(true, opaquePass) | bitIf(traits.castsShadows && !traits.bends, shadowPass);
    RasterSurfaceData data{
        .passes = (traits.solidParts ? solidPasses : 0) | bitIf(traits.blended, blendedPass),
        .passesWithHoles = (traits.masked || traits.blended ? solidPasses : 0) | bitIf(traits.masked, blendedPass),
        .culledSide = traits.cull == Cull::None ? 0 : (traits.cull == Cull::Back ? -1 : 1),
        .winding = traits.clockwise ? -1 : 1,
        .hasMipLevels = surface.textures[BaseColorMap].sampling.mipmaps ? 1 : 0};
    for (int slot = 0; slot < textureCount; ++slot) {
        const Texture& texture = surface.textures.at(slot);
        data.images[slot] =
            texture.bitmap ? images.indexOf(textures.imageOf(surface, slot), samplingOf(texture.sampling)) : -1;
    }
    return data;
}

}  // namespace

ComputeRaster::ComputeRaster(const Device& device)
    : mostImages_(std::min(device.properties.limits.maxPerStageDescriptorSamplers,
                           device.properties.limits.maxPerStageDescriptorSampledImages) -
                  1) {}

void ComputeRaster::updatePieces(Graph& graph, const DrawList& list, const MeshStore& meshes) {
    pieces_ = {};
    takesPieces_ = list.hasOnlyFaces && list.pieces.size() < mostRasterPieces;
    std::vector<std::uint32_t> runs;
    for (std::size_t piece = 0; takesPieces_ && piece < list.pieces.size(); ++piece) {
        const int triangles = list.levels[list.clusters[list.pieces[piece].y].firstLevel].indexCount / 3;
        for (int first = 0; first < triangles; first += trianglesPerRun)
            runs.push_back((piece << triangleBits) + first);
        takesPieces_ = triangles <= 1 << triangleBits && runs.size() <= mostRuns;
    }
    if (!takesPieces_) return;
    runCount_ = static_cast<int>(runs.size());

    // Shaders read the pages by their addresses, and wait for them through this pass.
    const BufferId table = graph.buffer("raster pages", list.pages.size() * sizeof(RasterPageData));
    Accesses accesses{.writes = {table}};
    std::map<std::size_t, MeshStore::Page> used;
    for (const std::size_t index : list.pages) {
        const MeshStore::Page& page = meshes.page(index);
        if (used.try_emplace(index, page).second)
            accesses.reads.insert(accesses.reads.end(), {page.positions, page.attributes, page.indices});
    }
    graph.add(accesses, uniqueVersion(), [table, used, pages = list.pages](Recorder& recorder) {
        const auto words = [&](const BufferId& buffer) {
            return std::bit_cast<glm::ivec2>(addressOf(recorder.device, buffer.range()));
        };
        std::map<std::size_t, RasterPageData> addresses;
        for (const auto& [index, page] : used)
            addresses[index] = {words(page.positions), words(page.attributes), words(page.indices)};
        std::vector<RasterPageData> rows;
        for (const std::size_t index : pages) rows.push_back(addresses.at(index));
        if (!rows.empty()) recorder.copy(recorder.uploadBytes(std::as_bytes(std::span(rows))), table.range());
    });
    graph.require(table);
    pieces_ = {storage(rasterPagesSlot, table), storage(1, graph.keptBuffer("raster runs", blobOf(runs)))};
}

void ComputeRaster::updateSurfaces(Graph& graph, const FlatScene& flatScene, const TextureStore& textures) {
    ImageArray images(rasterImagesSlot);
    std::vector<RasterSurfaceData> rows;
    std::array<std::vector<TexturingData>, 2> texturings;
    passesWithHoles_ = 0;
    for (const Surface& surface : flatScene.surfaces) {
        rows.push_back(rasterSurfaceOf(surface, textures, images));
        passesWithHoles_ |= rows.back().passes & rows.back().passesWithHoles;
        for (const bool blended : {false, true})
            texturings.at(blended ? 1 : 0).push_back(texturingOf(surface, {.blended = blended}));
    }
    surfaces_ = std::move(images).padded(graph.blank());
    takesSurfaces_ = surfaces_.size() <= mostImages_;
    surfaces_.push_back(storage(rasterSurfacesSlot, graph.keptBuffer("raster surfaces", blobOf(rows))));
    for (std::size_t i = 0; i < texturings.size(); ++i)
        texturings_.at(i) = graph.keptBuffer(fmt::format("raster texturing {}", i), blobOf(texturings.at(i)));
}

Args ComputeRaster::addKeys(Graph& graph, const RasterJob& job) const {
    const std::size_t pixels = std::size_t{1} * job.size.width * job.size.height;
    const BufferId keys = graph.buffer(fmt::format("raster keys {}", pixels), pixels * sizeof(std::uint64_t));
    const Args args =
        job.args + pieces_ + surfaces_ +
        Args{storage(rasterKeysSlot, keys),
             storage(rasterBandsSlot, graph.buffer("raster bands", (1 + mostBands) * sizeof(glm::uvec2))),
             storage(rasterTexturingSlot, texturings_.at(job.pass == blendedPass ? 1 : 0)),
             data(rasterTargetSlot, RasterTargetData{{job.size.width, job.size.height}, runCount_, mostBands}),
             constant(kRasterPass, job.pass),
             constant(kCutout, (passesWithHoles_ & (1 << job.pass)) != 0)};
    const Threads striding = linearThreads(std::min(pixels, stridingThreads));
    graph.compute(shaders::raster_clear_comp, args, striding);
    graph.compute(shaders::raster_triangles_comp, args, linearThreads(std::size_t{trianglesPerRun} * runCount_));
    graph.compute(shaders::raster_bands_comp, args, striding);
    return args;
}

void ComputeRaster::addTexels(Graph& graph, const RasterJob& job, const ImageId& depth, const ImageId& texels,
                              const ImageId& instanceIds) const {
    graph.compute(shaders::raster_texels_comp,
                  addKeys(graph, job) + Args{target(1, depth), target(2, texels), target(3, instanceIds)},
                  {job.size.width, job.size.height});
}

ImageSpec ComputeRaster::shadowMapsSpec(int side, int layers) {
    return {side, side, layers, ImageShape::Array, VK_FORMAT_R32_SFLOAT, VK_IMAGE_USAGE_STORAGE_BIT, 1, VK_TRUE};
}

void ComputeRaster::addShadowMap(Graph& graph, const RasterJob& job, const ImageId& map) const {
    graph.compute(shaders::raster_depths_comp, addKeys(graph, job) + Args{target(1, map), data(2, map.layer)},
                  threadsFor(map.spec()));
}

}  // namespace airlight
