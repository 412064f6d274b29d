// The field tables that a host engine's sky and fog need too.
#pragma once

#include "optics/common_fields.h"

namespace airlight::tables {

const FieldTable& renderFields();
const FieldTable& sunFields();
const FieldTable& moonFields();
const FieldTable& skyFields();
const FieldTable& noiseFields();
const FieldTable& fogFields();
const FieldTable& cloudFields();
const FieldTable& classicFogFields();

}  // namespace airlight::tables
