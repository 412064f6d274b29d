#include <airlight/assets.h>

#include "assets/fitting.h"
#include "core/failure.h"

namespace airlight {

Result<void> Assets::load(const Scene& scene) const {
    return capture([&] { library_->load(scene); });
}

bool Assets::holds(const Scene& scene) const {
    return capture([&] { return library_->holds(scene); }).value_or(false);
}

Result<void> Assets::reload(const std::filesystem::path& file) const {
    return capture([&] { library_->reload(file); });
}

int Assets::revision() const { return library_->revision(); }

void Assets::keepOnly(const Scene& scene) const {
    // If a scene's files cannot be listed, all are kept.
    capture([&] { library_->keepOnly(scene); });
}

Result<std::vector<std::filesystem::path>> Assets::filesOf(const Scene& scene) {
    return capture([&] { return AssetLibrary::filesOf(scene); });
}

Result<void> fitAdditions(Scene& scene, const Scene& before, const std::vector<std::string>& given,
                          const Assets& assets) {
    return capture([&] {
        layAddedFogs(scene, before.fogs.size(), given, libraryOf(assets));
        raiseAddedClouds(scene, before.clouds.size(), libraryOf(assets));
        hideFormerSun(scene, before, libraryOf(assets));
    });
}

}  // namespace airlight
