// The part of a first picture that needs no device, so that it can be done while one opens.
#pragma once

#include "render/gi/cache_store.h"
#include "world/world.h"

namespace airlight {

struct PreparedWorld {
    World world;
    Quality quality = Quality::Final;
    std::shared_ptr<BuiltCache> cache;  ///< Null if the picture needs none.
};

/// It is empty if anything fails: the renderer meets the same failure, and reports it.
PreparedWorld prepareWorld(const Scene& source, AssetLibrary& library);

}  // namespace airlight
