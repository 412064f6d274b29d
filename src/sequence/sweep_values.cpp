#include "sequence/sweep_values.h"
#include <fmt/format.h>
#include <algorithm>
#include "core/limits.h"
#include "core/quantity.h"
#include "core/text.h"
#include "scene/dotted_values.h"
#include "scene/keyframes.h"
#include "sequence/fingerprint.h"

namespace airlight {

namespace {

/// A number or a vector between two others.
class SweptRange {
public:
    /// Unset if the text is one value, as that of a key without numbers always is.
    static std::optional<SweptRange> of(const std::string& key, std::string_view text) {
        const std::size_t dots = text.find("..");
        if (dots == std::string_view::npos || key == "preset") return std::nullopt;
        return located({.key = key}, [&]() -> std::optional<SweptRange> {
            const Field& field = fieldOfKey(key);
            if (key == "place.time")
                reject("a time takes no range. List some times, or draw sun.azimuth and sun.elevation");
            if (field.kind == FieldKind::Text || field.kind == FieldKind::Path) return std::nullopt;
            return SweptRange(field, text.substr(0, dots), text.substr(dots + 2));
        });
    }

    /// `shareOf` gives each component's place in the range, from 0 up to 1.
    std::string at(const std::function<double(std::size_t)>& shareOf) const {
        std::vector<std::string> numbers;
        for (std::size_t i = 0; i < low_.size(); ++i) {
            const double low = low_[i], high = high_[i] + (whole_ ? 1 : 0), share = shareOf(i);
            const double drawn = inLogarithm_ ? low * std::pow(high / low, share) : glm::mix(low, high, share);
            // What is recorded is exactly what is used, so it is kept short.
            const double step =
                whole_ ? 1 : std::pow(10, std::floor(std::log10(inLogarithm_ ? drawn : high - low + 1e-30)) - 4);
            numbers.push_back(fmt::format("{:.12g}", glm::clamp(step * std::floor(drawn / step), low, high_[i])));
        }
        return numbers.size() == 1 ? numbers.front() : fmt::format("[{}]", fmt::join(numbers, ","));
    }

private:
    SweptRange(const Field& field, std::string_view low, std::string_view high)
        : whole_(field.kind == FieldKind::Integer), inLogarithm_(high.ends_with(":log")) {
        if (high.starts_with('.')) reject("a range has two dots, as in 0..0.9");
        if (inLogarithm_) high.remove_suffix(4);
        low_ = numbersOf(field, low);
        high_ = numbersOf(field, high);
        if (low_.size() != high_.size() || !std::ranges::equal(low_, high_, std::less_equal()))
            reject("a range runs from low to high, as in 50..200, or -10..10 for an angle round north");
        if (inLogarithm_ && std::ranges::min(low_) <= 0) reject("a range in the logarithm must start above 0");
    }

    static Numbers numbersOf(const Field& field, std::string_view text) {
        const Value typed = parseValue(field, trimmed(text)), value = conform(field, typed);
        if (const auto* number = std::get_if<double>(&value); number != nullptr && std::isfinite(*number))
            return {*number};
        const auto* numbers = std::get_if<Numbers>(&value);
        if (numbers == nullptr || field.kind == FieldKind::Size)
            reject("a range needs finite numbers at both ends, as in 50..200");
        // One number for all components keeps them alike: a grey stays grey.
        return std::holds_alternative<double>(typed) ? Numbers{numbers->front()} : *numbers;
    }

    bool whole_, inLogarithm_;
    Numbers low_, high_;
};

}  // namespace

SweepValues::SweepValues(std::vector<SweepAxis> axes, std::optional<RandomSweep> random)
    : axes_(std::move(axes)), random_(random) {
    if (axes_.empty()) reject("a sweep needs at least one key");
    if (random_ && random_->count < 1) reject("a random sweep needs at least one picture");
    for (const SweepAxis& axis : axes_) {
        if (axis.values.empty()) reject("the sweep of {} has no values", axis.key);
        if (std::ranges::count(axes_, axis.key, &SweepAxis::key) > 1) reject("{} is swept twice", axis.key);
        for (const std::string& value : axis.values) {
            if (SweptRange::of(axis.key, value) && !random_) {
                throw Failure({.message = "only a random sweep draws from a range",
                               .remedy = "Say how many pictures, as in --random 100",
                               .key = axis.key});
            }
        }
        count_ = random_ ? random_->count : count_ * axis.values.size();
        limits::require(count_, limits::frames, "pictures in a sweep");
    }
}

SweepValues::Settings SweepValues::at(int number) const {
    Settings settings;
    std::size_t stride = count_;
    for (const SweepAxis& axis : axes_) {
        if (!random_) {
            stride /= axis.values.size();
            settings.emplace_back(axis.key, axis.values[(number - 1) / stride % axis.values.size()]);
            continue;
        }
        const auto shareOf = [&](const auto& purpose) {
            return shareNamedBy(fmt::format("{} {} {} {}", random_->seed, number, axis.key, purpose));
        };
        const std::string& picked =
            axis.values.at(static_cast<std::size_t>(shareOf("pick") * static_cast<double>(axis.values.size())));
        const std::optional<SweptRange> range = SweptRange::of(axis.key, picked);
        settings.emplace_back(axis.key, range ? range->at(shareOf) : picked);
    }
    return settings;
}

SweepAxis parseSweepAxis(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos) reject("expected KEY=V1,V2, as in sun.elevation=5,20, but got \"{}\"", text);
    SweepAxis axis{std::string(trimmed(text.substr(0, equals))), {""}};
    const std::string_view unit = capture([&] { return fieldOfTrack(axis.key).unitName; }).value_or("");
    if (text.find_first_of("[\"") == std::string_view::npos && text.find("..") == std::string_view::npos)
        requireSeparateNumbers(text.substr(equals + 1), unit);
    bool enclosed = false;
    for (const char letter : text.substr(equals + 1)) {
        if (letter == '[' || letter == ']') enclosed = letter == '[';
        if (letter == '"') enclosed = !enclosed;
        if (letter == ',' && !enclosed) {
            axis.values.emplace_back();
        } else {
            axis.values.back() += letter;
        }
    }
    for (std::string& value : axis.values) {
        value = std::string(trimmed(value));
        if (value.empty()) reject("one of the values of {} is empty", axis.key);
    }
    return axis;
}

}  // namespace airlight
