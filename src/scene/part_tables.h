// The field tables of a scene's parts.
#pragma once

#include "optics/tables.h"

namespace airlight::tables {

/// Fields that are declared as those of `base` are, but that an override may leave unset.
inline FieldTable overriding(const FieldTable& base, FieldTable own) {
    for (Field& made : own) {
        if (!made.optional) continue;
        Field declared = findField(base, made.key);
        declared.get = made.get;
        declared.set = made.set;
        declared.optional = true;
        declared.initial = {};
        declared.switchKey = declared.rivalKey = {};
        made = declared.unset("the file's");
    }
    return own;
}

template <class T>
Field partName() {
    return field("name", &T::name).help("As the editor's outliner shows it.");
}

const FieldTable& materialFields();
const FieldTable& materialOverrideFields();
const FieldTable& placeFields();
const FieldTable& lightFields();
const FieldTable& lampOverrideFields();

}  // namespace airlight::tables
