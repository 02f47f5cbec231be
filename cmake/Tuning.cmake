# In build/bin, the units where selection spends its time are optimized as one
# (ThinLTO), guided by the profile that utils/train records with llc-training.

# Besides GlobalISel's own units.
set(HOT_TARGET_UNIT "/(AArch64(CallingConvention|RegisterInfo|SMEAttributes)\
|AMDGPU(BaseInfo|GenericCombines|PostSelect|SeedRegBanks|SelectedPeepholes)\
|SI(InstrInfo|RegisterInfo)|(AArch64|ARM|GCN)Subtarget)\\.cpp$")
# Being linked first, these take the place of the packaged objects.
set(hot_Analysis AliasAnalysis AssumptionCache BranchProbabilityInfo Loads
                 LoopInfo TypeBasedAliasAnalysis)
set(hot_CodeGen
    Analysis CallingConvLower FinalizeISel LowLevelTypeUtils MachineBasicBlock
    MachineDominators MachineFrameInfo MachineFunction MachineFunctionPass
    MachineInstr MachineModuleInfo MachineOperand MachinePostDominators
    MachineRegisterInfo MachineUniformityAnalysis RegisterBank RegisterBankInfo
    SwiftErrorValueTracking TargetInstrInfo TargetLoweringBase
    TargetRegisterInfo ValueTypes)
set(hot_IR Attributes BasicBlock Constants DataLayout Dominators Function
           Instruction Instructions LegacyPassManager Metadata Operator Pass Type
           Value)
set(hot_Support APInt FoldingSet KnownBits SmallPtrSet SmallVector)
set(hot_folders Analysis CodeGen IR Support)
foreach(folder IN LISTS hot_folders)
  list(TRANSFORM hot_${folder} REPLACE ".+"
       "${LLVM_MAIN_SRC_DIR}/lib/${folder}/\\0.cpp")
  list(APPEND HOT_PACKAGED_UNITS ${hot_${folder}})
endforeach()

# Named after its content, a new profile changes the commands that use it.
set(stored_profile "${PROJECT_SOURCE_DIR}/cmake/selection.proftext.xz")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${stored_profile}")
file(MD5 "${stored_profile}" digest)
set(profile "${PROJECT_BINARY_DIR}/${digest}.profdata")
add_custom_command(
  OUTPUT "${profile}"
  COMMAND xz --decompress --stdout "${stored_profile}" > selection.proftext
  COMMAND "${PACKAGED_LLVM}/bin/llvm-profdata" merge selection.proftext
          -o "${profile}"
  COMMENT "Indexing the profile"
  VERBATIM)
add_custom_target(profile DEPENDS "${profile}")

# The profile names a static function without the folder of its file.
set(portable_names "SHELL:-mllvm -static-func-full-module-prefix=false")

function(add_tuned_objects name)
  if(NOT ARGN)
    return()
  endif()
  add_fork_objects(${name}-training training ${ARGN})
  target_compile_options(${name}-training PRIVATE -fprofile-generate
                         "${portable_names}")

  # A function that has changed since the training goes without a profile.
  add_fork_objects(${name}-release "" ${ARGN})
  target_compile_options(${name}-release PRIVATE -flto=thin -Wno-backend-plugin
                         "-fprofile-use=${profile}" "${portable_names}")
  add_dependencies(${name}-release profile)
  set_property(GLOBAL APPEND PROPERTY TUNED_LIBRARIES ${name}-release)
endfunction()

# Hot units that cannot have assertions, for the tools that have them elsewhere.
function(add_untuned_objects name)
  if(ARGN)
    add_fork_objects(${name}-untuned assertions ${ARGN})
    target_compile_definitions(${name}-untuned PRIVATE NDEBUG)
  endif()
endfunction()

# Generates the code once, into an object that every tool links.
function(link_tuned_objects)
  foreach(folder IN LISTS hot_folders)
    add_tuned_objects(hot-${folder} ${hot_${folder}})
    # The warnings in upstream's units are not ours to mend.
    target_compile_options(hot-${folder}-training PRIVATE -w)
    target_compile_options(hot-${folder}-release PRIVATE -w)
  endforeach()

  get_property(libraries GLOBAL PROPERTY TUNED_LIBRARIES)
  list(TRANSFORM libraries REPLACE ".+" "$<TARGET_OBJECTS:\\0>"
       OUTPUT_VARIABLE objects)
  set(tuned "${PROJECT_BINARY_DIR}/tuned.o")
  add_custom_command(
    OUTPUT "${tuned}"
    COMMAND "${PACKAGED_LLVM}/bin/ld.lld" -r -o "${tuned}" ${objects}
            --thinlto-cache-dir=thinlto-cache
    DEPENDS ${libraries} ${objects}
    COMMENT "Optimizing the hot units"
    COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(tuned DEPENDS "${tuned}")
  add_dependencies(fork-release tuned)
  target_link_libraries(fork-release INTERFACE "${tuned}")

  add_executable(llc-training EXCLUDE_FROM_ALL)
  target_link_libraries(llc-training PRIVATE llc fork-version fork-training)
  target_link_options(llc-training PRIVATE -fprofile-generate)
endfunction()
