#include <airlight/fields.h>

#include <airlight/scene_file.h>
#include <fmt/format.h>

#include <array>
#include <cmath>

#include "scene/scene_json.h"
#include "scene/tables.h"

namespace airlight {
namespace {

using wire::Json;

bool countsInWholes(const Field& field) { return field.kind == FieldKind::Integer || field.kind == FieldKind::Size; }

Json schemaNumber(const Field& field, double number) {
    return countsInWholes(field) ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

/// Text that starts with a digit, as "1.5 km" and "4K" do.
constexpr const char* quantityPattern = "^[-+]?[.0-9]";

Json numberSchema(const Field& field) {
    Json schema{{"type", countsInWholes(field) ? "integer" : "number"}};
    const bool isShare = field.kind == FieldKind::Number && field.valid.high == 1;
    if (!field.unitName.empty() || isShare)
        schema = {{"type", {schema["type"], "string"}}, {"pattern", quantityPattern}};
    const auto [low, high] = field.valid;
    if (std::isfinite(low)) schema[field.excludesLow ? "exclusiveMinimum" : "minimum"] = schemaNumber(field, low);
    if (std::isfinite(high)) schema["maximum"] = schemaNumber(field, high);
    return schema;
}

/// Each way in which a file may write the value.
Json writtenForms(const Field& field) {
    Json forms = Json::array();
    const auto add = [&](Json form) { forms.push_back(std::move(form)); };
    switch (field.kind) {
        case FieldKind::Flag: add({{"type", "boolean"}}); break;
        case FieldKind::Text:
        case FieldKind::Path: add({{"type", "string"}}); break;
        case FieldKind::Choice: add({{"type", "string"}, {"enum", field.names}}); break;
        case FieldKind::Integer:
        case FieldKind::Number: add(numberSchema(field)); break;
        default:
            add({{"type", "array"},
                 {"items", numberSchema(field)},
                 {"minItems", field.components},
                 {"maxItems", field.components}});
    }
    if (field.spreadsNumber || field.kind == FieldKind::Color) add(numberSchema(field));
    if (field.kind == FieldKind::Color)
        add({{"type", "string"}, {"pattern", "^(#([0-9a-fA-F]{3}){1,2}|rgb[(].*[)])$"}});
    if (field.unitName == "px") add({{"type", "string"}, {"pattern", quantityPattern}});
    if (!field.unsetName.empty()) add({{"type", "string"}, {"const", field.unsetName}});
    // A translation takes a level vector, a flag, or words such as "59 54 N".
    if (field.translate && field.kind == FieldKind::Vector) {
        forms.front()["minItems"] = 2;
    } else if (field.translate) {
        add({{"type", field.translate(true) == Value(true) ? "string" : "boolean"}});
    }
    return forms;
}

std::string schemaDescription(const Field& field) {
    std::string text(field.helpText);
    if (!field.unitName.empty()) text += fmt::format(" In {}.", field.unitName);
    if (!field.switchKey.empty()) text += fmt::format(" For {} {}.", field.switchKey, fmt::join(field.enablers, ", "));
    if (!field.unsetMeaning.empty()) text += fmt::format(" Unset: {}.", field.unsetMeaning);
    return text;
}

Json valueSchema(const Field& field, const Value& initial) {
    const Json forms = writtenForms(field);
    Json schema = forms.size() == 1 ? forms.front() : Json{{"anyOf", forms}};
    if (const auto* number = std::get_if<double>(&initial)) {
        schema["default"] = schemaNumber(field, *number);
    } else if (const auto* numbers = std::get_if<Numbers>(&initial)) {
        for (const double component : *numbers) schema["default"].push_back(schemaNumber(field, component));
    } else if (initial.index() != 0) {
        schema["default"] = wire::jsonOf(initial);
    }
    if (!field.unitName.empty()) schema["x-unit"] = field.unitName;
    if (!field.rivalKey.empty()) schema["x-rival"] = field.rivalKey;
    return schema;
}

Json tableSchema(Record defaults);

Json fieldSchema(Record defaults, const Field& field) {
    constexpr std::array kindNames{"flag", "integer", "number", "vector", "size", "color",
                                   "text", "path",    "choice", "table",  "list"};
    Json schema{{"description", schemaDescription(field)}};
    if (field.kind == FieldKind::List) {
        schema.update({{"type", "array"}, {"items", tableSchema(defaults.child(field, 0))}});
    } else {
        schema.update(field.nested() ? tableSchema(defaults.child(field, 0))
                                     : valueSchema(field, field.get(defaults.object)));
    }
    schema["x-kind"] = kindNames.at(static_cast<std::size_t>(field.kind));
    if (field.optional) schema["x-optional"] = true;
    return schema;
}

Json tableSchema(Record defaults) {
    Json schema{{"type", "object"}, {"additionalProperties", false}};
    for (const Field& field : *defaults.table) {
        schema["properties"][std::string(field.key)] = fieldSchema(defaults, field);
        if (!field.rivalKey.empty()) {
            schema["dependencies"][std::string(field.key)]["not"]["required"].push_back(field.rivalKey);
        }
    }
    return schema;
}

}  // namespace

std::string sceneSchema() {
    Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"},
                {"title", "Airlight scene"},
                {"description", "Everything that a picture shows, and how it is rendered."}};
    Scene defaults;
    schema.update(tableSchema(recordOf(defaults)));
    schema["properties"]["format"] = {{"description", "The version of the file's format."},
                                      {"type", "integer"},
                                      {"minimum", 1},
                                      {"maximum", sceneFormat}};
    for (const std::string list : {"key", "shot", "look"}) {
        Json& entry = schema["properties"][list]["items"];
        entry["additionalProperties"] = true;
        entry["required"].push_back(list == "key" ? "frame" : "name");
    }
    return schema.dump(1) + "\n";
}

}  // namespace airlight
