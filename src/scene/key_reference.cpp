#include <airlight/fields.h>

#include <fmt/format.h>

#include "scene/tables.h"

namespace airlight {
namespace {

std::string allowedValues(const Field& field) {
    if (field.kind == FieldKind::Choice) return fmt::format("`{}`", fmt::join(field.names, "`, `"));
    std::string text = field.kind == FieldKind::Color ? "colour" : "";
    const auto add = [&](std::string_view part) { text += fmt::format("{}{}", text.empty() ? "" : ", ", part); };
    if (!field.unitName.empty()) add(field.unitName);
    // Bounds that only guard the arithmetic would be noise here.
    const auto [low, high] = field.valid;
    const char* above = field.excludesLow ? "above" : "from";
    if (low > -1e6)
        add(high < 1e6 ? fmt::format("{} {:g} to {:g}", above, low, high) : fmt::format("{} {:g}", above, low));
    return text;
}

void describeTable(std::string& page, Record defaults, const std::string& prefix) {
    for (const Field& field : *defaults.table) {
        if (field.nested()) {
            describeTable(page, defaults.child(field, 0),
                          joinKey(prefix, field.key) + (field.kind == FieldKind::List ? ".N" : ""));
            continue;
        }
        const std::string initial = field.initial.index() == 0 ? std::string(field.unsetMeaning)
                                                               : "`" + formatValue(field.get(defaults.object)) + "`";
        const std::string scope =
            field.switchKey.empty() ? ""
                                    : fmt::format(" For {} `{}`.", field.switchKey, fmt::join(field.enablers, "`, `"));
        page += fmt::format("| `{}` | {} | {} | {}{} |\n", joinKey(prefix, field.key), initial, allowedValues(field),
                            field.helpText, scope);
    }
}

}  // namespace

std::string keyReference() {
    std::string page =
        "# Scene keys\n\n`airlight keys` prints this page. [Scenes](scenes.md) gives the conventions.\n"
        "A key such as `node.N.name` stands in a table `[[model.node]]`.\n";
    Scene defaults;
    for (const Field& field : sceneFields()) {
        const bool list = field.kind == FieldKind::List;
        page += fmt::format("\n## `{}{}{}`\n\n{}\n\n| Key | Default | Values | Meaning |\n| --- | --- | --- | --- |\n",
                            list ? "[[" : "[", field.key, list ? "]]" : "]", field.helpText);
        describeTable(page, recordOf(defaults).child(field, 0), "");
    }
    return page;
}

}  // namespace airlight
