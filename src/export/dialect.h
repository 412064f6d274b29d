// How one engine names and measures things. Its axes are those into which its own glTF importer puts the models.
// docs/export.md has the sources.
#pragma once

#include "export/appearance.h"
#include "export/nearest_fog.h"

namespace airlight::exporting {

using Notes = std::vector<std::string>;

struct Translation {
    const Lighting& lighting;
    const Appearance& appearance;
    Notes lost{};

    /// Within an engine's range, with a note if it was not.
    double clamped(double value, Vec2 range, std::string_view name);
};

struct Dialect {
    const char* name;
    const char* axes;
    Json (*beam)(const DirectionalLight&, Translation&);
    Json (*lamp)(const Light&, Translation&);
    Json (*fog)(const NearestFog&, Translation&);
    void (*addRest)(Json& settings, double skyUnit, Translation&) = nullptr;
};

Dialect unrealDialect();
Dialect unityDialect();
Dialect godotDialect();

void addEngine(Package& package, const Lighting& lighting, const Appearance& appearance, Engine engine);

constexpr double discDegrees = 2 * bodyAngularRadius * 180 / pi;

/// All three take a light's colour in sRGB, and multiply it by the intensity.
struct Strength {
    explicit Strength(Vec3 light) : intensity(largest(light)), color(intensity > 0 ? light / intensity : Vec3(1)) {}

    double intensity;
    Vec3 color;
};

Vec3 srgbOf(Vec3 linear);

inline Json rgbOf(Vec3 color) { return {{"r", color.r}, {"g", color.g}, {"b", color.b}}; }
inline Json axesOf(Vec3 v) { return {{"x", v.x}, {"y", v.y}, {"z", v.z}}; }

/// Every engine ends a lamp's light somewhere. Without a range of its own, that is where it no longer shows.
double reachOf(const Light& lamp, const Appearance& appearance);

/// Metres for an engine's volumetric fog to cover: as far as one sees, within what its few slices can resolve.
double volumetricDistanceOf(const NearestFog& fog);

}  // namespace airlight::exporting
