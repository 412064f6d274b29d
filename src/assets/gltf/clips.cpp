#include "assets/gltf/clips.h"

#include <algorithm>
#include <array>
#include <glm/gtc/quaternion.hpp>
#include <set>

#include "assets/gltf/accessors.h"
#include "core/out_of_memory.h"
#include "core/text.h"

namespace airlight::gltf {
namespace {

constexpr std::array<std::string_view, 4> properties{"translation", "rotation", "scale", "weights"};
constexpr std::array<std::string_view, 3> interpolations{"LINEAR", "STEP", "CUBICSPLINE"};

std::vector<float> readNumbers(const tinygltf::Model& model, int accessor, int components) {
    std::vector<float> numbers;
    for (const glm::vec4 element : readVectors(model, accessor))
        numbers.insert(numbers.end(), &element.x, &element.x + components);
    if (!std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); }))
        reject("a value is not finite");
    return numbers;
}

Channel readChannel(const tinygltf::Model& model, const tinygltf::AnimationChannel& target,
                    const tinygltf::AnimationSampler& sampler) {
    at(model.nodes, target.target_node, "node");
    const std::size_t property = chooseName(target.target_path, properties, "property");
    const int components = std::array{3, 4, 3, 1}.at(property);
    Channel channel{target.target_node,
                    static_cast<Property>(property),
                    static_cast<Interpolation>(chooseName(sampler.interpolation, interpolations, "interpolation")),
                    readNumbers(model, sampler.input, 1),
                    static_cast<std::size_t>(components),
                    readNumbers(model, sampler.output, components)};
    const std::size_t count = channel.times.size() * (channel.interpolation == Interpolation::Cubic ? 3 : 1);
    if (channel.property == Property::Weights && count > 0) channel.width = channel.values.size() / count;
    if (channel.values.empty() || channel.values.size() != count * channel.width)
        reject("its times and values do not pair up");
    // Some exporters repeat a time, or let it step back a little.
    for (std::size_t i = 1; i < channel.times.size(); ++i)
        channel.times[i] = std::max(channel.times[i], channel.times[i - 1]);
    return channel;
}

std::vector<const Channel*> playing(const std::vector<Clip>& clips, const std::string& name) {
    std::vector<std::string_view> names;
    std::vector<const Channel*> channels;
    std::set<std::pair<int, Property>> taken;
    for (const Clip& clip : clips) {
        names.emplace_back(clip.name);
        const auto isTaken = [&](const Channel& channel) { return taken.contains({channel.node, channel.property}); };
        if ((!name.empty() && name != clip.name) || std::ranges::any_of(clip.channels, isTaken)) continue;
        for (const Channel& channel : clip.channels) {
            taken.emplace(channel.node, channel.property);
            channels.push_back(&channel);
        }
    }
    if (channels.empty()) {
        throw Failure(
            {.message = fmt::format("it has no animation named \"{}\"", name), .remedy = suggest(name, names)});
    }
    return channels;
}

}  // namespace

std::vector<double> Channel::at(double seconds) const {
    const std::size_t after = std::ranges::upper_bound(times, seconds) - times.begin();
    const std::size_t from = after == 0 ? 0 : after - 1;
    const std::size_t to = std::min(after, times.size() - 1);
    const double span = times[to] - times[from];
    const double t = span > 0 && interpolation != Interpolation::Step ? (seconds - times[from]) / span : 0;
    std::vector<double> value(width);
    for (std::size_t i = 0; i < width; ++i) {
        const auto part = [&](std::size_t index) { return static_cast<double>(values[(index * width) + i]); };
        value[i] = interpolation != Interpolation::Cubic
                       ? glm::mix(part(from), part(to), t)
                       : glm::mix(part((3 * from) + 1), part((3 * to) + 1), t * t * (3 - (2 * t))) +
                             (span * t * (1 - t) * (((1 - t) * part((3 * from) + 2)) - (t * part(3 * to))));
    }
    if (property != Property::Rotation || interpolation != Interpolation::Linear) return value;
    const auto turn = [&](std::size_t key) {
        return glm::normalize(
            glm::dquat(values[(4 * key) + 3], values[4 * key], values[(4 * key) + 1], values[(4 * key) + 2]));
    };
    const glm::dquat between = glm::slerp(turn(from), turn(to), t);
    return {between.x, between.y, between.z, between.w};
}

std::vector<Clip> readClips(Document& document) {
    std::vector<Clip> clips;
    for (const tinygltf::Animation& animation : document.model.animations) {
        Clip clip{animation.name.empty() ? fmt::format("animation {}", &animation - document.model.animations.data())
                                         : animation.name,
                  {}};
        const Result<void> read = captureBadInput("an animation", [&] {
            for (const tinygltf::AnimationChannel& target : animation.channels) {
                if (target.target_node >= 0) {
                    clip.channels.push_back(
                        readChannel(document.model, target, at(animation.samplers, target.sampler, "sampler")));
                }
            }
        });
        if (!read)
            document.warn(fmt::format("the animation \"{}\" is not played: {}", clip.name, read.error().message));
        if (read && !clip.channels.empty()) clips.push_back(std::move(clip));
    }
    return clips;
}

Pose poseAt(const tinygltf::Model& model, const std::vector<Clip>& clips, const std::string& name, double seconds) {
    const std::vector<const Channel*> channels = playing(clips, name);
    double length = 0;
    for (const Channel* channel : channels) length = glm::max<double>(length, channel->times.back());
    // The last key shows once before the loop starts again.
    if (length > 0 && (seconds < 0 || seconds > length * (1 + 1e-6))) seconds = glm::mod(seconds, length);
    std::vector<tinygltf::Node> nodes = model.nodes;
    for (const Channel* channel : channels) {
        tinygltf::Node& node = nodes[channel->node];
        *std::array{&node.translation, &node.rotation, &node.scale, &node.weights}.at(
            static_cast<std::size_t>(channel->property)) = channel->at(seconds);
    }
    return poseOf(model, nodes);
}

}  // namespace airlight::gltf
