#include "render/transparency/transparency_pass.h"

#include <algorithm>
#include <cstring>

#include "render/fog/bundles.h"
#include "shaders/add_layer_comp.h"
#include "shaders/find_tiles_comp.h"

namespace airlight {

using namespace gpu;
using namespace shared;

namespace {

BufferId addEmptyTileList(const PassContext& context, const Peel& peel) {
    const Tiles tiles(context.params.size);
    const int count = tiles.count.x * tiles.count.y;
    const LayerData header{tiles.side / 8, tiles.side / 8, 0,    peel.layer, peel.stochastic ? 1 : 0,
                           tiles.side,     tiles.count.x,  count};
    std::vector<int> words((sizeof(header) / sizeof(int)) + (2 * count));
    std::memcpy(words.data(), &header, sizeof(header));
    const BufferId list = context.graph.buffer("layer tiles", std::span(words).size_bytes());
    context.graph.upload(list, blobOf(words));
    return list;
}

}  // namespace

/// Two more than were found.
std::size_t Transparency::layersNeeded() const {
    const std::span counts = tileCounts.mapped<int>().first(peeled);
    return static_cast<std::size_t>(std::ranges::find(counts, 0) - counts.begin()) + 2;
}

Transparency addTransparency(const PassContext& context, const GpuScene& scene, const FogMedium& medium,
                             const Args& inputs, std::size_t mostLayers, std::size_t peeled,
                             const std::function<Args(const Args&)>& reflect) {
    Graph& graph = context.graph;
    if (!scene.hasBlendedSurfaces()) return {{texels(transparencySlot, graph.blank(ImageShape::Array))}};
    graph.label("blended surfaces");
    const auto [width, height] = context.params.size;
    const std::size_t affordable = context.params.quality.transparentLayers;
    const ImageId sum = graph.image("transparent layers", {width, height, 2, ImageShape::Array});
    const ImageId light = graph.image("layer light", {width, height});
    const ImageId passing = graph.image("layer passing", {width, height, 1, ImageShape::Array});
    const Transparency result{{texels(transparencySlot, sum), constant(kTransparency, true)},
                              graph.buffer("layer tile counts", affordable * sizeof(int), Memory::Readback),
                              static_cast<int>(std::clamp<std::size_t>(std::min(mostLayers, peeled), 1, affordable))};
    ImageId depthBefore = graph.blank(ImageShape::Flat, depthFormat);
    Args reflections;
    for (int layer = 0; layer < result.peeled; ++layer) {
        const Peel peel{layer, layer + 1 == result.peeled && std::cmp_less(result.peeled, mostLayers), depthBefore};
        const GBuffer gbuffer = addGBuffer(context, scene, peel);
        depthBefore = gbuffer.depth;
        const BufferId tiles = addEmptyTileList(context, peel);
        const Args listed = inputs + Args{storage(layerTilesSlot, tiles)};
        context.compute(shaders::find_tiles_comp, listed + Args{target(0, gbuffer.distances), target(1, sum)},
                        context.pixels());
        graph.copy(tiles, result.tileCounts, {offsetof(LayerData, tileCount), layer * sizeof(int), sizeof(int)});
        if (layer == 0) reflections = reflect(gbuffer.args());
        graph.label("blended surfaces");
        addLayerShading(context, medium, inputs + gbuffer.args() + reflections, tiles, light, passing);
        graph.compute(
            shaders::add_layer_comp,
            context.view + listed + gbuffer.args() + Args{texels(0, light), texels(1, passing), target(2, sum)}, tiles);
    }
    graph.require(result.tileCounts);
    return result;
}

}  // namespace airlight
