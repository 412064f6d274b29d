#include <airlight/fields.h>

#include <algorithm>

#include "core/failure.h"
#include "core/text.h"
#include "scene/keyframes.h"
#include "scene/sibling_keys.h"

namespace airlight {
namespace {

/// As reach(), but unset where that would add a table, or fail on a list's number.
std::optional<Slot> presentSlot(Record record, std::string_view key) {
    const std::vector<std::string> parts = split(key, '.');
    for (std::size_t i = 0; i + 1 < parts.size(); ++i) {
        const Field& field = findField(*record.table, parts[i]);
        const double index = field.kind == FieldKind::List ? parseNumber(parts[++i]).value_or(-1) : 0;
        if (!field.nested() || i + 1 == parts.size() || index != std::floor(index)) return std::nullopt;
        if (index < 0 || index >= static_cast<double>(record.count(field))) return std::nullopt;
        record = record.child(field, static_cast<std::size_t>(index));
    }
    return Slot{record, &findField(*record.table, parts.back())};
}

template <class Work>
auto captureAt(std::string_view key, const Work& work) {
    return capture([&] { return located({.key = std::string(key)}, work); });
}

template <class Read>
auto readSlot(const Scene& scene, std::string_view key, const Read& read) {
    return captureAt(key, [&] {
        // A record cannot be const, but nothing is written through this one.
        if (const std::optional<Slot> slot = presentSlot(recordOf(const_cast<Scene&>(scene)), key)) return read(*slot);
        Scene extended = scene;
        return read(reach(recordOf(extended), key));
    });
}

/// The scene changes only if all goes well.
template <class Change>
Result<void> changeScene(Scene& scene, std::string_view key, const Change& change) {
    return captureAt(key, [&] {
        Scene changed = scene;
        change(changed);
        scene = std::move(changed);
    });
}

const Field& valueFieldOf(const Slot& slot) {
    if (slot.field->nested()) reject("it is a table, and has no value");
    return *slot.field;
}

const Field& tableFieldOf(const Slot& slot) {
    if (!slot.field->nested()) reject("it is a value, and no table");
    return *slot.field;
}

/// A table, or an entry of a list.
struct TableSlot {
    TableSlot(Scene& scene, std::string_view key) {
        const std::size_t dot = key.rfind('.');
        const std::string_view last = key.substr(dot + 1);
        const bool isEntry = dot != std::string_view::npos && !last.empty() && last.size() < 10 &&
                             last.find_first_not_of("0123456789") == std::string_view::npos;
        const Slot slot = reach(recordOf(scene), isEntry ? key.substr(0, dot) : key);
        owner = slot.record;
        field = &tableFieldOf(slot);
        if (isEntry != (field->kind == FieldKind::List)) reject("the entries of a list have numbers, and no others");
        if (isEntry) index = std::stoul(std::string(last));
    }

    void requirePresent() const {
        if (index >= owner.count(*field)) reject("the scene has no such table");
    }

