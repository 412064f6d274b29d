// Each engine's axes are those into which its own glTF importer puts the models. docs/export.md has the sources.
#include <fmt/core.h>

#include "core/color.h"
#include "export/nearest_fog.h"
#include "scene/daylight.h"

namespace airlight::exporting {
namespace {

using std::numbers::ln2;
using Notes = std::vector<std::string>;

constexpr double discDegrees = 2 * bodyAngularRadius * 180 / pi;

/// All three take a light's colour in sRGB, and multiply it by the intensity.
struct Strength {
    explicit Strength(Vec3 lux) : intensity(largest(lux)), color(intensity > 0 ? lux / intensity : Vec3(1)) {}

    double intensity;
    Vec3 color;
};

Vec3 encoded(Vec3 color) { return {srgbFromLinear(color.r), srgbFromLinear(color.g), srgbFromLinear(color.b)}; }

Json bytesOf(Vec3 color) {
    const glm::ivec3 code = glm::round(255.0 * encoded(color));
    return {{"R", code.r}, {"G", code.g}, {"B", code.b}};
}

Json channelsOf(Vec3 color) {
    const Vec3 code = encoded(color);
    return {{"r", code.r}, {"g", code.g}, {"b", code.b}};
}

Json axesOf(Vec3 v) { return {{"x", v.x}, {"y", v.y}, {"z", v.z}}; }

double clamped(double value, Vec2 range, std::string_view name, Notes& lost) {
    const double held = glm::clamp(value, range.x, range.y);
    if (held != value) lost.push_back(fmt::format("{} would be {:.4g}, and is held at {:g}", name, value, held));
    return held;
}

bool standsAsInItsFile(const Model& model) {
    return !model.units && !model.up && model.position == Vec3(0) && model.rotation == Vec3(0) &&
           model.scale == Vec3(1);
}

struct Dialect {
    const char* name;
    const char* axes;
    Json (*light)(const Beam&, Strength arriving);
    Json (*fog)(const NearestFog&, const Lighting&, Notes&);
};

Json unrealLight(const Beam& beam, Strength arriving) {
    const Vec3 travel = -Vec3(beam.toLight.x, beam.toLight.z, beam.toLight.y);
    const Strength above(beam.illuminance);
    return {{"Rotation",
             {{"Pitch", glm::degrees(std::asin(travel.z))},
              {"Yaw", glm::degrees(std::atan2(travel.y, travel.x))},
              {"Roll", 0}}},
            {"Intensity", arriving.intensity},
            {"LightColor", bytesOf(arriving.color)},
            {"LightSourceAngle", discDegrees},
            {"with a SkyAtmosphere",
             {{"bAtmosphereSunLight", true},
              {"AtmosphereSunLightIndex", beam.role == SkyRole::Moon ? 1 : 0},
              {"Intensity", above.intensity},
              {"LightColor", bytesOf(above.color)}}}};
}

/// Both numbers are per 1,000 cm and in base 2, and its integral has a further factor of ln 2.
Json unrealFog(const NearestFog& fog, const Lighting& lighting, Notes& lost) {
    if (fog.height > lighting.floor) lost.emplace_back("the even fog under its height, which goes on thickening there");
    // A fog that is made taller must be made thinner too, or it hides the sun.
    const double falloff = 10 / (ln2 * fog.scaleHeight);
    const double held = clamped(falloff, {0, 2}, "FogHeightFalloff", lost);
    if (held < falloff) {
        lost.push_back(
            fmt::format("the fog's low top: it is {:.3g} times as tall, and as many times thinner", falloff / held));
    }
    const double extinction = fog.extinction * held / falloff;
    return {{"ExponentialHeightFog",
             {{"Location", {{"X", 0}, {"Y", 0}, {"Z", 100 * fog.height}}},
              {"FogDensity", clamped(10 * extinction / (ln2 * ln2), {0, 10}, "FogDensity", lost)},
              {"FogHeightFalloff", held},
              {"bEnableVolumetricFog", true},
              {"VolumetricFogScatteringDistribution", fog.anisotropy},
              {"VolumetricFogAlbedo", bytesOf(fog.albedo)}}}};
}

Json unityLight(const Beam& beam, Strength arriving) {
    const Vec3 travel(beam.toLight.x, -beam.toLight.y, -beam.toLight.z);
    const Strength above(beam.illuminance);
    return {
        {"eulerAngles", axesOf({-glm::degrees(std::asin(travel.y)), glm::degrees(std::atan2(travel.x, travel.z)), 0})},
        {"intensity", arriving.intensity},
        {"color", channelsOf(arriving.color)},
        {"angularDiameter", discDegrees},
        {"with a PhysicallyBasedSky", {{"intensity", above.intensity}, {"color", channelsOf(above.color)}}}};
}

/// HDRP's maximum height is where a thousandth of the density is left.
Json unityFog(const NearestFog& fog, const Lighting& lighting, Notes& lost) {
    lost.emplace_back("outside HDRP: physical intensities, and the fog's height, so its density is that at the camera");
    return {{"HDRP Fog",
             {{"enabled", true},
              {"meanFreePath", clamped(1 / fog.extinction, {1, infinity}, "meanFreePath", lost)},
              {"baseHeight", fog.height},
              {"maximumHeight", fog.height + (fog.scaleHeight * std::log(1000))},
              {"enableVolumetricFog", true},
              {"albedo", channelsOf(fog.albedo)},
              {"anisotropy", fog.anisotropy}}},
            {"RenderSettings",
             {{"fog", true}, {"fogMode", "Exponential"}, {"fogDensity", fog.extinctionAt(lighting.eye.position.y)}}}};
}

Json godotLight(const Beam& beam, Strength arriving) {
    return {{"rotation_degrees", axesOf({-glm::degrees(std::asin(beam.toLight.y)),
                                         glm::degrees(std::atan2(beam.toLight.x, beam.toLight.z)), 0})},
            {"light_intensity_lux", arriving.intensity},
            {"light_color", channelsOf(arriving.color)},
            {"light_angular_distance", discDegrees}};
}

/// A volume's density is kept in steps of 1/1024, so thin fog goes in the environment instead.
Json godotFog(const NearestFog& fog, const Lighting& lighting, Notes& lost) {
    const bool thin = fog.extinction < 8.0 / 1024;
    Json nodes{{"Environment",
                {{"volumetric_fog_enabled", true},
                 {"volumetric_fog_density", thin ? fog.extinctionAt(lighting.eye.position.y) : 0},
                 {"volumetric_fog_albedo", channelsOf(fog.albedo)},
                 {"volumetric_fog_anisotropy", fog.anisotropy},
                 {"volumetric_fog_length", glm::clamp(depthAtVisibility / fog.extinction, 64.0, 1024.0)}}}};
    lost.emplace_back("fog past volumetric_fog_length");
    if (thin)
        lost.emplace_back("the fog's height, as it is too thin for a FogVolume, so its density is that at the camera");
    if (thin) return nodes;
    constexpr int worldShape = 4;
    nodes["FogVolume"] = {{"shape", worldShape},
                          {"position", axesOf({0, fog.height, 0})},
                          {"material",
                           {{"density", fog.extinction},
                            {"albedo", channelsOf(fog.albedo)},
                            {"height_falloff", 1 / (ln2 * fog.scaleHeight)}}}};
    return nodes;
}

constexpr std::array dialects{Dialect{"unreal", "(X, Y, Z) = 100 (x, z, y)", unrealLight, unrealFog},
                              Dialect{"unity", "(-x, y, z)", unityLight, unityFog},
                              Dialect{"godot", "(x, y, z)", godotLight, godotFog}};

}  // namespace

std::string fileNameOf(Engine engine) {
    return fmt::format("{}.json", dialects.at(static_cast<std::size_t>(engine)).name);
}

void addEngine(Package& package, const Lighting& lighting, Engine engine) {
    const Dialect& dialect = dialects.at(static_cast<std::size_t>(engine));
    Json settings{{"axes", dialect.axes}};
    Notes lost;
    for (const Beam& beam : lighting.lights.beams) {
        if (beam.role != SkyRole::None) {
            settings[beam.role == SkyRole::Sun ? "sun" : "moon"] =
                dialect.light(beam, Strength(lighting.arriving(beam)));
        }
    }
    if (package.skyUnit > 0) {
        settings["sky"] = {{"file", relativeSkyFileName},
                           {"cd/m2 for a value of 1", package.skyUnit},
                           {"its centre, in degrees clockwise from glTF's -Z", northOf(lighting.scene)}};
        lost.emplace_back("which way the sky's picture faces: turn it until its glow lies behind the sun");
    }
    if (const std::optional<NearestFog> fog = nearestFogOf(lighting, lost)) {
        settings["fog"] = dialect.fog(*fog, lighting, lost);
        lost.emplace_back("light that scatters more than once in fog");
    }
    if (lighting.scene.sky.model == SkyModel::Atmosphere) lost.emplace_back("the air's haze on far surfaces");
    if (const Exposure& exposure = lighting.scene.exposure; exposure.ev100) {
        settings["ev100"] = *exposure.ev100 - exposure.compensation;
    } else {
        lost.emplace_back("automatic exposure: set exposure.ev100 to carry one over");
    }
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
