// The work on one picture and what came of it, and both as the JSON that passes between processes.
#pragma once

#include <airlight/photo.h>

#include "photo/analysis/depth_repair.h"

namespace airlight {

/// A picture and the files that belong to it. Those that it lacks are empty.
struct PhotoSources {
    std::filesystem::path picture, depth, camera, skyMask;
};

struct PhotoOutput {
    std::filesystem::path file;
    std::optional<double> visibility, extinction;
};

struct PhotoJob {
    PhotoSources sources;
    std::vector<PhotoOutput> outputs;
    bool makesFolders = false;
    PhotoFogOptions options;  ///< Its scene is left out, and each output has its own thickness.
    std::string scene;        ///< As text, so that it is formatted once for all jobs.
    std::string device;
    MapOrientation depthOrientation = MapOrientation::Auto;
    std::string runId;  ///< Lets any process write to the files that this run has locked.
};

/// Tells later whether a file is still as it was written.
struct FileDigest {
    std::int64_t bytes = 0;
    std::string digest;
};

struct PhotoMade {
    Color airlight;
    std::optional<double> white;
    FileDigest picture;
    std::optional<FileDigest> layers;  ///< If they have a file of their own.
};

struct PhotoAnswer {
    std::vector<PhotoMade> made;  ///< Of the outputs that were written, in order.
    std::optional<Diagnostic> failure;
    Warnings warnings;
    Lens lens;
    DepthSummary depth;
    std::map<std::string, double> cpuSeconds;
};

std::string textOf(PhotoJob job);
std::string textOf(PhotoAnswer answer);
PhotoJob parsePhotoJob(const std::string& text);
PhotoAnswer parsePhotoAnswer(const std::string& text);

std::string jobTextOf(const Scene& scene);
Scene parseJobScene(const std::string& text);

/// Where `--layers` go: an EXR holds its own, and other outputs get a neighbour.
std::filesystem::path layersFileOf(const std::filesystem::path& output);

}  // namespace airlight
