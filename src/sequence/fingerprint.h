// Digests that tell whether two runs would make the same frames.
#pragma once

#include "assets/library.h"

namespace airlight {

std::string digestOf(std::string_view bytes);

/// A random number from 0 up to 1, which depends on this text alone, on every machine.
double shareNamedBy(std::string_view text);

/// Of the library's version, every key but the frame, and all that the scene's files hold.
std::string fingerprintOf(Scene scene, AssetLibrary& library);

/// Of the files that only one frame shows.
std::string fingerprintOfFrame(const Scene& scene, int frame);

/// Digests the files that scenes name, and reads each only once.
class InputDigests {
public:
    std::string of(const Scene& scene);

private:
    std::map<std::filesystem::path, std::string> known_;
};

}  // namespace airlight
