# The busy game from the amalgamation, with no other help from Rewind.
# Usage: make -f Makefile REWIND=FOLDER BOX2D=FOLDER [CXX=COMPILER] [ZSTD=LIBRARY]

HERE := $(dir $(lastword $(MAKEFILE_LIST)))
ZSTD ?= -lzstd
PORTABLE_MATH := -include $(REWIND)/rwd/portable_math.h -ffp-contract=off -fno-tree-vectorize
CXXFLAGS += -std=c++20 -O1 -I$(REWIND) -I$(BOX2D)/include $(PORTABLE_MATH)
VPATH := $(HERE):$(REWIND)

busy-game: rwd.o box2d.o busy_game.o busy_scene.o
	$(CXX) $(LDFLAGS) $^ $(ZSTD) -o $@

rwd.o: CXXFLAGS += -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror

box2d.o: $(wildcard $(BOX2D)/src/*/*.cpp)
	printf '#include "%s"\n' $^ | $(CXX) $(CPPFLAGS) $(CXXFLAGS) -I$(BOX2D)/src -x c++ -c - -o $@
