#include "sequence/light_layers.h"
#include <airlight/shots.h>
#include <algorithm>
#include "core/limits.h"

namespace airlight {

void addLightLayers(Picture& picture, const Scene& scene,
                    const std::function<Picture(const Scene&, int index)>& render) {
    std::vector<std::string> names = groupNamesOf(scene);
    if (names.empty()) return;
    limits::require(names.size(), limits::groups, "groups of lights");
    Scene mixed = scene;
    for (const std::string& name : std::span(names).subspan(scene.groups.size())) mixed.groups.push_back({name});
    mixed.exposure.ev100 = glm::clamp(picture.ev100 + scene.exposure.compensation, -30.0, 40.0);
    const std::vector<Group> groups = mixed.groups;
    names.emplace_back("rest");

    // A group that is far brighter than all else is as good as alone, whatever else there is that glows.
    constexpr double boost = 1e7;
    std::vector<float> sums(picture.radiance.size() / 4 * 3);
    for (std::size_t index = 0; index < names.size(); ++index) {
        const bool ofGroup = index < groups.size();
        const double gain = ofGroup ? glm::min(groups[index].gain, 1e5) : 0;
        for (std::size_t i = 0; i < groups.size(); ++i) mixed.groups[i].gain = i == index ? boost * gain : 0;
        LightLayer& layer = picture.lights.emplace_back(LightLayer{names[index], std::vector<float>(sums.size())});
        if (ofGroup && gain == 0) continue;
        const Picture part = render(mixed, static_cast<int>(index));
        const auto scale = static_cast<float>(ofGroup ? groups[index].gain / (boost * gain) : 1);
        for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += layer.radiance[i] = scale * part.radiance[i + (i / 3)];
    }
    // Each part has its own noise, so they share out the picture's light.
    for (std::size_t i = 0; i < sums.size(); ++i) {
        const float whole = picture.radiance[i + (i / 3)];
        for (LightLayer& layer : picture.lights)
            layer.radiance[i] = sums[i] > 0 ? layer.radiance[i] / sums[i] * whole : 0;
        if (!(sums[i] > 0)) picture.lights.back().radiance[i] = whole;
    }
}

}  // namespace airlight
