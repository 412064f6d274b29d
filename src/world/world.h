// A scene with all its files read: what is drawn and traced. It lasts from edit to edit, and says what each changed.
#pragma once

#include <deque>

#include "assets/flat_scene.h"
#include "optics/cloud_layer.h"

namespace airlight {

/// From one version of the geometry to the next. An id is an index into the flat scene's instances or surfaces.
struct GeometryChanges {
    std::uint64_t from = 0;
    bool renumbered = true;  ///< Things came or went, so ids mean other things now, and the lists are empty.
    std::vector<std::size_t> moved{}, remeshed{};  ///< Instances.
    std::vector<std::size_t> surfaces{};
};

class World {
public:
    /// Builds only the models and shapes that differ from those it holds. `scene` is as freeze() gives it. After a
    /// failure it is as it was.
    void update(const Scene& scene, AssetLibrary& library);

    /// Snapshots never change, so another thread may go on using one.
    const std::shared_ptr<const FlatScene>& geometry() const { return geometry_; }
    std::uint64_t geometryVersion() const { return version_; }
    const GeometryChanges& changes() const { return changes_; }

    /// Grows when the geometry is replaced, and not just edited.
    std::uint64_t generation() const { return generation_; }

    /// The version at which a shadow last changed inside a volume. `touches` says whether a box reaches into it.
    std::uint64_t lastShadowChange(const std::function<bool(const Bounds&)>& touches) const;

    Illumination lights;
    std::map<std::filesystem::path, std::shared_ptr<const LightProfile>> profiles;
    std::shared_ptr<const Panorama> panorama;
    std::vector<PlacedFog> fogs;
    std::vector<PlacedCloud> clouds;

private:
    struct ShadowChange {
        std::uint64_t version;
        Bounds bounds;
    };

    void setGeometry(std::shared_ptr<const FlatScene> next);
    void logShadowChanges(const FlatScene& before, const FlatScene& after);

    std::shared_ptr<const FlatScene> geometry_;
    Scene source_;
    int revision_ = 0;
    std::uint64_t version_ = 0, generation_ = 0;
    GeometryChanges changes_;
    std::deque<ShadowChange> shadowChanges_;
    std::uint64_t allShadowsChanged_ = 0;
};

}  // namespace airlight
