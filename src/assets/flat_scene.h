// A scene's models, shapes and terrain, loaded and placed in the world.
#pragma once

#include "assets/library.h"
#include "scene/illumination.h"
#include "scene/presets.h"

namespace airlight {

/// A [[model]] or a [[shape]] that shows. An edit to another leaves it as it is.
struct SceneObject {
    std::variant<Model, Shape> source;
    std::size_t owner = 0;  ///< Its place among those of its kind.
    Vec3 proportions{1};    ///< Of a shape's mesh.
    bool animated = false;
    glm::dmat4 transform{1};
    std::vector<Instance> instances{};          ///< They count its own surfaces.
    std::vector<glm::dmat4> localTransforms{};  ///< Before `transform`.
    std::vector<Bounds> instanceBounds{};
    std::vector<Surface> surfaces{};
    std::vector<ModelLight> lights{};
    std::vector<ModelCamera> cameras{};
    Bounds bounds{};
    Warnings warnings{};
};

struct FlatScene {
    std::vector<std::shared_ptr<const SceneObject>>
        objects;                      ///< The lists below join theirs, and the terrain comes last.
    std::vector<Instance> instances;  ///< With the terrain's outline, which is never drawn.
    std::vector<Bounds> instanceBounds;
    std::vector<Surface> surfaces;
    std::vector<ModelLight> lights;  ///< The models' own.
    std::optional<Light> skySun;     ///< An HDRI's, unless the scene has its own.
    std::vector<ModelCamera> cameras;
    std::optional<PlacedTerrain> terrain;
    std::array<Texture, TextureSlotCount> groundTextures;
    std::vector<Instance> loneVolumes;  ///< The boxes of fog volumes, to frame a scene that has nothing else.
    Bounds meshBounds;                  ///< Without the terrain.
    Bounds bounds;
    Warnings warnings;

    std::size_t triangleCount() const;

    /// The sky's sun, and then the models' lights.
    std::vector<Light> plainLights() const;
};

/// Like all that follows, it takes a scene as freeze() gives it. Objects that `previous` has too are shared.
FlatScene buildFlatScene(const Scene& scene, AssetLibrary& library, const FlatScene* previous = nullptr);

/// Every light that shines, each with its intensity settled. A lamp with a profile has no cone.
Illumination illuminationOf(const Scene& scene, const FlatScene& flatScene, AssetLibrary& library);

/// What a preset is fitted to.
presets::Landscape landscapeOf(const FlatScene& flatScene);

/// Whether two scenes have the same flat scene.
bool sameFlatScene(const Scene& first, const Scene& second);

glm::dmat4 worldFromModel(const Model& model, const ModelAsset& asset);

/// Unset while the ground is off.
std::optional<double> groundHeight(const Scene& scene, const Bounds& bounds);

/// Opaque, whatever its material says.
Surface groundSurfaceOf(const Scene& scene, const FlatScene& flatScene);

/// "terrain", a shape's name, or a model's and its node's with a slash between. A shape with none is as in "shape.0".
std::string nameOf(const Instance& instance, const Scene& scene, AssetLibrary& library);

}  // namespace airlight
