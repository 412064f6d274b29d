#include "core/field.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/failure.h"
#include "core/quantity.h"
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
            return std::string(field.components == 2 ? "two numbers" : "[x, y, z]") +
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

std::string choiceIn(const Field& field, const std::string& text) {
    if (std::ranges::find(field.names, text) != field.names.end()) return text;
    const auto unit = std::ranges::find_if(field.names, [&](std::string_view name) { return isSameUnit(text, name); });
    return std::string(unit != field.names.end() ? *unit : field.names[chooseName(text, field.names, "value")]);
}

/// One number, or a list of them. Text that holds no number is returned as it is.
Value numbersTyped(const Field& field, const std::string& text) {
    const bool bracketed = text.starts_with('[');
    const bool single = !bracketed && text.find(',') == std::string::npos;
    if (field.kind == FieldKind::Color) {
        const Vec3 color = parseColor(text, field.unitName);
        return single && text.find('#') == std::string::npos ? Value(color.r)
                                                             : Value(Numbers{color.r, color.g, color.b});
    }
    if (field.kind == FieldKind::Size && !parseNumber(text) && field.unitName == "px") {
        const Vec2 size = parsePictureSize(text);
        return Numbers{size.x, size.y};
    }
    if (const std::optional<double> number = parseNumber(text)) return *number;
    if (text.find_first_of("0123456789") == std::string::npos) return text;
    if (field.kind == FieldKind::Number || field.kind == FieldKind::Integer) return parseQuantity(text, field.unitName);
    std::string list = text;
    for (const std::string_view times : {"x", "X", "\u00d7"}) {
        if (const std::size_t at = list.find(times); field.kind == FieldKind::Size && at != std::string::npos)
            list.replace(at, times.size(), ", ");
    }
    const std::vector<std::string> items = componentsOf(list);
    if (items.size() == 1 && !bracketed) return parseQuantity(items.front(), field.unitName);
    // A full vector is as it seems, unless it might be the one number that stands for a pair.
    const bool mayBeOne = field.spreadsNumber && items.size() == 2;
    if (!bracketed && (items.size() != field.components || mayBeOne)) requireSeparateNumbers(list, field.unitName);
    Numbers numbers;
    for (const std::string& item : items) numbers.push_back(parseQuantity(item, field.unitName));
    return numbers;
}

std::optional<Numbers> numbersOf(const Field& field, const Value& given) {
    const bool scalar = field.kind == FieldKind::Number || field.kind == FieldKind::Integer;
    const bool color = field.kind == FieldKind::Color;
    if (const auto* number = std::get_if<double>(&given)) {
        if (scalar) return Numbers{*number};
        if (color || field.spreadsNumber) return Numbers(field.components, *number);
    }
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
            if (text != nullptr) return choiceIn(field, *text);
            break;
        case FieldKind::Table:
        case FieldKind::List: break;
        default:
            if (text != nullptr) {
                Value read = numbersTyped(field, *text);
                // In a file, a bare number has no quotes.
                if (!parseNumber(*text)) given = std::move(read);
            }
            if (std::optional<Value> numbers = conformNumbers(field, given)) return *numbers;
    }
    reject("expected {}, but got {}", expectation(field), formatValue(given));
}

Value parseValue(const Field& field, std::string_view text) {
    if (text.size() >= 2 && text.front() == '"' && text.back() == '"') text = text.substr(1, text.size() - 2);
    std::string whole(text);
    if (field.kind == FieldKind::Text || field.kind == FieldKind::Path || field.kind == FieldKind::Choice) return whole;
    const std::string lower = lowercase(text);
    if (lower == "true" || lower == "false") return lower == "true";
    // Which of two units is right depends on other keys, so the caller must see what was typed.
    const bool hasTwoUnits = field.unitName.find(" or ") != std::string_view::npos;
    if ((field.translate || hasTwoUnits) && !parseNumber(text)) return whole;
    return capture([&] { return numbersTyped(field, whole); }).value_or(whole);
}

std::string formatValue(const Value& value) {
    if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
    if (const auto* number = std::get_if<double>(&value)) return fmt::format("{}", *number);
    if (const auto* text = std::get_if<std::string>(&value)) return quote(*text);
    if (const auto* numbers = std::get_if<Numbers>(&value)) return fmt::format("[{}]", fmt::join(*numbers, ", "));
    return "something else";
}

std::string formatValue(const Field& field, const Value& value) {
    const std::optional<Numbers> channels = field.kind == FieldKind::Color ? numbersOf(field, value) : std::nullopt;
    if (!channels || !field.unitName.empty() || !resemblesColorCodes(*channels)) return formatValue(value);
    return std::holds_alternative<double>(value) ? fmt::format("{:.1f}", channels->front())
                                                 : fmt::format("[{:.1f}]", fmt::join(*channels, ", "));
}

const Field& findField(const FieldTable& table, std::string_view key) {
    const auto match = std::ranges::find(table, key, &Field::key);
    if (match != table.end()) return *match;
    std::vector<std::string_view> keys;
    std::ranges::transform(table, std::back_inserter(keys), &Field::key);
    throw Failure({.message = fmt::format("unknown key \"{}\"", key), .remedy = suggest(key, keys)});
}

}  // namespace airlight
