// Ray queries against a flat scene's triangles and terrain. Any thread may ask.
#pragma once

#include "assets/flat_scene.h"
#include "optics/viewpoint.h"

struct RTCDeviceTy;
struct RTCSceneTy;

namespace airlight {

/// How a surface meets light.
enum class Solidity : std::uint8_t { Solid, Porous, CameraOnly };

struct RayHit {
    double distance = infinity;
    const Instance* instance = nullptr;  ///< Null for none.
    std::uint32_t triangle = 0;
    Vec2 place{0};       ///< The weights of its second and third corners; on terrain, nothing.
    Vec3 faceNormal{0};  ///< Of any length, and to either side.
};

/// For each object, whether its meshes go into one BVH. They often overlap, and a ray would then enter them all.
std::vector<bool> objectsToFlatten(const FlatScene& flatScene);

class RayScene {
public:
    /// The flat scene must outlive it. Precision is best near `origin`. This layout is the quickest to trace.
    RayScene(const FlatScene& flatScene, Vec3 origin);

    /// One BVH for each model or mesh, under a top level. Those that `previous` has too are shared, so a move is cheap.
    /// It serves a device's renderer, so hits read the reduced copies of large textures.
    RayScene(const FlatScene& flatScene, Vec3 origin, const RayScene* previous);

    /// The nearest surface of one solidity between two distances, from either side.
    RayHit intersect(const Ray& ray, Solidity solidity, double near, double far) const;

    /// Whether a solid surface lies nearer than `far`.
    bool blocks(const Ray& ray, double far) const;

    /// The same for up to 64 parallel rays that start near each other, with no end. Bit n is ray n's.
    std::uint64_t blocksParallel(std::span<const Vec3> origins, Vec3 direction) const;

    Vec3 origin() const { return origin_; }

    bool has(Solidity solidity) const { return used_.at(static_cast<std::size_t>(solidity)); }

    const Bitmap& texelsOf(const Bitmap& of) const { return *(reducesTextures_ ? &of.resident() : &of); }

    /// The vertices of its mesh's full surface, three to a triangle, in the order that hits count them.
    const std::vector<std::uint32_t>& cornersOf(const Instance& instance) const {
        return *corners_[&instance - flatScene_.instances.data()];
    }

private:
    using Handle = std::shared_ptr<RTCSceneTy>;
    using Corners = std::shared_ptr<const std::vector<std::uint32_t>>;

    struct MeshBvh {
        Corners corners;
        Handle scene{};  ///< Null until it is instanced.
    };

    /// A model's meshes, where they lie in the model.
    struct ModelBvh {
        struct Member {
            std::shared_ptr<const Mesh> mesh;
            glm::dmat4 transform;
            std::optional<Solidity> solidity;

            bool operator==(const Member&) const = default;
        };

        std::vector<Member> members;
        Vec3 centre{0};
        std::array<Handle, 3> scenes{};
    };

    struct TerrainBvh {
        std::shared_ptr<const HeightField> field;
        Vec3 size{0};
        Handle scene;
    };

    /// What a geometry of a top-level scene stands for.
    struct Entry {
        std::size_t firstInstance;
        glm::dmat3 inverse{1};
    };

    void findCorners(const RayScene* previous);
    std::optional<Solidity> solidityAt(std::size_t instance) const;
    Handle newScene() const;
    void addTriangles(RTCSceneTy* scene, std::size_t instance, const glm::dmat4& transform, unsigned id) const;
    void addCopy(Solidity solidity, const Handle& prototype, glm::dmat4 transform, std::size_t firstInstance);
    void addInstance(std::size_t index, bool flattens);
    void addModel(const SceneObject& object, std::size_t firstInstance, const RayScene* previous);
    void addTerrain(const RayScene* previous);
    void commit();

    const FlatScene& flatScene_;
    Vec3 origin_;
    std::shared_ptr<RTCDeviceTy> device_;
    std::map<std::shared_ptr<const Mesh>, MeshBvh> meshes_;
    std::vector<Corners> corners_;
    std::vector<std::shared_ptr<const ModelBvh>> models_;
    TerrainBvh terrain_;
    std::vector<Entry> entries_;
    std::array<Handle, 3> scenes_;
    std::array<bool, 3> used_{};
    bool reducesTextures_ = false;
};

Solidity solidityOf(const Surface& surface);

}  // namespace airlight
