#include "export/blender.h"
#include <airlight/area_light.h>
#include "blender_script.h"
#include "scene/daylight.h"

namespace airlight::exporting {

namespace {

Json blenderCameraOf(const Viewpoint& eye, Size size) {
    constexpr std::array kinds{"PERSP", "ORTHO", "PANO"};
    return {{"kind", kinds.at(static_cast<std::size_t>(eye.projection))},
            {"placement", columnsOf(eye.basis, eye.position)},
            {"fov", eye.fov},
            {"height", eye.height},
            {"near", eye.near},
            {"shift", eye.shift},
            {"aperture", eye.aperture},
            {"focus", eye.focus},
            {"size", {size.width, size.height}}};
}

/// It shines along its -Z.
Json blenderLampOf(const Light& lamp) {
    const glm::dmat3 frame = lamp.kind == LightKind::Spot || !lamp.ies.empty()
                                 ? profileFrameOf(lamp)
                                 : glm::dmat3(1, 0, 0, 0, 0, -1, 0, -1, 0);
    const Vec3 y = glm::cross(frame[0], frame[2]);
    Json keys{{"candela", listOf(strengthOf(lamp))},
              {"radius", lamp.radius},
              {"range", lamp.range.value_or(0)},
              {"shadows", lamp.shadows},
              {"placement", columnsOf({frame[0], y, -frame[2]}, lamp.position)},
              {"turn", glm::dot(y, frame[1]) > 0 ? 1 : -1}};
    if (lamp.kind == LightKind::Spot && lamp.ies.empty()) keys["cone"] = {lamp.innerAngle, lamp.outerAngle};
    return keys;
}

}  // namespace

void addBlender(Package& package, const Lighting& lighting, double ev100) {
    // Floats would lose survey coordinates.
    const Vec3 origin = glm::length(lighting.site()) > 1e4 ? glm::round(lighting.site()) : Vec3(0);
    Json scene{{"origin", listOf(origin)},
               {"ev100", ev100},
               {"north", northOf(lighting.scene)},
               {"sky", package.skyUnit > 0 ? sunlessSkyFileName : ""},
               {"camera", blenderCameraOf(lighting.eye, lighting.scene.render.size)},
               {"suns", Json::array()},
               {"lamps", Json::array()},
               {"profiles", Json::array()}};
    std::set<std::string> lost;
    BlenderArrays arrays;
    for (const DirectionalLight& beam : lighting.lights.beams) {
        const std::array names{"Directional light", "Sun", "Moon"};
        scene["suns"].push_back({{"name", names.at(static_cast<std::size_t>(beam.role))},
                                 {"lux", listOf(lighting.arriving(beam))},
                                 {"disc", beam.disc},
                                 {"shadows", beam.shadows},
                                 {"radius", bodyAngularRadius},
                                 {"placement", columnsOf(basisLookingAlong(-beam.toLight), lighting.site())}});
    }
    std::map<std::filesystem::path, std::size_t> profiles;
    for (std::size_t i = 0; i < lighting.trueLamps.size(); ++i) {
        const Light& lamp = lighting.trueLamps[i];
        if (hasArea(lamp)) continue;
        Json keys = blenderLampOf(lamp);
        keys["name"] = lighting.nameOfLamp(i);
        if (!lamp.ies.empty() && profiles.try_emplace(lamp.ies, profiles.size()).second) {
            scene["profiles"].push_back({{"name", lamp.ies.filename()},
                                         {"size", {LightProfile::columns, LightProfile::rows}},
                                         {"shares", arrays.add(lighting.library.profile(lamp.ies)->shares)}});
        }
        if (!lamp.ies.empty()) keys["profile"] = profiles.at(lamp.ies);
        scene["lamps"].push_back(keys);
    }
    scene["fogs"] = blenderFogsOf(lighting, lost);
    addBlenderSurfaces(scene, arrays, lighting, lost);

    if (lighting.scene.sky.model == SkyModel::Atmosphere) lost.emplace("the air's haze in front of distant things");
    if (origin != Vec3(0)) {
        lost.emplace(
            fmt::format("the scene's place: its origin is at ({:.0f}, {:.0f}, {:.0f})", origin.x, origin.y, origin.z));
    }
    package.files.emplace_back(blenderFileNames[0], blenderScript);
    package.add(blenderFileNames[1], scene);
    package.files.emplace_back(blenderFileNames[2], std::move(arrays.bytes));
    for (const std::string& note : lost) package.notCarriedOver.push_back("blender: " + note);
}

}  // namespace airlight::exporting
