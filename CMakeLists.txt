cmake_minimum_required(VERSION 3.18)
project(blit80 VERSION 0.1.0 LANGUAGES C)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo)
endif()
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wstrict-prototypes -Wmissing-prototypes -Wvla -Werror)

find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBS REQUIRED IMPORTED_TARGET glib-2.0 gio-2.0 inih jansson liblz4 libpng libspectrum
                  libxml-2.0 libzstd samplerate sdl2 sndfile tifiles2 zlib)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

include(cmake/fuzz.cmake)
include(cmake/runtime.cmake)

file(GLOB_RECURSE TOOL_SOURCES CONFIGURE_DEPENDS tool/*.c)
list(FILTER TOOL_SOURCES EXCLUDE REGEX "/tool/cli/")
add_library(tool STATIC ${TOOL_SOURCES})
target_include_directories(tool PUBLIC tool)
target_link_libraries(tool PUBLIC PkgConfig::LIBS z80ex gif m)
target_compile_definitions(tool PUBLIC BLIT80_VERSION="${PROJECT_VERSION}")

file(GLOB CLI_SOURCES CONFIGURE_DEPENDS tool/cli/*.c)
add_executable(blit80 ${CLI_SOURCES})
target_link_libraries(blit80 tool)
add_dependencies(blit80 runtime)

# Each tests/AREA/test_NAME.c is one cmocka program, and each bench/NAME.c one benchmark.
enable_testing()
file(GLOB SUPPORT_SOURCES CONFIGURE_DEPENDS tests/support/*.c)
add_library(support STATIC ${SUPPORT_SOURCES})
target_include_directories(support PUBLIC tests)
target_compile_definitions(support PUBLIC SOURCE_DIR="${CMAKE_SOURCE_DIR}"
                                          BINARY_DIR="${CMAKE_BINARY_DIR}")
target_link_libraries(support PUBLIC tool PkgConfig::CMOCKA)
add_dependencies(support runtime)
file(GLOB TESTS CONFIGURE_DEPENDS tests/*/test_*.c)
foreach(source ${TESTS})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
file(GLOB BENCHMARKS CONFIGURE_DEPENDS bench/*.c)
foreach(source ${BENCHMARKS})
  get_filename_component(name ${source} NAME_WE)
  add_executable(bench_${name} ${source})
  target_link_libraries(bench_${name} support)
endforeach()
