// Kinds of field that several tables declare.
#pragma once

#include <airlight/scene.h>

#include "core/field_binding.h"
#include "core/limits.h"

namespace airlight::tables {

constexpr double farthest = limits::distance;
constexpr double brightest = 1e12;

template <class Owner, class Member>
Field place(std::string_view key, Member Owner::* member) {
    return field(key, member).unit("m").range(-farthest, farthest);
}

template <class Owner, class Member>
Field length(std::string_view key, Member Owner::* member) {
    return field(key, member).unit("m").range(0, farthest);
}

template <class Owner, class Member>
Field share(std::string_view key, Member Owner::* member) {
    return field(key, member).range(0, 1).slider(0, 1);
}

template <class Owner, class Member>
Field turn(std::string_view key, Member Owner::* member) {
    return field(key, member).unit("deg").range(-1e6, 1e6).slider(0, 360);
}

template <class Owner>
Field rotation(Vec3 Owner::* member) {
    return field("rotation", member)
        .unit("deg")
        .range(-1e6, 1e6)
        .help("About the fixed X, Y and Z axes, in that order.");
}

template <class Owner, class Member>
Field shading(Member Owner::* member) {
    return choice("shading", member, {"pbr", "lambert", "half-lambert", "phong", "blinn-phong", "unlit"});
}

template <class Owner>
Field hidden() {
    return field("hidden", &Owner::hidden).help("Leaves it out of the picture, and keeps its settings.");
}

template <class Owner>
Field label() {
    return field("name", &Owner::name).help("What the editor calls it.");
}

}  // namespace airlight::tables
