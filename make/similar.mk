# The CUDA kernels are built whenever nvcc is found. NVCC= leaves them out.
NVCC ?= $(firstword $(shell command -v nvcc) $(wildcard /usr/local/cuda/bin/nvcc))
NVCCFLAGS ?= -O2 -lineinfo

ifneq ($(NVCC),)
# Those of these architectures that this nvcc can compile for. It knows none if it is older than CUDA 11.1,
# or if it refuses the system's C++ compiler.
CUDA_ARCHITECTURES := $(filter 75 80 90,$(patsubst sm_%,%,$(shell \
	$(NVCC) -E -x cu /dev/null >/dev/null 2>&1 && $(NVCC) --list-gpu-code 2>/dev/null)))
ifeq ($(CUDA_ARCHITECTURES)$(MAKELEVEL),0)
$(warning The CUDA kernels are left out: $(NVCC) is too old, or does not take this system's C++ compiler)
endif
endif

ifneq ($(CUDA_ARCHITECTURES),)
# Code for sm_80 also runs on sm_86 to sm_89, and the driver compiles the PTX for later cards.
CUDA_TARGETS ?= $(foreach each,$(CUDA_ARCHITECTURES),-gencode arch=compute_$(each),code=sm_$(each)) \
	$(foreach each,$(lastword $(sort $(CUDA_ARCHITECTURES))),-gencode arch=compute_$(each),code=compute_$(each))
CUDA_HOME ?= $(abspath $(dir $(realpath $(shell command -v $(NVCC))))..)
OBJECTS := $(filter-out %/no_cuda.o,$(OBJECTS)) $(BUILD)/src/similar/cuda.o
PROJECT_LIBS += -L$(CUDA_HOME)/lib64 -L$(CUDA_HOME)/lib -lcudart_static -ldl -lrt
endif

# Without exceptions and guarded statics, the object needs no C++ library.
$(BUILD)/src/similar/cuda.o: src/similar/cuda.cu
	@mkdir -p $(@D)
	@echo "NVCC $<"
	@$(NVCC) $(NVCCFLAGS) $(CUDA_TARGETS) -Isrc -Xcompiler -fPIE,-fno-exceptions,-fno-threadsafe-statics \
		-MMD -MP -c -o $@ $<

.PHONY: test-gpu bench-similar

# The join's property tests on the real GPU; it fails where there is none.
# GPU_WRAPPER='compute-sanitizer --error-exitcode 1' runs them under that tool.
test-gpu: $(BUILD)/tests/unit/test_join
	REFMINER_TEST_GPU=1 $(GPU_WRAPPER) $<

$(BUILD)/bench-similar: $(BUILD)/benchmark/similar.o $(LIBRARY)
	$(LINK) -o $@ $^ $(LIBS)

# `make bench-similar REPOS='path/to/nd4j path/to/systemds' [ARGS='--runs 1']`
bench-similar: $(BUILD)/bench-similar
	@$(if $(REPOS),,$(error Give REPOS='path...': git repositories, folders or corpora))
	@$< $(REPOS) $(ARGS)

-include $(BUILD)/benchmark/similar.d
