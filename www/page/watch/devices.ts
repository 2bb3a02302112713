export interface CameraDevice {
  id: string;
  name: string;
  /** Only a device's own cameras know which way they face. */
  isBuiltIn: boolean;
}

/** Browsers name their cameras only once one has been allowed. */
export async function listCameras(): Promise<CameraDevice[]> {
  const devices = await navigator.mediaDevices.enumerateDevices();
  const cameras = devices.filter(({ kind, deviceId }) => kind === "videoinput" && deviceId);
  return (cameras as InputDeviceInfo[]).map((camera, index) => ({
    id: camera.deviceId,
    name: camera.label || `Camera ${index + 1}`,
    isBuiltIn: Boolean(camera.getCapabilities?.().facingMode?.length),
  }));
}

export const optionOf = ({ id, name }: CameraDevice) => new Option(name, id);
