#include <airlight/scene_file.h>
#include <toml++/toml.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "core/limits.h"
#include "core/quantity.h"
#include "core/text.h"
#include "files/files.h"
#include "scene/dotted_values.h"
#include "scene/keyframes.h"
#include "scene/migration.h"
#include "scene/scene_reader.h"
#include "scene/sibling_keys.h"

namespace airlight {
namespace {

namespace fs = std::filesystem;

int lineOf(const toml::source_region& region) { return static_cast<int>(region.begin.line); }

Value valueOf(const toml::node& node, const Field& field) {
    if (const auto* flag = node.as_boolean()) return flag->get();
    if (const auto* whole = node.as_integer()) return static_cast<double>(whole->get());
    if (const auto* number = node.as_floating_point()) return number->get();
    if (const auto* text = node.as_string()) return text->get();
    if (node.is_date() || node.is_time() || node.is_date_time())
        return node.visit([](const auto& time) { return (std::ostringstream() << time).str(); });
    const toml::array* list = node.as_array();
    if (list == nullptr) reject("expected a value, but got a table");
    const auto isItem = [](const toml::node& element) { return element.is_number() || element.is_string(); };
    if (!std::all_of(list->begin(), list->end(), isItem)) reject("this list may hold only numbers");
    Numbers numbers;
    for (const toml::node& element : *list) {
        const Value item = valueOf(element, field);
        const auto* text = std::get_if<std::string>(&item);
        numbers.push_back(text != nullptr ? parseQuantity(*text, field.unitName) : std::get<double>(item));
    }
    return numbers;
}

bool hasNoDecimalPoint(const toml::node& node) {
    return node.is_integer() || (node.is_array() && node.is_homogeneous(toml::node_type::integer));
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

/// Returns false unless the key is such as "key.0.sun.elevation" or "shot.0.fov".
bool setTrack(Scene& scene, std::string_view key, std::string_view value) {
    const std::vector<std::string> parts = split(key, '.');
    if (parts.size() < 3 || (parts[0] != "key" && parts[0] != "shot" && parts[0] != "look")) return false;
    const Record record =
        reach(recordOf(scene), fmt::format("{}.{}.{}", parts[0], parts[1], parts[0] == "key" ? "frame" : "name"))
            .record;
    const std::optional<DottedEntry> entry = DottedEntry::of(record, key);
    if (!entry || !entry->holds(parts[2])) return false;
    const std::string track(key.substr(parts[0].size() + parts[1].size() + 2));
    const Field& field = entry->fieldOf(track);
    const Value given = anchored(field, parseValue(field, value), fs::current_path());
    requireUnitOfTrack(scene, track, given);
    entry->values()[track] = entry->conformed(track, given);
    return true;
}

void setValue(Scene& scene, std::string_view key, std::string_view value, Warnings& warnings) {
    const Slot slot = reach(recordOf(scene), key);
    if (slot.field->nested()) reject("this is a table, so name one of its keys");
    setGiven(slot, key, anchored(*slot.field, parseValue(*slot.field, value), fs::current_path()));
    if (!slot.record.applies(*slot.field)) warnings.push_back({.message = idleReason(slot), .key = std::string(key)});
    dropTracks(scene, key);
    if (!slot.field->rivalKey.empty())
        dropTracks(scene, std::string(key.substr(0, key.size() - slot.field->key.size())).append(slot.field->rivalKey));
}

constexpr std::size_t mostKeyParts = 1024;

class SceneReader {
public:
    SceneReader(fs::path file, Warnings& warnings)
        : file_(std::move(file)), folder_(fs::absolute(file_).parent_path()), warnings_(warnings) {}

    Scene readKeys(std::string_view text) {
        toml::table root = parse(text);
        return readRoot(formatOf(root) == sceneFormat ? std::move(root) : parse(inNewestFormat(text)));
    }

    std::string inNewestFormat(std::string_view text) {
        toml::table root = parse(text);
        if (formatOf(root) == sceneFormat) return std::string(text);
        Warnings unheard;
        SceneReader literal(file_, unheard);
        literal.isLiteral_ = true;
        Scene written = literal.readRoot(std::move(root));
        // Messages name the lines of the file, and the migration may add some.
        lines_ = std::move(literal.lines_);
        return migrateFormat1(text, std::move(written));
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
    /// A keyframe's text, whose unit is checked once the table that it animates has been read.
    struct TypedTrack {
        std::string key, track;
        Value value;
    };

    Scene readRoot(toml::table root) {
        root.erase("format");
        Scene scene;
        readTable(root, recordOf(scene), "");
        for (const TypedTrack& typed : typedTracks_)
            located(placeOf(typed.key), [&] { requireUnitOfTrack(scene, typed.track, typed.value); });
        return scene;
    }

    Value readValue(const toml::node& node, const Field& field) const {
        const Value value = valueOf(node, field);
        // As text, whole numbers are held against the colour codes that they may be meant for.
        const bool doubted = !isLiteral_ && field.kind == FieldKind::Color && hasNoDecimalPoint(node);
        return doubted ? parseValue(field, formatValue(value)) : value;
    }

    toml::table parse(std::string_view text) const {
        if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
            throw Failure({.message = "the file is UTF-16", .remedy = "Save it as UTF-8", .file = file_});
        }
        // toml++ recurses once for each part of a dotted key.
        std::size_t dots = 0;
        for (const char letter : text) {
            dots = letter == '\n' || letter == ',' || letter == '=' ? 0 : dots + (letter == '.' ? 1 : 0);
            if (dots > mostKeyParts)
                located({.file = file_}, [&] { limits::require(dots, mostKeyParts, "dots in a key"); });
        }
        try {
            return toml::parse(text);
        } catch (const toml::parse_error& error) {
            throw Failure({.message = std::string(error.description()), .file = file_, .line = lineOf(error.source())});
        }
    }

    int formatOf(const toml::table& root) const {
        const toml::node* format = root.get("format");
        if (format == nullptr) return sceneFormat;
        return located({.key = "format", .file = file_, .line = lineOf(format->source())}, [&] {
            const int number = format->is_number() ? format->value_or(0) : 0;
            if (number < 1) reject("expected the number {}, without quotes", sceneFormat);
            if (number > sceneFormat) {
                fail(ErrorCode::Unsupported, "format {} needs a newer Airlight; version {} reads up to format {}",
                     number, version(), sceneFormat);
            }
            return number;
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

    void readKey(const toml::table& table, std::string_view name, Record record, const std::string& prefix) {
        const toml::node& node = *table.get(name);
        if (const auto entry = DottedEntry::of(record, prefix); entry && entry->holds(name))
            return readTracks(node, *entry, prefix, std::string(name));
        const Field& field = findField(*record.table, name);
        if (field.nested()) return readChildren(node, {record, &field}, prefix);
        if (!field.rivalKey.empty() && table.contains(field.rivalKey))
            reject("give {} or {}, not both", field.key, field.rivalKey);
        const Value value = anchored(field, readValue(node, field), folder_);
        isLiteral_ ? record.set(field, value) : setGiven({record, &field}, prefix, value);
        if (name == "emission_texture" && !prefix.starts_with("model.") && !table.contains("emission")) {
            warnings_.emplace_back(placeOf(joinKey(prefix, name))).message =
                "it has no effect until emission gives the cd/m2 of its white";
        }
    }

    void readTable(const toml::table& table, Record record, const std::string& prefix) {
        for (const bool leading : {true, false}) {
            for (const auto& entry : table) {
                if (bearsOnSiblings(entry.first.str()) != leading) continue;
                const std::string key = joinKey(prefix, entry.first.str());
                lines_.try_emplace(key, lineOf(entry.first.source()));
                located(placeOf(key), [&] { readKey(table, entry.first.str(), record, prefix); });
            }
        }
        for (const Field& field : *record.table) {
            if (!table.contains(field.key) || record.applies(field)) continue;
            warnings_.push_back(placeOf(joinKey(prefix, field.key)));
            warnings_.back().message = idleReason({record, &field});
            if (field.switchKey == "shading") byShading_.push_back(warnings_.back());
        }
    }

    void readTracks(const toml::node& node, const DottedEntry& entry, const std::string& prefix,
                    const std::string& track) {
        if (const toml::table* table = node.as_table()) {
            limits::require(std::ranges::count(track, '.'), limits::nodeDepth, "levels of keys");
            for (const auto& [name, child] : *table) readTracks(child, entry, prefix, joinKey(track, name.str()));
            return;
        }
        lines_.try_emplace(joinKey(prefix, track), lineOf(node.source()));
        located(placeOf(joinKey(prefix, track)), [&] {
            const Field& field = entry.fieldOf(track);
            const Value value = anchored(field, readValue(node, field), folder_);
            if (!entry.values().emplace(track, entry.conformed(track, value)).second) reject("it is given twice");
            if (node.is_string()) typedTracks_.push_back({joinKey(prefix, track), track, value});
        });
    }

    void readChildren(const toml::node& node, const Slot& slot, const std::string& prefix) {
        const Field& field = *slot.field;
        if (field.kind == FieldKind::Table) {
            if (!node.is_table()) reject("expected one table, written [{}]", headerOf(joinKey(prefix, field.key)));
            return readTable(*node.as_table(), slot.record.child(field, 0), joinKey(prefix, field.key));
        }
        const toml::array* list = node.as_array();
        if (list == nullptr || !(list->empty() || list->is_array_of_tables())) {
            reject("expected a list of tables, each written [[{}]]", headerOf(joinKey(prefix, field.key)));
        }
        for (std::size_t index = 0; index < list->size(); ++index) {
            const std::string key = childKey(prefix, field, index);
            lines_.try_emplace(key, lineOf((*list)[index].source()));
            if (field.key == "key" && !(*list)[index].as_table()->contains("frame"))
                located(placeOf(key), [] { reject("a keyframe needs its frame"); });
            readTable(*(*list)[index].as_table(), slot.record.child(field, index), key);
        }
    }

    fs::path file_, folder_;
    Warnings& warnings_;
    Warnings byShading_;
    bool isLiteral_ = false;  ///< Values are taken as they stand, for the migration.
    std::vector<TypedTrack> typedTracks_;
    std::map<std::string, int> lines_;
};

}  // namespace

Scene readKeys(std::string_view text, const fs::path& file) {
    Warnings unheard;
    return SceneReader(file, unheard).readKeys(text);
}

std::string inNewestFormat(std::string_view text, const fs::path& file) {
    Warnings unheard;
    return SceneReader(file, unheard).inNewestFormat(text);
}

Result<void> checkNotNewer(const fs::path& file) {
    const Result<void> parsed = capture([&] { readKeys(readFile(file, limits::sceneFileBytes), file); });
    return !parsed && parsed.error().code == ErrorCode::Unsupported ? parsed : Result<void>();
}

int lineOfKey(const fs::path& file, const std::string& key) {
    const Result<int> line = capture([&] {
        const toml::table root = toml::parse(readFile(file, limits::sceneFileBytes));
        const toml::node* node = &root;
        for (const std::string& part : split(key, '.')) {
            const toml::node_view view(node);
            node =
                (node->is_array() ? view[static_cast<std::size_t>(parseNumber(part).value_or(0))] : view[part]).node();
            if (node == nullptr) return 0;
        }
        return lineOf(node->source());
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
            if (!setTrack(changed, key, value)) setValue(changed, key, value, warnings);
            scene = std::move(changed);
        });
    });
}

}  // namespace airlight
