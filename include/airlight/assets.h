// Loaded models, volumes and terrain, shared between whatever needs them.
#pragma once

#include <airlight/diagnostic.h>
#include <airlight/scene.h>

#include <memory>
#include <string_view>

namespace airlight {

class AssetLibrary;

/// Keeps the files that scenes name, so that each is read once. Copies share one store, and any thread may use it.
class Assets {
public:
    Assets();

private:
    friend AssetLibrary& libraryOf(const Assets& assets);

    std::shared_ptr<AssetLibrary> library_;
};

struct SceneSummary {
    std::size_t triangles = 0, instances = 0, materials = 0, lamps = 0, fogs = 0;
    Vec3 low{0}, high{0};  ///< The box round all geometry.
};

/// Validates a scene and loads all that it names, without Vulkan. Its warnings are those that rendering would give.
Result<SceneSummary> checkScene(const Scene& scene, const Assets& assets, Warnings& warnings);

/// The scene as it stands at `render.frame`: its keyframes applied, its place looked up, and its sun, moon and weather
/// written out. It renders as the original does at that frame, but for the steadying of exposure in a sequence.
Result<Scene> momentOf(const Scene& scene, const Assets& assets);

/// "clear-noon", "golden-hour" and so on.
std::vector<std::string> presetNames();

/// Replaces the sun, moon, sky, fog and exposure. The fog is fitted to the scene's geometry.
Result<void> applyPreset(Scene& scene, std::string_view name, const Assets& assets);

/// The same, with a warning that names the keyframes and lights that it replaced, if there were any.
Result<void> applyPreset(Scene& scene, std::string_view name, const Assets& assets, Warnings& warnings);

}  // namespace airlight
