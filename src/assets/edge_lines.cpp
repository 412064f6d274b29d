#include "assets/edge_lines.h"

#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <unordered_map>

namespace airlight {
namespace {

// Of the lines' radius. Compression may round the faces' positions to 14 bits, and leave the lines' alone.
constexpr double edgeTolerance = 2e-4;

// Where this much of a set of lines is edges, the rest is those of faces that were left out or simplified.
constexpr double nearlyAllEdges = 0.95;

// Instancing can make a small model's search endless.
constexpr std::size_t mostSegments = 10'000'000, mostFaces = 200'000'000;

struct LineSegment {
    Vec3 from, to;
};

/// Finds segments by their midpoints, in a hashed grid.
class SegmentGrid {
public:
    SegmentGrid(const std::vector<LineSegment>& segments, const Bounds& bounds)
        : traced(segments.size()), segments_(segments), bounds_(bounds), tolerance_(edgeTolerance * bounds.radius()) {
        for (std::size_t i = 0; i < segments.size(); ++i) {
            const Vec3 middle = (segments[i].from + segments[i].to) / 2.0;
            const glm::ivec3 low = cellOf(middle - tolerance_), high = cellOf(middle + tolerance_);
            for (int x = low.x; x <= high.x; ++x) {
                for (int y = low.y; y <= high.y; ++y) {
                    for (int z = low.z; z <= high.z; ++z) cells_[keyOf({x, y, z})].push_back(i);
                }
            }
        }
    }

    bool reaches(const Bounds& box) const {
        return glm::all(glm::lessThanEqual(box.low, bounds_.high + tolerance_)) &&
               glm::all(glm::greaterThanEqual(box.high, bounds_.low - tolerance_));
    }

    /// Any thread may call it.
    void markEdge(Vec3 a, Vec3 b) {
        const Vec3 middle = (a + b) / 2.0;
        const auto cell = reaches({middle, middle}) ? cells_.find(keyOf(cellOf(middle))) : cells_.end();
        if (cell == cells_.end()) return;
        const auto meet = [&](Vec3 p, Vec3 q) { return largest(glm::abs(p - q)) <= tolerance_; };
        for (const std::size_t i : cell->second) {
            const auto& [from, to] = segments_[i];
            if (!traced[i] && ((meet(a, from) && meet(b, to)) || (meet(a, to) && meet(b, from)))) traced[i] = true;
        }
    }

    std::vector<std::atomic<bool>> traced;

private:
    glm::ivec3 cellOf(Vec3 point) const { return ((point - bounds_.low) / (8 * tolerance_)) + 1.0; }
    static std::uint64_t keyOf(glm::u64vec3 cell) { return (((cell.x << 20U) | cell.y) << 20U) | cell.z; }

    const std::vector<LineSegment>& segments_;
    Bounds bounds_;
    double tolerance_;
    std::unordered_map<std::uint64_t, std::vector<std::size_t>> cells_;
};

void markFaces(const std::vector<Instance>& instances, SegmentGrid& grid) {
    std::vector<std::pair<const Instance*, const Cluster*>> near;
    std::size_t faces = 0;
    for (const Instance& instance : instances) {
        if (instance.mesh->topology != Topology::Triangles) continue;
        for (const Cluster& cluster : instance.mesh->clusters) {
            if (faces > mostFaces || !grid.reaches(cluster.bounds.transformed(instance.transform))) continue;
            faces += cluster.levels.front().indexCount / 3;
            near.emplace_back(&instance, &cluster);
        }
    }
    tbb::parallel_for_each(near, [&](const auto& part) {
        const glm::dmat4& transform = part.first->transform;
        part.first->mesh->forEachTriangle(*part.second, [&](Vec3 a, Vec3 b, Vec3 c) {
            for (Vec3* corner : {&a, &b, &c}) *corner = transformPoint(transform, *corner);
            grid.markEdge(a, b);
            grid.markEdge(b, c);
            grid.markEdge(c, a);
        });
    });
}

std::shared_ptr<const Mesh> withoutSegments(const Mesh& lines, const std::vector<bool>& dropped) {
    TriangleList rest{.topology = Topology::Lines};
    double length = 0, restLength = 0;
    for (std::size_t i = 0; i < dropped.size(); ++i) {
        const std::array ends{lines.indices[2 * i], lines.indices[(2 * i) + 1]};
        const double span = glm::distance(lines.positions[ends[0]], lines.positions[ends[1]]);
        length += span;
        if (dropped[i]) continue;
        restLength += span;
        for (const std::uint32_t end : ends) {
            rest.indices.push_back(rest.positions.size());
            rest.positions.push_back(lines.positions[end]);
            rest.attributes.push_back(lines.attributes[end]);
        }
    }
    const double restShare = static_cast<double>(rest.indices.size()) / static_cast<double>(lines.indices.size());
    const bool strays = restShare < 1 - nearlyAllEdges && restLength < (1 - nearlyAllEdges) * length;
    return std::make_shared<Mesh>(strays ? Mesh() : buildMesh(rest));
}

}  // namespace

void findEdgeLines(ModelAsset& model) {
    std::vector<Instance*> lines;
    std::vector<LineSegment> segments;
    Bounds bounds;
    for (Instance& instance : model.instances) {
        const Mesh& mesh = *instance.mesh;
        if (mesh.topology != Topology::Lines || segments.size() + (mesh.indices.size() / 2) > mostSegments) continue;
        const Bounds box = mesh.bounds.transformed(instance.transform);
        if (!std::isfinite(box.radius())) continue;
        lines.push_back(&instance);
        bounds.add(box);
        const auto end = [&](std::size_t i) {
            return transformPoint(instance.transform, mesh.positions[mesh.indices[i]]);
        };
        for (std::size_t i = 0; i + 1 < mesh.indices.size(); i += 2) segments.push_back({end(i), end(i + 1)});
    }
    if (segments.empty() || !(bounds.radius() > 1e-12 * bounds.farthestFrom(Vec3(0)))) return;
    SegmentGrid grid(segments, bounds);
    markFaces(model.instances, grid);
    std::map<std::pair<const Mesh*, std::vector<bool>>, std::shared_ptr<const Mesh>> trimmed;
    auto traced = grid.traced.begin();
    for (Instance* instance : lines) {
        const auto count = std::ssize(instance->mesh->indices) / 2;
        const std::vector<bool> dropped(traced, traced + count);
        traced += count;
        if (std::ranges::count(dropped, true) == 0) continue;
        std::shared_ptr<const Mesh>& rest = trimmed[{instance->mesh.get(), dropped}];
        instance->withoutEdges = rest = rest ? rest : withoutSegments(*instance->mesh, dropped);
    }
}

}  // namespace airlight
