// A glTF file's animations, and what they do to its nodes at any moment.
#pragma once

#include "assets/gltf/posing.h"

namespace airlight::gltf {

enum class Property : std::uint8_t { Translation, Rotation, Scale, Weights };
enum class Interpolation : std::uint8_t { Linear, Step, Cubic };

struct Channel {
    int node;
    Property property;
    Interpolation interpolation;
    std::vector<float> times;
    std::size_t width;          ///< Numbers in a value.
    std::vector<float> values;  ///< A cubic's come in threes: tangent in, value, tangent out.

    std::vector<double> at(double seconds) const;
};

struct Clip {
    std::string name;
    std::vector<Channel> channels;
};

/// One that is damaged is left out, with a warning.
std::vector<Clip> readClips(Document& document);

/// `name` picks one. If it is empty, each plays that moves nothing which an earlier one does. They loop together.
Pose poseAt(const tinygltf::Model& model, const std::vector<Clip>& clips, const std::string& name, double seconds);

}  // namespace airlight::gltf
