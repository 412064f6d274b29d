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
    if (mesh.topology != Topology::Triangles) return corners;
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

/// About its centre. One more ring of vertices hangs from its edge, as a skirt.
void addGrid(RTCDevice device, RTCScene scene, const PlacedTerrain& terrain) {
    const HeightGrid& heights = terrain.field->heights;
    const glm::ivec2 size = heights.size + 2;
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_GRID);
    auto* vertex = newBuffer<glm::vec3>(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3,
                                        static_cast<std::size_t>(size.x) * size.y);
    for (int i = 0; i < size.x * size.y; ++i) {
        const glm::ivec2 at = glm::ivec2(i % size.x, i / size.x) - 1;
        const glm::ivec2 inside = glm::clamp(at, {0, 0}, heights.size - 1);
        const Vec2 uv = Vec2(inside) / Vec2(heights.size - 1);
        vertex[i] = terrain.bounds.size() * (Vec3(uv.x, at == inside ? heights[at] : 0, uv.y) - 0.5);
    }
    *newBuffer<RTCGrid>(geometry, RTC_BUFFER_TYPE_GRID, RTC_FORMAT_GRID, 1) = {
        0, static_cast<unsigned>(size.x), static_cast<unsigned short>(size.x), static_cast<unsigned short>(size.y)};
    attach(scene, geometry, 0);
}

std::shared_ptr<RTCDeviceTy> newDevice() {
    std::shared_ptr<RTCDeviceTy> device(rtcNewDevice(nullptr), rtcReleaseDevice);
    if (!device) fail(ErrorCode::Device, "Embree does not run on this processor");
    return device;
}

glm::dmat4 measuredFrom(Vec3 origin, glm::dmat4 transform) {
    transform[3] -= glm::dvec4(origin, 0);
    return transform;
}

}  // namespace

Solidity solidityOf(const Surface& surface) {
    if (!surface.castsShadows()) return Solidity::CameraOnly;
    return surface.isMasked() || surface.passesLight() ? Solidity::Porous : Solidity::Solid;
}

std::vector<bool> objectsToFlatten(const FlatScene& flatScene) {
    std::vector<bool> flattens;
    std::size_t flattened = 0;
    for (const auto& object : flatScene.objects) {
        std::size_t triangles = 0;
        for (const Instance& instance : object->instances) triangles += instance.mesh->triangleCount();
        flattens.push_back(object->instances.size() > 1 && !object->animated &&
                           glm::determinant(object->transform) != 0 && flattened + triangles <= mostFlattenedTriangles);
        flattened += flattens.back() ? triangles : 0;
    }
    return flattens;
}

RayScene::RayScene(const FlatScene& flatScene, Vec3 origin)
    : flatScene_(flatScene), origin_(origin), device_(newDevice()) {
    findCorners(nullptr);
    const bool flattens = flatScene.triangleCount() <= mostFlattenedTriangles;
    for (std::size_t index = 0; index < flatScene.instances.size(); ++index) addInstance(index, flattens);
    addTerrain(nullptr);
    commit();
}

RayScene::RayScene(const FlatScene& flatScene, Vec3 origin, const RayScene* previous)
    : flatScene_(flatScene),
      origin_(origin),
      device_(previous != nullptr ? previous->device_ : newDevice()),
      reducesTextures_(true) {
    findCorners(previous);
    const std::vector<bool> flattens = objectsToFlatten(flatScene);
    for (std::size_t index = 0, first = 0; index < flattens.size(); ++index) {
        const SceneObject& object = *flatScene.objects[index];
        if (flattens[index]) {
            addModel(object, first, previous);
        } else {
            for (std::size_t i = 0; i < object.instances.size(); ++i) addInstance(first + i, false);
        }
        first += object.instances.size();
    }
    addTerrain(previous);
    commit();
}

void RayScene::findCorners(const RayScene* previous) {
    for (Handle& scene : scenes_) scene = newScene();
    for (const Instance& instance : flatScene_.instances) {
        const auto [entry, isNew] = meshes_.try_emplace(instance.mesh);
        if (isNew && previous != nullptr && previous->meshes_.contains(instance.mesh)) {
            entry->second = previous->meshes_.at(instance.mesh);
        } else if (isNew) {
            entry->second.corners = std::make_shared<std::vector<std::uint32_t>>(fullSurfaceOf(*instance.mesh));
        }
        corners_.push_back(entry->second.corners);
    }
}

/// Unset for what has no area for a ray to meet.
std::optional<Solidity> RayScene::solidityAt(std::size_t instance) const {
    const Instance& placed = flatScene_.instances[instance];
    const Surface& surface = flatScene_.surfaces[placed.surface];
    if (placed.outlinesTerrain) return surface.material.shadows ? Solidity::Solid : Solidity::CameraOnly;
    if (placed.mesh->topology != Topology::Triangles || surface.material.wireframe) return std::nullopt;
    return solidityOf(surface);
}

