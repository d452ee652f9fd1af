# A thin front to CMake. Each target first installs the Debian packages that it lacks.
#
#   make           the tool, at build/blit80
#   make demo      plays the example game; with no display, writes build/demo.gif
#   make test      the linter, the strict compile and the tests
#   make bench     prints the benchmarks
#   make fuzz      runs each libFuzzer target for FUZZ_SECONDS, by default 600
#   make install   PREFIX=DIR, by default /usr/local
#   make package   a .deb, in build/

PREFIX ?= /usr/local
FUZZ_SECONDS ?= 600
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
BUILD = cmake --build build --parallel $(JOBS) --target

# Each gives a package's name unless what it provides is already here.
unless = $(shell $2 >/dev/null 2>&1 || echo $1)
program = $(call unless,$1,command -v $(or $2,$1))
library = $(call unless,$1,pkg-config --exists $2)
header = $(call unless,$1,cc -E -include $2 -x c /dev/null)

FOR_TOOL = $(call program,gcc,cc) $(call header,libc6-dev,stdio.h) $(call program,cmake) \
    $(call program,ninja-build,ninja) $(call program,pkg-config) $(call program,sdcc) \
    $(call library,libglib2.0-dev,gio-2.0) $(call library,libinih-dev,inih) \
    $(call library,libjansson-dev,jansson) $(call library,liblz4-dev,liblz4) \
    $(call library,libpng-dev,libpng) $(call library,libspectrum-dev,libspectrum) \
    $(call library,libxml2-dev,libxml-2.0) $(call library,libzstd-dev,libzstd) \
    $(call library,libsamplerate0-dev,samplerate) $(call library,libsdl2-dev,sdl2) \
    $(call library,libsndfile1-dev,sndfile) $(call library,libtifiles-dev,tifiles2) \
    $(call library,libticonv-dev,ticonv) $(call library,libarchive-dev,libarchive) \
    $(call library,zlib1g-dev,zlib) $(call library,libcmocka-dev,cmocka) \
    $(call header,libz80ex-dev,z80ex/z80ex.h) $(call header,libgif-dev,gif_lib.h)
FOR_PACKAGE = $(call program,dpkg-dev,dpkg-shlibdeps) $(call program,file)
FOR_FUZZ = $(call program,clang) \
    $(call unless,libclang-rt-dev,ls "$$(clang -print-runtime-dir)"/libclang_rt.fuzzer*)
FOR_TESTS = $(FOR_PACKAGE) $(call program,clang-format) $(call program,clang-tidy) \
    $(call header,x11proto-dev,X11/keysym.h) $(call program,git) $(call program,gdb) $(call program,fuse-emulator-sdl,fuse-sdl) \
    $(call program,fuse-emulator-utils,fmfconv) \
    $(call unless,opense-basic,ls /usr/share/spectrum-roms/opense.rom) \
    $(call program,tilem,tilem2) $(call program,xvfb,Xvfb) $(call program,xdotool) \
    $(call program,tiled,tmxrasterizer)

SUDO = $(if $(filter 0,$(shell id -u)),,sudo)
define provide
@missing="$(strip $1)"; \
if [ -z "$$missing" ]; then :; \
elif command -v apt-get >/dev/null; then \
    echo "Installing $$missing"; \
    $(SUDO) apt-get update -qq; \
    $(SUDO) env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $$missing; \
else \
    echo "Install these packages, which are named here as Debian names them: $$missing" >&2; \
    exit 1; \
fi
endef

.PHONY: all configure demo test bench fuzz install package clean
.NOTPARALLEL:

all: configure
	$(BUILD) blit80

configure:
	$(call provide,$(FOR_TOOL))
	@test -f build/build.ninja || test -f build/Makefile || cmake -G Ninja -B build $(CMAKE_FLAGS)

demo: all
	build/blit80 run examples/lantern --target zx128 $(if $(DISPLAY)$(WAYLAND_DISPLAY),,$(HEADLESS))
HEADLESS = --headless --frames 1000 --keys examples/lantern/play.keys --gif build/demo.gif

test: configure
	$(call provide,$(FOR_TESTS))
	$(BUILD) all lint
	cd build && ctest -j$(JOBS) --output-on-failure

bench: configure
	$(BUILD) bench

fuzz:
	$(call provide,$(FOR_TOOL) $(FOR_FUZZ))
	cmake -G Ninja -B build/fuzz -DFUZZ=ON -DFUZZ_SECONDS=$(FUZZ_SECONDS) -DCMAKE_C_COMPILER=clang \
	    -DCMAKE_C_FLAGS="-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all"
	ninja -C build/fuzz -j$(JOBS) fuzz

install: all
	cmake --install build --strip --prefix "$(PREFIX)"

package: all
	$(call provide,$(FOR_PACKAGE))
	cd build && cpack

clean:
	rm -rf build
