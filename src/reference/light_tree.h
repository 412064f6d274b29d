// Picks one of many lights, in rough proportion to what each gives to a point or to a stretch of a ray.
#pragma once

#include <span>
#include <vector>

#include "optics/viewpoint.h"

namespace airlight::reference {

class LightTree {
public:
    struct Source {
        Bounds bounds;
        double intensity = 0;
        double range = infinity;
        Vec3 normal{0};  ///< Of a face whose other side is shut in; otherwise zero.
    };

    /// A point, if it has no length.
    struct Receiver {
        Ray ray;
        double length = 0;
        Vec3 normal{0};  ///< Of a surface that takes no light from behind; otherwise zero.
    };

    struct Pick {
        std::size_t index = 0;
        double chance = 0;  ///< 0 if no light reaches.
    };

    LightTree() = default;
    explicit LightTree(const std::vector<Source>& sources);

    Pick pick(const Receiver& receiver, double u) const;
    double chanceOf(std::size_t index, const Receiver& receiver) const;

    /// Calls `visit` with each light that may lie on a ray.
    template <class Visit>
    void forEachOn(const Ray& ray, double far, const Visit& visit, std::size_t at = 0) const {
        const Node& node = nodes_[at];
        const Vec3 offset = node.centre - ray.origin;
        if (glm::distance(offset, ray.direction * glm::clamp(glm::dot(offset, ray.direction), 0.0, far)) > node.radius)
            return;
        if (node.second == 0) return visit(node.source);
        forEachOn(ray, far, visit, at + 1);
        forEachOn(ray, far, visit, node.second);
    }

private:
    /// A node's first child follows it.
    struct Node {
        Vec3 centre;
        double radius, range;
        double allRound;  ///< Its intensity is this, and a cosine lobe along `forward`.
        Vec3 forward;
        double firstShare = 0;   ///< Of the intensity.
        bool isEven = false;     ///< Whether its children look alike from afar.
        std::size_t second = 0;  ///< 0 in a leaf.
        std::size_t source = 0;
    };

    static double worthOf(const Node& node, const Receiver& receiver);

    /// Returns the members' intensity.
    double build(const std::vector<Source>& sources, std::span<std::size_t> members, int depth);
    double chanceOfFirst(std::size_t node, const Receiver& receiver) const;

    std::vector<Node> nodes_;
    std::vector<std::size_t> leaves_;
};

}  // namespace airlight::reference
