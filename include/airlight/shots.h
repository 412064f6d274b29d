// Named cameras and lightings, and groups of lights.
#pragma once

#include <airlight/diagnostic.h>
#include <airlight/scene.h>

namespace airlight {

/// The scene through a [[shot]], or under a [[look]]. What those set loses its keyframes.
Result<Scene> withShot(Scene scene, std::string_view name);
Result<Scene> withLook(Scene scene, std::string_view name);

/// One picture of a set. A name is empty for the scene's own camera or lighting.
struct Take {
    std::string shot{}, look{};
    std::filesystem::path file{};
};

/// Every pair of those shots and looks. "all" is each of the scene's. `pattern` gets their names in place of {shot} and
/// {look}, and must tell the pairs apart.
Result<std::vector<Take>> takesOf(const Scene& scene, const std::vector<std::string>& shots,
                                  const std::vector<std::string>& looks, const std::filesystem::path& pattern);

Result<Scene> sceneOf(Scene scene, const Take& take);

/// These four are for an editor, in which the scene's own keys show the shot or the look that is being worked on. They
/// give the other shots or looks what those took from the scene, so that none of them changes.
Result<void> recordShot(Scene& scene, const std::string& name, const Camera& camera);
Result<void> switchToShot(Scene& scene, std::string_view name);

/// The look gets every key of the lighting that differs from `before`, or that another look has.
Result<void> recordLook(Scene& scene, const std::string& name, const Scene& before);
Result<void> switchToLook(Scene& scene, std::string_view name);

/// Those of the [[group]] tables, and then any other that a light names.
std::vector<std::string> groupNamesOf(const Scene& scene);

}  // namespace airlight
