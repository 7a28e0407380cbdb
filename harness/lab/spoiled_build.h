// Makes the third build that toolchain_use.h asks for.
#pragma once

#include <functional>

#include "execute/build.h"
#include "lab/toolchain_use.h"

namespace assay {

using MakeBuild = std::function<Build(const BuildSpec&, const Variant&)>;

// The candidate's build with spoiled values in the probe's variables. `real` has a working value
// for each. Spoiled compilers are written into `folder`.
//
// It is first made under another $ASSAY_VARIANT, so that it leaves alone what the real build has
// installed under that name. The name itself may make it fail or change its code. So unless its log
// shows that a spoiled value stopped it, it is made again under the real name.
Build spoiled_build(const ToolchainProbe& probe, const Environment& real, const fs::path& folder,
                    Variant variant, BuildSpec spec, const MakeBuild& make);

}  // namespace assay
