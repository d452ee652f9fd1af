# The target `lint`: clang-format and clang-tidy on all the project's C, a file at a time.
add_custom_target(lint)
set(LINT_OUT ${CMAKE_BINARY_DIR}/lint)
file(MAKE_DIRECTORY ${LINT_OUT})
file(GLOB_RECURSE ALL_C CONFIGURE_DEPENDS RELATIVE ${CMAKE_SOURCE_DIR} tool/*.[ch] runtime/*.[ch]
     tests/*.[ch] bench/*.[ch] examples/*.[ch])
list(FILTER ALL_C EXCLUDE REGEX "^examples/.*/build/")
add_custom_target(lint-format COMMAND clang-format --dry-run --Werror ${ALL_C}
                  WORKING_DIRECTORY ${CMAKE_SOURCE_DIR} VERBATIM)

set(ALL_HEADERS ${ALL_C})
list(FILTER ALL_HEADERS INCLUDE REGEX "\\.h$")
list(FILTER ALL_C INCLUDE REGEX "\\.c$")
set(GAME_FLAGS -std=c11 -Wall -Wextra -Werror -funsigned-char -I${RUNTIME}/include -DB80_HOST)
set(SPECTRUM_FLAGS -DB80_ZX128 -DB80_SCREEN_WIDTH=256 -DB80_SCREEN_HEIGHT=192)
set(TI86_FLAGS -DB80_TI86 -DB80_SCREEN_WIDTH=128 -DB80_SCREEN_HEIGHT=64)

# The analyser explores each function as far as in its own shallow mode, which is three times faster.
set(TIDY clang-tidy --quiet -fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=75000)
list(TRANSFORM TIDY PREPEND --extra-arg= FOR 2 6)

set(stamps "")
foreach(source ${ALL_C})
  get_filename_component(dir ${source} DIRECTORY)
  string(MAKE_C_IDENTIFIER ${source} name)
  set(assets "")
  if(EXISTS ${CMAKE_SOURCE_DIR}/${dir}/blit80.ini)
    # A game needs its assets.h, which a build for the host makes.
    string(MAKE_C_IDENTIFIER ${dir} game)
    set(assets ${LINT_OUT}/${game}/assets.h)
    if(NOT game IN_LIST games)
      list(APPEND games ${game})
      add_custom_command(OUTPUT ${assets}
                         COMMAND blit80 build ${dir} -q --target host --output ${LINT_OUT}/${game}
                         WORKING_DIRECTORY ${CMAKE_SOURCE_DIR} DEPENDS blit80 ${dir}/blit80.ini VERBATIM)
    endif()
    set(flags -- ${GAME_FLAGS} ${SPECTRUM_FLAGS} -isystem ${LINT_OUT}/${game})
  elseif(dir MATCHES "^runtime/ti86")
    set(flags -- ${GAME_FLAGS} ${TI86_FLAGS})
  elseif(dir MATCHES "^runtime")
    set(flags -- ${GAME_FLAGS} ${SPECTRUM_FLAGS})
  else()
    set(flags -p ${CMAKE_BINARY_DIR})
  endif()
  add_custom_command(OUTPUT ${LINT_OUT}/${name}.ok
                     COMMAND ${TIDY} ${source} ${flags}
                     COMMAND ${CMAKE_COMMAND} -E touch ${LINT_OUT}/${name}.ok
                     WORKING_DIRECTORY ${CMAKE_SOURCE_DIR}
                     DEPENDS ${source} ${assets} ${ALL_HEADERS} .clang-tidy
                     COMMENT "Linting ${source}" VERBATIM)
  list(APPEND stamps ${LINT_OUT}/${name}.ok)
endforeach()
add_custom_target(lint-tidy DEPENDS ${stamps})
add_dependencies(lint lint-format lint-tidy)
