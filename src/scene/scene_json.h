// Scenes and errors as JSON values, for other languages and other processes. Nothing is lost on the way.
#pragma once

#include <airlight/diagnostic.h>
#include <airlight/scene.h>

#include <nlohmann/json.hpp>

#include "core/field.h"

namespace airlight::wire {

using Json = nlohmann::ordered_json;

Json jsonOf(const Value& value);
Value valueFrom(const Json& json);

/// Also reads a list that holds quantities, and tells whole numbers from decimals in a colour, as a scene file does.
Value valueFrom(const Json& json, const Field& field);

/// Holds every key, with null for what is unset. A keyframe's tracks are under "values".
Json jsonOf(Scene scene);

/// Checks each key on its own, but not that keys agree. A key that is left out keeps its default.
Scene sceneFrom(const Json& json);

Json jsonOf(const Diagnostic& diagnostic);
Diagnostic diagnosticFrom(const Json& json);

}  // namespace airlight::wire
