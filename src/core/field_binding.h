// Makes Fields from members. Only the files that declare tables need this.
#pragma once

#include <algorithm>
#include <filesystem>
#include <type_traits>

#include "core/field.h"

namespace airlight {
namespace binding {

template <class T>
struct Codec;

template <class T, FieldKind Kind, class Stored>
struct CastCodec {
    static constexpr FieldKind kind = Kind;
    static Value pack(const T& value) { return static_cast<Stored>(value); }
    static T unpack(const Value& value) { return static_cast<T>(std::get<Stored>(value)); }
};

template <class T, FieldKind Kind>
struct TripleCodec {
    static constexpr FieldKind kind = Kind;
    static Value pack(const T& value) { return Numbers{value.r, value.g, value.b}; }
    static T unpack(const Value& value) {
        const auto& numbers = std::get<Numbers>(value);
        return {numbers[0], numbers[1], numbers[2]};
    }
};

template <>
struct Codec<bool> : CastCodec<bool, FieldKind::Flag, bool> {};
template <>
struct Codec<int> : CastCodec<int, FieldKind::Integer, double> {};
template <>
struct Codec<double> : CastCodec<double, FieldKind::Number, double> {};
template <>
struct Codec<std::string> : CastCodec<std::string, FieldKind::Text, std::string> {};
template <>
struct Codec<std::filesystem::path> : CastCodec<std::filesystem::path, FieldKind::Path, std::string> {
    static Value pack(const std::filesystem::path& value) { return value.string(); }
};
template <>
struct Codec<Vec3> : TripleCodec<Vec3, FieldKind::Vector> {};
template <>
struct Codec<Color> : TripleCodec<Color, FieldKind::Color> {};

template <>
struct Codec<Size> {
    static constexpr FieldKind kind = FieldKind::Size;
    static Value pack(Size size) { return Numbers{static_cast<double>(size.width), static_cast<double>(size.height)}; }
    static Size unpack(const Value& value) {
        const auto& numbers = std::get<Numbers>(value);
        return {static_cast<int>(numbers[0]), static_cast<int>(numbers[1])};
    }
};

template <>
struct Codec<Vec2> {
    static constexpr FieldKind kind = FieldKind::Vector;
    static Value pack(Vec2 pair) { return Numbers{pair.x, pair.y}; }
    static Vec2 unpack(const Value& value) { return {std::get<Numbers>(value)[0], std::get<Numbers>(value)[1]}; }
};

template <class Enum>
struct ChoiceCodec {
    static constexpr FieldKind kind = FieldKind::Choice;
    std::vector<std::string_view> names;

    Value pack(Enum value) const { return std::string(names.at(static_cast<std::size_t>(value))); }
    Enum unpack(const Value& value) const {
        return static_cast<Enum>(std::ranges::find(names, std::get<std::string>(value)) - names.begin());
    }
};

template <class T>
struct Held {
    using Type = T;
};
template <class T>
struct Held<std::optional<T>> {
    using Type = T;
};

template <class Owner, class Member, class MemberCodec>
Field bind(std::string_view key, Member Owner::* member, const MemberCodec& codec) {
    constexpr bool optional = !std::is_same_v<typename Held<Member>::Type, Member>;
    Field made;
    made.key = key;
    made.kind = MemberCodec::kind;
    made.optional = optional;
    if (made.kind == FieldKind::Size || std::is_same_v<MemberCodec, Codec<Vec2>>) made.components = 2;
    made.get = [=](const void* owner) -> Value {
        const Member& value = static_cast<const Owner*>(owner)->*member;
        if constexpr (optional) {
            return value ? codec.pack(*value) : Value();
        } else {
            return codec.pack(value);
        }
    };
    made.set = [=](void* owner, const Value& value) {
        static_cast<Owner*>(owner)->*member = value.index() == 0 ? Member{} : Member(codec.unpack(value));
    };
    const Owner defaults{};
    made.initial = made.get(&defaults);
    return made;
}

}  // namespace binding

template <class Owner, class Member>
Field field(std::string_view key, Member Owner::* member) {
    return binding::bind(key, member, binding::Codec<typename binding::Held<Member>::Type>{});
}

/// `names` are in the order of the enum.
template <class Owner, class Member>
Field choice(std::string_view key, Member Owner::* member, const std::vector<std::string_view>& names) {
    Field made = binding::bind(key, member, binding::ChoiceCodec<typename binding::Held<Member>::Type>{names});
    made.names = names;
    return made;
}

/// A struct, an optional struct or a vector of structs, whose own fields are `table`.
template <class Owner, class Member>
Field nested(std::string_view key, Member Owner::* member, const FieldTable& table) {
    Field made;
    made.key = key;
    made.kind = FieldKind::Table;
    Children& children = made.children;
    children.table = &table;
    const auto of = [=](void* owner) -> Member& { return static_cast<Owner*>(owner)->*member; };
    const auto read = [=](const void* owner) -> const Member& { return static_cast<const Owner*>(owner)->*member; };
    if constexpr (requires(Member list) { list.emplace_back(); }) {
        made.kind = FieldKind::List;
        children.count = [=](const void* owner) { return read(owner).size(); };
        children.at = [=](void* owner, std::size_t index) -> void* { return &of(owner)[index]; };
        children.append = [=](void* owner) { of(owner).emplace_back(); };
        children.erase = [=](void* owner, std::size_t index) {
            of(owner).erase(of(owner).begin() + static_cast<std::ptrdiff_t>(index));
        };
    } else if constexpr (requires(Member maybe) { maybe.has_value(); }) {
        made.optional = true;
        children.count = [=](const void* owner) -> std::size_t { return read(owner) ? 1 : 0; };
        children.at = [=](void* owner, std::size_t) -> void* { return &*of(owner); };
        children.append = [=](void* owner) { of(owner).emplace(); };
        children.erase = [=](void* owner, std::size_t) { of(owner).reset(); };
    } else {
        children.count = [](const void*) -> std::size_t { return 1; };
        children.at = [=](void* owner, std::size_t) -> void* { return &of(owner); };
        children.erase = [=](void* owner, std::size_t) { of(owner) = {}; };
    }
    return made;
}

}  // namespace airlight
