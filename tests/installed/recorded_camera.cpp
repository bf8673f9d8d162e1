// Preloaded into a program, this makes an ordinary file answer as a Video4Linux camera that plays recorded
// frames. FILE.script holds the format's four letters (with _ for a space), the width, height and stride, and
// then the frames' files. One marked with * is already waiting when the program asks. After the last, the
// camera is unplugged.
#include <linux/videodev2.h>
#include <poll.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdarg>
#include <deque>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <map>

namespace {

constexpr unsigned kBufferBytes = 4 << 20;
constexpr unsigned kBuffers = 3;  // Fewer than a program may ask for.

struct Recording {
  v4l2_pix_format format = {};
  std::deque<std::string> frames;
  std::deque<unsigned> queued;
  bool streaming = false;
};

Recording* recording_of(int file) {
  static std::map<int, Recording> all;
  if (all.contains(file)) return &all[file];
  std::error_code ignored;
  std::ifstream script(std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(file), ignored) +=
                       ".script");
  Recording made;
  std::string code;
  if (!(script >> code >> made.format.width >> made.format.height >> made.format.bytesperline))
    return nullptr;
  std::ranges::replace(code, '_', ' ');
  made.format.pixelformat = v4l2_fourcc(code[0], code[1], code[2], code[3]);
  made.frames.assign(std::istream_iterator<std::string>(script), {});
  return &(all[file] = made);
}

int deliver(int file, Recording& camera, v4l2_buffer& buffer) {
  if (!camera.streaming || camera.queued.empty()) return EINVAL;
  if (camera.frames.empty()) return ENODEV;
  const std::string& name = camera.frames.front();
  std::ifstream frame(name.substr(name.starts_with('*') ? 1 : 0), std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(frame), {});
  buffer.index = camera.queued.front();
  buffer.bytesused = pwrite(file, bytes.data(), bytes.size(), off_t{kBufferBytes} * buffer.index);
  camera.frames.pop_front();
  camera.queued.pop_front();
  return 0;
}

// Returns what errno is to be.
int answer(int file, Recording& camera, unsigned long request, void* argument) {
  auto* buffer = static_cast<v4l2_buffer*>(argument);
  switch (request) {
    case VIDIOC_S_FMT:
      static_cast<v4l2_format*>(argument)->fmt.pix = camera.format;
      return 0;
    case VIDIOC_REQBUFS:
      static_cast<v4l2_requestbuffers*>(argument)->count = kBuffers;
      return ftruncate(file, off_t{kBufferBytes} * kBuffers) == 0 ? 0 : errno;
    case VIDIOC_QUERYBUF:
      buffer->length = kBufferBytes;
      buffer->m.offset = kBufferBytes * buffer->index;
      return buffer->index < kBuffers ? 0 : EINVAL;
    case VIDIOC_QBUF:
      if (std::ranges::count(camera.queued, buffer->index) > 0) return EINVAL;
      camera.queued.push_back(buffer->index);
      return 0;
    case VIDIOC_STREAMON:
      camera.streaming = true;
      return 0;
    case VIDIOC_DQBUF:
      return deliver(file, camera, *buffer);
    default:
      return ENOTTY;
  }
}

}  // namespace

extern "C" int ioctl(int file, unsigned long request, ...) noexcept {
  va_list rest;
  va_start(rest, request);
  void* argument = va_arg(rest, void*);
  va_end(rest);
  Recording* camera = recording_of(file);
  if (camera == nullptr) return static_cast<int>(syscall(SYS_ioctl, file, request, argument));
  errno = answer(file, *camera, request, argument);
  return errno == 0 ? 0 : -1;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the C library's names are reserved.
extern "C" int poll(pollfd* files, nfds_t count, int milliseconds) {
  const Recording* camera = count == 1 ? recording_of(files->fd) : nullptr;
  if (camera == nullptr) {
    const timespec wait = {milliseconds / 1000, milliseconds % 1000 * 1'000'000L};
    return ppoll(files, count, milliseconds < 0 ? nullptr : &wait, nullptr);
  }
  return milliseconds != 0 || (!camera->frames.empty() && camera->frames.front().starts_with('*')) ? 1 : 0;
}
