/** An option for each camera. Browsers name their cameras only once one has been allowed. */
export async function cameraOptions(): Promise<HTMLOptionElement[]> {
  const devices = await navigator.mediaDevices.enumerateDevices();
  const cameras = devices.filter(({ kind, deviceId }) => kind === "videoinput" && deviceId);
  return cameras.map(
    ({ label, deviceId }, index) => new Option(label || `Camera ${index + 1}`, deviceId),
  );
}
