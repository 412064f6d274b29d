#include "assets/found_files.h"

#include <mutex>

namespace airlight {
namespace {

std::mutex collectorsMutex;
std::set<const FoundFiles*> collectors;

}  // namespace

FoundFiles::FoundFiles() {
    const std::scoped_lock lock(collectorsMutex);
    collectors.insert(this);
}

FoundFiles::~FoundFiles() {
    const std::scoped_lock lock(collectorsMutex);
    collectors.erase(this);
}

std::vector<std::filesystem::path> FoundFiles::list() const {
    const std::scoped_lock lock(collectorsMutex);
    return {files_.begin(), files_.end()};
}

std::filesystem::path FoundFiles::note(std::filesystem::path file) {
    const std::scoped_lock lock(collectorsMutex);
    for (const FoundFiles* collector : collectors) collector->files_.insert(std::filesystem::absolute(file));
    return file;
}

}  // namespace airlight
