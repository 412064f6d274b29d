#include "document/history.h"

#include "core/failure.h"
#include "scene/tables.h"

namespace airlight::editor {
namespace {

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

void merge(Record base, Record edited, Record current) {
    for (const Field& field : *base.table) {
        if (sameField(base, edited, field)) continue;
        if (!field.nested()) {
            field.set(current.object, field.get(edited.object));
            continue;
        }
        if (current.count(field) != base.count(field))
            reject("the scene's {} changed while the file loaded, so choose the file again", field.key);
        while (current.count(field) > edited.count(field))
            field.children.erase(current.object, current.count(field) - 1);
        for (std::size_t i = 0; i < edited.count(field); ++i)
            merge(base.child(field, i), edited.child(field, i), current.child(field, i));
    }
}

}  // namespace

void History::push(Scene before, const QString& label) {
    steps_[Back].push_back({std::move(before), label});
    steps_[Forward].clear();
}

void History::take(Way way, Scene left) {
    steps_.at(way == Back ? Forward : Back).push_back({std::move(left), steps_.at(way).back().label});
    steps_.at(way).pop_back();
}

bool sameButForFrame(const Scene& first, const Scene& second) {
    if (first.render.frame == second.render.frame) return first == second;
    Scene moved = first;
    moved.render.frame = second.render.frame;
    return moved == second;
}

Scene merged(Scene base, Scene edited, Scene current) {
    if (edited.keys != base.keys) {
        if (current.keys != base.keys) reject("the keyframes changed while the file loaded, so choose the file again");
        base.keys = current.keys = edited.keys;
    }
    merge(recordOf(base), recordOf(edited), recordOf(current));
    return current;
}

}  // namespace airlight::editor
