// Whole things added to, copied in and removed from the document. Each is one undo step.
#pragma once

#include "document/document.h"

namespace airlight::editor {

/// Where new things go, and about how large they should be.
struct Placement {
    Vec3 point{0};
    double size = 1;
};

/// `kind` is empty for a table that has none.
void addEntry(Document& document, const std::string& table, const std::string& kind, const Placement& where);

void addModel(Document& document, const std::filesystem::path& file);
void duplicateSelection(Document& document);

/// What cannot be removed, such as a model's node, is hidden instead.
void deleteSelection(Document& document);

void toggleShown(Document& document, const Selection& selection);
void usePreset(Document& document, const std::string& name);

/// Makes wisps small enough that several show across the volume, or across the scene.
void fitNoise(Fog& fog, const Document& document);

/// To four digits of `scale`, so that a drag leaves short numbers in the file.
double tidy(double value, double scale);
Vec3 tidy(Vec3 value, double scale);

}  // namespace airlight::editor
