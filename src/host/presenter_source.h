// What a Presenter needs of a Renderer.
#pragma once

#include <airlight/presenter.h>

#include "host/host.h"

namespace airlight {

struct Presenter::Source {
    gpu::Host& host;

    /// The tone-mapped picture, in the general layout. It fails if there is none.
    std::function<const gpu::Image&()> display;
};

}  // namespace airlight
