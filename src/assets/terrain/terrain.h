// One height field, which tessellation, shadows and picking all read.
#pragma once

#include <airlight/diagnostic.h>
#include <airlight/scene.h>

#include <memory>

#include "assets/mesh.h"
#include "assets/terrain/height_grid.h"
#include "image/bitmap.h"

namespace airlight {

struct TerrainSource {
    std::filesystem::path file;
    int seed = 0;

    static TerrainSource of(const Terrain& terrain) { return {terrain.file, terrain.file.empty() ? terrain.seed : 0}; }
    bool operator==(const TerrainSource&) const = default;
};

struct HeightField {
    HeightGrid heights;  ///< From 0 to 1.
    Vec2 extent{0};      ///< Metres, as are the next two, unless `inMetres` is false.
    double lowest = 0, relief = 0;
    bool inMetres = true;
    bool georeferenced = false;
    double median = 0;                    ///< Of `heights`.
    std::shared_ptr<const Mesh> outline;  ///< A coarse copy, from -0.5 to 0.5 across, to frame and pick.
    Warnings warnings;
    double north = 0;  ///< Degrees clockwise from its top.
};

HeightField loadHeightField(const TerrainSource& source);

/// A height field at its size in the scene.
struct PlacedTerrain {
    PlacedTerrain(const Terrain& terrain, std::shared_ptr<const HeightField> loaded);

    double heightAt(double x, double z) const;
    bool buries(Vec3 point) const;
    bool liesUnder(Vec3 point) const;
    Bounds worldBounds() const { return bounds.transformed(glm::dmat4(axes)); }
    double medianHeight() const { return bounds.low.y + (field->median * bounds.size().y); }

    bool operator==(const PlacedTerrain&) const = default;

    std::shared_ptr<const HeightField> field;
    Bounds bounds;       ///< In its own axes,
    glm::dmat3 axes{1};  ///< which are turned about Y.
    bool natural;        ///< Coloured by slope and height.
    std::shared_ptr<const Bitmap> image;
    std::size_t surface = 0;
};

}  // namespace airlight