    Record owner;
    const Field* field;
    std::size_t index = 0;
};

void copyRecord(Record from, Record to) {
    for (const Field& field : *from.table) {
        if (!field.nested()) field.set(to.object, field.get(from.object));
        for (std::size_t i = 0; field.nested() && i < from.count(field); ++i)
            copyRecord(from.child(field, i), to.child(field, i));
    }
}

bool sameRecord(Record first, Record second);

bool sameField(Record first, Record second, const Field& field) {
    if (!field.nested()) return field.get(first.object) == field.get(second.object);
    bool same = first.count(field) == second.count(field);
    for (std::size_t i = 0; same && i < first.count(field); ++i)
        same = sameRecord(first.child(field, i), second.child(field, i));
    return same;
}

bool sameRecord(Record first, Record second) {
    return std::ranges::all_of(*first.table, [&](const Field& field) { return sameField(first, second, field); });
}

void mergeRecord(Record base, Record edited, Record current) {
    for (const Field& field : *base.table) {
        if (sameField(base, edited, field)) continue;
        if (!field.nested()) {
            field.set(current.object, field.get(edited.object));
            continue;
        }
        if (current.count(field) != base.count(field)) reject("the scene's {} changed", field.key);
        while (current.count(field) > edited.count(field))
            field.children.erase(current.object, current.count(field) - 1);
        for (std::size_t i = 0; i < edited.count(field); ++i)
            mergeRecord(base.child(field, i), edited.child(field, i), current.child(field, i));
    }
}

}  // namespace

FieldInfo::FieldInfo(const Field& field)
    : key(field.key),
      unitName(field.unitName),
      helpText(field.helpText),
      kind(field.kind),
      optional(field.optional),
      valid(field.valid),
      sliderRange(field.sliderRange),
      components(field.components),
      names(field.names),
      unsetMeaning(field.unsetMeaning),
      rivalKey(field.rivalKey),
      field_(&field) {
    if (!field.nested()) return;
    for (const Field& each : *field.children.table) children.push_back(FieldInfo(each));
}

const FieldInfo& FieldInfo::root() {
    static const Field scene{.kind = FieldKind::Table, .children = {.table = &sceneFields()}};
    static const FieldInfo info(scene);
    return info;
}

const FieldInfo* FieldInfo::child(std::string_view name) const {
    const auto found = std::ranges::find(children, name, &FieldInfo::key);
    return found == children.end() ? nullptr : &*found;
}

Value FieldInfo::parse(std::string_view text) const { return parseValue(*field_, text); }

Result<Value> FieldInfo::check(const Value& value) const {
    return capture([&] { return conform(*field_, value); });
}

std::string FieldInfo::format(const Value& value) const { return formatValue(*field_, value); }

Result<Value> getValue(const Scene& scene, std::string_view key) {
    return readSlot(scene, key, [](const Slot& slot) { return valueFieldOf(slot).get(slot.record.object); });
}

Result<void> setValue(Scene& scene, std::string_view key, const Value& value) {
    return changeScene(scene, key, [&](Scene& changed) {
        const Slot slot = reach(recordOf(changed), key);
        setGiven({slot.record, &valueFieldOf(slot)}, key, value);
    });
}

Result<bool> hasEffect(const Scene& scene, std::string_view key) {
    return readSlot(scene, key, [](const Slot& slot) { return slot.record.applies(*slot.field); });
}

Result<std::size_t> countTables(const Scene& scene, std::string_view key) {
    return readSlot(scene, key, [](const Slot& slot) { return slot.record.count(tableFieldOf(slot)); });
}

Result<void> addTable(Scene& scene, std::string_view key) {
    return changeScene(scene, key, [&](Scene& changed) {
        const TableSlot table(changed, key);
        table.owner.child(*table.field, table.index);
    });
}

Result<void> removeTable(Scene& scene, std::string_view key) {
    return changeScene(scene, key, [&](Scene& changed) {
        const TableSlot table(changed, key);
        table.requirePresent();
        const bool atTop = table.owner.table == &sceneFields();
        if (table.field->kind == FieldKind::List ? !atTop : !table.field->optional) reject("it cannot be removed");
        if (atTop) return eraseEntry(changed, *table.field, table.index);
        table.field->children.erase(table.owner.object, 0);
        dropTracks(changed, key);
    });
}

Result<void> duplicateTable(Scene& scene, std::string_view key) {
    return changeScene(scene, key, [&](Scene& changed) {
        const TableSlot table(changed, key);
        table.requirePresent();
        if (table.field->kind != FieldKind::List || table.field->key == "key") reject("it cannot be duplicated");
        // Adding may move the original, so that is found afterwards.
        const Record copy = table.owner.child(*table.field, table.owner.count(*table.field));
        copyRecord(table.owner.child(*table.field, table.index), copy);
    });
}

Result<std::string> addTableFor(Scene& scene, const ObjectRef& object) {
    return capture([&] {
        const Field& table = findField(sceneFields(), object.table);
        if (table.kind != FieldKind::List && object.index != 0) reject("a scene has only one [{}]", table.key);
        const Field* list = object.isPart() ? &findField(*table.children.table, object.partKind) : nullptr;
        if (list != nullptr && list->kind != FieldKind::List) reject("a {} has no such parts", table.key);
        const Record owner = recordOf(scene).child(table, object.index);
        std::string key = childKey("", table, object.index);
        if (list == nullptr) return key;
        std::size_t index = 0;
        while (index < owner.count(*list) && owner.child(*list, index).get("name") != Value(object.partName)) ++index;
        const Record part = owner.child(*list, index);
        part.set(findField(*part.table, "name"), object.partName);
        return childKey(key, *list, index);
    });
}

Result<Scene> mergeEdits(Scene base, Scene edited, Scene current) {
    return capture([&] {
        if (edited.keys != base.keys) {
            if (current.keys != base.keys) reject("the keyframes changed");
            base.keys = current.keys = edited.keys;
        }
        mergeRecord(recordOf(base), recordOf(edited), recordOf(current));
        return std::move(current);
    });
}

}  // namespace airlight
