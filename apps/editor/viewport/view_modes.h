// The ways of showing a picture's layers.
#pragma once

#include <airlight/picture.h>

#include <QImage>
#include <array>

namespace airlight::editor {

enum class ViewMode {
    Shaded,
    Wireframe,
    Luminance,
    Surface,
    Transmittance,
    Inscatter,
    Depth,
    Normal,
    Albedo,
    Coverage
};

inline constexpr std::array viewModeNames{
    "Shaded", "Wireframe", "False-colour luminance", "Surface", "Transmittance", "Inscatter", "Depth", "Normals",
    "Albedo", "Coverage"};

PictureContent contentFor(ViewMode mode);
QImage imageOf(const Picture& picture, ViewMode mode);

/// With its unit. `place` runs from 0 to 1 across the picture. Empty in modes that show no one quantity.
QString valueAt(const Picture& picture, ViewMode mode, QPointF place);

/// False colour spans this many powers of ten, which follow the exposure.
constexpr int falseColorDecades = 4;
int lowestDecade(const Picture& picture);
QColor falseColor(double share);

}  // namespace airlight::editor
