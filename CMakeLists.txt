cmake_minimum_required(VERSION 3.20)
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
file(GLOB SUPPORT_SOURCES CONFIGURE_DEPENDS tests/support/*.c)
enable_testing()

# The tool as a library, and a cmocka program for each test source, all with the same flags.
function(add_variant suffix flags tests)
  add_library(tool${suffix} STATIC EXCLUDE_FROM_ALL ${TOOL_SOURCES})
  target_include_directories(tool${suffix} PUBLIC tool)
  target_compile_definitions(tool${suffix} PUBLIC BLIT80_VERSION="${PROJECT_VERSION}")
  target_compile_options(tool${suffix} PUBLIC ${flags})
  target_link_libraries(tool${suffix} PUBLIC PkgConfig::LIBS libz80ex.a gif m ${flags})

  add_library(support${suffix} STATIC EXCLUDE_FROM_ALL ${SUPPORT_SOURCES})
  target_include_directories(support${suffix} PUBLIC tests)
  target_compile_definitions(support${suffix} PUBLIC SOURCE_DIR="${CMAKE_SOURCE_DIR}"
                                                     BINARY_DIR="${CMAKE_BINARY_DIR}")
  target_link_libraries(support${suffix} PUBLIC tool${suffix} PkgConfig::CMOCKA)
  add_dependencies(support${suffix} runtime)

  foreach(source ${tests})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name}${suffix} ${source})
    target_link_libraries(${name}${suffix} support${suffix})
    add_test(NAME ${name}${suffix} COMMAND ${name}${suffix})
    # Both variants of a test use the same scratch folders.
    set_tests_properties(${name}${suffix} PROPERTIES RESOURCE_LOCK ${name})
  endforeach()
  if(suffix) # the linter reads each source once
    set_target_properties(tool${suffix} support${suffix} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  endif()
endfunction()

file(GLOB TESTS CONFIGURE_DEPENDS tests/*/test_*.c)
add_variant("" "" "${TESTS}")
# What reads users' files is tested under the sanitizers too.
list(FILTER TESTS INCLUDE REGEX "/tests/(import|project)/[^/]*$")
# GCC sees conversions in the checks that it adds; the plain variant has that warning.
add_variant(_sanitized "-O1;-Wno-conversion;-fsanitize=address,undefined;-fno-sanitize-recover=all" "${TESTS}")

file(GLOB CLI_SOURCES CONFIGURE_DEPENDS tool/cli/*.c)
add_executable(blit80 ${CLI_SOURCES})
target_link_libraries(blit80 tool)
add_dependencies(blit80 runtime)

# Each bench/NAME.c is one benchmark. They run one at a time, so that none slows another.
file(GLOB BENCHMARKS CONFIGURE_DEPENDS bench/*.c)
set(runs "")
foreach(source ${BENCHMARKS})
  get_filename_component(name ${source} NAME_WE)
  add_executable(bench_${name} ${source})
  target_link_libraries(bench_${name} support)
  list(APPEND runs COMMAND bench_${name})
endforeach()
add_custom_target(bench ${runs} DEPENDS blit80 USES_TERMINAL)

include(cmake/lint.cmake)
include(cmake/install.cmake)
