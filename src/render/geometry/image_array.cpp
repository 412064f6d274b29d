#include "render/geometry/image_array.h"
#include <bit>

namespace airlight {

int ImageArray::indexOf(const gpu::ImageId& image, const gpu::Sampling& sampling) {
    const auto [entry, isNew] = indices_.try_emplace({image.resource.get(), sampling}, args_.size());
    if (isNew) append(image, sampling);
    return entry->second;
}

gpu::Args ImageArray::padded(const gpu::ImageId& blank) && {
    const std::size_t length = std::bit_ceil(std::max<std::size_t>(args_.size(), 16));
    while (args_.size() < length) append(blank, {});
    return std::move(args_);
}

void ImageArray::append(const gpu::ImageId& image, const gpu::Sampling& sampling) {
    args_.push_back(gpu::sampled(slot_, image, sampling));
    args_.back().binding.element = args_.size() - 1;
}

}  // namespace airlight
