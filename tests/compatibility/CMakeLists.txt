# Programs as the first release's users write them. They are built against an installed Airlight, and are never changed
# to suit a later one.
cmake_minimum_required(VERSION 3.25)
project(Compatibility LANGUAGES C CXX)
find_package(Airlight 0.1 REQUIRED)

add_executable(cpp-program program.cpp)
target_link_libraries(cpp-program PRIVATE airlight::airlight airlight::gizmo)

add_executable(c-program program.c)
target_link_libraries(c-program PRIVATE airlight::atmosphere Vulkan::Vulkan)
