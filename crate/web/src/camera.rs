//! Turning the camera on and off.

use wasm_bindgen::prelude::*;
use web_sys::{DomException, MediaStream, MediaStreamConstraints, MediaStreamTrack};

/// Asks for a camera, without sound. A failure keeps the browser's error as its `cause`.
#[wasm_bindgen(js_name = openCamera)]
pub async fn open_camera(
    #[wasm_bindgen(unchecked_param_type = "MediaTrackConstraints")] video: JsValue,
) -> Result<MediaStream, JsValue> {
    let window = web_sys::window()
        .ok_or_else(|| JsError::new("Only a page can open a camera. Here, use push()."))?;
    let devices = window.navigator().media_devices()?;
    if devices.is_undefined() {
        let remedy = "Browsers give the camera only to secure pages. Use https:// or localhost.";
        return Err(JsError::new(remedy).into());
    }
    let constraints = MediaStreamConstraints::new();
    constraints.set_video(&video);
    let stream = devices.get_user_media_with_constraints(&constraints)?.await;
    Ok(stream.map_err(explain)?.unchecked_into())
}

/// Puts the camera's light out.
#[wasm_bindgen(js_name = closeCamera)]
pub fn close_camera(stream: &MediaStream) {
    for track in stream.get_tracks().iter() {
        track.unchecked_into::<MediaStreamTrack>().stop();
    }
}

fn explain(cause: JsValue) -> JsValue {
    let name = cause.unchecked_ref::<DomException>().name();
    let error = js_sys::Error::new(match name.as_str() {
        "NotAllowedError" | "SecurityError" => {
            "The camera was refused. Allow it in this site's settings, beside the address bar, \
             then try again."
        }
        "NotFoundError" => "No camera was found. Connect one, then try again.",
        // WebKit also says this when there is no camera at all.
        "OverconstrainedError" => {
            "No such camera was found. Connect it or choose another, then try again."
        }
        _ => "The camera did not start. Close other programs that use it, then try again.",
    });
    error.set_name(&name);
    error.set_cause(&cause);
    error.into()
}
