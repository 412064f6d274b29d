#include <airlight/keyframes.h>
#include <airlight/scene_file.h>
#include <airlight/shots.h>
#include <algorithm>
#include <set>
#include "core/failure.h"
#include "core/text.h"
#include "scene/dotted_values.h"

namespace airlight {

namespace {

/// The shots or the looks of a scene.
class NamedList {
public:
    NamedList(Scene& scene, std::string_view list) : scene_(scene), list_(findField(sceneFields(), list)) {}

    std::vector<std::string> names() const {
        std::vector<std::string> names;
        for (std::size_t i = 0; i < size(); ++i) names.push_back(std::get<std::string>(recordAt(i).get("name")));
        return names;
    }

    std::size_t indexOf(std::string_view name) const {
        const std::vector<std::string> known = names();
        if (known.empty()) reject("the scene has no [[{}]]", list_.key);
        const auto exact = std::ranges::find(known, name);
        if (exact != known.end()) return exact - known.begin();
        return chooseName(name, std::vector<std::string_view>(known.begin(), known.end()), list_.key);
    }

    std::size_t add(const std::string& name) const {
        const std::vector<std::string> known = names();
        const auto index = static_cast<std::size_t>(std::ranges::find(known, name) - known.begin());
        recordAt(index).set(findField(*list_.children.table, "name"), name);
        return index;
    }

    std::size_t size() const { return recordOf(scene_).count(list_); }
    DottedEntry at(std::size_t index) const { return DottedEntry::of(recordAt(index), list_.key).value(); }

    void apply(std::size_t index) const {
        const DottedEntry entry = at(index);
        std::vector<std::pair<std::string, Value>> values(entry.values().begin(), entry.values().end());
        // A list grows by one entry at a time, and a value that is unset must not reset its rival.
        const auto orderOf = [](const std::pair<std::string, Value>& held) {
            std::vector<double> numbers;
            for (const std::string& part : split(held.first, '.')) numbers.push_back(parseNumber(part).value_or(0));
            return std::pair(numbers, held.second.index() != 0);
        };
        std::ranges::stable_sort(values, {}, orderOf);
        for (const auto& held : values) {
            located({.key = joinKey(childKey("", list_, index), held.first)}, [&] {
                const std::string key = entry.inScene(held.first);
                const auto [record, field] = reach(recordOf(scene_), key);
                const Value value = entry.conformed(held.first, held.second);
                const std::string rival =
                    held.first.substr(0, held.first.size() - std::min(field->key.size(), held.first.size()))
                        .append(field->rivalKey);
                // With both of two rivals, it holds them as the scene did.
                value.index() == 0 || entry.values().contains(rival) ? field->set(record.object, value)
                                                                     : record.set(*field, value);
                dropTracks(scene_, key);
                if (!field->rivalKey.empty()) dropTracks(scene_, entry.inScene(rival));
            });
        }
    }

    /// Gives each entry the values that it lacks of those keys and their rivals, as `from` has them.
    void fillIn(const DottedValues& keys, Scene from) const {
        const DottedValues present = valuesOf(from);
        for (std::size_t i = 0; i < size(); ++i) {
            const DottedEntry entry = at(i);
            // As it was before any were added.
            const auto own = DottedValues(entry.values());
            for (const auto& [key, value] : keys) {
                const Field& field = entry.fieldOf(key);
                const std::string table = key.substr(0, key.size() - std::min(field.key.size(), key.size()));
                const std::string rival = table + std::string(field.rivalKey);
                if (own.contains(key) || own.contains(rival)) continue;
                for (const std::string& each : {key, rival}) {
                    if (const auto known = present.find(entry.inScene(each)); known != present.end())
                        entry.values()[each] = known->second;
                }
                if (!present.contains(entry.inScene(key))) standInForAbsent(entry, key, table);
            }
        }
    }

    static DottedValues valuesOf(Scene& scene) {
        DottedValues values;
        forEachValue(recordOf(scene), [&](const Slot& slot, const std::string& key) {
            values[key] = slot.field->get(slot.record.object);
        });
        return values;
    }

private:
    Record recordAt(std::size_t index) const { return recordOf(scene_).child(list_, index); }

    /// A table that the scene did not have is hidden, or else has its defaults.
    static void standInForAbsent(const DottedEntry& entry, const std::string& key, const std::string& table) {
        const bool hides =
            !key.starts_with("sun.") && !key.starts_with("model.") && capture([&] { fieldOfKey(table + "hidden"); });
        if (hides) {
            entry.values().try_emplace(table + "hidden", true);
        } else {
            entry.values()[key] = key.ends_with(".noise.strength") ? Value(0.0) : entry.fieldOf(key).initial;
        }
    }

