#include "scene/sibling_keys.h"

#include "core/failure.h"
#include "core/quantity.h"
#include "core/text.h"

namespace airlight {

bool bearsOnSiblings(std::string_view key) { return key == "kind" || !factorsOf(key).empty(); }

std::vector<std::string_view> factorsOf(std::string_view textureKey) {
    if (textureKey == "texture") return {"base_color"};
    if (textureKey == "metal_rough_texture") return {"metallic", "roughness"};
    return {};
}

void requireUnitOfKind(LightKind kind, const Value& intensity) {
    const auto* text = std::get_if<std::string>(&intensity);
    const auto isIn = [&](const char* unit) { return capture([&] { return parseQuantity(*text, unit); }).has_value(); };
    if (text == nullptr || isIn("cd") == isIn("lx") || isIn("lx") == (kind == LightKind::Directional)) return;
    if (kind == LightKind::Directional) reject("a directional light's intensity is in lx, but got \"{}\"", *text);
    throw Failure({.message = fmt::format("a lamp's intensity is in cd, but got \"{}\"", *text),
                   .remedy = "Give the lux times the square of the distance in metres, or first make it directional"});
}

void requireUnitOfTrack(const Scene& scene, std::string_view track, const Value& given) {
    const std::vector<std::string> parts = split(track, '.');
    if (parts.size() != 3 || parts[0] != "light" || parts[2] != "intensity") return;
    if (const std::size_t index = std::stoul(parts[1]); index < scene.lights.size())
        requireUnitOfKind(scene.lights[index].kind, given);
}

void setGiven(const Slot& slot, std::string_view key, const Value& given) {
    const auto& [record, field] = slot;
    const std::string_view table = key.substr(0, key.find('.'));
    if (table == "light" && field->key == "intensity")
        requireUnitOfKind(static_cast<const Light*>(record.object)->kind, given);
    const bool wasDefault = field->get(record.object) == field->initial;
    record.set(*field, given);
    if (table != "shape" || !wasDefault || field->get(record.object) == field->initial) return;
    for (const std::string_view name : factorsOf(field->key)) {
        const Field& factor = findField(*record.table, name);
        if (factor.get(record.object) == factor.initial) record.set(factor, 1.0);
    }
}

}  // namespace airlight
