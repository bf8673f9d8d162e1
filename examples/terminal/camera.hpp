#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <thenar/image.hpp>
#include <vector>

/// A Video4Linux camera that streams into mapped buffers. Failures throw `std::system_error`.
class Camera {
 public:
  /// A USB camera in MJPEG, YUYV or the like, as near as it comes to 1280×720.
  static Camera for_palms(const std::string& device);
  /// A Lepton on a PureThermal board, or another sensor that gives 16-bit grey (Y16).
  static Camera for_veins(const std::string& device);

  Camera(const Camera&) = delete;
  Camera& operator=(const Camera&) = delete;
  ~Camera();

  /// Waits for a whole frame. Those that piled up meanwhile are dropped: they may show the person before.
  thenar::Image next_frame();

 private:
  struct Layout {
    std::uint32_t code;
    thenar::PixelFormat format;
  };

  explicit Camera(std::string device);
  Camera(std::string device, std::span<const Layout> layouts, unsigned width, unsigned height);
  void choose_format(std::span<const Layout> layouts, unsigned width, unsigned height);
  void start_streaming();
  bool has_frame(int milliseconds) const;
  void control(unsigned long request, void* argument) const;

  std::string device_;
  int file_;
  thenar::PixelBuffer frame_;
  std::vector<std::span<std::byte>> buffers_;
};
