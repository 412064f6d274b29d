// Classic materials as their files describe them, and the surfaces that they become.
#pragma once

#include "assets/model.h"

namespace airlight::imported {

constexpr Color neutralColor{0.58, 0.56, 0.53};

struct MapSource {
    std::string name;               ///< A path as the file spells it. Empty where there is no map.
    std::filesystem::path folder;   ///< Is searched before the model's own.
    std::string_view embedded;      ///< The picture's bytes, if the model holds them.
    glm::vec2 scale{1}, offset{0};  ///< Of UVs that start at the bottom left.
    float rotation = 0;             ///< Radians, anticlockwise.
    TextureSampling sampling;
    int uvSet = 0;
    double strength = 1;
    std::optional<int> channel;  ///< Of RGBA, if a map of one value takes only that.
    Vec2 range{0, 1};            ///< What is added to its values, and what they are multiplied by first.
};

/// A Bump map holds heights or normals: exporters put either kind under either name.
enum MapRole : std::uint8_t {
    Diffuse,
    Opacity,
    Bump,
    Specular,
    Emission,
    Roughness,
    Metalness,
    Occlusion,
    MapRoleCount
};

struct MaterialSource {
    std::string name;
    Shading shading = Shading::BlinnPhong;
    std::optional<Vec3> diffuse, ambient, specular, emission;
    std::optional<double> shininess, roughness, metallic;
    std::optional<Vec3> transmission;  ///< Set for glass: the colour that it lets through.
    double ior = 1.5;                  ///< Of glass.
    bool mirrors = false;              ///< `specular` reflects the surroundings too.
    double opacity = 1;
    bool mapReplacesColor = false;  ///< Otherwise the Diffuse map multiplies `diffuse`.
    bool glossy = false;            ///< Its Roughness map holds the opposite.
    std::array<MapSource, MapRoleCount> maps;
    std::vector<std::string> unshown;  ///< Its features that cannot be drawn.
};

void warnOnce(Warnings& warnings, const std::string& message);

/// Finds a file that a model names, in a folder or near the model. The name may be a URL, or in a Windows code page.
std::optional<std::filesystem::path> findNamed(const std::string& name, const std::filesystem::path& folder,
                                               const std::filesystem::path& model);

/// Loads the maps. One that is missing or unreadable is a warning.
std::vector<Surface> surfacesOf(const std::vector<MaterialSource>& materials, const std::filesystem::path& model,
                                Warnings& warnings);

std::vector<MaterialSource> readMtl(const std::filesystem::path& file);

}  // namespace airlight::imported
