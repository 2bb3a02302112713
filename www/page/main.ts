import { createRecognizer } from "kinelet";
import { showOverlay } from "./overlay.js";
import { showProblem } from "./problem.js";
import { offerRegion } from "./region.js";
import { showScores } from "./scores.js";
import { offerSensitivity } from "./sensitivity.js";
import { offerSources } from "./sources.js";
import { Stage } from "./stage.js";
import { showStatus, showUnavailable } from "./status.js";

try {
  const recognizer = await createRecognizer();
  const stage = new Stage();
  showOverlay(recognizer, stage);
  showScores(recognizer, stage);
  showStatus(recognizer, stage);
  offerSensitivity(recognizer);
  offerRegion(recognizer, stage);
  offerSources(recognizer, stage);
  for (const controls of document.querySelectorAll("fieldset")) controls.disabled = false;
} catch (error) {
  showUnavailable();
  showProblem(error);
}
