#include "image/strokes.h"

#include "core/color.h"

namespace airlight {

void strokeLine(Picture& picture, glm::dvec2 from, glm::dvec2 to, double width, glm::dvec4 color) {
    const double reach = (glm::max(width, 1.0) / 2) + 0.5;
    const glm::dvec2 size(picture.size.width, picture.size.height);
    const glm::ivec2 first(glm::clamp(glm::min(from, to) - reach, glm::dvec2(0), size));
    const glm::ivec2 last(glm::clamp(glm::max(from, to) + reach, glm::dvec2(-1), size - 1.0));
    const glm::dvec2 span = to - from;
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const glm::dvec2 offset = glm::dvec2(x, y) + 0.5 - from;
            const double along = glm::clamp(glm::dot(offset, span) / glm::max(glm::dot(span, span), 1e-12), 0.0, 1.0);
            const double covered =
                glm::clamp(reach - glm::distance(offset, along * span), 0.0, glm::min(2 * width, 1.0));
            for (int channel = 0; channel < 3 && covered > 0; ++channel) {
                std::uint8_t& code =
                    picture.display[(4 * ((static_cast<std::size_t>(y) * picture.size.width) + x)) + channel];
                code = static_cast<std::uint8_t>(
                    std::lround(glm::mix<double>(code, 255 * srgbFromLinear(color[channel]), covered * color.a)));
            }
        }
    }
}

}  // namespace airlight
