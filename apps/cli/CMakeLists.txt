add_executable(airlight)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
airlight_sources(airlight ${sources})
target_link_libraries(airlight PRIVATE airlight::airlight CLI11::CLI11 nlohmann_json::nlohmann_json)
