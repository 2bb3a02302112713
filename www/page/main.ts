import { createRecognizer } from "kinelet";
import { offerCameras } from "./cameras/panel.js";
import { find } from "./dom.js";
import { onDrop } from "./files.js";
import { showProblem } from "./messages.js";
import { Models } from "./models.js";
import { keepOffline } from "./offline.js";
import { Library } from "./project/library.js";
import { importProject, offerProjects, PROJECT_FILE } from "./project/panel.js";
import { showScores } from "./results/scores.js";
import { offerSlides } from "./results/slides.js";
import { showTimeline } from "./results/timeline.js";
import { followAddress, MODEL_FILE, offerOpening, openModelFile } from "./share/opening.js";
import { offerSharing } from "./share/panel.js";
import { offerTabs } from "./tabs.js";
import { offerTeaching } from "./teach/panel.js";
import { Prompter } from "./teach/prompter.js";
import { showOverlay } from "./watch/overlay.js";
import { offerPeople } from "./watch/people.js";
import { offerRegion } from "./watch/region.js";
import { offerSensitivity } from "./watch/sensitivity.js";
import { Sources } from "./watch/sources.js";
import { Stage } from "./watch/stage.js";
import { showStatus } from "./watch/status.js";
import { offerViews } from "./watch/view.js";
import { offerWorkout } from "./workout/panel.js";

/** The size of the WebAssembly and the default model together, filled in by the build. */
declare const DOWNLOAD_BYTES: number;

const loading = find("#loading", HTMLProgressElement);

async function start(): Promise<void> {
  const onProgress = (bytes: number) => {
    loading.value = bytes / DOWNLOAD_BYTES;
  };
  const [recognizer, library] = await Promise.all([
    createRecognizer({ record: true, onProgress }),
    Library.open(),
  ]);
  const stage = new Stage();
  const sources = new Sources(recognizer, stage);
  const models = new Models(recognizer, library);
  const prompter = new Prompter(recognizer, sources, stage);

  showOverlay(recognizer, stage);
  showStatus(recognizer, stage, models);
  showScores(recognizer, stage, models);
  showTimeline({ recognizer, stage, models, library, prompter });
  offerPeople(recognizer, stage);
  offerSensitivity(recognizer);
  offerRegion(recognizer, stage);
  offerViews(recognizer, models);
  offerCameras({ recognizer, models, sources, stage });
  offerSlides(recognizer, models);
  offerWorkout(recognizer, models);
  offerTeaching({ recognizer, models, library, prompter });
  offerProjects(library);
  offerSharing(models);
  offerOpening(models);
  onDrop(document.documentElement, async ([file]) => {
    if (!file) return;
    if (PROJECT_FILE.test(file.name)) await importProject(library, file);
    else if (MODEL_FILE.test(file.name)) await openModelFile(models, file);
    else await sources.useFile(file);
  });
  await followAddress(models);

  for (const control of document.querySelectorAll("[data-needs-model]")) {
    control.removeAttribute("disabled");
  }
  keepOffline(stage);
}

offerTabs();
await start().catch(showProblem);
loading.hidden = true;
