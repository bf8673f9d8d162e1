#include "hand/weights.hpp"

// The assembler includes the files far faster than the compiler would read them as a list of numbers.
asm(R"(
  .pushsection .rodata
  .balign 64
  .global thenar_weights
  .hidden thenar_weights
thenar_weights:
  .incbin ")" WEIGHTS_FOLDER R"(/detector.bin"
  .incbin ")" WEIGHTS_FOLDER R"(/aligner.bin"
  .popsection
)");
extern "C" const std::byte thenar_weights[];

namespace thenar {

const TrainedNetworks& trained_networks() {
  static const TrainedNetworks networks = [] {
    const std::byte* bytes = thenar_weights;
    return TrainedNetworks{Network(bytes), Network(bytes), Network(bytes), Network(bytes)};
  }();
  return networks;
}

}  // namespace thenar
