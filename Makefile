# Shortcuts to CMake. Each target first installs the Debian packages that it lacks.

BUILD ?= build
CMAKE_FLAGS ?=
PREFIX ?= /usr/local
FUZZ_SECONDS ?= 600
FUZZ_TARGETS ?=
OTHER_BOX2D ?=
BOX2D_SOURCE ?=
LEVELS ?=
CTEST_FLAGS ?=
JOBS ?= $(shell nproc)

# $(call build,FOLDER,TARGETS,CMAKE OPTIONS)
build = cmake -S . -B $(1) -G Ninja --log-level=WARNING $(3) $(CMAKE_FLAGS) && \
        cmake --build $(1) -j $(JOBS) --target $(2)

.PHONY: all demo install deb amalgamation dist test test-sanitized test-viewer test-box2d3 test-game \
        test-other-box2d test-platforms test-release fuzz lint lint-packages lint-quick lint-tidy format schemas \
        bench bench-viewer clean

all:
	@tools/scripts/deps.sh build
	@$(call build,$(BUILD),all,-DRWD_BUILD_TESTS=OFF)

demo: all
	@tools/scripts/demo.sh $(BUILD)

install: all
	@cmake --install $(BUILD) --prefix "$(PREFIX)"

deb: all
	@tools/scripts/deps.sh package
	@cd $(BUILD) && cpack

amalgamation:
	@tools/scripts/deps.sh build amalgamation
	@$(call build,$(BUILD),rwd-amalgamation,-DRWD_BUILD_TESTS=OFF)

dist: amalgamation
	@tools/scripts/deps.sh package dist
	@$(call build,$(BUILD),rewind-cli)
	@tools/dist/dist.sh $(BUILD)

test:
	@tools/scripts/deps.sh build test
	@$(call build,$(BUILD),all,-DRWD_BUILD_TESTS=ON)
	@ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure --no-tests=error

test-sanitized:
	@tools/scripts/deps.sh build test sanitize
	@tools/scripts/test-sanitized.sh $(BUILD)/sanitized $(CTEST_FLAGS)

test-viewer:
	@tools/scripts/deps.sh build test viewer
	@$(call build,$(BUILD),rewind-cli rwd-examples rwd-test-callbacks rwd-test-habits,-DRWD_BUILD_TESTS=ON)
	@tools/scripts/test-viewer.sh $(BUILD)

test-box2d3:
	@tools/scripts/deps.sh build node
	@$(call build,$(BUILD),rewind-cli)
	@tools/scripts/test-box2d3.sh $(BUILD)

test-game: all
	@tools/scripts/deps.sh game
	@tools/scripts/test-game.sh $(BUILD)

test-other-box2d:
	@tools/scripts/deps.sh build test package
	@$(call build,$(BUILD),rewind-cli platformer rwd-c-shared rwd-test-plug-in rwd-test-plug-in-host rwd-test-pool,-DRWD_BUILD_TESTS=ON)
	@tools/scripts/test-other-box2d.sh $(BUILD) $(OTHER_BOX2D)

test-platforms: dist
	@tools/scripts/deps.sh platforms
	@tools/scripts/test-platforms.sh $(BUILD) $(BOX2D_SOURCE)

test-release: all
	@tools/scripts/deps.sh package chroot
	@tools/scripts/test-release.sh install $(BUILD)
	@tools/scripts/test-release.sh deb $(BUILD)
	@tools/scripts/test-release.sh fetch
	@tools/scripts/test-release.sh debian 12
	@tools/scripts/test-release.sh debian 13

fuzz:
	@tools/scripts/deps.sh build sanitize
	@tools/scripts/fuzz.sh $(BUILD)/fuzz $(FUZZ_SECONDS) $(FUZZ_TARGETS)

lint: lint-quick lint-tidy

# One list for both, so that lint-tidy has nothing to install when CI runs it beside other steps.
lint-packages:
	@tools/scripts/deps.sh build test bench viewer lint

lint-quick: lint-packages
	@tools/scripts/lint.sh

lint-tidy: lint-packages
	@tools/scripts/tidy.sh $(BUILD)/lint

format:
	@tools/scripts/deps.sh lint
	git ls-files -z '*.c' '*.cpp' '*.h' | xargs -0 clang-format-19 -i

schemas:
	@tools/scripts/deps.sh build test
	@$(call build,$(BUILD),rwd-schemagen,-DRWD_BUILD_TESTS=ON)
	$(BUILD)/rwd-schemagen src schemas/*.fbs

bench:
	@tools/scripts/deps.sh build test bench package
	@tools/scripts/debian-source.sh box2d $(BUILD)/sources/box2d
	@$(call build,$(BUILD),rwd-bench,-DRWD_BUILD_TESTS=ON)
	@$(BUILD)/rwd-bench $(BENCH_FLAGS)

bench-viewer: all
	@tools/scripts/deps.sh viewer
	@tools/scripts/test-viewer.sh $(BUILD) bench $(LEVELS)

clean:
	rm -rf $(BUILD)
