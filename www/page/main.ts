import { createRecognizer } from "kinelet";
import { offerCameras } from "./cameras/panel.js";
import { find } from "./dom.js";
import { showProblem } from "./messages.js";
import { Models } from "./models.js";
import { keepOffline } from "./offline.js";
import { offerFiles } from "./opening-files.js";
import { Outputs } from "./outputs/outputs.js";
import { offerOutputs } from "./outputs/panel.js";
import { rememberControls } from "./preferences.js";
import { offerBin } from "./project/bin.js";
import { offerKeeping } from "./project/keeping.js";
import { Library } from "./project/library.js";
import { offerProjects } from "./project/panel.js";
import { listCameraActions } from "./results/camera-entries.js";
import { offerCorrection } from "./results/correction.js";
import { showScores } from "./results/scores.js";
import { Ticks } from "./results/ticks.js";
import { Timeline } from "./results/timeline.js";
import { listVideoActions } from "./results/video-entries.js";
import { KeptModels } from "./share/kept.js";
import { listKeptModels } from "./share/kept-lists.js";
import { Opener } from "./share/opener.js";
import { offerOpening } from "./share/opening.js";
import { offerSharing } from "./share/panel.js";
import { offerSlides } from "./slides/panel.js";
import { Triggers } from "./slides/triggers.js";
import { offerTabs } from "./tabs.js";
import { Learner } from "./teach/learner.js";
import { offerTeaching } from "./teach/panel.js";
import { Prompter } from "./teach/prompter.js";
import { showOverlay } from "./watch/overlay.js";
import { offerPeople } from "./watch/people.js";
import { offerPlayer } from "./watch/player.js";
import { offerRegion } from "./watch/region.js";
import { offerSensitivity } from "./watch/sensitivity.js";
import { Sources } from "./watch/sources.js";
import { Stage } from "./watch/stage.js";
import { showStatus } from "./watch/status.js";
import { Views } from "./watch/views.js";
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
  const learner = new Learner(library);
  const models = new Models(recognizer, library, learner);
  const kept = new KeptModels();
  const opener = new Opener(recognizer, models, kept);
  const prompter = new Prompter(recognizer, sources, stage);
  const views = new Views(recognizer, models, stage);
  const ticks = new Ticks(recognizer, models);
  const timeline = new Timeline(library);
  const outputs = new Outputs(models, library, kept);
  const openStored = offerFiles(library, opener, sources);
  const parts = {
    recognizer,
    library,
    stage,
    sources,
    learner,
    models,
    opener,
    prompter,
    views,
    timeline,
  };

  showOverlay(recognizer, stage);
  showStatus(recognizer, stage, models);
  showScores(recognizer, stage, models, ticks);
  offerPlayer(stage);
  offerPeople(recognizer, models, stage);
  offerSensitivity(models);
  offerRegion(models, stage);
  listCameraActions(parts);
  listVideoActions(stage, models, timeline);
  offerCorrection(parts);
  offerCameras(parts);
  offerSlides({ ...parts, triggers: new Triggers(models, ticks) });
  offerWorkout(recognizer, models);
  offerTeaching({ ...parts, openStored });
  offerProjects(library);
  offerKeeping(library);
  offerBin(library, kept);
  offerOutputs({ ...parts, outputs });
  offerSharing(recognizer, models, learner, outputs);
  offerOpening(opener, models, library);
  listKeptModels(kept, models, opener);
  await opener.followAddress();

  for (const control of document.querySelectorAll("[data-needs-model]")) {
    control.removeAttribute("disabled");
  }
  keepOffline(stage);
}

offerTabs();
rememberControls();
await start().catch(showProblem);
loading.hidden = true;
