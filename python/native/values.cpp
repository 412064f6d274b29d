#include "values.h"

#include <fmt/format.h>

#include <array>

#include "core/limits.h"
#include "core/quantity.h"

namespace airlight::python {
namespace {

struct FloatLayer {
    const char* name;
    std::vector<float> Picture::* values;
    int channels;
};

constexpr std::array<FloatLayer, 11> floatLayers{{{"radiance", &Picture::radiance, 4},
                                                  {"depth", &Picture::depth, 1},
                                                  {"transmittance", &Picture::transmittance, 3},
                                                  {"inscatter", &Picture::inscatter, 3},
                                                  {"surface", &Picture::surface, 3},
                                                  {"normal", &Picture::normal, 3},
                                                  {"albedo", &Picture::albedo, 3},
                                                  {"noise", &Picture::noise, 1},
                                                  {"raw", &Picture::raw, 3},
                                                  {"id", &Picture::id, 1},
                                                  {"motion", &Picture::motion, 2}}};

template <class Matrix>
Json rowsOf(const Matrix& matrix) {
    Json rows;
    for (int i = 0; i < Matrix::length() * Matrix::length(); ++i)
        rows[i / Matrix::length()].push_back(matrix[i % Matrix::length()][i / Matrix::length()]);
    return rows;
}

template <class Matrix>
Matrix matrixFrom(const Json& rows) {
    Matrix matrix{};
    for (int i = 0; i < Matrix::length() * Matrix::length(); ++i)
        matrix[i % Matrix::length()][i / Matrix::length()] = rows.at(i / Matrix::length()).at(i % Matrix::length());
    return matrix;
}

py::object owned(PyObject* made) {
    if (made == nullptr) throw py::error_already_set();
    return py::reinterpret_steal<py::object>(made);
}

/// The first layer that is read gives the size.
template <class T>
std::vector<T> readLayer(const py::dict& layers, const char* name, int channels, Size& size) {
    if (!layers.contains(name) || layers[name].is_none()) return {};
    const BorrowedArray array = located(
        {.key = name}, [&] { return BorrowedArray(packedAs(layers[name], sampleTypeOf<T>), limits::tiledPixels); });
    const PixelView& pixels = array.view();
    if (size == Size{}) size = pixels.size;
    if (pixels.size != size || pixels.channels != channels)
        reject("the layer {} must be {} x {} x {}", name, size.height, size.width, channels);
    const auto* first = static_cast<const T*>(pixels.data);
    return {first, first + (pixels.pixelCount() * channels)};
}

Json tableToJson(const py::dict& table) {
    Json json = Json::object();
    for (const auto& [key, value] : table) json[toText(py::str(key))] = toJson(value);
    return json;
}

}  // namespace

Json toJson(py::handle object) {
    PyObject* const raw = object.ptr();
    if (object.is_none()) return {};
    if (PyBool_Check(raw)) return raw == Py_True;
    if (PyFloat_Check(raw)) return PyFloat_AsDouble(raw);
    if (PyLong_Check(raw)) {
        int overflow = 0;
        const std::int64_t whole = PyLong_AsLongLongAndOverflow(raw, &overflow);
        if (overflow != 0) reject("the number does not fit in 64 bits");
        return whole;
    }
    // As the file system has it, so that any file's name survives.
    if (PyUnicode_Check(raw)) return std::string(py::bytes(owned(PyUnicode_EncodeFSDefault(raw))));
    if (PyBytes_Check(raw)) return object.cast<std::string>();
    if (PyDict_Check(raw)) return tableToJson(py::reinterpret_borrow<py::dict>(object));
    if (py::hasattr(object, "__fspath__")) return toJson(object.attr("__fspath__")());
    if (py::hasattr(object, "tolist")) return toJson(object.attr("tolist")());
    if (PySequence_Check(raw) == 0) reject("expected a number, text or a list, but got a {}", Py_TYPE(raw)->tp_name);
    Json list = Json::array();
    for (const py::handle item : object) list.push_back(toJson(item));
    return list;
}

py::object toPython(const Json& json) {
    if (json.is_null()) return py::none();
    if (json.is_boolean()) return py::bool_(json.get<bool>());
    if (json.is_number_integer()) return py::int_(json.get<std::int64_t>());
    if (json.is_number()) return py::float_(json.get<double>());
    if (json.is_string()) {
        const auto& text = json.get_ref<const std::string&>();
        return owned(PyUnicode_DecodeFSDefaultAndSize(text.data(), std::ssize(text)));
    }
    if (json.is_array()) {
        py::list list;
        for (const Json& item : json) list.append(toPython(item));
        return list;
    }
    py::dict table;
    for (const auto& entry : json.items()) table[toPython(entry.key())] = toPython(entry.value());
    return table;
}

double toQuantity(const Json& given, const char* key, std::string_view unit) {
    if (!given.is_string()) return given.get<double>();
    return located({.key = key}, [&] { return parseQuantity(given.get<std::string>(), unit); });
}

std::optional<double> quantityAt(const Json& table, const char* key, std::string_view unit) {
    const std::optional<Json> given = optionalAt<Json>(table, key);
    return given ? std::optional(toQuantity(*given, key, unit)) : std::nullopt;
}

std::string typedTextOf(const Json& value) {
    if (value.is_string()) return value.get<std::string>();
    // The decimal point tells a colour from codes.
    if (value.is_number_float() && std::isfinite(value.get<double>())) return value.dump();
    if (!value.is_array()) return formatValue(wire::valueFrom(value));
    std::vector<std::string> items;
    for (const Json& item : value) items.push_back(typedTextOf(item));
    return fmt::format("[{}]", fmt::join(items, ", "));
}

Json linesOf(const std::vector<Diagnostic>& diagnostics) {
    Json lines = Json::array();
    for (const Diagnostic& diagnostic : diagnostics) lines.push_back(describe(diagnostic));
    return lines;
}

py::dict layersOf(Picture picture) {
    py::dict layers;
    layers["ev100"] = picture.ev100;
    layers["display"] = toArray(std::move(picture.display), picture.size);
    for (const FloatLayer& layer : floatLayers)
        layers[layer.name] = toArray(std::move(picture.*layer.values), picture.size);
    py::dict lights;
    for (LightLayer& light : picture.lights)
        lights[light.name.c_str()] = toArray(std::move(light.radiance), picture.size);
    layers["lights"] = lights;
    layers["id_names"] = toPython(picture.idNames);
    layers["camera"] = toPython(picture.camera ? Json{{"intrinsics", rowsOf(picture.camera->intrinsics)},
                                                      {"extrinsics", rowsOf(picture.camera->cameraFromWorld)}}
                                               : Json::object());
    return layers;
}

Picture toPicture(const py::dict& layers) {
    Picture picture;
    picture.display = readLayer<std::uint8_t>(layers, "display", 4, picture.size);
    for (const FloatLayer& layer : floatLayers)
        picture.*layer.values = readLayer<float>(layers, layer.name, layer.channels, picture.size);
    if (layers.contains("id_names")) picture.idNames = toJson(layers["id_names"]).get<std::vector<std::string>>();
    if (layers.contains("intrinsics") && !layers["intrinsics"].is_none()) {
        picture.camera = {matrixFrom<glm::dmat3>(toJson(layers["intrinsics"])),
                          matrixFrom<glm::dmat4>(toJson(layers["extrinsics"]))};
    }
    const py::dict lights = layers.contains("lights") ? layers["lights"].cast<py::dict>() : py::dict();
    for (const auto& light : lights) {
        const std::string name = toText(light.first);
        picture.lights.push_back({name, readLayer<float>(lights, name.c_str(), 3, picture.size)});
    }
    return picture;
}

}  // namespace airlight::python
