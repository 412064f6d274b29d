#include "reference/wavelet_filter.h"

#include <tbb/parallel_for.h>

#include <array>
#include <cmath>

#include "core/color.h"

namespace airlight::reference {
namespace {

/// Light over albedo, which textures leave smooth.
struct Lighting {
    glm::vec3 color{0};
    float luminance = 0, variance = 0;
};

float lengthSquared(glm::vec3 v) { return glm::dot(v, v); }

class WaveletFilter {
public:
    explicit WaveletFilter(const NoisyPicture& picture)
        : pixels_(picture.pixels), size_(picture.size.width, picture.size.height), slopes_(pixels_.size()) {
        forEachPixel([&](glm::ivec2 at) { slopes_[indexOf(at)] = {slopeAt(at, {1, 0}), slopeAt(at, {0, 1})}; });
    }

    /// Fog shows neither the colours nor the creases of what lies behind it.
    enum class Part : std::uint8_t { Behind, Inscatter };

    void addFiltered(Part part, std::vector<glm::vec3>& sum) const {
        std::vector<Lighting> lighting(pixels_.size());
        for (std::size_t i = 0; i < pixels_.size(); ++i) {
            const NoisyPixel& pixel = pixels_[i];
            const glm::vec3 albedo = albedoOf(pixel, part);
            const glm::vec3 color = (part == Part::Behind ? pixel.behind : pixel.inscatter) / albedo;
            const double variance = part == Part::Behind ? pixel.behindVariance : pixel.inscatterVariance;
            lighting[i] = {color, static_cast<float>(luminanceOf(color)),
                           static_cast<float>(variance / std::pow(luminanceOf(albedo), 2))};
        }
        // The last passes even out the grid that wide steps leave.
        for (const int step : {1, 1, 2, 4, 8, 16, 2, 1}) {
            const std::vector<float> doubt = pooledVariances(lighting);
            std::vector<Lighting> next(lighting.size());
            forEachPixel([&](glm::ivec2 at) { next[indexOf(at)] = exchanged(lighting, doubt, at, step, part); });
            lighting = std::move(next);
        }
        for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += lighting[i].color * albedoOf(pixels_[i], part);
    }

private:
    /// Even black has a highlight.
    static glm::vec3 albedoOf(const NoisyPixel& pixel, Part part) {
        return part == Part::Behind ? pixel.albedo + 0.04F : glm::vec3(1);
    }

    template <class Work>
    void forEachPixel(const Work& work) const {
        tbb::parallel_for(0, size_.y, [&](int y) {
            for (int x = 0; x < size_.x; ++x) work(glm::ivec2(x, y));
        });
    }

    glm::ivec2 clamped(glm::ivec2 at) const { return glm::clamp(at, glm::ivec2(0), size_ - 1); }
    std::size_t indexOf(glm::ivec2 at) const { return (static_cast<std::size_t>(at.y) * size_.x) + at.x; }

    /// Of the distance's logarithm, on the gentler side, which is not across an outline.
    float slopeAt(glm::ivec2 at, glm::ivec2 along) const {
        const float here = pixels_[indexOf(at)].logDistance;
        const float ahead = pixels_[indexOf(clamped(at + along))].logDistance - here;
        const float back = here - pixels_[indexOf(clamped(at - along))].logDistance;
        return std::abs(ahead) < std::abs(back) ? ahead : back;
    }

    /// A pixel whose few paths all missed the light has no variance of its own.
    std::vector<float> pooledVariances(const std::vector<Lighting>& lighting) const {
        std::vector<float> pooled(lighting.size());
        forEachPixel([&](glm::ivec2 at) {
            for (int i = 0; i < 9; ++i) {
                const glm::ivec2 offset((i % 3) - 1, (i / 3) - 1);
                const glm::vec2 shares = 0.5F - 0.25F * glm::vec2(glm::abs(offset));
                pooled[indexOf(at)] += shares.x * shares.y * lighting[indexOf(clamped(at + offset))].variance;
            }
            pooled[indexOf(at)] = std::max(pooled[indexOf(at)], lighting[indexOf(at)].variance);
        });
        return pooled;
    }