    Scene& scene_;
    const Field& list_;
};

Result<Scene> withEntry(Scene scene, std::string_view list, std::string_view name) {
    return capture([&] {
        const NamedList entries(scene, list);
        entries.apply(entries.indexOf(name));
        unwrap(validate(scene));
        return std::move(scene);
    });
}

Result<void> editList(Scene& scene, std::string_view list, const std::function<void(Scene&, const NamedList&)>& edit) {
    return capture([&] {
        Scene edited = scene;
        edit(edited, NamedList(edited, list));
        unwrap(validate(edited));
        scene = std::move(edited);
    });
}

Result<void> switchTo(Scene& scene, std::string_view list, std::string_view name) {
    return editList(scene, list, [&](Scene& edited, const NamedList& entries) {
        const std::size_t index = entries.indexOf(name);
        entries.fillIn(DottedValues(entries.at(index).values()), edited);
        entries.apply(index);
    });
}

bool isLighting(const std::string& key) {
    static const std::set<std::string> tables{"sun",   "moon",        "sky",   "exposure", "fog",
                                              "cloud", "classic_fog", "light", "group"};
    const std::vector<std::string> parts = split(key, '.');
    if (parts.back() == "name") return false;
    return tables.contains(parts[0]) || key == "place.time" || (parts[0] == "model" && parts[2] == "lamp");
}

std::vector<std::string> namesAmong(Scene scene, std::string_view list, const std::vector<std::string>& wanted) {
    const NamedList entries(scene, list);
    std::vector<std::string> names;
    for (const std::string& name : wanted) {
        if (name == "all" && entries.size() > 0) return entries.names();
        const std::string found = name == "all" ? "" : entries.names().at(entries.indexOf(name));
        if (std::ranges::count(names, found) == 0) names.push_back(found);
    }
    return names.empty() ? std::vector<std::string>{""} : names;
}

/// A name cannot lead into another folder.
std::string fileOf(std::string_view pattern, const Take& take) {
    std::string file;
    while (!pattern.empty()) {
        const bool marks = pattern.starts_with("{shot}") || pattern.starts_with("{look}");
        std::string part = marks ? (pattern[1] == 's' ? take.shot : take.look) : std::string(1, pattern.front());
        if (marks && part.empty()) part = "default";
        if (marks) {
            std::ranges::replace_if(
                part, [](char letter) { return letter == '/' || letter == '\\' || (letter >= 0 && letter < ' '); },
                '_');
        }
        if (marks && part.starts_with('.')) part.front() = '_';
        file += part;
        pattern.remove_prefix(marks ? 6 : 1);
    }
    return file;
}

}  // namespace

Result<Scene> withShot(Scene scene, std::string_view name) { return withEntry(std::move(scene), "shot", name); }
Result<Scene> withLook(Scene scene, std::string_view name) { return withEntry(std::move(scene), "look", name); }
Result<void> switchToShot(Scene& scene, std::string_view name) { return switchTo(scene, "shot", name); }
Result<void> switchToLook(Scene& scene, std::string_view name) { return switchTo(scene, "look", name); }

Result<Scene> sceneOf(Scene scene, const Take& take) {
    return capture([&] {
        if (!take.look.empty()) scene = unwrap(withLook(std::move(scene), take.look));
        return take.shot.empty() ? std::move(scene) : unwrap(withShot(std::move(scene), take.shot));
    });
}

Result<std::vector<Take>> takesOf(const Scene& scene, const std::vector<std::string>& shots,
                                  const std::vector<std::string>& looks, const std::filesystem::path& pattern) {
    return capture([&] {
        std::vector<Take> takes;
        std::set<std::string> files;
        for (const std::string& look : namesAmong(scene, "look", looks)) {
            for (const std::string& shot : namesAmong(scene, "shot", shots)) {
                Take& take = takes.emplace_back(Take{shot, look});
                take.file = fileOf(pattern.string(), take);
                if (files.insert(take.file).second) continue;
                throw Failure({.message = fmt::format("two pictures would both be {}", take.file.string()),
                               .remedy = "Put {shot} and {look} in the name, as in \"{shot}-{look}.png\""});
            }
        }
        return takes;
    });
}

Result<void> recordShot(Scene& scene, const std::string& name, const Camera& camera) {
    return editList(scene, "shot", [&](Scene& edited, const NamedList& shots) {
        Scene seen{.camera = camera};
        DottedValues values;
        for (const Field& field : *findField(sceneFields(), "camera").children.table) {
            const Value value = field.get(&seen.camera);
            if (field.key == "projection" || value != field.initial || value != field.get(&edited.camera))
                values[field.key == "name" ? "camera" : std::string(field.key)] = value;
        }
        shots.at(shots.add(name)).values() = values;
    });
}

Result<void> recordLook(Scene& scene, const std::string& name, const Scene& before) {
    return editList(scene, "look", [&](Scene& edited, const NamedList& looks) {
        Scene earlier = before;
        const DottedValues old = NamedList::valuesOf(earlier);
        const DottedValues now = NamedList::valuesOf(edited);
        DottedValues changed;
        for (const auto& [key, value] : now) {
            if (!isLighting(key)) continue;
            const auto was = old.find(key);
            // A look keeps only whether a new lamp shines, so that the lamp can still be moved for all of them.
            if (was == old.end() && key.starts_with("light.") && !key.ends_with(".hidden")) continue;
            if (was != old.end()
                    ? was->second != value
                    : value != fieldOfKey(key).initial || key.ends_with(".hidden") || key.ends_with(".strength"))
                changed[key] = value;
        }
        looks.fillIn(changed, before);
        for (const Look& look : edited.looks) {
            for (const auto& [key, value] : look.values) {
                if (now.contains(key)) changed[key] = now.at(key);
            }
        }
        looks.at(looks.add(name)).values() = changed;
    });
}

std::vector<std::string> groupNamesOf(const Scene& scene) {
    std::vector<std::string> names;
    const auto add = [&](const std::string& name) {
        if (!name.empty() && std::ranges::count(names, name) == 0) names.push_back(name);
    };
    for (const Group& group : scene.groups) add(group.name);
    for (const Light& light : scene.lights) add(light.group);
    for (const Model& model : scene.models) {
        for (const LampOverride& lamp : model.lamps) add(lamp.group);
    }
    return names;
}

}  // namespace airlight
