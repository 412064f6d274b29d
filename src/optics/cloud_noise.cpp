#include "optics/cloud_noise.h"
#include <algorithm>
#include <cmath>
#include <glm/gtc/packing.hpp>
#include <numeric>
#include <random>
#include <span>
#include "core/math.h"
#include "optics/cloud_shape.h"

namespace airlight {

namespace {

using Texels = std::vector<float>;
constexpr int planSide = shared::cloudPlanSide;
constexpr int billowSide = shared::cloudBillowSide;

/// The standard fixes the engine's numbers, but not a distribution's.
float uniformFrom(std::mt19937& engine) { return static_cast<float>(engine() >> 8U) * 0x1p-24F; }

int wrapped(int index, int side) {
    return static_cast<int>(static_cast<unsigned>(index) % static_cast<unsigned>(side));
}

void standardize(Texels& texels) {
    const auto count = static_cast<double>(texels.size());
    const double mean = std::accumulate(texels.begin(), texels.end(), 0.0) / count;
    const double squares = std::inner_product(texels.begin(), texels.end(), texels.begin(), 0.0) / count;
    const double deviation = std::sqrt(squares - (mean * mean));
    for (float& texel : texels) texel = static_cast<float>((texel - mean) / deviation);
}

void addScaled(Texels& sum, Texels term, float gain) {
    standardize(term);
    sum.resize(term.size());
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += gain * term[i];
}

/// Calls `visit` with each texel near a random point of each cell, and its squared distance in cells.
template <class Visit>
void scatterOverPlan(int cells, float radius, std::mt19937& engine, const Visit& visit) {
    const float cell = static_cast<float>(planSide) / static_cast<float>(cells);
    for (int i = 0; i < cells * cells; ++i) {
        const glm::vec2 within{uniformFrom(engine), uniformFrom(engine)};
        const glm::vec2 centre = (glm::vec2(glm::ivec2(i % cells, i / cells)) + within) * cell;
        const float strength = uniformFrom(engine);
        const glm::ivec2 low = glm::ceil(centre - radius * cell);
        const glm::ivec2 high = glm::floor(centre + radius * cell);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const glm::vec2 offset = (glm::vec2(x, y) - centre) / cell;
                visit((wrapped(y, planSide) * planSide) + wrapped(x, planSide), glm::dot(offset, offset), strength);
            }
        }
    }
}

/// The highest of some cones with rounded tips. `variety` is how much their heights differ, in cells.
Texels cones(int cells, float variety, std::mt19937& engine) {
    Texels texels(std::size_t{planSide} * planSide, -1.5F);
    scatterOverPlan(cells, 1.5F, engine, [&](int index, float squared, float strength) {
        texels[index] = std::max(texels[index], (variety * strength * strength) - std::sqrt(squared + 0.03F));
    });
    return texels;
}

/// Sparse convolution noise (Lewis 1989).
Texels swells(int cells, std::mt19937& engine) {
    Texels texels(std::size_t{planSide} * planSide);
    scatterOverPlan(cells, 1.2F, engine, [&](int index, float squared, float strength) {
        const float nearness = std::max(1 - (squared / 1.44F), 0.0F);
        texels[index] += (strength - 0.5F) * nearness * nearness;
    });
    return texels;
}

Texels planOf(CloudPlan plan) {
    std::mt19937 engine(static_cast<unsigned>(plan));
    Texels sum;
    switch (plan) {
        case CloudPlan::Heaps:
            addScaled(sum, cones(18, 0.4F, engine), 1);
            addScaled(sum, cones(41, 0.4F, engine), 0.55F);
            addScaled(sum, swells(80, engine), 0.15F);
            break;
        case CloudPlan::Cells:
            addScaled(sum, cones(32, 0.15F, engine), 1);
            addScaled(sum, swells(9, engine), 0.55F);
            addScaled(sum, swells(21, engine), 0.35F);
            addScaled(sum, swells(70, engine), 0.25F);
            break;
        case CloudPlan::Veil:
            for (int cells = 14; cells < planSide / 2; cells *= 2)
                addScaled(sum, swells(cells, engine), std::pow(static_cast<float>(cells), -0.75F));
            break;
    }
    standardize(sum);
    return sum;
}

