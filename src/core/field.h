// Field tables. A parameter is declared once, and files, --set, validation and the manual all walk its Field.
#pragma once

#include <airlight/values.h>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/math.h"

namespace airlight {

/// How a value passes from one keyframe to the next.
enum class Tween { Linear, Ratio };

struct Field;
using FieldTable = std::vector<Field>;

/// How to reach the records under a Table (none or one) or a List (any number).
struct Children {
    const FieldTable* table = nullptr;
    std::function<std::size_t(const void*)> count;
    std::function<void*(void*, std::size_t)> at;
    std::function<void(void*)> append;
    std::function<void(void*, std::size_t)> erase;
};

struct Field {
    std::string_view key, unitName, helpText;
    FieldKind kind = FieldKind::Number;
    bool optional = false;
    Interval valid, sliderRange;
    bool excludesLow = false;
    std::size_t components = 3;              ///< Of a Vector, Size or Color.
    bool spreadsNumber = false;              ///< One number stands for all components.
    std::vector<std::string_view> names;     ///< Of a Choice, in its enum's order.
    std::string_view unsetName;              ///< What users type to leave an optional field unset.
    std::string_view unsetMeaning;           ///< What the field is then.
    std::string_view rivalKey;               ///< A sibling that says the same thing in another way.
    std::string_view switchKey;              ///< A sibling Choice that decides whether this field has an effect,
    std::vector<std::string_view> enablers;  ///< and the names for which it has.
    Tween tween = Tween::Linear;
    std::function<Value(const Value&)> translate;  ///< Turns other ways to write a value into the usual one.
    Value initial;
    std::function<Value(const void*)> get;
    std::function<void(void*, const Value&)> set;
    Children children;

    bool nested() const { return kind == FieldKind::Table || kind == FieldKind::List; }

    Field& unit(std::string_view name);
    Field& help(std::string_view text);
    Field& range(double low, double high);
    Field& above(double low, double high);
    Field& slider(double low, double high);
    Field& spread();
    Field& tweened(Tween how);
    Field& accepting(std::function<Value(const Value&)> translation);
    Field& unset(std::string_view meaning, std::string_view typedAs = {});
    Field& rival(std::string_view sibling);
    Field& when(std::string_view sibling, std::vector<std::string_view> choices);
};

/// Checks what a user gave against the field, and returns it in the form that `Field::set` takes.
/// Text such as "1.5 km" is converted to the field's unit.
Value conform(const Field& field, const Value& written);

/// Reads what was typed: `5`, `1.5km`, `1,2,3`, `[1, 2, 3]`, `640x360`, `true` or text. One number stays one, even for
/// a vector. It never fails: what it cannot read stays text, and conform() says why.
Value parseValue(const Field& field, std::string_view text);

/// As it would stand in a scene file.
std::string formatValue(const Value& value);

/// The same, with a decimal point in a colour that would be refused without one.
std::string formatValue(const Field& field, const Value& value);

/// Fails with a suggestion if there is no such key.
const Field& findField(const FieldTable& table, std::string_view key);

}  // namespace airlight