void RayScene::commit() {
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

void RayScene::addTriangles(RTCScene scene, std::size_t instance, const glm::dmat4& transform, unsigned id) const {
    const Mesh& mesh = *flatScene_.instances[instance].mesh;
    RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
    std::ranges::transform(
        mesh.positions,
        newBuffer<glm::vec3>(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.positions.size()),
        [&](Vec3 point) { return transformPoint(transform, point); });
    const std::vector<std::uint32_t>& corners = *corners_[instance];
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, corners.data(), 0,
                               3 * sizeof(corners[0]), corners.size() / 3);
    if (mesh.deformed) rtcSetGeometryBuildQuality(geometry, RTC_BUILD_QUALITY_LOW);
    attach(scene, geometry, id);
}

void RayScene::addCopy(Solidity solidity, const Handle& prototype, glm::dmat4 transform, std::size_t firstInstance) {
    RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_INSTANCE);
    const glm::mat4 columns(measuredFrom(origin_, transform));
    rtcSetGeometryInstancedScene(geometry, prototype.get());
    rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, &columns);
    attach(scenes_.at(static_cast<std::size_t>(solidity)).get(), geometry, entries_.size());
    entries_.push_back({firstInstance, glm::inverse(glm::dmat3(transform))});
    used_.at(static_cast<std::size_t>(solidity)) = true;
}

void RayScene::addInstance(std::size_t index, bool flattens) {
    const Instance& instance = flatScene_.instances[index];
    const std::optional<Solidity> solidity = solidityAt(index);
    if (!solidity || instance.outlinesTerrain) return;
    if (flattens || glm::determinant(instance.transform) == 0) {
        const auto group = static_cast<std::size_t>(*solidity);
        addTriangles(scenes_.at(group).get(), index, measuredFrom(origin_, instance.transform), entries_.size());
        entries_.push_back({index});
        used_.at(group) = true;
        return;
    }
    Handle& prototype = meshes_.at(instance.mesh).scene;
    if (!prototype) {
        prototype = newScene();
        if (instance.mesh->deformed) rtcSetSceneBuildQuality(prototype.get(), RTC_BUILD_QUALITY_LOW);
        addTriangles(prototype.get(), index, glm::dmat4(1), 0);
        rtcCommitScene(prototype.get());
    }
    addCopy(*solidity, prototype, instance.transform, index);
}

void RayScene::addModel(const SceneObject& object, std::size_t firstInstance, const RayScene* previous) {
    ModelBvh made;
    for (std::size_t i = 0; i < object.instances.size(); ++i)
        made.members.push_back({object.instances[i].mesh, object.localTransforms[i], solidityAt(firstInstance + i)});
    const auto findIn = [&](const std::vector<std::shared_ptr<const ModelBvh>>& known) {
        const auto same =
            std::ranges::find_if(known, [&](const auto& other) { return other->members == made.members; });
        return same != known.end() ? *same : nullptr;
    };
    std::shared_ptr<const ModelBvh> model = findIn(models_);
    if (!model && previous != nullptr) model = findIn(previous->models_);
    if (!model) {
        Bounds bounds;
        for (const ModelBvh::Member& member : made.members)
            bounds.add(member.mesh->bounds.transformed(member.transform));
        made.centre = bounds.centre();
        for (unsigned i = 0; i < made.members.size(); ++i) {
            const ModelBvh::Member& member = made.members[i];
            if (!member.solidity) continue;
            Handle& scene = made.scenes.at(static_cast<std::size_t>(*member.solidity));
            if (!scene) scene = newScene();
            addTriangles(scene.get(), firstInstance + i, measuredFrom(made.centre, member.transform), i);
        }
        for (const Handle& scene : made.scenes) {
            if (scene) rtcCommitScene(scene.get());
        }
        model = std::make_shared<ModelBvh>(std::move(made));
    }
    const glm::dmat4 transform = object.transform * placement(model->centre, Vec3(0), Vec3(1));
    for (std::size_t group = 0; group < model->scenes.size(); ++group) {
        if (model->scenes.at(group))
            addCopy(static_cast<Solidity>(group), model->scenes.at(group), transform, firstInstance);
    }
    models_.push_back(std::move(model));
}

void RayScene::addTerrain(const RayScene* previous) {
    if (!flatScene_.terrain) return;
    const PlacedTerrain& terrain = *flatScene_.terrain;
    if (previous != nullptr && previous->terrain_.field == terrain.field &&
        previous->terrain_.size == terrain.bounds.size()) {
        terrain_ = previous->terrain_;
    } else {
        terrain_ = {terrain.field, terrain.bounds.size(), newScene()};
        addGrid(device_.get(), terrain_.scene.get(), terrain);
        rtcCommitScene(terrain_.scene.get());
    }
    const std::size_t instance = flatScene_.instances.size() - 1;
    addCopy(*solidityAt(instance), terrain_.scene,
            glm::dmat4(terrain.axes) * placement(terrain.bounds.centre(), Vec3(0), Vec3(1)), instance);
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
    const Entry& entry = entries_[isCopy ? hit.instID[0] : hit.geomID];
    return {query.ray.tfar,
            &flatScene_.instances[entry.firstInstance + (isCopy ? hit.geomID : 0)],
            hit.primID,
            {hit.u, hit.v},
            Vec3(hit.Ng_x, hit.Ng_y, hit.Ng_z) * entry.inverse};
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
