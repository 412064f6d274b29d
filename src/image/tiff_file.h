// A TIFF in memory, which prints nothing.
#pragma once

#include <tiffio.h>

#include <functional>
#include <memory>
#include <string>

namespace airlight {

class TiffFile {
public:
    /// Fails unless the bytes begin a TIFF. They must outlive this.
    static TiffFile reading(std::string_view bytes);

    /// The bytes are complete once this is destroyed.
    static TiffFile writing(std::string& bytes);

    TIFF* get() const { return tiff_.get(); }

    template <class T>
    T tag(std::uint32_t number) const {
        T value{};
        TIFFGetFieldDefaulted(get(), number, &value);
        return value;
    }

    /// How many of a pixel's samples lie together: all, or one where each has a plane.
    int interleavedSamples() const;

    /// Turns a stored sample into a number. Fails if this file's samples are of an unknown kind.
    using SampleReader = float (*)(const std::byte*);
    SampleReader sampleReader() const;

    /// Calls `take` with each row of each strip or tile of a plane: its first pixel's index, its length in pixels,
    /// and its samples. Returns false if it passed over any that the file leaves out, as sparse maps do.
    bool forEachRun(int plane, const std::function<void(std::size_t, std::size_t, const std::byte*)>& take) const;

private:
    struct Cursor {
        std::string_view bytes;
        std::string* written = nullptr;
        std::size_t place = 0;
    };

    explicit TiffFile(Cursor cursor);

    std::unique_ptr<Cursor> cursor_;
    std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, TIFFClose};
};

}  // namespace airlight
