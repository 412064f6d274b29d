#include <airlight/scene_file.h>

#include <algorithm>

#include "core/failure.h"
#include "files/files.h"
#include "scene/dotted_values.h"
#include "scene/keyframes.h"
#include "scene/scene_reader.h"
#include "scene/toml_editor.h"

namespace airlight {
namespace {

namespace fs = std::filesystem;

/// A path that the system cannot follow, such as one that is too long, is only tidied.
fs::path resolvedPath(const fs::path& path) {
    std::error_code error;
    const fs::path resolved = fs::weakly_canonical(path, error);
    return error ? path.lexically_normal() : resolved;
}

/// What should stand in the file: nothing for a value that is unset or that its rival overrules.
Value written(Record record, const Field& field) {
    if (!field.optional && !field.rivalKey.empty() && record.get(field.rivalKey).index() != 0) return {};
    Value value = field.get(record.object);
    if (field.kind == FieldKind::Path && value != field.initial)
        return resolvedPath(std::get<std::string>(value)).string();
    return value;
}

bool same(Record first, Record second) {
    return std::ranges::all_of(*first.table, [&](const Field& field) {
        if (!field.nested()) return written(first, field) == written(second, field);
        bool equal = first.count(field) == second.count(field);
        for (std::size_t i = 0; equal && i < first.count(field); ++i)
            equal = same(first.child(field, i), second.child(field, i));
        return equal;
    });
}

void settleDottedValues(Scene& scene) {
    forEachDottedEntry(scene, [](const DottedEntry& entry, const std::string&) {
        for (auto& [key, value] : entry.values()) {
            value = entry.conformed(key, value);
            if (entry.fieldOf(key).kind == FieldKind::Path && value != Value(std::string()))
                value = resolvedPath(std::get<std::string>(value)).string();
        }
    });
}

/// Edits a text, key by key, from the scene that it holds to another.
class SceneWriter {
public:
    SceneWriter(std::string text, const fs::path& file)
        : editor(std::move(text)), folder_(resolvedPath(fs::absolute(file).parent_path())) {}

    void update(Record old, Record now, const std::string& prefix) {
        for (const Field& field : *now.table) {
            const std::string key = joinKey(prefix, field.key);
            if (field.kind == FieldKind::List) {
                updateList(old, now, field, prefix);
            } else if (field.optional && field.initial.index() != 0 && written(now, field).index() == 0) {
                if (written(old, field).index() != 0) editor.set(key, formatValue(std::string(field.unsetName)));
            } else if (field.nested() ? now.count(field) == 0 : written(now, field).index() == 0) {
                if (field.nested() || written(old, field).index() != 0) editor.remove(key);
            } else if (field.nested()) {
                if (old.count(field) == 0) addTable(now.child(field, 0), key);
                update(old.child(field, 0), now.child(field, 0), key);
            } else if (written(old, field) != written(now, field)) {
                written(now, field) == Value(std::string()) ? editor.remove(key) : editor.set(key, textOf(now, field));
            }
        }
    }

    /// Once both have the same keyframes, shots and looks.
    void updateDottedValues(Scene& old, Scene& now) {
        std::map<std::string, DottedValues> held;
        forEachDottedEntry(old, [&](const DottedEntry& entry, const std::string& key) { held[key] = entry.values(); });
        std::vector<TomlChange> changes;
        forEachDottedEntry(now, [&](const DottedEntry& entry, const std::string& key) {
            for (const auto& [track, value] : entry.values()) {
                const auto was = held[key].extract(track);
                if (!was || was.mapped() != value)
                    changes.push_back({joinKey(key, track), {textOf(entry, track, value)}});
            }
        });
        for (const TomlChange& added : editor.change(changes)) editor.set(added.key, added.items.front());
        for (const auto& [key, gone] : held) {
            for (const auto& [track, value] : gone) editor.remove(joinKey(key, track));
        }
    }

    TomlEditor editor;

private:
    /// A table within a table exists by having a key.
    void addTable(Record table, const std::string& key) {
        if (key.find('.') == std::string::npos) return editor.addTable(key);
        editor.set(joinKey(key, table.table->front().key), textOf(table, table.table->front()));
    }

    std::string textOf(Record record, const Field& field) const {
        Value value = written(record, field);
        if (field.kind == FieldKind::Path && value != field.initial)
            value = fs::path(std::get<std::string>(value)).lexically_proximate(folder_).string();
        const auto* numbers = std::get_if<Numbers>(&value);
        const bool even = numbers != nullptr && std::ranges::count(*numbers, numbers->front()) == std::ssize(*numbers);
        return formatValue(
            field, even && (field.kind == FieldKind::Color || field.spreadsNumber) ? Value(numbers->front()) : value);
    }

