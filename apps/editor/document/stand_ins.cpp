#include "document/stand_ins.h"

#include <airlight/shapes.h>

#include "assets/framing.h"
#include "document/scene_edits.h"
#include "optics/fog_density.h"
#include "scene/illumination.h"
#include "scene/tables.h"

namespace airlight::editor {
namespace {

/// Reads a key of a lone struct, through the table that `path` leads to.
Value valueIn(void* object, std::initializer_list<std::string_view> path, std::string_view key) {
    const FieldTable* table = &sceneFields();
    for (const std::string_view step : path) table = findField(*table, step).children.table;
    return Record{table, object}.get(key);
}

Value fromModelFile(const Document& document, std::string_view key) {
    const Selection& selection = document.selection();
    const Model& model = document.scene().models[selection.index];
    const auto asset = document.assetOf(model);
    if (!asset) return {};
    if (const auto lamp = std::ranges::find(asset->lights, selection.partName, &ModelLight::name);
        selection.partKind == "lamp" && lamp != asset->lights.end()) {
        Light light = lamp->light;
        light.shadows = model.lightShadows;
        return valueIn(&light, {"light"}, key);
    }
    const auto surface = std::ranges::find(asset->surfaces, selection.partName, &Surface::name);
    if (selection.partKind != "material" || surface == asset->surfaces.end()) return {};
    Material material = surface->material;
    material.ambient = material.ambient.value_or(material.baseColor);
    return valueIn(&material, {"shape", "material"}, key);
}

Value fromFog(const Document& document, std::string_view key) {
    const Fog& fog = document.scene().fogs[document.selection().index];
    if (key == "extinction") return fullExtinction(fog);
    if (key == "visibility") return visibilityOf(fog);
    if (key != "size") return {};
    const Vec3 size = document.placed(fog).extents();
    return Numbers{size.x, size.y, size.z};
}

Value fromLight(const Document& document, std::string_view key) {
    const Light& light = document.scene().lights[document.selection().index];
    const auto profile = document.profileOf(light);
    const double intensity = profile ? intensityOf(light, *profile)
                                     : (document.scene().render.classic ? intensityOf(light, 1) : intensityOf(light));
    if (key == "attenuation") return Numbers{0, 0, 1};
    if (key == "lumens") return (profile ? profile->solidAngle : 4 * pi) * intensity;
    return key == "intensity" ? Value(intensity) : Value();
}

Value fromShape(Shape shape, std::string_view key) {
    shape.segments = smoothSegments(shape.kind);
    if (key == "segments") return valueIn(&shape, {"shape"}, key);
    return key == "material.ambient" ? valueIn(&shape.material, {"shape", "material"}, "base_color") : Value();
}

template <class Body>
Value fromBody(const Body& body, SkyRole role, std::string_view key) {
    const Vec3 own = tidy(bodyColor(role), 1);
    if (key == "color") return Numbers{own.r, own.g, own.b};
    return tidy(key == "azimuth" ? anglesOf(body).azimuth : anglesOf(body).elevation, 10);
}

Value fromMoon(const Moon& moon, std::string_view key) {
    if (key == "phase") return tidy(moon.phase.value_or(1), 1);
    return key == "illuminance" ? tidy(illuminanceOf(moon), 0.1) : fromBody(moon, SkyRole::Moon, key);
}

Value fromTerrain(const PlacedTerrain& terrain, std::string_view key) {
    const Vec3 size = tidy(terrain.bounds.size(), terrain.bounds.size().y);
    if (key == "size") return Numbers{size.x, size.z};
    return key == "height" ? Value(size.y) : Value();
}

}  // namespace

Value standInFor(const Document& document, std::string_view key) {
    const Scene& scene = document.moment();
    const Selection& selection = document.selection();
    if (selection.isPart()) return fromModelFile(document, key);
    if (selection.table == "camera") {
        const Viewpoint view = resolveCamera(scene, document.flatScene(),
                                             static_cast<double>(scene.render.size.width) / scene.render.size.height);
        Camera camera =
            cameraOf(view, glm::max(glm::distance(view.position, document.flatScene().bounds.centre()), 1e-3));
        camera.projection = view.projection;
        camera.near = view.near;
        return valueIn(&camera, {"camera"}, key);
    }
    if (selection.table == "sun")
        return fromBody(effectiveSun(scene, document.flatScene().plainLights()), SkyRole::Sun, key);
    if (selection.table == "moon") return fromMoon(scene.moon.value_or(Moon{}), key);
    if (Place place = scene.place.value_or(Place{}); selection.table == "place") return valueIn(&place, {"place"}, key);
    if (selection.table == "fog") return fromFog(document, key);
    if (selection.table == "terrain" && document.flatScene().terrain)
        return fromTerrain(*document.flatScene().terrain, key);
    if (selection.table == "light") return fromLight(document, key);
    if (selection.table == "shape") return fromShape(scene.shapes[selection.index], key);
    if (const auto height = groundHeight(scene, document.flatScene().bounds);
        height && selection.table == "ground" && key == "height")
        return *height;
    return {};
}

}  // namespace airlight::editor
