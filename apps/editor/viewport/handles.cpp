#include "viewport/handles.h"

#include <airlight/area_light.h>
#include <glm/gtx/euler_angles.hpp>

#include "document/scene_edits.h"
#include "viewport/outlines.h"

namespace airlight::editor {
namespace {

Vec3 vectorOf(const Value& value) {
    const auto& numbers = std::get<Numbers>(value);
    return {numbers[0], numbers[1], numbers[2]};
}

Numbers numbersOf(Vec3 v) { return {v.x, v.y, v.z}; }

glm::dmat3 turnAbout(Vec3 axis, double degrees) {
    return glm::dmat3{glm::rotate(glm::dmat4(1), glm::radians(degrees), axis)};
}

Vec3 degreesOf(const glm::dmat3& rotation) {
    Vec3 angles;
    glm::extractEulerAngleZYX(glm::dmat4(rotation), angles.z, angles.y, angles.x);
    // Two sets of angles give each rotation. The one that keeps a turn about Y in y reads better.
    if (std::abs(angles.x) + std::abs(angles.z) > pi)
        angles = Vec3(1, -1, 1) * (angles - pi * glm::sign(angles + 1e-12));
    return tidy(glm::degrees(angles), 10);
}

/// Something with position, rotation and scale keys, which act in the axes of `parent`.
struct Placed {
    Selection selection;
    glm::dmat4 parent{1};
    Vec3 origin{0};  ///< What its position is measured from.
    const char* scaleKey = "size";
    std::optional<Vec3> unsetScale{};  ///< For a key that may be unset.
};

std::vector<Handle> handlesOf(const Placed& placed, Scene scene, Tool tool) {
    const Selection selection = placed.selection;
    const std::string owner = unwrap(addTableFor(scene, selection)) + ".";
    const auto vectorAt = [&](const char* key) { return vectorOf(unwrap(getValue(scene, owner + key))); };
    const Vec3 position = vectorAt("position");
    const Vec3 scale = placed.unsetScale ? *placed.unsetScale : vectorAt(placed.scaleKey);
    const glm::dmat3 rotation = rotationFromDegrees(vectorAt("rotation"));
    const glm::dmat3 parent(placed.parent);
    const double handedness = glm::determinant(parent) < 0 ? -1 : 1;
    std::vector<Handle> handles;
    for (int i = 0; i < 3; ++i) {
        const Vec3 axis = glm::dmat3(1)[i];
        const Vec3 local = glm::inverse(parent) * axis;
        const auto apply = [=, key = placed.scaleKey](Scene& edited, double amount) {
            if (tool == Tool::Move)
                store(edited, selection, "position", numbersOf(tidy(position + local * amount, 1e-6)));
            if (tool == Tool::Turn) {
                store(edited, selection, "rotation",
                      numbersOf(degreesOf(turnAbout(glm::normalize(local), handedness * amount) * rotation)));
            }
            if (tool != Tool::Scale) return;
            Vec3 scaled = scale;
            scaled[i] = tidy(scale[i] * amount, std::abs(scale[i] * amount));
            store(edited, selection, key, numbersOf(scaled));
        };
        handles.push_back({tool, transformPoint(placed.parent, placed.origin + position),
                           tool == Tool::Scale ? glm::normalize(parent * rotation[i]) : axis, i, apply});
    }
    if (tool == Tool::Scale) {
        const auto apply = [=, key = placed.scaleKey](Scene& edited, double ratio) {
            store(edited, selection, key, numbersOf(tidy(scale * ratio, largest(glm::abs(scale)) * ratio / 100)));
        };
        handles.push_back({tool, handles[0].origin, Vec3(0), 3, apply});
    }
    return handles;
}

glm::dmat4 worldFromOwner(const Scene& scene, const LoadedScene& loaded, const Selection& selection) {
    if (!selection.isPart()) return glm::dmat4{1};
    return loaded.model(selection.index)->transformOf(scene.models[selection.index]);
}

/// A handle along a lamp's width or height changes that, and any other changes both.
Vec3 stretched(const AreaLight& shape, Vec3 axis, double amount) {
    const Vec3 along = glm::abs(axis * shape.axes);
    Vec2 factors(amount);
    if (shape.kind == LightKind::Tube) {
        factors = along.y == largest(along) ? Vec2(1, amount) : Vec2(amount, 1);
    } else if (along.z < largest(along)) {
        factors[along.x > along.y ? 1 : 0] = 1;
    }
    return tidy(Vec3(2.0 * factors * shape.half, 0), glm::min(shape.half.x, shape.half.y));
}

std::vector<Handle> handlesOf(const Light& light, const LoadedScene& loaded, const Selection& selection, Tool tool) {
    std::vector<Handle> handles;
    if (tool == (light.kind == LightKind::Point ? Tool::Turn : Tool::PlaceSun) ||
        (tool == Tool::Scale && light.kind == LightKind::Directional))
        return handles;
    // A lamp without a range starts from where it gives one lux.
    const double range = light.range.value_or(glm::max(std::sqrt(largest(strengthOf(light))), 1.0));
    for (int i = 0; i < 3; ++i) {
        const Vec3 axis = glm::dmat3(1)[i];
        handles.push_back({tool, light.position, axis, i, [=](Scene& edited, double amount) {
                               const Vec3 moved =
                                   transformPoint(glm::inverse(worldFromOwner(edited, loaded, selection)),
                                                  light.position + axis * amount);
                               if (tool == Tool::Move)
                                   store(edited, selection, "position", numbersOf(tidy(moved, 1e-6)));
                               if (tool == Tool::Turn)
                                   aimLight(edited, loaded, selection, turnAbout(axis, amount) * light.direction);
                               if (tool == Tool::Scale && hasArea(light)) {
                                   const Vec3 size = stretched(AreaLight(light), axis, amount);
                                   store(edited, selection, "size", std::vector{size.x, size.y});
                               } else if (tool == Tool::Scale) {
                                   store(edited, selection, "range", tidy(range * amount, range));
                               }
                           }});
    }
    return handles;
}

Handle heightHandle(const Selection& selection, const char* key, double value, Vec3 at) {
    return {Tool::Move, at, {0, 1, 0}, 1, [=](Scene& edited, double rise) {
                store(edited, selection, key, tidy(value + rise, 1e-6));
            }};
}

std::vector<Handle> handlesOf(const Fog& fog, const Selection& selection, Tool tool, Vec3 focus) {
    const auto at = [&](double y) { return Vec3(focus.x, y, focus.z); };
    if (fog.kind == FogKind::Layer) {
        return {heightHandle(selection, "top", fog.top, at(fog.top)),
                heightHandle(selection, "bottom", fog.bottom, at(fog.bottom))};
    }
    if (fog.kind == FogKind::Height) {
        return {tool == Tool::Scale
                    ? heightHandle(selection, "scale_height", fog.scaleHeight, at(fog.height + fog.scaleHeight))
                    : heightHandle(selection, "height", fog.height, at(fog.height))};
    }
    const Vec3 normal = glm::normalize(fog.normal);
    const Vec3 onPlane = focus - normal * glm::dot(focus - Vec3(0, fog.height, 0), normal);
    if (tool != Tool::Turn) return {heightHandle(selection, "height", fog.height, onPlane)};
    std::vector<Handle> rings;
    for (int i = 0; i < 3; ++i) {
        rings.push_back({tool, onPlane, glm::dmat3(1)[i], i, [=](Scene& edited, double degrees) {
                             edited.fogs[selection.index].normal =
                                 tidy(turnAbout(glm::dmat3(1)[i], degrees) * normal, 0.1);
                         }});
    }
    return rings;
}

std::vector<Handle> nodeHandles(const Document& document, const Selection& selection, Tool tool) {
    const Model& model = document.scene().models[selection.index];
    const std::optional<ModelInfo> info = document.loaded().model(selection.index);
    if (!info) return {};
    const std::vector<ModelInfo::Node> nodes = info->nodes();
    const auto node = std::ranges::find(nodes, selection.partName, &ModelInfo::Node::name);
    if (node == nodes.end()) return {};
    return handlesOf({selection, info->transformOf(model, node->parent), node->origin, "scale"}, document.scene(),
                     tool);
}

}  // namespace

void moveLight(Scene& scene, const LoadedScene& loaded, const Selection& selection, Vec3 position) {
    store(scene, selection, "position",
          numbersOf(tidy(transformPoint(glm::inverse(worldFromOwner(scene, loaded, selection)), position), 1e-6)));
}

void aimLight(Scene& scene, const LoadedScene& loaded, const Selection& selection, Vec3 travel) {
    const Vec3 local = glm::normalize(glm::inverse(glm::dmat3(worldFromOwner(scene, loaded, selection))) * travel);
    store(scene, selection, "direction", numbersOf(tidy(local, 0.01)));
}

namespace {

std::vector<Handle> axisHandles(const Document& document, const Selection& selection, Tool tool, Vec3 focus) {
    const Scene& scene = document.scene();
    if (tool >= Tool::PlaceSun || !existsIn(scene, selection)) return {};
    if (const std::optional<Light> light = lightOf(document, selection))
        return handlesOf(*light, document.loaded(), selection, tool);
    if (selection.isPart())
        return selection.partKind == "node" ? nodeHandles(document, selection, tool) : std::vector<Handle>();
    if (selection.table == "model") return handlesOf({.selection = selection, .scaleKey = "scale"}, scene, tool);
    if (selection.table == "fog") {
        const Fog& fog = scene.fogs[selection.index];
        if (fog.kind != FogKind::Volume) return handlesOf(fog, selection, tool, focus);
        const Vec3 size = fog.size.value_or(document.loaded().fogBoxOf(fog).extents);
        return handlesOf({.selection = selection, .unsetScale = size}, scene, tool);
    }
    if (selection.table == "point" && tool == Tool::Move)
        return handlesOf(Light{.position = scene.points[selection.index].position}, document.loaded(), selection, tool);
    if (selection.table == "shape") return handlesOf(Placed{selection}, scene, tool);
    std::optional<double> height;
    if (selection.table == "ground") height = document.loaded().groundHeight();
    if (selection.table == "classic_fog") height = scene.classicFog->height;
    if (selection.table == "water") height = scene.water->height;
    if (!height) return {};
    return {heightHandle(selection, "height", *height, {focus.x, *height, focus.z})};
}

/// Each axis's handle sets a whole position from where the drag began, so their effects are added up.
void slideAlong(const std::vector<Handle>& axes, const Selection& selection, Scene& scene, Vec3 shift) {
    const std::string key = unwrap(addTableFor(scene, selection)) + ".position";
    const auto positionAfter = [&](int axis, double metres) {
        axes.at(axis).apply(scene, metres);
        return vectorOf(unwrap(getValue(scene, key)));
    };
    Vec3 sum = -2.0 * positionAfter(0, 0);
    for (int axis = 0; axis < 3; ++axis) sum += positionAfter(axis, shift[axis]);
    store(scene, selection, "position", numbersOf(tidy(sum, 1e-6)));
}

}  // namespace

std::vector<Handle> handlesOf(const Document& document, Tool tool, Vec3 focus) {
    std::vector<Handle> handles = axisHandles(document, document.selection(), tool, focus);
    if (tool != Tool::Move || handles.size() != 3) return handles;

    // All that is selected moves together.
    const auto slide = [&document, chosen = document.selections(), focus,
                        axes = std::make_shared<std::vector<std::vector<Handle>>>()](Scene& scene, Vec3 shift) {
        for (std::size_t i = axes->size(); i < chosen.size(); ++i)
            axes->push_back(axisHandles(document, chosen[i], Tool::Move, focus));
        for (std::size_t i = 0; i < chosen.size(); ++i) {
            if ((*axes)[i].size() == 3) slideAlong((*axes)[i], chosen[i], scene, shift);
        }
    };
    const Vec3 origin = handles.front().origin;
    for (int i = 0; i < 3; ++i) {
        const Vec3 axis = handles[i].axis;
        handles[i].apply = [=](Scene& scene, double metres) { slide(scene, axis * metres); };
        handles.push_back({tool, origin, axis, i, {}, slide});
    }
    handles.push_back({tool, origin, Vec3(0), 3, {}, slide});
    return handles;
}

}  // namespace airlight::editor
