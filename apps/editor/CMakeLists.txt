find_package(Qt6 6.4 REQUIRED COMPONENTS Concurrent Widgets)

# All but main(), so that tests can open the window in their own process.
add_library(airlight_editor STATIC)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
airlight_sources(airlight_editor ${sources})
# Windows and flags gain nothing from more optimising, which takes long.
target_compile_options(airlight_editor PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(airlight_editor PROPERTIES AUTOMOC ON)
target_include_directories(airlight_editor PUBLIC .)
target_compile_definitions(airlight_editor PUBLIC QT_NO_KEYWORDS GLM_ENABLE_EXPERIMENTAL)
target_link_libraries(airlight_editor PUBLIC airlight_commands Qt6::Widgets PRIVATE Qt6::Concurrent)
qt_add_resources(airlight_editor sample BASE ${PROJECT_SOURCE_DIR} FILES ${PROJECT_SOURCE_DIR}/examples/misty-dawn.toml PREFIX /)

add_executable(airlight-editor)
airlight_sources(airlight-editor main.cpp)
target_compile_options(airlight-editor PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(airlight-editor PRIVATE airlight_editor)
