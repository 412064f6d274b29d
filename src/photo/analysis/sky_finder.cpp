// On a coarse grid, sky is a smooth region with no samples that does not look like more of a measured surface.
#include "photo/analysis/sky_finder.h"

#include <array>
#include <cmath>
#include <glm/glm.hpp>

namespace airlight {
namespace {

constexpr std::array<glm::ivec2, 4> sideSteps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

struct SkyCell {
    GuideColor color;
    bool smooth = false;
    float inverseDepth = unknownInverseDepth;  ///< The mean of its samples of surfaces.
    bool open = false;                         ///< Smooth, with no sample in it or beside it.
    int region = -1;
};

/// What lies past a piece of a region's outline.
enum class Border { Unmeasured, Silhouette, Leak };

struct OpenRegion {
    std::vector<glm::ivec2> cells;
    GuideColor color;
    int top = std::numeric_limits<int>::max(), bottom = 0;
    double leak = 0;  ///< Of its outline towards measured surfaces, the share where it runs on into them.
    bool isSky = false;
};

bool flowsInto(const SkyCell& a, const SkyCell& b) {
    constexpr int gradualCodes = 10;
    return b.smooth && contrastOf(a.color, b.color) <= gradualCodes;
}

/// A shaded wall is blue too, but dark.
bool isSkyBlue(GuideColor color) { return color.b > color.r + 20 && color.b >= color.g && color.b > 128; }

template <class T>
T quantileOf(std::vector<T> values, double share) {
    if (values.empty()) return {};
    const auto at = values.begin() + static_cast<std::ptrdiff_t>(share * (values.size() - 1));
    std::ranges::nth_element(values, at);
    return *at;
}

class SkyGrid {
public:
    SkyGrid(const ColorGuide& guide, const InverseDepthMap& map)
        : side_(std::max(4, std::min(map.size.width, map.size.height) / 128)),
          count_((glm::ivec2(map.size.width, map.size.height) + side_ - 1) / side_) {
        std::vector<float> inverseDepths;
        std::vector<int> greys;
        forEachPlace([&](glm::ivec2 place) {
            const SkyCell& cell = cells_.emplace_back(summaryOf(guide, map, place));
            if (!isKnown(cell.inverseDepth)) return;
            inverseDepths.push_back(cell.inverseDepth);
            greys.push_back(cell.color.grey());
        });
        farthest_ = quantileOf(inverseDepths, 0.02);
        brightGrey_ = quantileOf(greys, 0.75);
        forEachPlace([&](glm::ivec2 place) { at(place).open = at(place).smooth && !hasSamplesAround(place); });
        forEachPlace([&](glm::ivec2 place) {
            if (at(place).open && at(place).region < 0) growRegion(place);
        });
    }

    void chooseSky(double horizonRow, Warnings& warnings) {
        std::vector<GuideColor> skyColors;
        std::optional<bool> doubted;
        for (OpenRegion& region : regions_) {
            const bool likeSky = looksLikeSky(region, horizonRow);
            // A plain wall beyond a sensor's reach looks the same, except that it keeps its hue.
            region.isSky = likeSky && (isOutdoors() || (isSkyBlue(region.color) && whitensDownward(region)));
            if (likeSky && mayBeAHall() && !(region.isSky && isSkyBlue(region.color))) doubted = region.isSky;
            if (!region.isSky) continue;
            for (const glm::ivec2 place : region.cells) skyColors.push_back(at(place).color);
        }
        if (doubted) {
            warnings.push_back(
                {.message = std::string("a plain region at the top has no depth, and is taken for ") +
                            (*doubted ? "sky" : "a wall, as all that was measured is near"),
                 .remedy = "Give --no-sky if it is a wall, and --sky-mask or --unknown-is-sky if it is sky"});
        }
        // Gaps between roofs and branches are too small to tell by themselves.
        for (OpenRegion& region : regions_) {
            if (region.isSky || region.leak > 0 || (region.top * side_) > horizonRow) continue;
            region.isSky =
                std::ranges::any_of(skyColors, [&](GuideColor color) { return contrastOf(color, region.color) <= 8; });
        }
    }

    void paint(InverseDepthMap& map) {
        for (int y = 0; y < map.size.height; ++y) {
            for (int x = 0; x < map.size.width; ++x) {
                const int region = at(glm::ivec2(x, y) / side_).region;
                if (region >= 0 && regions_[region].isSky) map.values[map.indexOf(x, y)] = skyInverseDepth;
            }
        }
    }

private:
    SkyCell& at(glm::ivec2 place) { return cells_[(std::size_t{1} * place.y * count_.x) + place.x]; }
    bool holds(glm::ivec2 place) const {
        return place.x >= 0 && place.y >= 0 && place.x < count_.x && place.y < count_.y;
    }

    template <class Visit>
    void forEachPlace(const Visit& visit) const {
        for (int y = 0; y < count_.y; ++y) {
            for (int x = 0; x < count_.x; ++x) visit(glm::ivec2(x, y));
        }
    }

