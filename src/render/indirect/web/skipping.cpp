#include "render/indirect/web/skipping.h"

#include <tbb/parallel_for.h>

#include <numeric>

namespace airlight::web {
namespace {

using shared::linksPerSite;

constexpr int mostPowers = 10;
constexpr double negligibleWeight = 0.003;

/// Fog's links leave evenly in all directions, so its phase function picks among them.
int nextLink(LinkTable& links, Link arriving, double anisotropy, double share) {
    if (anisotropy == 0) return static_cast<int>(share * linksPerSite);
    std::array<double, linksPerSite> sums{};
    double sum = 0;
    for (int i = 0; i < linksPerSite; ++i) {
        // A longer link leaves as the shortest does, but has no direction once it has ended.
        const double cosine = glm::dot(arriving.arrival(), linkAt(links, arriving.target(), i).departure());
        const double spread = 1 + (anisotropy * (anisotropy - (2 * cosine)));
        sums.at(i) = sum += 1 / (spread * std::sqrt(spread));
    }
    return static_cast<int>(std::ranges::lower_bound(sums, share * sum) - sums.begin());
}

}  // namespace

void addSkippingLinks(LinkTable& links, const std::vector<Matter>& sites) {
    std::vector<double> carried(sites.size());
    for (int power = 1; power < mostPowers; ++power) {
        const int last = (power - 1) * linksPerSite;
        links.addFields(linksPerSite / 2);
        tbb::parallel_for(std::size_t{0}, sites.size(), [&](std::size_t site) {
            Dice dice((site * mostPowers) + power);
            carried[site] = 0;
            for (int i = last; i < last + linksPerSite; ++i) {
                const Link first = linkAt(links, site, i);
                if (first.target() <= shared::blackSite) continue;
                const int next =
                    nextLink(links, first, first.target() == site ? 0 : sites[first.target()].anisotropy, dice.roll());
                Link& both = linkAt(links, site, i + linksPerSite);
                both = first.followedBy(linkAt(links, first.target(), last + next), dice);
                carried[site] += both.target() > shared::blackSite ? largest(both.weight()) / linksPerSite : 0;
            }
        });
        // What the next links would carry is about the square of this.
        const double squares = std::inner_product(carried.begin(), carried.end(), carried.begin(), 0.0);
        if (squares < negligibleWeight * static_cast<double>(sites.size())) return;
    }
}

}  // namespace airlight::web
