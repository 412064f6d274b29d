#include "render/rays/traced_instances.h"

#include <algorithm>
#include <bit>

#include "render/rays/traced_scene_data.h"
#include "trace/ray_scene.h"

namespace airlight {

namespace {

/// Vulkan needs a transform that has an inverse, so a flat one gets a little thickness. Unset if it leaves no area.
std::optional<glm::dmat3> invertible(const glm::dmat3& axes) {
    const glm::dmat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                               glm::cross(axes[0], axes[1]));
    const double area = glm::length(cofactors[0]) + glm::length(cofactors[1]) + glm::length(cofactors[2]);
    if (area == 0) return std::nullopt;
    const double thickness = 1e-6 * std::sqrt(area);
    return std::abs(glm::determinant(axes)) > 1e-3 * thickness * area ? axes : axes + cofactors * (thickness / area);
}

/// 0 for what rays do not meet.
int maskOf(const Instance& instance, const Surface& surface) {
    if (instance.outlinesTerrain) return surface.material.shadows ? shared::solidMask : 0;
    const bool hasFaces = instance.mesh->topology == Topology::Triangles && !surface.material.wireframe &&
                          instance.mesh->triangleCount() > 0;
    if (!hasFaces || !surface.castsShadows() || !invertible(instance.transform)) return 0;
    return surface.passesLight() ? shared::porousMask : shared::solidMask;
}

glm::dmat4 movedBy(Vec3 shift) { return placement(shift, Vec3(0), Vec3(1)); }

StoredMesh storedAt(const glm::dmat4& transform, const Instance& instance, const MeshStore& store) {
    const MeshStore::Place& place = store.placeOf(instance.mesh);
    return {instance.mesh, store.page(place.page), place, rowsOf(transform)};
}

bool sameModel(const SceneObject& first, const SceneObject& second) {
    return first.localTransforms == second.localTransforms &&
           std::ranges::equal(first.instances, second.instances, {}, &Instance::mesh, &Instance::mesh);
}

bool sameMeshes(const MeshGroup& first, const MeshGroup& second) {
    return std::ranges::equal(first, second, [](const StoredMesh& one, const StoredMesh& other) {
        return one.mesh == other.mesh && one.transform == other.transform;
    });
}

}  // namespace

gpu::Rows rowsOf(const glm::dmat4& transform) {
    const glm::dmat3 axes = invertible(transform).value_or(glm::dmat3(transform));
    return std::bit_cast<gpu::Rows>(glm::mat3x4(glm::transpose(glm::dmat4x3(axes[0], axes[1], axes[2], transform[3]))));
}

TracedInstances::TracedInstances(std::shared_ptr<const FlatScene> of, const MeshStore& store)
    : flatScene(std::move(of)),
      origin((flatScene->meshBounds.empty() ? flatScene->bounds : flatScene->meshBounds).centre()) {
    const std::vector<bool> flattens = objectsToFlatten(*flatScene);
    std::span<const Instance> rest = flatScene->instances;
    for (std::size_t object = 0; object < flattens.size(); ++object) {
        const std::span<const Instance> own = rest.first(flatScene->objects[object]->instances.size());
        rest = rest.subspan(own.size());
        if (flattens[object]) {
            addModel(object, own, store);
        } else {
            for (const Instance& instance : own) addInstance(instance, store);
        }
    }
    for (const Entry& entry : entries) masks |= entry.mask;
    if (flatScene->terrain && maskOf(rest.back(), flatScene->surfaces[rest.back().surface]) != 0) {
        terrain = flatScene->terrain;
        masks |= shared::solidMask;
    }
}

std::size_t TracedInstances::addGroup(MeshGroup group) {
    firstClusters.push_back(firstClusters.back());
    for (const StoredMesh& stored : group) firstClusters.back() += static_cast<int>(stored.mesh->clusters.size());
    groups.push_back(std::move(group));
    return groups.size() - 1;
}

void TracedInstances::addInstance(const Instance& instance, const MeshStore& store) {
    const Surface& surface = flatScene->surfaces[instance.surface];
    const int mask = maskOf(instance, surface);
    if (mask == 0) return;
    const Vec3 pivot = glm::vec3(instance.mesh->bounds.centre());
    const auto [known, isNew] = loneGroups_.try_emplace(instance.mesh.get());
    if (isNew) known->second = addGroup({storedAt(movedBy(-pivot), instance, store)});
    entries.push_back({known->second, members.size(), mask, surface.blend() == Blend::Opaque, std::nullopt, pivot});
    members.push_back(&instance);
}

void TracedInstances::addModel(std::size_t object, std::span<const Instance> instances, const MeshStore& store) {
    const std::vector<glm::dmat4>& locals = flatScene->objects[object]->localTransforms;
    Bounds bounds;
    for (std::size_t i = 0; i < instances.size(); ++i) bounds.add(instances[i].mesh->bounds.transformed(locals[i]));
    std::map<std::pair<int, bool>, std::vector<std::size_t>> alike;
    for (std::size_t i = 0; i < instances.size(); ++i) {
        const Surface& surface = flatScene->surfaces[instances[i].surface];
        const int mask = maskOf(instances[i], surface);
        // The device places a mesh in floats, which would lose one whose own origin is far outside the model.
        if (glm::distance(Vec3(locals[i][3]), bounds.centre()) > 4 * bounds.radius()) {
            addInstance(instances[i], store);
        } else if (mask != 0) {
            alike[{mask, surface.blend() == Blend::Opaque}].push_back(i);
        }
    }
    for (const auto& [kind, numbers] : alike) {
        MeshGroup group;
        const std::size_t firstMember = members.size();
        for (const std::size_t i : numbers) {
            group.push_back(storedAt(movedBy(-bounds.centre()) * locals[i], instances[i], store));
            members.push_back(&instances[i]);
        }
        const auto same =
            std::ranges::find_if(groups, [&](const MeshGroup& other) { return sameMeshes(group, other); });
        const std::size_t number = same != groups.end() ? same - groups.begin() : addGroup(std::move(group));
        entries.push_back({number, firstMember, kind.first, kind.second, object, bounds.centre()});
    }
}

glm::dmat4 TracedInstances::transformOf(const Entry& entry, const FlatScene& places) const {
    const auto placed = [&](const glm::dmat4& own, const glm::dmat4* there) {
        return movedBy(-origin) * (there != nullptr && invertible(*there) ? *there : own) * movedBy(entry.pivot);
    };
    if (const std::optional<std::size_t> number = entry.object) {
        const SceneObject& own = *flatScene->objects[*number];
        const bool isThere = *number < places.objects.size() && sameModel(own, *places.objects[*number]);
        return placed(own.transform, isThere ? &places.objects[*number]->transform : nullptr);
    }
    const Instance& own = *members[entry.firstMember];
    const std::size_t number = &own - flatScene->instances.data();
    const bool isThere = number < places.instances.size() && places.instances[number].mesh == own.mesh;
    return placed(own.transform, isThere ? &places.instances[number].transform : nullptr);
}

}  // namespace airlight
