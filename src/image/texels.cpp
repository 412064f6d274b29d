#include "image/texels.h"
#include "platform.h"

namespace airlight {

Texels::Texels(std::vector<std::uint8_t> bytes) {
    auto held = std::make_shared<std::vector<std::uint8_t>>(std::move(bytes));
    bytes_ = *held;
    owner_ = std::move(held);
}

std::optional<Texels> Texels::mapped() const {
    Texels copy;
    copy.owner_ = platform::mappedCopyOf(std::as_bytes(bytes_));
    if (!copy.owner_) return std::nullopt;
    copy.bytes_ = {static_cast<const std::uint8_t*>(copy.owner_.get()), size()};
    copy.mapped_ = true;
    return copy;
}

void Texels::evict() const {
    if (mapped_) platform::evict(owner_.get(), size());
}

}  // namespace airlight
