#include "document/stand_ins.h"

#include "document/scene_edits.h"

namespace airlight::editor {

Value standInFor(const Document& document, std::string_view key) {
    const Selection& selection = document.selection();
    Value value = unwrap(document.loaded().valueInEffect(selection, key));
    // What was worked out from a time or a file has more digits than are worth showing.
    double scale = key == "illuminance" ? 0.1 : 1;
    if (key == "azimuth" || key == "elevation") scale = 10;
    if (selection.table == "terrain") {
        const Value height = unwrap(document.loaded().valueInEffect(selection, "height"));
        if (const auto* metres = std::get_if<double>(&height)) scale = *metres;
    } else if (selection.table != "sun" && selection.table != "moon") {
        return value;
    }
    if (auto* number = std::get_if<double>(&value)) *number = tidy(*number, scale);
    if (auto* numbers = std::get_if<Numbers>(&value)) {
        for (double& each : *numbers) each = tidy(each, scale);
    }
    return value;
}

}  // namespace airlight::editor
