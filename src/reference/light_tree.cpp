#include "reference/light_tree.h"

#include <algorithm>
#include <numeric>

namespace airlight::reference {

LightTree::LightTree(const std::vector<Source>& sources) : leaves_(sources.size()) {
    std::vector<std::size_t> all(sources.size());
    std::iota(all.begin(), all.end(), 0);
    if (!all.empty()) build(sources, all, 0);
}

double LightTree::build(const std::vector<Source>& sources, std::span<std::size_t> members, int depth) {
    Source whole{.range = 0};
    Bounds centres;
    double oneSided = 0;
    for (const std::size_t member : members) {
        const Source& source = sources[member];
        whole.bounds.add(source.bounds);
        centres.add(source.bounds.centre());
        whole.intensity += source.intensity;
        whole.range = glm::max(whole.range, source.range);
        whole.normal += source.intensity * source.normal;
        if (source.normal != Vec3(0)) oneSided += source.intensity;
    }
    // A face's mean cosine is a half from both sides, and a quarter from one. Its back keeps a small chance.
    const double aligned = glm::length(whole.normal);
    const std::size_t node = nodes_.size();
    nodes_.push_back({.centre = whole.bounds.centre(),
                      .radius = glm::max(whole.bounds.radius(), 1e-6),
                      .range = whole.range,
                      .allRound = ((whole.intensity - oneSided) / 2) + ((oneSided - aligned) / 4) + (aligned / 32),
                      .forward = whole.normal,
                      .isEven = whole.range == infinity && (oneSided == 0 || aligned > 0.9 * whole.intensity),
                      .source = members.front()});
    if (members.size() == 1) {
        leaves_[members.front()] = node;
        return whole.intensity;
    }
    int axis = 0;
    while (centres.size()[axis] < largest(centres.size())) ++axis;
    const auto placeOf = [&](std::size_t i) { return sources[i].bounds.centre()[axis]; };
    // Halving the space parts one fixture from the next, however many triangles each has.
    std::size_t half = members.size() - std::ranges::partition(members, [&](std::size_t i) {
                                            return placeOf(i) < centres.centre()[axis];
                                        }).size();
    if (half == 0 || half == members.size() || depth > 24) {
        half = members.size() / 2;
        std::ranges::nth_element(members, members.begin() + static_cast<std::ptrdiff_t>(half), {}, placeOf);
    }
    const double first = build(sources, members.first(half), depth + 1);
    nodes_[node].firstShare = whole.intensity > 0 ? glm::min(first / whole.intensity, 1.0) : -1;
    nodes_[node].second = nodes_.size();
    build(sources, members.subspan(half), depth + 1);
    return whole.intensity;
}

double LightTree::worthOf(const Node& node, const Receiver& receiver) {
    Vec3 offset = node.centre - receiver.ray.origin;
    if (receiver.length > 0)
        offset -= receiver.ray.direction * glm::clamp(glm::dot(offset, receiver.ray.direction), 0.0, receiver.length);
    const double distance = glm::length(offset);
    if (distance > node.radius + node.range) return 0;
    const double away = glm::max(distance, node.radius);
    const double intensity = node.allRound + (glm::max(-glm::dot(node.forward, offset), 0.0) / away);
    const double facing =
        receiver.normal == Vec3(0) ? 1 : glm::clamp((glm::dot(receiver.normal, offset) + node.radius) / away, 0.0, 1.0);
    // Along a line, the inverse square adds up to an inverse.
    return intensity * facing / (away * (away + receiver.length));
}

/// Negative if neither child reaches.
double LightTree::chanceOfFirst(std::size_t node, const Receiver& receiver) const {
    constexpr double farInRadii = 8;
    const Node& parent = nodes_[node];
    const Vec3 offset = (parent.centre - receiver.ray.origin) / farInRadii;
    if (parent.isEven && receiver.length == 0 && glm::dot(offset, offset) > parent.radius * parent.radius)
        return parent.firstShare;
    const double first = worthOf(nodes_[node + 1], receiver);
    const double both = first + worthOf(nodes_[parent.second], receiver);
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
