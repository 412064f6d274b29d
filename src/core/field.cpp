#include "core/field.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/color.h"
#include "core/failure.h"
#include "core/text.h"

namespace airlight {
namespace {

std::string expectation(const Field& field) {
    switch (field.kind) {
        case FieldKind::Flag: return "true or false";
        case FieldKind::Integer: return "a whole number";
        case FieldKind::Number:
            return field.unsetName.empty() ? "a number" : fmt::format("a number or \"{}\"", field.unsetName);
        case FieldKind::Vector:
            return std::string(field.components == 2 ? "[x, z]" : "[x, y, z]") +
                   (field.spreadsNumber ? " or one number" : "");
        case FieldKind::Size:
            return fmt::format("a width and a height in whole {}", field.unitName == "px" ? "pixels" : field.unitName);
        case FieldKind::Color: return "[r, g, b], one number or \"#rrggbb\"";
        case FieldKind::Choice: return fmt::format("one of {}", fmt::join(field.names, ", "));
        case FieldKind::Table:
        case FieldKind::List: return "a table of keys";
        default: return "text in quotes";
    }
}

void requireInRange(const Field& field, double number) {
    if (!std::isfinite(number)) reject("{} is not a finite number", number);
    const auto [low, high] = field.valid;
    if (number > high) reject("{} is too large; the most is {}", number, high);
    if (field.excludesLow && number <= low) reject("{} is too small; it must be above {}", number, low);
    if (number < low) reject("{} is too small; the least is {}", number, low);
}

std::optional<Numbers> parseHexColor(std::string_view text) {
    if (text.size() != 7 || text[0] != '#') return std::nullopt;
    unsigned code = 0;
    if (std::from_chars(text.begin() + 1, text.end(), code, 16).ptr != text.end()) return std::nullopt;
    Numbers channels;
    for (const unsigned shift : {16U, 8U, 0U}) channels.push_back(linearFromSrgb(((code >> shift) & 255U) / 255.0));
    return channels;
}

std::optional<Numbers> numbersOf(const Field& field, const Value& given) {
    const bool scalar = field.kind == FieldKind::Number || field.kind == FieldKind::Integer;
    const bool color = field.kind == FieldKind::Color;
    if (const auto* number = std::get_if<double>(&given)) {
        if (scalar) return Numbers{*number};
        if (color || field.spreadsNumber) return Numbers(field.components, *number);
    }
    if (const auto* text = std::get_if<std::string>(&given); text != nullptr && color) return parseHexColor(*text);
    const auto* list = std::get_if<Numbers>(&given);
    if (list != nullptr && !scalar && list->size() == field.components) return *list;
    return std::nullopt;
}

std::optional<Value> conformNumbers(const Field& field, const Value& given) {
    const std::optional<Numbers> numbers = numbersOf(field, given);
    if (!numbers) return std::nullopt;
    const bool whole = field.kind == FieldKind::Integer || field.kind == FieldKind::Size;
    for (const double number : *numbers) {
        requireInRange(field, number);
        if (whole && number != std::floor(number)) return std::nullopt;
    }
    return numbers->size() == 1 ? Value(numbers->front()) : Value(*numbers);
}

std::string quote(const std::string& text) {
    std::string quoted = "\"";
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') quoted += '\\';
        const auto code = static_cast<unsigned char>(letter);
        quoted += code < 32 || code == 127 ? fmt::format("\\u{:04x}", code) : std::string(1, letter);
    }
    return quoted + '"';
}

}  // namespace

Field& Field::unit(std::string_view name) {
    unitName = name;
    return *this;
}

Field& Field::help(std::string_view text) {
    helpText = text;
    return *this;
}

Field& Field::range(double low, double high) {
    valid = {low, high};
    return *this;
}

Field& Field::above(double low, double high) {
    excludesLow = true;
    return range(low, high);
}

Field& Field::slider(double low, double high) {
    sliderRange = {low, high};
    return *this;
}

Field& Field::spread() {
    spreadsNumber = true;
    return *this;
}

Field& Field::tweened(Tween how) {
    tween = how;
    return *this;
}

Field& Field::accepting(std::function<Value(const Value&)> translation) {
    translate = std::move(translation);
    return *this;
}

Field& Field::unset(std::string_view meaning, std::string_view typedAs) {
    unsetMeaning = meaning;
    unsetName = typedAs;
    return *this;
}

Field& Field::rival(std::string_view sibling) {
    rivalKey = sibling;
    return *this;
}

Field& Field::when(std::string_view sibling, std::vector<std::string_view> choices) {
    switchKey = sibling;
    enablers = std::move(choices);
    return *this;
}

Value conform(const Field& field, const Value& written) {
    Value given = field.translate ? field.translate(written) : written;
    const auto* text = std::get_if<std::string>(&given);
    const bool namesUnset = text != nullptr && !field.unsetName.empty() && lowercase(*text) == field.unsetName;
    if (field.optional && (namesUnset || std::holds_alternative<std::monostate>(given))) return {};
    switch (field.kind) {
        case FieldKind::Flag:
            if (std::holds_alternative<bool>(given)) return given;
            break;
        case FieldKind::Text:
        case FieldKind::Path:
            if (text != nullptr) return given;
            break;
        case FieldKind::Choice:
            if (text != nullptr) return std::string(field.names[chooseName(*text, field.names, "value")]);
            break;
        case FieldKind::Table:
        case FieldKind::List: break;
        default:
            if (std::optional<Value> numbers = conformNumbers(field, given)) return *numbers;
    }
    reject("expected {}, but got {}", expectation(field), formatValue(given));
}

Value parseValue(const Field& field, std::string_view text) {
    const auto strip = [&](char open, char close) {
        if (text.size() >= 2 && text.front() == open && text.back() == close) text = text.substr(1, text.size() - 2);
    };
    strip('"', '"');
    std::string whole(text);
    if (field.kind == FieldKind::Text || field.kind == FieldKind::Path || field.kind == FieldKind::Choice) return whole;
    std::string lower = lowercase(text);
    if (lower == "true" || lower == "false") return lower == "true";
    if (const std::optional<double> number = parseNumber(text)) return *number;
    if (field.translate) return whole;
    strip('[', ']');
    lower = lowercase(text);
    if (field.kind == FieldKind::Size) std::ranges::replace(lower, 'x', ',');
    Numbers numbers;
    for (const std::string& part : split(lower, ',')) {
        const std::optional<double> number = parseNumber(part);
        if (!number) return whole;
        numbers.push_back(*number);
    }
    return numbers;
}

std::string formatValue(const Value& value) {
    if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
    if (const auto* number = std::get_if<double>(&value)) return fmt::format("{}", *number);
    if (const auto* text = std::get_if<std::string>(&value)) return quote(*text);
    if (const auto* numbers = std::get_if<Numbers>(&value)) return fmt::format("[{}]", fmt::join(*numbers, ", "));
    return "something else";
}

const Field& findField(const FieldTable& table, std::string_view key) {
    const auto match = std::ranges::find(table, key, &Field::key);
    if (match != table.end()) return *match;
    std::vector<std::string_view> keys;
    std::ranges::transform(table, std::back_inserter(keys), &Field::key);
    throw Failure({.message = fmt::format("unknown key \"{}\"", key), .remedy = suggest(key, keys)});
}

}  // namespace airlight
