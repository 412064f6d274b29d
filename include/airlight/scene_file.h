// Reading and writing scenes, and changing them by key.
#pragma once

#include <airlight/diagnostic.h>
#include <airlight/scene.h>

#include <string_view>

namespace airlight {

/// The newest scene format that this library reads, and the one that it writes. Older files are migrated as they are
/// read.
constexpr int sceneFormat = 2;

/// Reads a `.toml` scene. Any other file is taken for a model, and gives a scene that stands it on the ground.
/// Paths in the result are absolute.
Result<Scene> loadScene(const std::filesystem::path& file, Warnings& warnings);

/// Reads TOML text as if it were in `file`, which need not exist.
Result<Scene> parseScene(std::string_view text, const std::filesystem::path& file, Warnings& warnings);

/// The scene as the text of `file`, with paths relative to it. Given the text that the scene was read from, it changes
/// only the keys that differ, and keeps comments, order and style.
Result<std::string> formatScene(const Scene& scene, const std::filesystem::path& file,
                                std::string_view previousText = {});

/// Writes formatScene() to `file`, and returns it. A failure leaves any old file whole. A newer format is refused.
Result<std::string> saveScene(const Scene& scene, const std::filesystem::path& file,
                              std::string_view previousText = {});

/// Sets a dotted key such as "fog.0.visibility" from text, as `--set` does, in place of any keyframes that it has.
/// On an error the scene is unchanged.
Result<void> setKey(Scene& scene, std::string_view key, std::string_view value, Warnings& warnings);

/// Where a scene file gives a dotted key, or 0.
int lineOfKey(const std::filesystem::path& file, const std::string& key);

/// Checks every range, and that keys agree with each other.
Result<void> validate(const Scene& scene);

}  // namespace airlight
