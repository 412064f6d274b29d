#include "core/noise.h"

#include <cmath>

namespace airlight {
namespace {

constexpr double latticePerFeature = 0.7;
constexpr double unitVarianceGain = 103;
constexpr double octaveGain = 0.55;

double cornerTerm(glm::uvec3 corner, Vec3 offset, std::uint32_t seed) {
    const glm::uvec3 spread = corner * glm::uvec3(0x8da6b343U, 0xd8163841U, 0xcb1ab31fU);
    std::uint32_t hash = spread.x + spread.y + spread.z + (seed * 0x9e3779b9U);
    hash = (hash ^ (hash >> 15U)) * 0x2c1b3c6dU;
    const Vec3 gradient = Vec3(glm::uvec3(hash >> 22U, hash >> 14U, hash >> 6U) & 255U) / 127.5 - 1.0;
    const double nearness = glm::max(0.5 - glm::dot(offset, offset), 0.0);
    return nearness * nearness * nearness * glm::dot(gradient, offset);
}

}  // namespace

double simplexNoise(Vec3 point, std::uint32_t seed) {
    point *= latticePerFeature;
    const Vec3 cell = glm::floor(point + glm::dot(point, Vec3(1.0 / 3)));
    const Vec3 first = point - cell + glm::dot(cell, Vec3(1.0 / 6));
    // A coordinate's rank says at which corner of the simplex its axis is stepped along.
    const glm::ivec3 ahead(first.x >= first.y, first.y >= first.z, first.z > first.x);
    const glm::ivec3 rank = ahead + 1 - glm::ivec3(ahead.z, ahead.x, ahead.y);
    const glm::uvec3 wrapped(glm::i64vec3(glm::clamp(cell, -9e18, 9e18)));
    double sum = 0;
    for (int corner = 0; corner < 4; ++corner) {
        const glm::ivec3 step(glm::greaterThanEqual(rank, glm::ivec3(3 - corner)));
        sum += cornerTerm(wrapped + glm::uvec3(step), first - Vec3(step) + corner / 6.0, seed);
    }
    return unitVarianceGain * sum;
}

double fractalNoise(Vec3 point, int octaves, std::uint32_t seed) {
    const glm::dmat3 turnAndDouble = glm::dmat3(2, 3, 6, 3, -6, 2, 6, 2, -3) * (2.0 / 7);
    double sum = 0;
    double variance = 0;
    for (int octave = 0; octave < octaves; ++octave) {
        const double amplitude = std::pow(octaveGain, octave);
        sum += amplitude * simplexNoise(point, seed + (7919U * octave));
        variance += amplitude * amplitude;
        point = turnAndDouble * Vec3(point.y, point.z, point.x) + 0.37;
    }
    return sum / std::sqrt(variance);
}

}  // namespace airlight
