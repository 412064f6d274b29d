// A scene's models and shapes, loaded and placed in the world.
#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "assets/model.h"

namespace airlight {

/// Keeps what was loaded, so that an edit reads no file again. Any thread may use it.
class AssetLibrary {
public:
    std::shared_ptr<const ModelAsset> model(const std::filesystem::path& file);
    std::shared_ptr<const Mesh> shape(ShapeKind kind);

    /// Reads a file again. After a failure the model that was loaded stays.
    void reload(const std::filesystem::path& file);

    /// Counts reloads.
    int revision() const { return revision_; }

    /// Whether every model of `scene` is loaded.
    bool holds(const Scene& scene);

    /// Drops the models that `scene` does not name.
    void keepOnly(const Scene& scene);

private:
    std::mutex mutex_;
    std::atomic<int> revision_ = 0;
    std::map<std::filesystem::path, std::shared_ptr<const ModelAsset>> models_;
    std::map<ShapeKind, std::shared_ptr<const Mesh>> shapes_;
};

struct Stage {
    std::vector<Instance> instances;
    std::vector<Surface> surfaces;
    std::vector<ModelLight> lights;  ///< The models' own.
    std::vector<ModelCamera> cameras;
    Bounds bounds;
    Warnings warnings;

    std::size_t triangleCount() const;
    std::vector<Light> plainLights() const;
};

Stage buildStage(const Scene& scene, AssetLibrary& library);

/// Whether two scenes have the same stage.
bool sameStage(const Scene& first, const Scene& second);

glm::dmat4 worldFromModel(const Model& model);

/// Unset while the ground is off.
std::optional<double> groundHeight(const Scene& scene, const Bounds& bounds);

}  // namespace airlight
