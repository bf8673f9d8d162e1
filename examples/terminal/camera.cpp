#include "camera.hpp"

#include <fcntl.h>
#include <linux/videodev2.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <iostream>
#include <optional>
#include <system_error>
#include <thenar/result.hpp>

using thenar::PixelFormat;

namespace {

v4l2_buffer buffer_number(unsigned index) {
  v4l2_buffer buffer = {};
  buffer.index = index;
  buffer.type = V4L2_BUF_TYPE_VIDEO_CAPTURE;
  buffer.memory = V4L2_MEMORY_MMAP;
  return buffer;
}

[[noreturn]] void fail(const std::string& what, int code = errno) {
  throw std::system_error(code, std::generic_category(), what);
}

}  // namespace

Camera Camera::for_palms(const std::string& device) {
  constexpr std::array<Layout, 5> kLayouts = {{{V4L2_PIX_FMT_MJPEG, PixelFormat::mjpeg},
                                               {V4L2_PIX_FMT_YUYV, PixelFormat::yuyv},
                                               {V4L2_PIX_FMT_UYVY, PixelFormat::uyvy},
                                               {V4L2_PIX_FMT_NV12, PixelFormat::nv12},
                                               {V4L2_PIX_FMT_GREY, PixelFormat::grey}}};
  return {device, kLayouts, 1280, 720};
}

Camera Camera::for_veins(const std::string& device) {
  // The board also offers colours, but those are a palette, which Thenar refuses.
  constexpr std::array<Layout, 1> kLayouts = {{{V4L2_PIX_FMT_Y16, PixelFormat::grey16}}};
  return {device, kLayouts, 160, 120};
}

Camera::Camera(std::string device)
    : device_(std::move(device)), file_(open(device_.c_str(), O_RDWR | O_CLOEXEC)) {
  if (file_ < 0) fail(device_);
}

// By delegating, it has the destructor run if a later step throws.
Camera::Camera(std::string device, std::span<const Layout> layouts, unsigned width, unsigned height)
    : Camera(std::move(device)) {
  choose_format(layouts, width, height);
  start_streaming();
}

Camera::~Camera() {
  for (const auto buffer : buffers_) munmap(buffer.data(), buffer.size());
  close(file_);
}

void Camera::choose_format(std::span<const Layout> layouts, unsigned width, unsigned height) {
  for (const auto [code, format] : layouts) {
    v4l2_format asked = {};
    asked.type = V4L2_BUF_TYPE_VIDEO_CAPTURE;
    v4l2_pix_format& pixels = asked.fmt.pix;
    pixels.width = width;
    pixels.height = height;
    pixels.pixelformat = code;
    control(VIDIOC_S_FMT, &asked);  // The driver answers with the nearest that it has.
    if (pixels.pixelformat != code) continue;
    frame_ = {
        {}, format, static_cast<int>(pixels.width), static_cast<int>(pixels.height), pixels.bytesperline};
    return;
  }
  fail(device_ + " has no pixel format for this trait", ENOTSUP);
}

void Camera::start_streaming() {
  v4l2_requestbuffers request = {};
  request.count = 4;
  request.type = V4L2_BUF_TYPE_VIDEO_CAPTURE;
  request.memory = V4L2_MEMORY_MMAP;
  control(VIDIOC_REQBUFS, &request);
  for (unsigned index = 0; index < request.count; ++index) {
    v4l2_buffer buffer = buffer_number(index);
    control(VIDIOC_QUERYBUF, &buffer);
    void* memory = mmap(nullptr, buffer.length, PROT_READ, MAP_SHARED, file_, buffer.m.offset);
    if (memory == MAP_FAILED) fail(device_);
    buffers_.emplace_back(static_cast<std::byte*>(memory), buffer.length);
    control(VIDIOC_QBUF, &buffer);
  }
  control(VIDIOC_STREAMON, &request.type);
}

thenar::Image Camera::next_frame() {
  v4l2_buffer buffer = buffer_number(0);
  for (std::size_t dropped = 0; dropped < buffers_.size() && has_frame(0); ++dropped) {
    control(VIDIOC_DQBUF, &buffer);
    control(VIDIOC_QBUF, &buffer);
  }
  constexpr int kPatience = 5000;  // Milliseconds. A Lepton pauses while it calibrates.
  while (has_frame(kPatience)) {
    control(VIDIOC_DQBUF, &buffer);
    std::optional<thenar::Image> image;
    frame_.bytes = buffers_.at(buffer.index).first(buffer.bytesused);
    try {
      if ((buffer.flags & V4L2_BUF_FLAG_ERROR) == 0) image = thenar::Image::from_pixels(frame_);
    } catch (const thenar::Error& error) {
      std::cerr << device_ << ": skipped a frame: " << error.what() << '\n';  // USB loses data now and then.
    }
    control(VIDIOC_QBUF, &buffer);  // The image has its own copy.
    if (image) return *image;
  }
  fail(device_, ETIMEDOUT);
}

bool Camera::has_frame(int milliseconds) const {
  pollfd watched = {file_, POLLIN, 0};
  const int ready = poll(&watched, 1, milliseconds);
  if (ready < 0) fail(device_);
  return ready > 0;
}

void Camera::control(unsigned long request, void* argument) const {
  if (ioctl(file_, request, argument) != 0) fail(device_);
}
