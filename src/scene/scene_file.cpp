#include <airlight/scene_file.h>
#include <toml++/toml.h>

#include <map>

#include <algorithm>

#include "core/files.h"
#include "core/limits.h"
#include "scene/scene_reader.h"
#include "scene/tables.h"

namespace airlight {
namespace {

namespace fs = std::filesystem;

int lineOf(const toml::source_region& region) { return static_cast<int>(region.begin.line); }

Value valueOf(const toml::node& node) {
    if (const auto* flag = node.as_boolean()) return flag->get();
    if (const auto* whole = node.as_integer()) return static_cast<double>(whole->get());
    if (const auto* number = node.as_floating_point()) return number->get();
    if (const auto* text = node.as_string()) return text->get();
    const toml::array* list = node.as_array();
    if (list == nullptr) reject("expected a value, but got a {}", node.is_table() ? "table" : "date or time");
    Numbers numbers;
    for (const toml::node& element : *list) {
        if (!element.is_number()) reject("this list may hold only numbers, without quotes");
        numbers.push_back(std::get<double>(valueOf(element)));
    }
    return numbers;
}

/// Paths become absolute at once, so that the scene means the same from any working folder.
Value anchored(const Field& field, Value value, const fs::path& folder) {
    const auto* text = std::get_if<std::string>(&value);
    if (field.kind != FieldKind::Path || text == nullptr || text->empty()) return value;
    return (folder / *text).string();
}

std::string idleReason(const Slot& slot) {
    return fmt::format("it has no effect while {} = {}", slot.field->switchKey,
                       formatValue(slot.record.get(slot.field->switchKey)));
}

class SceneReader {
public:
    SceneReader(fs::path file, Warnings& warnings)
        : file_(std::move(file)), folder_(fs::absolute(file_).parent_path()), warnings_(warnings) {}

    Scene readKeys(std::string_view text) {
        toml::table root = parse(text);
        checkFormat(root);
        root.erase("format");
        Scene scene;
        readTable(root, recordOf(scene), "");
        return scene;
    }

    Scene read(std::string_view text) {
        Scene scene = readKeys(text);
        if (const Result<void> valid = validate(scene); !valid) {
            located(placeOf(valid.error().key), [&] { unwrap(valid); });
        }
        for (std::size_t index = 0; index < scene.models.size(); ++index) {
            requirePresent(scene.models[index].file, fmt::format("model.{}.file", index));
        }
        // These replace each material's shading, so its other keys may have an effect after all.
        if (scene.render.shading || scene.render.classic) {
            std::erase_if(warnings_, [&](const Diagnostic& idle) { return std::ranges::count(byShading_, idle) > 0; });
        }
        return scene;
    }

private:
    toml::table parse(std::string_view text) const {
        if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
            throw Failure({.message = "the file is UTF-16", .remedy = "Save it as UTF-8", .file = file_});
        }
        try {
            return toml::parse(text);
        } catch (const toml::parse_error& error) {
            throw Failure({.message = std::string(error.description()), .file = file_, .line = lineOf(error.source())});
        }
    }

    void checkFormat(const toml::table& root) const {
        const toml::node* format = root.get("format");
        if (format == nullptr) return;
        located({.key = "format", .file = file_, .line = lineOf(format->source())}, [&] {
            const int number = format->is_number() ? format->value_or(0) : 0;
            if (number < 1) reject("expected the number {}, without quotes", sceneFormat);
            if (number > sceneFormat) {
                fail(ErrorCode::Unsupported, "format {} needs a newer Airlight; version {} reads format {}", number,
                     version(), sceneFormat);
            }
        });
    }

    /// The line of the key, or else of the nearest table that holds it.
    Diagnostic placeOf(const std::string& key) const {
        std::string known = key;
        while (!known.empty() && !lines_.contains(known)) {
            const std::size_t dot = known.rfind('.');
            known.resize(dot == std::string::npos ? 0 : dot);
        }
        return {.key = key, .file = file_, .line = known.empty() ? 0 : lines_.at(known)};
    }

