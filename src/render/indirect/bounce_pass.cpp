#include "render/indirect/bounce_pass.h"

#include "shaders/blend_probes_comp.h"
#include "shaders/fog_bounce_comp.h"
#include "shaders/gather_comp.h"
#include "shaders/relay_comp.h"
#include "shaders/site_lamps_comp.h"
#include "shaders/site_light_comp.h"
#include "shaders/surface_lookup_comp.h"

namespace airlight {

using namespace gpu;
using namespace shared;

namespace {

ImageSpec words(int width, int height, int layers) { return {width, height, layers, ImageShape::Array, VK_FORMAT_R32G32B32A32_UINT}; }

Binding table(int slot, const Image& image) { return sampled(slot, image, unfiltered); }

}  // namespace

void BouncePass::record(const Frame& frame, const std::shared_ptr<const Stage>& stage, const Bindings& light,
                        const Image& surround, const Bindings& gbuffer) {
    const Setting& setting = frame.setting;
    Recorder& recorder = frame.recorder;
    if (setting.features.probes == 0) {
        // Shaders still name these.
        recorder.ensure(noCells_, words(1, 1, 1));
        recorder.ensure(lookups_, words(1, 1, 2));
        if (!probes_.exists()) recorder.ensure(probes_, {.shape = ImageShape::Array});
        cells_ = &noCells_;
        data_ = recorder.upload(WebData{});
        return;
    }
    recorder.label("bounce");
    WebStore& web = webs_.at(static_cast<std::size_t>(setting.quality));
    if (!traced_ || traced_->stage != stage) traced_ = std::make_shared<TracedStage>(stage);
    if (frame.sample == 0 && web.update(frame, traced_)) lampInputs_ = {};
    cells_ = &web.cells;
    data_ = recorder.upload(WebData{setting.relative(web.region().corner), static_cast<float>(web.region().side)});
    if (frame.sample == 0) {
        const bool newLamps = lampInputs_.changedTo({setting.lamps, setting.fogs, setting.quality});
        if (newLamps) {
            recorder.ensure(fromLamps_, words(tableWidth, web.sites.spec().height, 1));
            frame.compute(shaders::site_lamps_comp,
                          light + Bindings{storage(webSlot, data_), table(0, web.sites), target(1, fromLamps_)}, threadsFor(fromLamps_));
        }
        if (skyInputs_.changedTo({setting.beams, setting.sky, setting.panorama}) || newLamps) {
            web.shadow(frame);
            lightSites(frame, web, light, surround);
            lightProbes(frame, web);
        }
    }
    recorder.label("bounce lookup");
    const auto blocks = [](int pixels) { return (pixels + gatherStride - 1) / gatherStride; };
    recorder.ensure(lookups_, words(blocks(setting.size.width), blocks(setting.size.height), 2));
    frame.compute(shaders::surface_lookup_comp, light + gbuffer + bindings() + Bindings{target(0, lookups_)}, threadsFor(lookups_));
}

void BouncePass::lightSites(const Frame& frame, const WebStore& web, const Bindings& light, const Image& surround) {
    Recorder& recorder = frame.recorder;
    recorder.ensure(glows_, fromLamps_.spec());
    recorder.ensure(spareGlows_, fromLamps_.spec());
    const Bindings sites{storage(webSlot, data_), table(0, web.sites)};
    frame.compute(shaders::site_light_comp,
                  light + sites + Bindings{target(1, glows_), table(2, fromLamps_), table(3, web.unshadowed), sampled(4, surround)}, threadsFor(glows_));
    // The shortest links come last, where they average the noise of the others.
    for (int power = web.siteLinks.spec().depth / (linksPerSite / 2); power-- > 0;) {
        std::swap(glows_, spareGlows_);
        frame.compute(shaders::relay_comp,
                      sites + Bindings{target(1, glows_), table(2, spareGlows_), table(3, web.siteLinks), storage(4, recorder.upload(power))},
                      threadsFor(glows_));
    }
}

void BouncePass::lightProbes(const Frame& frame, const WebStore& web) {
    const ImageSpec spec{tableWidth, web.emitted.spec().height, harmonicCount, ImageShape::Array};
    frame.recorder.ensure(probes_, spec);
    frame.recorder.ensure(spareProbes_, spec);
    frame.compute(shaders::gather_comp, {table(0, web.emitted), target(1, probes_), table(2, glows_), table(3, web.probeLinks)}, threadsFor(probes_));
    for (int round = 0; round < (getenv("BL") ? atoi(getenv("BL")) : 1); ++round) {
        std::swap(probes_, spareProbes_);
        frame.compute(shaders::blend_probes_comp, {table(0, spareProbes_), target(1, probes_), table(2, web.neighbours)},
                      {spec.width, spec.height, spec.depth});
    }
}

Bindings BouncePass::probes() const { return {storage(webSlot, data_), table(cellsSlot, *cells_), table(probesSlot, probes_)}; }

Bindings BouncePass::bindings() const { return probes() + Bindings{table(lookupsSlot, lookups_)}; }

std::optional<FogPass::Addition> BouncePass::fogLight(const Frame& frame) const {
    if (frame.setting.features.probes == 0) return std::nullopt;
    return FogPass::Addition{"bounce in fog", &shaders::fog_bounce_comp, probes()};
}

}  // namespace airlight
