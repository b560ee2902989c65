# Tests of the core's memory safety, on builds that check it. docs/memory-safety.md describes them.

STRESS := artifacts/native/stress
FUZZ   := artifacts/native/fuzz
CORPUS := artifacts/corpus

FUZZ_SECONDS ?= 1800
# The conformance files that `make test` runs under stress. The others take minutes.
QUICK_UNDER_STRESS := arrays collections coroutines delegates events exceptions interfaces lua_values \
	members operators overloads parameters structs temporaries

.PHONY: native-stress native-fuzz checked-runner test-checked test-sanitized test-stress test-fuzz \
	stress starve fuzz

CHECKED_OPTIONS := -DCMAKE_BUILD_TYPE=Debug -DTIDELOCK_SANITIZE=ON -DTIDELOCK_TESTS=ON

native-stress:
	@scripts/require.sh cc cmake cmocka
	cmake -S . -B $(STRESS) $(CHECKED_OPTIONS) -DTIDELOCK_STRESS=ON
	cmake --build $(STRESS) --parallel $(JOBS)

native-fuzz:
	@scripts/require.sh libfuzzer cmake cmocka
	cmake -S . -B $(FUZZ) $(CHECKED_OPTIONS) -DTIDELOCK_FUZZ=ON -DCMAKE_C_COMPILER=clang
	cmake --build $(FUZZ) --parallel $(JOBS) --target fuzzer

checked-runner:
	@scripts/require.sh dotnet
	dotnet build tests/Tidelock.Conformance -c Release -f net10.0

# Runs the conformance suite on the library in $(1), with the arguments $(2).
CHECKED_CONFORMANCE = tests/core/run-conformance.sh $(BIN)/Tidelock.Conformance/release_net10.0 $(1) $(2)
FUZZER = $(FUZZ)/fuzzer -max_len=512 -len_control=0 -timeout=120 -print_funcs=0 -print_final_stats=1 \
	-artifact_prefix=$(FUZZ)/

test: test-checked
test-checked: test-sanitized test-stress test-fuzz

test-sanitized: native-sanitize checked-runner
	$(call CHECKED_CONFORMANCE,$(SANITIZE))
	$(call CHECKED_CONFORMANCE,$(SANITIZE),--fail-some)

test-stress: native-stress checked-runner
	ctest --test-dir $(STRESS) --parallel $(JOBS) --output-on-failure --tests-regex 'abi|scripts'
	$(call CHECKED_CONFORMANCE,$(STRESS),--cut-loops $(QUICK_UNDER_STRESS))

test-fuzz: native-fuzz
	$(FUZZER) -seed=1 -runs=5000 -verbosity=0

stress: native-stress checked-runner ## Run the conformance suite while Lua collects and moves its stack at every chance
	$(call CHECKED_CONFORMANCE,$(STRESS),--cut-loops $(FILES))

starve: native-sanitize checked-runner ## Fail each native allocation of the conformance suite in turn
	$(call CHECKED_CONFORMANCE,$(SANITIZE),--fail-each $(FILES))

fuzz: native-fuzz ## Fuzz conversions and proxies for FUZZ_SECONDS
	@mkdir -p $(CORPUS)
	$(FUZZER) -max_total_time=$(FUZZ_SECONDS) $(CORPUS)
