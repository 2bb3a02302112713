// kinelet.script.js, whose exports are the global `Kinelet`.
import { KineletCamera } from "./element.js";

export { createRecognizer } from "./index.js";

// A page may include the script twice, and an extension's content script has no custom elements.
if (!customElements?.get("kinelet-camera")) customElements?.define("kinelet-camera", KineletCamera);
