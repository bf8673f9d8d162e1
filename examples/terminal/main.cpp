// A door terminal. It watches a USB camera for a palm and, if given one, a Lepton for the veins on the back
// of the same hand. With --enroll it stores the next hand; otherwise it names each hand that it is shown.
#include <iostream>
#include <thenar/gallery.hpp>

#include "camera.hpp"

namespace {

using namespace thenar;

class Sensors {
 public:
  explicit Sensors(std::span<const std::string> devices)
      : palm_(Camera::for_palms(devices[0])),
        vein_(devices.size() > 1 ? new Camera(Camera::for_veins(devices[1])) : nullptr) {}

  /// Waits until every sensor has a usable capture, advising the person meanwhile.
  std::vector<Template> next_hand() {
    for (;;) {
      const auto palm = Template::from({Trait::palm, palm_.next_frame()});
      if (!accepted(palm)) continue;
      if (!vein_) return {*palm};
      const auto vein = Template::from({Trait::vein, vein_->next_frame()});
      if (accepted(vein)) return {*palm, *vein};
    }
  }

  /// One decision for each hand shown: a stranger given one for every frame would match that much more often.
  void await_no_hand() {
    for (;;) {
      const auto palm = Template::from({Trait::palm, palm_.next_frame()});
      if (!palm && palm.refusal().reason == RefusalReason::no_hand) break;
    }
    advice_.clear();
  }

 private:
  bool accepted(const Result<Template>& capture) {
    if (capture) return true;
    if (advice_ != capture.refusal().advice) std::cout << (advice_ = capture.refusal().advice) << '\n';
    return false;
  }

  Camera palm_;
  std::unique_ptr<Camera> vein_;
  std::string advice_;
};

int enroll(Gallery& gallery, Sensors& sensors, const std::string& id) {
  const auto enrolled = gallery.enroll(id, sensors.next_hand());
  std::cout << (enrolled ? "enrolled " + id : "refused: " + enrolled.refusal().advice) << '\n';
  return enrolled ? 0 : 3;
}

[[noreturn]] void guard_door(const Gallery& gallery, Sensors& sensors) {
  gallery.load();
  for (;;) {
    const auto id = gallery.identify(sensors.next_hand()).match;
    std::cout << (id ? "open for " + *id : "not recognised") << '\n';  // Drive the lock here.
    sensors.await_no_hand();
  }
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  const bool enrolling = words.size() > 1 && words[0] == "--enroll";
  const auto rest = std::span(words).subspan(enrolling ? 2 : 0);
  if (rest.size() != 3 && rest.size() != 4)
    throw std::invalid_argument("usage: terminal [--enroll ID] GALLERY KEY PALM-DEVICE [LEPTON-DEVICE]");

  std::cout << std::unitbuf;
  Sensors sensors(rest.subspan(2));
  Gallery gallery = (enrolling ? Gallery::open_or_create : Gallery::open)(rest[0], rest[1]);
  if (enrolling) return enroll(gallery, sensors, words[1]);
  guard_door(gallery, sensors);
} catch (const std::exception& error) {
  std::cerr << "terminal: " << error.what() << '\n';
  return 2;
}
