find_package(Qt6 6.4 REQUIRED COMPONENTS Concurrent Widgets)

add_executable(airlight-editor)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
airlight_sources(airlight-editor ${sources})
# Windows and flags gain nothing from more optimising, which takes long.
target_compile_options(airlight-editor PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(airlight-editor PROPERTIES AUTOMOC ON)
target_include_directories(airlight-editor PRIVATE .)
target_compile_definitions(airlight-editor PRIVATE QT_NO_KEYWORDS GLM_ENABLE_EXPERIMENTAL)
target_link_libraries(airlight-editor PRIVATE airlight_commands Qt6::Concurrent Qt6::Widgets)
qt_add_resources(airlight-editor sample BASE ${PROJECT_SOURCE_DIR} FILES ${PROJECT_SOURCE_DIR}/examples/misty-dawn.toml PREFIX /)
