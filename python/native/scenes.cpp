// Loading, saving, checking and changing scenes.
#include <airlight/assets.h>
#include <airlight/scene_file.h>
#include <airlight/shots.h>

#include "assets/fitting.h"
#include "assets/inputs.h"
#include "call.h"
#include "core/limits.h"
#include "core/text.h"
#include "files/files.h"
#include "scene/keyframes.h"
#include "scene/sibling_keys.h"

namespace airlight::python {
namespace {

py::object sceneAndWarnings(const Scene& scene, const Warnings& warnings) {
    return toPython(Json::array({wire::jsonOf(scene), linesOf(warnings)}));
}

/// `table` is dotted, without numbers: "fog.noise".
py::object conformValue(const std::string& table, const std::string& key, const py::object& value) {
    const FieldTable* fields = &sceneFields();
    for (const std::string& part : split(table, '.')) fields = findField(*fields, part).children.table;
    return located({.key = joinKey(table, key)}, [&] {
        const Field& field = findField(*fields, key);
        return toPython(wire::jsonOf(conform(field, wire::valueFrom(toJson(value), field))));
    });
}

void checkIntensity(const std::string& kind, const std::string& intensity) {
    const LightKind lightKind = kind == "directional" ? LightKind::Directional : LightKind::Point;
    located({.key = "light.intensity"}, [&] { requireUnitOfKind(lightKind, intensity); });
}

py::object loadTables(const py::object& path) {
    const std::string file = toText(path);
    Warnings warnings;
    const Scene scene = Call().run([&] {
        Scene loaded = unwrap(loadScene(file, warnings));
        requireReadable(file, limits::assetFileBytes);
        return loaded;
    });
    return sceneAndWarnings(scene, warnings);
}

py::object parseTables(const py::object& text, const py::object& file) {
    Warnings warnings;
    const Scene scene = unwrap(parseScene(toText(text), toText(file), warnings));
    return sceneAndWarnings(scene, warnings);
}

/// A scene file that is there keeps its comments and its order. A broken one is replaced, and a newer format refused.
void saveTables(const py::dict& tables, const py::object& path) {
    const Scene scene = toScene(tables);
    const std::filesystem::path file = toText(path);
    if (extensionOf(file) != ".toml") throw Failure({.message = "a scene is saved as .toml", .file = file});
    unwrap(validate(scene));
    Outputs outputs;
    outputs.claim(file);
    const std::string previous = std::filesystem::exists(file) ? readFile(file, limits::sceneFileBytes) : "";
    const bool edits = formatScene(scene, file, previous).has_value();
    // Only a file that holds no scene can be one of this scene's inputs, which take time to find.
    if (!edits) inputsOf(scene, {}).requireSpared(file);
    unwrap(saveScene(scene, file, edits ? previous : ""));
}

py::object withValues(const py::dict& tables, const py::dict& values) {
    Scene scene = toScene(tables);
    Warnings warnings;
    const std::size_t fogsBefore = scene.fogs.size();
    const std::size_t cloudsBefore = scene.clouds.size();
    std::vector<std::string> keys;
    for (const auto& entry : values) {
        const std::string key = keys.emplace_back(toText(entry.first));
        located({.key = key}, [&] {
            const Json value = toJson(entry.second);
            if (value.is_null()) {
                const Slot slot = reach(recordOf(scene), key);
                slot.record.set(*slot.field, {});
                return dropTracks(scene, key);
            }
            unwrap(setKey(scene, key, typedTextOf(value), warnings));
        });
    }
    Call().run([&] {
        const Assets assets;
        layAddedFogs(scene, fogsBefore, keys, libraryOf(assets));
        raiseAddedClouds(scene, cloudsBefore, libraryOf(assets));
    });
    return sceneAndWarnings(scene, warnings);
}

py::object withPreset(const py::dict& tables, const std::string& name) {
    Scene scene = toScene(tables);
    Warnings warnings;
    Call().run([&] {
        unwrap(validate(scene));
        unwrap(applyPreset(scene, name, {}, warnings));
    });
    return sceneAndWarnings(scene, warnings);
}

py::object withTake(const py::dict& tables, const py::object& shot, const py::object& look) {
    return sceneAndWarnings(unwrap(sceneOf(toScene(tables), {toText(shot), toText(look)})), {});
}

py::object checkTables(const py::dict& tables) {
    const Scene scene = toScene(tables);
    Warnings warnings;
    const SceneSummary summary = Call().run([&] { return unwrap(checkScene(scene, {}, warnings)); });
    const auto list = [](Vec3 v) { return Json{v.x, v.y, v.z}; };
    return toPython({{"triangles", summary.triangles},
                     {"instances", summary.instances},
                     {"materials", summary.materials},
                     {"lamps", summary.lamps},
                     {"fogs", summary.fogs},
                     {"low", list(summary.low)},
                     {"high", list(summary.high)},
                     {"warnings", linesOf(warnings)}});
}

}  // namespace

void bindScenes(py::module_& module) {
    module.def("conform", conformValue);
    module.def("check_intensity", checkIntensity);
    module.def("factors_of", [](const std::string& key) { return toPython(Json(factorsOf(key))); });
    module.def("load_scene", loadTables);
    module.def("parse_scene", parseTables);
    module.def("save_scene", saveTables);
    module.def("with_values", withValues);
    module.def("with_preset", withPreset);
    module.def("with_take", withTake);
    module.def("save_preset", [](const py::dict& tables, const py::object& name) {
        unwrap(savePreset(toScene(tables), toText(name)));
    });
    module.def("check_scene", checkTables);
    module.def("preset_names", [] { return toPython(presetNames()); });
}

}  // namespace airlight::python
