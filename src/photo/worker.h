// Reads a picture's files, fogs it and writes its outputs.
#pragma once

#include "files/output.h"
#include "image/pixel_file.h"
#include "photo/compositor.h"
#include "photo/job.h"

namespace airlight {

/// Keeps its memory between jobs, so that a folder's pictures touch no fresh pages.
class PhotoWorker {
public:
    PhotoWorker(const Assets& assets, const DeviceOptions& device) : compositor_(assets, device) {}

    PhotoAnswer run(const PhotoJob& job);

private:
    void work(const PhotoJob& job, PhotoAnswer& answer);
    /// Turns all upright, with the camera.
    Photo read(const PhotoJob& job, std::optional<PhotoCamera>& camera);
    /// Commits the picture together with its layers.
    PhotoMade write(Outputs& outputs, const std::filesystem::path& file, const PhotoFogOptions& options,
                    Warnings& warnings);

    FogCompositor compositor_;
    CodecBuffers buffers_;
    PixelFile color_, depth_, mask_, fogged_;
};

}  // namespace airlight
