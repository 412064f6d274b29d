// What a LoadedScene holds.
#pragma once

#include <airlight/loaded_scene.h>

#include "assets/flat_scene.h"

namespace airlight {

struct LoadedScene::State {
    Assets assets;
    int revision = 0;
    Scene moment;
    std::shared_ptr<const FlatScene> flatScene = std::make_shared<FlatScene>();
    std::vector<std::shared_ptr<const ModelAsset>> models;  ///< Null for a hidden one that is not loaded.

    bool belongsTo(const Instance& instance, const ObjectRef& object) const;
    std::vector<Instance> instancesOf(const ObjectRef& object) const;
};

}  // namespace airlight
