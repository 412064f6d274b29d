// Plain values and arrays, between Python and C++.
#pragma once

#include <airlight/picture.h>

#include "arrays.h"
#include "scene/scene_json.h"

namespace airlight::python {

using wire::Json;

/// Takes None, flags, numbers, text, paths, dicts and sequences, numpy's included.
Json toJson(py::handle object);
py::object toPython(const Json& json);

inline Scene toScene(py::handle tables) { return wire::sceneFrom(toJson(tables)); }
inline std::string toText(py::handle text) { return toJson(text).get<std::string>(); }

template <class T>
Json orNone(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

/// Unset for a key that is absent or null.
template <class T>
std::optional<T> optionalAt(const Json& table, const char* key) {
    return table.contains(key) && !table.at(key).is_null() ? std::optional(table.at(key).get<T>()) : std::nullopt;
}

/// A number in `unit`, from a number or from text such as "1.5km". A failure names `key`.
double toQuantity(const Json& given, const char* key, std::string_view unit);

/// Unset for a key that is absent or null.
std::optional<double> quantityAt(const Json& table, const char* key, std::string_view unit);

/// The value as `--set` takes it.
std::string typedTextOf(const Json& value);

/// As one line each.
Json linesOf(const std::vector<Diagnostic>& diagnostics);

/// The layers by name, and "ev100".
py::dict layersOf(Picture picture);

/// The inverse of layersOf().
Picture toPicture(const py::dict& layers);

}  // namespace airlight::python
