#include "support/random_edits.h"

#include <airlight/scene_file.h>

#include "core/failure.h"
#include "scene/tables.h"

namespace airlight::test {
namespace {

void changeSomething(Record record, const Picker& pick) {
    const Field& field = record.table->at(pick(record.table->size()));
    if (field.nested()) {
        const std::size_t count = record.count(field);
        if (count > 0 && pick(4) == 0) return field.children.erase(record.object, pick(count));
        return changeSomething(record.child(field, field.kind == FieldKind::List ? pick(count + 1) : 0), pick);
    }
    std::vector<Value> candidates{{}, true, false, 0.0, 0.25, 1.0, 3000.0, field.valid.low, field.valid.high};
    candidates.insert(candidates.end(), {Numbers{0.5, 1, 1e-7}, Numbers{0, -3, 0}, Numbers{8, 9}, "é \"{,}\" # ]\n"});
    for (const std::string_view name : field.names) candidates.emplace_back(std::string(name));
    std::erase_if(candidates, [&](const Value& value) {
        return field.kind == FieldKind::Path || !capture([&] { conform(field, value); });
    });
    if (!candidates.empty()) record.set(field, candidates[pick(candidates.size())]);
}

}  // namespace

void editAtRandom(Scene& scene, const Picker& pick) {
    Scene changed = scene;
    changeSomething(recordOf(changed), pick);
    if (validate(changed)) scene = changed;
}

}  // namespace airlight::test
