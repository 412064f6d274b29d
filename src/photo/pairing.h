// Finds a folder's pictures, and the depth, camera and mask of each.
#pragma once

#include "photo/job.h"

namespace airlight {

struct PhotoPair {
    std::string name;  ///< Relative to the folder of pictures.
    std::string depth, camera, skyMask;
    std::string problem;  ///< Why one of its files was not found.
};

struct PhotoListing {
    std::vector<PhotoPair> pairs;       ///< In order of name.
    std::vector<std::string> allFiles;  ///< Every input that was seen, paired or not.
};

/// The output folder is passed over, if it lies in one of the others.
PhotoListing listPhotos(const PhotoBatch& batch);

/// Whether `inner` is `outer` or lies under it, once links are followed.
bool liesWithin(const std::filesystem::path& inner, const std::filesystem::path& outer);

}  // namespace airlight
