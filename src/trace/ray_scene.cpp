#include "trace/ray_scene.h"

#include <embree3/rtcore.h>

#include <algorithm>

#include "core/failure.h"

namespace airlight {
namespace {

/// Instances are slower to trace, so only scenes past this share their meshes.
constexpr std::size_t mostFlattenedTriangles = 3'000'000;

std::vector<std::uint32_t> fullSurfaceOf(const Mesh& mesh) {
    std::vector<std::uint32_t> corners;
    for (const Cluster& cluster : mesh.clusters) {
        const DetailLevel& full = cluster.levels.front();
        for (std::uint32_t i = 0; i < full.indexCount; ++i)
            corners.push_back(cluster.firstVertex + mesh.indices[full.firstIndex + i]);
    }
    return corners;
}

template <class Element>
Element* newBuffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format, std::size_t count) {
    void* buffer = rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(Element), count);
    if (buffer == nullptr) throw std::bad_alloc();
    return static_cast<Element*>(buffer);
}

void attach(RTCScene scene, RTCGeometry geometry, unsigned id) {
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(scene, geometry, id);
    rtcReleaseGeometry(geometry);
}

RTCRay embreeRay(glm::vec3 from, glm::vec3 along, double near, double far) {
    return {from.x, from.y, from.z, static_cast<float>(near), along.x, along.y, along.z, 0, static_cast<float>(far),
            ~0U,    0,      0};
}

}  // namespace

Solidity solidityOf(const Surface& surface) {
    if (!surface.castsShadows()) return Solidity::CameraOnly;
    return surface.isMasked() || surface.isBlended() ? Solidity::Porous : Solidity::Solid;
}

RayScene::RayScene(const Stage& stage, Vec3 origin)
    : stage_(stage), origin_(origin), device_(rtcNewDevice(nullptr), rtcReleaseDevice) {
    if (!device_) fail(ErrorCode::Device, "Embree does not run on this processor");
    for (Handle& scene : scenes_) scene = newScene();
    const bool flattens = stage.triangleCount() <= mostFlattenedTriangles;
    for (unsigned id = 0; id < stage.instances.size(); ++id) {
        const Instance& instance = stage.instances[id];
        const Surface& surface = stage.surfaces[instance.surface];
        const Mesh& mesh = *instance.mesh;
        // Lines have no area for a ray to meet.
        if (mesh.topology != Topology::Triangles || (surface.material.wireframe && !instance.outlinesTerrain)) continue;
        const Solidity terrain = surface.material.shadows ? Solidity::Solid : Solidity::CameraOnly;
        const auto group = static_cast<std::size_t>(instance.outlinesTerrain ? terrain : solidityOf(surface));
        used_.at(group) = true;
        glm::dmat4 transform = instance.transform;
        transform[3] -= glm::dvec4(origin, 0);
        if (!corners_.contains(&mesh)) corners_[&mesh] = fullSurfaceOf(mesh);
        if (instance.outlinesTerrain) {
            addTerrain(scenes_.at(group).get(), *stage.terrain, id);
        } else if (flattens || glm::determinant(transform) == 0) {
            addTriangles(scenes_.at(group).get(), mesh, transform, id);
        } else {
            addCopy(scenes_.at(group).get(), mesh, transform, id);
        }
    }
    for (const Handle& scene : scenes_) rtcCommitScene(scene.get());
    if (const RTCError error = rtcGetDeviceError(device_.get()); error != RTC_ERROR_NONE)
        fail(ErrorCode::Internal, "Embree could not hold the scene (error {})", static_cast<int>(error));
}

RayScene::Handle RayScene::newScene() const {
    Handle scene(rtcNewScene(device_.get()), rtcReleaseScene);
    // Without it, light leaks between triangles.
    rtcSetSceneFlags(scene.get(), RTC_SCENE_FLAG_ROBUST);
    return scene;
}

