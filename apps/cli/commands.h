// The subcommands. Each fails by throwing a Failure.
#pragma once

#include <airlight/almanac.h>
#include <airlight/device.h>

#include "cluster.h"
#include "fog_flags.h"
#include "scene_options.h"

namespace airlight::cli {

struct SunFlags {
    std::vector<std::pair<std::string, std::string>> place;  ///< Keys of [place], and their values.
    AlmanacOptions air;
};

struct StudyFlags {
    bool sunHours = false, windows = false;
    std::vector<std::string> dates, times, points;
    std::optional<double> step, plane;
    std::optional<int> every;
    std::optional<std::string> view;
};

struct MeasureFlags {
    std::string metric = "lux";
    std::optional<double> grid;
    std::optional<std::string> area, before;
    std::vector<std::string> surfaces, without;
};

struct Options {
    SceneOptions scene;
    std::string device = "auto";
    std::string rays = "auto";
    std::string raster = "auto";
    std::string output;                ///< Of the commands that take one,
    std::vector<std::string> outputs;  ///< and of those that take any number.
    bool layers = false;
    int frames = 24;
    bool orbit = false;
    double flight = 0;
    std::vector<std::string> moved, stepped;
    bool gizmo = false;
    bool benchmark = false;
    std::string truth;
    std::optional<std::string> limit;
    std::optional<int> referenceSamples;
    std::optional<std::string> frameList;
    std::vector<std::string> sweeps;
    std::optional<int> randomCount;
    int sweepSeed = 0;
    ClusterFlags cluster;
    SunFlags sun;
    StudyFlags study;
    MeasureFlags measure;
    FogFlags fog;
    std::vector<std::string> engines;
    int skyWidth = 2048;
    int tileSide = DeviceOptions{}.tileSide;
};

/// With AIRLIGHT_VALIDATE set, the validation layers speak on stderr.
DeviceOptions deviceOptionsOf(const Options& options);

void runRender(const Options& options, Console& console);
void runTakes(const Options& options, Console& console);
void runFrames(const Options& options, Console& console);
void runSweep(const Options& options, Console& console);
void runCompare(const Options& options, Console& console);
void runFog(const Options& options, Console& console);
void runSun(const Options& options, Console& console);
void runStudy(const Options& options, Console& console);
void runMeasure(const Options& options, Console& console);
void runExport(const Options& options, Console& console);
void runCheck(const Options& options, Console& console);
void runDevices(const Options& options, Console& console);
void runKeys(const Options& options, Console& console);
void runBench(const Options& options, Console& console);

}  // namespace airlight::cli
