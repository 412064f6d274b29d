#include "assets/inputs.h"

#include "assets/library.h"
#include "core/failure.h"
#include "scene/tables.h"

namespace airlight {

Inputs inputsOf(const Scene& scene, const Assets& assets) {
    Inputs inputs;
    Scene walked = scene;
    forEachValue(recordOf(walked), [&](const Slot& slot, const std::string&) {
        if (slot.field->kind != FieldKind::Path) return;
        const Value value = slot.field->get(slot.record.object);
        if (const auto* file = std::get_if<std::string>(&value)) inputs.add(*file);
    });
    for (const Fog& fog : scene.fogs) inputs.addNumbered(fog.file);
    for (const Model& model : scene.models) {
        // A model that cannot be read is for whatever needs it to report.
        const auto asset = capture([&] { return libraryOf(assets).model(model.file); });
        if (!asset) continue;
        for (const std::filesystem::path& file : (*asset)->namedFiles) inputs.add(file);
    }
    return inputs;
}

}  // namespace airlight