void RayScene::addTriangles(RTCScene scene, const Mesh& mesh, const glm::dmat4& transform, unsigned id) const {
    RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
    std::ranges::transform(
        mesh.positions,
        newBuffer<glm::vec3>(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.positions.size()),
        [&](Vec3 point) { return transformPoint(transform, point); });
    const std::vector<std::uint32_t>& corners = cornersOf(mesh);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, corners.data(), 0,
                               3 * sizeof(corners[0]), corners.size() / 3);
    attach(scene, geometry, id);
}

void RayScene::addCopy(RTCScene scene, const Mesh& mesh, const glm::dmat4& transform, unsigned id) {
    Handle& prototype = prototypes_[&mesh];
    if (!prototype) {
        prototype = newScene();
        addTriangles(prototype.get(), mesh, glm::dmat4(1), 0);
        rtcCommitScene(prototype.get());
    }
    RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_INSTANCE);
    const glm::mat4 columns(transform);
    rtcSetGeometryInstancedScene(geometry, prototype.get());
    rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, &columns);
    attach(scene, geometry, id);
}

/// One more ring of vertices hangs from its edge, as a skirt.
void RayScene::addTerrain(RTCScene scene, const PlacedTerrain& terrain, unsigned id) const {
    const HeightGrid& heights = terrain.field->heights;
    const glm::ivec2 size = heights.size + 2;
    RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_GRID);
    auto* vertex = newBuffer<glm::vec3>(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3,
                                        static_cast<std::size_t>(size.x) * size.y);
    for (int i = 0; i < size.x * size.y; ++i) {
        const glm::ivec2 at = glm::ivec2(i % size.x, i / size.x) - 1;
        const glm::ivec2 inside = glm::clamp(at, {0, 0}, heights.size - 1);
        const Vec2 uv = Vec2(inside) / Vec2(heights.size - 1);
        vertex[i] =
            terrain.bounds.low - origin_ + terrain.bounds.size() * Vec3(uv.x, at == inside ? heights[at] : 0, uv.y);
    }
    *newBuffer<RTCGrid>(geometry, RTC_BUFFER_TYPE_GRID, RTC_FORMAT_GRID, 1) = {
        0, static_cast<unsigned>(size.x), static_cast<unsigned short>(size.x), static_cast<unsigned short>(size.y)};
    attach(scene, geometry, id);
}

RayHit RayScene::intersect(const Ray& ray, Solidity solidity, double near, double far) const {
    if (!has(solidity)) return {};
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    RTCRayHit query{embreeRay(ray.origin - origin_, ray.direction, near, far), {}};
    RTCHit& hit = query.hit;
    hit.geomID = hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(scenes_.at(static_cast<std::size_t>(solidity)).get(), &context, &query);
    if (hit.geomID == RTC_INVALID_GEOMETRY_ID) return {};
    const bool isCopy = hit.instID[0] != RTC_INVALID_GEOMETRY_ID;
    const Instance& instance = stage_.instances[isCopy ? hit.instID[0] : hit.geomID];
    const Vec3 normal(hit.Ng_x, hit.Ng_y, hit.Ng_z);
    return {query.ray.tfar,
            &instance,
            hit.primID,
            {hit.u, hit.v},
            isCopy ? normal * glm::inverse(glm::dmat3(instance.transform)) : normal};
}

std::uint64_t RayScene::blocksParallel(std::span<const Vec3> origins, Vec3 direction) const {
    if (!has(Solidity::Solid) || origins.empty()) return 0;
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    std::array<RTCRay, 64> queries;
    for (std::size_t i = 0; i < origins.size(); ++i)
        queries.at(i) = embreeRay(origins[i] - origin_, direction, 0, infinity);
    rtcOccluded1M(scenes_.front().get(), &context, queries.data(), origins.size(), sizeof(RTCRay));
    std::uint64_t blocked = 0;
    for (std::size_t i = 0; i < origins.size(); ++i) blocked |= std::uint64_t{queries[i].tfar < 0} << i;
    return blocked;
}

bool RayScene::blocks(const Ray& ray, double far) const {
    if (!has(Solidity::Solid)) return false;
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    RTCRay query = embreeRay(ray.origin - origin_, ray.direction, 0, far);
    rtcOccluded1(scenes_.front().get(), &context, &query);
    return query.tfar < 0;
}

}  // namespace airlight