    void requirePresent(const fs::path& asset, const std::string& key) const {
        std::error_code error;
        if (!fs::exists(asset, error)) located(placeOf(key), [&] { reject("{} does not exist", asset.string()); });
    }

    void readTable(const toml::table& table, Record record, const std::string& prefix) {
        for (const auto& entry : table) {
            const std::string key = joinKey(prefix, entry.first.str());
            lines_[key] = lineOf(entry.first.source());
            located(placeOf(key), [&] {
                const Field& field = findField(*record.table, entry.first.str());
                if (field.nested()) return readChildren(entry.second, {record, &field}, prefix);
                if (!field.rivalKey.empty() && table.contains(field.rivalKey)) {
                    reject("give {} or {}, not both", field.key, field.rivalKey);
                }
                record.set(field, anchored(field, valueOf(entry.second), folder_));
            });
        }
        for (const Field& field : *record.table) {
            if (!table.contains(field.key) || record.applies(field)) continue;
            warnings_.push_back(placeOf(joinKey(prefix, field.key)));
            warnings_.back().message = idleReason({record, &field});
            if (field.switchKey == "shading") byShading_.push_back(warnings_.back());
        }
    }

    void readChildren(const toml::node& node, const Slot& slot, const std::string& prefix) {
        const Field& field = *slot.field;
        if (field.kind == FieldKind::Table) {
            if (!node.is_table()) reject("expected one table, written [{}]", joinKey(prefix, field.key));
            return readTable(*node.as_table(), slot.record.child(field, 0), joinKey(prefix, field.key));
        }
        const toml::array* list = node.as_array();
        if (list == nullptr || !(list->empty() || list->is_array_of_tables())) {
            reject("expected a list of tables, each written [[{}]]", field.key);
        }
        for (std::size_t index = 0; index < list->size(); ++index) {
            const std::string key = childKey(prefix, field, index);
            lines_[key] = lineOf((*list)[index].source());
            readTable(*(*list)[index].as_table(), slot.record.child(field, index), key);
        }
    }

    fs::path file_, folder_;
    Warnings& warnings_;
    Warnings byShading_;
    std::map<std::string, int> lines_;
};

}  // namespace

Scene readKeys(std::string_view text, const fs::path& file) {
    Warnings unheard;
    return SceneReader(file, unheard).readKeys(text);
}

int lineOfKey(const fs::path& file, const std::string& key) {
    const Result<int> line = capture([&] {
        const toml::table root = toml::parse(readFile(file, limits::sceneFileBytes));
        return root.at_path(key) ? lineOf(root.at_path(key).node()->source()) : 0;
    });
    return line.value_or(0);
}

Result<Scene> parseScene(std::string_view text, const fs::path& file, Warnings& warnings) {
    return capture([&] { return SceneReader(file, warnings).read(text); });
}

Result<Scene> loadScene(const fs::path& file, Warnings& warnings) {
    return capture([&] {
        if (file.empty()) reject("the name of the scene or model is empty");
        if (extensionOf(file) == ".toml")
            return SceneReader(file, warnings).read(readFile(file, limits::sceneFileBytes));
        Scene scene;
        scene.models.push_back({.file = fs::absolute(file)});
        scene.ground.enabled = true;
        return scene;
    });
}

Result<void> setKey(Scene& scene, std::string_view key, std::string_view value, Warnings& warnings) {
    return capture([&] {
        located({.key = std::string(key)}, [&] {
            Scene changed = scene;
            const Slot slot = reach(recordOf(changed), key);
            slot.record.set(*slot.field, anchored(*slot.field, parseValue(*slot.field, value), fs::current_path()));
            if (!slot.record.applies(*slot.field)) {
                warnings.push_back({.message = idleReason(slot), .key = std::string(key)});
            }
            scene = std::move(changed);
        });
    });
}

}  // namespace airlight
