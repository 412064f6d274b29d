// The scene's place and time, for the controls that move them.
#pragma once

#include "almanac/locality.h"
#include "document/document.h"

namespace airlight::editor {

struct Clock {
    /// Unset unless the scene has a place and a zone. Without a time it stands at today's noon.
    static std::optional<Clock> of(const Document& document);

    almanac::WallTime wall() const { return locality.zone.wallTimeOf(instant); }

    /// To the nearest minute. Sun and moon then follow it.
    void set(Scene& scene, almanac::Instant to) const;

    almanac::Locality locality;
    almanac::Instant instant;
};

}  // namespace airlight::editor
