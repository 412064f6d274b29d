#include "render/gi/cache/path_doubling.h"

#include <tbb/parallel_for.h>

#include <numeric>

namespace airlight::gi {
namespace {

using shared::linksPerSurfel;

constexpr int mostPowers = 10;
constexpr double negligibleWeight = 0.003;

/// Fog's links leave evenly in all directions, so its phase function picks among them.
int nextLink(LinkTable& links, Link arriving, double anisotropy, double share) {
    if (anisotropy == 0) return static_cast<int>(share * linksPerSurfel);
    std::array<double, linksPerSurfel> sums{};
    double sum = 0;
    for (int i = 0; i < linksPerSurfel; ++i) {
        // A longer link leaves as the shortest does, but has no direction once it has ended.
        const double cosine = glm::dot(arriving.arrival(), linkAt(links, arriving.target(), i).departure());
        const double spread = 1 + (anisotropy * (anisotropy - (2 * cosine)));
        sums.at(i) = sum += 1 / (spread * std::sqrt(spread));
    }
    return static_cast<int>(std::ranges::lower_bound(sums, share * sum) - sums.begin());
}

}  // namespace

void addDoubledLinks(LinkTable& links, const std::vector<MediumSample>& surfels) {
    std::vector<double> carried(surfels.size());
    for (int power = 1; power < mostPowers; ++power) {
        const int last = (power - 1) * linksPerSurfel;
        links.addFields(linksPerSurfel / 2);
        tbb::parallel_for(std::size_t{0}, surfels.size(), [&](std::size_t surfel) {
            Rng rng((surfel * mostPowers) + power);
            carried[surfel] = 0;
            for (int i = last; i < last + linksPerSurfel; ++i) {
                const Link first = linkAt(links, surfel, i);
                if (first.target() <= shared::blackSurfel) continue;
                const int next = nextLink(
                    links, first, first.target() == surfel ? 0 : surfels[first.target()].anisotropy, rng.uniform());
                Link& both = linkAt(links, surfel, i + linksPerSurfel);
                both = first.followedBy(linkAt(links, first.target(), last + next), rng);
                carried[surfel] += both.target() > shared::blackSurfel ? largest(both.weight()) / linksPerSurfel : 0;
            }
        });
        // What the next links would carry is about the square of this.
        const double squares = std::inner_product(carried.begin(), carried.end(), carried.begin(), 0.0);
        if (squares < negligibleWeight * static_cast<double>(surfels.size())) return;
    }
}

}  // namespace airlight::gi
