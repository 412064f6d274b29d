// A scene at one frame with its files loaded, for what a viewport asks of it. It needs no Vulkan.
#pragma once

#include <airlight/assets.h>
#include <airlight/fields.h>
#include <airlight/lights.h>
#include <airlight/picture.h>
#include <airlight/view.h>

namespace airlight {

struct ModelAsset;

/// What a model's file says of its size, and what is likely meant.
struct ModelUnits {
    Vec3 size{0};                  ///< In the file's own axes and units.
    std::optional<Vec3> metres{};  ///< Upright, if the file gives units,
    std::optional<UpAxis> up{};    ///< and then its up axis.
    bool doubtful = false;         ///< The scene gives no units, and the file gives none or unlikely ones.
    Units likelyUnits = Units::Metres;
    UpAxis likelyUp = UpAxis::Y;

    /// Its upright size, if it were in these.
    Vec3 metresWith(Units units, UpAxis upAxis) const;
};

/// The parts of a model's file, before any override. Two are equal if they are of the same reading of it.
class ModelInfo {
public:
    struct Node {
        std::string name{};
        int parent = -1;  ///< Parents come before their children.
        Vec3 origin{0};   ///< In the file's own space.
    };

    /// "*.gltf *.glb" and so on, for every format that can be read.
    static std::string filePatterns();

    std::vector<Node> nodes() const;
    std::vector<std::string> lampNames() const;
    std::vector<std::string> materialNames() const;

    /// From the file's space to the world, as `model` places it, with the overrides of a node and its ancestors.
    glm::dmat4 transformOf(const Model& model, int node = -1) const;

    Result<ModelUnits> unitsOf(const Model& model) const;

    bool operator==(const ModelInfo&) const = default;

private:
    friend class LoadedScene;
    explicit ModelInfo(std::shared_ptr<const ModelAsset> asset) : asset_(std::move(asset)) {}

    std::shared_ptr<const ModelAsset> asset_;
};

/// It never changes. Copies share their data, and any thread may use them.
class LoadedScene {
public:
    struct Hit {
        ObjectRef object{};  ///< The ground, the terrain, a shape or a model,
        std::string node{};  ///< and a model's node.
        double distance = 0;
        Vec3 point{0};
        Vec3 normal{0, 1, 0};    ///< Of the face, toward the ray.
        std::string material{};  ///< A model's.
    };

    struct Texture {
        std::string role{};  ///< Such as "base colour".
        Size size{};
        Picture thumbnail{};  ///< Only `display` is filled.
    };

    struct Lamp {
        ObjectRef object{};
        Light light{};  ///< In the world.
    };

    struct FogBox {
        glm::dmat4 transform{1};  ///< Places the cube from -0.5 to 0.5.
        Vec3 extents{0};
        Bounds bounds{};
    };

    /// Of an empty scene.
    LoadedScene();

    /// At `render.frame`. Geometry that is as in `previous` is shared with it, and not placed again.
    static Result<LoadedScene> create(const Scene& scene, const Assets& assets, const LoadedScene* previous = nullptr);

    /// As momentOf() gives it.
    const Scene& moment() const;

    /// About its models.
    const Warnings& warnings() const;

    /// Unset if there is no such [[model]], or if it is hidden and its file is not loaded.
    std::optional<ModelInfo> model(std::size_t index) const;

    /// Round all geometry.
    Bounds bounds() const;

    /// These four take a model, a node, a material, a shape or the terrain. An empty `object` is all of them, and any
    /// other has no geometry.
    std::size_t instanceCount(const ObjectRef& object) const;
    Bounds boundsOf(const ObjectRef& object) const;

    /// Places the cube from -0.5 to 0.5 round it, turned with it if it is one mesh.
    std::optional<glm::dmat4> boxOf(const ObjectRef& object) const;

    /// Moved without turning, so that the object fills the picture.
    Viewpoint framed(Viewpoint view, const ObjectRef& object) const;

    /// Of a shape, or of a model's material.
    std::vector<Texture> texturesOf(const ObjectRef& object) const;

    /// Unset while the ground is off.
    std::optional<double> groundHeight() const;

    bool isUnderTerrain(Vec3 point) const;

    /// The first surface along a ray, or else the level plane at `ground`. It passes culled faces, as the camera does.
    std::optional<Hit> pick(const Ray& ray, std::optional<double> ground) const;

    /// Its camera, or that of an edit of it, with what is unset filled in from the models' cameras and the bounds.
    Result<Viewpoint> viewpoint(double aspect) const;
    Result<Viewpoint> viewpoint(double aspect, const Scene& edited) const;

    bool hasModelCameras() const;

    /// The models' own, unless they are hidden.
    std::vector<Lamp> modelLamps() const;

    /// Null if the light has none.
    std::shared_ptr<const LightProfile> profileOf(const Light& light) const;

    /// Of a fog volume, whose texture may decide its size. It reads no file, so a texture counts once it is loaded.
    FogBox fogBoxOf(const Fog& fog) const;

    /// As a [sun] table, wherever it comes from.
    Sun sun() const;

    /// In an edit of it, writes that table, unless a table or a [[light]] has the sun already. A model's lamp that was
    /// the sun is hidden, so that it does not shine twice.
    void takeOverSun(Scene& edited) const;

    /// In an edit of it, points the sun or the moon from true north. Its strength and colour stay.
    void aim(Scene& edited, SkyRole body, Bearing bearing) const;

    /// What applies in place of an object's key that is not set. Unset where no one value does.
    Result<Value> valueInEffect(const ObjectRef& object, std::string_view key) const;

private:
    struct State;
    explicit LoadedScene(std::shared_ptr<const State> state);

    std::shared_ptr<const State> state_;
};

}  // namespace airlight
