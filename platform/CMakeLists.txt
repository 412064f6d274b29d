add_library(airlight_platform STATIC)
airlight_sources(airlight_platform posix.cpp)
target_include_directories(airlight_platform PUBLIC .)
target_link_libraries(airlight_platform PRIVATE ${CMAKE_DL_LIBS})
