// The arguments that name a scene and change it.
#pragma once

#include <airlight/assets.h>

#include "console.h"

namespace airlight::cli {

struct SceneOptions {
    std::string file;
    std::optional<std::string> preset, size, quality, samples, visibility, clouds, sun, timeLimit, noiseTarget;
    std::vector<std::string> settings;
    std::vector<std::string> shots, looks;
    bool denoise = false;

    bool operator==(const SceneOptions&) const = default;
};

struct PreparedScene {
    Scene scene;
    Assets assets;
    SceneSummary summary;
};

/// Later wins: the look, the shot, the preset, the shorthands, then --set.
void applyFlags(PreparedScene& prepared, const SceneOptions& options, Warnings& warnings);

enum class Angles : std::uint8_t { Kept, Ignored };

/// Loads the file, applies the flags and checks the result. Warnings go to the console.
PreparedScene prepareScene(const SceneOptions& options, Console& console, Angles angles = Angles::Kept,
                           const Assets& assets = {});

/// From NAME=X,Y,Z, which three more numbers give a normal.
void addPoint(Scene& scene, const std::string& text);

}  // namespace airlight::cli