/// Worley's (1996) noise, as domes that meet in creases.
Texels domes(int cells, std::mt19937& engine) {
    Texels texels(std::size_t{billowSide} * billowSide * billowSide, -1);
    const int cell = billowSide / cells;
    for (int i = 0; i < cells * cells * cells; ++i) {
        const glm::vec3 within{uniformFrom(engine), uniformFrom(engine), uniformFrom(engine)};
        const glm::vec3 centre = glm::vec3(glm::ivec3(i % cells, i / cells % cells, i / cells / cells)) + within;
        const glm::ivec3 low = glm::ceil((centre - 1.0F) * static_cast<float>(cell));
        for (int row = 0; row < 4 * cell * cell; ++row) {
            const glm::ivec3 first = low + glm::ivec3(0, row % (2 * cell), row / (2 * cell));
            float* line = &texels[std::size_t{billowSide} *
                                  ((wrapped(first.z, billowSide) * billowSide) + wrapped(first.y, billowSide))];
            for (int x = first.x; x < first.x + (2 * cell); ++x) {
                const glm::vec3 offset = glm::vec3(x, first.y, first.z) / static_cast<float>(cell) - centre;
                float& texel = line[wrapped(x, billowSide)];
                texel = std::max(texel, -glm::dot(offset, offset));
            }
        }
    }
    return texels;
}

CloudTable tableOf(Texels texels, int side) {
    for (float& texel : texels) texel = glm::unpackHalf1x16(glm::packHalf1x16(texel));
    const auto [least, most] = std::ranges::minmax(texels);
    float steepest = 0;
    for (int i = 0; i < std::ssize(texels); ++i) {
        const int x = i % side;
        const int y = i / side % side;
        const glm::vec2 next(texels[i - x + wrapped(x + 1, side)], texels[i + ((wrapped(y + 1, side) - y) * side)]);
        steepest = std::max(steepest, glm::length(next - texels[i]));
    }
    return {std::move(texels), least, most, steepest};
}

template <int Side>
float bilinearIn(const float* texels, glm::ivec2 low, glm::vec2 share) {
    const auto inRow = [&](int y) {
        const float* row = texels + (std::ptrdiff_t{Side} * wrapped(y, Side));
        return glm::mix(row[wrapped(low.x, Side)], row[wrapped(low.x + 1, Side)], share.x);
    };
    return glm::mix(inRow(low.y), inRow(low.y + 1), share.y);
}

/// Without SSE4 this is several times as quick as the library's.
template <int Length>
glm::vec<Length, int> floorOf(glm::vec<Length, float> place) {
    const glm::vec<Length, int> cut(place);
    return cut - glm::vec<Length, int>(glm::lessThan(place, glm::vec<Length, float>(cut)));
}

}  // namespace

const CloudTable& cloudPlans() {
    static const CloudTable table = [] {
        Texels all;
        for (const CloudPlan plan : {CloudPlan::Heaps, CloudPlan::Cells, CloudPlan::Veil})
            std::ranges::copy(planOf(plan), std::back_inserter(all));
        return tableOf(std::move(all), planSide);
    }();
    return table;
}

const CloudTable& cloudBillows() {
    static const CloudTable table = [] {
        std::mt19937 engine(shared::cloudPlanCount);
        Texels sum;
        for (const int octave : {1, 2, 4})
            addScaled(sum, domes(octave * billowsAcrossTable, engine), std::pow(static_cast<float>(octave), -0.85F));
        standardize(sum);
        return tableOf(std::move(sum), billowSide);
    }();
    return table;
}

float shared::cloudPlanAt(vec2 uv, float plan) {
    const vec2 place = uv * static_cast<float>(planSide) - 0.5F;
    const ivec2 low = floorOf(place);
    const float* texels = &cloudPlans().values[static_cast<std::size_t>(plan) * planSide * planSide];
    return bilinearIn<planSide>(texels, low, place - vec2(low));
}

float shared::cloudBillowAt(vec3 uvw) {
    const vec3 place = uvw * static_cast<float>(billowSide) - 0.5F;
    const glm::ivec3 low = floorOf(place);
    const vec3 share = place - vec3(low);
    const Texels& texels = cloudBillows().values;
    const auto inSlice = [&](int z) {
        return bilinearIn<billowSide>(&texels[std::size_t{billowSide} * billowSide * wrapped(z, billowSide)], low,
                                      share);
    };
    return glm::mix(inSlice(low.z), inSlice(low.z + 1), share.z);
}

}  // namespace airlight
