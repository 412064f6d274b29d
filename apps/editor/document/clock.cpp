#include "document/clock.h"

namespace airlight::editor {

std::optional<LocalTime> clockOf(const Document& document) {
    const std::optional<Place>& place = document.moment().place;
    if (!place || !place->latitude || !place->longitude || (place->zone.empty() && place->time.empty()))
        return std::nullopt;
    return unwrap(LocalTime::of(document.moment(), document.assets()));
}

}  // namespace airlight::editor
