// What every engine's file holds, in the words of its dialect.
#include <fmt/core.h>

#include "core/color.h"
#include "export/dialect.h"
#include "scene/daylight.h"

namespace airlight::exporting {
namespace {

bool standsAsInItsFile(const Model& model) {
    return !model.units && !model.up && model.position == Vec3(0) && model.rotation == Vec3(0) &&
           model.scale == Vec3(1);
}

Dialect dialectOf(Engine engine) {
    return std::array{unrealDialect(), unityDialect(), godotDialect()}.at(static_cast<std::size_t>(engine));
}

void addLights(Json& settings, const Dialect& dialect, Translation& to) {
    const Illumination& lights = to.lighting.lights;
    for (const DirectionalLight& beam : lights.beams) {
        if (isBody(beam)) {
            settings[beam.role == SkyRole::Sun ? "sun" : "moon"] = dialect.beam(beam, to);
        } else {
            settings["directional lights"].push_back(dialect.beam(beam, to));
        }
    }
    for (std::size_t i = 0; i < lights.lamps.size(); ++i) {
        Json lamp{{"name", to.lighting.nameOfLamp(i)}};
        lamp.update(dialect.lamp(lights.lamps[i], to));
        settings["lamps"].push_back(lamp);
    }
}

}  // namespace

double Translation::clamped(double value, Vec2 range, std::string_view name) {
    const double held = glm::clamp(value, range.x, range.y);
    if (held != value) lost.push_back(fmt::format("{} would be {:.4g}, and is held at {:g}", name, value, held));
    return held;
}

Vec3 srgbOf(Vec3 linear) { return {srgbFromLinear(linear.r), srgbFromLinear(linear.g), srgbFromLinear(linear.b)}; }

double reachOf(const Light& lamp, const Appearance& appearance) {
    // Of display white, on white paper: a third of an 8-bit code.
    constexpr double faintest = 1e-4;
    const double visible = std::sqrt(largest(strengthOf(lamp)) * appearance.exposure() / (pi * faintest));
    return lamp.range.value_or(glm::clamp(visible, 1.0, 4096.0));
}

double volumetricDistanceOf(const NearestFog& fog) {
    return glm::clamp(depthAtVisibility / fog.extinction, 64.0, 1024.0);
}

std::string fileNameOf(Engine engine) { return fmt::format("{}.json", dialectOf(engine).name); }

void addEngine(Package& package, const Lighting& lighting, const Appearance& appearance, Engine engine) {
    const Dialect dialect = dialectOf(engine);
    Json settings{{"axes", dialect.axes}, {"ev100", appearance.ev100}};
    Translation to{lighting, appearance};
    Notes& lost = to.lost;
    addLights(settings, dialect, to);
    if (package.skyUnit > 0) {
        settings["sky"] = {{"file", relativeSkyFileName},
                           {"cd/m2 for a value of 1", package.skyUnit},
                           {"its centre, in degrees clockwise from glTF's -Z", northOf(lighting.scene)}};
        lost.emplace_back("which way the sky's picture faces: turn it until its glow lies behind the sun");
    }
    if (const std::optional<NearestFog> fog = nearestFogOf(lighting, lost)) {
        settings["fog"] = dialect.fog(*fog, to);
        lost.emplace_back("light that scatters more than once in volumetric fog");
    }
    if (dialect.addRest != nullptr) dialect.addRest(settings, package.skyUnit, to);
    if (lighting.scene.sky.model == SkyModel::Atmosphere) lost.emplace_back("the air's haze on far surfaces");
    if (!lighting.scene.exposure.ev100) lost.emplace_back("automatic exposure: ev100 is what this view meters");
    for (const Model& model : lighting.scene.models) {
        if (!model.hidden && !standsAsInItsFile(model)) {
            lost.push_back(fmt::format("the units, up axis, scale and place that the scene gives {}: give it the same",
                                       model.file.filename().string()));
        }
    }
    lost.emplace_back("the tone map, white balance and bloom");
    settings["not carried over"] = lost;
    package.add(fileNameOf(engine), settings);
    for (const std::string& note : lost) package.notCarriedOver.push_back(fmt::format("{}: {}", dialect.name, note));
}

}  // namespace airlight::exporting
