// What a model file holds, with its node tree flattened into the file's own space.
#pragma once

#include <airlight/diagnostic.h>

#include <map>
#include <span>

#include "assets/mesh.h"
#include "assets/surface.h"

namespace airlight {

struct Instance {
    std::shared_ptr<const Mesh> mesh;
    std::size_t surface = 0;
    glm::dmat4 transform{1};
    int node = -1;
    std::size_t owner = 0;  ///< On a flat scene: its [[model]], or its [[shape]] if it has no node.
    bool outlinesTerrain = false;
    /// Set for lines that trace the edges of faces: the rest of them, which may be nothing.
    std::shared_ptr<const Mesh> withoutEdges{};
    /// The surface that it has in each of the model's variants that changes it. May be null.
    std::shared_ptr<const std::map<std::size_t, std::size_t>> variants{};
};

struct ModelCamera {
    std::string name;
    glm::dmat4 transform{1};  ///< It looks along its own -Z.
    Projection projection = Projection::Perspective;
    double fov = 0, height = 0, near = 0;
};

struct ModelLight {
    std::string name;
    Light light;
    int node = -1;
    std::size_t owner = 0;  ///< On a flat scene: its [[model]].
};

struct ModelNode {
    std::string name;
    int parent = -1;
    Vec3 origin{0};
};

struct ModelAsset;

class Animator {
public:
    virtual ~Animator() = default;

    /// Moves the parts of the model that it came with. `clip` is as `model.animation`.
    virtual void pose(ModelAsset& model, const std::string& clip, double seconds) const = 0;

    /// All the bytes that a pose depends on, beside the model's own file.
    virtual std::vector<std::span<const std::uint8_t>> data() const = 0;
};

/// Nodes, lights and surfaces each have names that are unique, and never empty.
struct ModelAsset {
    std::vector<ModelNode> nodes;  ///< Parents come before their children.
    std::vector<Instance> instances;
    std::vector<Surface> surfaces;
    std::vector<ModelLight> lights;
    std::vector<ModelCamera> cameras;
    Warnings warnings;
    std::optional<double> metresPerUnit = 1;   ///< Unset where the file does not say.
    glm::dmat3 uprighting{1};                  ///< Turns the up axis that the file declares to +Y.
    std::shared_ptr<const Animator> animator;  ///< Null if it has no animations.

    /// The buffers, material files and textures that it names.
    std::vector<std::filesystem::path> namedFiles;
    std::vector<std::string> variants;
};

/// "*.gltf *.glb" and so on, for every format that loadModel() reads.
std::string modelPatterns();

/// Reads a model by its extension.
ModelAsset loadModel(const std::filesystem::path& file);

/// Tighter than the transformed box of the mesh, so that a turned model stands on the ground.
Bounds boundsOf(const Instance& instance);

}  // namespace airlight
