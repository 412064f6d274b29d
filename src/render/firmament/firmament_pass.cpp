#include "render/firmament/firmament_pass.h"

#include <cmath>

#include "scene/firmament.h"
#include "shaders/specks_comp.h"

namespace airlight {

void FirmamentPass::record(const Frame& frame, const gpu::Binding& distances, const gpu::Image& surfaces) {
    const Setting& setting = frame.setting;
    if (frame.sample == 0) {
        std::vector<Speck> specks = specksOf(setting.firmament, setting.viewpoint, setting.size);
        any_ = !specks.empty();
        const int side = 32 * static_cast<int>(std::ceil(std::sqrt(specks.size()) / 32));
        specks.resize(static_cast<std::size_t>(side) * side,
                      {glm::vec3(0), static_cast<std::uint32_t>(setting.size.width * setting.size.height)});
        if (any_) {
            frame.recorder.fill(specks_, {.width = side, .height = side, .format = VK_FORMAT_R32G32B32A32_UINT},
                                specks);
        }
    }
    if (!any_) return;
    frame.recorder.label("stars");
    frame.compute(shaders::specks_comp,
                  {distances, gpu::target(0, surfaces), gpu::sampled(1, specks_, gpu::unfiltered)},
                  gpu::threadsFor(specks_));
}

}  // namespace airlight
