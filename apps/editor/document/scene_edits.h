// Whole things added to, copied in and removed from the document. Each is one undo step.
#pragma once

#include "document/document.h"

namespace airlight::editor {

/// Where new things go, and about how large they should be.
struct Placement {
    Vec3 point{0};
    double size = 1;
    Vec3 inView{0};       ///< In free air, in the middle of the picture.
    double distance = 1;  ///< From the eye to what lies behind that.
};

/// `kind` is empty for a table that has none.
void addEntry(Document& document, const std::string& table, const std::string& kind, const Placement& where);

void addModel(Document& document, const std::filesystem::path& file);
void duplicateSelection(Document& document);

/// What cannot be removed, such as a model's node, is hidden instead.
void deleteSelection(Document& document);

void toggleShown(Document& document, const Selection& selection);
void toggleSelectionShown(Document& document);

/// What refers to a group by its name follows it.
void rename(Document& document, const Selection& selection, const std::string& name);

/// "Lamps", or "Lamps 2" if that is taken.
std::string unusedName(const std::string& stem, const std::vector<std::string>& taken);

/// Puts the selected lights under one dimmer, which is added if it is new.
void groupSelectedLights(Document& document, const std::string& name);

/// Of the first layer. Clouds are added if the sky has none.
void previewCloudCover(Document& document, double cover);
void usePreset(Document& document, const std::string& name);

/// Makes wisps small enough that several show across the volume, or across the scene.
void fitNoise(Fog& fog, const Document& document);

/// To four digits of `scale`, so that a drag leaves short numbers in the file.
double tidy(double value, double scale);
Vec3 tidy(Vec3 value, double scale);

}  // namespace airlight::editor
