# The Unity package, and the tests of its glue.

UNITY := artifacts/unity
# As Unity names this machine, if it runs here.
THIS_TARGET = $(if $(filter Darwin,$(shell uname -s)),osx,linux-$(if $(filter x86_64,$(shell uname -m)),x64,arm64))

.PHONY: pack-unity test-unity test-unity-package
pack: pack-unity
test: test-unity test-unity-package

pack-unity: pack-nuget
	cmake -DOUTPUT=$(UNITY) -DLOCAL_TARGET=$(THIS_TARGET) -DLOCAL_BUILD=$(RELEASE) -P packaging/UnityPackage.cmake
	cp $(UNITY)/*.tgz artifacts/packages/

test-unity: build
	@scripts/require.sh mono
	MONO_THREADS_SUSPEND=preemptive mono-boehm $(BIN)/Tidelock.Unity.Lifecycle/release/Tidelock.Unity.Lifecycle.dll

test-unity-package: build pack
	@scripts/require.sh mono git
	tests/unity/package/run.sh artifacts/packages $(BIN)/Tidelock.Unity.Lifecycle/release $(THIS_TARGET)
