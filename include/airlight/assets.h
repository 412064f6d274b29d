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

    /// Reads all that the scene shows, and its hidden models, so that nothing need wait for them later.
    Result<void> load(const Scene& scene) const;

    /// Whether load() has nothing to do.
    bool holds(const Scene& scene) const;

    /// Reads a file again. After an error what was loaded stays.
    Result<void> reload(const std::filesystem::path& file) const;

    /// Counts reloads.
    int revision() const;

    /// Drops what the scene does not name.
    void keepOnly(const Scene& scene) const;

    /// The files that load() reads, numbered volumes aside: those to watch for reload().
    static Result<std::vector<std::filesystem::path>> filesOf(const Scene& scene);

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

/// The user's own, which are scene files in $XDG_DATA_HOME/airlight/presets. applyPreset() takes their names too, or
/// the path of any scene file.
std::vector<std::string> ownPresetNames();

/// Saves the sun, moon, sky, clouds, fog and exposure as one, in place of any of that name. Returns its file.
Result<std::filesystem::path> savePreset(const Scene& scene, const std::string& name);

/// Replaces the sun, moon, sky, clouds, fog and exposure. The fog is fitted to the scene's geometry.
Result<void> applyPreset(Scene& scene, std::string_view name, const Assets& assets);

/// The same, with a warning that names the keyframes and lights that it replaced, if there were any.
Result<void> applyPreset(Scene& scene, std::string_view name, const Assets& assets, Warnings& warnings);

/// After the dotted keys `given` were set in what was `before`: lays new fogs on the ground, unless one of those keys
/// places them, and hides a model's lamp that a new sun takes over from. A scene that is not valid is left alone.
Result<void> fitAdditions(Scene& scene, const Scene& before, const std::vector<std::string>& given,
                          const Assets& assets);

}  // namespace airlight
