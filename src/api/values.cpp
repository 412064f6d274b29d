#include <airlight/values.h>

#include "core/failure.h"
#include "core/quantity.h"
#include "core/text.h"

namespace airlight {

Result<double> readQuantity(std::string_view text, std::string_view unit) {
    return capture([&] { return parseQuantity(text, unit); });
}

Result<Numbers> readQuantities(std::string_view list, std::string_view unit) {
    return capture([&] { return parseQuantities(list, unit); });
}

Result<Color> readColor(std::string_view text) {
    return capture([&] { return toColor(parseColor(text)); });
}

Result<std::size_t> readChoice(std::string_view typed, std::span<const std::string_view> names, std::string_view what) {
    return capture([&] { return chooseName(typed, names, what); });
}

}  // namespace airlight
