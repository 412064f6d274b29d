// Images for tests that record their own commands.
#pragma once

#include "gpu/recorder.h"

namespace airlight::test {

template <class T>
gpu::Image filledImage(gpu::Recorder& recorder, const gpu::ImageSpec& spec, const std::vector<T>& texels) {
    gpu::Image image = recorder.createImage(spec);
    recorder.copy(recorder.uploadBytes(std::as_bytes(std::span(texels))), image);
    recorder.barrier();
    return image;
}

}  // namespace airlight::test
