#include "render/gi/cache/probe_mixes.h"

#include <algorithm>
#include <map>

namespace airlight::gi {
namespace {

using Mix = std::map<int, double>;

/// A parent may hang on a still larger cell.
void addParents(Mix& mix, const Lattice& lattice, int probe, double share) {
    if (lattice.probes[probe].gathers()) mix[probe] += share;
    for (const auto& [parent, weight] : lattice.probes[probe].parents) addParents(mix, lattice, parent, share * weight);
}

void write(Table<std::uint32_t>& table, int probe, const Mix& mix) {
    constexpr double heaviest = (1U << (32 - shared::indexBits)) - 1;
    std::vector<std::uint32_t> words;
    for (const auto& [other, share] : mix)
        words.push_back(other | (static_cast<std::uint32_t>(std::ceil(share * (heaviest - 1))) << shared::indexBits));
    std::ranges::sort(words, std::greater());
    for (int i = 0; i < std::min<int>(std::ssize(words), shared::mostMixed); ++i) table.at(probe, i) = words[i];
}

}  // namespace

Table<std::uint32_t> hangingMixes(const Lattice& lattice) {
    Table<std::uint32_t> table(lattice.probes.size(), shared::mostMixed);
    for (int probe = 0; probe < std::ssize(lattice.probes); ++probe) {
        Mix mix;
        addParents(mix, lattice, probe, 1);
        write(table, probe, mix);
    }
    return table;
}

Table<std::uint32_t> smoothingMixes(const Lattice& lattice) {
    Table<std::uint32_t> table(lattice.probes.size(), shared::mostMixed);
    for (int probe = 0; probe < std::ssize(lattice.probes); ++probe) {
        Mix mix{{probe, 1}};
        for (const glm::ivec2 pair : lattice.probes[probe].neighbours) {
            if (pair.x >= 0 && pair.y >= 0) mix[pair.x] = mix[pair.y] = 0.75;
        }
        write(table, probe, mix);
    }
    return table;
}

}  // namespace airlight::gi
