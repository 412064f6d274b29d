// A scene's lighting, for other programs.
#pragma once

#include <airlight/assets.h>
#include <airlight/device.h>

namespace airlight {

enum class Engine { Unreal, Unity, Godot, Blender };

struct ExportOptions {
    std::vector<Engine> engines{};
    int skyWidth = 2048;
    DeviceOptions device{};  ///< Draws the sky, and meters the view for an engine.

    /// More files not to write over, such as the scene's own.
    std::vector<std::filesystem::path> inputs{};
};

struct ExportReport {
    std::vector<std::filesystem::path> files{};
    std::vector<std::string> notCarriedOver{};  ///< Those of an engine start with its name.
    Warnings warnings{};
};

/// Writes the sky, the lights, the camera, the fog volumes and each engine's settings, as they are at `render.frame`.
/// The folder is made if it is missing. An export that is in it is replaced whole, and a file that the scene
/// itself reads is never written over.
Result<ExportReport> exportScene(const Scene& scene, const std::filesystem::path& folder,
                                 const ExportOptions& options = {}, const Assets& assets = {},
                                 const Progress& progress = {});

}  // namespace airlight
