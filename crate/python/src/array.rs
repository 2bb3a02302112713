//! Reads an array's pixels in place, through the buffer protocol, so that NumPy is not needed.

use std::slice;

use kinelet::{Frame, PixelFormat};
use pyo3::buffer::PyBuffer;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::arguments::raise;

/// Calls `work` with the array as a frame. Other Python threads run meanwhile.
pub fn with_frame(
    array: &Bound<PyAny>,
    work: impl FnOnce(&Frame) -> kinelet::Result<()> + Send,
) -> PyResult<()> {
    let buffer = PyBuffer::<u8>::get(array).map_err(|_| {
        PyTypeError::new_err("a frame must be an array of bytes, such as NumPy's with dtype uint8")
    })?;
    let (height, width, format) = match *buffer.shape() {
        [height, width] | [height, width, 1] => (height, width, PixelFormat::Grey),
        [height, width, 3] => (height, width, PixelFormat::Rgb),
        [height, width, 4] => (height, width, PixelFormat::Rgba),
        ref shape => {
            return Err(PyValueError::new_err(format!(
                "a frame must be height × width grey, or height × width × 3 RGB, but its shape is {shape:?}"
            )));
        }
    };
    let copy;
    let frame = match in_place(&buffer, format) {
        Some((bytes, stride, format)) => Frame::with_stride(bytes, width, height, stride, format),
        None => {
            copy = buffer.to_vec(array.py())?;
            Frame::new(&copy, width, height, format)
        }
    };
    let frame = frame.map_err(raise)?;
    array.py().detach(|| work(&frame)).map_err(raise)
}

/// The bytes, their stride and their format, if each row's pixels lie side by side. They do in a
/// crop, and in `picture[:, :, ::-1]`, which is how OpenCV's BGR is usually made RGB.
fn in_place(buffer: &PyBuffer<u8>, format: PixelFormat) -> Option<(&[u8], usize, PixelFormat)> {
    let (shape, strides, depth) = (buffer.shape(), buffer.strides(), format.bytes());
    let (format, back) = match (format, strides.get(2)) {
        (PixelFormat::Grey, _) | (_, Some(1)) => (format, 0),
        (PixelFormat::Rgb, Some(-1)) => (PixelFormat::Bgr, 2),
        _ => return None,
    };
    let (row, stride) = (shape[1] * depth, usize::try_from(strides[0]).ok()?);
    let is_plain = strides[1] == depth as isize && stride >= row && buffer.suboffsets().is_none();
    if !is_plain || buffer.item_count() == 0 {
        return None;
    }
    let first = buffer.buf_ptr().cast::<u8>().wrapping_sub(back);
    // SAFETY: these are the bytes from the array's lowest item to its highest, in one block that
    // `buffer` keeps alive. As with NumPy's own functions, no thread may write to it meanwhile.
    #[expect(unsafe_code)]
    let bytes = unsafe { slice::from_raw_parts(first, (shape[0] - 1) * stride + row) };
    Some((bytes, stride, format))
}
