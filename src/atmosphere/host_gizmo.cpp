// The gizmo's part of the C interface.
#include <airlight/gizmo.h>

#include "atmosphere/host_space.h"
#include "core/failure.h"

struct AirlightGizmo {
    airlight::gizmo::Axes axes;
    airlight::gizmo::Control control{};
    std::vector<AirlightGizmoLine> lines{};
};

namespace airlight {
namespace {

static_assert(static_cast<int>(gizmo::Axes::ZUpLeftHanded) == AIRLIGHT_Z_UP_LEFT_HANDED);

AirlightStatus onGizmo(std::initializer_list<const void*> pointers, std::initializer_list<double> numbers,
                       const std::function<void()>& work) {
    const auto isFinite = [](double number) { return std::isfinite(number); };
    if (std::ranges::count(pointers, nullptr) > 0 || !std::ranges::all_of(numbers, isFinite)) return AIRLIGHT_BAD_INPUT;
    const Result<void> done = capture(work);
    if (done) return AIRLIGHT_OK;
    return done.error().code == ErrorCode::Internal ? AIRLIGHT_INTERNAL_ERROR : AIRLIGHT_BAD_INPUT;
}

gizmo::Vector gizmoDirectionAt(const float* xyz) {
    if (!std::isnormal(glm::length(vectorAt(xyz)))) reject("it is no direction");
    const Vec3 unit = glm::normalize(vectorAt(xyz));
    return {unit.x, unit.y, unit.z};
}

gizmo::Modifiers modifiersOf(std::uint32_t bits) {
    return {(bits & AIRLIGHT_GIZMO_FINE) != 0, (bits & AIRLIGHT_GIZMO_SNAP) != 0};
}

gizmo::View gizmoViewOf(const AirlightGizmoView& view, gizmo::Axes axes) {
    const float ratio = view.pixelRatio == 0 ? 1 : view.pixelRatio;
    for (const float size : {view.width, view.height, ratio}) {
        if (!(size > 0 && std::isfinite(size))) reject("the viewport is empty");
    }
    return {gizmoDirectionAt(view.right),
            gizmoDirectionAt(view.up),
            gizmoDirectionAt(view.forward),
            view.width,
            view.height,
            ratio,
            axes};
}

AirlightGizmoLine plainLineOf(const gizmo::Line& line, double opacity) {
    AirlightGizmoLine plain{.width = static_cast<float>(line.width)};
    std::ranges::copy(line.from, plain.from);
    std::ranges::copy(line.to, plain.to);
    std::ranges::copy(line.color, plain.color);
    plain.color[3] *= static_cast<float>(opacity);
    return plain;
}

}  // namespace
}  // namespace airlight

using airlight::onGizmo;

AirlightStatus airlightGizmoCreate(AirlightAxes axes, AirlightGizmo** gizmo) {
    return onGizmo({static_cast<void*>(gizmo)}, {}, [&] {
        *gizmo = nullptr;
        std::ignore = airlight::HostSpace({.axes = axes});
        *gizmo = new AirlightGizmo{static_cast<airlight::gizmo::Axes>(axes)};
    });
}

void airlightGizmoDestroy(AirlightGizmo* gizmo) { delete gizmo; }

AirlightStatus airlightGizmoBegin(AirlightGizmo* gizmo, const float toSun[3]) {
    return onGizmo({gizmo, toSun}, {}, [&] {
        gizmo->control.begin(airlight::gizmo::anglesOf(airlight::gizmoDirectionAt(toSun), gizmo->axes));
    });
}

AirlightStatus airlightGizmoMove(AirlightGizmo* gizmo, double right, double down, uint32_t modifiers) {
    return onGizmo({gizmo}, {right, down}, [&] {
        if (gizmo->control.dragging()) gizmo->control.move(right, down, airlight::modifiersOf(modifiers));
    });
}

AirlightStatus airlightGizmoPoint(AirlightGizmo* gizmo, const AirlightGizmoView* view, double x, double y,
                                  uint32_t modifiers) {
    return onGizmo({gizmo, view}, {x, y}, [&] {
        const airlight::gizmo::View seen = airlight::gizmoViewOf(*view, gizmo->axes);
        gizmo->control.set(anglesUnder({x, y}, gizmo->control.angles(), seen), airlight::modifiersOf(modifiers));
    });
}

AirlightStatus airlightGizmoNudge(AirlightGizmo* gizmo, int32_t clockwise, int32_t upward, uint32_t modifiers) {
    return onGizmo({gizmo}, {}, [&] { gizmo->control.nudge(clockwise, upward, airlight::modifiersOf(modifiers)); });
}

AirlightStatus airlightGizmoType(AirlightGizmo* gizmo, char character) {
    return onGizmo({gizmo}, {}, [&] { gizmo->control.type(character); });
}

AirlightStatus airlightGizmoEnd(AirlightGizmo* gizmo, double now, VkBool32 cancel) {
    return onGizmo({gizmo}, {now}, [&] { cancel != VK_FALSE ? gizmo->control.cancel(now) : gizmo->control.end(now); });
}

AirlightStatus airlightGizmoGetState(const AirlightGizmo* gizmo, double now, AirlightGizmoState* state) {
    return onGizmo({gizmo, state}, {now}, [&] {
        const airlight::gizmo::Angles angles = gizmo->control.angles();
        *state = {.azimuth = static_cast<float>(angles.azimuth),
                  .elevation = static_cast<float>(angles.elevation),
                  .dragging = gizmo->control.dragging() ? VK_TRUE : VK_FALSE,
                  .opacity = static_cast<float>(gizmo->control.opacity(now))};
        std::ranges::copy(directionOf(angles, gizmo->axes), state->toSun);
    });
}

AirlightStatus airlightGizmoDraw(AirlightGizmo* gizmo, const AirlightGizmoView* view, double lux, double now,
                                 const AirlightGizmoLine** lines, uint32_t* lineCount) {
    using airlight::gizmo::Line;
    return onGizmo({gizmo, view, static_cast<const void*>(lines), lineCount}, {lux, now}, [&] {
        const airlight::gizmo::View seen = airlight::gizmoViewOf(*view, gizmo->axes);
        const double opacity = gizmo->control.opacity(now);
        gizmo->lines.clear();
        if (opacity > 0) {
            std::vector<Line> drawn = draw(gizmo->control.angles(), seen).lines;
            std::ranges::copy(drawReadout(gizmo->control.angles(), lux, seen), std::back_inserter(drawn));
            for (const std::vector<Line>& part : {edgesOf(drawn, seen), drawn}) {
                for (const Line& line : part) gizmo->lines.push_back(airlight::plainLineOf(line, opacity));
            }
        }
        *lines = gizmo->lines.data();
        *lineCount = static_cast<uint32_t>(gizmo->lines.size());
    });
}
