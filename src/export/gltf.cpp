#include <glm/gtc/quaternion.hpp>
#include <set>

#include "export/lighting.h"

namespace airlight::exporting {
namespace {

Json nodeOf(const std::string& name, Vec3 position, const glm::dmat3& basis) {
    const glm::dquat turn = glm::normalize(glm::quat_cast(basis));
    return {{"name", name}, {"translation", listOf(position)}, {"rotation", {turn.x, turn.y, turn.z, turn.w}}};
}

/// glTF keeps a colour's channels at 1 or under.
Json lightOf(const std::string& name, const char* type, Vec3 strength) {
    return {{"name", name},
            {"type", type},
            {"color", listOf(largest(strength) > 0 ? strength / largest(strength) : Vec3(1))},
            {"intensity", largest(strength)}};
}

Json lightOf(const std::string& name, const Light& lamp) {
    Json light = lightOf(name, lamp.kind == LightKind::Spot ? "spot" : "point", strengthOf(lamp));
    if (lamp.range) light["range"] = *lamp.range;
    if (lamp.kind != LightKind::Spot) return light;
    // The inner angle must be the smaller.
    const double outer = glm::min(glm::radians(lamp.outerAngle), 1.5707963);
    light["spot"] = {{"innerConeAngle", glm::min(glm::radians(lamp.innerAngle), 0.999 * outer)},
                     {"outerConeAngle", outer}};
    return light;
}

Json cameraFrom(const Lighting& lighting) {
    const Viewpoint& eye = lighting.eye;
    if (eye.projection == Projection::Perspective) {
        return {{"type", "perspective"},
                {"perspective", {{"yfov", glm::radians(eye.fov)}, {"aspectRatio", eye.aspect}, {"znear", eye.near}}}};
    }
    const double far =
        eye.near + 1 +
        (2 * (lighting.flatScene.bounds.empty() ? 500 : lighting.flatScene.bounds.farthestFrom(eye.position)));
    return {{"type", "orthographic"},
            {"orthographic",
             {{"xmag", eye.halfExtent().x}, {"ymag", eye.halfExtent().y}, {"znear", eye.near}, {"zfar", far}}}};
}

void noteLosses(std::set<std::string>& lost, const Light& lamp) {
    if (!lamp.ies.empty()) lost.emplace("IES profiles: such a lamp shines its peak all round");
    if (lamp.radius > 0) lost.emplace("the lamps' radii");
    if (lamp.attenuation || lamp.spotExponent || lamp.ambient != Color::grey(0))
        lost.emplace("the lamps' classic terms");
    if (lamp.fogGain != 1) lost.emplace("the lamps' fog gains");
    if (!lamp.shadows) lost.emplace("which lamps cast shadows");
}

}  // namespace

void addGltf(Package& package, const Lighting& lighting) {
    Json nodes = Json::array();
    Json lights = Json::array();
    const auto addLight = [&](const Json& light, Vec3 position, Vec3 travel) {
        nodes.emplace_back(
            nodeOf(light["name"], position, basisLookingAlong(travel)))["extensions"]["KHR_lights_punctual"]["light"] =
            lights.size();
        lights.push_back(light);
    };
    for (const DirectionalLight& beam : lighting.lights.beams) {
        const std::array names{"Directional light", "Sun", "Moon"};
        if (largest(lighting.arriving(beam)) > 0) {
            addLight(lightOf(names.at(static_cast<std::size_t>(beam.role)), "directional", lighting.arriving(beam)),
                     Vec3(0), -beam.toLight);
        }
    }
    std::set<std::string> lost;
    for (std::size_t i = 0; i < lighting.lights.lamps.size(); ++i) {
        const Light& lamp = lighting.lights.lamps[i];
        addLight(lightOf(lighting.nameOfLamp(i), lamp), lamp.position,
                 lamp.kind == LightKind::Spot ? lamp.direction : Vec3(0, 0, -1));
        noteLosses(lost, lamp);
    }

    Json file{{"asset", {{"version", "2.0"}, {"generator", std::string("Airlight ") + version()}}}};
    if (lighting.eye.projection == Projection::Equirect) {
        lost.emplace("the camera, as glTF has no panoramas");
    } else {
        nodes.emplace_back(nodeOf("Camera", lighting.eye.position, lighting.eye.basis))["camera"] = 0;
        file["cameras"] = Json::array({cameraFrom(lighting)});
    }
    if (lighting.eye.shift != 0) lost.emplace("the camera's shift");
    // glTF allows no empty list.
    if (!lights.empty()) {
        file["extensionsUsed"] = Json::array({"KHR_lights_punctual"});
        file["extensions"]["KHR_lights_punctual"]["lights"] = lights;
    }
    if (!nodes.empty()) {
        file["nodes"] = nodes;
        file["scene"] = 0;
        for (std::size_t node = 0; node < nodes.size(); ++node) file["scenes"][0]["nodes"].push_back(node);
    }
    package.add(gltfFileName, file);
    for (const std::string& note : lost) package.notCarriedOver.push_back(fmt::format("{}: {}", gltfFileName, note));
}

}  // namespace airlight::exporting
