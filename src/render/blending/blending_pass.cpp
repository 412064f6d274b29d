#include "render/blending/blending_pass.h"

#include <cstring>

#include "render/fog/bundles.h"
#include "shaders/add_layer_comp.h"
#include "shaders/find_tiles_comp.h"

namespace airlight {

using namespace gpu;
using namespace shared;

namespace {

constexpr std::array layersByQuality{3, 8, 16};

}  // namespace

/// After the first sample, two more than the last one found.
int BlendingPass::layersToPeel(const Frame& frame) const {
    const int most = layersByQuality.at(static_cast<std::size_t>(frame.setting.quality));
    if (frame.sample == 0) return most;
    std::array<int, layersByQuality.back()> counts{};
    std::memcpy(counts.data(), tileCounts_.data(), sizeof(counts));
    const auto found = std::find(counts.begin(), counts.begin() + peeled_, 0) - counts.begin();
    return std::min(static_cast<int>(found) + 2, most);
}

void BlendingPass::clearTiles(const Frame& frame, Peel peel) {
    const Tiles tiles(frame.setting.size);
    const int count = tiles.count.x * tiles.count.y;
    const LayerData header{tiles.side / 8, tiles.side / 8, 0,    peel.layer, peel.stochastic ? 1 : 0,
                           tiles.side,     tiles.count.x,  count};
    std::vector<int> words((sizeof(header) / sizeof(int)) + (2 * count));
    std::memcpy(words.data(), &header, sizeof(header));
    frame.recorder.store(tiles_, frame.recorder.upload(words));
}

void BlendingPass::record(const Frame& frame, const Rasteriser& rasteriser, const ShadingPass& shading,
                          const Inputs& inputs, const Binding& opaqueDistances, std::size_t mostLayers) {
    Recorder& recorder = frame.recorder;
    const bool needed = frame.setting.features.film != 0;
    const auto [width, height] = needed ? frame.setting.size : Size{1, 1};
    recorder.ensure(film_, {width, height, 2, ImageShape::Array});
    if (!needed) return;
    recorder.label("blended surfaces");
    recorder.ensure(light_, {width, height});
    recorder.ensure(passing_, {width, height, 1, ImageShape::Array});
    if (tileCounts_.size() == 0)
        tileCounts_ = Buffer(recorder.device, layersByQuality.back() * sizeof(int), Memory::Readback);

    peeled_ = static_cast<int>(std::clamp<std::size_t>(mostLayers, 1, layersToPeel(frame)));
    for (int layer = 0; layer < peeled_; ++layer) {
        const Peel peel{layer, layer + 1 == peeled_ && std::cmp_less(peeled_, mostLayers)};
        gbuffer_.record(frame, rasteriser, peel);
        clearTiles(frame, peel);
        const Binding tiles = storage(layerTilesSlot, tiles_.range());
        frame.compute(shaders::find_tiles_comp,
                      {opaqueDistances, tiles, target(0, gbuffer_.distanceImage()), target(1, film_)}, frame.pixels());
        recorder.copy({tiles_.range().buffer, offsetof(LayerData, tileCount), sizeof(int)},
                      BufferRange{tileCounts_.range().buffer, layer * sizeof(int)});

        const Bindings ofLayer = inputs.light + Bindings{gbuffer_.distances()};
        shading.recordLayer(frame, ofLayer + inputs.indirect + Bindings{gbuffer_.texels()}, tiles_.range(), light_,
                            passing_);
        recorder.dispatch(shaders::add_layer_comp, frame.setting.features.constants(),
                          ofLayer + inputs.fog +
                              Bindings{frame.view, tiles, sampled(0, light_, unfiltered),
                                       sampled(1, passing_, unfiltered), target(2, film_)},
                          tiles_.range());
    }
}

}  // namespace airlight
