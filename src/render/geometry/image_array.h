// Textures for a shader that picks among them by number.
#pragma once

#include <map>
#include "gpu/graph.h"

namespace airlight {

class ImageArray {
public:
    explicit ImageArray(int slot) : slot_(slot) {}

    int indexOf(const gpu::ImageId& image, const gpu::Sampling& sampling);

    /// Each length needs pipelines of its own, so there are few lengths.
    gpu::Args padded(const gpu::ImageId& blank) &&;

private:
    void append(const gpu::ImageId& image, const gpu::Sampling& sampling);

    int slot_;
    std::map<std::pair<const gpu::Resource*, gpu::Sampling>, int> indices_;
    gpu::Args args_;
};

}  // namespace airlight