    void describe(Record now, Record defaults, const std::string& prefix, TomlEntry& entry) const {
        for (const Field& field : *now.table) {
            const std::string key = joinKey(prefix, field.key);
            for (std::size_t i = 0; field.nested() && i < now.count(field); ++i) {
                const bool list = field.kind == FieldKind::List;
                const Record child = now.child(field, i);
                const std::size_t keysBefore = entry.values.size();
                describe(child, defaults.child(field, i), list ? "" : key,
                         list ? entry.listEntries.emplace_back(TomlEntry{.listKey = key}) : entry);
                if (const Field& first = child.table->front(); field.optional && entry.values.size() == keysBefore)
                    entry.values.emplace_back(joinKey(key, first.key), textOf(child, first));
            }
            if (field.nested() || written(now, field).index() == 0) continue;
            if (field.key == "kind" || field.key == "frame" || written(now, field) != written(defaults, field))
                entry.values.emplace_back(key, textOf(now, field));
        }
    }

    std::string textOf(const DottedEntry& entry, const std::string& key, Value value) const {
        if (entry.fieldOf(key).kind == FieldKind::Path && value != Value(std::string()))
            value = fs::path(std::get<std::string>(value)).lexically_proximate(folder_).string();
        return entry.format(key, value);
    }

    void describeDottedValues(Record now, Record added, std::string_view list, TomlEntry& entry) const {
        const std::optional<DottedEntry> from = DottedEntry::of(now, list);
        const std::optional<DottedEntry> to = DottedEntry::of(added, list);
        if (!from || !to) return;
        for (const Field& field : *now.table) field.set(added.object, field.get(now.object));
        to->values() = from->values();
        for (const auto& [key, value] : from->values()) entry.values.emplace_back(key, textOf(*from, key, value));
    }

    /// How far past `from` a list holds this entry.
    static std::optional<std::size_t> offsetOf(Record entry, Record owner, const Field& list, std::size_t from) {
        for (std::size_t index = from; index < owner.count(list); ++index) {
            if (same(owner.child(list, index), entry)) return index - from;
        }
        return std::nullopt;
    }

    void updateList(Record old, Record now, const Field& field, const std::string& prefix) {
        const auto drop = [&](std::size_t index) {
            editor.remove(childKey(prefix, field, index));
            field.children.erase(old.object, index);
        };
        std::vector<TomlEntry> added;
        for (std::size_t i = 0; i < now.count(field); ++i) {
            if (i == old.count(field)) {
                describe(now.child(field, i), old.child(field, i), "", added.emplace_back());
                describeDottedValues(now.child(field, i), old.child(field, i), field.key, added.back());
                continue;
            }
            // Entries that were deleted take their comments with them.
            std::size_t gone = offsetOf(now.child(field, i), old, field, i).value_or(0);
            for (; gone > 0 && !offsetOf(old.child(field, i), now, field, i); --gone) drop(i);
            update(old.child(field, i), now.child(field, i), childKey(prefix, field, i));
        }
        if (!added.empty()) editor.append(joinKey(prefix, field.key), added);
        while (old.count(field) > now.count(field)) drop(now.count(field));
    }

    fs::path folder_;
};

}  // namespace

Result<std::string> formatScene(const Scene& scene, const fs::path& file, std::string_view previousText) {
    return capture([&] {
        unwrap(validate(scene));
        const std::string current = inNewestFormat(previousText, file);
        Scene old = readKeys(current, file);
        Scene now = scene;
        settleDottedValues(now);
        settleDottedValues(old);
        SceneWriter writer(current, file);
        writer.editor.set("format", std::to_string(sceneFormat));
        writer.update(recordOf(old), recordOf(now), "");
        writer.updateDottedValues(old, now);
        std::string text = writer.editor.text();
        Scene check = readKeys(text, file);
        if (!same(recordOf(check), recordOf(now))) {
            // Adding or removing a texture changes what the factors that the text leaves out mean.
            writer.update(recordOf(check), recordOf(now), "");
            text = writer.editor.text();
            check = readKeys(text, file);
        }
        settleDottedValues(check);
        if (!same(recordOf(check), recordOf(now)) ||
            std::tie(check.keys, check.shots, check.looks) != std::tie(now.keys, now.shots, now.looks))
            fail(ErrorCode::Internal, "the edited text would not read back as this scene");
        return text;
    });
}

Result<std::string> saveScene(const Scene& scene, const fs::path& file, std::string_view previousText) {
    return capture([&] {
        std::string text = unwrap(formatScene(scene, file, previousText));
        unwrap(checkNotNewer(file));
        writeFileAtomically(file, text);
        return text;
    });
}

}  // namespace airlight