    SkyCell summaryOf(const ColorGuide& guide, const InverseDepthMap& map, glm::ivec2 place) const {
        const glm::ivec2 low = place * side_;
        const glm::ivec2 high = glm::min(low + side_, glm::ivec2(map.size.width, map.size.height));
        glm::ivec3 sum(0);
        glm::ivec3 squares(0);
        float inverseDepth = 0;
        int samples = 0;
        for (int y = low.y; y < high.y; ++y) {
            for (std::size_t i = map.indexOf(low.x, y); i < map.indexOf(high.x, y); ++i) {
                const glm::ivec3 color(guide[i].r, guide[i].g, guide[i].b);
                sum += color;
                squares += color * color;
                inverseDepth += std::max(map.values[i], 0.0F);
                samples += map.values[i] > skyInverseDepth ? 1 : 0;
            }
        }
        const auto area = static_cast<float>((high.x - low.x) * (high.y - low.y));
        const glm::vec3 mean = glm::vec3(sum) / area;
        const glm::vec3 variance = (glm::vec3(squares) / area) - (mean * mean);
        // A sensor's noise and soft clouds stay below this spread.
        constexpr float smoothCodes = 7;
        const glm::u8vec3 color(mean + 0.5F);
        return {{color.r, color.g, color.b},
                std::max({variance.r, variance.g, variance.b}) < smoothCodes * smoothCodes,
                samples > 0 ? inverseDepth / samples : unknownInverseDepth};
    }

    bool hasSamplesAround(glm::ivec2 place) {
        for (int i = 0; i < 9; ++i) {
            const glm::ivec2 other = place + glm::ivec2(i % 3, i / 3) - 1;
            if (holds(other) && isKnown(at(other).inverseDepth)) return true;
        }
        return false;
    }

    /// Stereo smears depth a little way into the sky, and haze joins the sky to what is farthest. Neither counts.
    Border borderOf(glm::ivec2 place, glm::ivec2 step) {
        constexpr int reach = 8;
        constexpr int enough = 3;
        bool unbroken = true;
        int measured = 0;
        int reached = 0;
        for (int i = 0; i < reach && holds(place + step); ++i, place += step) {
            const SkyCell& next = at(place + step);
            unbroken = unbroken && flowsInto(at(place), next);
            if (isKnown(next.inverseDepth)) ++measured;
            if (unbroken && next.inverseDepth > (isOutdoors() ? 2 * farthest_ : 0)) ++reached;
        }
        if (reached >= enough) return Border::Leak;
        return measured >= enough ? Border::Silhouette : Border::Unmeasured;
    }

    void growRegion(glm::ivec2 start) {
        const int number = static_cast<int>(regions_.size());
        OpenRegion& region = regions_.emplace_back(OpenRegion{{start}});
        at(start).region = number;
        glm::dvec3 sum(0);
        std::vector<Border> borders;
        for (std::size_t next = 0; next < region.cells.size(); ++next) {
            const glm::ivec2 place = region.cells[next];
            sum += glm::dvec3(at(place).color.r, at(place).color.g, at(place).color.b);
            region.top = std::min(region.top, place.y);
            region.bottom = std::max(region.bottom, place.y);
            for (const glm::ivec2 step : sideSteps) {
                if (!holds(place + step) || at(place + step).region == number) continue;
                if (SkyCell& other = at(place + step); other.open && flowsInto(at(place), other)) {
                    other.region = number;
                    region.cells.push_back(place + step);
                } else if (!other.open) {
                    borders.push_back(borderOf(place, step));
                }
            }
        }
        const glm::u8vec3 mean(sum / static_cast<double>(region.cells.size()));
        region.color = {mean.r, mean.g, mean.b};
        std::erase(borders, Border::Unmeasured);
        region.leak = 1.0 * std::ranges::count(borders, Border::Leak) / std::max<std::size_t>(borders.size(), 1);
    }

    /// Indoor sensors reach about ten metres.
    bool isOutdoors() const { return farthest_ < 1 / 12.0F; }

    bool mayBeAHall() const { return farthest_ > 1 / 30.0F; }

    /// A clear sky whitens towards the horizon. Light and shade on paint scale all channels alike.
    bool whitensDownward(const OpenRegion& region) {
        std::array<glm::vec3, 2> halves{glm::vec3(0), glm::vec3(0)};
        for (const glm::ivec2 place : region.cells) {
            const GuideColor color = at(place).color;
            halves.at(2 * place.y > region.top + region.bottom ? 1 : 0) += glm::vec3(color.r, color.g, color.b);
        }
        return (halves[1].r / halves[1].b) - (halves[0].r / halves[0].b) > 0.02F;
    }

    bool looksLikeSky(const OpenRegion& region, double horizonRow) const {
        const double share = 1.0 * region.cells.size() / cells_.size();
        const GuideColor color = region.color;
        const bool blue = isSkyBlue(color);
        const bool bright = color.grey() >= std::clamp(brightGrey_, 110, 200);
        const bool thick = share >= 0.002 && region.bottom - region.top >= 1;
        // Rectified pictures often have a frame of a few pixels.
        const bool touchesTop = region.top <= 1;
        if (!thick || region.leak > (blue ? 0.35 : 0.2)) return false;
        if (!touchesTop) return isOutdoors() && (region.top * side_) < horizonRow && blue && bright;
        return share > 0.08 || blue || (bright && isOutdoors());
    }

    int side_;
    glm::ivec2 count_;
    std::vector<SkyCell> cells_;
    std::vector<OpenRegion> regions_;
    float farthest_ = 0;
    int brightGrey_ = 0;
};

}  // namespace

void seedSky(const ColorGuide& guide, double horizonRow, InverseDepthMap& map, Warnings& warnings) {
    SkyGrid grid(guide, map);
    grid.chooseSky(horizonRow, warnings);
    grid.paint(map);
}

}  // namespace airlight