    /// 0 for two pixels of one flat, plain surface. It is the same either way round. On a crease a pixel is like no
    /// other, so the noisier it still is, the less its normal and albedo count.
    float unlikeness(std::size_t first, std::size_t second, glm::vec2 offset, float noise, Part part) const {
        const NoisyPixel& a = pixels_[first];
        const NoisyPixel& b = pixels_[second];
        const glm::vec2 rises(glm::dot(slopes_[first], offset), glm::dot(slopes_[second], offset));
        const float slack = (part == Part::Behind ? 0.05F : 0.2F) + std::min(std::abs(rises.x), std::abs(rises.y));
        const float depth = std::max(std::abs(b.logDistance - a.logDistance) - slack, 0.0F) / slack;
        if (part == Part::Inscatter) return depth;
        const float surface = (12 * lengthSquared(a.normal - b.normal)) + (4 * lengthSquared(a.albedo - b.albedo));
        return depth + (surface / (1 + (100 * noise)));
    }

    Lighting exchanged(const std::vector<Lighting>& lighting, const std::vector<float>& doubt, glm::ivec2 at, int step,
                       Part part) const {
        constexpr std::array<float, 5> spline{1.0F / 16, 4.0F / 16, 6.0F / 16, 4.0F / 16, 1.0F / 16};
        const std::size_t here = indexOf(at);
        const glm::vec3 albedo = albedoOf(pixels_[here], part);
        glm::vec3 gained(0);
        float kept = 1;
        float variance = 0;
        for (int i = 0; i < 25; ++i) {
            const glm::ivec2 offset = step * glm::ivec2((i % 5) - 2, (i / 5) - 2);
            if (offset == glm::ivec2(0) || clamped(at + offset) != at + offset) continue;
            const std::size_t there = indexOf(at + offset);
            const float contrast = lighting[there].luminance - lighting[here].luminance;
            const float surprise = contrast * contrast / ((12 * (doubt[here] + doubt[there])) + 1e-36F);
            if (!(surprise < 16)) continue;
            const float level = lighting[there].luminance + lighting[here].luminance;
            const float noise = step > 2 ? 0 : (doubt[here] + doubt[there]) / ((level * level) + 1e-36F);
            const float weight =
                spline[i % 5] * spline[i / 5] * std::exp(-surprise - unlikeness(here, there, offset, noise, part));
            // By the lesser albedo, both pixels reckon the same light, and neither gives more than it has.
            const glm::vec3 shares = weight * glm::min(albedo, albedoOf(pixels_[there], part)) / albedo;
            gained += shares * (lighting[there].color - lighting[here].color);
            kept -= shares.g;
            variance += shares.g * shares.g * lighting[there].variance;
        }
        const glm::vec3 color = lighting[here].color + gained;
        // Neighbours come to share their errors, so a pass leaves a quarter of the variance, and not the thirteenth
        // that independent pixels would.
        variance += kept * kept * lighting[here].variance;
        return {color, static_cast<float>(luminanceOf(color)),
                glm::clamp(lighting[here].variance, variance, 3 * variance)};
    }

    const std::vector<NoisyPixel>& pixels_;
    glm::ivec2 size_;
    std::vector<glm::vec2> slopes_;
};

}  // namespace

std::vector<glm::vec3> waveletFiltered(const NoisyPicture& picture) {
    std::vector<glm::vec3> sum(picture.pixels.size(), glm::vec3(0));
    const WaveletFilter filter(picture);
    filter.addFiltered(WaveletFilter::Part::Behind, sum);
    filter.addFiltered(WaveletFilter::Part::Inscatter, sum);
    return sum;
}

}  // namespace airlight::reference
