// The subcommands. Each fails by throwing a Failure.
#pragma once

#include <airlight/device.h>

#include "scene_options.h"

namespace airlight::cli {

struct Options {
    SceneOptions scene;
    std::string device = "auto";
    std::string output;
    bool layers = false;
    int frames = 24;
    bool orbit = false;
    bool gizmo = false;
    bool benchmark = false;
    std::string truth;
    std::optional<std::string> limit;
    std::optional<int> referenceSamples;
};

/// With AIRLIGHT_VALIDATE set, the validation layers speak on stderr.
DeviceOptions deviceOptionsOf(const Options& options);

void runRender(const Options& options, Console& console);
void runCompare(const Options& options, Console& console);
void runCheck(const Options& options, Console& console);
void runDevices(const Options& options, Console& console);
void runKeys(const Options& options, Console& console);
void runBench(const Options& options, Console& console);

}  // namespace airlight::cli
