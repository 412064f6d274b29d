#include "document/lamp_shelf.h"
#include <airlight/lights.h>
#include "document/scene_edits.h"

namespace airlight::editor {

std::string describe(Fitting fitting) {
    constexpr std::array texts{"800 lm, 2700 K: as a 60 W bulb", "600 lm, 3000 K, in a beam 60° wide",
                               "3600 lm, 4000 K, 0.6 m square", "9000 lm, 3000 K, 7 m over the ground"};
    return texts.at(static_cast<std::size_t>(fitting));
}

Light lampOn(Fitting fitting, const LoadedScene::Hit& surface) {
    const Vec3 normal = surface.normal;
    const bool onFloor = normal.y > 0.7;
    const auto off = [&](double metres) { return tidy(surface.point + normal * metres, 1); };
    // A spot's lumens are those of its peak all round, so a beam's own flux is given as candela.
    const auto spot = [](double lumens, double inner, double outer, double kelvin) {
        const Vec2 cosines = glm::cos(glm::radians(Vec2(inner, outer)));
        const double solidAngle = 2 * pi * (1 - cosines.x + ((cosines.x - cosines.y) / 3));
        return Light{.kind = LightKind::Spot,
                     .intensity = std::round(lumens / solidAngle),
                     .temperature = kelvin,
                     .radius = 0.03,
                     .innerAngle = inner,
                     .outerAngle = outer};
    };
    Light light;
    switch (fitting) {
        case Fitting::Bulb:
            // It hangs from a ceiling, stands on a table, or is on a bracket.
            light = {.position = off(std::abs(normal.y) > 0.7 ? 0.4 : 0.2),
                     .lumens = 800,
                     .temperature = 2700,
                     .radius = 0.03};
            break;
        case Fitting::Downlight:
            light = spot(600, 24, 40, 3000);
            light.position = off(std::abs(normal.y) > 0.7 ? 0.04 : 0.15);
            light.direction = {0, onFloor ? 1 : -1, 0};
            break;
        case Fitting::Panel:
            light = {.kind = LightKind::Rect,
                     .position = off(0.02),
                     .direction = tidy(normal, 0.01),
                     .lumens = 3600,
                     .temperature = 4000,
                     .size = Vec2(0.6)};
            break;
        case Fitting::StreetLamp:
            light = spot(9000, 50, 78, 3000);
            light.position = off(onFloor ? 7 : 0.8);
            light.radius = 0.12;
            break;
    }
    return light;
}

}  // namespace airlight::editor
