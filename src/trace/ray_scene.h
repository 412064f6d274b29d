// Ray queries against a stage's triangles and terrain. Any thread may ask.
#pragma once

#include "assets/stage.h"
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

class RayScene {
public:
    /// The stage must outlive it. Precision is best near `origin`.
    RayScene(const Stage& stage, Vec3 origin);

    /// The nearest surface of one solidity between two distances, from either side.
    RayHit intersect(const Ray& ray, Solidity solidity, double near, double far) const;

    /// Whether a solid surface lies nearer than `far`.
    bool blocks(const Ray& ray, double far) const;

    /// The same for up to 64 parallel rays that start near each other, with no end. Bit n is ray n's.
    std::uint64_t blocksParallel(std::span<const Vec3> origins, Vec3 direction) const;

    bool has(Solidity solidity) const { return used_.at(static_cast<std::size_t>(solidity)); }

    /// The vertices of a mesh's full surface, three to a triangle, in the order that hits count them.
    const std::vector<std::uint32_t>& cornersOf(const Mesh& mesh) const { return corners_.at(&mesh); }

private:
    using Handle = std::shared_ptr<RTCSceneTy>;

    Handle newScene() const;
    void addTriangles(RTCSceneTy* scene, const Mesh& mesh, const glm::dmat4& transform, unsigned id) const;
    void addCopy(RTCSceneTy* scene, const Mesh& mesh, const glm::dmat4& transform, unsigned id);
    void addTerrain(RTCSceneTy* scene, const PlacedTerrain& terrain, unsigned id) const;

    const Stage& stage_;
    Vec3 origin_;
    std::shared_ptr<RTCDeviceTy> device_;
    std::map<const Mesh*, std::vector<std::uint32_t>> corners_;
    std::map<const Mesh*, Handle> prototypes_;
    std::array<Handle, 3> scenes_;
    std::array<bool, 3> used_{};
};

Solidity solidityOf(const Surface& surface);

}  // namespace airlight
