// A scene at one frame, as every exporter needs it, and the files that they add to.
#pragma once

#include <airlight/export.h>

#include <nlohmann/json.hpp>

#include "assets/flat_scene.h"

namespace airlight::exporting {

using Json = nlohmann::ordered_json;

struct Lighting {
    /// Of a frozen scene.
    Lighting(const Scene& frozen, AssetLibrary& assets);

    /// Where the scene stands.
    Vec3 site() const;

    /// A beam's lux there, under the air and the clouds, and above the fog.
    Vec3 arriving(const DirectionalLight& beam) const;

    /// The same in every file.
    std::string nameOfLamp(std::size_t index) const;
    std::string nameOf(const Instance& instance) const;

    Scene scene;
    FlatScene flatScene;
    Viewpoint eye;
    Illumination lights;
    std::vector<PlacedFog> fogs;
    double floor;
    std::vector<Light> trueLamps;  ///< Those of `lights`, before any lost its shape.
    AssetLibrary& library;
};

struct Package {
    std::vector<std::pair<std::string, std::string>> files;  ///< Names and bytes.
    std::vector<std::string> notCarriedOver;
    double skyUnit = 0;  ///< The cd/m2 of a 1 in the .hdr, or 0 if there is no sky.

    void add(std::string name, const Json& json) {
        files.emplace_back(std::move(name), json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
    }
};

inline Json listOf(Vec3 v) { return {v.x, v.y, v.z}; }

constexpr const char* gltfFileName = "lights.gltf";
constexpr const char* skyFileName = "sky.exr";
constexpr const char* sunlessSkyFileName = "sky-no-sun.exr";
constexpr const char* relativeSkyFileName = "sky-no-sun.hdr";
constexpr const char* skyTablesFileName = "sky-tables.exr";
std::string fileNameOf(Engine engine);
std::vector<std::string> volumeFileNamesOf(const Lighting& lighting);

void addSky(Package& package, const Lighting& lighting, const ExportOptions& options, const Assets& assets,
            const Progress& progress);
void addGltf(Package& package, const Lighting& lighting);
void addVolumes(Package& package, const Lighting& lighting);

}  // namespace airlight::exporting
