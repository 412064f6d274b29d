// Small value types. The frame is glTF's: right-handed, +Y up, in metres.
#pragma once

#include <functional>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace airlight {

/// Is told the share that is done, and returns false to cancel.
using Progress = std::function<bool(double)>;

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;

/// Linear Rec.709.
struct Color {
    double r = 1, g = 1, b = 1;

    static constexpr Color grey(double level) { return {level, level, level}; }
    bool operator==(const Color&) const = default;
};

struct Size {
    int width = 0, height = 0;

    bool operator==(const Size&) const = default;
};

}  // namespace airlight
