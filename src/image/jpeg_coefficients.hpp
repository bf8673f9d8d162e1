#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "image/jpeg_trap.hpp"

namespace thenar {

/// Holds the coefficients of a progressive JPEG between its scans, exactly, in half the memory that libjpeg
/// would take. That is most of what such a file needs: two bytes for each sample, at any reduction.
class JpegCoefficients {
 public:
  /// Stands in for the codec's "virtual block arrays", and takes its `client_data`. Call it before
  /// `jpeg_start_decompress`, and keep this object for as long as the codec decodes.
  void serve(jpeg_decompress_struct& codec);

 private:
  // Nearly every coefficient but the first of each block fits a byte.
  struct Row {
    struct Wide {
      std::uint32_t place;
      JCOEF value;
    };
    std::vector<std::int8_t> narrow;  // Empty while all are zero.
    std::vector<JCOEF> firsts;
    std::vector<Wide> wide;

    void pack(JBLOCKROW blocks, std::size_t count);
    void unpack(JBLOCKROW blocks, std::size_t count) const;
  };

  // One component. libjpeg works on a window of a few rows, and is done with it when it asks for the next.
  struct Plane {
    std::vector<Row> rows;
    JDIMENSION blocks_across;
    JBLOCKARRAY window;
    JDIMENSION most_in_window;
    JDIMENSION window_start = 0;
    JDIMENSION rows_written = 0;

    JBLOCKARRAY move_window(JDIMENSION start, JDIMENSION count, bool will_write);
  };

  std::deque<Plane> planes_;
};

}  // namespace thenar
