#include "render/paths/light_tree.h"

#include <airlight/area_light.h>

#include <algorithm>
#include <numeric>

#include "core/color.h"
#include "render/paths/path_data.h"
#include "trace/surface_point.h"

namespace airlight {
namespace {

constexpr double emitterPoints = 4096;

bool shines(const FlatScene& flatScene, const Instance& instance) {
    const Surface& surface = flatScene.surfaces[instance.surface];
    return surface.material.emission != Color::grey(0) && surface.castsShadows() && !surface.material.wireframe &&
           !instance.outlinesTerrain && instance.mesh->topology == Topology::Triangles;
}

/// Calls `visit` with each emissive instance, and each of its triangles' number and area.
template <class Visit>
void forEachEmissiveTriangle(const FlatScene& flatScene, const Visit& visit) {
    for (const Instance& instance : flatScene.instances) {
        if (!shines(flatScene, instance)) continue;
        const glm::dmat3 axes(instance.transform);
        std::uint32_t triangle = 0;
        for (const Cluster& cluster : instance.mesh->clusters) {
            instance.mesh->forEachTriangle(cluster, [&](Vec3 a, Vec3 b, Vec3 c) {
                visit(instance, triangle++, glm::length(glm::cross(axes * (b - a), axes * (c - a))) / 2);
            });
        }
    }
}

std::vector<double> emittingAreasOf(const FlatScene& flatScene) {
    std::vector<double> areas(flatScene.surfaces.size());
    forEachEmissiveTriangle(
        flatScene, [&](const Instance& instance, std::uint32_t, double area) { areas[instance.surface] += area; });
    return areas;
}

/// A surface that is the only light gets every pick, and one among others is picked where it is near.
double densityOver(double area) { return area > 0 ? 1 / area : 0; }

struct Leaf {
    Vec3 position;
    double radius, strength, range;
    int lamp;
    const EmitterPoint* point;
};

Leaf leafOf(const FrameParams& params, int index) {
    const Light& lamp = params.lamps[index];
    const double strength = largest(strengthOf(lamp));
    if (lamp.kind != LightKind::Directional) {
        return {lamp.position, hasArea(lamp) ? AreaLight(lamp).bounds().radius() : lamp.radius, strength,
                lamp.range.value_or(1e18), index};
    }
    // So far off that it is the same everywhere.
    const double far = 100 * (params.bounds.radius() + 1);
    return {params.anchor() - far * glm::normalize(lamp.direction), 0, strength * far * far, 1e18, index};
}

void addNodes(std::vector<glm::vec4>& texels, std::span<Leaf> leaves, Vec3 anchor) {
    Bounds bounds;
    double strength = 0;
    double range = 0;
    for (const Leaf& leaf : leaves) {
        bounds.add({leaf.position - leaf.radius, leaf.position + leaf.radius});
        strength += leaf.strength;
        range = glm::max(range, leaf.range);
    }
    const std::size_t node = texels.size();
    texels.emplace_back(bounds.centre() - anchor, bounds.radius());
    texels.emplace_back(glm::min(strength, 1e30), range, 0, leaves.front().lamp);
    if (leaves.size() == 1) {
        if (const EmitterPoint* point = leaves.front().point) {
            texels.emplace_back(point->normal, point->density);
            texels.emplace_back(point->intensity, 0);
        }
        return;
    }
    int axis = 0;
    while (bounds.size()[axis] < largest(bounds.size())) ++axis;
    // Splitting space keeps lights apart whole. Where that would make the tree deep, it is split by count.
    std::ranges::stable_sort(leaves, {}, [&](const Leaf& leaf) { return leaf.position[axis]; });
    const auto below =
        std::ranges::count_if(leaves, [&](const Leaf& leaf) { return leaf.position[axis] < bounds.centre()[axis]; });
    const std::size_t least = std::max<std::size_t>(leaves.size() / 16, 1);
    const std::size_t half =
        below == 0 ? leaves.size() / 2 : std::clamp<std::size_t>(below, least, leaves.size() - least);
    addNodes(texels, leaves.first(half), anchor);
    texels[node + 1].z = static_cast<float>(texels.size());
    addNodes(texels, leaves.subspan(half), anchor);
}

}  // namespace

std::vector<double> emitterDensitiesOf(const FlatScene& flatScene) {
    std::vector<double> densities = emittingAreasOf(flatScene);
    std::ranges::transform(densities, densities.begin(), densityOver);
    return densities;
}

Emitters::Emitters(const TracedGeometry& geometry) {
    const FlatScene& flatScene = *geometry.flatScene;
    const std::vector<double> areas = emittingAreasOf(flatScene);
    // By the root of its power, so that a dim surface keeps some.
    std::vector<double> counts(areas.size());
    for (std::size_t i = 0; i < areas.size(); ++i)
        counts[i] = std::sqrt(areas[i] * largest(toVector(flatScene.surfaces[i].material.emission)));
    const double total = std::reduce(counts.begin(), counts.end());
    for (double& count : counts) count = std::ceil(emitterPoints * count / glm::max(total, 1e-300));
    std::vector<double> passed(areas.size(), 0.5);
    forEachEmissiveTriangle(flatScene, [&](const Instance& instance, std::uint32_t triangle, double area) {
        const std::size_t surface = instance.surface;
        if (area == 0 || counts[surface] == 0) return;
        const double each = areas[surface] / counts[surface];
        const int here = static_cast<int>(passed[surface] += area / each);
        passed[surface] -= here;
        for (int i = 0; i < here; ++i) {
            const auto order = static_cast<double>(points.size());
            const double across = std::sqrt((i + (here == 1 ? glm::fract(order * std::numbers::sqrt2) : 0.5)) / here);
            const double along = glm::fract(order * std::numbers::phi);
            const SurfacePoint point =
                surfaceAt(geometry.rays, flatScene, {}, {0, &instance, triangle, across * Vec2(1 - along, along)});
            const Vec3 radiance = toVector(point.surface->material.emission) * point.emission * point.coverage;
            points.push_back({point.position, point.faceNormal, radiance * each, densityOver(areas[surface])});
        }
    });
    std::erase_if(points, [](const EmitterPoint& point) { return largest(point.intensity) <= 0; });
}

gpu::Args addLightTree(const PassContext& context, const std::string& name, const std::vector<int>& lamps,
                       const std::shared_ptr<const Emitters>& emitters) {
    using namespace gpu;
    using namespace shared;
    Graph& graph = context.graph;
    const std::size_t points = emitters ? emitters->points.size() : 0;
    if (lamps.empty() && points == 0)
        return {texels(lightTreeSlot, graph.blank()), constant(kLightTree, false), constant(kEmitters, false)};
    const Vec3 anchor = context.params.anchor();
    std::vector<Leaf> leaves;
    Version version = versionOf(graph.identify(emitters), anchor);
    for (const int index : lamps) {
        const Leaf& leaf = leaves.emplace_back(leafOf(context.params, index));
        version = versionOf(version, leaf.position, leaf.radius, leaf.strength, leaf.range, index);
    }
    const auto rows = static_cast<int>(((4 * lamps.size()) + (6 * points)) / lightTreeWidth) + 1;
    const ImageId tree = graph.image(name, {.width = lightTreeWidth, .height = rows, .usage = 0});
    graph.cached({tree}, version, [&] {
        // A face shines by the cosine, which is one half on average.
        for (std::size_t i = 0; i < points; ++i) {
            const EmitterPoint& point = emitters->points[i];
            leaves.push_back({point.position, 0, largest(point.intensity) / 2, 1e18, -1, &point});
        }
        std::vector<glm::vec4> nodes;
        addNodes(nodes, leaves, anchor);
        nodes.resize(std::size_t{lightTreeWidth} * rows);
        graph.upload(tree, blobOf(nodes));
    });
    return {texels(lightTreeSlot, tree), constant(kLightTree, true), constant(kEmitters, points > 0)};
}

}  // namespace airlight
