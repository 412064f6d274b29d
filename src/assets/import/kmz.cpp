// Google Earth's KMZ: a Collada model and its textures in an archive, turned as its KML says.
#include <pugixml.hpp>
#include "assets/import/builder.h"
#include "assets/import/words.h"
#include "assets/import/zip.h"

namespace airlight::imported {

namespace {

const std::string* firstEndingIn(const Archive& archive, std::string_view extension) {
    const auto found =
        std::ranges::find_if(archive, [&](const auto& entry) { return entry.first.ends_with(extension); });
    return found == archive.end() ? nullptr : &found->second;
}

/// KML's axes are east, north and up, and it rolls, then tilts, then turns, each clockwise.
glm::dmat3 orientationOf(pugi::xml_node model) {
    const auto number = [&](const char* table, const char* key, double unset) {
        const double value = model.child(table).child(key).text().as_double(unset);
        if (!std::isfinite(value) || (unset == 1 && value == 0)) reject("its {} has {} for {}", table, value, key);
        return value;
    };
    const glm::dmat3 scale(number("Scale", "x", 1), 0, 0, 0, number("Scale", "z", 1), 0, 0, 0, number("Scale", "y", 1));
    return rotationFromDegrees({0, -number("Orientation", "heading", 0), 0}) *
           rotationFromDegrees({-number("Orientation", "tilt", 0), 0, 0}) *
           rotationFromDegrees({0, 0, number("Orientation", "roll", 0)}) * scale;
}

}  // namespace

void readKmz(ModelBuilder& builder) {
    builder.archive = readArchive(builder.file);
    pugi::xml_document kml;
    if (const std::string* text = firstEndingIn(builder.archive, ".kml")) {
        if (const pugi::xml_parse_result parsed =
                kml.load_buffer(text->data(), text->size(), pugi::parse_default | pugi::parse_trim_pcdata);
            !parsed)
            reject("its KML is damaged at byte {}: {}", parsed.offset, parsed.description());
    }
    const pugi::xpath_node_set models = kml.select_nodes("//Model");
    const pugi::xml_node model = models.first().node();
    const std::string* any = firstEndingIn(builder.archive, ".dae");
    if (any == nullptr) reject("it holds no Collada model, only placemarks or pictures");
    const std::string_view named = findInArchive(builder.archive, model.child("Link").child_value("href"));
    readCollada(builder, std::string(named.empty() ? *any : named));
    builder.asset.uprighting = orientationOf(model) * builder.asset.uprighting;

    if (models.size() > 1) builder.warn(fmt::format("it places {} models, and only the first is shown", models.size()));
}

}  // namespace airlight::imported
