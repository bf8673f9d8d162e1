#pragma once

#include <functional>

#include "image/colour.hpp"
#include "image/orientation.hpp"
#include "image/picture.hpp"
#include "image/source.hpp"

namespace thenar {

/// What is kept of a file's pixels, the way up that they are stored.
struct Raster {
  cv::Mat levels;  ///< Grey of any depth, or 8-bit luma, at full size.
  cv::Mat colour;  ///< RGB at 1/`colour_reduction` of the size. Empty if no pixel has any colour.
  int colour_reduction = 1;
  Orientation orientation;
  bool may_be_centikelvin = true;  ///< Not if the decoder had to shift or invert 16-bit levels.
};

/// Gives a band of rows: 8 or 16 bits of grey or colour, with or without one more channel after them, or
/// floats of grey. It need last only until the next is asked for, and is overwritten only if it has alpha.
using ReadBand = std::function<cv::Mat(cv::Range rows)>;

struct BandLayout {
  cv::Size size;
  /// The extra channel is an opacity, to be laid over black. Otherwise it is ignored.
  bool has_alpha = false;
  int row_step = 1;  ///< Every band starts at a multiple of this.
  ChannelOrder order = ChannelOrder::rgb;
};

/// Asks for bands from top to bottom, so that a large picture is never in memory in full colour.
Raster read_raster(const BandLayout& layout, const ReadBand& read_band);

// Each throws one of the errors in faults.hpp, and checks the size before it takes memory for pixels.
Raster decode_bmp(const Source& file);
Raster decode_png(const Source& file);
Raster decode_pnm(const Source& file);
Raster decode_tiff(const Source& file);
Raster decode_webp(const Source& file);

/// Turns the pixels upright, and reads them as temperatures if they are.
Picture picture_from_raster(Raster raster);

}  // namespace thenar
