add_library(airlight_commands STATIC)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
airlight_sources(airlight_commands ${sources})
target_include_directories(airlight_commands PUBLIC .)
target_link_libraries(airlight_commands PUBLIC airlight_public airlight_platform fmt::fmt nlohmann_json::nlohmann_json
                      PRIVATE CLI11::CLI11)

add_executable(airlight)
airlight_sources(airlight main.cpp)
target_link_libraries(airlight PRIVATE airlight_commands)
add_custom_command(TARGET airlight POST_BUILD COMMAND airlight --man-page > airlight.1
                   COMMAND airlight --bash-completion > airlight.bash BYPRODUCTS airlight.1 airlight.bash)
