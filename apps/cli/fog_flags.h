// The arguments of `airlight fog`.
#pragma once

#include <airlight/photo.h>

namespace CLI {
class App;
}

namespace airlight::cli {

struct Options;

/// As typed.
struct FogFlags {
    std::string input, depth, camera, skyMask;
    std::optional<std::string> visibility, extinction, airlight, blend, transfer, depthFormat, depthRange;
    std::optional<std::string> depthAlong, depthOrientation;
    std::optional<double> fov, depthScale, white;
    std::optional<std::uint64_t> seed;
    bool unknownIsSky = false, noSky = false, guidedFilter = false, overwrite = false;
    int threads = 0;
};

void addFogFlags(CLI::App& command, Options& options);

/// All but the scene.
PhotoBatch photoBatchOf(const Options& options);

}  // namespace airlight::cli
