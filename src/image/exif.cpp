#include "image/exif.h"

#include <libexif/exif-data.h>

#include <memory>
#include <string>

namespace airlight {

int exifOrientation(std::string_view block) {
    const std::string led = std::string(block.starts_with(exifIdCode) ? "" : exifIdCode).append(block);
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> exif(
        exif_data_new_from_data(reinterpret_cast<const unsigned char*>(led.data()), led.size()), exif_data_unref);
    if (!exif) throw std::bad_alloc();
    // The second directory has an orientation too, which is the thumbnail's.
    const ExifEntry* entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
    const int orientation = exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
    return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

}  // namespace airlight
