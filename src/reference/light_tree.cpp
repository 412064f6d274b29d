#include "reference/light_tree.h"

#include <algorithm>
#include <numeric>

namespace airlight::reference {

LightTree::LightTree(const std::vector<Source>& sources) : leaves_(sources.size()) {
    std::vector<std::size_t> all(sources.size());
    std::iota(all.begin(), all.end(), 0);
    if (!all.empty()) build(sources, all);
}

void LightTree::build(const std::vector<Source>& sources, std::span<std::size_t> members) {
    Source whole{.range = 0};
    for (const std::size_t member : members) {
        whole.bounds.add(sources[member].bounds);
        whole.intensity += sources[member].intensity;
        whole.range = glm::max(whole.range, sources[member].range);
    }
    const std::size_t node = nodes_.size();
    nodes_.push_back({whole.bounds.centre(), whole.bounds.radius(), whole.intensity, whole.range, 0, members.front()});
    if (members.size() == 1) {
        leaves_[members.front()] = node;
        return;
    }
    int axis = 0;
    while (whole.bounds.size()[axis] < largest(whole.bounds.size())) ++axis;
    const std::size_t half = members.size() / 2;
    std::ranges::nth_element(members, members.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [&](std::size_t i) { return sources[i].bounds.centre()[axis]; });
    build(sources, members.first(half));
    nodes_[node].second = nodes_.size();
    build(sources, members.subspan(half));
}

/// Negative if neither child reaches.
double LightTree::chanceOfFirst(std::size_t node, const Receiver& receiver) const {
    const auto worth = [&](const Node& child) {
        const Vec3 offset = child.centre - receiver.ray.origin;
        const double distance =
            glm::length(offset - receiver.ray.direction *
                                     glm::clamp(glm::dot(offset, receiver.ray.direction), 0.0, receiver.length));
        const double away = glm::max(distance, glm::max(child.radius, 1e-6));
        // Along a line, the inverse square adds up to an inverse.
        return distance > child.radius + child.range
                   ? 0
                   : child.intensity / (away * (receiver.length > 0 ? away + receiver.length : away));
    };
    const double first = worth(nodes_[node + 1]);
    const double both = first + worth(nodes_[nodes_[node].second]);
    return both > 0 ? first / both : -1;
}

LightTree::Pick LightTree::pick(const Receiver& receiver, double u) const {
    if (nodes_.empty()) return {};
    std::size_t node = 0;
    double chance = 1;
    while (nodes_[node].second != 0) {
        const double first = chanceOfFirst(node, receiver);
        if (first < 0) return {};
        const bool takesFirst = u < first || first == 1;
        chance *= takesFirst ? first : 1 - first;
        u = takesFirst ? u / first : (u - first) / (1 - first);
        node = takesFirst ? node + 1 : nodes_[node].second;
    }
    return {nodes_[node].source, chance};
}

double LightTree::chanceOf(std::size_t index, const Receiver& receiver) const {
    double chance = 1;
    for (std::size_t node = 0; node != leaves_[index];) {
        const double first = chanceOfFirst(node, receiver);
        if (first < 0) return 0;
        const bool inFirst = leaves_[index] < nodes_[node].second;
        chance *= inFirst ? first : 1 - first;
        node = inFirst ? node + 1 : nodes_[node].second;
    }
    return chance;
}

}  // namespace airlight::reference
